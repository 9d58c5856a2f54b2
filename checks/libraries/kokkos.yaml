format: 1
library: Kokkos
names: ['Kokkos::*', 'desul::*']
markers:
  host-device:
    - 'KOKKOS_{,CLASS_}LAMBDA'
    - 'KOKKOS_{,INLINE_,FORCEINLINE_,RELOCATABLE_,DEFAULTED_}FUNCTION'
    - 'KOKKOS_IMPL_{,INLINE_,FORCEINLINE_}FUNCTION'
    - 'KOKKOS_INLINE_FUNCTION_DELETED'
  device: [KOKKOS_IMPL_DEVICE_FUNCTION]
  function: KOKKOS_FUNCTION
  inline-function: KOKKOS_INLINE_FUNCTION
  lambda: KOKKOS_LAMBDA
  class-lambda: KOKKOS_CLASS_LAMBDA
macros:
  kernels: ['KOKKOS_{,CLASS_}LAMBDA', 'parallel_{for,reduce,scan}']
  own: ['KOKKOS_*']
  gpu-if: ['KOKKOS_ENABLE_{CUDA,HIP,SYCL,OPENACC,OPENMPTARGET,CUDA_LAMBDA}']
  device-pass-if: ['KOKKOS_ACTIVE_EXECUTION_MEMORY_SPACE_{CUDA,HIP_GPU,SYCL}']
  host-pass-if: [KOKKOS_ACTIVE_EXECUTION_MEMORY_SPACE_HOST]
  host-only: [KOKKOS_IF_ON_HOST]
  device-only: [KOKKOS_IF_ON_DEVICE]
  not-nvcc-if: [KOKKOS_ENABLE_HIP, KOKKOS_ENABLE_SYCL, KOKKOS_ENABLE_OPENMPTARGET, KOKKOS_ENABLE_OPENACC]
  assertions: ['KOKKOS_{ASSERT,EXPECTS,ENSURES}', 'KOKKOS_IMPL_*{VERIFY,PRINTF}*']
launchers:
  - {name: 'Kokkos::parallel_{for,reduce,scan}', where: policy}
  - {name: 'Kokkos::*::then{,_parallel_for,_parallel_reduce}', where: policy, deferred: true}
  - {name: 'Kokkos::*::then_host', where: host, deferred: true}
  - {name: 'Kokkos::sort', where: policy}
  - name: 'Kokkos::Experimental::{adjacent_difference,adjacent_find,all_of,any_of,none_of,copy_if,count_if,equal,find_end,find_first_of,find_if,find_if_not,for_each,for_each_n,generate,generate_n,is_partitioned,is_sorted,is_sorted_until,lexicographical_compare,max_element,min_element,minmax_element,mismatch,partition_copy,partition_point,reduce,remove_if,remove_copy_if,replace_if,replace_copy_if,search,search_n,sort_by_key,unique,unique_copy}'
    where: policy
  - {name: 'Kokkos::Experimental::{transform,transform_reduce,*clusive_scan}', where: policy}
functor-methods: [init, join, final]
spaces:
  unknown: ['*::scratch_memory_space', 'Kokkos::{ScratchMemorySpace,AnonymousSpace}']
  both: ['Kokkos::*{Shared,UVM,Managed,HostPinned,HostUSM,SharedUSM}Space']
  host:
    - 'Kokkos::{Serial,OpenMP,Threads,HostSpace,DefaultHostExecutionSpace}'
    - 'Kokkos::Experimental::{HPX,HBWSpace}'
    - '{Kokkos::*,typename}::{HostMirror,host_mirror_type,host_mirror_space,HostMirrorSpace,t_host*}'
  device:
    - 'Kokkos::DefaultExecutionSpace'
    - 'Kokkos::{,Experimental::}{Cuda,HIP,SYCL,OpenACC,OpenMPTarget}{,Space,DeviceUSMSpace}'
  nested:
    - 'Kokkos::{Team,Thread}*Range'
    - 'Kokkos::Impl::*{RangeBoundariesStruct,TeamMember}'
    - 'Kokkos::*::member_type'
  queries: ['Kokkos::{,Impl::}{SpaceAccessibility,MemorySpaceAccess}']
  of-functor: [execution_space, device_type]
  default: Kokkos::DefaultExecutionSpace
  of-class: [memory_space, device_type]
