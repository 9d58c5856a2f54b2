// MFEM's solvers and operators leave their results on the device.
// RUN: %check-fix --fix-notes %s -- %mfem-pch
#include <mfem.hpp>

using namespace mfem;

double solved(CGSolver &solver, const Vector &b, Vector &x) {
  solver.Mult(b, x);
  // CHECK: :[[@LINE+2]]:10: warning: the host copy of 'x' is read while the device copy holds newer data [gpu-stale-mirror]
  // CHECK: :[[@LINE-2]]:{{.*}} note: the device copy is written here
  return x(0);
  // FIXED: x.HostReadWrite();
  // FIXED-NEXT: return x(0);
}

void inverted(const BilinearForm &form, Vector &inverse) {
  Vector diagonal(inverse.Size());
  form.AssembleDiagonal(diagonal);
  double *to = inverse.HostWrite();
  for (int i = 0; i < diagonal.Size(); ++i)
    // CHECK: :[[@LINE+1]]:17: warning: the host copy of 'diagonal' is read
    to[i] = 1 / diagonal[i];
}

double preconditioned(const Operator &matrix, Solver &smoother, const Vector &b, Vector &x) {
  PCG(matrix, smoother, b, x);
  // CHECK: :[[@LINE+1]]:10: warning: the host copy of 'x' is read
  return x(0);
}

double downloaded(CGSolver &solver, const Vector &b, Vector &x) {
  solver.Mult(b, x);
  return x.HostRead()[0] + x.Norml2();
}

double rightHandSide(CGSolver &solver, const Vector &b, Vector &x) {
  solver.Mult(b, x);
  return b(0);
}

double recovered(CGSolver &solver, BilinearForm &form, const Vector &b, Vector &x, Vector &all) {
  solver.Mult(b, x);
  form.RecoverFEMSolution(x, b, all);
  return x(0);
}

// These may run on the host.
double anySolver(Solver &solver, const SparseMatrix &matrix, const Vector &b, Vector &x, Vector &y) {
  solver.Mult(b, x);
  matrix.Mult(b, y);
  return x(0) + y(0);
}

void setEachStep(CGSolver &solver, const Vector &b, Vector &x, int steps) {
  for (int step = 0; step < steps; ++step) {
    // CHECK: :[[@LINE+1]]:5: warning: the host copy of 'x' is written
    x(0) = step;
    // FIXED: void setEachStep
    // FIXED: x.HostReadWrite();
    // FIXED-NEXT: x(0) = step;
    solver.Mult(b, x);
  }
}

struct HostSolver : GMRESSolver {
  void Mult(const Vector &b, Vector &x) const override { GMRESSolver::Mult(b, x); x.HostReadWrite(); }
};
double overridden(GMRESSolver &solver, const Vector &b, Vector &x) {
  solver.Mult(b, x);
  return x(0);
}

// The conditions keep the solve and the use apart.
void byFlag(CGSolver &solver, const Vector &b, Vector &x, bool iterates) {
  bool solved = false;
  if (iterates) { solver.Mult(b, x); solved = true; }
  if (!solved) x(0) = 1;
}

bool byOperator(CGSolver &solver, const Vector &b, Vector &x, bool iterates) {
  if (iterates) solver.Mult(b, x);
  return iterates || x(0) > 0;
}

double aroundCall(CGSolver &solver, const Vector &b, Vector &x, bool iterates) {
  const auto first = [&] { return x(0); };
  if (iterates) solver.Mult(b, x);
  return iterates ? 0 : first();
}

#define USE_GPU
double downloadedByNvcc(CGSolver &solver, const Vector &b, Vector &x) {
  solver.Mult(b, x);
#if defined(USE_GPU) && defined(__CUDACC__)
  x.HostReadWrite();
#endif
  return x(0);
}

// A helper returns the address of a pointer.
struct Levels {
  Vector *first;
  Vector **row() { return &first; }
};
void fillAll(Vector **vectors);
double throughRow(MINRESSolver &solver, const Vector &b, Levels &levels) {
  solver.Mult(b, *levels.first);
  fillAll(levels.row());
  return (*levels.first)(0);
}
