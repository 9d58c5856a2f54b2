// One namespace per way of writing Kokkos code; those with no expectation are correct.
// RUN: %check '--checks=-*,gpu-*,-gpu-lambda-restriction,-gpu-index-range,-gpu-stale-mirror' %s -- %kokkos-pch
#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>
#include <Kokkos_ScatterView.hpp>
#include <Kokkos_Random.hpp>
#include <Kokkos_UnorderedMap.hpp>
#include <algorithm>
#include <array>
#include <complex>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <random>
#include <string>
#include <variant>
#include <vector>
using V = Kokkos::View<double *>;
using HV = Kokkos::View<double *, Kokkos::HostSpace>;
using Kokkos::parallel_for;
using Team = Kokkos::TeamPolicy<>::member_type;

namespace md_host {
struct S {
  int k;
  void f() {
    parallel_for(
        Kokkos::MDRangePolicy<Kokkos::DefaultHostExecutionSpace, Kokkos::Rank<2>>({0, 0}, {2, 2}),
        KOKKOS_LAMBDA(int, int) {
          (void)(k + 1);
          printf("%d", k);
        });
  }
};
}

namespace chunk_host {
struct S {
  int k;
  void f(HV v) {
    auto p = Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, 3).set_chunk_size(2);
    parallel_for(p, KOKKOS_LAMBDA(int i) { v(i) = k; });
  }
};
}

namespace require_host {
struct S {
  int k;
  void f(HV v) {
    parallel_for(
        Kokkos::Experimental::require(Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, 3),
                                      Kokkos::Experimental::WorkItemProperty::HintLightWeight),
        KOKKOS_LAMBDA(int i) { v(i) = k; });
  }
};
}

namespace policy_of_view_space {
struct S {
  int k;
  HV v;
  void f() {
    parallel_for(Kokkos::RangePolicy<HV::execution_space>(0, 3), KOKKOS_LAMBDA(int i) { v(i) = k; });
  }
};
}

namespace policy_of_mirror_decltype {
struct S {
  int k;
  V d;
  void f() {
    auto m = Kokkos::create_mirror_view(d);
    parallel_for(Kokkos::RangePolicy<decltype(m)::execution_space>(0, 3), KOKKOS_LAMBDA(int i) { m(i) = k; });
  }
};
}

namespace host_policy_device_view {
void f() {
  V v("v", 3);
  parallel_for(Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, 3), [=](int i) { v(i) = 1; });
  // CHECK: :[[@LINE-1]]:91: warning: code on the host reaches device memory through 'v' [gpu-host-memory]
}
}

namespace static_const_local {
void f(V v) {
  static const double k = 2;
  static constexpr int m = 3;
  const int n = 4;
  parallel_for(3, KOKKOS_LAMBDA(int i) { v(i) = k * m * n; });
}
}

namespace constexpr_local_array {
void f(V v) {
  constexpr double w[3] = {1, 2, 3};
  parallel_for(3, KOKKOS_LAMBDA(int i) { v(i) = w[i]; });
}
}

namespace static_constexpr_in_kernel {
void f(V v) {
  parallel_for(
      3, KOKKOS_LAMBDA(int i) {
        static constexpr double w[3] = {1, 2, 3};
        v(i) = w[i];
      });
}
}

namespace factory_virtual {
struct B {
  KOKKOS_FUNCTION virtual double g() const = 0;
};
struct D : B {
  KOKKOS_FUNCTION double g() const override { return 1; }
};
std::unique_ptr<B> make() { return std::make_unique<D>(); }
struct S {
  std::unique_ptr<B> o;
  S() : o(make()) {}
  void f(V v) {
    const B *p = o.get();
    parallel_for(3, KOKKOS_LAMBDA(int i) { v(i) = p->g(); });
    // CHECK: :[[@LINE-1]]:54: warning: virtual call to 'g' on the device goes through an object built on the host, whose virtual table is invalid here [gpu-virtual-call]
  }
};
}

namespace view_of_objects_mirror_copied {
struct B {
  KOKKOS_FUNCTION virtual double g() const { return 0; }
};
void f(V v) {
  Kokkos::View<B *> d("d", 3);
  auto h = Kokkos::create_mirror(d);
  Kokkos::deep_copy(d, h);
  parallel_for(
      3, KOKKOS_LAMBDA(int i) {
        const B *b = &d(i);
        v(i) = b->g();
        // CHECK: :[[@LINE-1]]:19: warning: virtual call to 'g' on the device goes through an object built on the host, whose virtual table is invalid here [gpu-virtual-call]
      });
}
}

