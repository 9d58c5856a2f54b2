add_subdirectory(device)
add_subdirectory(unit)

# build/test/lit runs the tests: all of them, or the files and folders named.
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(lit.in lit @ONLY FILE_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
# Files that tests write must not pick up the project's own lint settings.
configure_file(.clang-tidy .clang-tidy COPYONLY)

add_test(NAME lit COMMAND ${CMAKE_CURRENT_BINARY_DIR}/lit)

add_custom_target(fuzzer)
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_subdirectory(fuzz)
endif()
