file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB descriptions CONFIGURE_DEPENDS libraries/*.yaml)

add_library(gpu_tidy_checks OBJECT ${sources})
target_link_libraries(gpu_tidy_checks PUBLIC gpu_tidy_options)
gpu_tidy_embed(gpu_tidy_checks Descriptions.inc ${descriptions})

# The plugin links nothing: clang-tidy supplies every symbol when it loads it.
add_library(GpuTidy MODULE $<TARGET_OBJECTS:gpu_tidy_checks>)
