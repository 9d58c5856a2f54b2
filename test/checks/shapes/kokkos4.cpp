// One namespace per way of writing Kokkos 4 code; those with no expectation are correct.
// RUN: %check '--checks=-*,gpu-*,-gpu-lambda-restriction,-gpu-index-range,-gpu-stale-mirror,-gpu-data-race' %s -- %kokkos4
#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>
#include <vector>
#include <memory>
#include <string>
#include <functional>
using V = Kokkos::View<double *>;
using HV = Kokkos::View<double *, Kokkos::HostSpace>;
using Kokkos::parallel_for;
using HostRange = Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>;

namespace deduced_policy_host {
struct S {
  int k;
  void f(HV v) {
    parallel_for(
        Kokkos::RangePolicy(Kokkos::DefaultHostExecutionSpace(), 0, 3), KOKKOS_LAMBDA(int i) { v(i) = k; });
  }
};
}

namespace policy_member_host {
struct S {
  int k;
  HostRange r;
  Kokkos::Serial e;
  void f(HV v) {
    parallel_for("a", r, KOKKOS_LAMBDA(int i) { v(i) = k; });
    parallel_for(Kokkos::RangePolicy<decltype(e)>(e, 0, 3), KOKKOS_LAMBDA(int i) { v(i) = k; });
  }
};
}

namespace policy_ternary_host {
struct S {
  int k;
  void f(HV v, bool b) {
    auto p = b ? HostRange(0, 1) : HostRange(0, 2);
    parallel_for(p, KOKKOS_LAMBDA(int i) { v(i) = k; });
  }
};
}

namespace policy_conditional_t {
template <bool H> struct S {
  using E = std::conditional_t<H, Kokkos::DefaultHostExecutionSpace, Kokkos::DefaultExecutionSpace>;
  void f(double *p) {
    parallel_for(Kokkos::RangePolicy<E>(0, 3), KOKKOS_LAMBDA(int i) { p[i] = 1; });
  }
};
void g() {
  double h[3];
  S<true>().f(h);
}
}

namespace policy_from_view_param {
template <class W> void fill(W w) {
  parallel_for(Kokkos::RangePolicy<typename W::execution_space>(0, 3), KOKKOS_LAMBDA(int i) { w(i) = 1; });
}
void g() {
  V d("d", 3);
  auto m = Kokkos::create_mirror_view(d);
  fill(m);
}
}

namespace policy_from_view_param_both {
template <class W> void fill(W w) {
  parallel_for(Kokkos::RangePolicy<typename W::execution_space>(0, 3), KOKKOS_LAMBDA(int i) { w(i) = 1; });
}
void g() {
  V d("d", 3);
  HV h("h", 3);
  fill(h);
  fill(d);
}
}

namespace policy_from_dual_half {
template <class W> void fill(W w) {
  parallel_for(Kokkos::RangePolicy<typename W::execution_space>(0, 3), KOKKOS_LAMBDA(int i) { w(i) = 1; });
}
void g(Kokkos::DualView<double *> d) { fill(d.view_host()); }
void h(Kokkos::DualView<double *> d) {
  auto m = d.h_view;
  parallel_for(Kokkos::RangePolicy<decltype(m)::execution_space>(0, 3), KOKKOS_LAMBDA(int i) { m(i) = 1; });
}
}

namespace functor_template_space {
template <class W> struct F {
  using execution_space = typename W::execution_space;
  W w;
  KOKKOS_FUNCTION void operator()(int i) const { w(i) = 1; }
};
void g() {
  HV h("h", 3);
  V d("d", 3);
  parallel_for(3, F<HV>{h});
  parallel_for(3, F<V>{d});
  auto m = Kokkos::create_mirror_view(d);
  parallel_for(3, F<decltype(m)>{m});
}
}

namespace functor_both_sides {
struct F {
  double *p;
  KOKKOS_FUNCTION void operator()(int i) const { p[i] = 1; }
};
void g(V d) {
  double h[3];
  parallel_for(HostRange(0, 3), F{h});
  parallel_for(3, F{d.data()});
}
}

namespace lambda_both_sides_helper {
KOKKOS_INLINE_FUNCTION double sum(const double *p) { return p[0]; }
template <class W> KOKKOS_FUNCTION double at(const W &w) { return w(0); }
void g(V d) {
  double h[3] = {};
  HV m("m", 3);
  sum(h);
  at(m);
  parallel_for(3, KOKKOS_LAMBDA(int i) { d(i) = sum(d.data()) + at(d); });
}
}

namespace shared_space {
void g() {
  Kokkos::View<double *, Kokkos::SharedSpace> s("s", 3);
  Kokkos::View<double *, Kokkos::SharedHostPinnedSpace> p("p", 3);
  auto m = Kokkos::create_mirror_view(s);
  auto u = Kokkos::subview(s, Kokkos::ALL);
  V plain = s;
  s(0) = p(0) + u(0) + m(0);
  parallel_for(3, KOKKOS_LAMBDA(int i) { s(i) = p(i) + m(i) + plain(i); });
}
}

