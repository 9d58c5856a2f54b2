cmake_minimum_required(VERSION 3.20)
project(GpuTidy VERSION 0.1.0 LANGUAGES C CXX)

option(GPU_TIDY_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# LLVM's headers are most of a file's cost, so several files share one parse.
option(CMAKE_UNITY_BUILD "Compile several files as one" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 32 CACHE STRING "How many files to compile as one")
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include(cmake/UseClang.cmake)
include(cmake/Embed.cmake)

add_subdirectory(checks)
add_subdirectory(tool/gpu-tidy)
add_subdirectory(tool/gpu-clangd)
add_subdirectory(tool/standalone)

include(cmake/Install.cmake)
include(cmake/packages/Packages.cmake)

enable_testing()
add_subdirectory(test)
