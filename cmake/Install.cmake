# The installed tree and its packages. bin/ and lib/ are laid out as in the
# build folder, and each part finds the others relative to itself.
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
install(TARGETS gpu-tidy gpu-clangd GpuTidy RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(DIRECTORY ${package_folder} DESTINATION lib/cmake)
install(FILES ${man_page} DESTINATION share/man/man1)
install(FILES README.md LICENSE DESTINATION share/doc/gpu-tidy)
install(DIRECTORY docs DESTINATION share/doc/gpu-tidy)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME gpu-tidy)
set(CPACK_PACKAGE_FILE_NAME gpu-tidy-${PROJECT_VERSION}-llvm${LLVM_VERSION_MAJOR}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The gpu-tidy project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "finds the bugs of GPU kernels, from any build")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "An audit tool, a clang-tidy plugin and a clangd for C++ that uses Kokkos,
MFEM, AMReX, RAJA, CUDA, HIP, Thrust or SYCL. They need no GPU.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What dpkg-shlibdeps misses: libLLVM, and Clang's own headers, such as stddef.h.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libllvm${LLVM_VERSION_MAJOR}, libclang-common-${LLVM_VERSION_MAJOR}-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, git")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-tidy-${LLVM_VERSION_MAJOR}, libomp-${LLVM_VERSION_MAJOR}-dev")
include(CPack)
