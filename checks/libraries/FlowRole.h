// What a function or class has to do with the order of work on the device.
#pragma once

#include <cstdint>

namespace clang::tidy::gpu {

enum class FlowRole : uint8_t {
#define FLOW_ROLE(Name, Key) Name,
#include "checks/libraries/FlowRoles.def"
};

} // namespace clang::tidy::gpu
