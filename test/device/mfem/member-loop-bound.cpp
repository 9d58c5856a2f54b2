// UNSUPPORTED: pageable-memory-access
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{fix}
// RUN: %{works}
#include <mfem/general/forall.hpp>
#include <mfem/linalg/vector.hpp>

#include "device_test.h"

using namespace mfem;

struct Source {
  int num_equations = 5;

  void fill(Vector &terms, int nodes) const {
    real_t *term = terms.Write();
    MFEM_FORALL(node, nodes, {
      // FINDING: :[[@LINE+1]]:{{.*}} warning: kernel reads member 'num_equations' through 'this'{{.*}}[gpu-this-capture]
      for (int equation = 0; equation < num_equations; ++equation)
        term[node + equation * nodes] = node * equation;
    });
  }
};

int main() {
  Device device("cuda");
  Vector terms(8 * 5);
  Source source;
  source.fill(terms, 8);
  // BEFORE: illegal memory access
  return expect(terms.HostRead()[39], 28);
}
