// For the examples of 'threads' and 'flow'. Each bug is followed by its mended form.
#include "flux.h"

namespace flux {
FLUX_DEVICE void add(double *to, double amount);
void send(const double *from);
void wait();
} // namespace flux

void total(int n, const double *u, double *sum) {
  flux::launch(n, [=] FLUX_DEVICE(int i) { sum[0] += u[i]; });
  flux::launch(n, [=] FLUX_DEVICE(int i) { flux::add(&sum[0], u[i]); });
}

void early(int n) {
  double *u = flux::allocate(n);
  flux::launch(n, [=] FLUX_DEVICE(int i) { u[i] = i; });
  flux::send(u);
}

void inTime(int n) {
  double *u = flux::allocate(n);
  flux::launch(n, [=] FLUX_DEVICE(int i) { u[i] = i; });
  flux::wait();
  flux::send(u);
}
