// Each namespace is one shape of lambda. The check must give the expected verdicts from a CPU build and from a CUDA one,
// for host-device lambdas and for device-only ones; nvcc.test asks nvcc for the same verdicts.
// RUN: %check %s --prefixes=CHECK,BOTH --checks=-*,gpu-lambda-restriction -- -x c++ -std=c++17 -DPLAIN_CXX -w
// RUN: sed 's/__host__ __device__(/__device__(/g' %s > %t.cu
// RUN: %check %t.cu --checks=-*,gpu-lambda-restriction -- -x c++ -std=c++17 -DPLAIN_CXX -w
// RUN: %check %s --prefixes=CHECK,BOTH --checks=-*,gpu-lambda-restriction -- %cuda-pch -w
#include <initializer_list>
#ifndef PLAIN_CXX
template <class F> __global__ void each(F f) { f(0); }
template <class F> void run(F f) { each<<<1, 1>>>(f); }
#else
#define __host__
#define __device__
namespace Kokkos { template <class F> void parallel_for(int, F) {} }
template <class F> void run(F f) { Kokkos::parallel_for(1, f); }
#endif
template <class... T> struct List {};

// Where the lambda stands.

namespace public_method {
struct S {
  void f(int *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
};
void use(int *p) { S().f(p); }
} // namespace

namespace constructor {
struct S {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} in the constructor of 'S'
  S(int *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
};
} // namespace

namespace constructor_initialiser {
struct S {
  int a;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} in the constructor of 'S'
  S() : a((run([] __host__ __device__(int) {}), 1)) {}
};
} // namespace

namespace destructor {
struct S {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} in the destructor '~S'
  ~S() { run([] __host__ __device__(int) {}); }
};
} // namespace

namespace private_method {
class S {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} in 'f', which is private or protected
  void f(int *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
};
} // namespace

