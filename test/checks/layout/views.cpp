// RUN: %check %s -- %kokkos-pch
#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>
#include <algorithm>
#include <cstring>

using Kokkos::ALL;
using Kokkos::deep_copy;
using Kokkos::HostSpace;
using Kokkos::LayoutLeft;
using Kokkos::LayoutRight;
using Kokkos::subview;
using Kokkos::View;
using Table = View<double **>;
using Line = View<double *>;
using HostLine = View<double *, HostSpace>;

void copiesSlices(Table table, HostLine host, Line line, View<double **, LayoutRight> rows) {
  deep_copy(host, subview(table, 3, ALL));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'deep_copy' cannot copy between host and device a slice that is not contiguous in a GPU build; {{.*}} [gpu-layout]
  // CHECK: note: 'table' has the device's default layout: 'Kokkos::LayoutLeft' in a GPU build, and 'Kokkos::LayoutRight' in a CPU build
  const auto row = subview(table, 3, ALL);
  deep_copy(Kokkos::DefaultExecutionSpace(), row, host);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'deep_copy' cannot copy {{.*}} a slice
  const auto mirror = Kokkos::create_mirror_view_and_copy(HostSpace(), row);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'create_mirror_view_and_copy' cannot copy {{.*}} a slice
  const View<double *, Kokkos::LayoutStride> held = subview(table, 3, ALL);
  deep_copy(host, held);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'deep_copy' cannot copy {{.*}} a slice
  deep_copy(host, subview(rows, ALL, 3));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'deep_copy' cannot copy {{.*}} a slice

  deep_copy(host, subview(table, ALL, 3));
  deep_copy(host, subview(table, std::make_pair(1, 4), 3));
  deep_copy(host, subview(rows, 3, ALL));
  deep_copy(line, row);
  deep_copy(row, 1.0);
}

void copiesRanges(Table given, int used, int capacity) {
  Table table("table", capacity, 3);
  const auto host = Kokkos::create_mirror(table);
  const auto first = std::make_pair(0, used);
  deep_copy(subview(host, first, ALL), subview(table, first, ALL));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'deep_copy' cannot copy {{.*}} a slice
  deep_copy(host, subview(given, std::make_pair(1, used), ALL));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'deep_copy' cannot copy {{.*}} a slice

  deep_copy(host, subview(table, std::make_pair(0, capacity), ALL));
  deep_copy(host, subview(given, first, ALL));
  deep_copy(host, subview(given, ALL, std::make_pair(1, 4)));
  Table flat("flat", 1, 3);
  deep_copy(HostLine("one", 3), subview(flat, 0, ALL));
}

#ifdef KOKKOS_ENABLE_CUDA
using Order = LayoutLeft;
#else
using Order = LayoutRight;
#endif
template <class T> using Grid = View<T **>;
template <class T> using HostGrid = View<T **, LayoutRight, HostSpace>;

void copiesOrders(Table table, View<double **, HostSpace> host, Kokkos::DualView<double **> dual) {
  deep_copy(host, table);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'deep_copy' cannot copy between host and device when one view is 'Kokkos::LayoutLeft' and the other 'Kokkos::LayoutRight', as in a GPU build
  deep_copy(dual.d_view, host);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'deep_copy' cannot copy {{.*}} when one view is
  deep_copy(Grid<double>(), host);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'deep_copy' cannot copy {{.*}} when one view is

  deep_copy(Kokkos::create_mirror_view(table), table);
  deep_copy(Table::HostMirror(), table);
  deep_copy(dual.h_view, table);
  deep_copy(Kokkos::DualView<double **>::t_host(), table);
  deep_copy(host, Kokkos::create_mirror_view_and_copy(HostSpace(), table));
  deep_copy(View<double **, Table::array_layout, HostSpace>(), table);
  deep_copy(View<double **, Kokkos::DefaultExecutionSpace::array_layout, HostSpace>(), table);
  deep_copy(View<double **, Order, HostSpace>(), table);
  deep_copy(View<double **, LayoutRight>(), host);
  deep_copy(View<double **, LayoutRight>(), HostGrid<double>());
  deep_copy(View<double **, LayoutRight>(), table);
  deep_copy(Kokkos::create_mirror_view(Kokkos::DefaultExecutionSpace(), host), host);
}

