// RUN: %check %s -- %mfem-pch
// RUN: %check --tool %s -- %mfem
#include "mfem.hpp"
#include "mfem/general/forall.hpp"

using namespace mfem;

struct Source {
  double strength;

  void launchers(Vector &v) {
    double *out = v.Write();
    const int n = v.Size();
    mfem::forall(n, [=] MFEM_HOST_DEVICE(int i) { out[i] = strength; });
    // CHECK: :[[@LINE-1]]:60: warning: kernel reads member 'strength' through 'this'{{.*}}[gpu-this-capture]
    MFEM_FORALL(i, n, out[i] = strength;);
    // CHECK: :[[@LINE-1]]:32: warning: kernel reads member 'strength' through 'this', a host pointer that is invalid on the device [gpu-this-capture]
    // CHECK: :[[@LINE-2]]:5: note: launched on the device by 'MFEM_FORALL' here
    mfem::forall_2D(n, 2, 2, [=] MFEM_HOST_DEVICE(int e) { out[e] = strength; });
    // CHECK: :[[@LINE-1]]:69: warning: kernel reads member 'strength' through 'this'{{.*}}[gpu-this-capture]
    mfem::forall_switch(v.UseDevice(), n, [=] MFEM_HOST_DEVICE(int i) { out[i] = strength; });
    // CHECK: :[[@LINE-1]]:82: warning: kernel reads member 'strength' through 'this', a host pointer that is invalid on the device [gpu-this-capture]
    // CHECK: :[[@LINE-2]]:11: note: launched on the device by 'forall_switch' here, when its switch is on
  }

  void switchedOff(Vector &v) {
    double *out = v.Write(false);
    mfem::forall_switch(false, v.Size(), [=] MFEM_HOST_DEVICE(int i) { out[i] = strength; });
  }
};

void memory(const Vector &x, Vector &y, Vector &z, bool onDevice) {
  const int n = x.Size();
  const double *host = x.HostRead();
  const auto shaped = Reshape(z.GetData(), n);
  const double *either = x.Read(onDevice);
  double *out = y.Write();
  mfem::forall(n, [=] MFEM_HOST_DEVICE(int i) {
    out[i] = host[i];
    // CHECK: :[[@LINE-1]]:14: warning: code on the device reaches host memory through 'host' [gpu-host-memory]
    // CHECK: :[[@LINE-3]]:9: note: launched on the device by 'forall' here
    // CHECK: :[[@LINE-8]]:26: note: 'HostRead' gives host memory here
    // CHECK: :[[@LINE-9]]:26: note: use 'Read' here
    out[i] += shaped(i);
    // CHECK: :[[@LINE-1]]:15: warning: code on the device reaches host memory through 'shaped' [gpu-host-memory]
    out[i] += either[i];
  });
}

double deviceMemoryOnHost(const Vector &x) {
  const double *device = x.Read();
  return device[0];
  // CHECK: :[[@LINE-1]]:10: warning: code on the host reaches device memory through 'device' [gpu-host-memory]
}

void capturedVector(const Vector &x, Vector &y) {
  double *out = y.Write();
  mfem::forall(x.Size(), [=] MFEM_HOST_DEVICE(int i) { out[i] = x[i]; });
  // CHECK: :[[@LINE-1]]:65: warning: captured variable 'x' of type 'Vector' is copied to the device byte by byte, but it owns memory that only the host can manage [gpu-non-trivial-argument]
  // CHECK: :[[@LINE-2]]:9: note: launched on the device by 'forall' here
  // CHECK: :[[@LINE-3]]:65: note: in place of 'Vector', use the pointer from 'Read()', 'Write()' or 'ReadWrite()'
}

double profile(int i) { return i; }
void calls(Vector &y) {
  double *out = y.Write();
  mfem::forall(y.Size(), [=] MFEM_HOST_DEVICE(int i) {
    MFEM_ASSERT_KERNEL(i >= 0, "negative");
    out[i] = profile(i);
    // CHECK: :[[@LINE-1]]:14: warning: device code calls 'profile', which has no device marker and exists only on the host [gpu-host-call]
    // CHECK: :[[@LINE-4]]:9: note: launched on the device by 'forall' here
    // CHECK: :[[@LINE-8]]:8: note: mark 'profile' with 'MFEM_HOST_DEVICE'
  });
}

void memoryClasses(Memory<double> &memory, MemoryClass given, int n) {
  const double *device = memory.Read(Device::GetDeviceMemoryClass(), n), *either = memory.Read(given, n);
  const double *host = memory.Read(MemoryClass::HOST, n), *converted = memory;
  mfem::forall(n, [=] MFEM_HOST_DEVICE(int i) {
    double sum = device[i] + either[i];
    sum += host[i];
    // CHECK: :[[@LINE-1]]:{{.*}} on the device reaches host memory through 'host'
    sum += converted[i];
    // CHECK: :[[@LINE-1]]:{{.*}} on the device reaches host memory through 'converted'
  });
  memory[0] = host[0] + either[0] + device[0];
  // CHECK: :[[@LINE-1]]:{{.*}} on the host reaches device memory through 'device'
}

#if MFEM_VERSION < 40900
namespace mfem {
template <class Body> void forall(int, int, Body &&) {}
}
#endif
void twoCounts(Vector &v, int nx, int ny) {
  const auto cells = Reshape(v.Write(), nx, ny);
  mfem::forall(nx, ny, [=] MFEM_HOST_DEVICE(int x, int y) { cells(x, y) = 0; });
  mfem::forall(nx, ny, [=] MFEM_HOST_DEVICE(int x, int y) { cells(x, y + 1) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} outside dimension 1 of 'cells'{{.*}}[gpu-index-range]
}
