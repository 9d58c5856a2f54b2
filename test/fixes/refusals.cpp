// RUN: %check-no-fix %s -- %stand-in
// RUN: %check-no-fix --tool %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <vector>

using Field = Kokkos::View<double *>;

struct Counter {
  int calls;
  KOKKOS_FUNCTION int next() { return ++calls; }
  KOKKOS_FUNCTION int peek() { return calls + next(); }
  KOKKOS_FUNCTION int peek() const { return calls; }
};
struct Cache {
  mutable int hits;
  KOKKOS_FUNCTION int find() const { return ++hits; }
};
struct Loud {
  KOKKOS_FUNCTION Loud(const Loud &);
  KOKKOS_FUNCTION int value() const;
};
KOKKOS_FUNCTION void bump(double &x) { ++x; }
KOKKOS_FUNCTION void keep(const double &x);

struct Uses {
  double m_dt;
  Counter m_counter;
  Cache m_cache;
  KOKKOS_FUNCTION double advance() { return m_dt *= 2; }

  void moreThanReading(Field u, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { m_dt += u(i); });
    // CHECK: :[[@LINE-1]]:52: warning: kernel writes member 'm_dt' through 'this'{{.*}}[gpu-this-capture]
    // CHECK: :[[@LINE-2]]:52: note: no automatic fix: the kernel writes to 'm_dt'
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = &m_dt == u.data(); });
    // CHECK: :[[@LINE-1]]:60: warning: kernel reads member 'm_dt' through 'this'{{.*}}[gpu-this-capture]
    // CHECK: :[[@LINE-2]]:60: note: no automatic fix: the kernel takes the address of 'm_dt'
    // CHECK: :[[@LINE-3]]:29: note: use 'KOKKOS_CLASS_LAMBDA' to give the kernel a copy of the object, if that is cheap and safe to copy
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int) { bump(m_dt); });
    // CHECK: :[[@LINE-1]]:55: warning: kernel reads member 'm_dt' through 'this'{{.*}}[gpu-this-capture]
    // CHECK: :[[@LINE-2]]:55: note: no automatic fix: the kernel hands a function non-const access to 'm_dt'
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int) { keep(m_dt); });
    // CHECK: :[[@LINE-1]]:55: warning: kernel reads member 'm_dt' through 'this'{{.*}}[gpu-this-capture]
    // CHECK: :[[@LINE-2]]:55: note: no automatic fix: the kernel hands a function that may keep its address a reference to 'm_dt'
    // CHECK: :[[@LINE-3]]:29: note: use 'KOKKOS_CLASS_LAMBDA' to give the kernel a copy of the object, if that is cheap and safe to copy
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int) { double &dt = m_dt; dt = 0; });
    // CHECK: :[[@LINE-1]]:63: warning: kernel reads member 'm_dt' through 'this'{{.*}}[gpu-this-capture]
    // CHECK: :[[@LINE-2]]:63: note: no automatic fix: the kernel keeps a reference to 'm_dt'
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = m_counter.next(); });
    // CHECK: :[[@LINE-1]]:59: warning: kernel reads member 'm_counter' through 'this'{{.*}}[gpu-this-capture]
    // CHECK: :[[@LINE-2]]:59: note: no automatic fix: the kernel calls a non-const method of 'm_counter'
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = m_counter.peek(); });
    // CHECK: :[[@LINE-1]]:59: warning: kernel reads member 'm_counter' through 'this'{{.*}}[gpu-this-capture]
    // CHECK: :[[@LINE-2]]:59: note: no automatic fix: the kernel calls a non-const method of 'm_counter'
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = m_cache.find(); });
    // CHECK: :[[@LINE-1]]:59: warning: kernel reads member 'm_cache' through 'this'{{.*}}[gpu-this-capture]
    // CHECK: :[[@LINE-2]]:59: note: no automatic fix: 'm_cache' has mutable state, which a copy would not share
    // CHECK: :[[@LINE-3]]:29: note: use 'KOKKOS_CLASS_LAMBDA' to give the kernel a copy of the object, if that is cheap and safe to copy
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = advance(); });
    // CHECK: :[[@LINE-1]]:59: warning: kernel calls method 'advance' through 'this'{{.*}}[gpu-this-capture]
    // CHECK: :[[@LINE-2]]:59: note: no automatic fix: the kernel calls 'advance' on the object
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { const Uses copy = *this; u(i) = copy.m_dt; });
    // CHECK: :[[@LINE-1]]:71: warning: kernel uses 'this'{{.*}}[gpu-this-capture]
    // CHECK: :[[@LINE-2]]:71: note: no automatic fix: the kernel uses the object as a whole
    // CHECK: :[[@LINE-3]]:29: note: use 'KOKKOS_CLASS_LAMBDA' to give the kernel a copy of the object, if that is cheap and safe to copy
  }

  void whollyOrNotAtAll(Field u, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = m_dt + m_counter.calls++; });
    // CHECK: :[[@LINE-1]]:59: warning: kernel reads member 'm_dt' through 'this'{{.*}}[gpu-this-capture]
    // CHECK: :[[@LINE-2]]:76: note: no automatic fix: the kernel writes to 'm_counter.calls'
  }
};

