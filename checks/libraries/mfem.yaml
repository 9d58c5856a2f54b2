format: 1
library: MFEM
names: ['mfem::*']
markers:
  host-device: [MFEM_HOST_DEVICE]
  device: [MFEM_DEVICE, MFEM_SHARED]
  # Before 4.6, MFEM_FORALL adds a second copy of the body for the CPU.
  host-lambda: [MFEM_LAMBDA]
  function: MFEM_HOST_DEVICE
macros:
  kernels: ['MFEM_{,GPU_,HYPRE_}FORALL*']
  own: ['MFEM_*']
  gpu-if: ['MFEM_USE_{CUDA,HIP,CUDA_OR_HIP,CUDA_OR_HIP_LANG}', 'HYPRE_USING_{GPU,CUDA,HIP}']
  assertions: ['MFEM_ASSERT*', 'MFEM_{ABORT,VERIFY}_KERNEL']
  host-assertions: ['MFEM_ASSERT{,_INDEX_IN_RANGE}']
launchers:
  - {name: 'mfem::{hypre_forall_cpu,OmpWrap*,RajaOmpWrap*,RajaSeqWrap}', where: host}
  - {name: 'mfem::ForallWrap', if: 0, kernel: 2}
  - {name: 'mfem::forall_switch', if: 0}
  - {name: 'mfem::{forall,forall_2D*,forall_3D*,hypre_forall,hypre_forall_gpu}'}
  - {name: 'mfem::{,Raja}{Cu,Hip}Wrap{1,2,3}D*'}
  - {name: 'mfem::reduce', if: 4}
spaces:
  both: ['mfem::MemoryType::{HOST_PINNED,MANAGED}', 'mfem::MemoryClass::MANAGED']
  host: ['mfem::MemoryClass::HOST*', 'mfem::Device::GetHostMemoryClass']
  device: ['mfem::MemoryClass::DEVICE', 'mfem::Device::Get{,Device}MemoryClass']
  queries:
    - 'mfem::Device::{Allows,IsAvailable,GetDeviceMemoryType,GetMemoryType}'
    - 'mfem::{IsDeviceMemory,IsHostMemory}'
  on-gpu: ['mfem::Device::IsEnabled', 'mfem::*::UseDevice', 'mfem::HypreUsingGPU']
  off-gpu: ['mfem::Device::IsDisabled']
  backends: ['mfem::DeviceCanUse{Ceed,Occa}', 'mfem::Backend::{CEED,OCCA,RAJA}_MASK']
handles:
  - {name: 'mfem::DeviceTensor', elements: wrapped}
host-owning:
  - name: 'mfem::{Vector,Array,Array2D,Array3D,DenseMatrix,DenseTensor,SparseMatrix,Table}'
    remedy: "use the pointer from 'Read()', 'Write()' or 'ReadWrite()'"
calls:
  - {name: 'mfem::{Vector,Array,DenseMatrix,DenseTensor}::Read', memory: device, if: 0, counterpart: HostRead}
  - {name: 'mfem::{Vector,Array,DenseMatrix,DenseTensor}::Write', memory: device, if: 0, counterpart: HostWrite}
  - {name: 'mfem::{Vector,Array,DenseMatrix,DenseTensor}::ReadWrite', memory: device, if: 0, counterpart: HostReadWrite}
  - {name: 'mfem::{SparseMatrix,Table}::{Read,Write,ReadWrite}{I,J,Data}', memory: device, if: 0}
  - {name: 'mfem::{Read,Write,ReadWrite}', memory: device, if: 2}
  - {name: 'mfem::*::HostRead', memory: host, counterpart: Read}
  - {name: 'mfem::*::HostWrite', memory: host, counterpart: Write}
  - {name: 'mfem::*::HostReadWrite', memory: host, counterpart: ReadWrite}
  - {name: 'mfem::{,*::}Host{Read,Write,ReadWrite}*', memory: host}
  - {name: 'mfem::{Vector,Array,DenseMatrix,DenseTensor}::{GetData,Data,GetColumn,begin,end}', memory: host}
  - {name: 'mfem::{Vector,Array,DenseMatrix}::operator{(),\[], *\*}', memory: host}
  - {name: 'mfem::{SparseMatrix,Table}::Get{I,J,Data}', memory: host}
  - {name: 'mfem::Memory::{Read,Write,ReadWrite}', memory: spelled}
  - {name: 'mfem::Memory::operator{\[], *\*}', memory: host}
  - {name: 'mfem::{Memory,MemoryManager}::*', memory: unknown}
  - {name: 'mfem::Reshape', memory: same}
  - {name: 'mfem::{Cu,Hip}MemAlloc', memory: device, out: 0}
  - {name: 'mfem::{Cu,Hip}{MallocManaged,MemAllocHostPinned}', memory: both, out: 0}
  - {name: 'mfem::{Cu,Hip}MemcpyHtoD*', to: 0, from: 1, to-side: device, from-side: host}
  - {name: 'mfem::{Cu,Hip}MemcpyDtoH*', to: 0, from: 1, to-side: host, from-side: device}
  - {name: 'mfem::{Cu,Hip}Memcpy*', to: 0, from: 1}
  - {name: 'mfem::{Cu,Hip}MemFree*', frees: true}
