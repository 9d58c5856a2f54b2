format: 1
library: AMReX
names: ['amrex::*']
markers:
  host-device: [AMREX_GPU_HOST_DEVICE]
  device: ['AMREX_GPU_{DEVICE,CONSTANT,GLOBAL}', AMREX_DEVICE_GLOBAL_VARIABLE]
  host: [AMREX_GPU_HOST]
  managed: ['AMREX_GPU_{,DEVICE_}MANAGED']
  function: AMREX_GPU_HOST_DEVICE
  device-function: AMREX_GPU_DEVICE
macros:
  own: ['AMREX_*', 'BL_*']
  gpu-if: ['AMREX_USE_{GPU,CUDA,HIP,SYCL,DPCPP}']
  device-pass-if: [AMREX_DEVICE_COMPILE]
  host-only: [AMREX_IF_ON_HOST]
  device-only: [AMREX_IF_ON_DEVICE]
  not-nvcc-if: [AMREX_USE_HIP, AMREX_USE_SYCL, AMREX_USE_DPCPP]
  assertions: ['{AMREX,BL}_{,ALWAYS_}ASSERT*', 'AMREX_DEVICE_PRINTF']
  loops:
    - {name: 'AMREX_{HOST_DEVICE,LAUNCH_HOST_DEVICE}_*_FLAG', host-if: 'RunOn::Host'}
    - {name: 'AMREX_{,HOST_DEVICE_}{,PARALLEL_}FOR_{1,3,4}D'}
    - {name: 'AMREX_LAUNCH_{,HOST_}DEVICE_LAMBDA{,_DIM}'}
launchers:
  - {name: 'amrex::Loop*', where: host}
  - {name: 'amrex::{,experimental::}ParallelFor{,RNG,OMP}'}
  - {name: 'amrex::ParallelForSIMD', host-if-width: true}
  - {name: 'amrex::{For,HostDeviceFor,HostDeviceParallelFor,launch,single_task,ParReduce}'}
  - {name: 'amrex::{ReduceOps,Reducer}::eval'}
  - {name: 'amrex::Reduce::{Sum,Min,Max,MinMax,AnyOf}'}
  - {name: 'amrex::Reduce{Sum,Min,Max,LogicalAnd,LogicalOr,ToPlane,ToPlaneMF,ToPlaneMF2}'}
  - {name: 'amrex::{Gpu::fillAsync,Scan::PrefixSum,Partition,StablePartition}'}
  - {name: 'amrex::{ParticleToMesh,MeshToParticle,ParticleReduce}'}
  - {name: 'amrex::{filter,transform,filterAndTransform,partition}Particles'}
spaces:
  both:
    - 'amrex::Gpu::{Host,Pinned,Managed,ManagedDevice}Vector'
    - 'amrex::{Pinned,Managed}ArenaAllocator'
    - 'amrex::The_{Pinned,Managed}_Arena'
  host: ['amrex::The_Cpu_Arena']
  device:
    - 'amrex::Gpu::{Device,NonManagedDevice,NonManaged,Async}Vector'
    - 'amrex::The_{,Device_,Async_}Arena'
    - 'amrex::{Default,Arena,DeviceArena,AsyncArena}Allocator'
  on-gpu: ['amrex::Gpu::inLaunchRegion', 'amrex::RunOn::{Gpu,Device}']
  off-gpu: ['amrex::Gpu::notInLaunchRegion', 'amrex::RunOn::{Cpu,Host}']
  default: amrex::DefaultAllocator
  of-class: [allocator_type]
  queries:
    - 'amrex::{RunOnGpu,IsArenaAllocator,isManaged,isDevicePtr,isGpuPtr}'
    - 'amrex::Arena::is*'
    - 'amrex::Gpu::is{Managed,DevicePtr,GpuPtr,PinnedPtr}'
handles:
  - {name: 'amrex::PODVector', accessors: [data, dataPtr, begin, end, front, back]}
  - {name: 'amrex::Vector', default: host, allocator: 1, accessors: [data, dataPtr, begin, end, front, back, at]}
  - {name: 'amrex::{Array4,ArrayND,Table1D,Table2D,Table3D,Table4D}', elements: wrapped, accessors: [ptr, dataPtr]}
  - {name: 'amrex::{GpuArray,Array1D,Array2D,Array3D}', elements: inline, accessors: [data, begin, end]}
