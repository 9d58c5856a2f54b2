// RUN: %check %s -- %sycl-pch
#include <sycl/sycl.hpp>

void kernels(sycl::queue &q, sycl::buffer<int> &data, int *sum, size_t n) {
  q.submit([&](sycl::handler &h) {
    sycl::local_accessor<int> tile(65, h);
    sycl::accessor all(data, h);
    h.parallel_for(sycl::nd_range<1>(n, 64), [=](sycl::nd_item<1> item) {
      const size_t own = item.get_local_id(0);
      tile[own] = all[item.get_global_id()];
      // CHECK: :[[@LINE+2]]:{{.*}} warning: thread {{.*}} reads 'tile[own + 1]'{{.*}}[gpu-barrier]
      // CHECK: note: put 'sycl::group_barrier(item.get_group());' before this statement
      const int next = tile[own + 1];
      sycl::group_barrier(item.get_group());
      all[item.get_global_id()] = next + tile[0];
      if (item.get_global_id(0) >= n - 1) return;
      // CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} reaches this barrier
      item.barrier();
    });
  });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: threads i[0] = 0 and i[0] = 1 both update 'sum[0]'{{.*}}[gpu-data-race]
  q.parallel_for(sycl::range<1>(n), [=](sycl::id<1> i) { sum[0] += 1; sum[i + 1] += 1; });
}