shapes:
  view: ['mfem::{DeviceTensor,Reshape}']
  vector: ['mfem::{Vector,Array}']
  size: ['mfem::{Vector,Array}::Size']
  data: ['mfem::{Vector,Array}::{Read,Write,ReadWrite}']
  resize: ['mfem::{Vector,Array}::SetSize']
  loop: ['mfem::{ForallWrap,forall,forall_switch,forall_2D*,forall_3D*,hypre_forall,hypre_forall_gpu,reduce}']
  keeps:
    - 'mfem::{Vector,Array}::{UseDevice,Host*,GetData,Randomize,Neg,Add,Set,begin,end}'
    - 'mfem::Vector::operator{+,-,/,[*]}='
abort: MFEM_ABORT_KERNEL
to-device: 'mfem::Array<T> copy(n); copy.Assign({0}); const T *on_device = copy.Read();'
to-host: 'take the pointer from HostRead(), HostWrite() or HostReadWrite()'
result: 'mfem::Array<T> result(1); T *on_device = result.Write(); ... {0} = *result.HostRead();'
threads:
  flat: ['mfem::{forall,forall_switch,hypre_forall,hypre_forall_gpu}']
  batched: ['mfem::forall_2D*']
  blocks: ['mfem::{ForallWrap,forall_3D*}']
  over-axis: ['MFEM_FOREACH_THREAD{,_DIRECT}']
  unmodelled: ['MFEM_FOREACH_THREAD*']
  thread-index: [MFEM_THREAD_ID]
  block-size: [MFEM_THREAD_SIZE]
  block-index: [MFEM_BLOCK_ID]
  barrier: [MFEM_SYNC_THREAD]
  atomic: ['{,mfem::}AtomicAdd']
  remedy:
    atomic: 'AtomicAdd({0}, {1})'
    barrier: MFEM_SYNC_THREAD
