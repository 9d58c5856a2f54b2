// RUN: %check-fix --fix-notes %s -- %kokkos-pch
// RUN: not gpu-tidy --whole-program=false --unjudged %s -- %kokkos-pch | FileCheck %s --check-prefix=UNJUDGED
#include <Kokkos_Core.hpp>
#include <vector>

using Values = Kokkos::View<double *>;

void kept() {
  Kokkos::initialize();
  std::vector<Values> fields;
  for (int species = 0; species < 3; ++species)
    // CHECK: :[[@LINE+1]]:5: warning: 'fields' outlives 'Kokkos::finalize'{{.*}} [gpu-use-after-free]
    fields.emplace_back("density", 8);
  Kokkos::finalize();
  // FIXED: fields = decltype(fields)();
  // FIXED-NEXT: Kokkos::finalize();
}

void cleared() {
  Kokkos::initialize();
  std::vector<Values> fields;
  fields.push_back(Values("density", 8));
  fields.clear();
  Kokkos::finalize();
}

void emptiedOneByOne() {
  Kokkos::initialize();
  std::vector<Values> fields;
  fields.push_back(Values("density", 8));
  for (Values &each : fields)
    each = Values();
  Kokkos::finalize();
}

void movedAway() {
  Kokkos::initialize();
  Values density("density", 8);
  { Values last = std::move(density); }
  // UNJUDGED: remark: unjudged order of work: a move may have emptied it
  Kokkos::finalize();
}
