# The C and C++ libraries, and the names that projects give their GPU switches.
format: 1
library: C++
names: ['std::*', '__gnu_cxx::*', '{puts,fputs,putchar,fflush}']
host-only: true
macros:
  gpu-if:
    - '*{USE,ENABLE,HAVE,HAS,WITH,USING}_{CUDA,HIP,GPU,GPUS,SYCL,ROCM,DEVICE}'
    - '{,_,__}{CUDA,HIP,GPU}{,_,__}'
    - '{,*_}{CUDA,HIP,GPU,SYCL}_{ENABLE,ENABLED,BUILD,SUPPORT}'
    - '*_{CUDA,HIP,GPU,SYCL,GPUCC,CUDACC,HIPCC}'
  device-pass-if: ['*_DEVICE_{CODE,COMPILE,PASS}']
  assertions: [assert]
  reserved:
    - '{unix,linux,typeof,restrict,complex,imaginary,noreturn,errno,h_errno,h_addr,stdin,stdout,stderr,math_errhandling}'
    - '{si,sa,st,sigev,ifr,s6}_*'
    - '{offsetof,assert,alloca,strdupa,strndupa,isascii,toascii,issubnormal,iszero}'
launchers:
  - name: 'std::{for_each*,transform*,generate*,accumulate,reduce,inner_product,*sort,*_if,*_if_not,*_of,*_element,*_bound,*_scan,partial_sum,*partition*,unique,unique_copy,equal,equal_range,*merge,*search*,find_*,adjacent_*,mismatch,is_sorted*,*_heap,includes,set_*,apply,invoke,visit,call_once}'
    where: host
  - {name: 'std::{async,thread::thread}', where: host, deferred: true}
spaces:
  host: ['std::allocator']
handles:
  - {name: 'std::vector', default: host, allocator: 1, accessors: [data, at, front, back, begin, end, cbegin, cend]}
  - {name: 'std::basic_string', default: host, allocator: 2, accessors: [data, c_str, at, begin, end]}
  - {name: 'std::valarray', default: host}
  - {name: 'std::{unique_ptr,shared_ptr}', elements: wrapped, accessors: [get]}
  - {name: 'std::{span,mdspan,experimental::mdspan}', elements: wrapped, accessors: [data, data_handle, begin, end, front, back]}
  - {name: '__gnu_cxx::__normal_iterator', elements: wrapped}
  - {name: 'std::initializer_list', elements: wrapped, accessors: [begin, end]}
  - {name: 'std::array', elements: inline, accessors: [data, at, front, back, begin, end]}
host-owning:
  - name: 'std::{vector,valarray,deque,list,forward_list,*map,*set}'
    remedy: 'copy the elements to device memory, and use a pointer or view of that'
  - {name: 'std::function', remedy: 'take the callable as a template parameter'}
  - {name: 'std::{shared_ptr,weak_ptr,unique_ptr}', remedy: 'use a plain pointer to device memory'}
  - {name: 'std::{basic_string,any,basic_ios,filesystem::path}'}
capturable: ['std::bitset']
calls:
  - {name: '{,std::}{malloc,calloc,realloc,aligned_alloc,alloca,__builtin_alloca}', memory: new}
  - {name: 'posix_memalign', memory: host, out: 0}
  - {name: '{std::,__builtin_}assume_aligned', memory: same}
  - {name: 'std::make_{unique,shared}', memory: new}
  - {name: 'std::{begin,end,data,next,prev,launder,submdspan,span::subspan,span::first,span::last}', memory: same}
  - {name: '{,std::}free', frees: true}
  - {name: '{,std::}{memcpy,memmove}', to: 0, from: 1, accesses: [0, 1]}
  - {name: '{,std::}fwrite', from: 0, accesses: [0]}
  - {name: '{,std::}{memset,fread}', accesses: [0]}
  - {name: 'std::vector::{vector,assign}', from: 0, accesses: [0]}
  - {name: 'std::basic_{ostream::write,istream::read}', accesses: [0]}
  - {name: '__gnu_cxx::__normal_iterator::operator{+,-}', memory: same}
  - {name: '{,std::}memcmp', accesses: [0, 1]}
  - {name: 'std::{copy,copy_n}', to: 2, from: 0, accesses: [0, 2]}
  - {name: 'std::transform', from: 0, accesses: [0, 2]}
  - {name: 'std::{accumulate,inner_product,find,count,equal,min_element,max_element,minmax_element}', from: 0, accesses: [0]}
  - {name: 'std::{fill,fill_n,iota}', accesses: [0], fills: true}
  - {name: 'std::{sort,reverse,for_each,nth_element}', accesses: [0]}
