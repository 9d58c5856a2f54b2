// A marker is found behind any number of macros, and each of them is read once.
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

#define LEVEL0(x)
#define MARK0 KOKKOS_FUNCTION
#ifdef OTHER
#define LEVEL1(x) LEVEL0(x) LEVEL0(x) LEVEL0(x) LEVEL0(x) LEVEL0(x) LEVEL0(x) LEVEL0(x) LEVEL0(x) LEVEL0(x) LEVEL0(x) LEVEL0(x) LEVEL0(x)
#else
#define LEVEL1(x) LEVEL0(x)
#endif
#define MARK1 MARK0
#ifdef OTHER
#define LEVEL2(x) LEVEL1(x) LEVEL1(x) LEVEL1(x) LEVEL1(x) LEVEL1(x) LEVEL1(x) LEVEL1(x) LEVEL1(x) LEVEL1(x) LEVEL1(x) LEVEL1(x) LEVEL1(x)
#else
#define LEVEL2(x) LEVEL1(x)
#endif
#define MARK2 MARK1
#ifdef OTHER
#define LEVEL3(x) LEVEL2(x) LEVEL2(x) LEVEL2(x) LEVEL2(x) LEVEL2(x) LEVEL2(x) LEVEL2(x) LEVEL2(x) LEVEL2(x) LEVEL2(x) LEVEL2(x) LEVEL2(x)
#else
#define LEVEL3(x) LEVEL2(x)
#endif
#define MARK3 MARK2
#ifdef OTHER
#define LEVEL4(x) LEVEL3(x) LEVEL3(x) LEVEL3(x) LEVEL3(x) LEVEL3(x) LEVEL3(x) LEVEL3(x) LEVEL3(x) LEVEL3(x) LEVEL3(x) LEVEL3(x) LEVEL3(x)
#else
#define LEVEL4(x) LEVEL3(x)
#endif
#define MARK4 MARK3
#ifdef OTHER
#define LEVEL5(x) LEVEL4(x) LEVEL4(x) LEVEL4(x) LEVEL4(x) LEVEL4(x) LEVEL4(x) LEVEL4(x) LEVEL4(x) LEVEL4(x) LEVEL4(x) LEVEL4(x) LEVEL4(x)
#else
#define LEVEL5(x) LEVEL4(x)
#endif
#define MARK5 MARK4
#ifdef OTHER
#define LEVEL6(x) LEVEL5(x) LEVEL5(x) LEVEL5(x) LEVEL5(x) LEVEL5(x) LEVEL5(x) LEVEL5(x) LEVEL5(x) LEVEL5(x) LEVEL5(x) LEVEL5(x) LEVEL5(x)
#else
#define LEVEL6(x) LEVEL5(x)
#endif
#define MARK6 MARK5
#ifdef OTHER
#define LEVEL7(x) LEVEL6(x) LEVEL6(x) LEVEL6(x) LEVEL6(x) LEVEL6(x) LEVEL6(x) LEVEL6(x) LEVEL6(x) LEVEL6(x) LEVEL6(x) LEVEL6(x) LEVEL6(x)
#else
#define LEVEL7(x) LEVEL6(x)
#endif
#define MARK7 MARK6
#ifdef OTHER
#define LEVEL8(x) LEVEL7(x) LEVEL7(x) LEVEL7(x) LEVEL7(x) LEVEL7(x) LEVEL7(x) LEVEL7(x) LEVEL7(x) LEVEL7(x) LEVEL7(x) LEVEL7(x) LEVEL7(x)
#else
#define LEVEL8(x) LEVEL7(x)
#endif
#define MARK8 MARK7
#ifdef OTHER
#define LEVEL9(x) LEVEL8(x) LEVEL8(x) LEVEL8(x) LEVEL8(x) LEVEL8(x) LEVEL8(x) LEVEL8(x) LEVEL8(x) LEVEL8(x) LEVEL8(x) LEVEL8(x) LEVEL8(x)
#else
#define LEVEL9(x) LEVEL8(x)
#endif
#define MARK9 MARK8
#ifdef OTHER
#define LEVEL10(x) LEVEL9(x) LEVEL9(x) LEVEL9(x) LEVEL9(x) LEVEL9(x) LEVEL9(x) LEVEL9(x) LEVEL9(x) LEVEL9(x) LEVEL9(x) LEVEL9(x) LEVEL9(x)
#else
#define LEVEL10(x) LEVEL9(x)
#endif
#define MARK10 MARK9

LEVEL10(0) MARK10 double marked(double x) { return x; }
LEVEL10(0) MARK0 double also(double x) { return x; }
double plain(double x) { return x; }

void run(Kokkos::View<double *> u) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: device code calls 'plain'
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = marked(i) + also(i) + plain(i); });
}
