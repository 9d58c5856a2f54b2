// SYCL's kernels need no marker, and nvcc never sees them.
// RUN: %check %s -- %sycl-pch
#include <sycl/sycl.hpp>

class Field {
  Field(sycl::queue &queue, int *p) {
    queue.parallel_for(sycl::range<1>(8), [=](auto i) { p[i] = 1; });
  }
};
