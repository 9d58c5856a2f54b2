// What a kernel only reads it can capture by value, or field by field.
// RUN: %check-fix %s -- %stand-in
// RUN: %check-fix --tool %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <string>

using Field = Kokkos::View<double *>;
struct Named {
  std::string name;
  Field data;
  double scale;
  KOKKOS_FUNCTION double &operator()(int i) const { return data(i); }
};
template <int> struct Constants { static inline double gain = 1; };

void byDefault(const Field &u, double slope) {
  Kokkos::parallel_for(4, [&](int i) { u(i) = slope; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning:
  // FIXED: Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = slope; });
  Kokkos::parallel_for(4, [u, &slope] KOKKOS_FUNCTION(int i) { u(i) = slope; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning:
  // FIXED: [u, slope] KOKKOS_FUNCTION
  Kokkos::parallel_for(4, [=, &slope] KOKKOS_FUNCTION(int i) { u(i) = slope; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning:
  // FIXED: [=] KOKKOS_FUNCTION
}

void fieldByField(const Named &field) {
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { field(i) *= field.scale; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning:
  // FIXED: const auto &data = field.data;
  // FIXED-NEXT: const auto scale = field.scale;
  // FIXED-NEXT: { data(i) *= scale; }
}

void changedBeforeTheLaunch(Field u, int n) {
  Kokkos::parallel_for(++n, [&](int i) { u(i) = n; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning:
  // CHECK: note: no automatic fix: a capture may change here
  // LEFT: warning:{{.*}}[gpu-reference-capture]
}

void nameIsTheKernelsOwn(Field u) {
  constexpr int k = 1;
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { constexpr int k = 2; u(i) = Constants<k>::gain; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning:
  // CHECK: note: no automatic fix: 'k' is not declared before the kernel
  // LEFT: warning:{{.*}}[gpu-host-memory]
}

void check(const Named *);
void checkComesFirst(Field u, const Named *field) {
  check(field), Kokkos::parallel_for(field->scale, KOKKOS_LAMBDA(int i) { u(i) = field->scale; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning:
  // CHECK: note: no automatic fix: 'field' may be null
  // LEFT: warning:{{.*}}[gpu-host-memory]
}