teams:
  policies: ['Kokkos::TeamPolicy']
  once: ['Kokkos::single']
  combiners:
    - '{Kokkos,desul}::atomic_{,fetch_}{add,sub,mul,div,min,max,and,or,xor,inc,dec,increment,decrement}{,_fetch}'
    - 'Kokkos::*::{team_reduce,team_scan,team_broadcast,vector_reduce}'
    - 'Kokkos::*::{AtomicDataElement,ScatterValue}::operator?='
  reduce: 'Kokkos::parallel_reduce'
  scan: 'Kokkos::parallel_scan'
  reducers:
    '*': 'Kokkos::Prod'
    '<': 'Kokkos::Min'
    '>': 'Kokkos::Max'
    '&&': 'Kokkos::LAnd'
    '||': 'Kokkos::LOr'
    '&': 'Kokkos::BAnd'
    '|': 'Kokkos::BOr'
handles:
  - name: 'Kokkos::{,Experimental::}{View,DynRankView,OffsetView,DynamicView}'
    default: device
    checks-side: true
    unmanaged: Unmanaged
    accessors: [data, access]
    queries: [extent, extent_int, static_extent, size, span, span_is_contiguous, rank, rank_dynamic, layout, stride,
              stride_0, stride_1, stride_2, stride_3, label, is_allocated, use_count, begin, end]
    host-copy: 'Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), {0})'
    device-copy: 'Kokkos::create_mirror_view_and_copy(Kokkos::DefaultExecutionSpace::memory_space(), {0})'
  - {name: 'Kokkos::DualView', default: device}
  # A DualView whose subscript takes the host's side.
  - {name: 'Kokkos::vector', default: device, transfers: true}
  - {name: 'Kokkos::UnorderedMap', default: device, allocator: 2, operations: [insert, erase, find, exists, value_at, key_at, valid_at]}
  - {name: 'Kokkos::{,Const}Bitset', default: device, allocator: 0, operations: [set, reset, test, find_any_set_near, find_any_unset_near]}
  - {name: 'Kokkos::Random_XorShift{64,1024}_Pool', default: device, allocator: 0, operations: [get_state, free_state]}
  - {name: 'Kokkos::MemoryPool', default: device, allocator: 0, operations: [allocate, deallocate]}
  - {name: 'Kokkos::Experimental::Impl::RandomAccessIterator', elements: wrapped}
  - {name: 'Kokkos::mdspan', elements: wrapped, accessors: [data_handle]}
  - {name: 'Kokkos::Array', elements: inline, accessors: [data]}
capturable:
  - 'Kokkos::*{View,UnorderedMap,Bitset,_Pool,UniqueToken,StaticCrsGraph,Crs,MemoryPool,ErrorReporter,vector}'
  - 'Kokkos::{,Experimental::}{Serial,OpenMP,Threads,HPX,Cuda,HIP,SYCL,*Policy,*Space,*Scheduler,*Future}'
  - 'Kokkos::Impl::*'
calls:
  - {name: 'Kokkos::{,Experimental::}create_mirror', memory: spelled, default: host, mirror: separate, refresh: 'Kokkos::deep_copy'}
  - {name: 'Kokkos::{,Experimental::}create_mirror_view', memory: spelled, default: host, mirror: aliased, refresh: 'Kokkos::deep_copy'}
  - {name: 'Kokkos::{,Experimental::}create_mirror_view_and_copy', memory: spelled, default: host, mirror: copied, refresh: 'Kokkos::deep_copy'}
  - {name: 'Kokkos::{,Experimental::}{subview,subdynrankview,submdspan,begin,end,cbegin,cend}', memory: same}
  - {name: 'Kokkos::Experimental::Impl::RandomAccessIterator::operator{+,-}', memory: same}
  - {name: 'Kokkos::{View::to_mdspan,view_wrap}', memory: same}
  - {name: 'typename::{execution_space,memory_space,device_type}', memory: same}
  - {name: 'Kokkos::DualView::{d_view,view_device}', memory: same}
  - {name: 'Kokkos::DualView::h_view', memory: host, counterpart: d_view}
  - {name: 'Kokkos::DualView::view_host', memory: host, counterpart: view_device}
  - {name: 'Kokkos::DualView::view', memory: spelled}
  - {name: 'Kokkos::kokkos_{malloc,realloc}', memory: spelled, default: device}
  - {name: 'Kokkos::kokkos_free', frees: true}
  - {name: 'Kokkos::{,Experimental::}deep_copy', to: 0, from: 1}
  - {name: 'Kokkos::{resize,realloc}'}
  - {name: 'Kokkos::atomic_*', accesses: [0]}
  - {name: 'Kokkos::{Sum,Prod,Min,Max,LAnd,LOr,BAnd,BOr,MinLoc,MaxLoc,MinMax,MinMaxLoc}', reduces: 0}