namespace view_of_objects {
struct B {
  KOKKOS_FUNCTION virtual double g() const { return 0; }
};
void f(V v) {
  Kokkos::View<B *> d("d", 3);
  parallel_for(
      3, KOKKOS_LAMBDA(int i) {
        const B *b = &d(i);
        v(i) = b->g();
      });
}
}

namespace view_of_host_pointers {
struct B {
  KOKKOS_FUNCTION virtual double g() const { return 0; }
};
struct H {
  B *p;
};
void f(V v) {
  Kokkos::View<H *> d("d", 3);
  auto h = Kokkos::create_mirror_view(d);
  for (int i = 0; i < 3; ++i)
    h(i).p = new B;
  Kokkos::deep_copy(d, h);
  parallel_for(3, KOKKOS_LAMBDA(int i) { v(i) = d(i).p->g(); });
  // CHECK: :[[@LINE-1]]:57: warning: virtual call to 'g' on the device goes through an object built on the host, whose virtual table is invalid here [gpu-virtual-call]
}
}

namespace view_of_host_arrays {
struct H {
  double *p;
};
void f(V v) {
  Kokkos::View<H *> d("d", 3);
  auto h = Kokkos::create_mirror_view(d);
  for (int i = 0; i < 3; ++i)
    h(i).p = new double[3];
  Kokkos::deep_copy(d, h);
  parallel_for(3, KOKKOS_LAMBDA(int i) { v(i) = d(i).p[0]; });
  // CHECK: :[[@LINE-1]]:54: warning: code on the device reaches host memory through 'd(i).p' [gpu-host-memory]
}
}

namespace copy_made_on_device {
struct B {
  double k;
  KOKKOS_FUNCTION virtual double g() const { return k; }
};
KOKKOS_FUNCTION double use(const B &b) { return b.g(); }
void f(V v) {
  B b;
  parallel_for(
      1, KOKKOS_LAMBDA(int i) {
        B c = b;
        v(i) = use(c) + b.g();
      });
}
}

namespace by_value_param_copy {
struct B {
  double k;
  KOKKOS_FUNCTION virtual double g() const { return k; }
  KOKKOS_FUNCTION double h() const { return g(); }
};
KOKKOS_FUNCTION double use(B b) { return b.h(); }
void f(V v) {
  B b;
  parallel_for(1, KOKKOS_LAMBDA(int i) { v(i) = use(b); });
}
}

namespace data_to_vector_ctor {
void f() {
  V a("a", 3);
  std::vector<double> o(a.data(), a.data() + 3);
  // CHECK: :[[@LINE-1]]:27: warning: 'vector' on the host reaches device memory through 'a.data()' [gpu-host-memory]
}
}

namespace template_helper_mirror {
template <class W> double first(const W &w) { return w(0); }
template <class W> double via(const W &w) {
  auto m = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), w);
  return m(0) + first(m);
}
double f() {
  V a("a", 3);
  return via(a);
}
}

namespace mirror_to_device {
void f(HV h, V v) {
  auto d = Kokkos::create_mirror_view_and_copy(Kokkos::DefaultExecutionSpace(), h);
  auto e = Kokkos::create_mirror_view(Kokkos::DefaultExecutionSpace::memory_space{}, h);
  parallel_for(1, KOKKOS_LAMBDA(int i) { v(i) = d(i) + e(i); });
}
}

namespace dual_view_template {
void f(Kokkos::DualView<double *> d) {
  auto h = d.view<Kokkos::HostSpace>();
  h(0) = 1;
  auto e = d.view<Kokkos::DefaultExecutionSpace>();
  d.view_host()(0) = 2;
  parallel_for(1, KOKKOS_LAMBDA(int i) { e(i) = 1; });
}
}

namespace dual_host_mirror_space {
void f(Kokkos::DualView<double *> d) {
  using D = Kokkos::DualView<double *>;
  auto h = d.view<D::host_mirror_space>();
  h(0) = 1;
  D::t_host g = d.h_view;
  g(0) = 1;
}
}

namespace unmanaged_host_wrap {
void f(std::vector<double> &x, V d) {
  Kokkos::View<double *, Kokkos::HostSpace, Kokkos::MemoryUnmanaged> h(x.data(), 3);
  h(0) = 1;
  Kokkos::deep_copy(d, h);
}
}

