// The little of Kokkos' interface that most tests need, as a CPU build has it.
// It parses in no time, and runs. Tests of Kokkos itself use the real headers.
#pragma once

#define KOKKOS_LAMBDA [=]
#define KOKKOS_CLASS_LAMBDA [=, *this]
#define KOKKOS_FUNCTION
#define KOKKOS_INLINE_FUNCTION inline

namespace Kokkos {

struct HostSpace {};
struct Serial {};
using DefaultExecutionSpace = Serial;
using DefaultHostExecutionSpace = Serial;

template <class Data, class... Properties> class View;
template <class T, class... Properties> class View<T *, Properties...> {
public:
  using HostMirror = View;
  View() = default;
  View(const char *, int Size) : Data(new T[Size]()), Size(Size) {}
  T &operator()(int Index) const { return Data[Index]; }
  T *data() const { return Data; }
  int extent(int) const { return Size; }

private:
  T *Data = nullptr;
  int Size = 0;
};

template <class... Properties> struct RangePolicy {
  RangePolicy(int Begin, int End) : Begin(Begin), End(End) {}
  int Begin, End;
};

template <class Functor> void parallel_for(int Count, const Functor &Body) {
  const Functor Copy = Body;
  for (int Index = 0; Index < Count; ++Index)
    Copy(Index);
}

template <class Functor, class... Properties>
void parallel_for(RangePolicy<Properties...> Range, const Functor &Body) {
  const Functor Copy = Body;
  for (int Index = Range.Begin; Index < Range.End; ++Index)
    Copy(Index);
}

template <class Functor, class T>
void parallel_reduce(int Count, const Functor &Body, T &Result) {
  const Functor Copy = Body;
  Result = T();
  for (int Index = 0; Index < Count; ++Index)
    Copy(Index, Result);
}

template <class Functor, class Reducer>
void parallel_reduce(int Count, const Functor &Body, const Reducer &Own) {
  parallel_reduce(Count, Body, Own.reference());
}

} // namespace Kokkos
