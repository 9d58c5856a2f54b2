file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB common CONFIGURE_DEPENDS commands/*.cpp CheckList.cpp Files.cpp Installation.cpp Results*.cpp
  TidyFiles.cpp link/Store.cpp)
list(REMOVE_ITEM sources ${common})
file(GLOB stand_ins CONFIGURE_DEPENDS commands/stand-ins/*)
file(GLOB page CONFIGURE_DEPENDS report/page/*)
file(GLOB check_pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/checks/*.md)

# What gpu-clangd shares with the audit tool.
add_library(gpu_tidy_common STATIC ${common})
target_link_libraries(gpu_tidy_common PUBLIC gpu_tidy_options clangTidy clang-cpp LLVM)
target_compile_definitions(gpu_tidy_common PUBLIC
  GPU_TIDY_VERSION="${PROJECT_VERSION}"
  GPU_TIDY_COMPILER="${LLVM_TOOLS_BINARY_DIR}/clang++"
  GPU_TIDY_RESOURCE_DIR="${GPU_TIDY_RESOURCE_DIR}"
  GPU_TIDY_OWN_RESOURCE_DIR="${GPU_TIDY_OWN_RESOURCE_DIR}")
gpu_tidy_embed(gpu_tidy_common StandIns.inc ${stand_ins})

add_executable(gpu-tidy ${sources})
target_link_libraries(gpu-tidy PRIVATE gpu_tidy_checks gpu_tidy_common)
gpu_tidy_embed(gpu-tidy Page.inc ${page})
gpu_tidy_embed(gpu-tidy CheckPages.inc ${check_pages})
