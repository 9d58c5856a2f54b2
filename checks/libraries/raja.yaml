format: 1
library: RAJA
names: ['RAJA::*', 'camp::*']
markers:
  host-device: [RAJA_HOST_DEVICE, CAMP_HOST_DEVICE]
  device: [RAJA_DEVICE, RAJA_TEAM_SHARED, CAMP_DEVICE]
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
    - 'RAJA::{,policy::omp::}omp_{parallel,for,launch}*'
    - 'camp::resources::Host'
  device:
    - 'RAJA::{,policy::*::}{cuda,hip,sycl}_{exec,launch}*'
    - 'RAJA::{,policy::omp::}omp_target_*'
    - 'RAJA::statement::{Cuda,Hip,Sycl}Kernel*'
handles:
  - {name: 'RAJA::internal::{,Typed}ViewBase', elements: wrapped, accessors: [get_data]}
capturable: ['RAJA::*Reduce*']
device-api: ['RAJA::*', 'camp::*']
shapes:
  layout-view: ['RAJA::internal::{,Typed}ViewBase', 'RAJA::View']
  tuple: ['{RAJA,camp}::make_tuple', 'RAJA::{Layout,detail::LayoutBase_impl}']
  range: ['RAJA::{TypedRangeSegment,make_range}']
  irregular: ['RAJA::statement::{If,Hyperplane}', 'RAJA::{,internal::}LambdaArg']
  minimum: ['RAJA::min']
  maximum: ['RAJA::max']
  loop: ['RAJA::{,expt::}{forall,loop}', 'RAJA::kernel']
