// RUN: %check --prefixes=SILENT %s -- %stand-in
// RUN: %check --option=gpu-host-call.EveryDeclaration=true %s -- %stand-in
#include <Kokkos_Core.hpp>

struct Gas {
  KOKKOS_FUNCTION double pressure() const;
  KOKKOS_FUNCTION double density() const;
};

double Gas::pressure() const { return 1; }
// CHECK: :[[@LINE-1]]:13: warning: this declaration of 'Gas::pressure' lacks the marker of another; hipcc and Clang reject that [gpu-host-call]
// CHECK: :[[@LINE-6]]:26: note: this one is marked with 'KOKKOS_FUNCTION'

KOKKOS_FUNCTION double Gas::density() const { return 2; }

template <int Dim> double volume(double side);
// CHECK: :[[@LINE-1]]:27: warning: this declaration of 'volume' lacks the marker of another
template <> KOKKOS_INLINE_FUNCTION double volume<2>(double side) { return side * side; }

template <int Dim> KOKKOS_FUNCTION double area(double side);
template <> KOKKOS_INLINE_FUNCTION double area<2>(double side) { return 4 * side; }
