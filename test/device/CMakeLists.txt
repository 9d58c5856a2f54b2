foreach(library KOKKOS MFEM)
  set(GPU_TIDY_${library}_ROOT "" CACHE PATH "Where a ${library} built with CUDA is installed, for the device tests")
  set(GPU_TIDY_${library}_CUDA_PATH "" CACHE PATH "The CUDA toolkit that built it, if that is not the usual one")
endforeach()

# What a bundle takes along.
find_path(GPU_TIDY_LIT_PACKAGE TestRunner.py PATHS ${LLVM_INSTALL_PREFIX}
  PATH_SUFFIXES utils/lit/lit build/utils/lit/lit NO_DEFAULT_PATH)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/tools.txt "${GPU_TIDY_LIT_PACKAGE}\n${LLVM_TOOLS_BINARY_DIR}/FileCheck\n")