namespace protected_out_of_line {
struct S {
protected:
  void f(int *p);
};
// CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} in 'f', which is private or protected
void S::f(int *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
} // namespace

namespace private_static {
class S {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} in 'f', which is private or protected
  static void f(int *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
};
} // namespace

namespace private_nested_class {
class S {
  struct Inner {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} in class 'Inner', which is private or protected
    void f(int *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
  };
};
} // namespace

namespace private_template_uninstantiated {
class S {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} in 'f', which is private or protected
  template <class T> void f(T *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
};
} // namespace

namespace private_specialisation {
class S {
  template <class T> void f(T *p);
};
// CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} in 'f', which is private or protected
template <> void S::f<int>(int *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
} // namespace

namespace public_only_for_gpu {
class S {
#ifdef __CUDACC__
public:
#endif
  void f(int *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
};
} // namespace

namespace private_only_for_cpu {
struct S {
#ifndef __CUDACC__
private:
#endif
  void f(int *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
};
} // namespace

namespace public_by_macro {
#ifdef __CUDACC__
#define PRIVATE_ON_CPU public
#define OPEN_FOR_GPU public:
#else
#define PRIVATE_ON_CPU private
#define OPEN_FOR_GPU
#endif
struct S {
PRIVATE_ON_CPU:
  void f(int *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
private:
  OPEN_FOR_GPU
  void g(int *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
};
} // namespace

namespace private_again_for_gpu {
class S {
#ifdef __CUDACC__
public:
#endif
  void f(int *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
#ifdef __CUDACC__
private:
#endif
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} in 'g', which is private or protected
  void g(int *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
};
} // namespace

namespace private_after_public_class {
class S {
  class Inner {
  public:
    int a;
  };
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} in 'f', which is private or protected
  void f(int *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
};
} // namespace

namespace left_out_of_gpu_build {
class S {
#ifndef __CUDACC__
  void f(int *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
#endif
};
} // namespace

namespace host_lambda_in_constructor {
struct S {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} in the constructor of 'S'
  S(int *p) { [&] { run([=] __host__ __device__(int i) { p[i] = 1; }); }(); }
};
} // namespace

namespace host_lambda_in_function {
void f(int *p) { [&] { run([=] __host__ __device__(int i) { p[i] = 1; }); }(); }
} // namespace

namespace auto_return {
// CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} in 'f', whose return type is deduced
auto f(int *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
} // namespace

namespace decltype_auto_return {
// CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} in 'f', whose return type is deduced
template <class T> decltype(auto) f(T *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
} // namespace

namespace trailing_return {
auto made = 1;
auto f(int *p) -> void { run([=] __host__ __device__(int i) { p[i] = 1; }); }
auto g(int *p) -> decltype(made) { run([=] __host__ __device__(int i) { p[i] = 1; }); return 0; }
} // namespace

namespace local_class {
void f() {
  struct S {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} in a class that is local to a function
    void g(int *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
  };
}
} // namespace

namespace unnamed_class {
struct {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} in an unnamed class
  void f(int *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
} s;
} // namespace

namespace in_generic_lambda {
// CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} inside a generic lambda
void f(int *p) { [&](auto) { run([=] __host__ __device__(int i) { p[i] = 1; }); }(1); }
} // namespace

namespace namespace_scope_lambda {
// CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} outside any function
auto f = [](int *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); };
} // namespace

namespace namespace_scope_launched {
// CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} outside any function
auto body = [] __host__ __device__(int) {};
void f() { run(body); }
} // namespace

namespace namespace_scope_unlaunched {
auto twice = [] __host__ __device__(int i) { return 2 * i; };
} // namespace

namespace default_member_initialiser {
struct S {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} outside any function
  int a = (run([] __host__ __device__(int) {}), 1);
};
S s;
} // namespace

namespace nested_extended {
void f(int *p) {
  run([=] __host__ __device__(int i) {
    // BOTH: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} inside a host-device lambda
    [=] __host__ __device__(int j) { p[j] = 1; }(i);
  });
}
} // namespace

namespace nested_plain {
void f(int *p) {
  run([=] __host__ __device__(int i) { [&](auto j) { p[j] = 1; }(i); });
}
} // namespace

namespace in_device_constructor {
struct S {
  __device__ S(int *p) { [&] __host__ __device__(int i) { p[i] = 1; }(0); }
};
} // namespace

namespace in_host_device_constructor {
struct S {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} in the constructor of 'S'
  __device__ __host__ S(int *p) { auto set = [=] __host__ __device__(int i) { p[i] = 1; }; }
};
} // namespace

namespace call_operator {
struct S {
  void operator()(int *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
};
void use(int *p) { S()(p); }
} // namespace

namespace overloads_in_unnamed_namespace {
namespace {
void f(int *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
void f(long *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
}
void use(int *p, long *q) { f(p), f(q); }
} // namespace

namespace inline_friend {
struct S {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} in friend 'f', which is defined in its class
  friend void f(S, int *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
};
} // namespace

namespace friend_declared_before {
struct S;
void f(S, int *p);
struct S {
  friend void f(S, int *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
};
void use(int *p) { f(S(), p); }
} // namespace

namespace friend_defined_outside {
class S {
  friend void f(S, int *p);
};
void f(S, int *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
} // namespace

// The template around it.

namespace two_packs {
template <class... A, class... B>
// CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} in 'f', which has a template parameter after a pack
void f(int *p, List<A...>, List<B...>) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
void use(int *p) { f(p, List<int>(), List<int>()); }
} // namespace

namespace pack_not_last {
// CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} in 'f', which has a template parameter after a pack
template <class... A, class B> void f(B *p, List<A...>) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
void use(int *p) { f(p, List<int>()); }
} // namespace

namespace packs_of_class_and_method {
template <class... A> struct S {
  template <class... B> void f(int *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
};
void use(int *p) { S<int>().f<int>(p); }
} // namespace

namespace unnamed_template_parameter {
// CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} in 'f', which has an unnamed template parameter
template <class T, class = void> void f(T *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
void use(int *p) { f(p); }
} // namespace

namespace unnamed_only_in_declaration {
template <class T, class = void> void f(T *p);
template <class T, class U> void f(T *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
void use(int *p) { f(p); }
} // namespace

namespace unnamed_parameter_of_class {
template <class T, class = void> struct S {
  void f(T *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
};
void use(int *p) { S<int>().f(p); }
} // namespace

namespace local_template_argument {
// CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} in 'f' when a template argument involves the function-local type 'Unit'
template <class T> void f(int *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
void use(int *p) {
  struct Unit {};
  f<List<Unit *>>(p);
}
} // namespace

namespace private_template_argument {
// CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} in 'f' when a template argument involves the private or protected type 'Tag'
template <class T> void f(int *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
class S {
  struct Tag {};
  void use(int *p) { f<Tag>(p); }
};
} // namespace

namespace private_alias_as_argument {
template <class T> void f(int *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
struct S {
  void use(int *p) { f<Count>(p); }
private:
  using Count = int;
};
void use(int *p) { S().use(p); }
} // namespace

namespace local_argument_of_class {
template <class T> struct S {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} in 'S' when a template argument involves the function-local type 'Unit'
  void f(int *p) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
};
void use(int *p) {
  struct Unit {};
  S<Unit>().f(p);
}
} // namespace

namespace plain_lambda_as_argument {
// CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} in 'f' when a template argument involves a lambda with no device marker
template <class F> void f(int *p, F) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
void use(int *p) { f(p, [] {}); }
} // namespace

namespace marked_lambda_as_argument {
template <class F> void f(int *p, F g) { run([=] __host__ __device__(int i) { p[i] = g(i); }); }
void use(int *p) { f(p, [] __host__ __device__(int i) { return i; }); }
} // namespace

namespace private_parameter_of_function {
class S {
  struct Tag {};
public:
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} in 'f', whose signature involves the private or protected type 'Tag'
  void f(int *p, Tag) { run([=] __host__ __device__(int i) { p[i] = 1; }); }
};
void use(int *p) { S().f(p, {}); }
} // namespace

// How it is written.

namespace generic {
// BOTH: :[[@LINE+1]]:{{.*}} warning: nvcc rejects a generic host-device lambda
void f(int *p) { run([=] __host__ __device__(auto i) { p[i] = 1; }); }
} // namespace

namespace init_capture {
// BOTH: :[[@LINE+1]]:{{.*}} warning: nvcc rejects the init-capture 'q' in a host-device lambda
void f(int *p) { run([q = p] __host__ __device__(int i) { q[i] = 1; }); }
} // namespace

namespace reference_default {
// CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} that captures by reference
void f() { run([&] __host__ __device__(int) {}); }
} // namespace

namespace reference_capture {
// CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} that captures by reference
void f(int n) { auto count = [&n] __host__ __device__(int) { return 1; }; }
} // namespace

namespace constexpr_lambda {
// CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} that is declared 'constexpr'
void f(int *p) { run([=] __host__ __device__(int i) constexpr { p[i] = 1; }); }
} // namespace

namespace mutable_lambda {
void f(int *p) { run([=] __host__ __device__(int i) mutable { p += i; }); }
} // namespace

namespace star_this {
struct S {
  int *p;
  void f() { run([*this] __host__ __device__(int i) { p[i] = 1; }); }
};
void use(int *p) { S{p}.f(); }
} // namespace

namespace local_parameter_type {
void f() {
  struct Sum { int a; };
  // BOTH: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} whose signature involves the function-local type 'Sum'
  auto add = [] __host__ __device__(Sum &sum) { ++sum.a; };
}
} // namespace

// What it captures.

namespace if_constexpr_first {
template <bool On> void f(int *p) {
  run([=] __host__ __device__(int i) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} that first uses 'p' under 'if constexpr'
    if constexpr (On) p[i] = 1;
    p[0] = 2;
  });
}
template void f<false>(int *);
} // namespace

namespace if_constexpr_else {
template <bool On> void f(int *p, int n) {
  run([=] __host__ __device__(int i) {
    p[i] = sizeof(n);
    // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} that first uses 'n' under 'if constexpr'
    if constexpr (On) {} else [&] { p[i] = n; }();
  });
}
} // namespace

namespace if_constexpr_constant {
template <bool On> void f(int *p) {
  constexpr int scale = 2;
  run([=] __host__ __device__(int i) {
    p[i] = 1;
    // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} that first uses 'scale' under 'if constexpr'
    if constexpr (On) p[i] *= scale;
  });
}
} // namespace

namespace if_constexpr_uncaptured {
template <int N> void f(int *p, int n) {
  constexpr int size = N;
  static constexpr int scale = N;
  run([=] __host__ __device__(int i) {
    p[i] = 1;
    if constexpr (N > 1) {
      constexpr int last = size - 1;
      int row[size] = {};
      p[i] = scale + row[last] + sizeof(n);
    }
  });
}
template void f<2>(int *, int);
} // namespace

namespace if_constexpr_used_before {
template <bool On> void f(int *p) {
  run([=] __host__ __device__(int i) {
    (void)p;
    if constexpr (On) p[i] = 1;
  });
}
template void f<true>(int *);
} // namespace

namespace if_constexpr_used_before_for_gpu {
template <bool On> void f(int *p) {
  run([=] __host__ __device__(int i) {
#ifdef __CUDACC__
    (void)p;
#endif
    if constexpr (On) p[i] = 1;
  });
}
template void f<true>(int *);
} // namespace

namespace if_constexpr_listed {
template <bool On> void f(int *p) {
  run([p] __host__ __device__(int i) { if constexpr (On) p[i] = 1; });
}
template void f<true>(int *);
} // namespace

namespace if_constexpr_outside {
template <bool On> void f(int *p) {
  if constexpr (On) run([=] __host__ __device__(int i) { p[i] = 1; });
}
template void f<true>(int *);
} // namespace

namespace pack_capture {
template <class... A> void f(int *p, A... terms) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} that captures the parameter pack 'terms'
  run([=] __host__ __device__(int i) { p[i] = (terms + ...); });
}
void use(int *p) { f(p, 1, 2); }
} // namespace

namespace pack_size {
template <class... A> void f(int *p, A... terms) {
  run([=] __host__ __device__(int i) { p[i] = sizeof...(terms); });
}
void use(int *p) { f(p, 1, 2); }
} // namespace

namespace local_type_capture {
void f(int *p) {
  struct Cell { int a; } cell{1};
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} that captures 'cell', whose type involves the function-local type 'Cell'
  run([=] __host__ __device__(int i) { p[i] = cell.a; });
}
} // namespace

namespace local_type_inside {
void f(int *p) {
  struct Cell { int a; };
  run([=] __host__ __device__(int i) { p[i] = Cell{1}.a; });
}
} // namespace

namespace private_type_capture {
class S {
  struct Cell { int a; };
public:
  using Alias = Cell;
};
// CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} that captures 'cell', whose type involves the private or protected type 'Cell'
void f(int *p, int a) { S::Alias cell{a}; run([=] __host__ __device__(int i) { p[i] = cell.a; }); }
} // namespace

namespace private_enum_capture {
class S {
  enum Mode { On };
public:
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} that captures 'mode', whose type involves the private or protected type 'Mode'
  void f(int *p) { Mode mode = On; run([=] __host__ __device__(int i) { p[i] = mode; }); }
};
} // namespace

namespace private_type_in_a_field {
class S {
  struct Cell { int a; };
public:
  struct Row { Cell first; };
};
void f(int *p, S::Row row) { run([=] __host__ __device__(int i) { p[i] = row.first.a; }); }
} // namespace

namespace unnamed_struct_capture {
struct { int a; } settings;
// CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} that captures 'copy', whose type involves an unnamed type
void f(int *p) { auto copy = settings; run([=] __host__ __device__(int i) { p[i] = copy.a; }); }
} // namespace

namespace typedef_struct_capture {
typedef struct { int a; } Cell;
void f(int *p, Cell cell) { run([=] __host__ __device__(int i) { p[i] = cell.a; }); }
} // namespace

namespace array_capture {
void f(int *p) { int a[1][1][1][1][1][1][1] = {}; run([=] __host__ __device__(int i) { p[i] = *******a; }); }
} // namespace

namespace init_capture_of_list {
// CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects the init-capture 'sizes'
void f(int *p) { run([p, sizes = {1, 2}] __host__ __device__(int i) { p[i] = 1; }); }
} // namespace

namespace array_of_rank_8 {
// CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} that captures 'a', an array of more than 7 dimensions
void f(int *p) { int a[1][1][1][1][1][1][1][1] = {}; run([=] __host__ __device__(int i) { p[i] = ********a; }); }
} // namespace

namespace array_of_constant_fields {
struct Cell { const int a = 1; };
// CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects {{.*}} the array 'a', whose elements cannot be default-constructed and assigned
void f(int *p) { Cell a[2]; run([=] __host__ __device__(int i) { p[i] = a[i].a; }); }
} // namespace

namespace structured_binding {
void f(int *p) {
  int pair[2] = {1, 2};
  auto [first, second] = pair;
  run([=] __host__ __device__(int i) { p[i] = first; });
}
} // namespace

namespace both_passes {
void f(int *p, int n, int unused) {
  run([=] __host__ __device__(int i) {
#ifdef __CUDA_ARCH__
    int unused = n;
    p[i] = unused;
#else
    int half = n / 2;
    p[i] = half;
#endif
  });
}
} // namespace

namespace one_pass_but_listed {
void f(int *p, int n) {
  run([p, n] __host__ __device__(int i) {
    p[i] = 1;
#ifdef __CUDA_ARCH__
    p[i] = n;
#endif
  });
}
} // namespace

namespace one_pass_under_unset_macro {
void f(int *p, int n) {
  run([=] __host__ __device__(int i) {
    p[i] = 1;
#ifdef TRACING
#ifdef __CUDA_ARCH__
    p[i] = n;
#endif
#endif
  });
}
} // namespace

// With no marker.

namespace unmarked {
// CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects a kernel lambda with no device marker
void f(int *p) { run([=](int i) { p[i] = 1; }); }
} // namespace

namespace unmarked_and_captured {
void f(int *p) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects a kernel lambda with no device marker
  auto twice = [](int i) { return 2 * i; };
  run([=] __host__ __device__(int i) { p[i] = twice(i); });
}
} // namespace

namespace marker_under_a_condition {
void f(int *p) {
  run([=]
#ifdef __CUDACC__
      __device__
#endif
      (int i) { p[i] = 1; });
}
} // namespace
