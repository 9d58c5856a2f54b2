// nvcc builds a closure by its own rules, which a copy must keep to.
// RUN: %check-no-fix --tool %s -- %cuda
#include <cuda_runtime.h>

#ifdef __CUDA_ARCH__
#define ON_DEVICE(code) code
#define QUOTIENT(a, b) (1 / (b) * (a))
#else
#define ON_DEVICE(code)
#define QUOTIENT(a, b) ((a) / (b))
#endif
template <class F> __global__ void run(F f) { f(threadIdx.x); }

struct Fixed {
  Fixed() = default;
  Fixed(const Fixed &) = default;
  Fixed &operator=(const Fixed &) = delete;
  double x;
};
class Guarded {
  Guarded() = default;
  friend struct Gas;

public:
  double x;
};
struct Explicit {
  Explicit() = default;
  explicit Explicit(const Explicit &) = default;
  __host__ __device__ double at(int i) const { return x * i; }
  double x;
};

class Grid {
  enum Kind { flat };

public:
  static constexpr auto kind = flat;
};
template <auto> struct Metric {
  __host__ __device__ double at(int i) const { return x * i; }
  double x;
};

__device__ double middle(const double *values) { return __ldg(values + 1); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: code on the device reaches host memory

struct Gas {
  double row[3];
  Metric<Grid::kind> metric;
  double mass, volume;
  Fixed fixed[2];
  Guarded guarded[2];
  Explicit law;

  void orders(double *u) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: another build uses 'volume' here
    run<<<1, 1>>>([=] __host__ __device__(int i) { ON_DEVICE(if (volume < 0) return;) u[i] = mass / volume; });
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: only one of nvcc's passes
    run<<<1, 1>>>([=] __host__ __device__(int i) { u[i] = QUOTIENT(mass, volume); });
  }

  void copies(double *u) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'fixed' is an array that nvcc cannot capture
    run<<<1, 2>>>([=] __device__(int i) { u[i] = fixed[i].x; });
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'guarded' is an array that nvcc cannot capture
    run<<<1, 2>>>([=] __device__(int i) { u[i] = guarded[i].x; });
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'law' cannot be copied without effects
    run<<<1, 2>>>([=] __device__(int i) { u[i] = law.at(i); });
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'metric' has a private, local or unnamed type
    run<<<1, 2>>>([=] __device__(int i) { u[i] = metric.at(i); });
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: the kernel needs the address in global memory of 'row'
    run<<<1, 2>>>([=] __device__(int i) { u[i] = middle(row); });
  }
};

// nvcc folds the reference, where Clang would capture what it refers to.
double table[2];
void lookUp(double *u) {
  auto &weights = table;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: code on the device uses 'weights', which is in host memory
  run<<<1, 2>>>([=] __device__(int i) { u[i] = weights[i]; });
}
