# The installed tree. bin/ and lib/ are laid out as in the build folder, and each
# part finds the others relative to itself.
include(CMakePackageConfigHelpers)

set(package_folder ${PROJECT_BINARY_DIR}/lib/cmake/GpuTidy)
configure_file(cmake/GpuTidyConfig.cmake ${package_folder}/GpuTidyConfig.cmake COPYONLY)
write_basic_package_version_file(${package_folder}/GpuTidyConfigVersion.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)

set(man_page ${PROJECT_BINARY_DIR}/share/man/man1/gpu-tidy.1)
add_custom_command(OUTPUT ${man_page}
  COMMAND ${CMAKE_COMMAND} -DTOOL=$<TARGET_FILE:gpu-tidy> -DVERSION=${PROJECT_VERSION}
    -DOUTPUT=${man_page} -P ${PROJECT_SOURCE_DIR}/cmake/ManPage.cmake
  DEPENDS gpu-tidy cmake/ManPage.cmake cmake/gpu-tidy.1.in checks/Checks.def
  VERBATIM)
add_custom_target(man ALL DEPENDS ${man_page})

# LLVM's libraries may be outside the system's folders. A search path that CMake
# rewrites on installing would, until then, include the current folder.
set_target_properties(gpu-tidy gpu-clangd PROPERTIES
  INSTALL_RPATH ${LLVM_LIBRARY_DIR} BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS gpu-tidy gpu-clangd DESTINATION bin COMPONENT programs)
install(TARGETS GpuTidy DESTINATION lib COMPONENT plugin)
install(DIRECTORY ${package_folder} DESTINATION lib/cmake COMPONENT common)
install(FILES ${man_page} DESTINATION share/man/man1 COMPONENT common)
install(FILES README.md LICENSE DESTINATION share/doc/gpu-tidy COMPONENT common)
install(DIRECTORY docs DESTINATION share/doc/gpu-tidy COMPONENT common)

# A self-contained tree has this component in place of `programs`.
set(on_request COMPONENT standalone EXCLUDE_FROM_ALL)
install(TARGETS gpu-tidy-standalone gpu-clangd-standalone DESTINATION bin ${on_request})
# Debian's folder may be a link, which would be installed as one.
file(REAL_PATH ${GPU_TIDY_RESOURCE_DIR}/include clang_headers)
install(DIRECTORY ${clang_headers}/ DESTINATION ${GPU_TIDY_OWN_RESOURCE_DIR}/include ${on_request})
foreach(linked IN ITEMS libllvm${LLVM_VERSION_MAJOR} libc6 libstdc++6 libzstd1 zlib1g)
  install(FILES /usr/share/doc/${linked}/copyright OPTIONAL
    DESTINATION share/doc/gpu-tidy/licenses RENAME ${linked} ${on_request})
endforeach()
install(FILES /usr/share/common-licenses/LGPL-2.1 OPTIONAL DESTINATION share/doc/gpu-tidy/licenses ${on_request})
