// A queue may write to a member after the host has taken its copy, and before the kernel runs.
// RUN: %check-fix %s -- %sycl-pch
#include <sycl/sycl.hpp>

struct Copied {
  sycl::queue q{sycl::property::queue::in_order()};
  double m_dt = 0;
  void step(int *u, const double *found) {
    // CHECK: :[[@LINE+3]]:{{.*}} warning:
    // CHECK: :[[@LINE+1]]:{{.*}} note: no automatic fix: 'm_dt' may change here
    q.memcpy(&m_dt, found, sizeof(double));
    q.parallel_for(sycl::range<1>(4), [=](sycl::id<1> i) { u[i] = m_dt; });
    // LEFT: :[[@LINE-1]]:{{.*}} warning:
  }
};

struct Cleared {
  sycl::queue q{sycl::property::queue::in_order()};
  double m_sums[2] = {1, 2};
  void clear() {
    double *first = m_sums;
    q.memset(first, 0, sizeof m_sums);
  }
  void step(int *u) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_sums' may change here
    q.parallel_for(sycl::range<1>(4), [=](sycl::id<1> i) { u[i] = m_sums[0]; });
    // LEFT: :[[@LINE-1]]:{{.*}} warning:
  }
};

struct SetByTask {
  sycl::queue q{sycl::property::queue::in_order()};
  double m_dt = 0;
  void step(double *u) {
    // CHECK: :[[@LINE+3]]:{{.*}} warning:
    // CHECK: :[[@LINE+1]]:{{.*}} note: no automatic fix: 'm_dt' may change here
    q.submit([&](sycl::handler &group) { group.host_task([=] { m_dt = 0.5; }); });
    q.parallel_for(sycl::range<1>(4), [=](sycl::id<1> i) { u[i] = m_dt; });
    // LEFT: :[[@LINE-1]]:{{.*}} warning:
  }
};

struct Awaited {
  sycl::queue q;
  double m_dt = 0;
  void step(double *u, const double *found) {
    q.memcpy(&m_dt, found, sizeof(double)).wait();
    // CHECK: :[[@LINE+1]]:{{.*}} warning:
    q.parallel_for(sycl::range<1>(4), [=](sycl::id<1> i) { u[i] = m_dt; }).wait();
    // FIXED: const auto dt = m_dt;
    // FIXED-NEXT: { u[i] = dt; }).wait();
  }
};
