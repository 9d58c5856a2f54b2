// A View that is made of an mdspan lies where that leads.
// RUN: %check %s -- -std=c++17
#include <vector>

#define KOKKOS_LAMBDA [=]
namespace Kokkos {
template <class T> struct mdspan {
  mdspan(T *, int);
};
template <class T> struct View {
  View(const mdspan<double> &);
  double &operator()(int) const;
};
template <class Body> void parallel_for(int, const Body &) {}
} // namespace Kokkos

void clear(std::vector<double> &host) {
  const Kokkos::mdspan<double> span(host.data(), 2);
  const Kokkos::View<double *> view(span);
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { view(i) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: code on the device reaches host memory through 'view'
}
