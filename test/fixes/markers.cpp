// RUN: %check-fix %s -- %stand-in
// RUN: %check-fix --tool %s -- %stand-in
#include <Kokkos_Core.hpp>

double density(double x);
// FIXED: {{^}}KOKKOS_FUNCTION double density(double x);
inline double half(double x) { return x / 2; }
// FIXED: {{^}}KOKKOS_INLINE_FUNCTION double half(double x)
double density(double x) { return half(x); }
// FIXED: {{^}}KOKKOS_FUNCTION double density(double x) {
template <class T> static T square(T x) { return x * x; }
// FIXED: template <class T> KOKKOS_FUNCTION static T square(T x)
double unused(double x) { return x; }
// FIXED: {{^}}double unused(double x)

struct Fill {
  Kokkos::View<double *> u;
  void operator()(int i) const { u(i) = 0; }
  // FIXED: KOKKOS_FUNCTION void operator()(int i) const
};

void launch(Kokkos::View<double *> u, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = density(i) + half(i) + square(i) + square(0.5); });
  Kokkos::parallel_for(n, Fill{u});
}
