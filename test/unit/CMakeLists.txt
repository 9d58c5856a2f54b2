file(GLOB arithmetic CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/checks/analysis/indices/arithmetic/*.cpp)

add_executable(gpu-arithmetic-test ArithmeticTest.cpp ${arithmetic})
target_link_libraries(gpu-arithmetic-test PRIVATE gpu_tidy_options clang-cpp LLVM)
