// What a class, function or variable has to do with extents and index ranges.
#pragma once

#include <cstdint>

namespace clang::tidy::gpu {

enum class ShapeRole : uint8_t {
  None,
#define SHAPE_ROLE(Name, Key) Name,
#include "checks/libraries/ShapeRoles.def"
};

} // namespace clang::tidy::gpu
