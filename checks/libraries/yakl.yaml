# Both the library of its own, and the later one that is built on Kokkos.
format: 1
library: YAKL
names: ['yakl::*']
markers:
  host-device: ['YAKL_{LAMBDA,CLASS_LAMBDA,INLINE}']
  device: ['YAKL_DEVICE_{LAMBDA,INLINE}']
macros:
  kernels: ['YAKL_{,CLASS_,DEVICE_}LAMBDA']
  own: ['YAKL_*']
  gpu-if: ['YAKL_ARCH_{CUDA,HIP,SYCL}', YAKL_SEPARATE_MEMORY_SPACE]
  not-nvcc-if: [YAKL_ARCH_HIP, YAKL_ARCH_SYCL]
  host-only: [YAKL_EXECUTE_ON_HOST_ONLY]
  device-only: [YAKL_EXECUTE_ON_DEVICE_ONLY]
launchers:
  - {name: 'yakl::{,c::,fortran::}parallel_{for,for_F,outer}'}
spaces:
  host: ['yakl::memHost']
  device: ['yakl::{memDevice,memDefault,DeviceSpace}']
handles:
  - {name: 'yakl::Array{,_F}', default: device, accessors: [data, get_data], queries: [extent, size, label]}
  - {name: 'yakl::{SArray,SArray_F,CSArray,FSArray}', elements: inline, accessors: [data]}
capturable: ['yakl::{Array,Array_F,ScalarLiveOut}']
calls:
  - {name: 'yakl::Array{,_F}::createHost{Copy,Object}', memory: host}
  - {name: 'yakl::Array{,_F}::createDevice{Copy,Object}', memory: device}
  - {name: 'yakl::Array{,_F}::{slice,reshape,collapse,subset_slowest_dimension}', memory: same}
  - {name: 'yakl::alloc_device', memory: device}
device-api: ['yakl::*']
host-api: ['yakl::Array{,_F}::{createHost*,createDevice*,deep_copy_to}']
waits: ['yakl::fence', 'yakl::Array{,_F}::{deep_copy_to,createHostCopy}']
