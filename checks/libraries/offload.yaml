# Ways to the GPU that no check judges. An audit names their uses.
format: 1
library: other offload
unknown-offload:
  - model: OpenMP
    pragmas: ['omp target', 'omp target *', 'omp metadirective * target *']
    except: ['omp target {data,enter,exit,update}*']
  - model: OpenACC
    pragmas: ['acc {parallel,kernels,serial,data,host_data}{, *}']
    except: ['acc {,host_}data*']
  - {model: OpenCL, names: [clEnqueueNDRangeKernel, clEnqueueTask, enqueueNDRangeKernel, 'cl::EnqueueArgs']}
  - model: kernels loaded at run time
    names: [cuLaunchKernel, cuLaunchKernelEx, cuLaunchCooperativeKernel, hipModuleLaunchKernel, zeCommandListAppendLaunchKernel]
  - {model: OCCA, names: [buildKernel, buildKernelFromString]}
  - {model: Vulkan, names: [vkCmdDispatch]}