namespace view_of_views_host {
void f() {
  Kokkos::View<V *, Kokkos::HostSpace> o("o", 2);
  o(0) = V("a", 3);
  V a = o(0);
  parallel_for(1, KOKKOS_LAMBDA(int i) { a(i) = 1; });
}
}

namespace vector_of_views_host_read {
double f(std::vector<V> &o) { return o[0](1); }
// CHECK: :[[@LINE-1]]:38: warning: code on the host reaches device memory through 'o[0]' [gpu-host-memory]
}

namespace library_objects {
void f(V v) {
  Kokkos::Random_XorShift64_Pool<> pool(1);
  Kokkos::UnorderedMap<int, int> m(3);
  auto s = Kokkos::Experimental::create_scatter_view(v);
  Kokkos::Array<double, 3> a{};
  Kokkos::pair<int, int> p;
  Kokkos::complex<double> z;
  parallel_for(
      1, KOKKOS_LAMBDA(int i) {
        auto g = pool.get_state();
        m.insert(i, p.first);
        auto w = s.access();
        w(i) += g.drand() + a[0] + Kokkos::abs(z);
        pool.free_state(g);
      });
}
}

namespace std_array_and_constexpr {
void f(V v) {
  std::array<double, 3> a{};
  std::pair<int, int> p;
  std::tuple<int, double> t;
  std::optional<int> o;
  parallel_for(
      1, KOKKOS_LAMBDA(int i) {
        v(i) = a[i] + p.first + std::get<1>(t) + std::max(1.0, v(i)) + std::numeric_limits<double>::max() +
               *o + std::sqrt(v(i)) + std::abs(i) + std::pow(v(i), 2);
      });
}
}

namespace variant_vector {
void f(V v) {
  std::variant<int, std::vector<int>> o;
  parallel_for(1, KOKKOS_LAMBDA(int i) { v(i) = o.index(); });
  // CHECK: :[[@LINE-1]]:49: warning: captured variable 'o' of type 'std::variant<int, std::vector<int>>' is copied to the device byte by byte, but it owns memory that only the host can manage [gpu-non-trivial-argument]
}
}

namespace unmarked_dtor {
struct P {
  double x;
  ~P() { x = 0; }
};
void f(V v) {
  parallel_for(
      1, KOKKOS_LAMBDA(int i) {
        P p{1};
        // CHECK: :[[@LINE-1]]:12: warning: device code calls 'unmarked_dtor::P::~P', which has no device marker and exists only on the host [gpu-host-call]
        v(i) = p.x;
      });
}
}

namespace unmarked_conversion {
struct P {
  double x;
  operator double() const { return x; }
};
void f(V v, P p) {
  parallel_for(1, KOKKOS_LAMBDA(int i) { v(i) = p; });
  // CHECK: :[[@LINE-1]]:49: warning: device code calls 'unmarked_conversion::P::operator double', which has no device marker and exists only on the host [gpu-host-call]
}
}

namespace constexpr_calls_ok {
constexpr double sq(double x) { return x * x; }
void f(V v) {
  parallel_for(
      1, KOKKOS_LAMBDA(int i) {
        auto l = [&](int j) { return sq(j); };
        v(i) = l(i);
        assert(i >= 0);
        printf("x");
        if (i > 3)
          Kokkos::abort("x");
      });
}
}

namespace view_alloc_in_kernel {
void f(V v) {
  parallel_for(
      1, KOKKOS_LAMBDA(int i) {
        V t("t", 3);
        // CHECK: :[[@LINE-1]]:11: warning: device code calls 'Kokkos::View::View', which has no device marker and exists only on the host [gpu-host-call]
        v(i) = t(0);
      });
}
}

namespace launch_in_kernel {
void f(V v) {
  parallel_for(1, KOKKOS_LAMBDA(int i) { parallel_for(2, [=](int j) { v(j) = i; }); });
  // CHECK: :[[@LINE-1]]:42: warning: device code calls 'Kokkos::parallel_for', which has no device marker and exists only on the host [gpu-host-call]
}
}

namespace unmarked_join {
struct F {
  using value_type = double;
  KOKKOS_FUNCTION void operator()(int, double &) const {}
  void join(volatile double &a, const volatile double &b) const { a += b; }
};
void f() {
  double r;
  Kokkos::parallel_reduce(3, F{}, r);
  // CHECK: :[[@LINE-1]]:11: warning: device code calls 'unmarked_join::F::join', which has no device marker and exists only on the host [gpu-host-call]
}
}

