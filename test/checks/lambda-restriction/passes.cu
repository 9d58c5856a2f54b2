// nvcc notices a difference only if no other lambda in the file has the host pass's number of captures.
// RUN: %check %s -- %cuda-pch
template <class F> __global__ void each(F f) { f(0); }

namespace device_pass_only {
void f(int *p, int n) {
  each<<<1, 1>>>([=] __host__ __device__(int i) {
    p[i] = 1;
#ifdef __CUDA_ARCH__
    // CHECK: :[[@LINE+1]]:12: warning: nvcc rejects or miscompiles a device lambda that captures 'n' in the device pass only
    p[i] = n;
#endif
  });
}
} // namespace

namespace host_pass_only {
struct S {
  int calls;
  void f(int *p, int a, int b) {
    each<<<1, 1>>>([=] __host__ __device__(int i) {
      p[i] = a + b;
#if !defined(__CUDA_ARCH__)
      // CHECK: :[[@LINE+1]]:9: warning: nvcc rejects or miscompiles a device lambda that captures 'this' in the host pass only
      ++calls;
#endif
    });
  }
};
void use(int *p) { S().f(p, 1, 2); }
} // namespace
