// A View whose way is not followed is unjudged in a file that may lay one over host memory, however it does so.
// DEFINE: %{audit} = %gpu-tidy --whole-program=false --all-branches=false --unjudged %s -- %kokkos
// RUN: %{audit} -DHOW=0 | not grep 'unjudged pointer'
// RUN: for how in 1 2 3 4; do %{audit} -DHOW=$how | FileCheck %s || exit; done
#include <Kokkos_Core.hpp>
#include <map>
#include <vector>

using Field = Kokkos::View<double *>;

void attach(std::map<int, Field> &fields, std::vector<double> &host, double *unknown) {
#if HOW == 0
  const Kokkos::View<double *, Kokkos::MemoryTraits<Kokkos::Unmanaged>> doubtedByItself(unknown, 4);
  fields[0] = Field("own", 4);
#elif HOW == 1
  fields[0] = Field(Kokkos::view_wrap(host.data()), 4);
#elif HOW == 2
  fields[0].assign_data(host.data());
#elif HOW == 3
  fields[0] = Field(unknown, 4);
#else
  fields.emplace(std::piecewise_construct, std::forward_as_tuple(0), std::forward_as_tuple(host.data(), 4));
#endif
}

void clear(Field field) {
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { field(i) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} remark: unjudged pointer or View use: it is a view of memory from elsewhere
}