# Much of the device API is unmarked in the CPU back ends.
device-api: ['Kokkos::*', 'desul::*']
printers: ['Kokkos::printf']
host-api:
  - 'Kokkos::{fence,deep_copy,resize,realloc,initialize,finalize,kokkos_malloc,kokkos_free}'
  - 'Kokkos::create_mirror*'
  - 'Kokkos::{kokkos_realloc,is_initialized,is_finalized,device_id,num_devices,num_threads,view_alloc,fill_random,sort}'
  - 'Kokkos::Experimental::{create_scatter_view,contribute,sort_by_key,partition_space,create_graph}'
  - 'Kokkos::{View,Experimental::DynamicView}::label'
  - 'Kokkos::DualView::{sync*,modify*,need_sync*,clear_sync_state,resize,realloc}'
  - 'Kokkos::UnorderedMap::{size,clear,rehash,failed_insert,reset_failed_insert_flag,erasable,begin_erase,end_erase,create_copy_view}'
  - 'Kokkos::{,Const}Bitset::{count,clear}'
  - 'Kokkos::Experimental::ScatterView::{subview,contribute_into,reset,reset_except,resize,realloc}'
  - 'Kokkos::Experimental::DynamicView::resize_serial'
  - 'Kokkos::BinSort::{create_permute_vector,sort}'
  - 'Kokkos::{Timer,Profiling,ScopeGuard}::*'
  - 'Kokkos::{Serial,OpenMP,Threads}::fence'
  - 'Kokkos::{RangePolicy::RangePolicy,MDRangePolicy::MDRangePolicy,TeamPolicy::TeamPolicy}'
waits: ['Kokkos::{,*::}{fence,finalize}', 'Kokkos::{,Experimental::}deep_copy']
shapes:
  view: ['Kokkos::{View,DynRankView,DualView}']
  fixed-size: ['Kokkos::Array']
  tuple: ['Kokkos::{pair,make_pair}']
  range: ['Kokkos::{RangePolicy,MDRangePolicy,TeamThreadRange,TeamVectorRange,ThreadVectorRange}']
  teams: ['Kokkos::TeamPolicy']
  whole: ['Kokkos::{,Impl::}ALL_t']
  element: ['Kokkos::{View,DynRankView}::{access,operator(),operator\[]}']
  extent: ['Kokkos::{View,DynRankView,DualView}::extent{,_int}']
  size: ['Kokkos::{View,DynRankView,Array}::size']
  data: ['Kokkos::{View,Array}::data']
  same:
    - 'Kokkos::create_mirror{,_view,_view_and_copy}'
    - 'Kokkos::DualView::{d_view,h_view,view,view_device,view_host}'
    - 'Kokkos::*Policy*::set_{chunk,scratch}_size'
    - 'Kokkos::Experimental::require'
  slice: ['Kokkos::subview']
  resize: ['Kokkos::{resize,realloc}', 'Kokkos::DualView::{resize,realloc}']
  allocate: ['Kokkos::kokkos_malloc']
  minimum: ['Kokkos::min']
  maximum: ['Kokkos::max']
  loop: ['Kokkos::parallel_{for,reduce,scan}', 'Kokkos::*::then_parallel_{for,reduce}']
  thread-index: ['Kokkos::Impl::*::team_rank']
  block-index: ['Kokkos::Impl::*::league_rank']
  block-size: ['Kokkos::Impl::*Member::team_size']
  grid-size: ['Kokkos::Impl::*Member::league_size']
  keeps: ['Kokkos::DualView::{sync,modify}*']
layouts:
  views: ['Kokkos::{View,DualView}']
  first-fastest: ['Kokkos::LayoutLeft']
  last-fastest: ['Kokkos::LayoutRight']
  strided: ['Kokkos::LayoutStride']
  queries: ['Kokkos::View::{stride*,span_is_contiguous}']
value-operators:
  - {name: 'Kokkos::parallel_{reduce,scan}', operator: '+=', on-result: true, unless: join}
  - {name: 'Kokkos::Sum', operator: '+='}
  - {name: 'Kokkos::Prod', operator: '*='}
  - {name: 'Kokkos::{Min,MinLoc}', operator: '<'}
  - {name: 'Kokkos::{Max,MaxLoc}', operator: '>'}
instead:
  - name: '{,std::}{*ostream,puts,fputs,putchar,fprintf}'
    remedy: "print with 'Kokkos::printf', or before Kokkos 4.2 with 'printf'"
  - name: '{,std::}{rand,srand,random,drand48,*_engine,*_distribution}'
    remedy: "draw from a 'Kokkos::Random_XorShift64_Pool<>': 'auto state = pool.get_state(); x = state.drand(); pool.free_state(state);'"
  - name: 'std::{vector,valarray,deque,list}'
    remedy: "use 'Kokkos::Array<T, N>' for a fixed size, or a row of a View that the host allocates"
  - name: '{,std::}{exit,abort,terminate}'
    remedy: "call 'Kokkos::abort'"
