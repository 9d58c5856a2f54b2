// RUN: %check-fix %s -- %stand-in
// RUN: %check-fix --tool %s -- %stand-in
#include <Kokkos_Core.hpp>

using Field = Kokkos::View<double *>;

struct Limits {
  double low, high;
};
struct Settings {
  Limits limits;
  double table[3];
};
KOKKOS_FUNCTION double widthOf(const Limits &limits) { return limits.high - limits.low; }

struct Solver {
  Field m_u;
  double *m_raw;
  Settings m_settings;
  const Limits &m_bounds;
  const Limits *m_shared;
  double m_weights[3];
  bool m_isOn : 1;
  int m_rows, m_columns;
  KOKKOS_FUNCTION int cellCount() const { return m_rows * m_columns; }

  // FIXED-LABEL: void writesElements(
  void writesElements(int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { m_u(i) = m_raw[i]++; });
    // FIXED-NEXT: const auto &u = m_u;
    // FIXED-NEXT: const auto raw = m_raw;
    // FIXED-NEXT: { u(i) = raw[i]++; });
  }

  // FIXED-LABEL: void passesToAReader(
  void passesToAReader(Field out, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { out(i) = widthOf(m_settings.limits); });
    // FIXED-NEXT: const auto &limits = m_settings.limits;
    // FIXED-NEXT: { out(i) = widthOf(limits); });
  }

  // FIXED-LABEL: void leafOfAChain(
  void leafOfAChain(Field out, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { out(i) = m_settings.limits.low + m_bounds.high; });
    // FIXED-NEXT: const auto low = m_settings.limits.low;
    // FIXED-NEXT: const auto high = m_bounds.high;
    // FIXED-NEXT: { out(i) = low + high; });
  }

  // FIXED-LABEL: void stopsAtADereference(
  void stopsAtADereference(Field out, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { out(i) = m_shared->low; });
    // FIXED-NEXT: const auto shared = m_shared;
    // FIXED-NEXT: { out(i) = shared->low; });
  }

  // 'auto' would copy only the array's host address.
  // FIXED-LABEL: void arrays(
  void arrays(Field out, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { out(i) = m_weights[i % 3] * m_settings.table[i % 3]; });
    // FIXED-NEXT: const auto &weights = m_weights;
    // FIXED-NEXT: const auto &table = m_settings.table;
    // FIXED-NEXT: { out(i) = weights[i % 3] * table[i % 3]; });
  }

  // FIXED-LABEL: void bitField(
  void bitField(Field out, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { out(i) = m_isOn - 8; });
    // FIXED-NEXT: const auto isOn = m_isOn;
    // FIXED-NEXT: { out(i) = isOn - 8; });
  }

  // FIXED-LABEL: void getter(
  void getter(Field out, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { out(i) = cellCount(); });
    // FIXED-NEXT: const auto [[COUNT:[a-zA-Z_]+]] = cellCount();
    // FIXED-NEXT: { out(i) = [[COUNT]]; });
  }

  int log() const { return m_rows + m_columns; }
  // FIXED-LABEL: void callThatWritesNothing(
  void callThatWritesNothing(Field out, int n) {
    const auto body = KOKKOS_LAMBDA(int i) { out(i) = m_rows; };
    log();
    Kokkos::parallel_for(n, body);
    // FIXED-NEXT: const auto rows = m_rows;
    // FIXED-NEXT: { out(i) = rows; };
  }
};
