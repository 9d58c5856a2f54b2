// Clang 19 includes this in every CUDA file, but CUDA 13 no longer has it.
