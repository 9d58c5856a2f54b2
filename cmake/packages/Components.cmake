# What goes into each package. cpack reads this once for each generator.
if(CPACK_GENERATOR STREQUAL TGZ)
  set(components standalone common plugin)
elseif(CPACK_GENERATOR STREQUAL External)
  # A wheel must run wherever its tag says, and the plugin needs one clang-tidy.
  set(components standalone common)
else()
  return()
endif()

list(GET CPACK_INSTALL_CMAKE_PROJECTS 0 build)
set(CPACK_INSTALL_CMAKE_PROJECTS "")
foreach(component IN LISTS components)
  list(APPEND CPACK_INSTALL_CMAKE_PROJECTS "${build}" GpuTidy ${component} /)
endforeach()
