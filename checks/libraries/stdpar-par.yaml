# nvc++ offloads `par` as well; other compilers leave it on the host.
format: 1
library: parallel algorithms of nvc++
enabled-by: [stdpar]
spaces:
  device: ['{__pstl,std}::execution::parallel_policy']
