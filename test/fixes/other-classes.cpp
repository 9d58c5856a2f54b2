// Another build may give a class, or a wrapper, more than this one shows.
// RUN: %check-no-fix %s -- %stand-in
#include <Kokkos_Core.hpp>
using Values = Kokkos::View<double *>;
using Kokkos::parallel_for;
extern "C" int printf(const char *, ...);

struct Lock { Lock() = default; Lock(const Lock &) = delete; };
#ifdef OTHER
#define MOCKABLE virtual
struct Reporting { ~Reporting() { printf("report\n"); } };
#else
#define MOCKABLE
struct Reporting {};
#endif

struct Locked {
  double a;
#ifdef OTHER
  Lock lock;
#endif
  KOKKOS_FUNCTION double at(int i) const { return a * i; }
  // CHECK: :[[@LINE+1]]:{{.*}} warning:
  void run(Values v) { parallel_for(2, KOKKOS_LAMBDA(int i) { v(i) = at(i); }); }
};

struct Reported : Reporting {
  double a;
  KOKKOS_FUNCTION double at(int i) const { return a * i; }
  // CHECK: :[[@LINE+1]]:{{.*}} warning:
  void run(Values v) { parallel_for(2, KOKKOS_LAMBDA(int i) { v(i) = at(i); }); }
};

struct Mocked {
  MOCKABLE KOKKOS_FUNCTION double rate(int i) const { return 2. * i; }
  // CHECK: :[[@LINE+1]]:{{.*}} warning:
  void run(Values v) { parallel_for(2, KOKKOS_LAMBDA(int i) { v(i) = rate(i); }); }
};

int depth;
struct Region {
#ifdef OTHER
  Region() { ++depth; }
#endif
};
template <class Body> void inRegion(Body body) { Region region; parallel_for(1, body); }
// CHECK: :[[@LINE+1]]:{{.*}} warning:
void nested(Values v) { inRegion(KOKKOS_LAMBDA(int i) { v(i) = depth; }); }

double scale;
struct Once { template <class Body> static void go(Body body) { parallel_for(1, body); } };
struct Doubling { template <class Body> static void go(Body body) { scale *= 2; parallel_for(1, body); } };
#ifdef OTHER
using Policy = Doubling;
#else
using Policy = Once;
#endif
// CHECK: :[[@LINE+1]]:{{.*}} warning:
void byPolicy(Values v) { Policy::go(KOKKOS_LAMBDA(int i) { v(i) = scale; }); }

int count;
KOKKOS_FUNCTION void bump();
void hiddenCall(Values v) {
  parallel_for(1, KOKKOS_LAMBDA(int i) {
#ifdef OTHER
    bump();
#endif
    // CHECK: :[[@LINE+1]]:{{.*}} warning:
    v(i) = count;
  });
}

constexpr bool counting = false;
struct Totals { static inline int calls; };
template <int> void discardedWrite(Values v) {
  // CHECK-COUNT-2: :[[@LINE+1]]:{{.*}} warning:
  parallel_for(1, KOKKOS_LAMBDA(int i) { if constexpr (counting) Totals::calls += 1; v(i) = Totals::calls; });
}
template void discardedWrite<1>(Values);