namespace device_tag {
using H = Kokkos::Device<Kokkos::DefaultHostExecutionSpace, Kokkos::HostSpace>;
using U = Kokkos::Device<Kokkos::DefaultExecutionSpace, Kokkos::SharedSpace>;
void g() {
  Kokkos::View<double *, Kokkos::LayoutLeft, H> h("h", 3);
  h(0) = 1;
  Kokkos::View<double *, U> u("u", 3);
  u(0) = 1;
  Kokkos::View<double *, Kokkos::Serial> s("s", 3);
  s(0) = 1;
  HV::const_type c = h;
  (void)(c(0) + 1);
  V::HostMirror::const_type e = h;
  u(0) = e(0) + c(0);
}
}

namespace mirror_with_properties {
void g(V d) {
  auto a = Kokkos::create_mirror_view(Kokkos::WithoutInitializing, d);
  auto b = Kokkos::create_mirror_view(Kokkos::view_alloc(Kokkos::WithoutInitializing), d);
  auto c =
      Kokkos::create_mirror_view(Kokkos::view_alloc(Kokkos::HostSpace(), Kokkos::WithoutInitializing), d);
  auto e = Kokkos::create_mirror(Kokkos::WithoutInitializing, Kokkos::HostSpace(), d);
  auto f = Kokkos::create_mirror_view(Kokkos::subview(d, Kokkos::ALL));
  a(0) = b(0) = c(0) = e(0) = f(0) = 1;
}
}

namespace mirror_to_device_with_properties {
void g(HV h) {
  auto a = Kokkos::create_mirror_view(Kokkos::WithoutInitializing, Kokkos::DefaultExecutionSpace(), h);
  auto b = Kokkos::create_mirror_view(
      Kokkos::view_alloc(Kokkos::WithoutInitializing, Kokkos::DefaultExecutionSpace::memory_space()), h);
  Kokkos::DefaultExecutionSpace x;
  auto c = Kokkos::create_mirror_view_and_copy(x, h, "label");
  parallel_for(3, KOKKOS_LAMBDA(int i) { a(i) = b(i) + c(i); });
}
}

namespace mirror_labelled {
void g(V d) {
  auto c = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), d, "label");
  c(0) = 1;
}
}

namespace mirror_exec_instance {
void g(V d) {
  Kokkos::DefaultExecutionSpace x;
  auto c = Kokkos::create_mirror_view_and_copy(Kokkos::view_alloc(x, Kokkos::HostSpace()), d);
  c(0) = 1;
}
}

namespace getter_returns_mirror {
struct S {
  V d;
  auto host() const { return Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), d); }
  V::HostMirror copy() const;
};
double g(S &s) { return s.host()(0) + s.copy()(0); }
}

namespace getter_returns_device {
struct S {
  V d;
  V get() const { return d; }
};
double g(S &s) { return s.get()(0); }
// CHECK: :[[@LINE-1]]:27: warning: code on the host reaches device memory through 's.get()' [gpu-host-memory]
}

namespace host_member_by_ifdef {
#ifdef KOKKOS_ENABLE_CUDA
using M = Kokkos::CudaUVMSpace;
#else
using M = Kokkos::HostSpace;
#endif
void g() {
  Kokkos::View<double *, M> v("v", 3);
  v(0) = 1;
  parallel_for(3, KOKKOS_LAMBDA(int i) { v(i) = 1; });
}
}

namespace default_space_by_ifdef {
#ifdef KOKKOS_ENABLE_CUDA
using W = Kokkos::View<double *, Kokkos::CudaUVMSpace>;
#else
using W = Kokkos::View<double *>;
#endif
void g() {
  W v("v", 3);
  v(0) = 1;
}
}

namespace address_only {
void use(double *);
void g(V v) {
  use(&v(0));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: code on the host reaches device memory through 'v'
  use(v.data() + 1);
  auto n = sizeof(v(0));
  decltype(v(0) + 1) x = 0;
  Kokkos::deep_copy(x, Kokkos::subview(v, 0));
}
}

namespace device_ref_local {
void g(V v) {
  parallel_for(
      3, KOKKOS_LAMBDA(int i) {
        struct L {
          double x;
          KOKKOS_FUNCTION double f() const {
            return [&] { return x; }();
          }
        } l{1};
        double a[2];
        double *p = a;
        p[0] = l.f();
        v(i) = *p;
      });
}
}

namespace struct_rebound_in_kernel {
struct Sp {
  double *p;
};
void g(V v) {
  double h[3];
  Sp s{h};
  parallel_for(
      3, KOKKOS_LAMBDA(int i) {
        Sp t = s;
        t.p = v.data();
        t.p[i] = 1;
      });
}
}