device-api:
  - '{,std::}{printf,malloc,free,memcpy,memset,clock,alloca}'
  - '{min,max}'
  - '{,std::}{abs,labs,llabs,isnan,isinf,isfinite,signbit}'
  - '{,std::}{fabs,fmin,fmax,fmod,fdim,fma,remainder,remquo,modf,frexp,ldexp,scalbn,scalbln,copysign,nextafter,nan}{,f}'
  - '{,std::}{sqrt,cbrt,hypot,pow,exp,exp2,exp10,expm1,log,log2,log10,log1p,logb,ilogb,erf,erfc,tgamma,lgamma}{,f}'
  - '{,std::}{sin,cos,tan,asin,acos,atan,atan2,sinh,cosh,tanh,asinh,acosh,atanh,sincos,j0,j1,jn,y0,y1,yn}{,f}'
  - '{,std::}{floor,ceil,trunc,round,lround,llround,rint,lrint,llrint,nearbyint}{,f}'
  - 'std::{move,forward,initializer_list::*}'
  - '__assert_fail'
  - '__builtin_*'
host-api: ['std::{hypot,move}/3']
# libstdc++ writes these with built-in functions that nvcc turns into 0, with no warning.
not-nvcc-api:
  - '{,std::}{isnormal,fpclassify,isgreater,isgreaterequal,isless,islessequal,islessgreater,isunordered}'
  - 'std::{gcd,lcm,countr_zero,countr_one}'
  - '__builtin_{memmove,memcmp,memchr,strlen}'
printers: ['{,std::}{printf,fprintf}']
notices-copies: ['*::use_count', 'std::*::{capacity,bucket_count}']
instead:
  - name: '{,std::}{isnormal,fpclassify,isgreater,isgreaterequal,isless,islessequal,islessgreater,isunordered,gcd,lcm,countr_zero,countr_one}'
    remedy: "nvcc compiles it to a wrong value with no warning; use the one in 'cuda::std'"
  - name: '{,std::}{*ostream,puts,fputs,putchar,fprintf}'
    remedy: "print with 'printf'"
  - name: '{,std::}{rand,srand,random,drand48,*_engine,*_distribution}'
    remedy: "give each thread a generator of its own, from a library for GPUs"
  - name: 'std::{vector,valarray,deque,list}'
    remedy: "use an array of fixed size, or device memory that the host allocates"
  - name: 'std::basic_string'
    remedy: "use an enumerator, or a 'const char *' to a literal"
  - name: '{,std::}{exit,abort,terminate}'
    remedy: "return an error for the host to act on"
guesses:
  gpu: ['*{gpu,cuda,device}*', '*_hip_*', '_{,m_}{,use_,on_,is_,to_}dev_']
  host: ['*_host*', '*{on,is,use,to,from}host*', '*cpu*']
  host-modes: ['*_{host,cpu,serial,openmp,open_mp,omp}_*']
  shared: ['*{uvm,managed,unified}*']
  negations: ['*_{no,not,non,off,disable,disabled,without,skip}_*']
  statuses: ['*success*']
  stops: ['*_{abort,fail,fatal,error,exit,throw}_*']
  team-widths: ['*{team,vec,vector,warp}{,_}{size,len,width}*', '*lanes*']
  device-passes: ['*{gpu,device,cuda,hip,arch,kernel}*']
waits:
  # These may run a deleter or a destructor that their type does not show.
  - 'std::{shared_ptr,__shared_ptr,function,any}::{reset,operator=,emplace,~*}'
  - 'std::*{thread,future,mutex,_lock,lock_guard,condition_variable,atomic,barrier,latch,semaphore,coroutine_handle}*'
  - '{MPI_*,pthread_*,omp_*lock,sem_*}'
  - '{,std::}{raise,longjmp,lock}'