abort: 'Kokkos::abort'
to-device: 'Kokkos::View<T *> copy("copy", n); Kokkos::deep_copy(copy, Kokkos::View<const T *, Kokkos::HostSpace>({0}, n));'
to-host: 'auto copy = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), Kokkos::View<const T *>({0}, n));'
result: 'Kokkos::View<T> result("result"); ... Kokkos::deep_copy({0}, result);'
threads:
  number: ['Kokkos::complex']
  flat: ['Kokkos::parallel_for', 'Kokkos::*::then_parallel_for']
  collective: ['Kokkos::parallel_{reduce,scan}', 'Kokkos::*::then_parallel_reduce']
  over-x: ['Kokkos::TeamThreadRange']
  over-lanes: ['Kokkos::{ThreadVectorRange,PerThread}']
  over-team: ['Kokkos::{TeamVectorRange,PerTeam}']
  barrier: ['Kokkos::*::{team_barrier,team_reduce,team_scan,team_broadcast}']
  lock: ['{Kokkos,desul}::{atomic_exchange,atomic_compare_exchange*}', 'Kokkos::{memory,load,store}_fence', 'Kokkos::*::UniqueToken::acquire']
  atomic: ['{Kokkos,desul}::atomic_{,fetch_}{add,sub,mul,div,min,max,and,or,xor,inc,dec,increment,decrement}{,_fetch}']
  harmless: ['{Kokkos,desul}::atomic_*', 'Kokkos::Random_*::*', 'Kokkos::*::{AtomicDataElement,ScatterValue,ScatterAccess,ScatterView}::*', 'Kokkos::{,*::}{abort,printf}']
  scratch: ['Kokkos::*::{team_scratch,team_shmem}', 'Kokkos::ScratchMemorySpace::get_shmem*']
  thread-scratch: ['Kokkos::*::thread_scratch']
  remedy:
    atomic: 'Kokkos::atomic_add(&{0}, {1})'
    barrier: '{0}.team_barrier()'
    once: 'Kokkos::single(Kokkos::PerTeam(team), [&] { ... })'
    reduce: 'Kokkos::parallel_reduce'
flow:
  - {name: 'Kokkos::{View,DynRankView}', does: counted, unless: is_unmanaged, remedy: 'Kokkos::finalize'}
  - {name: 'Kokkos::DualView', does: marked-pair, remedy: 'Kokkos::finalize'}
  - {name: 'Kokkos::{,*::}fence', does: wait}
  - {name: 'Kokkos::finalize', does: finalize}
  - {name: 'Kokkos::parallel_for', does: enqueue, remedy: 'Kokkos::fence()'}
  - {name: 'Kokkos::parallel_{reduce,scan}', does: reduce, remedy: 'Kokkos::fence()'}
  - {name: 'Kokkos::deep_copy', does: enqueue, queue: 0, remedy: 'Kokkos::fence()'}
  - {name: 'Kokkos::{sort,Experimental::reverse,Experimental::replace}', does: access, reads: [0], writes: [0]}
  - {name: 'Kokkos::{fill_random,Experimental::fill}', does: access, writes: [0]}
  - {name: 'Kokkos::Experimental::{copy,reverse_copy,inclusive_scan,exclusive_scan}', does: access, reads: [0], writes: [1]}
  - {name: 'Kokkos::{realloc,resize,DualView::realloc}', does: reallocate}
  - {name: 'Kokkos::Experimental::partition_space', does: create}
  - {name: 'Kokkos::DualView::{h_view,view_host}', does: half, side: host}
  - {name: 'Kokkos::DualView::{d_view,view_device}', does: half, side: device}
  - {name: 'Kokkos::DualView::view', does: half}
  - {name: 'Kokkos::DualView::modify_host', does: mark, side: host, remedy: modify_host}
  - {name: 'Kokkos::DualView::modify_device', does: mark, side: device, remedy: modify_device}
  - {name: 'Kokkos::DualView::modify', does: mark}
  - {name: 'Kokkos::DualView::sync_host', does: sync, side: host, remedy: sync_host}
  - {name: 'Kokkos::DualView::sync_device', does: sync, side: device, remedy: sync_device}
  - {name: 'Kokkos::DualView::sync', does: sync}
  - {name: 'Kokkos::DualView::{extent,extent_int,span,is_allocated,need_sync*}', does: quiet}
  - {name: 'Kokkos::{RangePolicy,MDRangePolicy,TeamPolicy}::{RangePolicy,MDRangePolicy,TeamPolicy,set_*_size,space}', does: quiet}
  - {name: 'Kokkos::{Serial::Serial,Cuda::Cuda,OpenMP::OpenMP,Timer::*,Profiling::*Region,PerTeam,PerThread}', does: quiet}
