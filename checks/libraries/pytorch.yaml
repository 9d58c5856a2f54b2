# ATen's elementwise kernels. It lists no names, since PyTorch's own kernels are in the same namespace.
format: 1
library: PyTorch
markers:
  host-device: [GPU_LAMBDA, C10_HOST_DEVICE]
  device: [C10_DEVICE]
  function: C10_HOST_DEVICE
  device-function: C10_DEVICE
macros:
  assertions: ['CUDA_KERNEL_ASSERT*']
launchers:
  - {name: 'at::native::gpu_kernel{,_nocast,_opaque,_with_scalars,_multiple_outputs}', kernel: 1}
  - {name: 'at::native::opmath{,_symmetric}_gpu_kernel_with_scalars', kernel: 1}
host-owning:
  - {name: 'at::TensorBase', remedy: "use the pointer from 'data_ptr()', or a packed accessor"}
  - {name: 'at::TensorIteratorBase'}
  - {name: 'c10::Scalar', remedy: "convert it with 'to<T>()' before the kernel"}
calls:
  - {name: 'at::TensorBase::{,const_,mutable_}data_ptr', memory: unknown}
