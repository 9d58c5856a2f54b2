// One kernel builds the object and another makes the virtual call.
// RUN: %{silent}
// RUN: %{works}
#include "device_test.h"
#include <new>

struct Tile {
  __device__ virtual int corners() const = 0;
};
struct Hexagon : Tile {
  __device__ int corners() const override { return 6; }
};

__global__ void build(void *space, Tile **made) { *made = new (space) Hexagon; }
__global__ void ask(Tile *const *made, int *out) { *out = (*made)->corners(); }

int main() {
  int *out = managed<int>();
  Tile **made = managed<Tile *>();
  build<<<1, 1>>>(managed<Hexagon>(), made);
  ask<<<1, 1>>>(made, out);
  finish();
  return expect(*out, 6);
}
