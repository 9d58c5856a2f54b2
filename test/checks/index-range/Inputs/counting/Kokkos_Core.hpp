// Kokkos' ranges and Views, which count their accesses and store nothing.
#pragma once

#define KOKKOS_LAMBDA [=]
#define KOKKOS_INLINE_FUNCTION inline

inline int Accesses, AccessesOutside;

namespace Kokkos {

template <class Data> class View {
public:
  View(const char *, int Rows, int Columns = 1) : Rows(Rows), Columns(Columns) {}
  int operator()(int Row, int Column = 0) const {
    ++Accesses;
    AccessesOutside += Row < 0 || Row >= Rows || Column < 0 || Column >= Columns;
    return 0;
  }

private:
  int Rows, Columns;
};

inline int min(int A, int B) { return A < B ? A : B; }
inline int max(int A, int B) { return A < B ? B : A; }

struct MDRangePolicy {
  MDRangePolicy(const int (&From)[2], const int (&To)[2]) : From{From[0], From[1]}, To{To[0], To[1]} {}
  int From[2], To[2];
};

template <class Body> void parallel_for(MDRangePolicy Range, const Body &Run) {
  for (int I = Range.From[0]; I < Range.To[0]; ++I)
    for (int J = Range.From[1]; J < Range.To[1]; ++J)
      Run(I, J);
}

} // namespace Kokkos
