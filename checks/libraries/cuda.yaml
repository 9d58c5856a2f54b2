# CUDA and HIP, whose runtimes differ only in their prefix.
format: 1
library: CUDA
names: ['cuda::*', 'cooperative_groups::*']
markers:
  device: [__device__, __global__, __constant__, __shared__]
  host: [__host__]
  managed: [__managed__]
  function: __host__ __device__
  device-function: __device__
macros:
  kernels: [__global__]
  gpu-if: ['__{CUDACC,NVCC,CUDA,HIPCC,HIP,CUDACC_EXTENDED_LAMBDA}__']
  device-pass-if: ['__{CUDA_ARCH,HIP_DEVICE_COMPILE}__']
  # A parse of the host's pass has the host's branch alone.
  host-only: ['NV_{IF,IF_ELSE,DISPATCH}_TARGET']
  device-only: ['NV_{IF,IF_ELSE,DISPATCH}_TARGET']
  not-nvcc-if: [__HIPCC__, __HIP_DEVICE_COMPILE__]
  reserved: ['{thread,block}Idx', '{block,grid}Dim', warpSize]
launchers:
  - {name: '{cuda,hip}Launch{,Cooperative}Kernel', kernel: 0, argument-array: 3}
  - {name: 'hipExtLaunchKernel', kernel: 0, argument-array: 3}
  - {name: 'cudaLaunchKernelEx', kernel: 1}
  - {name: 'cudaLaunchKernelExC', kernel: 1, argument-array: 2}
spaces:
  queries: ['{cuda,hip}MemoryType*', '{cuda,hip}{PointerAttribute*,DeviceProp*}']
capturable: ['cuda::{,std::}{atomic_ref,span,mdspan}']
handles:
  - {name: 'cuda::std::{span,mdspan}', elements: wrapped, accessors: [data, data_handle, begin, end, front, back]}
  - {name: 'cuda::std::__wrap_iter', elements: wrapped}
  - {name: 'cuda::std::array', elements: inline, accessors: [data, begin, end]}
calls:
  - {name: '{cuda,hip}Malloc{,Pitch}', memory: device, out: 0}
  # A pool may lie on the host.
  - {name: '{cuda,hip}MallocAsync', memory: device, out: 0, unless: 3}
  - {name: '{cuda,hip}MallocFromPoolAsync', memory: unknown, out: 0}
  - {name: '{cuMemAlloc_v2,cuMemAllocPitch_v2,cuMemAllocAsync,hipMemAllocPitch}', memory: device, out: 0}
  - {name: '{cuMemAllocManaged,cuMemAllocHost_v2,cuMemHostAlloc,cuMemHostGetDevicePointer_v2,hipMemAllocHost}', memory: both, out: 0}
  - {name: '{cuda,hip}GetSymbolAddress', memory: device, out: 0}
  - {name: '{cuda,hip}{MallocManaged,MallocHost,HostAlloc,HostMalloc,HostGetDevicePointer}', memory: both, out: 0}
  - {name: '{cudaHostRegister,hipHostRegister,cuMemHostRegister_v2}', registers: 0}
  - {name: '{cuda,hip}Memcpy{,Async,WithStream}', to: 0, from: 1, direction: 3}
  - {name: '{cuda,hip}Memcpy2D{,Async}', to: 0, from: 2, direction: 6}
  - {name: '{cuda,hip}MemcpyPeer{,Async}', to: 0, from: 2, to-side: device, from-side: device}
  - {name: '{cuda,hip}Memcpy{To,From}Symbol{,Async}', to: 0, from: 1}
  - {name: '{cu,hip}MemcpyHtoD{,Async}{,_v2}', to: 0, from: 1, to-side: device, from-side: host}
  - {name: '{cu,hip}MemcpyDtoH{,Async}{,_v2}', to: 0, from: 1, to-side: host, from-side: device}
  - {name: '{cu,hip}MemcpyDtoD{,Async}{,_v2}', to: 0, from: 1, to-side: device, from-side: device}
  - {name: '{cuda,hip}MemcpyHostToDevice', to-side: device, from-side: host}
  - {name: '{cuda,hip}MemcpyDeviceToHost', to-side: host, from-side: device}
  - {name: '{cuda,hip}MemcpyDeviceToDevice', to-side: device, from-side: device}
  - {name: '{cuda,hip}MemcpyHostToHost', to-side: host, from-side: host}
  - {name: 'cuMemFree{_v2,Host}', frees: true}
  - {name: '{cuda,hip}{Free,FreeAsync,FreeHost,HostFree}', frees: true}
  - {name: '{cuda,hip}{Memset,MemsetAsync,Memset2D,Memset2DAsync,MemPrefetchAsync,MemAdvise,HostUnregister,StreamAttachMemAsync}'}
  - {name: 'atomic{Add,Sub,Exch,Min,Max,Inc,Dec,CAS,And,Or,Xor}{,_*,NoRet}', accesses: [0]}
  - {name: 'cuda::{,std::}atomic_ref::atomic_ref', accesses: [0]}
  - {name: '__ldg', accesses: [0]}
  - {name: 'cuda::std::{span::subspan,span::first,span::last,__wrap_iter::operator+,__wrap_iter::operator-}', memory: same}
