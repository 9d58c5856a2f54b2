// A stand-in: the names that the tests use, where Umpire has them.
#pragma once
#include <string>
namespace umpire {
namespace resource {
enum MemoryResourceType { Host, Device, Unified, Pinned };
}
struct Allocator {
  void *allocate(std::size_t bytes);
};
struct ResourceManager {
  Allocator getAllocator(const std::string &name);
  Allocator getAllocator(resource::MemoryResourceType kind);
};
} // namespace umpire