namespace tagged_host_operator {
struct H {};
struct D {};
struct F {
  std::vector<int> l;
  V v;
  void operator()(H, int i) const { std::cout << l[i]; }
  KOKKOS_FUNCTION void operator()(D, int i) const { v(i) = 1; }
  void run() {
    parallel_for(Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace, H>(0, 1), *this);
    parallel_for(Kokkos::RangePolicy<D>(0, 1), *this);
  }
};
}

namespace functor_owner_pointer {
struct O {
  double k;
  V v;
  void run();
};
struct F {
  O *o;
  KOKKOS_FUNCTION void operator()(int i) const { o->v(i) = o->k; }
  // CHECK: :[[@LINE-1]]:50: warning: code on the device reaches host memory through 'o' [gpu-host-memory]
};
void O::run() { parallel_for(1, F{this}); }
}

namespace self_ref_copy {
struct S {
  double k;
  void f(V v) {
    auto &self = *this;
    auto &kk = k;
    parallel_for(1, KOKKOS_LAMBDA(int i) { v(i) = self.k + kk; });
  }
};
}

namespace literal_in_kernel {
void f(V v) {
  parallel_for(
      1, KOKKOS_LAMBDA(int i) {
        const char *p = "abc";
        v(i) = p[i];
      });
}
}

namespace init_list_capture {
void f(V v) {
  std::initializer_list<double> l = {1.0, 2.0};
  parallel_for(
      1, KOKKOS_LAMBDA(int i) {
        for (double x : l)
        // CHECK: :[[@LINE-1]]:23: warning: code on the device reaches host memory through '__begin2' [gpu-host-memory]
          v(i) += x;
      });
}
}

namespace captured_ref_lambda {
void f(V v) {
  double k = 1;
  auto g = [&] KOKKOS_FUNCTION(int i) { return k * i; };
  // CHECK: :[[@LINE-1]]:48: warning: kernel captures 'k' by reference, so it holds a host address that is invalid on the device [gpu-reference-capture]
  parallel_for(1, KOKKOS_LAMBDA(int i) { v(i) = g(i); });
}
}

namespace ref_unused {
void f() {
  parallel_for(1, [&] KOKKOS_FUNCTION(int i) { printf("%d", i); });
}
}

namespace constexpr_struct_field {
struct C {
  double a, b;
};
constexpr C c{1, 2};
enum { N = 3 };
void f(V v) {
  parallel_for(1, KOKKOS_LAMBDA(int i) { v(i) = c.a + N; });
}
}

namespace constexpr_ternary {
constexpr double lo = 1, hi = 2;
void f(V v) {
  parallel_for(
      1, KOKKOS_LAMBDA(int i) {
        v(i) = i ? lo : hi;
        v(i) = std::max(+lo, v(i));
      });
}
}

namespace under_constexpr_dim {
constexpr int dim = 3;
void f(V v, std::vector<double> &w) {
  double *p = w.data();
  parallel_for(
      1, KOKKOS_LAMBDA(int i) {
        if (dim == 3)
          v(i) = p[i];
          // CHECK: :[[@LINE-1]]:18: warning: code on the device reaches host memory through 'p' [gpu-host-memory]
      });
}
}

namespace under_ghost_flag {
void f(V v, bool withGhosts, bool deviatoric) {
  if (withGhosts)
    if (deviatoric)
      v(0) = 1;
      // CHECK: :[[@LINE-1]]:7: warning: code on the host reaches device memory through 'v' [gpu-host-memory]
}
}

namespace accessibility_guard {
double f(V v) {
  if (Kokkos::SpaceAccessibility<Kokkos::HostSpace, V::memory_space>::accessible)
    return v(0);
  if constexpr (std::is_same_v<V::memory_space, Kokkos::HostSpace>)
    return v(1);
  return 0;
}
}

namespace ifdef_host_read {
double f(V v) {
#ifndef KOKKOS_ENABLE_CUDA
  return v(0);
#else
  return 0;
#endif
}
}

namespace marked_lambda_called_on_host {
struct S {
  double k;
  double f() {
    auto g = KOKKOS_LAMBDA(int i) { return k * i; };
    return g(1);
  }
};
}

namespace wrapper_two_spaces {
template <class E, class F> void each(E e, int n, const F &f) {
  parallel_for(Kokkos::RangePolicy<E>(e, 0, n), f);
}
struct S {
  double k;
  HV h;
  void f() {
    each(Kokkos::DefaultHostExecutionSpace(), 3, KOKKOS_LAMBDA(int i) { h(i) = k; });
  }
};
void g(V v) {
  each(Kokkos::DefaultExecutionSpace(), 3, KOKKOS_LAMBDA(int i) { v(i) = 1; });
}
}