struct Changes {
  double m_dt;
  void refine();

  void assigned(Field u, int n) {
    const auto body = KOKKOS_LAMBDA(int i) { u(i) = m_dt; };
    // CHECK: :[[@LINE-1]]:53: warning: kernel reads member 'm_dt' through 'this'{{.*}}[gpu-this-capture]
    // CHECK: :[[@LINE+2]]:10: note: no automatic fix: 'm_dt' may change here, between a copy and the launch
    // CHECK: :[[@LINE-3]]:23: note: use 'KOKKOS_CLASS_LAMBDA' to give the kernel a copy of the object, if that is cheap and safe to copy
    m_dt = 2;
    Kokkos::parallel_for(n, body);
  }

  void byAnUnseenMethod(Field u, int n) {
    const auto body = KOKKOS_LAMBDA(int i) { u(i) = m_dt; };
    // CHECK: :[[@LINE-1]]:53: warning: kernel reads member 'm_dt' through 'this'{{.*}}[gpu-this-capture]
    // CHECK: :[[@LINE+2]]:5: note: no automatic fix: 'm_dt' may change here, between a copy and the launch
    // CHECK: :[[@LINE-3]]:23: note: use 'KOKKOS_CLASS_LAMBDA' to give the kernel a copy of the object, if that is cheap and safe to copy
    refine();
    Kokkos::parallel_for(n, body);
  }

  void byTheLaunchArguments(Field u) {
    Kokkos::parallel_for(int(++m_dt), KOKKOS_LAMBDA(int i) { u(i) = m_dt; });
    // CHECK: :[[@LINE-1]]:69: warning: kernel reads member 'm_dt' through 'this'{{.*}}[gpu-this-capture]
    // CHECK: :[[@LINE-2]]:30: note: no automatic fix: 'm_dt' may change here, between a copy and the launch
    // CHECK: :[[@LINE-3]]:39: note: use 'KOKKOS_CLASS_LAMBDA' to give the kernel a copy of the object, if that is cheap and safe to copy
  }

  template <class Body> void enqueue(Body body);
  void launchIsNotSeen(Field u) {
    enqueue(KOKKOS_LAMBDA(int i) { u(i) = m_dt; });
    // CHECK: :[[@LINE-1]]:43: warning: kernel reads member 'm_dt' through 'this'{{.*}}[gpu-this-capture]
    // CHECK: :[[@LINE-2]]:5: note: no automatic fix: the kernel may be launched later, when a copy made here is out of date
    // CHECK: :[[@LINE-3]]:13: note: use 'KOKKOS_CLASS_LAMBDA' to give the kernel a copy of the object, if that is cheap and safe to copy
  }
};

double tolerance;
void tighten() { tolerance /= 2; }

struct Aliases {
  double m_dt;
  double *m_current;
  const double &m_tolerance = tolerance;
  Aliases() : m_current(&m_dt) {}
  double &dt() { return m_dt; }

  void throughAnAccessor(Field u, int n) {
    const auto body = KOKKOS_LAMBDA(int i) { u(i) = m_dt; };
    // CHECK: :[[@LINE-1]]:53: warning: kernel reads member 'm_dt'
    dt() = 2;
    // CHECK: :[[@LINE-1]]:{{.*}} note: no automatic fix: 'm_dt' may change here
    Kokkos::parallel_for(n, body);
  }

  void throughAPointerMember(Field u, int n) {
    const auto body = KOKKOS_LAMBDA(int i) { u(i) = m_dt; };
    // CHECK: :[[@LINE-1]]:53: warning: kernel reads member 'm_dt'
    *m_current = 2;
    // CHECK: :[[@LINE-1]]:{{.*}} note: no automatic fix: 'm_dt' may change here
    Kokkos::parallel_for(n, body);
  }

  void throughTheReferentsOwnName(Field u, int n) {
    const auto body = KOKKOS_LAMBDA(int i) { u(i) = m_tolerance; };
    // CHECK: :[[@LINE-1]]:53: warning: kernel reads member 'm_tolerance'
    tighten();
    // CHECK: :[[@LINE-1]]:{{.*}} note: no automatic fix: 'm_tolerance' may change here
    Kokkos::parallel_for(n, body);
  }
};

