// RUN: %check %s -- %frameworks
#include <alpaka/alpaka.hpp>

using Dim = alpaka::DimInt<1>;
using Acc = alpaka::ExampleDefaultAcc<Dim, int>;
using Serial = alpaka::AccCpuSerial<Dim, int>;
using Work = alpaka::WorkDivMembers<Dim, int>;

double unmarked(double x) { return x; }

struct Scale {
  template <class Accelerator> ALPAKA_FN_ACC void operator()(const Accelerator &, double *u) const {
    *u = unmarked(*u);
    // CHECK: :[[@LINE-1]]:10: warning: device code calls 'unmarked'{{.*}}[gpu-host-call]
  }
};

struct Solver {
  double dt;

  void launch(alpaka::Queue<Acc, alpaka::Blocking> &queue, const Work &work, double *u) {
    alpaka::exec<Acc>(queue, work, Scale(), u);
    alpaka::exec<Acc>(queue, work, [=] ALPAKA_FN_ACC(const Acc &) { *u = dt; });
    // CHECK: :[[@LINE-1]]:{{.*}} kernel reads member 'dt' through 'this'{{.*}}[gpu-this-capture]
    alpaka::exec<alpaka::AccCpuSerial<Dim, int>>(queue, work, [=] ALPAKA_FN_ACC(const Serial &) { *u = dt; });
    double local = 0;
    alpaka::exec<Acc>(queue, work, Scale(), &local);
    // CHECK: :[[@LINE-1]]:{{.*}} 'exec' on the device reaches host memory through '&local' [gpu-host-memory]
  }
};
