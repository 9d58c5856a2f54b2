// A span's ends and its iterators are uses of its memory, as its subscripts are.
// RUN: %check %s -- %cuda
// RUN: not %gpu-tidy --whole-program=false --unjudged %s -- %cuda | FileCheck --check-prefix=OPEN %s
#include <cuda/std/span>

__global__ void sumAll(cuda::std::span<double> weights, double *sum) {
  // OPEN: :[[@LINE+1]]:{{.*}} remark: unjudged pointer or View use
  for (const double weight : weights) atomicAdd(sum, weight);
}

__global__ void takeFirst(cuda::std::span<double> weights, double *first) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: code on the device reaches host memory through 'weights'
  *first = weights.front();
}

void run(double *result) {
  double host[4] = {};
  sumAll<<<1, 1>>>(cuda::std::span<double>(host, 4), result);
  takeFirst<<<1, 1>>>(cuda::std::span<double>(host, 4), result);
}
