// A stand-in: the names that the tests use, where PyTorch has them.
#pragma once
namespace c10 {
struct Scalar {
  template <class T> T to() const;
};
} // namespace c10
namespace at {
struct TensorBase {
  long numel() const;
};
} // namespace at
