// A stand-in: the names that the tests use, where PyTorch has them.
#pragma once
#define GPU_LAMBDA
namespace at {
struct TensorIteratorBase {};
namespace native {
template <class Body> void gpu_kernel(TensorIteratorBase &, const Body &) {}
} // namespace native
} // namespace at
