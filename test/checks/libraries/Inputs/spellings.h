// What spellings.txt is written in.
#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>
#include <type_traits>

using Kokkos::HostSpace;
using Kokkos::View;
using Gpu = Kokkos::DefaultExecutionSpace;
using Cpu = Kokkos::DefaultHostExecutionSpace;
using GpuDevice = Kokkos::Device<Gpu, Gpu::memory_space>;
using CpuDevice = Kokkos::Device<Cpu, HostSpace>;
using Unmanaged = Kokkos::MemoryTraits<Kokkos::Unmanaged>;
using Plain = View<int *>;
using Mirror = Plain::host_mirror_type;
extern Plain plain;
KOKKOS_FUNCTION void keep(int);

#ifdef KOKKOS_ENABLE_CUDA
using Pinned = Kokkos::CudaHostPinnedSpace;
using Picked = Kokkos::CudaSpace;
constexpr bool onGpu = true;
#else
using Pinned = HostSpace;
using Picked = HostSpace;
constexpr bool onGpu = false;
#endif

template <class T, class... Properties> using Column = View<T *, Kokkos::LayoutRight, Properties...>;
template <class T> using GpuColumn = View<T *, Gpu>;
template <class T> using CpuColumn = View<T *, HostSpace>;

template <class Space = GpuDevice> struct Types {
  using Memory = typename Space::memory_space;
  using Ints = View<int *, Space>;
  template <class T, class... Properties> using view = View<T, Space, Properties...>;
  template <class T> using view_1d = view<T *>;
};
template <class Space> struct Physics : Types<Space> {
  using KT = Types<Space>;
  template <class T> using field = typename KT::template view_1d<T>;
};
template <class V> using Loose = View<typename V::data_type, typename V::device_type, Unmanaged>;
template <class V> struct Holder {
  using Own = V;
  using Copy = typename V::host_mirror_type;
};

template <template <class> class Array> struct Over {
  using Ints = Array<int>;
};
template <template <class, class...> class Array, class Space> struct OverIn {
  using Ints = Array<int *, Space>;
};
template <template <class> class Array> using IntsOf = Array<int>;

template <bool Far> using Either = std::conditional_t<Far, Plain, Mirror>;
template <bool Near> using Reversed = Either<!Near>;
template <bool Far = true> struct Flagged {
  using Ints = typename std::conditional<Far, Plain, Mirror>::type;
  using Spaced = View<int *, std::conditional_t<Far, Gpu, Cpu>>;
};
template <class Space> constexpr bool isHost = std::is_same<typename Space::memory_space, HostSpace>::value;
template <class Space> struct Computed : Flagged<!isHost<Space>> {};

template <class Space> struct Special {
  using Ints = View<int *, Space>;
};
template <> struct Special<Cpu> {
  using Ints = CpuColumn<int>;
};
