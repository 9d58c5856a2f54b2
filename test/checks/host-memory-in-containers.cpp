// A view keeps its space inside the standard containers.
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <map>
#include <vector>

using Field = Kokkos::View<double *>;
using Shown = Kokkos::View<double *, Kokkos::HostSpace>;
std::pair<Field, Field> both();
std::pair<Field, Shown> oneOfEach();

double overAVector(const std::vector<Field> &fields, const std::vector<Shown> &mirrors) {
  double sum = 0;
  for (const auto &each : mirrors) sum += each(0);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: code on the host reaches device memory through 'each'
  for (const auto &each : fields) sum += each(0);
  return sum;
}

double inAMap(std::map<int, Field> &fields, std::map<int, Shown> &mirrors) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: code on the host reaches device memory through 'fields.at(1)'
  return fields.at(1)(0) + mirrors[1](0);
}

double bound() {
  const auto [first, second] = both();
  const auto [device, host] = oneOfEach();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: code on the host reaches device memory through 'first'
  return first(0) + host(0);
}
