#include <decl/Kokkos_Declare_CUDA.hpp>
#include_next <KokkosCore_Config_DeclareBackend.hpp>