capturable: ['amrex::Gpu::{AsyncArray,Elixir}']
host-owning:
  - {name: 'amrex::PODVector', remedy: "use the pointer from 'data()'"}
  - {name: 'amrex::Vector', remedy: "copy it into a 'Gpu::DeviceVector' and use its 'data()'"}
  - {name: 'amrex::{BaseFab,FabArray}', remedy: "use the 'Array4' from 'array()'"}
  - {name: 'amrex::Gpu::Buffer', remedy: "use the pointer from 'data()'"}
  - {name: 'amrex::Gpu::DeviceScalar', remedy: "use the pointer from 'dataPtr()'"}
  - {name: 'amrex::Parser', remedy: "use the executor from 'compile()'"}
  - {name: 'amrex::{MFIter,BoxArray,DistributionMapping}'}
managed-bases: ['amrex::Gpu::{Managed,Pinned}']
calls:
  - {name: 'amrex::{Geometry,CoordSys}::{CellSize,InvCellSize,ProbLo,ProbHi,Offset}', memory: host}
  - {name: 'amrex::*Arena::alloc', memory: spelled}
  - {name: 'amrex::*Arena::free', frees: true}
  - {name: 'amrex::{BaseFab,FabArray}::{array,arrays,const_array,const_arrays,dataPtr}', memory: pooled, default: device}
  - {name: 'amrex::{BaseFab,FArrayBox}::{operator(),setVal*,copy,plus,minus,mult,divide,saxpy,xpay,negate,invert,abs,min,max,maxabs,sum,norm,dot,contains_nan}', memory: pooled, default: device}
  - {name: 'amrex::TableData::{table,const_table}', memory: pooled, default: device}
  - {name: 'amrex::ParticleTile::get{,Const}ParticleTileData', memory: pooled}
  - {name: 'amrex::MultiArray4::operator\[]', memory: same}
  - {name: 'amrex::{BaseFab,FabArray,FArrayBox,IArrayBox,MultiFab,TableData}::*', memory: unknown}
  - {name: 'amrex::Gpu::{DeviceScalar::dataPtr,AsyncArray::data,Buffer::data,Buffer::copyToDeviceAsync}', memory: device}
  - {name: 'amrex::Gpu::Buffer::{hostData,copyToHost,operator\[]}', memory: both}
  - {name: 'amrex::Gpu::{AsyncArray,Buffer,DeviceScalar}::*', memory: unknown}
  - {name: 'amrex::Gpu::copy{,Async}', to: 3, from: 1, direction: 0}
  - {name: 'amrex::Gpu::hostToDevice', to-side: device, from-side: host}
  - {name: 'amrex::Gpu::deviceToHost', to-side: host, from-side: device}
  - {name: 'amrex::Gpu::{htod,dtoh,dtod}_memcpy{,_async}', to: 0, from: 1}
  - {name: 'amrex::{Gpu,HostDevice}::Atomic::*', accesses: [0]}
device-api:
  - 'amrex::{Gpu,HostDevice}::Atomic::*'
  - 'amrex::Gpu::{deviceReduce*,blockReduce*,Range,Handler::*,range_detail::*}'
  - 'amrex::{Math::*,ignore_unused,Abort,Error,Warning,Assert}'
