// RUN: %check %s --option=gpu-tidy.Libraries=stdpar --prefixes=CHECK,PAR -- -std=c++17
// RUN: %check --tool %s --prefixes=CHECK,PAR -- -std=c++17 -stdpar=gpu
// RUN: %check --tool %s -- -std=c++17 --hipstdpar --hipstdpar-interpose-alloc
// These leave the algorithms on the host, or let the device reach all memory.
// RUN: for flags in -stdpar=multicore --hipstdpar '-stdpar -gpu=mem:unified'; do \
// RUN:   %check --tool %s --prefixes=NONE -- -std=c++17 $flags || exit 1; \
// RUN: done
#include <algorithm>
#include <execution>
#include <vector>

using std::execution::par;
using std::execution::par_unseq;

double unmarked(double x) { return x; }

void stackAndHeap(double factor, const std::vector<double> &given) {
  std::vector<double> v(8), weights(8);
  const double onStack[2] = {}, *table = onStack, *heap = weights.data(), *made = new double[2];
  std::for_each(par_unseq, v.begin(), v.end(), [=](double &x) { x = unmarked(*heap + *made) + weights[0]; });
  std::for_each(par_unseq, v.begin(), v.end(), [&given](double &x) { x = given[0]; });
  std::for_each(v.begin(), v.end(), [&](double &x) { x *= factor; });
  std::for_each(std::execution::seq, v.begin(), v.end(), [&](double &x) { x *= factor; });
  std::for_each(par_unseq, v.begin(), v.end(), [=](double &x) { x = *table; });
  // CHECK: :[[@LINE-1]]:{{.*}} on the device reaches host memory through 'table' [gpu-host-memory]
  std::transform(par_unseq, v.begin(), v.end(), v.begin(), [&](double x) { return x * factor; });
  // CHECK: :[[@LINE-1]]:{{.*}} captures 'factor' by reference{{.*}}[gpu-reference-capture]
  std::for_each(par, v.begin(), v.end(), [&](double &x) { x *= factor; });
  // PAR: :[[@LINE-1]]:{{.*}} captures 'factor' by reference{{.*}}[gpu-reference-capture]
}

struct Solver {
  double dt;
  void anywhere(double *u) { std::for_each(par_unseq, u, u + 8, [this](double &x) { x *= dt; }); }
  void onHeap(double *u) { std::for_each(par_unseq, u, u + 8, [this](double &x) { x *= dt; }); }
  void onStack(double *u) { std::for_each(par_unseq, u, u + 8, [this](double &x) { x *= dt; }); }
  // CHECK: :[[@LINE-1]]:{{.*}} kernel reads member 'dt' through 'this'{{.*}}[gpu-this-capture]
};
void objects(double *u) {
  Solver local;
  local.onStack(u);
  (new Solver)->onHeap(u);
}
