// What a copy lacks: the original's address, its surroundings, and writes that reach it unseen.
// RUN: %check-no-fix %s -- %stand-in -DNDEBUG
#include <Kokkos_Core.hpp>
#include <assert.h>
using Values = Kokkos::View<double *>;
using Kokkos::parallel_for;

const double table[] = {1, 2, 3};
KOKKOS_FUNCTION double first(const double *p) { return p == table ? 10 : p[0]; }
// CHECK: warning:
void compared(Values v) { parallel_for(1, KOKKOS_LAMBDA(int i) { v(i) = first(table); }); }

extern double optional __attribute__((weak));
// CHECK: :[[@LINE+1]]:{{.*}} warning:
void weak(Values v, bool has) { parallel_for(1, KOKKOS_LAMBDA(int i) { v(i) = has ? optional : 1; }); }

struct Inner {
  double x;
  KOKKOS_FUNCTION double sum() const;
  // CHECK: :[[@LINE+1]]:{{.*}} warning:
  void run(Values v) { parallel_for(1, KOKKOS_LAMBDA(int i) { v(i) = sum(); }); }
};
struct Outer { Inner inner; double y; };
// CHECK: :[[@LINE+1]]:{{.*}} warning:
KOKKOS_FUNCTION double Inner::sum() const { return x + reinterpret_cast<const Outer *>(this)->y; }

struct Trailing {
  int n;
  double data[1];
  KOKKOS_FUNCTION double at(int i) const { return data[i]; }
  // CHECK: :[[@LINE+1]]:{{.*}} warning:
  void run(Values v) { parallel_for(3, KOKKOS_LAMBDA(int i) { v(i) = at(i); }); }
};

void set(const double &to) { const_cast<double &>(to) = 5; }
void constCast(Values v) {
  double a = 3;
  // CHECK: :[[@LINE+1]]:{{.*}} warning:
  auto body = [&](int i) { v(i) = a; };
  set(a);
  parallel_for(1, body);
}

double *slot;
struct Registered { double a = 1; Registered() { slot = &a; } };
void registered(Values v) {
  Registered r;
  // CHECK: :[[@LINE+1]]:{{.*}} warning:
  auto body = [&](int i) { v(i) = r.a; };
  *slot = 7;
  parallel_for(1, body);
}

void asserted(Values v) {
  int n = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} warning:
  auto body = [&](int i) { assert(i < n); v(i) = 1; };
  n = 2;
  parallel_for(n, body);
}
