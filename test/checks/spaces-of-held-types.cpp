// A template's parameter that is deduced from a container is not the host's because the container is.
// RUN: %check %s -- %kokkos-pch
#include <Kokkos_Core.hpp>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

using OnDevice = Kokkos::View<double *>;
using OnHost = Kokkos::View<double *, Kokkos::HostSpace>;

template <class Field> void clearFirst(std::vector<Field> &fields) {
  Field first = fields[0];
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { first(i) = 0; });
}
void fromVector(std::vector<OnDevice> &fields) { clearFirst(fields); }

template <class Field> void clearNamed(const std::map<int, Field> &fields, const std::shared_ptr<Field> &shared) {
  Field named = fields.at(0), other = *shared;
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { named(i) = other(i); });
}
void fromMap(const std::map<int, OnDevice> &fields, const std::shared_ptr<OnDevice> &shared) { clearNamed(fields, shared); }

template <class Field> void clearLast(std::vector<Field> &fields) {
  Field last = fields.back();
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { last(i) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: code on the device reaches host memory through 'last'
}
void fromHost(std::vector<OnHost> &fields) { clearLast(fields); }

template <class Number> void upload(const std::vector<Number> &numbers) {
  Kokkos::View<Number *> copy("copy", numbers.size());
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { copy(i) = 0; });
  copy(0) = 1;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} 'copy'
}
void fromNumbers(const std::vector<double> &numbers) { upload(numbers); }

template <class Field> void clearNested(const std::vector<std::vector<Field>> &levels) {
  auto first = levels[0][0];
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { first(i) = 0; });
}
void fromLevels(const std::vector<std::vector<OnDevice>> &levels) { clearNested(levels); }

template <template <class...> class List, class Field> void clearListed(List<Field> &all) {
  Field first = all[0];
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { first(i) = 0; });
}
void fromAnyList(std::vector<OnDevice> &all) { clearListed(all); }

template <class Blocks> void clearByAlias(Blocks blocks) {
  typename Blocks::value_type first = blocks(0);
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { first(i) = 0; });
}
template <class Field> void clearBlock(Kokkos::View<Field *, Kokkos::HostSpace> blocks) {
  Field first = blocks(0);
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { first(i) = 0; });
}
void fromViewOfViews(Kokkos::View<OnDevice *, Kokkos::HostSpace> blocks) {
  clearByAlias(blocks);
  clearBlock(blocks);
}

void fromPair(const std::pair<Kokkos::RangePolicy<Kokkos::Serial>, Kokkos::RangePolicy<Kokkos::Serial>> &ranges, OnHost x) {
  auto [edge, inner] = ranges;
  Kokkos::parallel_for(inner, KOKKOS_LAMBDA(int i) { x(i) = 0; });
}

void fromMixedTuple(std::tuple<Kokkos::RangePolicy<>, Kokkos::RangePolicy<Kokkos::Serial>> both, OnHost x) {
  Kokkos::parallel_for(std::get<1>(both), KOKKOS_LAMBDA(int i) { x(i) = 0; });
  Kokkos::parallel_for(std::get<0>(both), KOKKOS_LAMBDA(int i) { x(i) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-host-memory]
}
