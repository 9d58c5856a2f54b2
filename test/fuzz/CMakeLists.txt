# libFuzzer on the parsers that we wrote.
set(fuzzed Files Results ResultsJson
  commands/ArgumentFiles commands/Flags commands/Gcc commands/Nvcc commands/Programs commands/Toolkits
  commands/Translate
  link/Answers link/Quotes run/Chevrons run/Messages
  report/Baseline report/Coverage report/Forges report/Gaps report/Groups report/Html report/Merge report/Portable
  report/Report report/Sarif)
list(TRANSFORM fuzzed REPLACE "^.+$" "${PROJECT_SOURCE_DIR}/tool/gpu-tidy/\\0.cpp")

add_executable(gpu-fuzz EXCLUDE_FROM_ALL Fuzzer.cpp ${fuzzed}
  ${PROJECT_SOURCE_DIR}/checks/analysis/facts/Linker.cpp ${PROJECT_SOURCE_DIR}/checks/analysis/facts/Proofs.cpp
  ${PROJECT_SOURCE_DIR}/checks/libraries/Description.cpp)
target_link_libraries(gpu-fuzz PRIVATE gpu_tidy_options clang-cpp LLVM)
target_include_directories(gpu-fuzz PRIVATE ${PROJECT_BINARY_DIR}/tool/gpu-tidy/embedded)
target_compile_definitions(gpu-fuzz PRIVATE GPU_TIDY_VERSION="${PROJECT_VERSION}")

# One unoptimised translation unit, since CI builds it to run it for seconds.
set_target_properties(gpu-fuzz PROPERTIES
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 EXPORT_COMPILE_COMMANDS OFF)
set(sanitizers -fsanitize=fuzzer,address,signed-integer-overflow -fno-sanitize-recover=all)
target_compile_options(gpu-fuzz PRIVATE -O0 ${sanitizers})
target_link_options(gpu-fuzz PRIVATE ${sanitizers})
add_dependencies(fuzzer gpu-fuzz)
