// A stand-in: the names that the tests use, where alpaka has them.
#pragma once
#include <cstddef>
#define ALPAKA_FN_ACC
#define ALPAKA_FN_HOST_ACC
namespace alpaka {
template <std::size_t> struct DimInt {};
struct Blocking {};
template <class Dim, class Idx> struct AccCpuSerial {};
template <class Dim, class Idx> using ExampleDefaultAcc = AccCpuSerial<Dim, Idx>;
template <class Acc, class Property> struct Queue {};
template <class Dim, class Idx> struct WorkDivMembers {};
template <class Acc, class Queue, class Work, class Kernel, class... Arguments>
void exec(Queue &, const Work &, const Kernel &kernel, Arguments &&...arguments) {
  kernel(Acc(), arguments...);
}
} // namespace alpaka
