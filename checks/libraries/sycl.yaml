format: 1
library: SYCL
names: ['{,cl::,hipsycl::}sycl::*']
markers:
  required: false
macros:
  kernels: [single_task, parallel_for_work_group]
  gpu-if: [SYCL_LANGUAGE_VERSION]
  device-pass-if: [__SYCL_DEVICE_ONLY__]
launchers:
  - {name: '{,cl::,hipsycl::}sycl::{handler,queue}::{parallel_for,parallel_for_work_group,single_task}'}
  - {name: '{,cl::,hipsycl::}sycl::reduction', dereferences: true}
  - {name: 'sycl::ext::oneapi::experimental::{parallel_for,single_task,nd_launch}'}
  - {name: '{,cl::,hipsycl::}sycl::{handler::host_task,queue::submit}', where: host}
spaces:
  both: ['{,cl::,hipsycl::}sycl::usm_allocator', '{,cl::,hipsycl::}sycl::usm::alloc::{host,shared}']
  device: ['{,cl::,hipsycl::}sycl::usm::alloc::device']
capturable: ['{,cl::,hipsycl::}sycl::{accessor*,[!h]*accessor*,stream,*sampler*,multi_ptr,vec,marray}']
capturable-if: ['sycl::is_device_copyable']
device-globals: ['sycl::ext::oneapi::experimental::device_global']
handles:
  - {name: 'sycl::span', elements: wrapped, accessors: [data, begin, end, front, back]}
host-owning:
  - {name: '{,cl::,hipsycl::}sycl::buffer', remedy: 'use an accessor'}
  - {name: '{,cl::,hipsycl::}sycl::host_accessor', remedy: "make an 'accessor' in the command group"}
  - {name: '{,cl::,hipsycl::}sycl::{queue,context,device,event}'}
calls:
  - {name: '{,cl::,hipsycl::}sycl::{malloc,aligned_alloc}_device', memory: device}
  - {name: '{,cl::,hipsycl::}sycl::{malloc,aligned_alloc}_{shared,host}', memory: both}
  - {name: '{,cl::,hipsycl::}sycl::{malloc,aligned_alloc}', memory: spelled}
  - {name: '{,cl::,hipsycl::}sycl::{queue,handler}::memcpy', to: 0, from: 1}
  - {name: '{,cl::,hipsycl::}sycl::{queue,handler}::copy', to: 1, from: 0}
  - {name: '{,cl::,hipsycl::}sycl::atomic_ref::atomic_ref', accesses: [0]}
  - {name: '{,cl::,hipsycl::}sycl::free', frees: true}
device-api: ['{,cl::,hipsycl::}sycl::*']
waits: ['{,cl::,hipsycl::}sycl::*::wait*']
shapes:
  tuple: ['{,cl::,hipsycl::}sycl::{range,id,item}']
  work-items: ['{,cl::,hipsycl::}sycl::nd_range']
  buffer: ['{,cl::,hipsycl::}sycl::{accessor,local_accessor,local_accessor_base,*::AccessorSubscript}']
  element: ['{,cl::,hipsycl::}sycl::{id::get,item::get_id}', '{,cl::,hipsycl::}sycl::detail::array::{get,operator\[]}']
  thread-index: ['{,cl::,hipsycl::}sycl::{nd_item,group}::get_local_id']
  block-index: ['{,cl::,hipsycl::}sycl::{nd_item::get_group,group::get_group_id}']
  block-size: ['{,cl::,hipsycl::}sycl::{nd_item,group}::get_local_range']
  grid-size: ['{,cl::,hipsycl::}sycl::{nd_item,group}::get_group_range']
  global-index: ['{,cl::,hipsycl::}sycl::nd_item::get_global_id']
  global-size: ['{,cl::,hipsycl::}sycl::nd_item::get_global_range']
  allocate: ['{,cl::,hipsycl::}sycl::malloc_{device,shared,host}']
  loop: ['{,cl::,hipsycl::}sycl::{handler,queue}::parallel_for']
to-device: 'T *copy = sycl::malloc_device<T>(n, queue); queue.copy({0}, copy, n).wait();'
to-host: 'queue.copy({0}, copy, n).wait();'
result: 'T *result = sycl::malloc_shared<T>(1, queue); ... queue.wait(); {0} = *result;'
threads:
  flat: ['{,cl::,hipsycl::}sycl::{handler,queue}::parallel_for']
  barrier: ['{,cl::,hipsycl::}sycl::nd_item::barrier']
  group-barrier: ['{,cl::,hipsycl::}sycl::group_barrier']
  whole-block: ['{,cl::,hipsycl::}sycl::group']
  lock: ['{,cl::,hipsycl::}sycl::atomic_{fence,ref::exchange,ref::compare_exchange*}']
  harmless: ['{,cl::,hipsycl::}sycl::{atomic_ref::*,nd_item::get_*,group::get_*,group::leader}']
  shared: ['{,cl::,hipsycl::}sycl::local_accessor{,_base}']
  remedy:
    barrier: 'sycl::group_barrier({0}.get_group())'
    reduce: 'sycl::reduction, or by an atomic_ref'
flow:
  - {name: '{,cl::,hipsycl::}sycl::queue', does: unordered-queue, unless: property_list}
  - {name: '{,cl::,hipsycl::}sycl::event', does: event}
  - {name: '{,cl::,hipsycl::}sycl::{queue,event}::wait{,_and_throw}', does: wait}
  - {name: '{,cl::,hipsycl::}sycl::queue::submit', does: submit, side: host, remedy: '{0}.wait()'}
  - {name: '{,cl::,hipsycl::}sycl::handler::depends_on', does: depend}
  - {name: '{,cl::,hipsycl::}sycl::{queue,handler}::{parallel_for,single_task,memcpy,copy}', does: enqueue, side: host, remedy: '{0}.wait()'}
  - {name: '{,cl::,hipsycl::}sycl::{queue,handler}::{memset,fill}', does: enqueue, side: host, writes: [0], remedy: '{0}.wait()'}
  - {name: 'sycl::ext::*::begin_recording', does: capture}
  - {name: 'sycl::ext::*::end_recording', does: end-capture}
  - {name: 'sycl::{queue,handler}::ext_oneapi_graph', does: replay}
  - {name: '{,cl::,hipsycl::}sycl::reduction', does: reducer}
  - {name: '{,cl::,hipsycl::}sycl::free', does: free}
  - {name: '{,cl::,hipsycl::}sycl::{range::range,nd_range::nd_range,malloc_device,malloc_shared,malloc_host}', does: quiet}
