// Calls in device code through a pointer to a function.
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

using Field = Kokkos::View<double *>;
using Rule = double (*)(double);

KOKKOS_FUNCTION double twice(double x) { return 2 * x; }
KOKKOS_FUNCTION double half(double x) { return x / 2; }
double unmarked(double x);
KOKKOS_FUNCTION Rule pick(bool more) { return more ? twice : half; }
Rule fetch();
void fetchInto(Rule *rule);
struct Scale {
  KOKKOS_FUNCTION double apply(double x) const { return x; }
};

void takenOnHost(Field u, bool more) {
  Rule chosen = nullptr;
  chosen = more ? twice : &half;
  const Rule picked = pick(more);
  const Rule table[] = {twice, half};
  const Rule converted = [](double x) { return x; };
  const auto method = &Scale::apply;
  Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) {
    u(i) = chosen(i);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: device code calls through a pointer that the host took, which leads to the host's code; choose the function in the kernel, or pass a functor [gpu-host-call]
    // CHECK: :[[@LINE-8]]:19: note: the host takes the address of 'twice' here
    u(i) = (*picked)(i);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: device code calls through a pointer that the host took
    u(i) = table[i % 2](i);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: device code calls through a pointer that the host took
    u(i) = converted(i);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: device code calls through a pointer that the host took
    u(i) = (Scale().*method)(i);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: device code calls through a pointer that the host took
    const Rule hosts = unmarked;
    u(i) = hosts(i);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: device code calls 'unmarked' through a pointer, but it has no device marker
  });
}

template <class Function> void applies(Field u, Function function) {
  Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) { u(i) = function(i); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: device code calls through a pointer that the host took
}
struct Holds {
  Holds(Field u, Rule rule) : u(u), rule(rule) {}
  Field u;
  Rule rule;
  KOKKOS_FUNCTION void operator()(int i) const { u(i) = rule(i); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: device code calls through a pointer that the host took
};
void passes(Field u) {
  applies(u, twice);
  Kokkos::parallel_for(3, Holds(u, half));
}

KOKKOS_FUNCTION double integrate(Rule rule) { return rule(1); }

void takenOnDevice(Field u) {
  constexpr Rule constant = twice;
  const Rule fetched = fetch();
  Rule filled = twice;
  fetchInto(&filled);
  Rule byBuild = twice;
#ifdef KOKKOS_ENABLE_CUDA
  byBuild = fetch();
#endif
  const double onHost = integrate(unmarked);
  Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) {
    const Rule own = i ? twice : half;
    u(i) = own(i) + pick(i)(i) + constant(i) + integrate(half) + onHost;
    u(i) = fetched(i) + filled(i) + byBuild(i);
  });
}
