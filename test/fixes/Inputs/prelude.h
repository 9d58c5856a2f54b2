// What every generated program starts with.
#include <Kokkos_Core.hpp>
#include <cassert>
#include <coroutine>
#include <cstdio>
#include <functional>
#include <utility>
#include <vector>

using Word = unsigned long;
using Field = Kokkos::View<Word *>;
Word outside, spare, kept;
unsigned rounds;
Field elements("elements", 4);
std::function<void(int)> stored;

// A view whose allocations are counted, so that a late release shows.
namespace Kokkos {
int alive;
template <class T> struct DynRankView {
  DynRankView(T value) : shared(new T[2]{value, 1}) { ++alive; }
  DynRankView(const DynRankView &other) : shared(other.shared) { ++shared[1]; }
  DynRankView &operator=(DynRankView other) { return std::swap(shared, other.shared), *this; }
  ~DynRankView() { alive -= --shared[1] == 0; }
  T value() const { return shared[0]; }
  T *shared;
};
} // namespace Kokkos

struct Range { Word low = 5, high = 7; void widen() { high += 2; } KOKKOS_FUNCTION Word width() const { return high - low; } };
struct Link { Range *range, *spare; };
Range ranges[2];
Link chain;
struct Settings { Word limit = 3; static inline Word shared = 5; static Settings &get() { static Settings only; return only; } };
constexpr Word primes[4] = {2, 3, 5, 7};
struct Base { Word inherited = 11; };
struct Snapshot { Word m_mass = 1; };
template <class Derived> struct Law { KOKKOS_FUNCTION Word value() const { return static_cast<const Derived *>(this)->slope; } };
struct Linear : Law<Linear> { Word slope = 7; } linear;
struct Bins { Word data[4] = {}; KOKKOS_FUNCTION Word &operator[](int i) const { return const_cast<Word &>(data[i]); } };
struct Sealed { Word slope = 2; Sealed() = default; explicit Sealed(const Sealed &) = default; KOKKOS_FUNCTION Word at(int i) const { return slope * i; } };
struct Controller { Word *first, *second; int adapt() const { return *first += 71, *second += 73, 4; } };

struct Task {
  struct promise_type {
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> handle;
};

#define TWICE(x) ((x) + (x))
#define SCALED(x) (gain * (x))
#define CHANGE(x) (x - x##_old)
#define DELTA(object, field) (field - object.field)
#define LENGTH(x) (sizeof(#x) + (x))
#define FIRST(x, y) (x)
#define LAUNCH(n, body) Kokkos::parallel_for(n, body)
#ifdef OTHER
constexpr bool IsOther = true;
#define ONLY_OTHER(x) x
#define VARYING (rate)
#define SHOWN(x) LENGTH(x)
#define TIMED(...) do { grow(); __VA_ARGS__; } while (0)
#else
constexpr bool IsOther = false;
#define ONLY_OTHER(x)
#define VARYING 1
#define SHOWN(x) (x)
#define TIMED(...) do { __VA_ARGS__; } while (0)
#endif

void bump(Word &x) { x += 13; }
void bumpAt(Word *x) { *x += 17; }
void bumpOutside() { outside += 19; }
KOKKOS_FUNCTION Word readOnly(const Word &x) { return x + 1; }
KOKKOS_FUNCTION Word step(Word &&x) { return ++x; }
KOKKOS_FUNCTION Word kindOf(int) { return 1; }
KOKKOS_FUNCTION Word kindOf(unsigned) { return 2; }
KOKKOS_FUNCTION void keep(Word x) { kept = kept * 31 + x; }
template <class Body> void wrapped(int n, const Body &body) { Kokkos::parallel_for(n, body); }
template <class Body> void launchAfter(Word &x, const Body &body) { x += 23; Kokkos::parallel_for(4, body); }
template <class Body> void launchAfterHook(const std::function<void()> &hook, const Body &body) { hook(); Kokkos::parallel_for(4, body); }
template <class Body> void launchAndKeep(const Body &body) { Kokkos::parallel_for(4, body); stored = body; }

template <class Case> void run(const char *name) {
  outside = 3, rounds = spare = kept = 0, Kokkos::alive = 0;
  chain = {ranges, nullptr};
  Case object;
  Field out("out", 4);
  const std::function<void()> hook = [&] { object.grow(); };
  for (int pass = 0; pass < 2; ++pass) {
    for (const Task task = object.run(out, object.m_mass, hook); task.handle && !task.handle.done(); task.handle.resume())
      object.grow();
    object.grow();
    if (stored)
      std::exchange(stored, nullptr)(0);
  }
  std::printf("%s %lu %lu %lu %lu %lu %lu\n", name, out(0), out(3), object.product(), object.rate, object.m_bins[3], kept);
}
