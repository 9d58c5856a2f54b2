# Finds Clang and defines gpu_tidy_options, which every target here links.
set(GPU_TIDY_SUPPORTED_LLVM 22 19)
set(GPU_TIDY_LLVM "" CACHE PATH "Where LLVM and Clang are installed: the folder with bin/ and lib/")

# Machines often hold several LLVMs, and CMake would take any of them.
if(GPU_TIDY_LLVM)
  unset(LLVM_DIR CACHE)
  unset(Clang_DIR CACHE)
  find_package(LLVM QUIET CONFIG PATHS ${GPU_TIDY_LLVM} NO_DEFAULT_PATH)
else()
  list(TRANSFORM GPU_TIDY_SUPPORTED_LLVM PREPEND /usr/lib/llvm- OUTPUT_VARIABLE debian_folders)
  find_package(LLVM QUIET CONFIG HINTS "${Clang_DIR}/../llvm" ${debian_folders})
endif()
if(NOT LLVM_VERSION_MAJOR IN_LIST GPU_TIDY_SUPPORTED_LLVM)
  set(found "found none")
  if(LLVM_FOUND)
    set(found "found ${LLVM_PACKAGE_VERSION} in ${LLVM_DIR}")
  endif()
  unset(LLVM_DIR CACHE)
  list(JOIN GPU_TIDY_SUPPORTED_LLVM " or " supported)
  message(FATAL_ERROR " gpu-tidy needs LLVM ${supported}, but ${found}.\n"
    " Name one with -DGPU_TIDY_LLVM=FOLDER. docs/install.md tells how to get one without root.")
endif()

find_package(Clang QUIET CONFIG
  PATHS "${LLVM_DIR}/../clang" "${LLVM_LIBRARY_DIR}/cmake/clang" NO_DEFAULT_PATH)
if(NOT TARGET clangTidy OR NOT TARGET clangdMain OR NOT LLVM_LINK_LLVM_DYLIB)
  message(FATAL_ERROR " LLVM ${LLVM_PACKAGE_VERSION} in ${LLVM_INSTALL_PREFIX} lacks the development files\n"
    " of Clang, clang-tidy and clangd, or shared libraries. docs/install.md tells what is needed.")
endif()

set(GPU_TIDY_FOUND_LLVM "${LLVM_VERSION_MAJOR} ${LLVM_INSTALL_PREFIX}" CACHE INTERNAL "For ./dev")

# Clang's built-in headers: where they are, and where a self-contained tree has its copy.
set(GPU_TIDY_RESOURCE_DIR ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR})
set(GPU_TIDY_OWN_RESOURCE_DIR lib/gpu-tidy/clang-${LLVM_VERSION_MAJOR})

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
