# The target `standalone` links the programs' objects again, into standalone/bin,
# with LLVM and the C and C++ libraries inside. It needs LLVM's static libraries.
add_custom_target(standalone)
add_library(gpu_tidy_static_libc OBJECT EXCLUDE_FROM_ALL StaticLibc.cpp)

# By file: the targets of Clang's libraries all lead to the shared LLVM.
file(GLOB archives ${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a ${LLVM_LIBRARY_DIR}/libLLVM*.a)
list(FILTER archives EXCLUDE REGEX "DaemonTweaks")

function(gpu_tidy_add_standalone program)
  set(target ${program}-standalone)
  add_executable(${target} EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${program}>
    $<TARGET_OBJECTS:gpu_tidy_checks> $<TARGET_OBJECTS:gpu_tidy_static_libc>)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${program} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/standalone/bin)
  target_link_libraries(${target} PRIVATE
    -Wl,--start-group $<TARGET_FILE:gpu_tidy_common> ${ARGN} ${archives} -Wl,--end-group z zstd)
  target_link_options(${target} PRIVATE $<TARGET_PROPERTY:${program},LINK_OPTIONS> -static LINKER:--gc-sections
    # Only the static analyser, which neither program runs, asks for Z3.
    LINKER:--wrap=_ZN4llvm14CreateZ3SolverEv,--defsym=__wrap__ZN4llvm14CreateZ3SolverEv=abort
    LINKER:--defsym=Z3_model_to_string=abort)
  add_dependencies(${target} ${program})
  add_dependencies(standalone ${target})
endfunction()

gpu_tidy_add_standalone(gpu-tidy)
gpu_tidy_add_standalone(gpu-clangd $<TARGET_FILE:clangdMain> $<TARGET_FILE:clangdSupport>
  -Wl,--whole-archive $<TARGET_FILE:clangDaemonTweaks> -Wl,--no-whole-archive)
