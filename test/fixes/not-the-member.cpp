// A const copy would not be what these kernels use.
// RUN: %check-no-fix %s -- %stand-in
#include <Kokkos_Core.hpp>

using Field = Kokkos::View<double *>;

template <class Derived> struct Law {
  KOKKOS_FUNCTION double value() const { return static_cast<const Derived *>(this)->slope; }
};
struct Linear : Law<Linear> { double slope; };
struct Bins {
  double data[4];
  KOKKOS_FUNCTION double &operator[](int i) const { return const_cast<double &>(data[i]); }
  KOKKOS_FUNCTION bool is(const Bins *other) const { return this == other; }
};
struct Grid { double dx, dy; };
struct Table { const double *values; };
struct Nested { Table table; KOKKOS_FUNCTION double at(int i) const { return table.values[i]; } }; // NOLINT(gpu-host-memory)
KOKKOS_FUNCTION double bump(double &&x) { return ++x; }
KOKKOS_FUNCTION double kind(int);
KOKKOS_FUNCTION double kind(unsigned);
double on_host[4];

struct Solver {
  const Law<Linear> &m_law;
  Bins m_bins;
  Grid m_grid;
  Grid *m_active = &m_grid;
  Nested m_nested{{on_host}};
  double m_dt, m_weights[4];
  unsigned m_level : 3;
  Solver(const Linear &law) : m_law(law) {}
  KOKKOS_FUNCTION double dt() const { return m_dt; }

  void launch(Field u, Kokkos::View<const double **> kept) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = m_law.value(); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: the kernel may need more than a copy holds of 'm_law'
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { m_bins[i] = 1; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: the kernel casts away the const of 'm_bins'
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = m_bins.is(nullptr); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: the kernel takes the address of 'm_bins'
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int) { auto &[x, y] = m_grid; x += y; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: the kernel writes to 'm_grid'
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { decltype(auto) x = m_dt; u(i) = ++x; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: the kernel takes the declared type of 'm_dt'
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = bump(dt()); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: the kernel hands a function non-const access to 'dt()'
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = m_level - 8; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: no variable has the type of the bit-field 'm_level'
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { kept(i) = m_weights; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: the kernel keeps a pointer to 'm_weights'
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = m_active->dx; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_active' may be null where the kernel does not follow it
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = m_nested.at(i); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_nested' leads to host memory
  }
};

struct Polynomial {
  double m_terms[3];
  void apply(Field u) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(auto i) { u(i) = m_terms[i % (sizeof(m_terms) / sizeof(double))]; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}generic
    // CHECK: :[[@LINE-2]]:{{.*}} warning: kernel reads member 'm_terms'
    // CHECK: note: no automatic fix: GCC needs 'this'
  }
};

KOKKOS_INLINE_FUNCTION double load(double *) { return 1; }
KOKKOS_INLINE_FUNCTION double load(const double *) { return 2; }
template <class Any> KOKKOS_INLINE_FUNCTION double forward(const Any &given) { return load(given); }
#define TYPE_OF(x) decltype(x)

struct Rows {
  double held[2][2];
  KOKKOS_FUNCTION auto begin() const { return held; }
  KOKKOS_FUNCTION auto end() const { return held + 2; }
};

struct Walker {
  double m_table[3];
  Rows m_rows;
  struct { double low, high; } m_range;
  void apply(Field u) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { auto next = m_table; u(i) = load(next++); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: the kernel keeps a pointer to 'm_table'
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { auto &[low, high] = m_range; decltype(low) sum = high; u(i) = load(&sum); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { auto first = m_table; u(i) = forward(first); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: the kernel keeps a pointer to 'm_table'
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { for (auto row : m_rows) u(i) += load(row); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: the kernel loops with non-const access over 'm_rows'
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { for (auto &each : m_table) { TYPE_OF(each) own = each; u(i) += load(&own); } });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: the kernel takes the declared type of 'm_table'
  }
};