flow:
  - {name: 'mfem::{GridFunction,LinearForm,QuadratureFunction}', does: tracked-pair, side: device}
  - {name: 'mfem::{Vector,Array,DenseMatrix,DenseTensor}', does: tracked-pair}
  - {name: 'mfem::{ForallWrap,forall,forall_switch,forall_2D*,forall_3D*}', does: enqueue, remedy: MFEM_DEVICE_SYNC}
  - {name: 'MFEM_{DEVICE,STREAM}_SYNC', does: wait}
  - {name: 'mfem::{Vector,Array,DenseMatrix,DenseTensor}::Read', does: read, side: device, if: 0, remedy: Read}
  - {name: 'mfem::{Vector,Array,DenseMatrix,DenseTensor}::Write', does: write, side: device, if: 0}
  - {name: 'mfem::{Vector,Array,DenseMatrix,DenseTensor}::ReadWrite', does: read-write, side: device, if: 0, remedy: ReadWrite}
  - {name: 'mfem::{Vector,Array,DenseMatrix,DenseTensor}::HostRead', does: read, side: host, remedy: HostRead}
  - {name: 'mfem::{Vector,Array,DenseMatrix,DenseTensor}::HostWrite', does: write, side: host}
  - {name: 'mfem::{Vector,Array,DenseMatrix,DenseTensor}::HostReadWrite', does: read-write, side: host, remedy: HostReadWrite}
  - {name: 'mfem::{Vector,Array,DenseMatrix}::operator{(),\[]}', does: half, side: host, checked-if: MFEM_DEBUG}
  - {name: 'mfem::{Vector,Array}::{operator *[*],Elem,Last,GetData,begin,end}', does: half, side: host}
  - {name: 'mfem::{DenseMatrix,DenseTensor}::{operator(),Data,GetData}', does: half, side: host}
  - {name: 'mfem::Vector::UseDevice', does: prefer-device}
  - {name: 'mfem::{Vector,BlockVector,GridFunction,LinearForm,QuadratureFunction}::operator=', does: compute}
  - {name: 'mfem::Vector::{operator+=,operator-=,operator/=,operator[*]=,Add,Set,Neg}', does: compute}
  - {name: 'mfem::{add,subtract}', does: compute}
  # Not SparseMatrix::Mult, which stays on the host until the matrix is finalised.
  - {name: 'mfem::{CG,GMRES,FGMRES,BiCGSTAB,MINRES}Solver::Mult', does: produce, writes: [1]}
  - {name: 'mfem::Operator{Jacobi,Chebyshev}Smoother::Mult', does: produce, writes: [1]}
  - {name: 'mfem::{,L2}ElementRestriction::{,Abs,Add}Mult{,Transpose}', does: produce, writes: [1]}
  - {name: 'mfem::{,Conforming,L2}FaceRestriction::{Mult,MultTranspose,AddMultTranspose}', does: produce, writes: [1]}
  - {name: 'mfem::QuadratureInterpolator::{Values,PhysValues,Derivatives,PhysDerivatives,Determinants}', does: produce, writes: [1]}
  - {name: 'mfem::{MixedBilinearForm::AssembleDiagonal_ADAt,SparseMatrix::BooleanMult}', does: produce, writes: [1]}
  - {name: 'mfem::{BilinearForm::AssembleDiagonal,SparseMatrix::GetDiag}', does: produce, writes: [0]}
  - {name: 'mfem::CG', does: produce, writes: [2]}
  - {name: 'mfem::PCG', does: produce, writes: [3]}
  - {name: 'mfem::{Vector,Array,DenseMatrix,DenseTensor}::SetSize', does: reallocate}
  - {name: 'mfem::{Vector,GridFunction,ParGridFunction,LinearForm,ParLinearForm}::MakeRef', does: alias, remedy: SyncAliasMemory}
  - {name: 'mfem::{Vector::Vector,GridFunction::GridFunction,ParGridFunction::ParGridFunction}', does: alias}
  - {name: 'mfem::BlockVector::GetBlock', does: window, remedy: SyncFromBlocks}
  - {name: 'mfem::Array::{Max,Min,Sum,Find,FindSorted,IsSorted,Print,Save}', does: access, side: host, reads: [0]}
  - {name: 'mfem::Vector::Distance{,Squared}To', does: access, side: host, reads: [0]}
  - {name: 'mfem::Array::{Sort,Unique,PartialSum}', does: access, side: host, reads: [0], writes: [0]}
  - {name: 'mfem::Array::operator=', does: access, side: host, writes: [0]}
  - {name: 'mfem::{Vector,Array}::{Size,Capacity}', does: quiet}
  - {name: 'mfem::Operator::{Height,Width,NumRows,NumCols}', does: quiet}
  - {name: 'mfem::DenseTensor::{SizeI,SizeJ,SizeK,TotalSize}', does: quiet}
  - {name: 'mfem::{,Par}{Mesh,FiniteElementSpace}::Get{NE,NV,NBE,NDofs,VSize,VDim,Comm,MyRank,NRanks,NFaceNeighbors,FaceNbrRank,FaceNbrVSize}', does: quiet}
