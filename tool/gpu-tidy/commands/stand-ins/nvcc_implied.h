// What nvcc declares in every file, and Clang does not. These are the least
// specialised overloads, so any other wins.
#pragma once

#include <math.h>
#include <time.h>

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