namespace struct_one_bad_field_unused {
struct Sp {
  double *h, *d;
};
void g(V v) {
  double h[3];
  Sp s{h, v.data()};
  s.h[0] = 1;
  parallel_for(3, KOKKOS_LAMBDA(int i) { s.d[i] = 1; });
}
}

namespace two_objects_of_one_class {
class Sp {
  double *p;

public:
  KOKKOS_FUNCTION Sp(double *q) : p(q) {}
  KOKKOS_FUNCTION double &operator[](int i) const { return p[i]; }
};
void g(V v) {
  double h[3];
  Sp a(h), b(v.data());
  a[0] = 1;
  parallel_for(3, KOKKOS_LAMBDA(int i) { b[i] = 1; });
}
}

namespace two_objects_swapped {
class Sp {
  double *p;

public:
  KOKKOS_FUNCTION Sp(double *q) : p(q) {}
  KOKKOS_FUNCTION double &operator[](int i) const { return p[i]; }
};
void g(V v) {
  double h[3];
  Sp a(h);
  parallel_for(3, KOKKOS_LAMBDA(int i) { a[i] = 1; });
  // CHECK: :[[@LINE-1]]:42: warning: code on the device reaches host memory through 'a' [gpu-host-memory]
}
}

namespace device_copy_of_struct {
struct P {
  double g;
  V v;
};
void g(P h) {
  Kokkos::View<P> d("d");
  auto m = Kokkos::create_mirror_view(d);
  m() = h;
  Kokkos::deep_copy(d, m);
  P *p = d.data();
  parallel_for(3, KOKKOS_LAMBDA(int i) { p->v(i) = p->g; });
}
}

namespace crtp_ok {
template <class D> struct B {
  KOKKOS_FUNCTION double f() const { return static_cast<const D *>(this)->g(); }
};
struct D : B<D> {
  double k;
  KOKKOS_FUNCTION double g() const { return k; }
};
void g(V v) {
  D d;
  parallel_for(3, KOKKOS_LAMBDA(int i) { v(i) = d.f(); });
}
}

namespace deleted_on_device {
struct B {
  KOKKOS_FUNCTION virtual ~B() {}
  KOKKOS_FUNCTION virtual int g() const = 0;
};
struct D : B {
  KOKKOS_FUNCTION int g() const override { return 1; }
};
struct S {
  B *b;
  S() {
    B *p = b = (B *)Kokkos::kokkos_malloc(sizeof(D));
    parallel_for(1, KOKKOS_LAMBDA(int) { new ((D *)p) D; });
  }
  void f(V v) {
    B *p = b;
    parallel_for(3, KOKKOS_LAMBDA(int i) { v(i) = p->g(); });
  }
  ~S() {
    B *p = b;
    parallel_for(1, KOKKOS_LAMBDA(int) { p->~B(); });
    Kokkos::kokkos_free(b);
  }
};
}

namespace view_of_device_pointers {
struct B {
  KOKKOS_FUNCTION virtual int g() const { return 1; }
};
struct H {
  B *p;
};
void f(V v) {
  Kokkos::View<H *> d("d", 1);
  auto m = Kokkos::create_mirror_view(d);
  B *r = (B *)Kokkos::kokkos_malloc(sizeof(B));
  parallel_for(1, KOKKOS_LAMBDA(int) { new (r) B; });
  m(0).p = r;
  Kokkos::deep_copy(d, m);
  parallel_for(3, KOKKOS_LAMBDA(int i) { v(i) = d(0).p->g(); });
}
}

namespace host_twin {
struct B {
  KOKKOS_FUNCTION virtual int g() const { return 1; }
};
struct Pair {
  B *h, *d;
};
void f(V v) {
  Pair p{new B, (B *)Kokkos::kokkos_malloc(sizeof(B))};
  parallel_for(1, KOKKOS_LAMBDA(int) { new (p.d) B; });
  p.h->g();
  parallel_for(3, KOKKOS_LAMBDA(int i) { v(i) = p.d->g(); });
}
}

namespace two_stage_macro_marker {
#define MY_HD KOKKOS_INLINE_FUNCTION
#define MY_LAMBDA KOKKOS_LAMBDA
template <class T> [[nodiscard]] MY_HD static T a(T x) { return x; }
static MY_HD auto b(int x) -> int { return x; }
struct S {
  friend MY_HD int c(S) { return 1; }
  MY_HD explicit S(int) {}
  MY_HD ~S() {}
  MY_HD operator int() const { return 1; }
  S(const S &) = default;
};
void f(V v) {
  parallel_for(
      3, MY_LAMBDA(int i) {
        S s(1);
        v(i) = a(i) + b(i) + c(s) + s;
      });
}
}

