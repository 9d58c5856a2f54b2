# An allocator stands for the memory that it hands out.
format: 1
library: Umpire
names: ['umpire::*']
macros:
  gpu-if: ['UMPIRE_ENABLE_{CUDA,HIP,SYCL,DEVICE}']
spaces:
  host: ['umpire::resource::Host', 'umpire::ResourceManager::getAllocator(HOST)']
  device: ['umpire::resource::Device', 'umpire::ResourceManager::getAllocator(DEVICE{,::*})']
  both: ['umpire::resource::{Unified,Pinned}', 'umpire::ResourceManager::getAllocator({UM,PINNED})']
handles:
  - {name: 'umpire::{,Typed}Allocator', elements: wrapped}
calls:
  - {name: 'umpire::ResourceManager::getAllocator', memory: spelled}
  - {name: 'umpire::{,Typed}Allocator::allocate', memory: same}
  - {name: 'umpire::ResourceManager::copy', to: 0, from: 1}
  - {name: 'umpire::ResourceManager::{makeAllocator,reallocate,move}', memory: unknown}
  - {name: 'umpire::{Allocator,TypedAllocator,ResourceManager}::deallocate'}
waits: ['umpire::ResourceManager::{copy,memset,move}']
