// conda-forge's AMReX is configured for a SIMD library that no test needs.
#include_next <AMReX_Config.H>

#undef AMREX_USE_SIMD
