file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB stand_ins CONFIGURE_DEPENDS commands/stand-ins/*)
file(GLOB page CONFIGURE_DEPENDS report/page/*)

add_executable(gpu-tidy ${sources})
target_link_libraries(gpu-tidy PRIVATE gpu_tidy_checks clangTidy clang-cpp LLVM)
target_precompile_headers(gpu-tidy PRIVATE
  <clang-tidy/ClangTidy.h> <clang/Frontend/CompilerInstance.h>
  <llvm/Support/FormatVariadic.h> <llvm/Support/JSON.h>)
target_compile_definitions(gpu-tidy PRIVATE
  GPU_TIDY_VERSION="${PROJECT_VERSION}"
  GPU_TIDY_COMPILER="${LLVM_TOOLS_BINARY_DIR}/clang++"
  GPU_TIDY_RESOURCE_DIR="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")
gpu_tidy_embed(gpu-tidy StandIns.inc ${stand_ins})
gpu_tidy_embed(gpu-tidy Page.inc ${page})
