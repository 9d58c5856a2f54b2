// The standard library and destructors may run the user's code, which may wait.
// RUN: %check %s -- %kokkos-pch
#include <Kokkos_Core.hpp>
#include <functional>
#include <future>
#include <memory>
#include <vector>

extern "C" int MPI_Send(const void *, int);
using Field = Kokkos::View<double *>;

void pack(Field u) {
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = 2; });
}

struct Fence {
  ~Fence() { Kokkos::fence(); }
};
struct Region {
  Fence last;
};

void byCallback(Field u, const std::function<void()> &wait) {
  pack(u);
  wait();
  MPI_Send(u.data(), 4);
}

void byTask(Field u) {
  pack(u);
  std::async([] { Kokkos::fence(); }).get();
  MPI_Send(u.data(), 4);
}

void byReset(Field u) {
  auto region = std::make_unique<Fence>();
  pack(u);
  region.reset();
  MPI_Send(u.data(), 4);
}

void byMember(Field u) {
  {
    Region region;
    pack(u);
  }
  MPI_Send(u.data(), 4);
}

void byTemporary(Field u) {
  pack(u);
  Fence{};
  MPI_Send(u.data(), 4);
}

struct Close {
  void operator()(int *) const { Kokkos::fence(); }
};

void byDeleter(Field u, int *handle) {
  {
    const std::unique_ptr<int, Close> owner(handle);
    pack(u);
  }
  MPI_Send(u.data(), 4);
}

void noneOfThese(Field u, std::vector<int> &ranks) {
  auto count = std::make_unique<int>();
  pack(u);
  ranks.clear();
  count.reset();
  // CHECK: :[[@LINE+1]]:3: warning: 'MPI_Send' reads 'u' while a queued kernel may still be writing it
  MPI_Send(u.data(), 4);
}

struct Upload {
  Field device;
  Field::HostMirror host;
  ~Upload() { Kokkos::deep_copy(device, host); }
};

void copiedByAggregate(Field u) {
  auto mirror = Kokkos::create_mirror_view(u);
  Upload atEnd{u, mirror};
  mirror(0) = 1;
}

void keptByClosure() {
  double *data;
  std::function<void()> keep;
  {
    Field owner("owner", 4);
    data = owner.data();
    keep = [owner] {};
  }
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { data[i] = 0; });
}
