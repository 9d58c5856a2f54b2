// A task that the queue runs on the host may write to anything.
// RUN: %check-no-fix %s -- %sycl-pch
#include <sycl/sycl.hpp>

struct Solver {
  sycl::queue q{sycl::property::queue::in_order()};
  double m_dt = 8;
  void step(int *u) {
    auto halve = [this] { m_dt /= 2; };
    q.submit([&](auto &group) { group.host_task(halve); });
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_dt' may change here
    q.single_task([=] { u[0] = m_dt; });
  }
};
