// With this folder first on the path, a Serial Kokkos parses as a CUDA build.
#include_next <KokkosCore_config.h>

#define KOKKOS_ENABLE_CUDA
#define KOKKOS_ENABLE_CUDA_LAMBDA
#define KOKKOS_ARCH_AMPERE
#define KOKKOS_ARCH_AMPERE80
