#include <setup/Kokkos_Setup_Cuda.hpp>

// Kokkos 3 needs these to parse with CUDA 13.
#if KOKKOS_VERSION < 40000
#define KOKKOS_CUDA_HALF_HPP_
namespace Kokkos {
__device__ unsigned atomic_fetch_add(unsigned *, int);
}
#endif