namespace class_template_host_only {
template <class E> struct S {
  double k;
  Kokkos::View<double *, E> h;
  void f() {
    parallel_for(Kokkos::RangePolicy<E>(0, 3), KOKKOS_LAMBDA(int i) { h(i) = k; });
  }
};
void g() {
  S<Kokkos::DefaultHostExecutionSpace> s;
  s.f();
}
}

namespace template_never_mirror {
template <class T> void f(Kokkos::View<T *> v) {
  auto m = Kokkos::create_mirror_view(v);
  parallel_for(3, KOKKOS_LAMBDA(int i) { v(i) = m(i); });
  // CHECK: :[[@LINE-1]]:49: warning: code on the device reaches host memory through 'm' [gpu-host-memory]
}
}

namespace template_never_call {
double h(double);
template <class T> void f(Kokkos::View<T *> v) {
  parallel_for(3, KOKKOS_LAMBDA(int i) { v(i) = h(v(i)); });
  // CHECK: :[[@LINE-1]]:49: warning: device code calls 'template_never_call::h', which has no device marker and exists only on the host [gpu-host-call]
}
}

namespace class_lambda_ref_member {
struct S {
  V v;
  double &w;
  void f() {
    parallel_for(3, KOKKOS_CLASS_LAMBDA(int i) { v(i) = w; });
    // CHECK: :[[@LINE-1]]:57: warning: kernel uses reference 'w', which holds a host address that is invalid on the device [gpu-reference-capture]
  }
};
void g() {
  double x;
  S s{V(), x};
  s.f();
}
}

namespace chain {
struct E {
  double gamma;
  std::string n;
};
struct B {
  E *e;
  std::vector<int> l;
};
struct M {
  B *b;
  std::vector<int> l;
};
void f(M *m, V v) {
  parallel_for(3, KOKKOS_LAMBDA(int i) { v(i) = m->b->e->gamma; });
  // CHECK: :[[@LINE-1]]:49: warning: code on the device reaches host memory through 'm' [gpu-host-memory]
}
}

namespace scratch {
void f(V v) {
  using SV =
      Kokkos::View<double *, Kokkos::DefaultExecutionSpace::scratch_memory_space, Kokkos::MemoryUnmanaged>;
  parallel_for(
      Kokkos::TeamPolicy<>(1, 1), KOKKOS_LAMBDA(const Team &t) {
        SV s(t.team_scratch(0), 3);
        double *p = (double *)t.team_shmem().get_shmem(8);
        Kokkos::single(Kokkos::PerTeam(t), [&] { s(0) = p[0]; });
        double l[3];
        Kokkos::View<double *, Kokkos::MemoryUnmanaged> u(l, 3);
        u(0) = 1;
      });
}
}

namespace reducer_ok {
double f() {
  double m;
  Kokkos::View<double> r("r");
  Kokkos::parallel_reduce(3, KOKKOS_LAMBDA(int, double &s) { s += 1; }, Kokkos::Max<double>(m));
  Kokkos::parallel_reduce(
      3, KOKKOS_LAMBDA(int, double &s) { s += 1; }, Kokkos::Max<double, Kokkos::DefaultExecutionSpace>(r));
  return m;
}
}

namespace reassigned_to_device {
void f(V v, std::vector<double> &w) {
  double *p = w.data();
  p[0] = 1;
  p = v.data();
  parallel_for(3, KOKKOS_LAMBDA(int i) { p[i] = 1; });
}
}

namespace pointer_only_compared {
void f(V v, std::vector<double> &w) {
  double *p = w.data();
  parallel_for(
      3, KOKKOS_LAMBDA(int i) {
        v(i) = p != nullptr;
        printf("%p", p + i);
      });
}
}

namespace member_array_decays {
struct S {
  double c[3];
  void f(V v) {
    auto a = c;
    parallel_for(3, KOKKOS_LAMBDA(int i) { v(i) = a[i]; });
    // CHECK: :[[@LINE-1]]:51: warning: code on the device reaches host memory through 'a' [gpu-host-memory]
  }
};
}

namespace member_std_array_data {
struct S {
  std::array<double, 3> c;
  V v;
  void f() {
    auto a = c.data();
    auto w = v;
    parallel_for(3, KOKKOS_LAMBDA(int i) { w(i) = a[i]; });
    // CHECK: :[[@LINE-1]]:51: warning: code on the device reaches host memory through 'a' [gpu-host-memory]
  }
};
}
