# Finds Clang and defines gpu_tidy_options, which every target here links.
set(GPU_TIDY_LLVM_MAJOR 22)

# Machines often hold several LLVMs, and CMake would take any of them.
find_package(LLVM ${GPU_TIDY_LLVM_MAJOR}.1 REQUIRED CONFIG
  HINTS "${Clang_DIR}/../llvm" /usr/lib/llvm-${GPU_TIDY_LLVM_MAJOR})
find_package(Clang REQUIRED CONFIG
  PATHS "${LLVM_DIR}/../clang" "${LLVM_LIBRARY_DIR}/cmake/clang" NO_DEFAULT_PATH)

add_library(gpu_tidy_options INTERFACE)
target_include_directories(gpu_tidy_options INTERFACE ${PROJECT_SOURCE_DIR})
target_include_directories(gpu_tidy_options SYSTEM INTERFACE
  ${LLVM_INCLUDE_DIRS} ${CLANG_INCLUDE_DIRS})
target_compile_options(gpu_tidy_options INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers -fno-exceptions
  # libstdc++ 12's stable_sort calls a function that it has itself deprecated.
  -Wno-deprecated-declarations
  $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>
  $<$<BOOL:${GPU_TIDY_WERROR}>:-Werror>)
