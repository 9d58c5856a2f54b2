cmake_minimum_required(VERSION 3.20)
project(Heat CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Debian ships Kokkos as a part of Trilinos.
find_path(KOKKOS_INCLUDE Kokkos_Core.hpp PATH_SUFFIXES trilinos REQUIRED)
find_library(KOKKOS_LIBRARY NAMES kokkoscore trilinos_kokkoscore REQUIRED)

add_executable(heat main.cpp rod.cpp)
target_compile_options(heat PRIVATE -Wall -Wextra)
target_include_directories(heat SYSTEM PRIVATE ${KOKKOS_INCLUDE})
target_link_libraries(heat PRIVATE ${KOKKOS_LIBRARY} ${CMAKE_DL_LIBS})
