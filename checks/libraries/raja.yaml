format: 1
library: RAJA
names: ['RAJA::*', 'camp::*']
markers:
  host-device: [RAJA_HOST_DEVICE, CAMP_HOST_DEVICE]
  device: [RAJA_DEVICE, RAJA_TEAM_SHARED, CAMP_DEVICE]
  host: [RAJA_HOST]
  function: RAJA_HOST_DEVICE
  device-function: RAJA_DEVICE
macros:
  own: ['RAJA_*', 'CAMP_*']
  gpu-if: ['RAJA_ENABLE_{CUDA,HIP,SYCL,TARGET_OPENMP}', 'RAJA_{GPU,CUDA,HIP,SYCL}_ACTIVE']
  device-pass-if: ['RAJA_{DEVICE_CODE,GPU_DEVICE_COMPILE_PASS_ACTIVE}']
  not-nvcc-if: [RAJA_ENABLE_HIP, RAJA_ENABLE_SYCL, RAJA_ENABLE_TARGET_OPENMP]
  assertions: ['RAJA_ABORT_OR_THROW']
launchers:
  - {name: 'RAJA::{,expt::}{forall,forall_Icount,launch}', where: template-policy}
  - {name: 'RAJA::kernel{,_param,_resource,_param_resource}', where: template-policy}
  - {name: 'RAJA::{,stable_}sort{,_pairs}', where: template-policy}
  - {name: 'RAJA::{in,ex}clusive_scan{,_inplace}', where: template-policy}
spaces:
  host:
    - 'RAJA::policy::{sequential,simd,loop,tbb}::*'
    - 'RAJA::{,policy::omp::}omp_{parallel,for,launch,reduce}*'
    - 'camp::resources::Host'
    - 'RAJA::{,expt::}ExecPlace::HOST'
  device:
    - 'RAJA::{,policy::*::}{cuda,hip,sycl}_{exec,launch}*'
    - 'RAJA::{,policy::omp::}omp_target_*'
    - 'RAJA::statement::{Cuda,Hip,Sycl}Kernel*'
    - 'RAJA::{,expt::}ExecPlace::DEVICE'
    - 'camp::resources::{Cuda,Hip,Sycl,MemoryAccess::Device}'
  both: ['camp::resources::MemoryAccess::{Pinned,Managed}', 'RAJA::{cuda,hip,sycl}_reduce*', 'RAJA::{,policy::omp::}omp_target_reduce']
handles:
  - {name: 'RAJA::internal::{,Typed}ViewBase', elements: wrapped, accessors: [get_data]}
  - {name: 'RAJA::Span', elements: wrapped, accessors: [data, begin, end, cbegin, cend, front, back]}
  # A reducer for the host keeps its result there.
  - {name: 'RAJA::Reduce{Sum,Min,Max,MinLoc,MaxLoc,BitOr,BitAnd}', allocator: 0, operations: ['operator+=', 'operator|=', 'operator&=', min, max, minloc, maxloc]}
  - {name: 'RAJA::AtomicViewWrapper', elements: wrapped}
capturable: ['RAJA::*Reduce*']
calls:
  - {name: 'camp::resources::Host::{allocate,calloc}', memory: spelled, unless: 1}
  - {name: 'camp::resources::{Cuda,Hip,Sycl}::{allocate,calloc}', memory: spelled}
  - {name: 'camp::resources::Resource::{allocate,calloc}', memory: unknown}
  - {name: 'camp::resources::*::memcpy', to: 0, from: 1}
  - {name: 'RAJA::{make_span,make_view,make_atomic_view,Span::slice,Span::first,Span::last,Span::subspan}', memory: same}
  - {name: 'RAJA::atomic{Load,Store,Add,Sub,Min,Max,Inc,Dec,And,Or,Xor,Exchange,CAS}', accesses: [0]}
  - {name: 'RAJA::AtomicRef::AtomicRef', accesses: [0]}
device-api: ['RAJA::*', 'camp::*']
host-api: ['RAJA::Reduce{Sum,Min,Max,MinLoc,MaxLoc,BitOr,BitAnd}::{get,getLoc}', 'camp::resources::{Host,Resource}::*']
shapes:
  layout-view: ['RAJA::internal::{,Typed}ViewBase', 'RAJA::View']
  tuple: ['{RAJA,camp}::make_tuple', 'RAJA::{Layout,detail::LayoutBase_impl}', 'RAJA::{,expt::}{Teams,Threads}']
  blocks: ['RAJA::LaunchParams', 'RAJA::expt::Grid']
  range: ['RAJA::{TypedRangeSegment,make_range}']
  irregular: ['RAJA::statement::{If,Hyperplane}', 'RAJA::{,internal::}LambdaArg']
  minimum: ['RAJA::min']
  maximum: ['RAJA::max']
  loop: ['RAJA::{,expt::}{forall,loop,launch}', 'RAJA::kernel']
abort: RAJA_ABORT_OR_THROW
to-device: 'T *copy = resource.allocate<T>(n); resource.memcpy(copy, {0}, n * sizeof(T));'
to-host: 'resource.memcpy(copy, {0}, n * sizeof(T)); resource.wait();'
threads:
  flat: ['RAJA::{,expt::}{forall,launch}']
  over-x: ['RAJA::{,policy::*::}{cuda,hip}_thread_x_{loop,direct}']
  over-y: ['RAJA::{,policy::*::}{cuda,hip}_thread_y_{loop,direct}']
  over-z: ['RAJA::{,policy::*::}{cuda,hip}_thread_z_{loop,direct}']
  over-blocks: ['RAJA::{,policy::*::}{cuda,hip}_block_x_{loop,direct}']
  over-grid: ['RAJA::{,policy::*::}{cuda,hip}_global_{thread_x,x_loop,x_direct}']
  serial: ['RAJA::policy::{sequential::seq_exec,loop::loop_exec}']
  barrier: ['RAJA::*LaunchContext*::teamSync']
  lock: ['RAJA::atomic{Exchange,CAS}']
  atomic: ['RAJA::atomic*']
  harmless: ['RAJA::*Reduce*::*']
  remedy:
    atomic: 'RAJA::atomicAdd<RAJA::auto_atomic>(&{0}, {1})'
    barrier: '{0}.teamSync()'
    reduce: 'RAJA::ReduceSum'