namespace inherited_ctor {
struct B {
  KOKKOS_FUNCTION B(int) {}
};
struct D : B {
  using B::B;
};
void f(V v) {
  parallel_for(3, KOKKOS_LAMBDA(int i) { D d(1); });
}
}

namespace copy_ctor_values_only {
struct P {
  double x;
  P() = default;
  KOKKOS_FUNCTION P(const P &o) : x(o.x) {}
  KOKKOS_FUNCTION ~P() {}
};
void f(V v, P p) {
  parallel_for(3, KOKKOS_LAMBDA(int i) { v(i) = p.x; });
}
}

namespace static_member_owner_ok {
struct P {
  static std::vector<int> all;
  std::vector<int> *side;
  double x;
};
void f(V v, P p) {
  parallel_for(3, KOKKOS_LAMBDA(int i) { v(i) = p.x; });
}
}

namespace size_only_capture {
void f(V v, const std::vector<int> &w) {
  parallel_for(3, KOKKOS_LAMBDA(int i) { v(i) = w.size(); });
  // CHECK: :[[@LINE-1]]:49: warning: captured variable 'w' of type 'std::vector<int>' is copied to the device byte by byte, but it owns memory that only the host can manage [gpu-non-trivial-argument]
}
}

namespace lambda_returned {
struct S {
  double k;
  auto op(V v) {
    return KOKKOS_LAMBDA(int i) { v(i) = k; };
    // CHECK: :[[@LINE-1]]:42: warning: kernel reads member 'k' through 'this', a host pointer that is invalid on the device [gpu-this-capture]
  }
};
void f(S &s, V v) { parallel_for(3, s.op(v)); }
}

namespace lambda_returned_for_host {
struct S {
  double k;
  auto op(HV v) {
    return KOKKOS_LAMBDA(int i) { v(i) = k; };
  }
};
void f(S &s, HV v) { parallel_for(HostRange(0, 3), s.op(v)); }
}

namespace lambda_in_functor_on_host {
template <class G> struct W {
  G g;
  KOKKOS_FUNCTION void operator()(int i) const { g(i); }
};
struct S {
  double k;
  void f(HV v) {
    auto g = KOKKOS_LAMBDA(int i) { v(i) = k; };
    parallel_for(HostRange(0, 3), W<decltype(g)>{g});
  }
};
}

namespace lambda_to_std_function {
struct S {
  double k;
  double f() {
    std::function<double(int)> g = KOKKOS_LAMBDA(int i) { return k * i; };
    return g(1);
  }
};
}

namespace lambda_never_used {
struct S {
  double k;
  void f(std::vector<double> &w) {
    auto g = KOKKOS_LAMBDA(double x) { return x < k; };
    std::count_if(w.begin(), w.end(), g);
    std::stable_partition(w.begin(), w.end(), KOKKOS_LAMBDA(double x) { return x < k; });
    std::inplace_merge(
        w.begin(), w.begin(), w.end(), KOKKOS_LAMBDA(double x, double y) { return x < k * y; });
  }
};
}

namespace inner_class_lambda {
struct S {
  double k;
  void f(V v) {
    parallel_for(
        Kokkos::TeamPolicy<>(1, 1), KOKKOS_LAMBDA(const Kokkos::TeamPolicy<>::member_type &t) {
          parallel_for(Kokkos::TeamThreadRange(t, 3), [*this, v](int i) { v(i) = k; });
          // CHECK: :[[@LINE-1]]:82: warning: kernel reads member 'k' through 'this', a host pointer that is invalid on the device [gpu-this-capture]
        });
  }
};
}

namespace static_via_this {
struct S {
  static constexpr int N = 3;
  enum { M = 2 };
  static KOKKOS_FUNCTION int g() { return 1; }
  void f(V v) {
    parallel_for(3, KOKKOS_LAMBDA(int i) { v(i) = N + M + g() + S::N; });
  }
};
}

namespace member_pointer {
struct S {
  double k;
  void f(V v, double S::*m) {
    parallel_for(3, KOKKOS_LAMBDA(int i) { v(i) = this->*m; });
    // CHECK: :[[@LINE-1]]:51: warning: kernel uses 'this', a host pointer that is invalid on the device [gpu-this-capture]
  }
};
}

namespace functor_init_unrelated {
struct F {
  V v;
  void init(V &w) { v = w; }
  void join(F &) {}
  KOKKOS_FUNCTION void operator()(int i, double &s) const { s += v(i); }
};
void f(F x) {
  double r;
  Kokkos::parallel_reduce(3, x, r);
}
}

namespace managed_singleton {
struct S {
  double k;
  void f(V v) {
    parallel_for(3, KOKKOS_LAMBDA(int i) { v(i) = k; });
  }
};
void g(V v) {
  Kokkos::View<S, Kokkos::SharedSpace> s("s");
  s().f(v);
}
}
