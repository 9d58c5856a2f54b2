// Each element of a pack, and each parameter of a partial specialisation, has the space that was written for it.
// RUN: %check %s -- %kokkos-pch
#include <Kokkos_Core.hpp>
#include <tuple>

using OnDevice = Kokkos::View<double *>;
using OnHost = Kokkos::View<double *, Kokkos::HostSpace>;

template <class From, class To> void upload(From from, To to) {
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { to(i) = 0; });
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { from(i) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: code on the device reaches host memory through 'from'
}
template <class... Given> void timed(Given &&...given) { upload(std::forward<Given>(given)...); }
void forwards(OnHost from, OnDevice to) { timed(from, to); }

template <class... Field> struct Fields {
  std::tuple<Field...> all;
  void setSecond() {
    auto second = std::get<1>(all);
    second(0) = 1;
  }
};
void holds(Fields<OnDevice, OnHost> &fields) { fields.setSecond(); }

template <class From, class To> struct Copy;
template <class To> struct Copy<OnHost, To> {
  using Target = To;
};
void bySpecialisation(Copy<OnHost, OnDevice>::Target right, Copy<OnHost, OnHost>::Target wrong) {
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { right(i) = 0; });
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { wrong(i) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: code on the device reaches host memory through 'wrong'
}
