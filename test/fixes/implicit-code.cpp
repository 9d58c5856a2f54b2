// Code that runs without a call in the text can change a member too, and a
// library can hand a member's address back.
// RUN: %check-no-fix %s -- %stand-in -std=c++20
#include <Kokkos_Core.hpp>
#include <algorithm>
#include <bitset>
#include <functional>
#include <memory>
#include <ostream>
#include <set>
#include <vector>

using Field = Kokkos::View<double *>;
int *watched;
int bump() { return ++*watched; }
thread_local int lazy = bump();
struct Copied { Copied() = default; Copied(const Copied &) { bump(); } int n; };
struct Made { Made() { bump(); } Made(int) {} int n; };
struct Dying { ~Dying() { bump(); } };
struct Holder { Dying part; };
struct Allocated { static void *operator new(unsigned long); };
struct Ordered { int n; };
bool operator<(const Ordered &, const Ordered &) { return bump(); }
struct Deleter { void operator()(int *) const { bump(); } };
struct Parts { template <int> int get() const { return bump(); } };
template <> struct std::tuple_size<Parts> { static const int value = 1; };
template <> struct std::tuple_element<0, Parts> { using type = int; };
struct Point { int x; KOKKOS_FUNCTION bool is(const Point &other) const { return &x == &other.x; } };

struct Solver {
  int m_n;
  double m_dt, m_table[2];
  _Complex double m_z;
  Point m_point;
  std::bitset<8> m_flags;

  void threadLocal(Field u) {
    const auto body = KOKKOS_LAMBDA(int i) { u(i) = m_n; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: {{.*}} may change here
    int n = lazy;
    Kokkos::parallel_for(4, body);
  }
  void captureIsCopied(Field u, const Copied &other) {
    const auto body = KOKKOS_LAMBDA(int i) { u(i) = m_n + other.n; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: {{.*}} may change here
    Kokkos::parallel_for(4, body);
  }
  void arrayFiller(Field u) {
    const auto body = KOKKOS_LAMBDA(int i) { u(i) = m_n; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: {{.*}} may change here
    Made all[3] = {};
    Kokkos::parallel_for(4, body);
  }
  void parenthesisedFiller(Field u) {
    const auto body = KOKKOS_LAMBDA(int i) { u(i) = m_n; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: {{.*}} may change here
    Made all[3](1);
    Kokkos::parallel_for(4, body);
  }
  void ownAllocator(Field u) {
    const auto body = KOKKOS_LAMBDA(int i) { u(i) = m_n; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: {{.*}} may change here
    new Allocated;
    Kokkos::parallel_for(4, body);
  }
  void arrayBound(Field u) {
    const auto body = KOKKOS_LAMBDA(int i) { u(i) = m_n; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: {{.*}} may change here
    int work[++m_n];
    Kokkos::parallel_for(4, body);
  }
  void binding(Field u) {
    const auto body = KOKKOS_LAMBDA(int i) { u(i) = m_n; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: {{.*}} may change here
    auto [first] = Parts();
    Kokkos::parallel_for(4, body);
  }
  void madeByLibrary(Field u) {
    const auto body = KOKKOS_LAMBDA(int i) { u(i) = m_n; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: {{.*}} may change here
    std::make_unique<Made>();
    Kokkos::parallel_for(4, body);
  }
  void partIsDestroyed(Field u, Holder *holder) {
    const auto body = KOKKOS_LAMBDA(int i) { u(i) = m_n; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: {{.*}} may change here
    holder->~Holder();
    Kokkos::parallel_for(4, body);
  }
  void handlerCopies(Field u) {
    const auto body = KOKKOS_LAMBDA(int i) { u(i) = m_n; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: {{.*}} may change here
    try { throw 1; } catch (Copied) {}
    Kokkos::parallel_for(4, body);
  }
  void freeOperator(Field u, Ordered a) {
    const auto body = KOKKOS_LAMBDA(int i) { u(i) = m_n; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: {{.*}} may change here
    int n = std::max(a, a).n;
    Kokkos::parallel_for(4, body);
  }
  void containerCompares(Field u, const std::set<Ordered> &all) {
    const auto body = KOKKOS_LAMBDA(int i) { u(i) = m_n; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: {{.*}} may change here
    all.count({});
    Kokkos::parallel_for(4, body);
  }
  void elementsDie(Field u) {
    const auto body = KOKKOS_LAMBDA(int i) { u(i) = m_n; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: {{.*}} may change here
    { std::vector<Holder> all; }
    Kokkos::parallel_for(4, body);
  }
  void deleter(Field u) {
    const auto body = KOKKOS_LAMBDA(int i) { u(i) = m_n; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: {{.*}} may change here
    { std::unique_ptr<int, Deleter> owner; }
    Kokkos::parallel_for(4, body);
  }
  void streamBuffer(Field u, std::ostream &log) {
    const auto body = KOKKOS_LAMBDA(int i) { u(i) = m_n; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: {{.*}} may change here
    log << 'a';
    Kokkos::parallel_for(4, body);
  }
  void proxy(Field u, std::bitset<8>::reference bit) {
    const auto body = KOKKOS_LAMBDA(int i) { u(i) = std::bitset<8>(m_flags)[0]; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: {{.*}} may change here
    bit = true;
    Kokkos::parallel_for(4, body);
  }

  void larger(Field u, const double *p) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = &std::max(m_dt, 0.0) == p; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel
    // CHECK: note: no automatic fix: the kernel takes the address
  }
  void wrapped(Field u, const double *p) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = &std::cref(m_dt).get() == p; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel
    // CHECK: note: no automatic fix: the kernel hands a function
  }
  void end(Field u, const double *p) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = std::end(m_table) - p; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel
    // CHECK: note: no automatic fix: the kernel hands a function
  }
  void distance(Field u, const double *p) const {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = std::distance(p, m_table + 1); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel
    // CHECK: note: no automatic fix: the kernel takes the address
  }
  void identity(Field u, const Point *p) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = m_point.is(*p); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel
    // CHECK: note: no automatic fix: the kernel takes the address
  }
  void realPart(Field u) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { __real__ m_z += 1; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel
    // CHECK: note: no automatic fix: the kernel may write to
  }
  void assembly(Field u) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { asm("" : "+r"(m_n)); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel
    // CHECK: note: no automatic fix: the kernel may write to
  }
  void block(Field u) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { ({ m_table; })[0] += 1; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel
    // CHECK: note: no automatic fix: the kernel takes the address
  }
};
