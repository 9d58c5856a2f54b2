# Makes a wheel of the tree that cpack has staged. It holds no Python: pip puts
# scripts/ in the environment's bin/ and data/ at its top, which restores the tree.
set(name gpu_tidy-${CPACK_PACKAGE_VERSION})
set(contents "${CPACK_TOPLEVEL_DIRECTORY}/wheel")
file(MAKE_DIRECTORY "${contents}/${name}.data")
file(RENAME "${CPACK_TEMPORARY_DIRECTORY}/bin" "${contents}/${name}.data/scripts")
file(RENAME "${CPACK_TEMPORARY_DIRECTORY}" "${contents}/${name}.data/data")

file(WRITE "${contents}/${name}.dist-info/METADATA" "Metadata-Version: 2.1
Name: gpu-tidy
Version: ${CPACK_PACKAGE_VERSION}
Summary: ${CPACK_PACKAGE_DESCRIPTION_SUMMARY}
License: Apache-2.0 WITH LLVM-exception
")
# Static programs need no C library. Older pips know only the second tag.
file(WRITE "${contents}/${name}.dist-info/WHEEL" "Wheel-Version: 1.0
Generator: cpack
Root-Is-Purelib: false
Tag: py3-none-manylinux_2_17_${CPACK_WHEEL_PROCESSOR}
Tag: py3-none-manylinux2014_${CPACK_WHEEL_PROCESSOR}
Tag: py3-none-musllinux_1_1_${CPACK_WHEEL_PROCESSOR}
")

# Debian's python3-wheel is for the system's Python, which need not be first on the PATH.
execute_process(COMMAND /usr/bin/python3 -m wheel pack "${contents}" --dest-dir "${CPACK_TOPLEVEL_DIRECTORY}"
  COMMAND_ERROR_IS_FATAL ANY)
file(GLOB CPACK_EXTERNAL_BUILT_PACKAGES "${CPACK_TOPLEVEL_DIRECTORY}/*.whl")
