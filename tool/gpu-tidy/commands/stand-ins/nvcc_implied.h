// What nvcc declares in every file, and Clang does not. These are the least
// specialised overloads, so any other wins.
#pragma once

#include <math.h>
#include <time.h>

// Clang's is empty, which `#if __CUDACC__` cannot take.
#undef __CUDACC__
#define __CUDACC__ 1

template <class T> __device__ T __ldca(const T *);
template <class T> __device__ T __ldlu(const T *);
template <class T, class V> __device__ void __stwb(T *, V);
template <class T, class V> __device__ void __stcg(T *, V);
template <class T, class V> __device__ void __stcs(T *, V);

// Clang has these only on the device.
template <class A, class B,
          class = char[__is_arithmetic(A) && __is_arithmetic(B) ? 1 : -1]>
__host__ auto min(const A &X, const B &Y) -> decltype(X + Y);
template <class A, class B,
          class = char[__is_arithmetic(A) && __is_arithmetic(B) ? 1 : -1]>
__host__ auto max(const A &X, const B &Y) -> decltype(X + Y);

// Built into nvcc since 12.8. The order and the scope follow the operands.
#define __NV_ATOMIC_RELAXED 0
#define __NV_ATOMIC_CONSUME 1
#define __NV_ATOMIC_ACQUIRE 2
#define __NV_ATOMIC_RELEASE 3
#define __NV_ATOMIC_ACQ_REL 4
#define __NV_ATOMIC_SEQ_CST 5
#define __NV_THREAD_SCOPE_THREAD 0
#define __NV_THREAD_SCOPE_BLOCK 1
#define __NV_THREAD_SCOPE_CLUSTER 2
#define __NV_THREAD_SCOPE_DEVICE 3
#define __NV_THREAD_SCOPE_SYSTEM 4
#define GPU_TIDY_ATOMIC(Result, Name)                                          \
  template <class T, class... Rest> __device__ Result Name(T *, Rest...);
GPU_TIDY_ATOMIC(void, __nv_atomic_add)
GPU_TIDY_ATOMIC(T, __nv_atomic_fetch_add)
GPU_TIDY_ATOMIC(void, __nv_atomic_sub)
GPU_TIDY_ATOMIC(T, __nv_atomic_fetch_sub)
GPU_TIDY_ATOMIC(void, __nv_atomic_and)
GPU_TIDY_ATOMIC(T, __nv_atomic_fetch_and)
GPU_TIDY_ATOMIC(void, __nv_atomic_or)
GPU_TIDY_ATOMIC(T, __nv_atomic_fetch_or)
GPU_TIDY_ATOMIC(void, __nv_atomic_xor)
GPU_TIDY_ATOMIC(T, __nv_atomic_fetch_xor)
GPU_TIDY_ATOMIC(void, __nv_atomic_min)
GPU_TIDY_ATOMIC(T, __nv_atomic_fetch_min)
GPU_TIDY_ATOMIC(void, __nv_atomic_max)
GPU_TIDY_ATOMIC(T, __nv_atomic_fetch_max)
GPU_TIDY_ATOMIC(void, __nv_atomic_load)
GPU_TIDY_ATOMIC(T, __nv_atomic_load_n)
GPU_TIDY_ATOMIC(void, __nv_atomic_store)
GPU_TIDY_ATOMIC(void, __nv_atomic_store_n)
GPU_TIDY_ATOMIC(void, __nv_atomic_exchange)
GPU_TIDY_ATOMIC(T, __nv_atomic_exchange_n)
GPU_TIDY_ATOMIC(bool, __nv_atomic_compare_exchange)
GPU_TIDY_ATOMIC(bool, __nv_atomic_compare_exchange_n)
#undef GPU_TIDY_ATOMIC
__device__ void __nv_atomic_thread_fence(int, int = 4);