template <class Host> void upload(Table table, Host host) { deep_copy(table, host); }
void uploadsMirror(Table table) { upload(table, Kokkos::create_mirror_view(table)); }

void testsFirst(Table table, HostLine host) {
  const auto row = subview(table, 3, ALL);
  if (row.span_is_contiguous())
    deep_copy(host, row);
}

void testsType(Table table, HostLine host) {
  if constexpr (std::is_same_v<Table::array_layout, LayoutRight>)
    deep_copy(host, subview(table, 3, ALL));
#ifndef KOKKOS_ENABLE_CUDA
  deep_copy(host, subview(table, 3, ALL));
#endif
}

void takesLine(Line line);

struct Lists {
  using Pair = Kokkos::DualView<int **, Kokkos::DefaultExecutionSpace::array_layout>;
  Pair::t_dev both;
  View<int *> first;

  void holds(Table table, View<double **, HostSpace> host) {
    first = subview(both, 0, ALL);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: this slice is strided in a GPU build, and a contiguous view cannot hold it; hold it in 'auto' or a 'Kokkos::LayoutStride' view, or declare the sliced view 'Kokkos::LayoutRight'
    const Line row = subview(table, 3, ALL);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: this slice is strided
    const Line made(table, 3, ALL);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: this slice is strided
    takesLine(subview(table, 3, ALL));
    // CHECK: :[[@LINE-1]]:{{.*}} warning: this slice is strided
    const View<double **, LayoutRight> rows = table;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: a view cannot hold another when one is 'Kokkos::LayoutLeft' and the other 'Kokkos::LayoutRight'
    host = Kokkos::create_mirror_view(table);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: a view cannot hold another

    auto deduced = subview(table, 3, ALL);
    deduced = subview(table, 4, ALL);
    const decltype(deduced) same = subview(table, 5, ALL);
    const HostLine ofHost = subview(host, 3, ALL);
    const View<const double **> readOnly = table;
    const Table part = subview(table, std::make_pair(1, 4), ALL);
  }
};

KOKKOS_INLINE_FUNCTION double sum(const double *values, int n) {
  double total = 0;
  for (int k = 0; k < n; ++k)
    total += values[k];
  return total;
}
KOKKOS_INLINE_FUNCTION double strided(const double *values, int n, int step) {
  double total = *values;
  for (int k = step; k < n * step; k += step)
    total += values[k] + values[0];
  return total;
}

void walks(Table table, Line out, View<double *[3]> points, View<double **, LayoutRight> rows, int step) {
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) {
    out(i) = sum(&table(i, 0), 3);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: this pointer is used as a row, but in a GPU build the next address is in another row
    // CHECK: note: it goes on to the next address here
    const double *point = &points(i, 0);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: this pointer is used as a row
    out(i) = point[2];
    out(i) = sum(subview(table, i, ALL).data(), 3);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: this pointer is used as a row
    const View<double *, Kokkos::MemoryUnmanaged> wrapped(&table(i, 0), 3);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: this pointer is used as a row

    out(i) = sum(&rows(i, 0), 3) + sum(&table(0, 0), 12) + strided(&table(i, 0), 3, step);
    out(i) = sum(subview(table, ALL, i).data(), 4);
    Kokkos::atomic_add(&table(i, 0), 1.0);
  });
}

void walksMirror(Table table, View<double **, HostSpace> host, double *to, int i) {
  const auto mirror = Kokkos::create_mirror_view_and_copy(HostSpace(), table);
  std::memcpy(to, &mirror(i, 0), 3 * sizeof(double));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this pointer is used as a row
  std::copy(&mirror(i, 0), &mirror(i, 0) + i, to);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this pointer is used as a row

  std::memcpy(to, &mirror(i, 0), sizeof(double));
  std::memcpy(to, &host(i, 0), 3 * sizeof(double));
}

void clearRows(Kokkos::View<double **> a, Kokkos::LayoutRight) {
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { double *row = &a(i, 0); for (int j = 0; j < 4; ++j) row[j] = 0; });
}

void clearColumns(Kokkos::View<double ***> a) {
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int j) { double *column = &a(0, j, 0); for (int i = 0; i < 4; ++i) column[i] = 0; });
}
