# The standard library's parallel algorithms, where the compiler offloads them.
format: 1
library: parallel algorithms
enabled-by: [stdpar, stdpar-unseq]
shared-heap: true
markers:
  required: false
launchers:
  - name: 'std::{for_each,for_each_n,transform,transform_reduce,transform_inclusive_scan,transform_exclusive_scan,inclusive_scan,exclusive_scan,reduce,generate,generate_n,sort,stable_sort,count_if,copy_if,find_if,find_if_not,remove_if,remove_copy_if,replace_if,replace_copy_if,all_of,any_of,none_of,min_element,max_element,minmax_element,adjacent_difference,adjacent_find,equal,mismatch,merge,partition,stable_partition,partition_copy,unique,unique_copy,is_sorted,is_sorted_until,is_partitioned}'
    where: leading-policy
spaces:
  device: ['{__pstl,std}::execution::parallel_unsequenced_policy']
# A copy's elements are on the shared heap too.
capturable: ['std::{vector,valarray,shared_ptr}']
