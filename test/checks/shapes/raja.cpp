// One namespace per way of writing RAJA code; those with no expectation are correct.
// RUN: %check '--checks=-*,gpu-*,-gpu-lambda-restriction,-gpu-index-range,-gpu-stale-mirror' %s -- %raja -DRAJA_ENABLE_CUDA
#include <RAJA/RAJA.hpp>
#include <vector>
using R = RAJA::RangeSegment;
using Alias = RAJA::seq_exec;

namespace alias_marked {
struct S {
  int k;
  void f(int *o) {
    RAJA::forall<Alias>(R(0, 3), [=] RAJA_HOST_DEVICE(int i) { o[i] = k; });
    // CHECK: :[[@LINE-1]]:71: warning: kernel reads member 'k' through 'this', a host pointer that is invalid on the device [gpu-this-capture]
  }
};
}

namespace alias_unmarked {
struct S {
  int k;
  void f(int *o) {
    RAJA::forall<Alias>(R(0, 3), [=](int i) { o[i] = k; });
  }
};
}

namespace spelled_host {
struct S {
  int k;
  void f(int *o) {
    RAJA::forall<RAJA::seq_exec>(R(0, 3), [=] RAJA_HOST_DEVICE(int i) { o[i] = k; });
    RAJA::forall<RAJA::omp_parallel_for_exec>(R(0, 3), [=] RAJA_HOST_DEVICE(int i) { o[i] = k; });
    RAJA::forall(RAJA::simd_exec{}, R(0, 3), [=] RAJA_HOST_DEVICE(int i) { o[i] = k; });
  }
};
}

namespace local_alias_host {
struct S {
  int k;
  void f(int *o) {
    using P = RAJA::KernelPolicy<RAJA::statement::For<0, RAJA::seq_exec, RAJA::statement::Lambda<0>>>;
    RAJA::kernel<P>(RAJA::make_tuple(R(0, 3)), [=] RAJA_HOST_DEVICE(int i) { o[i] = k; });
  }
};
}

namespace cuda_kernel {
struct S {
  int k;
  void f(int *o) {
    using P = RAJA::KernelPolicy<
        RAJA::statement::CudaKernel<RAJA::statement::For<0, RAJA::seq_exec, RAJA::statement::Lambda<0>>>>;
    RAJA::kernel<P>(RAJA::make_tuple(R(0, 3)), [=] RAJA_DEVICE(int i) { o[i] = k; });
    // CHECK: :[[@LINE-1]]:80: warning: kernel reads member 'k' through 'this', a host pointer that is invalid on the device [gpu-this-capture]
  }
};
}

namespace launch_two {
struct S {
  int k;
  void f(int *o) {
    RAJA::launch<RAJA::LaunchPolicy<RAJA::seq_launch_t, RAJA::cuda_launch_t<true>>>(
        RAJA::LaunchParams(RAJA::Teams(1), RAJA::Threads(1)), [=] RAJA_HOST_DEVICE(RAJA::LaunchContext c) {
          RAJA::loop<RAJA::LoopPolicy<RAJA::seq_exec>>(c, R(0, 3), [&](int i) { o[i] = k; });
          // CHECK: :[[@LINE-1]]:88: warning: kernel reads member 'k' through 'this', a host pointer that is invalid on the device [gpu-this-capture]
        });
  }
};
}

namespace view_of_vector {
void f() {
  std::vector<int> v(3);
  RAJA::View<int, RAJA::Layout<1>> w(v.data(), 3);
  RAJA::forall<RAJA::cuda_exec<32>>(R(0, 3), [=] RAJA_DEVICE(int i) { w(i) = 1; });
  // CHECK: :[[@LINE-1]]:71: warning: code on the device reaches host memory through 'w' [gpu-host-memory]
}
}

namespace atomic_host {
void f() {
  int s = 0, *p = &s;
  RAJA::forall<RAJA::cuda_exec<32>>(R(0, 3),
                                    [=] RAJA_DEVICE(int i) { RAJA::atomicAdd<RAJA::auto_atomic>(p, 1); });
                                    // CHECK: :[[@LINE-1]]:97: warning: code on the device reaches host memory through 'p' [gpu-host-memory]
}
}

namespace template_policy_both {
template <class P> struct S {
  int k;
  void f(int *o) {
    RAJA::forall<P>(R(0, 3), [=] RAJA_HOST_DEVICE(int i) { o[i] = k; });
    // CHECK: :[[@LINE-1]]:67: warning: kernel reads member 'k' through 'this', a host pointer that is invalid on the device [gpu-this-capture]
  }
};
void g(int *o) {
  S<RAJA::seq_exec>().f(o);
  S<RAJA::cuda_exec<32>>().f(o);
}
}

namespace template_policy_host {
template <class P> void f(int *o) {
  RAJA::forall<P>(R(0, 3), [=] RAJA_HOST_DEVICE(int i) { o[i] = 1; });
}
void g() {
  int h[3];
  f<RAJA::seq_exec>(h);
}
}

namespace template_policy_each_its_memory {
int *dev();
template <class P> void f(int *o) {
  RAJA::forall<P>(R(0, 3), [=] RAJA_HOST_DEVICE(int i) { o[i] = 1; });
}
void g() {
  int h[3];
  f<RAJA::seq_exec>(h);
  f<RAJA::cuda_exec<32>>(dev());
}
}

namespace by_reference {
void f() {
  int s = 0;
  RAJA::forall<RAJA::cuda_exec<32>>(R(0, 3), [&] RAJA_DEVICE(int i) { s += i; });
  // CHECK: :[[@LINE-1]]:71: warning: kernel captures 's' by reference, so it holds a host address that is invalid on the device [gpu-reference-capture]
}
}

namespace reducer_by_reference {
void f() {
  RAJA::ReduceSum<RAJA::cuda_reduce, int> s(0);
  RAJA::forall<RAJA::cuda_exec<32>>(R(0, 3), [&] RAJA_DEVICE(int i) { s += i; });
  // CHECK: :[[@LINE-1]]:71: warning: kernel captures 's' by reference, so it holds a host address that is invalid on the device [gpu-reference-capture]
}
}
