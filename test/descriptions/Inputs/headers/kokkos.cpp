#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>
#include <Kokkos_DynRankView.hpp>
#include <Kokkos_DynamicView.hpp>
#include <Kokkos_OffsetView.hpp>
#include <Kokkos_ScatterView.hpp>
#include <Kokkos_UnorderedMap.hpp>
#include <Kokkos_Bitset.hpp>
#include <Kokkos_ErrorReporter.hpp>
#include <Kokkos_Random.hpp>
#include <Kokkos_Sort.hpp>
#include <Kokkos_Graph.hpp>
#if KOKKOS_VERSION < 40400
#include <Kokkos_StaticCrsGraph.hpp>
#include <Kokkos_Vector.hpp>
#endif
#if KOKKOS_VERSION >= 40000
#include <Kokkos_StdAlgorithms.hpp>
#endif

// A class's bases are known once it is instantiated.
static_assert(sizeof(Kokkos::View<int *>) + sizeof(Kokkos::DynRankView<int>) + sizeof(Kokkos::DualView<int *>) > 0);
