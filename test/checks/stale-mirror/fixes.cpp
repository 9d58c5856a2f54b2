// The copy may cost time or hide what was meant, so it is offered on a note.
// RUN: %check-no-fix %s -- %kokkos-pch
// RUN: %check-fix --fix-notes %s -- %kokkos-pch
#include <Kokkos_Core.hpp>

using Values = Kokkos::View<double *>;

double beforeTheReadingLoop(Values v, int n) {
  auto h = Kokkos::create_mirror_view(v);
  double sum = 0;
  for (int step = 0; step < n; ++step) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { v(i) += 1; });
    if (step % 2) {
      for (int i = 0; i < n; ++i)
        // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'h' is read
        sum += h(i);
    }
  }
  // FIXED: if (step % 2) {
  // FIXED-NEXT: {{^}}      Kokkos::deep_copy(h, v);
  // FIXED-NEXT: for (int i = 0; i < n; ++i)
  return sum;
}

void beforeTheKernel(Values v, int n) {
  auto h = Kokkos::create_mirror_view(v);
  for (int i = 0; i < n; ++i) h(i) = i;
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: view 'v' is read
    v(i) *= 2;
  });
  // FIXED: h(i) = i;
  // FIXED-NEXT: Kokkos::deep_copy(v, h);
  // FIXED-NEXT: Kokkos::parallel_for(
}

double otherWay(int n) {
  Values v("v", n);
  auto h = Kokkos::create_mirror_view(v);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { v(i) = i; });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'h' is copied over
  Kokkos::deep_copy(Kokkos::DefaultExecutionSpace(), v, h);
  // FIXED: Kokkos::deep_copy(Kokkos::DefaultExecutionSpace(), h, v);
  return h(0);
}

double unnamed(Values v) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: a mirror is read while view 'v' holds newer data
  return Kokkos::create_mirror_view(v)(0);
  // CHECK: note: no automatic fix: no statement between the write and this use can take the call
  // LEFT: warning: a mirror is read
}

Values::HostMirror fetch(Values from) {
  auto made = Kokkos::create_mirror_view(from);
  Kokkos::deep_copy(made, from);
  return made;
}
double madeByHelper(Values v) {
  const auto shown = fetch(v);
  Kokkos::deep_copy(v, 1.0);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'shown' is read
  return shown(0);
  // FIXED: Kokkos::deep_copy(shown, v);
}

struct Field {
  Values device{"device", 8};
  Values::HostMirror host = Kokkos::create_mirror_view(device);
  double own() {
    Kokkos::deep_copy(device, 1.0);
    // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'host' is read
    return host(0);
    // FIXED: Kokkos::deep_copy(host, device);
  }
  double others(Field &other) {
    Kokkos::deep_copy(other.device, 1.0);
    // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'host' is read
    return other.host(0);
    // CHECK: note: no automatic fix: the missing call needs an object that has no name here
    // LEFT: warning: mirror 'host' is read
  }
};

void constant(Kokkos::View<const double *> v, Values out) {
  auto h = Kokkos::create_mirror(v);
  h(0) = 1;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: view 'v' is read
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { out(i) = v(i); });
  // CHECK: note: no automatic fix: the elements of 'v' are const
  // LEFT: warning: view 'v' is read
}
