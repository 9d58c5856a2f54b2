# find_package(GpuTidy) gives the program GpuTidy::gpu-tidy, and one function:
#
#   gpu_tidy_add_audit(NAME [PATHS path...] [OPTIONS option...])
#
# It adds a target and a CTest test, both called NAME, that audit the build's
# C++, CUDA and HIP sources under PATHS, by default the project's folder.
if(CMAKE_VERSION VERSION_LESS 3.20)
  set(GpuTidy_FOUND FALSE)
  set(GpuTidy_NOT_FOUND_MESSAGE "GpuTidy needs CMake 3.20 or later")
  return()
endif()

if(NOT TARGET GpuTidy::gpu-tidy)
  get_filename_component(_gpu_tidy_prefix "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
  get_filename_component(_gpu_tidy_prefix "${_gpu_tidy_prefix}/../../.." ABSOLUTE)
  add_executable(GpuTidy::gpu-tidy IMPORTED GLOBAL)
  set_target_properties(GpuTidy::gpu-tidy PROPERTIES IMPORTED_LOCATION "${_gpu_tidy_prefix}/bin/gpu-tidy")
  unset(_gpu_tidy_prefix)
endif()

# CMAKE_EXPORT_COMPILE_COMMANDS would miss the targets that are already made.
function(_gpu_tidy_export_commands folder)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  set_property(TARGET ${targets} PROPERTY EXPORT_COMPILE_COMMANDS ON)
  get_directory_property(subfolders DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(subfolder IN LISTS subfolders)
    _gpu_tidy_export_commands("${subfolder}")
  endforeach()
endfunction()

function(gpu_tidy_add_audit name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "PATHS;OPTIONS")
  if(DEFINED given_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "gpu_tidy_add_audit: expected PATHS or OPTIONS before '${given_UNPARSED_ARGUMENTS}'")
  endif()
  if(NOT DEFINED given_PATHS)
    set(given_PATHS "${PROJECT_SOURCE_DIR}")
  endif()
  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _gpu_tidy_export_commands "${CMAKE_SOURCE_DIR}")

  set(command GpuTidy::gpu-tidy -p "${CMAKE_BINARY_DIR}" ${given_OPTIONS} ${given_PATHS})
  add_custom_target(${name} COMMAND ${command}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" USES_TERMINAL VERBATIM)
  add_test(NAME ${name} COMMAND ${command} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endfunction()
