# Thrust and CUB, with their ROCm ports.
format: 1
library: Thrust
names: ['thrust::*', '{,hip}cub::*']
markers:
  host-device: ['{_CCCL,THRUST}_HOST_DEVICE']
  device: ['{_CCCL,THRUST}_DEVICE']
  host: [_CCCL_HOST]
  # No marker for the device alone, as a build may pick a CPU back end.
  function: __host__ __device__
macros:
  own: ['THRUST_*', 'CUB_*', '_CCCL_*']
launchers:
  - {name: '{,hip}cub::Device*::*', dereferences: true}
  - name: 'thrust::{adjacent_difference,all_of,any_of,none_of,binary_search,lower_bound,upper_bound,equal_range,copy,copy_n,copy_if,count,count_if,equal,fill,fill_n,find,find_if,find_if_not,for_each,for_each_n,gather,gather_if,generate,generate_n,inner_product,is_partitioned,is_sorted,is_sorted_until,max_element,min_element,minmax_element,mismatch,scatter,scatter_if,sequence,swap_ranges,tabulate}'
    where: iterators
    dereferences: true
  - name: 'thrust::{merge,reduce,sort,stable_sort,unique,inclusive_scan,exclusive_scan,set_difference,set_intersection,set_symmetric_difference,set_union}{,_by_key,_by_key_copy,_copy,_count,_into}'
    where: iterators
    dereferences: true
  - name: 'thrust::{partition,stable_partition,remove,replace,reverse,shuffle,transform,uninitialized}{,_if,_copy,_copy_if,_copy_n,_fill,_fill_n,_point,_reduce,_inclusive_scan,_exclusive_scan}'
    where: iterators
    dereferences: true
spaces:
  # A counting iterator suits any system.
  both: ['thrust::{universal_*,counting_iterator,constant_iterator,discard_iterator}']
  host:
    - 'thrust::{host,seq,detail::seq_t}'
    - 'thrust::system::{cpp,omp,tbb}::detail::{par_t,tag}'
  device:
    - 'thrust::{device,device_ptr,device_vector,device_allocator}'
    - 'thrust::{cuda_cub,hip_rocprim}::{par_t,par_nosync_t,tag,execute_on_stream*}'
handles:
  - {name: 'thrust::device_vector', default: device, allocator: 1, accessors: [data, begin, end, cbegin, cend], transfers: true}
  - {name: 'thrust::detail::normal_iterator', elements: wrapped, transfers: true}
  - {name: 'thrust::device_ptr', elements: wrapped, accessors: [get], transfers: true}
  - {name: 'thrust::host_vector', default: host, allocator: 1, accessors: [data, front, back, begin, end, cbegin, cend]}
host-owning:
  - name: 'thrust::{device_vector,host_vector,detail::vector_base}'
    remedy: "use 'thrust::raw_pointer_cast(v.data())' of a device vector"
threads:
  number: ['thrust::complex']
calls:
  - {name: 'thrust::{raw_pointer_cast,device_pointer_cast}', memory: same}
  - {name: 'thrust::{max_element,min_element,find,find_if,find_if_not,lower_bound,upper_bound}', memory: same}
  - {name: 'thrust::{,device_}reference::operator&', memory: same}
  - {name: 'thrust::{,iterator_facade::}operator{+,-}', memory: same}
  - {name: 'thrust::device_malloc', memory: device}
  - {name: 'thrust::device_free', frees: true}
device-api: ['thrust::*', '{,hip}cub::*']
host-api: ['thrust::{device_vector,host_vector,detail::vector_base}::*']
shapes:
  vector: ['thrust::{device_vector,host_vector}']
  size: ['thrust::detail::vector_base::size']
  data: ['thrust::detail::vector_base::data']
  same: ['thrust::{raw_pointer_cast,pointer::get}']
  resize: ['thrust::detail::vector_base::resize']
  keeps: ['thrust::detail::vector_base::{begin,end}']
value-operators:
  - {name: 'thrust::{reduce,inclusive_scan,exclusive_scan}', operator: '+'}
  - {name: 'thrust::{sort,stable_sort,sort_by_key,stable_sort_by_key,min_element,max_element}', operator: '<'}
  - {name: 'thrust::{unique,count,find}', operator: '=='}
flow:
  - {name: 'thrust::device_vector', does: owner}
  - {name: 'thrust::{detail::vector_base::data,pointer::get}', does: pointer}
  - {name: '{,hip}cub::Device*::*', does: may-enqueue}
  - {name: 'thrust::{cuda_cub,hip_rocprim}::{par_nosync_t,execute_on_stream_nosync}', does: may-enqueue}
