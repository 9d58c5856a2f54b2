// RUN: %check %s -- %mfem-pch
#include <mfem.hpp>
#include <mfem/general/forall.hpp>

void send(mfem::Vector &out, const mfem::ParMesh &mesh, MPI_Request *request, bool waits) {
  double *to = out.Write();
  mfem::forall(out.Size(), [=] MFEM_HOST_DEVICE(int i) { to[i] = i; });
  const bool gpu_aware = mfem::Device::GetGPUAwareMPI();
  const double *from = gpu_aware ? out.Read() : out.HostRead();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: 'MPI_Isend' reads 'out' while a queued kernel may still be writing it
  MPI_Isend(from, 4, MPI_DOUBLE, mesh.GetFaceNbrRank(0), 0, MPI_COMM_WORLD, request);
}

void sendAfterWait(mfem::Vector &out, MPI_Request *request) {
  double *to = out.Write();
  mfem::forall(out.Size(), [=] MFEM_HOST_DEVICE(int i) { to[i] = i; });
  const bool gpu_aware = mfem::Device::GetGPUAwareMPI();
  if (gpu_aware) {
    MFEM_STREAM_SYNC;
  }
  MPI_Isend(gpu_aware ? out.Read() : out.HostRead(), 4, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD, request);
}

void sendAfterWaitWithoutBraces(mfem::Vector &out, MPI_Request *request) {
  double *to = out.Write();
  mfem::forall(out.Size(), [=] MFEM_HOST_DEVICE(int i) { to[i] = i; });
  const bool gpu_aware = mfem::Device::GetGPUAwareMPI();
  if (gpu_aware) MFEM_STREAM_SYNC;
  MPI_Isend(gpu_aware ? out.Read() : out.HostRead(), 4, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD, request);
}
