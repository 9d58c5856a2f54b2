// What a reference refers to may be a base of the object. A copy would hold only that base,
// and text that this instantiation does not run may cast it to the rest.
// RUN: %check-no-fix %s -- %stand-in -DNDEBUG
#include <Kokkos_Core.hpp>
#include <cassert>
#include <type_traits>

using Field = Kokkos::View<double *>;

template <class Derived, bool HasField> struct Discarded {
  double gamma;
  KOKKOS_FUNCTION double pressure(double e) const {
    if constexpr (HasField)
      e -= static_cast<const Derived *>(this)->field;
    return gamma * e;
  }
};
struct First : Discarded<First, false> { double field; };

template <class Derived> struct Asserted {
  double gamma;
  KOKKOS_FUNCTION const Derived &derived() const { return static_cast<const Derived &>(*this); }
  KOKKOS_FUNCTION double pressure(double e) const {
    assert(e > derived().floor);
    return gamma * e;
  }
};
struct Second : Asserted<Second> { double floor; };

struct Solver {
  const Discarded<First, false> &first;
  const Asserted<Second> &second;
  void discarded(Field u) {
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = first.pressure(i); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel reads member 'first'
    // CHECK: note: no automatic fix
  }
  void asserted(Field u) {
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = second.pressure(i); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel reads member 'second'
    // CHECK: note: no automatic fix
  }
};

#ifdef MAGNETIC
constexpr bool has_field = true;
#else
constexpr bool has_field = false;
#endif

template <class Derived> struct Dispatched {
  double gamma;
  KOKKOS_FUNCTION double magnetic(std::false_type) const { return 0; }
  KOKKOS_FUNCTION double magnetic(std::true_type) const { return static_cast<const Derived *>(this)->field; }
  KOKKOS_FUNCTION double pressure(double e) const { return gamma * (e - magnetic(std::bool_constant<has_field>())); }
};
struct Third : Dispatched<Third> { double field; };

struct Other {
  const Dispatched<Third> &third;
  void dispatched(Field u) {
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = third.pressure(i); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel reads member 'third'
    // CHECK: note: no automatic fix
  }
};
