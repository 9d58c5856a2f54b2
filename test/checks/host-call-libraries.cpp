// A host call into a library is told by the user's own construct, with what to write instead.
// RUN: %check %s -- %stand-in
// RUN: %check --tool %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <random>
#include <vector>

using Field = Kokkos::View<double *>;
struct Reaction { double rate() const; };

struct Chemistry {
  std::vector<Reaction> reactions;
  double gain;
  double one() const { return 1; }

  void react(Field u) {
    Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) {
      // CHECK: :[[@LINE+1]]:{{.*}} warning: kernel reads member 'reactions'
      for (const Reaction &each : reactions)
        // CHECK: :[[@LINE+2]]:{{.*}} warning: device code calls 'Reaction::rate'
        // CHECK: note: mark 'Reaction::rate' with 'KOKKOS_FUNCTION' here and where it is defined
        u(i) += each.rate();
    });
  }

  void harmFirst(Field u) {
    // CHECK: :[[@LINE+3]]:{{.*}} warning: kernel reads member 'gain'
    Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) {
      u(i) = one();
      u(i) *= gain;
    });
  }
};

void containers(Field u) {
  Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning: device code makes a 'std::vector', which works only on the host [gpu-host-call]
    // CHECK: note: use 'Kokkos::Array<T, N>' for a fixed size
    std::vector<double> work(3);
    work[0] = work[1] + work.size();
    for (const double each : work)
      u(i) += each;
    // CHECK: :[[@LINE+2]]:{{.*}} warning: device code uses 'std::cerr', a 'std::ostream', which works only on the host
    // CHECK: note: print with 'Kokkos::printf'
    std::cerr << "cell " << i << std::endl;
    // CHECK: :[[@LINE+2]]:{{.*}} warning: device code calls 'rand'
    // CHECK: note: draw from a 'Kokkos::Random_XorShift64_Pool<>'
    u(i) += rand();
  });
}

void sortsALocal(Field u) {
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: device code makes a 'std::vector'
    std::vector<double> work(3);
    std::sort(work.begin(), work.end());
    // CHECK: :[[@LINE+1]]:{{.*}} warning: device code makes a 'std::mt19937'
    std::mt19937 engine(i);
    u(i) = engine();
  });
}
