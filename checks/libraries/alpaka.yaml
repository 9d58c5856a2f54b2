format: 1
library: alpaka
names: ['alpaka::*']
markers:
  host-device: ['ALPAKA_FN_{,HOST_}ACC']
  device: ['ALPAKA_STATIC_ACC_MEM_{CONSTANT,GLOBAL}']
  function: ALPAKA_FN_HOST_ACC
  device-function: ALPAKA_FN_ACC
macros:
  own: ['ALPAKA_*']
  gpu-if: ['ALPAKA_ACC_{GPU_CUDA,GPU_HIP,SYCL}_ENABLED']
  not-nvcc-if: [ALPAKA_ACC_GPU_HIP_ENABLED, ALPAKA_ACC_SYCL_ENABLED]
  assertions: ['ALPAKA_ASSERT*']
launchers:
  - {name: 'alpaka::exec', where: template-policy, kernel: 2, dereferences: true}
  - {name: 'alpaka::createTaskKernel', where: template-policy, kernel: 1, dereferences: true, deferred: true}
spaces:
  host: ['alpaka::{Acc,Tag}Cpu{Serial,Threads,Omp2Blocks,Omp2Threads,TbbBlocks}']
  device: ['alpaka::{Acc,Tag}Gpu*', 'alpaka::ExampleDefaultAcc']
device-api: ['alpaka::*']
host-api: ['alpaka::{allocBuf,allocAsyncBuf,allocMappedBuf,memcpy,memset,getPtrNative,exec,enqueue,wait}']
waits: ['alpaka::{wait,enqueue,memcpy,memset}']
