// A queue may write to a member after the host has taken its copy, and before the kernel runs.
// RUN: %check-fix %s -- %sycl-pch
#include <sycl/sycl.hpp>

sycl::queue q{sycl::property::queue::in_order()};
template <class T> void download(T &to, const T *from) { q.copy(from, &to, 1); }

struct Copied {
  double m_dt = 0;
  void step(int *u, double *found) {
    q.memcpy(&m_dt, found, sizeof(double));
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_dt' may change here
    q.single_task([=] { u[0] = m_dt; });
    // LEFT: :[[@LINE-1]]:{{.*}} warning:
  }
};

struct CopiedByHelper {
  double m_dt = 0;
  void step(int *u, double *found) {
    download(m_dt, found);
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_dt' may change here
    q.single_task([=] { u[0] = m_dt; });
    // LEFT: :[[@LINE-1]]:{{.*}} warning:
  }
};

struct CopiedWhole {
  double m_dt = 0;
  void step(int *u, double *found) {
    q.memcpy(this, found, sizeof *this);
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_dt' may change here
    q.single_task([=] { u[0] = m_dt; });
    // LEFT: :[[@LINE-1]]:{{.*}} warning:
  }
};

struct CopiedInAnotherBuild {
  double m_limit = 0;
  void step(int *u, double *found) {
#ifdef ADAPTIVE
    q.memcpy(&m_limit, found, sizeof(double));
#endif
    u[1] = 0;
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_limit' may change here
    q.single_task([=] { u[0] = m_limit; });
    // LEFT: :[[@LINE-1]]:{{.*}} warning:
  }
};

struct Reduced {
  double m_dt = 0;
  void step(int *u, double *found) {
    q.parallel_for(sycl::range<1>(4), sycl::reduction(&m_dt, sycl::plus<>()), [=](sycl::id<1>, auto &sum) { sum += 1; }); // NOLINT
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_dt' may change here
    q.single_task([=] { u[0] = m_dt; });
    // LEFT: :[[@LINE-1]]:{{.*}} warning:
  }
};

struct SetByKernel {
  double m_dt = 0;
  void step(int *u, double *found) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning:
    q.single_task([=] { m_dt = 0.5; });
    // LEFT: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_dt' may change here
    q.single_task([=] { u[0] = m_dt; });
    // LEFT: :[[@LINE-1]]:{{.*}} warning:
  }
};

struct SetByRestOfGroup {
  double m_dt = 0;
  void step(int *u, double *found) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_dt' may change here
    q.submit([&](sycl::handler &group) { group.single_task([=] { u[0] = m_dt; }); m_dt *= 2; });
    // LEFT: :[[@LINE-1]]:{{.*}} warning:
  }
};

struct SetByGenericGroup {
  double m_dt = 0;
  void step(int *u) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_dt' may change here
    q.submit([&](auto &group) { group.single_task([=] { u[0] = m_dt; }); m_dt *= 2; });
    // LEFT: :[[@LINE-1]]:{{.*}} warning:
  }
};

void downloadBytes(void *to, const void *from, size_t size) { q.memcpy(to, from, size); }
struct CopiedAsBytes {
  double m_dt = 0;
  void step(int *u, double *found) {
    downloadBytes(this, found, sizeof *this);
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_dt' may change here
    q.single_task([=] { u[0] = m_dt; });
    // LEFT: :[[@LINE-1]]:{{.*}} warning:
  }
};

struct Limits {
  double dt = 0;
  void fetch(const double *found) { q.memcpy(&dt, found, sizeof dt); }
};
double half(const Limits &limits) { return limits.dt / 2; }
struct PartCopied {
  Limits m_limits;
  void step(int *u, double *found) {
    m_limits.fetch(found);
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_limits' may change here
    q.single_task([=] { u[0] = half(m_limits); });
    // LEFT: :[[@LINE-1]]:{{.*}} warning:
  }
};

struct SetByGuard {
  int m_step = 0;
  struct Tick {
    SetByGuard *owner;
    ~Tick() { ++owner->m_step; }
  };
  void step(double *u) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_step' may change here
    q.submit([&](sycl::handler &group) { Tick tick{this}; group.single_task([=] { u[0] = m_step; }); });
    // LEFT: :[[@LINE-1]]:{{.*}} warning:
  }
};

struct Awaited {
  double m_dt = 0;
  void step(double *u, double *found) {
    q.memcpy(found, u, sizeof(double));
    // CHECK: :[[@LINE+1]]:{{.*}} warning:
    q.parallel_for(sycl::range<1>(4), [=](sycl::id<1> i) { u[i] = m_dt; }).wait();
    // FIXED: const auto dt = m_dt;
    // FIXED-NEXT: { u[i] = dt; }).wait();
  }
};
