add_executable(gpu-clangd Commands.cpp Hooks.cpp LastAudit.cpp Main.cpp Wording.cpp)

# By file: the target clangdMain wants gRPC, and clangDaemonTweaks a second,
# static Clang. Nothing calls the refactorings, which register themselves.
target_link_libraries(gpu-clangd PRIVATE gpu_tidy_checks gpu_tidy_common
  $<TARGET_FILE:clangdMain>
  -Wl,--whole-archive $<TARGET_FILE:clangDaemonTweaks> -Wl,--no-whole-archive
  clangDaemon clangdSupport)

file(READ Hooks.cpp hooks)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Hooks.cpp)
string(REGEX MATCHALL "\"_Z[A-Za-z0-9_]+\"" symbols "${hooks}")
list(TRANSFORM symbols REPLACE "\"(.*)\"" "LINKER:--wrap=\\1")
target_link_options(gpu-clangd PRIVATE ${symbols})
