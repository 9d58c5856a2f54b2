// A SYCL kernel may call any function, so only the memory tells that these fault.
// RUN: %check %s -- %sycl-pch
#include <sycl/sycl.hpp>
#include <vector>

struct Table {
  std::vector<double> rates{1, 2, 3, 4};
  const double &first = rates[0];
};

void react(sycl::queue queue) {
  double *out = sycl::malloc_shared<double>(4, queue);
  Table *table = new (sycl::malloc_shared<Table>(1, queue)) Table;
  queue.parallel_for(sycl::range<1>(4), [=](sycl::id<1> i) { out[i] = table->rates.size(); }).wait();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: code on the device reaches host memory through 'table->rates'
  queue.parallel_for(sycl::range<1>(4), [=](sycl::id<1> i) { out[i] = table->rates[i]; }).wait();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: code on the device reaches host memory through 'table->rates'
  queue.parallel_for(sycl::range<1>(4), [=](sycl::id<1> i) { for (double rate : table->rates) out[i] += rate; }).wait();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: code on the device reaches host memory through 'table->first'
  queue.parallel_for(sycl::range<1>(4), [=](sycl::id<1> i) { out[i] = table->first; }).wait();
}

template <class T> struct Shared : std::allocator<T> {
  template <class Other> struct rebind { using other = Shared<Other>; };
  T *allocate(size_t count) { return sycl::malloc_shared<T>(count, sycl::queue()); }
};

void correct(sycl::queue queue, Table *table) {
  double *out = sycl::malloc_shared<double>(4, queue);
  using Rates = std::vector<double, Shared<double>>;
  Rates *rates = new (sycl::malloc_shared<Rates>(1, queue)) Rates(4);
  queue.parallel_for(sycl::range<1>(4), [=](sycl::id<1> i) { out[i] = (*rates)[i] * (table->rates.end() - table->rates.begin()); }).wait();
}
