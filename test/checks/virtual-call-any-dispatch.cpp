// RUN: %check --option=gpu-virtual-call.AnyDispatch=true %s -- %stand-in
// RUN: %check --option=gpu-virtual-call.AnyDispatch=true --tool %s -- %stand-in
// RUN: %check --prefixes=OFF %s -- %stand-in
#include <Kokkos_Core.hpp>

struct Gas {
  KOKKOS_FUNCTION virtual double pressure(double density) const { return density; }
};

struct Flux {
  const Gas *gas;
  KOKKOS_FUNCTION virtual double of(double density) const {
    return gas->pressure(density);
    // CHECK: :[[@LINE-1]]:17: warning: nested virtual call to 'pressure' on the device; some AMD GPUs fail on these [gpu-virtual-call]
    // CHECK: :[[@LINE-3]]:34: note: inside virtual function 'of'
    // CHECK: :[[@LINE+7]]:18: note: reached through this call to 'of'
    // CHECK: :[[@LINE+5]]:11: note: launched on the device by 'parallel_for' here
  }
};

void fluxes(const Flux *flux, Kokkos::View<double *> u, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) {
    u(i) = flux->of(u(i));
    // CHECK: :[[@LINE-1]]:18: warning: virtual call to 'of' on the device [gpu-virtual-call]
    // CHECK: :[[@LINE-3]]:11: note: launched on the device by 'parallel_for' here
    u(i) += flux->Flux::of(1);
  });
}

double onHost(const Gas &gas) { return gas.pressure(1); }

struct Viscous {
  const Gas *gas;
  KOKKOS_FUNCTION double stress() const { return gas->pressure(1); }
  // CHECK: :[[@LINE-1]]:55: warning: nested virtual call to 'pressure' on the device
  // CHECK: :[[@LINE-2]]:26: note: inside method 'stress'
};
