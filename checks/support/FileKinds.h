// Tells sources from headers by their names.
#pragma once

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace clang::tidy::gpu {

inline bool isSourceFile(StringRef Path) {
  return llvm::is_contained({".cpp", ".cc", ".cxx", ".c++", ".cp", ".C", ".CC",
                             ".CPP", ".CXX", ".C++", ".cppm", ".ccm", ".cxxm",
                             ".c++m", ".ixx", ".cu", ".hip"},
                            llvm::sys::path::extension(Path));
}

inline bool isHeaderFile(StringRef Path) {
  return llvm::is_contained({".h", ".hh", ".hpp", ".hxx", ".h++", ".hp", ".H",
                             ".HPP", ".cuh", ".inl", ".ipp", ".tpp", ".tcc",
                             ".txx", ".inc"},
                            llvm::sys::path::extension(Path));
}

} // namespace clang::tidy::gpu