waits: ['amrex::Gpu::*{s,S}ynchronize*', 'amrex::ParallelDescriptor::{Wait,Test}*']
shapes:
  box-rank: AMREX_SPACEDIM
  vector: ['amrex::{PODVector,Vector}']
  fixed-size: ['amrex::GpuArray']
  fixed-bounds: ['amrex::Array{1,2,3}D']
  tuple: ['amrex::Dim3']
  point: ['amrex::IntVect{,ND}']
  box: ['amrex::Box{,ND}']
  boxes: ['amrex::BoxArray']
  box-data: ['amrex::{MultiFab,iMultiFab,FabArray,FArrayBox,IArrayBox,BaseFab}']
  box-view: ['amrex::Array4']
  box-iterator: ['amrex::MFIter']
  size: ['amrex::{PODVector,Vector,GpuArray}::size']
  data: ['amrex::{PODVector,Vector,GpuArray}::{data,dataPtr}']
  same: ['amrex::MultiArray4::operator*']
  resize:
    - 'amrex::{PODVector,FArrayBox,IArrayBox,BaseFab}::resize'
    - 'amrex::{MultiFab,iMultiFab,FabArray}::define'
  allocate: ['amrex::*Arena::alloc']
  minimum: ['amrex::min']
  maximum: ['amrex::max']
  quotient: ['amrex::coarsen']
  sum: ['amrex::{,IntVect::,IntVectND::}operator+']
  difference: ['amrex::{,IntVect::,IntVectND::}operator-']
  unit-vector: ['amrex::IntVect{,ND}::TheDimensionVector']
  lower: ['amrex::lbound', 'amrex::Box{,ND}::smallEnd']
  upper: ['amrex::ubound', 'amrex::Box{,ND}::bigEnd']
  length: ['amrex::length', 'amrex::Box{,ND}::length']
  grow: ['amrex::{,Box::,BoxND::}grow']
  recentre: ['amrex::{,Box::,BoxND::}surroundingNodes', 'amrex::{,Box::}{convert,enclosedCells}', 'amrex::MFIter::nodaltilebox']
  valid-box: ['amrex::MFIter::{validbox,tilebox}', 'amrex::FabArrayBase::boxArray']
  grown-box: ['amrex::MFIter::{growntilebox,fabbox}', 'amrex::BaseFab::box']
  ghosts: ['amrex::FabArrayBase::nGrow{,Vect}']
  components: ['amrex::{FabArrayBase,BaseFab,Array4}::nComp']
  view-of-box: ['amrex::{FabArray,BaseFab}::{,const_}array', 'amrex::FabArray::{,const_}arrays']
  loop:
    - 'amrex::{,experimental::}{ParallelFor,ParallelForRNG,ParallelForOMP,For,HostDeviceFor,HostDeviceParallelFor,Loop*}'
    - 'amrex::{ReduceOps::eval,Reduce::Sum,Reduce::Min,Reduce::Max}'
  keeps:
    - 'amrex::{MFIter::*,BoxArray::maxSize}'
    - 'amrex::{MultiFab,iMultiFab,FabArray}::{setVal,setBndry,FillBoundary*,ParallelCopy*,Copy,Add,Subtract,Saxpy,LinComb,plus,minus,mult}'
    - 'amrex::{FArrayBox,IArrayBox,BaseFab}::{setVal,copy,elixir}'
    - 'amrex::PODVector::{begin,end}'
instead:
  - name: '{,std::}{*ostream,puts,fputs,putchar,fprintf}'
    remedy: "print with 'AMREX_DEVICE_PRINTF'"
  - name: 'amrex::{Print,AllPrint}'
    remedy: "print with 'AMREX_DEVICE_PRINTF'"
  - name: '{,std::}{rand,srand,random,drand48,*_engine,*_distribution}'
    remedy: "launch with 'ParallelForRNG', and draw with 'amrex::Random(engine)'"
  - name: 'amrex::Random*'
    remedy: "launch with 'ParallelForRNG', and pass on its engine: 'amrex::Random(engine)'"
  - name: 'std::{vector,valarray,deque,list}'
    remedy: "use 'amrex::GpuArray<T, N>' for a fixed size, or the 'data()' of a 'Gpu::DeviceVector'"
  - name: '{,std::}{exit,abort,terminate}'
    remedy: "call 'amrex::Abort'"
abort: 'amrex::Abort'
to-device: 'amrex::Gpu::DeviceVector<T> copy(n); amrex::Gpu::copy(amrex::Gpu::hostToDevice, {0}, {0} + n, copy.begin());'
to-host: 'amrex::Gpu::copy(amrex::Gpu::deviceToHost, {0}, {0} + n, copy.begin());'
result: 'amrex::Gpu::DeviceScalar<T> result({0}); T *on_device = result.dataPtr(); ... {0} = result.dataValue();'
threads:
  number: ['amrex::GpuComplex']
  flat:
    - 'amrex::{,experimental::}{ParallelFor,ParallelForRNG,For,HostDeviceFor,HostDeviceParallelFor}'
    - 'amrex::{ReduceOps::eval,Reduce::Sum,Reduce::Min,Reduce::Max}'
  lock: ['amrex::Gpu::Atomic::{CAS,Exch}']
  atomic: ['amrex::{Gpu,HostDevice}::Atomic::*']
  harmless: ['amrex::{ignore_unused,Abort,Error,Warning,Random*}']
  remedy:
    atomic: 'amrex::HostDevice::Atomic::Add(&{0}, {1})'
    reduce: 'amrex::ParReduce'
