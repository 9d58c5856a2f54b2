// RUN: %check %s -- %frameworks
#include <ATen/core/Tensor.h>
#include <ATen/native/cuda/Loops.cuh>

void scale(at::TensorIteratorBase &iterator, const c10::Scalar &given, const at::TensorBase &weights) {
  float factor = given.to<float>();
  at::native::gpu_kernel(iterator, [=] GPU_LAMBDA(float x) -> float { return factor * x; });
  at::native::gpu_kernel(iterator, [&] GPU_LAMBDA(float x) -> float { return factor * x; });
  // CHECK: :[[@LINE-1]]:{{.*}} captures 'factor' by reference{{.*}}[gpu-reference-capture]
  at::native::gpu_kernel(iterator, [=] GPU_LAMBDA(float x) -> float { return x / weights.numel(); });
  // CHECK: :[[@LINE-1]]:{{.*}} captured variable 'weights'{{.*}}[gpu-non-trivial-argument]
}
