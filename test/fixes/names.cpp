// RUN: %check-fix %s -- %stand-in
#include <Kokkos_Core.hpp>

using Field = Kokkos::View<double *>;

#define radius 2
double charge;

struct Body {
  double m_mass, speed_, mSpin, age, m_radius, m_charge, m_class, m_size, size_;

  // FIXED-LABEL: void asPeopleWould(
  void asPeopleWould(Field u, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = m_mass + speed_ + mSpin + age; });
    // FIXED-NEXT: const auto mass = m_mass;
    // FIXED-NEXT: const auto speed = speed_;
    // FIXED-NEXT: const auto spin = mSpin;
    // FIXED-NEXT: const auto age = this->age;
    // FIXED-NEXT: { u(i) = mass + speed + spin + age; });
  }

  // A parameter, a macro, a global, a keyword, and another copy.
  // FIXED-LABEL: void clashes(
  void clashes(Field u, int n, double mass) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = m_mass + m_radius + m_charge + m_class + m_size + size_; });
    // FIXED-NEXT: const auto local_mass = m_mass;
    // FIXED-NEXT: const auto local_radius = m_radius;
    // FIXED-NEXT: const auto local_charge = m_charge;
    // FIXED-NEXT: const auto local_class = m_class;
    // FIXED-NEXT: const auto size = m_size;
    // FIXED-NEXT: const auto local_size = size_;
  }

  // FIXED-LABEL: void hostWritesItLater(
  void hostWritesItLater(Field u, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = age; });
    age += 1;
    // FIXED-NEXT: const auto local_age = age;
    // FIXED-NEXT: { u(i) = local_age; });
    // FIXED-NEXT: {{^ *}}age += 1;
  }

  // FIXED-LABEL: void reusesAValidCopy(
  void reusesAValidCopy(Field u, int n) {
    const double m = m_mass;
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = m_mass; });
    // FIXED-NEXT: const double m = m_mass;
    // FIXED-NEXT: { u(i) = m; });
  }

  // FIXED-LABEL: void leavesAStaleCopy(
  void leavesAStaleCopy(Field u, int n) {
    const double before = m_mass;
    m_mass = 2 * before;
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = m_mass; });
    // FIXED:      m_mass = 2 * before;
    // FIXED-NEXT: const auto mass = m_mass;
    // FIXED-NEXT: { u(i) = mass; });
  }

  // FIXED-LABEL: void kernelsShareACopy(
  void kernelsShareACopy(Field u, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = m_mass; });
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) += m_mass; });
    m_mass = 0;
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) -= m_mass; });
    // FIXED-NEXT: const auto mass = m_mass;
    // FIXED-NEXT: { u(i) = mass; });
    // FIXED-NEXT: { u(i) += mass; });
    // FIXED-NEXT: m_mass = 0;
    // FIXED-NEXT: const auto local_mass = m_mass;
    // FIXED-NEXT: { u(i) -= local_mass; });
  }
};

void refine();

struct Patch {
  const double &m_width;

  // Whoever owns the referent can change it without reaching this object.
  // FIXED-LABEL: void copiesAReferenceAgainAfterACall(
  void copiesAReferenceAgainAfterACall(Field u, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = m_width; });
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) += m_width; });
    refine();
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) -= m_width; });
    // FIXED-NEXT: const auto width = m_width;
    // FIXED-NEXT: { u(i) = width; });
    // FIXED-NEXT: { u(i) += width; });
    // FIXED-NEXT: refine();
    // FIXED-NEXT: const auto local_width = m_width;
  }
};
