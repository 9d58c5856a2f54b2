// RUN: %check-fix %s -- %stand-in
// RUN: %check-fix --tool %s -- %stand-in
#include <Kokkos_Core.hpp>

using Field = Kokkos::View<double *>;

#define SQUARE(x) ((x) * (x))
#define DAMPED(x) (damping * (x))
#define CHANGE(x) (x - x##_old)
#define DELTA(object, field) (field - object.field)
#define QUOTED(x) #x
#ifdef TRACING
#define TRACED(x) (printf("%s", QUOTED(x)), (x))
#else
#define TRACED(x) (x)
#endif
// FIXED: #define DAMPED(x) (damping * (x))

struct Base {
  double m_dt, m_dt_old, damping;
};

struct Solver : Base {
  // FIXED-LABEL: void everySpelling(
  void everySpelling(Field u, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = m_dt + this->m_dt + (*this).m_dt + Base::m_dt + SQUARE(m_dt); });
    // FIXED-NEXT: const auto dt = m_dt;
    // FIXED-NEXT: const auto local_dt = Base::m_dt;
    // FIXED-NEXT: { u(i) = dt + dt + dt + local_dt + SQUARE(dt); });
  }

  // FIXED-LABEL: void captureLists(
  void captureLists(Field u, int n) {
    Kokkos::parallel_for(n, [this, u] KOKKOS_FUNCTION(int i) { u(i) = m_dt; });
    // FIXED-NEXT: const auto dt = m_dt;
    // FIXED-NEXT: [dt, u] KOKKOS_FUNCTION(int i) { u(i) = dt; });
  }

  // The macro's body stays, so the copy takes the member's own name.
  // FIXED-LABEL: void inAMacroBody(
  void inAMacroBody(Field u, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = DAMPED(i); });
    // FIXED-NEXT: const auto damping = this->damping;
    // FIXED-NEXT: { u(i) = DAMPED(i); });
  }

  // FIXED-LABEL: void ownNameHidesNothing(
  void ownNameHidesNothing(Field u, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) {
      u(i) = DAMPED(i);
    });
    damping = 0;
    // FIXED-NEXT: {{^    }}{
    // FIXED-NEXT: {{^      }}const auto damping = this->damping;
    // FIXED-NEXT: {{^      }}Kokkos::parallel_for(
    // FIXED-NEXT: {{^        }}u(i) = DAMPED(i);
    // FIXED-NEXT: {{^      }}});
    // FIXED-NEXT: {{^    }}}
    // FIXED-NEXT: {{^    }}damping = 0;
  }

  // FIXED-LABEL: void pasted(
  void pasted(Field u, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = CHANGE(m_dt); });
    // FIXED-NEXT: const auto m_dt_old = this->m_dt_old;
    // FIXED-NEXT: const auto m_dt = this->m_dt;
    // FIXED-NEXT: { u(i) = CHANGE(m_dt); });
  }

  // FIXED-LABEL: void alsoAField(
  void alsoAField(Field u, Base other) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = DELTA(other, m_dt); });
    // FIXED-NEXT: const auto m_dt = this->m_dt;
    // FIXED-NEXT: { u(i) = DELTA(other, m_dt); });
  }

  // FIXED-LABEL: void quotedByAnotherBuild(
  void quotedByAnotherBuild(Field u) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = TRACED(2 * m_dt); });
    // FIXED-NEXT: const auto m_dt = this->m_dt;
    // FIXED-NEXT: { u(i) = TRACED(2 * m_dt); });
  }
};

template <class T> struct Store {
  T m_gain;
};

template <class T> struct Amplifier : Store<T> {
  // FIXED-LABEL: void oneEditForAllInstantiations(
  void oneEditForAllInstantiations(Field u, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) *= this->m_gain; });
    // FIXED-NEXT: const auto &gain = this->m_gain;
    // FIXED-NEXT: { u(i) *= gain; });
  }
};
template struct Amplifier<int>;
template struct Amplifier<double>;

template <class T> struct Unused {
  double m_gain;
  // FIXED-LABEL: void neverInstantiated(
  void neverInstantiated(Field u, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) *= m_gain; });
    // FIXED-NEXT: const auto gain = m_gain;
    // FIXED-NEXT: { u(i) *= gain; });
  }
};

template <int Axis> struct Spacing {
  double m_h;
};

struct Mesh : Spacing<0>, Spacing<1> {
  // FIXED-LABEL: void oneDeclarationInTwoBases(
  void oneDeclarationInTwoBases(Field u) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = Spacing<0>::m_h / Spacing<1>::m_h; });
    // FIXED-NEXT: const auto h = Spacing<0>::m_h;
    // FIXED-NEXT: const auto local_h = Spacing<1>::m_h;
    // FIXED-NEXT: { u(i) = h / local_h; });
  }
};
