// A SYCL kernel may call any function, so only the memory tells that these fault.
// RUN: %check %s -- %sycl-pch
#include <sycl/sycl.hpp>
#include <vector>

struct Table {
  std::vector<double> rates{1, 2, 3, 4};
};

void react(sycl::queue queue) {
  double *out = sycl::malloc_shared<double>(4, queue);
  Table *table = new (sycl::malloc_shared<Table>(1, queue)) Table;
  queue.parallel_for(sycl::range<1>(4), [=](sycl::id<1> i) { out[i] = table->rates.size(); }).wait();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: code on the device reaches host memory through 'table->rates'
  queue.parallel_for(sycl::range<1>(4), [=](sycl::id<1> i) { out[i] = table->rates[i]; }).wait();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: code on the device reaches host memory through 'table->rates'
  queue.parallel_for(sycl::range<1>(4), [=](sycl::id<1> i) { for (double rate : table->rates) out[i] += rate; }).wait();
}