shapes:
  vector: ['std::vector']
  fixed-size: ['std::array']
  tuple: ['std::{pair,make_pair,make_tuple}']
  size: ['std::{vector,array}::size']
  data: ['std::{vector,array}::data']
  resize: ['std::vector::resize']
  make: ['std::make_{unique,shared}']
  pointer: ['std::{unique_ptr,shared_ptr}::{get,operator->,operator[*]}']
  minimum: ['std::min']
  maximum: ['std::max']
  keeps: ['std::{vector,array}::{begin,end,at,front,back,fill}']
threads:
  number: ['std::complex']
flow:
  # MPI knows of no stream, so none of its calls waits for the device.
  - {name: 'MPI_{Send,Ssend,Bsend,Rsend,Isend,Issend,Ibsend,Irsend,Put,Rput,Accumulate,Raccumulate}', does: transfer, reads: [0]}
  - {name: 'MPI_{Recv,Mrecv,Imrecv,Get,Rget}', does: transfer, writes: [0]}
  - {name: MPI_Irecv, does: transfer, writes: [0], queue: 6}
  - {name: 'MPI_{Reduce,Ireduce,Allreduce,Iallreduce,Scan,Iscan,Exscan,Iexscan,Reduce_scatter,Reduce_scatter_block}', does: transfer, reads: [0], writes: [1]}
  - {name: 'MPI_{Gather,Gatherv,Igather,Igatherv,Allgather,Allgatherv,Iallgather,Iallgatherv,Alltoall,Ialltoall,Scatter,Iscatter}', does: transfer, reads: [0], writes: [3]}
  - {name: 'MPI_{Neighbor,Ineighbor}_{allgather,allgatherv,alltoall}', does: transfer, reads: [0], writes: [3]}
  - {name: 'MPI_{Alltoallv,Ialltoallv,Scatterv,Iscatterv,Neighbor_alltoallv,Ineighbor_alltoallv}', does: transfer, reads: [0], writes: [4]}
  - {name: 'MPI_{Send,Ssend,Bsend,Rsend}_init', does: prepare, reads: [0], queue: 6}
  - {name: 'MPI_Recv_init', does: prepare, writes: [0], queue: 6}
  - {name: 'MPI_Start', does: start, queue: 0}
  - {name: 'MPI_Startall', does: start, queue: 1}
  - {name: 'MPI_Sendrecv', does: transfer, reads: [0], writes: [5]}
  - {name: 'MPI_Sendrecv_replace', does: transfer, reads: [0], writes: [0]}
  - {name: 'MPI_{Bcast,Ibcast}', does: transfer, reads: [0], writes: [0], if: 3}
  - {name: 'MPI_File_write{,_all,_ordered}', does: transfer, reads: [1]}
  - {name: 'MPI_File_read{,_all,_ordered}', does: transfer, writes: [1]}
  - {name: 'MPI_File_write_at{,_all}', does: transfer, reads: [2]}
  - {name: 'MPI_File_read_at{,_all}', does: transfer, writes: [2]}
  # Not hypre's IJ interface, whose copies may wait for every stream.
  - {name: 'HYPRE_StructVector{Set,AddTo}BoxValues', does: transfer, own-queue: true, reads: [3]}
  - {name: 'HYPRE_{StructMatrix,SStructVector}{Set,AddTo}BoxValues', does: transfer, own-queue: true, reads: [5]}
  - {name: H5Dwrite, does: transfer, reads: [5]}
  - {name: H5Dread, does: transfer, writes: [5]}
  - {name: '{fread,std::fread,std::basic_istream::read,std::basic_istream::operator>>}', does: transfer, writes: [0]}
  - {name: MPI_Wait, does: complete, queue: 0}
  - {name: MPI_Waitall, does: complete, queue: 1}
  - {name: 'MPI_{Waitany,Waitsome,Test*,Barrier,Comm_rank,Comm_size,Wtime,Probe,Iprobe,Get_count}', does: quiet}
  - {name: '{rand,srand,drand48,srand48,time,clock,gettimeofday,clock_gettime,fopen,fclose,getenv}', does: quiet}
  - {name: 'std::vector::{push_back,emplace_back}', does: collect}
