# Its markers and spaces are those of Kokkos.
format: 1
library: Cabana
names: ['Cabana::{AoSoA,Slice,SimdPolicy}{,::*}', 'Cabana::{slice,create_mirror_view*}']
markers:
  function: KOKKOS_FUNCTION
  inline-function: KOKKOS_INLINE_FUNCTION
  lambda: KOKKOS_LAMBDA
  class-lambda: KOKKOS_CLASS_LAMBDA
launchers:
  - {name: 'Cabana::{simd_parallel_for,neighbor_parallel_for,neighbor_parallel_reduce}', where: policy, kernel: 1}
  - {name: 'Cabana::Grid::grid_parallel_{for,reduce}', where: policy}
spaces:
  host: ['Cabana::AoSoA::host_mirror_type']
handles:
  - {name: 'Cabana::AoSoA', allocator: 1, accessors: [access, data], operations: [getTuple, setTuple],
     queries: [size, capacity, empty, numSoA, arraySize, label]}
  - {name: 'Cabana::Slice', allocator: 1, accessors: [access, data], queries: [size, numSoA, arraySize, extent, stride, label]}
capturable: ['Cabana::{AoSoA,Slice}']
calls:
  - {name: 'Cabana::slice', memory: same}
  - {name: 'Cabana::create_mirror_view{,_and_copy}', memory: spelled}
  - {name: 'Cabana::deep_copy', to: 0, from: 1}
waits: ['Cabana::deep_copy']
