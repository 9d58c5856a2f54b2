format: 1
library: Axom
names: ['axom::{Array,ArrayView,ArrayBase,StackArray,StaticArray}{,::*}', 'axom::{for_all,execution_space}']
markers:
  host-device: [AXOM_HOST_DEVICE, AXOM_LAMBDA]
  device: [AXOM_DEVICE, AXOM_DEVICE_LAMBDA]
  function: AXOM_HOST_DEVICE
  device-function: AXOM_DEVICE
  lambda: AXOM_LAMBDA
macros:
  kernels: ['AXOM_{,DEVICE_}LAMBDA']
  gpu-if: ['AXOM_{USE_CUDA,USE_HIP,USE_GPU,GPUCC}']
  device-pass-if: [AXOM_DEVICE_CODE]
  not-nvcc-if: [AXOM_USE_HIP]
  assertions: ['SLIC_{ASSERT,CHECK}*']
launchers:
  - {name: 'axom::for_all', where: template-policy}
spaces:
  host: ['axom::{SEQ,OMP}_EXEC', 'axom::MemorySpace::{Host,Malloc}']
  device: ['axom::{CUDA,HIP}_EXEC', 'axom::MemorySpace::{Device,Constant}']
  both: ['axom::MemorySpace::{Unified,Pinned}']
  unknown: ['axom::MemorySpace::Dynamic']
  queries: ['axom::execution_space::onDevice', 'axom::isDeviceAllocator']
handles:
  - {name: 'axom::Array', allocator: 2, accessors: [data, front, back, flatIndex], queries: [size, empty, shape]}
  - {name: 'axom::ArrayView', elements: wrapped, accessors: [data, flatIndex], queries: [size, empty, shape]}
  - {name: 'axom::StackArray', elements: inline, accessors: [begin, end]}
host-owning:
  - {name: 'axom::Array', remedy: "use the 'ArrayView' from 'view()'"}
calls:
  - {name: 'axom::Array::view', memory: same}
  - {name: 'axom::ArrayView::subspan', memory: same}
  - {name: 'axom::{allocate,reallocate}', memory: unknown}
  - {name: 'axom::copy', to: 0, from: 1}
waits: ['axom::{synchronize,copy}']
