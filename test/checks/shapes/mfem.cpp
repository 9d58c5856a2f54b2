// One namespace per way of writing MFEM code; those with no expectation are correct.
// RUN: %check '--checks=-*,gpu-*,-gpu-lambda-restriction,-gpu-index-range,-gpu-stale-mirror' %s -- %mfem-pch
#include <mfem.hpp>
#include <mfem/general/forall.hpp>
#include <mfem/general/reducers.hpp>
using namespace mfem;
#define HD [=] MFEM_HOST_DEVICE

namespace address_of_element {
void f(Vector &x) {
  double *d = &x[0];
  forall(3, HD(int i) { d[i] = 1; });
  // CHECK: :[[@LINE-1]]:25: warning: code on the device reaches host memory through 'd' [gpu-host-memory]
}
}

namespace address_of_element_call {
void f(DenseMatrix &x) {
  double *d = &x(0, 0);
  forall(3, HD(int i) { d[i] = 1; });
  // CHECK: :[[@LINE-1]]:25: warning: code on the device reaches host memory through 'd' [gpu-host-memory]
}
}

namespace array_conversion {
void f(Array<int> &x) {
  int *d = x;
  forall(3, HD(int i) { d[i] = 1; });
  // CHECK: :[[@LINE-1]]:25: warning: code on the device reaches host memory through 'd' [gpu-host-memory]
}
}

namespace get_column {
void f(DenseMatrix &x) {
  double *d = x.GetColumn(1);
  forall(3, HD(int i) { d[i] = 1; });
  // CHECK: :[[@LINE-1]]:25: warning: code on the device reaches host memory through 'd' [gpu-host-memory]
}
}

namespace table {
void f(Table &x) {
  const int *d = x.GetJ();
  Vector y;
  auto o = y.Write();
  forall(3, HD(int i) { o[i] = d[i]; });
  // CHECK: :[[@LINE-1]]:32: warning: code on the device reaches host memory through 'd' [gpu-host-memory]
}
}

namespace table_read_on_host {
int f(Table &x) { return x.ReadI()[0]; }
// CHECK: :[[@LINE-1]]:28: warning: code on the host reaches device memory through 'x.ReadI()' [gpu-host-memory]
}

namespace read_flag {
void f(Vector &x, bool b) {
  auto d = x.Write(b);
  forall_switch(b, 3, HD(int i) { d[i] = 1; });
}
}

namespace switch_false_host {
struct S {
  double k;
  void f(Vector &x) {
    auto d = x.HostWrite();
    forall_switch(false, 3, HD(int i) { d[i] = k; });
    MFEM_FORALL_SWITCH(false, i, 3, d[i] = k;);
  }
};
}

namespace switch_false_device_pointer {
void f(Vector &x) {
  auto d = x.Write();
  forall_switch(false, 3, HD(int i) { d[i] = 1; });
  // CHECK: :[[@LINE-1]]:39: warning: code on the host reaches device memory through 'd' [gpu-host-memory]
}
}

namespace switch_flag_ternary {
void f(Vector &x, bool b) {
  auto d = b ? x.Write() : x.HostWrite();
  forall_switch(b, 3, HD(int i) { d[i] = 1; });
}
}

namespace element_ref_to_atomic {
void f(Vector &x) {
  auto d = x.HostWrite();
  forall(3, HD(int i) { AtomicAdd(d[0], 1.0); });
  // CHECK: :[[@LINE-1]]:35: warning: code on the device reaches host memory through 'd' [gpu-host-memory]
}
}

namespace verify_kernel_ok {
void f(Vector &y) {
  auto d = y.Write();
  forall(
      3, HD(int i) {
        MFEM_VERIFY_KERNEL(d[i] > 0, "bad %d", i);
        MFEM_ASSERT_KERNEL(i >= 0, "");
        MFEM_CONTRACT_VAR(i);
      });
}
}

namespace wrap_device_in_vector {
void f(Vector &y) {
  Vector w(y.Write(), 3);
  Vector z;
  z.NewMemoryAndSize(y.GetMemory(), 3, false);
  auto p = y.Read();
  MPI_Send(p, 1, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD);
}
}

namespace reduce_this {
struct S {
  double k;
  double f(Array<double> &w) {
    double r = 0;
    reduce(3, r, HD(int i, double &s) { s += k; }, SumReducer<double>{}, true, w);
    // CHECK: :[[@LINE-1]]:46: warning: kernel reads member 'k' through 'this', a host pointer that is invalid on the device [gpu-this-capture]
    return r;
  }
};
}

namespace member_from_read {
struct S {
  Vector v;
  const double *p;
  S() : v(3) { p = v.Read(); }
  void f(double *d) {
    auto q = p;
    forall(3, HD(int i) { d[i] = q[i]; });
  }
};
}

namespace device_guard {
double f(Vector &v) {
  const double *p = v.Read();
  if (!Device::Allows(Backend::DEVICE_MASK))
    return p[0];
  return 0;
}
}

namespace captured_unlaunched {
template <class F> void queue(F f);
struct S {
  double k;
  void f(double *d) {
    auto g = [=](int i) { return k * i; };
    // CHECK: :[[@LINE-1]]:34: warning: kernel reads member 'k' through 'this', a host pointer that is invalid on the device [gpu-this-capture]
    queue(HD(int i) { d[i] = g(i); });
  }
};
}

namespace vector_of_pointers {
struct B {
  MFEM_HOST_DEVICE virtual double g() const { return 0; }
};
void f(double *d) {
  std::vector<std::unique_ptr<B>> all;
  all.push_back(std::make_unique<B>());
  B *b = all[0].get();
  forall(3, HD(int i) { d[i] = b->g(); });
  // CHECK: :[[@LINE-1]]:35: warning: virtual call to 'g' on the device goes through an object built on the host, whose virtual table is invalid here [gpu-virtual-call]
}
}

namespace pointers_of_both_sides {
MFEM_HOST_DEVICE void rates(const double *density, double *result);
void f(Vector &n, Vector &r) { rates(n.Read(), r.HostWrite()); }
// CHECK: :[[@LINE-1]]:40: warning: 'rates' on the host reaches device memory through 'n.Read()' [gpu-host-memory]
}

namespace host_lambda_by_reference {
template <class F> void repeat(F f);
template <class Ids> void f(Vector &v) {
  if constexpr (Ids::size() != 0)
    repeat([&](int i) { v.Write()[i] = 0; });
    // CHECK: :[[@LINE-1]]:27: warning: code on the host reaches device memory through 'v.Write()' [gpu-host-memory]
}
template void f<std::index_sequence<1>>(Vector &);
}
