// One namespace per way of writing SYCL code; those with no expectation are correct.
// RUN: %check '--checks=-*,gpu-*,-gpu-lambda-restriction,-gpu-index-range,-gpu-stale-mirror,-gpu-data-race' %s -- %sycl
#include <sycl/sycl.hpp>
#include <vector>
#include <iostream>

namespace shortcut_this {
struct S {
  int *p;
  sycl::queue q;
  void f() {
    q.parallel_for(sycl::range<1>(3), [=](sycl::id<1> i) { p[i] = 1; });
    // CHECK: :[[@LINE-1]]:60: warning: kernel reads member 'p' through 'this', a host pointer that is invalid on the device [gpu-this-capture]
  }
};
}

namespace command_group_this_ok {
struct S {
  int *p;
  int n;
  sycl::queue q;
  void f() {
    q.submit([&](sycl::handler &h) {
      int *d = p;
      h.parallel_for<class N>(sycl::range<1>(n), [=](sycl::id<1> i) { d[i] = 1; });
    });
  }
};
}

namespace vector_data {
void f(sycl::queue q) {
  std::vector<int> v(3);
  int *p = v.data();
  q.single_task([=] { p[0] = 1; });
  // CHECK: :[[@LINE-1]]:23: warning: code on the device reaches host memory through 'p' [gpu-host-memory]
}
}

namespace vector_data_in_group {
void f(sycl::queue q) {
  std::vector<int> v(3);
  int *p = v.data();
  q.submit([&](sycl::handler &h) { h.single_task([=] { p[0] = 1; }); });
  // CHECK: :[[@LINE-1]]:56: warning: code on the device reaches host memory through 'p' [gpu-host-memory]
}
}

namespace device_on_host {
int f(sycl::queue q) {
  int *p = sycl::malloc_device<int>(3, q);
  return p[0];
  // CHECK: :[[@LINE-1]]:10: warning: code on the host reaches device memory through 'p' [gpu-host-memory]
}
}

namespace device_in_host_task {
void f(sycl::queue q) {
  int *p = sycl::malloc_device<int>(3, q);
  q.submit([&](sycl::handler &h) { h.host_task([=] { p[0] = 1; }); });
  // CHECK: :[[@LINE-1]]:54: warning: code on the host reaches device memory through 'p' [gpu-host-memory]
}
}

namespace buffer_ok {
int h(int x) { return x; }
const int t[3] = {1, 2, 3};
void f(sycl::queue q) {
  std::vector<int> v(3);
  sycl::buffer<int> b(v.data(), sycl::range<1>(3));
  q.submit([&](sycl::handler &c) {
    sycl::accessor a(b, c);
    sycl::local_accessor<int> l(3, c);
    sycl::stream s(10, 10, c);
    c.parallel_for(sycl::nd_range<1>(3, 3), [=](sycl::nd_item<1> i) {
      a[0] = h(l[0]) + t[i.get_global_id(0)];
      s << 1;
    });
  });
}
}

namespace buffer_captured {
void f(sycl::queue q, sycl::buffer<int> b, int *o) {
  q.single_task([=] { *o = b.size(); });
  // CHECK: :[[@LINE-1]]:28: warning: captured variable 'b' of type 'sycl::buffer<int>' is copied to the device byte by byte, but it owns memory that only the host can manage [gpu-non-trivial-argument]
}
}

namespace virtual_shared {
struct B {
  virtual int g() const { return 1; }
};
void f(sycl::queue q, int *o) {
  B *b = new (sycl::malloc_shared<B>(1, q)) B;
  q.single_task([=] { *o = b->g(); });
  // CHECK: :[[@LINE-1]]:31: warning: virtual call to 'g' on the device goes through an object built on the host, whose virtual table is invalid here [gpu-virtual-call]
}
}

namespace functor_ref {
struct F {
  int &k;
  int *o;
  void operator()(sycl::id<1>) const { *o = k; }
  // CHECK: :[[@LINE-1]]:45: warning: kernel uses reference 'k', which holds a host address that is invalid on the device [gpu-reference-capture]
};
void f(sycl::queue q, int *o) {
  int k = 1;
  q.parallel_for(sycl::range<1>(3), F{k, o});
}
}

namespace functor_ok {
struct F {
  int k;
  int *o;
  int g() const { return k; }
  void operator()(sycl::id<1>) const { *o = g(); }
};
void f(sycl::queue q, int *o) { q.parallel_for(sycl::range<1>(3), F{1, o}); }
}

namespace global_mutable {
int g;
void f(sycl::queue q, int *o) {
  q.single_task([=] { *o = g; });
  // CHECK: :[[@LINE-1]]:28: warning: code on the device uses 'g', which is in host memory [gpu-host-memory]
}
}

namespace reduction_host_local {
void f(sycl::queue q) {
  int s = 0;
  q.parallel_for(sycl::range<1>(3), sycl::reduction(&s, sycl::plus<int>()),
  // CHECK: :[[@LINE-1]]:53: warning: 'reduction' on the device reaches host memory through '&s' [gpu-host-memory]
                 [=](sycl::id<1>, auto &r) { r += 1; });
}
}

namespace reduction_generic_this {
struct S {
  int k;
  void f(sycl::queue q, int *s) {
    q.parallel_for(sycl::range<1>(3), sycl::reduction(s, sycl::plus<int>()),
                   [=](sycl::id<1>, auto &r) { r += k; });
                   // CHECK: :[[@LINE-1]]:53: warning: kernel reads member 'k' through 'this', a host pointer that is invalid on the device [gpu-this-capture]
  }
};
}

namespace atomic_ref_host {
void f(sycl::queue q) {
  int s = 0, *p = &s;
  q.single_task([=] {
    sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device> r(*p);
    // CHECK: :[[@LINE-1]]:87: warning: code on the device reaches host memory through 'p' [gpu-host-memory]
    r += 1;
  });
}
}

namespace this_in_shared {
struct S {
  int k;
  void f(sycl::queue q) {
    q.single_task([=] { k = 1; });
  }
};
void g(sycl::queue q) {
  S *s = new (sycl::malloc_shared<S>(1, q)) S;
  s->f(q);
}
}

namespace helper_method_uses_host {
int get(const int *p) { return *p; }
// CHECK: :[[@LINE-1]]:33: warning: code on the device reaches host memory through 'p' [gpu-host-memory]
void f(sycl::queue q, int *o) {
  int *p = new int;
  q.single_task([=] { *o = get(p); });
}
}

namespace shared_struct_host_field {
struct S {
  int *p;
};
void f(sycl::queue q) {
  S *s = sycl::malloc_shared<S>(1, q);
  s->p = new int;
  q.single_task([=] { *s->p = 1; });
  // CHECK: :[[@LINE-1]]:27: warning: code on the device reaches host memory through 's->p' [gpu-host-memory]
}
}
