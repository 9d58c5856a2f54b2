// One bug of each kind that docs/comparison.md lists. Those that stop a
// compiler are behind macros.
#include <vector>

template <class Body> __global__ void apply(Body body) { body(threadIdx.x); }

struct Solver {
  double dt;
  void deviceLambda(double *u) {
    apply<<<1, 8>>>([=] __device__(int i) { u[i] = dt; });
  }
  void hostDeviceLambda(double *u) {
    apply<<<1, 8>>>([=] __host__ __device__(int i) { u[i] = dt; });
  }
};

void solve(Solver &solver, double *u) {
  solver.deviceLambda(u);
  solver.hostDeviceLambda(u);
}

struct Scale {
  double *u;
  const double &factor;
  __device__ void operator()(int i) const { u[i] *= factor; }
};
void referenceField(double *u) {
  double factor = 2;
  apply<<<1, 8>>>(Scale{u, factor});
}

struct Shape {
  __host__ __device__ virtual double area() const { return 1; }
};
__global__ void measure(const Shape *shape, double *u) { *u = shape->area(); }
void hostBuiltObject(double *u) {
  Shape shape, *copy;
  cudaMalloc(&copy, sizeof shape);
  cudaMemcpy(copy, &shape, sizeof shape, cudaMemcpyHostToDevice);
  measure<<<1, 1>>>(copy, u);
}

struct Buffer {
  double *data;
  ~Buffer() { cudaFree(data); }
};
__global__ void clear(Buffer buffer) { *buffer.data = 0; }
void owningArgument(const Buffer &buffer) { clear<<<1, 1>>>(buffer); }

__global__ void copy(double *to, const double *from) { *to = *from; }
void hostPointer(double *u, const std::vector<double> &values) { copy<<<1, 1>>>(u, values.data()); }

__global__ void set(double *u) { *u = 1; }
double devicePointerOnHost() {
  double *u;
  cudaMalloc(&u, sizeof *u);
  set<<<1, 1>>>(u);
  return *u;
}

__global__ void pastTheEnd(double *u) {
  const double weights[4] = {1, 2, 3, 4};
  *u = weights[threadIdx.x];
}
void indexRange(double *u) { pastTheEnd<<<1, 5>>>(u); }

#ifdef CONTAINER
void capturedVector(double *u, const std::vector<double> &values) {
  apply<<<1, 8>>>([=] __host__ __device__(int i) { u[i] = values[i]; });
}
#endif

#ifdef HOST_CALL
double density(double x) { return 2 * x; }
void hostCall(double *u) {
  apply<<<1, 8>>>([=] __host__ __device__(int i) { u[i] = density(i); });
}
#endif

#ifdef REFERENCE_CAPTURE
void referenceCapture(double *u, double dt) {
  apply<<<1, 8>>>([u, &dt] __device__(int i) { u[i] = dt; });
}
#endif