device-api: ['cuda::*', 'cooperative_groups::*']
not-nvcc-api: [abort]
predeclared:
  - '{rsqrt,rcbrt,rhypot,sinpi,cospi,sincospi,erfinv,erfcinv,erfcx,normcdf,normcdfinv,cyl_bessel_i0,cyl_bessel_i1,fdivide,powi}{,f}'
  - '{,r}norm{3d,4d}{,f}'
  - '{,r}norm{,f}/2'
  - '{u,ll,ull}{min,max}'
  - '{a,unsafeA,safeA}tomic{Add,Sub,Exch,Min,Max,Inc,Dec,CAS,And,Or,Xor}{,_block,_system}'
  - 'make_{int,uint,float,double}{2,3,4}'
  - '{clock64,__*}'
address-space-api:
  - '__{ldg,ldca,ldcg,ldcs,ldcv,ldlu,stcg,stcs,stwb,stwt,pipeline_memcpy_async}'
  - '__{isGlobal,isShared,isConstant,isGridConstant,isLocal,cvta_*,nv_*}'
waits: ['{cuda,hip}*{Synchronize,Query}', '{cuda,hip,cu}Memcpy*', 'cu{Ctx,Stream,Event}Synchronize']
shapes:
  fixed-size: ['cuda::std::array']
  tuple: [dim3]
  allocate: ['{cuda,hip}{Malloc,MallocAsync,MallocManaged,MallocHost,HostAlloc,HostMalloc}']
  minimum: [min]
  maximum: [max]
  grid-launch: ['{cuda,hip}Launch{,Cooperative}Kernel']
  thread-index: [threadIdx, __ockl_get_local_id]
  thread-rank: ['cooperative_groups::{,*::}thread_block::thread_rank']
  block-index: [blockIdx, __ockl_get_group_id]
  block-size: [blockDim, __ockl_get_local_size]
  grid-size: [gridDim, __ockl_get_num_groups]
instead:
  - name: '{,std::}{rand,srand,random,drand48,*_engine,*_distribution}'
    remedy: "give each thread a state of cuRAND or hipRAND: 'curand_init(seed, i, 0, &state); x = curand_uniform(&state);'"
abort: assert
to-device: 'cudaMalloc(&copy, bytes); cudaMemcpy(copy, {0}, bytes, cudaMemcpyHostToDevice);'
to-host: 'cudaMemcpy(copy, {0}, bytes, cudaMemcpyDeviceToHost);'
result: 'cudaMalloc(&result, bytes); ... cudaMemcpy(&{0}, result, bytes, cudaMemcpyDeviceToHost);'
threads:
  number: ['cuda::std::complex']
  barrier: ['__syncthreads*', '__barrier_sync*', 'cooperative_groups::{,*::}thread_block::sync']
  group-barrier: ['cooperative_groups::{,*::}sync']
  whole-block: ['cooperative_groups::{,*::}thread_block']
  warp-barrier: ['__syncwarp', '__{shfl,ballot,any,all,match}*']
  lock: ['atomic{Exch,CAS}*', '__threadfence*', '__nv_atomic_*']
  atomic: ['atomic{Add,Sub,Min,Max,Inc,Dec,And,Or,Xor}*']
  harmless: ['__{ldg,activemask,assert_fail}', 'cooperative_groups::{,*::}{this_thread_block,size}', 'tex{1D,2D,3D}*', 'curand*']
  remedy:
    atomic: 'atomicAdd(&{0}, {1})'
    barrier: '__syncthreads()'
