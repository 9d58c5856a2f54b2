// What numerical helpers are made of gets its marker.
// RUN: %check-fix %s -- %stand-in
// RUN: %check-fix --tool %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <cstdio>
#include <limits>
#include <utility>

using Field = Kokkos::View<double *>;
enum class Limiter { None, Minmod };
constexpr double tiny = 1e-12;
constexpr double operator""_km(long double x) { return 1000 * double(x); }
struct State {
  double density = 1, velocity[3] = {};
};

double math(double x) { return std::sqrt(std::fabs(x)) + pow(x, 2) + std::abs(x) + M_PI + 2.0_km; }
// FIXED: {{^}}KOKKOS_FUNCTION double math(
double bounds(double x) { return std::clamp(std::max({x, 0.0, 1.0}), 0.0, std::numeric_limits<double>::max()); }
// FIXED: {{^}}KOKKOS_FUNCTION double bounds(
double checked(double x) { assert(x > tiny); if (x > 1) printf("%g\n", x); return x; }
// FIXED: {{^}}KOKKOS_FUNCTION double checked(
double slope(Limiter how, const Field &u, int i) { switch (how) { case Limiter::None: return 0; default: return u(i); } }
// FIXED: {{^}}KOKKOS_FUNCTION double slope(
double energy(State s) { double sum = 0; for (double v : s.velocity) sum += v * v; return s.density * sum; }
// FIXED: {{^}}KOKKOS_FUNCTION double energy(
double norm(double x) { std::array<double, 2> v{x, x}; double sum = 0; for (double each : v) sum += each * v[0]; return sum; }
// FIXED: {{^}}KOKKOS_FUNCTION double norm(
std::pair<double, double> roots(double x) { return std::make_pair(-x, x); }
// FIXED: {{^}}KOKKOS_FUNCTION std::pair<double, double> roots(
double nested(double x) { auto twice = [&](double y) { return x * y; }; auto [a, b] = roots(x); return twice(a) + b; }
// FIXED: {{^}}KOKKOS_FUNCTION double nested(

void run(Field u) {
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) {
    u(i) = math(i) + bounds(i) + checked(i) + slope(Limiter::Minmod, u, i) + energy(State{}) + norm(i) + nested(i);
  });
}
