// The built-in variables, vector types and functions that kernels use.
#pragma once

#define GPU_TIDY_VECTORS(name, T)                                              \
  struct name##2 { T x, y; };                                                  \
  struct name##3 { T x, y, z; };                                               \
  struct name##4 { T x, y, z, w; };                                            \
  __host__ __device__ name##2 make_##name##2(T, T);                            \
  __host__ __device__ name##3 make_##name##3(T, T, T);                         \
  __host__ __device__ name##4 make_##name##4(T, T, T, T);
GPU_TIDY_VECTORS(int, int)
GPU_TIDY_VECTORS(uint, unsigned)
GPU_TIDY_VECTORS(uchar, unsigned char)
GPU_TIDY_VECTORS(float, float)
GPU_TIDY_VECTORS(double, double)

struct dim3 {
  unsigned x, y, z;
  __host__ __device__ constexpr dim3(unsigned x = 1, unsigned y = 1,
                                     unsigned z = 1)
      : x(x), y(y), z(z) {}
};
extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;
extern const __device__ int warpSize;

__device__ void __syncthreads();
__device__ void __syncwarp(unsigned = ~0u);
__device__ void __threadfence();
__device__ unsigned __ballot_sync(unsigned, int);
__device__ int __popc(unsigned);
template <class T> __device__ T __ldg(const T *);
template <class T> __device__ T __shfl_sync(unsigned, T, int, int = 32);
template <class T> __device__ T __shfl_up_sync(unsigned, T, unsigned, int = 32);
template <class T>
__device__ T __shfl_down_sync(unsigned, T, unsigned, int = 32);
template <class T> __device__ T __shfl_xor_sync(unsigned, T, int, int = 32);
template <class T> __device__ T __shfl_down(T, unsigned, int = 64);
template <class T, class U, class V> __device__ T atomicCAS(T *, U, V);

#define GPU_TIDY_ATOMIC(name)                                                  \
  template <class T, class U> __device__ T atomic##name(T *, U);
GPU_TIDY_ATOMIC(Add)
GPU_TIDY_ATOMIC(Sub)
GPU_TIDY_ATOMIC(Exch)
GPU_TIDY_ATOMIC(Min)
GPU_TIDY_ATOMIC(Max)
GPU_TIDY_ATOMIC(Inc)
GPU_TIDY_ATOMIC(And)
GPU_TIDY_ATOMIC(Or)
GPU_TIDY_ATOMIC(Xor)

// These come before <math.h>, so that its using-declarations bring them into
// std.
#define GPU_TIDY_UNARY(name)                                                   \
  __device__ double name(double);                                              \
  __device__ float name(float);                                                \
  __device__ float name##f(float);
#define GPU_TIDY_BINARY(name)                                                  \
  __device__ double name(double, double);                                      \
  __device__ float name(float, float);                                         \
  __device__ float name##f(float, float);
GPU_TIDY_UNARY(sqrt)
GPU_TIDY_UNARY(rsqrt) GPU_TIDY_UNARY(cbrt) GPU_TIDY_UNARY(fabs) GPU_TIDY_UNARY(
    exp) GPU_TIDY_UNARY(exp2) GPU_TIDY_UNARY(log) GPU_TIDY_UNARY(log2)
    GPU_TIDY_UNARY(log10) GPU_TIDY_UNARY(sin) GPU_TIDY_UNARY(cos)
        GPU_TIDY_UNARY(tan) GPU_TIDY_UNARY(asin) GPU_TIDY_UNARY(acos)
            GPU_TIDY_UNARY(atan) GPU_TIDY_UNARY(sinh) GPU_TIDY_UNARY(cosh)
                GPU_TIDY_UNARY(tanh) GPU_TIDY_UNARY(erf) GPU_TIDY_UNARY(floor)
                    GPU_TIDY_UNARY(ceil) GPU_TIDY_UNARY(round)
                        GPU_TIDY_UNARY(trunc) GPU_TIDY_BINARY(pow)
                            GPU_TIDY_BINARY(atan2) GPU_TIDY_BINARY(fmin)
                                GPU_TIDY_BINARY(fmax) GPU_TIDY_BINARY(fmod)
                                    GPU_TIDY_BINARY(hypot)
                                        GPU_TIDY_BINARY(copysign) __device__
    int abs(int);

#define GPU_TIDY_MIN_MAX(T)                                                    \
  __host__ __device__ T min(T, T);                                             \
  __host__ __device__ T max(T, T);
GPU_TIDY_MIN_MAX(int)
GPU_TIDY_MIN_MAX(unsigned)
GPU_TIDY_MIN_MAX(long)
GPU_TIDY_MIN_MAX(unsigned long)
GPU_TIDY_MIN_MAX(float)
GPU_TIDY_MIN_MAX(double)