flow:
  # They are meant for memory that the host uses at the same time.
  - {name: 'atomic*_system', does: quiet}
  - {name: '{cudaConfigureCall,__cudaPushCallConfiguration}', does: enqueue, queue: 3, remedy: 'cudaDeviceSynchronize()'}
  - {name: cudaMemcpyAsync, does: enqueue, queue: 4, remedy: 'cudaDeviceSynchronize()'}
  - {name: 'cudaMemcpy{To,From}SymbolAsync', does: enqueue, queue: 5, remedy: 'cudaDeviceSynchronize()'}
  - {name: cudaMemcpy2DAsync, does: enqueue, queue: 7, remedy: 'cudaDeviceSynchronize()'}
  - {name: cudaMemsetAsync, does: enqueue, queue: 3, writes: [0], remedy: 'cudaDeviceSynchronize()'}
  - {name: cudaMemset2DAsync, does: enqueue, queue: 5, writes: [0], remedy: 'cudaDeviceSynchronize()'}
  - {name: cudaMemcpyPeerAsync, does: enqueue, queue: 5, remedy: 'cudaDeviceSynchronize()'}
  - {name: 'cudaLaunch{,Cooperative}Kernel', does: enqueue, queue: 5, remedy: 'cudaDeviceSynchronize()'}
  - {name: 'cudaLaunchKernelEx{,C}', does: enqueue, remedy: 'cudaDeviceSynchronize()'}
  - {name: '{hipConfigureCall,__hipPushCallConfiguration}', does: enqueue, queue: 3, remedy: 'hipDeviceSynchronize()'}
  - {name: hipMemcpyAsync, does: enqueue, queue: 4, remedy: 'hipDeviceSynchronize()'}
  - {name: 'hipMemcpy{To,From}SymbolAsync', does: enqueue, queue: 5, remedy: 'hipDeviceSynchronize()'}
  - {name: hipMemcpy2DAsync, does: enqueue, queue: 7, remedy: 'hipDeviceSynchronize()'}
  - {name: hipMemsetAsync, does: enqueue, queue: 3, writes: [0], remedy: 'hipDeviceSynchronize()'}
  - {name: hipMemset2DAsync, does: enqueue, queue: 5, writes: [0], remedy: 'hipDeviceSynchronize()'}
  - {name: hipMemcpyPeerAsync, does: enqueue, queue: 5, remedy: 'hipDeviceSynchronize()'}
  - {name: 'hip{Launch,LaunchCooperative,ExtLaunch}Kernel', does: enqueue, queue: 5, remedy: 'hipDeviceSynchronize()'}
  - {name: '{cuda,hip}Memcpy', does: block}
  - {name: '{cuda,hip}Memset{,2D}', does: block, writes: [0]}
  - {name: '{cuda,hip}StreamBeginCapture{,ToGraph}', does: capture}
  - {name: '{cuda,hip}StreamEndCapture', does: end-capture}
  - {name: '{cuda,hip,cu}GraphLaunch', does: replay}
  - {name: '{cuda,hip}FreeAsync', does: free, queue: 1}
  - {name: '{cuda,hip}HostGetDevicePointer', does: pointer}
  - {name: '{cuda,hip}DeviceSynchronize', does: wait}
  - {name: '{cuda,hip}{Stream,Event}{Synchronize,Query}', does: wait, queue: 0}
  - {name: '{cuda,hip}StreamWaitEvent', does: depend, queue: 0}
  - {name: '{cuda,hip}StreamCreateWith{Flags,Priority}', does: create, queue: 0, if: 1}
  - {name: '{cuda,hip}{StreamCreate,EventCreate,EventCreateWithFlags}', does: create, queue: 0}
  - {name: '{cuda,hip}EventRecord', does: record, queue: 1}
  - {name: '{cuda,hip}{GetLastError,PeekAtLastError,GetErrorString,GetErrorName,EventDestroy,StreamDestroy}', does: quiet}
  - {name: '{cuda,hip}{GetDevice,GetDeviceCount,DeviceGetAttribute,GetDeviceProperties*}', does: quiet}
  - {name: '{nvtx,roctx}{Range,Mark}*', does: quiet}
  - {name: '{cu,hip}{blas,sparse,solver,fftExec,randGenerate}[A-Z]*', does: may-enqueue}
  - {name: 'roc{blas,sparse,solver}_*', does: may-enqueue}
  - {name: 'nccl[A-Z]*', does: may-enqueue}