class Types {
  struct Hidden {
    KOKKOS_FUNCTION double value() const;
  };
  std::vector<double> m_values;
  double *m_table = new double[8];
  Loud m_loud;
  volatile int m_flag;
  Hidden m_hidden;
  double m_large[1024];

public:
  void launch(Field u, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = m_values[i]; });
    // CHECK: :[[@LINE-1]]:59: warning: kernel reads member 'm_values' through 'this'{{.*}}[gpu-this-capture]
    // CHECK: :[[@LINE-2]]:59: note: no automatic fix: 'm_values' owns memory that a copy would not bring to the device
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = m_table[i]; });
    // CHECK: :[[@LINE-1]]:59: warning: kernel reads member 'm_table' through 'this'{{.*}}[gpu-this-capture]
    // CHECK: :[[@LINE-2]]:59: note: no automatic fix: 'm_table' leads to host memory, so a copy would only hide the bug
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = m_loud.value(); });
    // CHECK: :[[@LINE-1]]:59: warning: kernel reads member 'm_loud' through 'this'{{.*}}[gpu-this-capture]
    // CHECK: :[[@LINE-2]]:59: note: no automatic fix: 'm_loud' cannot be copied without effects
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = m_flag; });
    // CHECK: :[[@LINE-1]]:59: warning: kernel reads member 'm_flag' through 'this'{{.*}}[gpu-this-capture]
    // CHECK: :[[@LINE-2]]:59: note: no automatic fix: 'm_flag' is volatile or atomic
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = m_hidden.value(); });
    // CHECK: :[[@LINE-1]]:59: warning: kernel reads member 'm_hidden' through 'this'{{.*}}[gpu-this-capture]
    // CHECK: :[[@LINE-2]]:59: note: no automatic fix: 'm_hidden' has a private, local or unnamed type, which nvcc cannot capture
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = m_large[i]; });
    // CHECK: :[[@LINE-1]]:59: warning: kernel reads member 'm_large' through 'this'{{.*}}[gpu-this-capture]
    // CHECK: :[[@LINE-2]]:59: note: no automatic fix: 'm_large' is too large to pass to a kernel
  }
};

#define STEP this->m_dt
#define SCALED(x) (m_dt * (x))
#define OWN_LAMBDA [this, u] KOKKOS_FUNCTION

struct Syntax {
  double m_dt;

  void macroBody(Field u, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = STEP; });
    // CHECK: :[[@LINE-1]]:59: warning: kernel reads member 'm_dt' through 'this'{{.*}}[gpu-this-capture]
    // CHECK: :[[@LINE-2]]:59: note: no automatic fix: the body of a macro uses 'm_dt'
    // CHECK: :[[@LINE-3]]:29: note: use 'KOKKOS_CLASS_LAMBDA' to give the kernel a copy of the object, if that is cheap and safe to copy
  }

  void macroBodyAndLaterWrite(Field u, int n) {
    const auto body = KOKKOS_LAMBDA(int i) { u(i) = SCALED(i); };
    // CHECK: :[[@LINE-1]]:53: warning: kernel reads member 'm_dt' through 'this'{{.*}}[gpu-this-capture]
    // CHECK: :[[@LINE-2]]:53: note: no automatic fix: a macro needs the name 'm_dt', and a local of that name would hide other uses
    Kokkos::parallel_for(n, body);
    m_dt = 0;
  }

  void privateToEachThread(Field u, int n) {
#pragma omp parallel firstprivate(m_dt)
    {
      m_dt = 5;
      Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = m_dt; });
      // CHECK: :[[@LINE-1]]:61: warning: kernel reads member 'm_dt' through 'this'{{.*}}[gpu-this-capture]
      // CHECK: :[[@LINE-2]]:61: note: no automatic fix: another build has more than one 'm_dt'
    }
  }

  void captureListInAMacro(Field u, int n) {
    Kokkos::parallel_for(n, OWN_LAMBDA(int i) { u(i) = m_dt; });
    // CHECK: :[[@LINE-1]]:56: warning: kernel reads member 'm_dt' through 'this'{{.*}}[gpu-this-capture]
    // CHECK: :[[@LINE-2]]:29: note: no automatic fix: the capture list is in the body of a macro
  }

  template <bool On> void underIfConstexpr(Field u, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) {
      u(i) = 0;
      if constexpr (On)
        u(i) = m_dt;
        // CHECK: :[[@LINE-1]]:16: warning: kernel reads member 'm_dt' through 'this'{{.*}}[gpu-this-capture]
        // CHECK: :[[@LINE-2]]:16: note: no automatic fix: nvcc rejects a first capture under 'if constexpr'
        // CHECK: :[[@LINE-6]]:29: note: use 'KOKKOS_CLASS_LAMBDA' to give the kernel a copy of the object, if that is cheap and safe to copy
    });
  }
};
