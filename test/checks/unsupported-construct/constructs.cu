// nvcc.test has nvcc confirm each verdict.
// RUN: %check %s -- -x c++ -std=c++17 -D__host__= -D__device__= -D__shared__= -w
#include <cmath>
#include <stdexcept>
#include <typeinfo>

#define BOTH __host__ __device__

struct Base {
  BOTH virtual int sides() const { return 0; }
};
struct Square : Base {};
struct Counted {
  int count;
  BOTH Counted() : count(1) {}
};
struct Blank {
  int count;
  BOTH Blank() {}
};
struct Folded {
  int count = 1;
};
struct Tidy {
  int count;
  BOTH ~Tidy() { count = 0; }
};
BOTH inline int two() { return 2; }
BOTH constexpr int three() { return 3; }

BOTH inline int throws(int n) {
  if (n < 0)
    throw std::runtime_error("negative");
    // CHECK: :[[@LINE-1]]:{{.*}} warning: device code cannot throw; {{.*}} [gpu-unsupported-construct]
  // CHECK: :[[@LINE-4]]:17: note: nvcc compiles this marked function for the device, even if no kernel calls it
  return n;
}

BOTH int catches(int n) {
  try { ++n; } catch (const std::exception &error) { n = *error.what(); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: device code has no exceptions to catch
  return n;
}

BOTH int asksForTypes(const Base &shape) {
  int n = dynamic_cast<const Square *>(&shape) != nullptr;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: device code has no run-time type information for 'dynamic_cast'
  return n + (typeid(shape) == typeid(Square));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: device code has no run-time type information for 'typeid'
}

BOTH int declares(int n) {
  thread_local int seed = 1;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: device code cannot have the thread-local variable 'seed'
  int sized[2][n];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: device code cannot have the variable-length array 'sized'
  int(*rows)[n] = nullptr;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: device code cannot have the variable-length array 'rows'
  static int first = n;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: device code cannot run code to make or destroy the static variable 'first'
  static const int called = two();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} static variable 'called'
  static const double root = std::sqrt(2.0);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} static variable 'root'
  static Counted counted;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} static variable 'counted'
  static Tidy tidy;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} static variable 'tidy'
  return 0;
}

BOTH int declaresConstants() {
  const int size = 2;
  int sized[size][three()] = {};
  static int count = 0;
  static const int table[] = {three(), size};
  static const double half = 0.5;
  static const double quarter = half * half;
  static Blank blank;
  static Folded folded;
  return sized[0][0] + count + table[0] + quarter + blank.count + folded.count;
}

__device__ int shares() {
  __shared__ Blank tile[4];
  return tile[0].count;
}

BOTH int throwsOnHost(int n) {
#ifndef __CUDA_ARCH__
  if (n < 0)
    throw n;
#endif
  return n;
}

#ifdef __CUDACC__
#define PER_THREAD
constexpr int width = 8;
#else
#define PER_THREAD thread_local
int width = 8;
#endif
BOTH int differsByBuild() {
  static PER_THREAD int count;
  int row[width];
  return row[0] = count;
}

constexpr int unmarked(int n) { return n < 0 ? throw std::logic_error("negative") : n; }
BOTH int callsUnmarked(int n) { return unmarked(n); }

int host(int n) {
  int row[n];
  static int first = n;
  const auto plain = [](int i) { throw i; };
  const auto marked = [] BOTH(int i) {
    const auto inner = [i] { throw i; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning: device code cannot throw
  };
  return row[0] = first;
}

template <class T> BOTH void neverMade(T value) { throw value; }

template <class T> BOTH void madeInHostPass(T value) { throw value; }
void hostPass() {
#ifndef __CUDA_ARCH__
  madeInHostPass(1);
#endif
}

template <class T> BOTH void madeByHost(T value) {
  if constexpr (sizeof(T) == 1) {
    int discarded[value];
    throw value;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: device code cannot throw
    // CHECK: note: nvcc rejects it even where 'if constexpr' discards it
  }
}
void makes() { madeByHost(1); }