flow:
  - {name: 'amrex::Gpu::{Device,NonManagedDevice,Managed,ManagedDevice,Pinned,Host}Vector', does: pooled}
  - {name: 'amrex::{BaseFab,TableData}', does: pooled}
  - {name: 'amrex::The_{,Device_}Arena', does: pooled}
  - {name: 'amrex::The_{Pinned,Managed}_Arena', does: pooled, side: both}
  - {name: 'amrex::FabArray', does: owner}
  - {name: 'amrex::MFIter', does: rotation}
  - {name: 'amrex::{MFIter,ParIterBase_impl}::operator++', does: rotate}
  - {name: 'amrex::{Gpu::SingleStreamRegion::SingleStreamRegion,MFItInfo::UseDefaultStream,MFItInfo::SetNumStreams}', does: one-queue}
  - {name: 'amrex::{Gpu::NoSyncRegion::NoSyncRegion,MFItInfo::DisableDeviceSync,MFItInfo::SetDeviceSync}', does: no-wait}
  - {name: 'amrex::Gpu::{LaunchSafeGuard::LaunchSafeGuard,setLaunchRegion}', does: one-queue, if: 0}
  - {name: 'amrex::Gpu::*{s,S}ynchronize*', does: wait}
  - {name: 'amrex::Finalize', does: finalize}
  - {name: 'amrex::{ParallelFor,experimental::ParallelFor,For,launch,single_task,ReduceOps::eval}', does: enqueue, own-queue: true, remedy: 'amrex::Gpu::streamSynchronize()'}
  # It waits, since all streams share the generators' states.
  - {name: 'amrex::ParallelForRNG', does: block}
  - {name: 'AMREX_{,HOST_DEVICE_}{,PARALLEL_}FOR_{1,3,4}D', does: enqueue, own-queue: true, remedy: 'amrex::Gpu::streamSynchronize()'}
  - {name: 'amrex::Gpu::{copyAsync,*_memcpy_async}', does: enqueue, own-queue: true, remedy: 'amrex::Gpu::streamSynchronize()'}
  - {name: 'amrex::BaseFab::{setVal,copy,plus,minus,mult,divide,saxpy,xpay,negate,invert,abs,atomicAdd}', does: operate, own-queue: true, remedy: 'amrex::Gpu::streamSynchronize()'}
  - {name: 'amrex::TableData::copy', does: operate, own-queue: true, remedy: 'amrex::Gpu::streamSynchronize()'}
  - {name: 'amrex::TableData::{table,const_table}', does: pointer}
  - {name: 'amrex::ParallelDescriptor::{Send,Asend}', does: transfer, reads: [0]}
  - {name: 'amrex::ParallelDescriptor::{Recv,Arecv}', does: transfer, writes: [0]}
  - {name: 'amrex::Parallel{Descriptor::ReduceReal,Descriptor::ReduceInt,Descriptor::ReduceLong,Reduce::,AllReduce::}{Sum,Min,Max}', does: transfer, reads: [0], writes: [0]}
  - {name: 'amrex::BaseFab::{array,const_array,dataPtr,operator()}', does: pointer}
  - {name: 'amrex::{BaseFab,FArrayBox,IArrayBox,PODVector}::resize', does: reallocate}
  - {name: 'amrex::BaseFab::clear', does: free}
  - {name: 'amrex::BaseFab::elixir', does: keep}
  - {name: 'amrex::MFIter::{isValid,index,LocalIndex,LocalTileIndex,*box}', does: quiet}
  - {name: 'amrex::FabArray::{array,const_array,get,operator\[]}', does: pointer}
  - {name: 'amrex::{FabArray,FabArrayBase}::{nComp,nGrow,nGrowVect}', does: quiet}
  - {name: 'amrex::BaseFab::{box,nComp,nBytes,size,numPts}', does: quiet}
  - {name: 'amrex::{Geometry,CoordSys}::{data,*Array,Domain,Coord,CellSize,ProbLo,ProbHi,isPeriodic}', does: quiet}
  - {name: 'BL_PROFILE*', does: quiet}
