// What a function, class or macro has to do with the threads of a launch.
#pragma once

#include <cstdint>

namespace clang::tidy::gpu {

enum class ThreadRole : uint8_t {
  None,
#define THREAD_ROLE(Name, Key) Name,
#include "checks/libraries/ThreadRoles.def"
};

} // namespace clang::tidy::gpu
