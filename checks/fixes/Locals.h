// Picks the local that stands in for each hoisted member of one function.
#pragma once

#include "checks/fixes/HoistPlan.h"

namespace clang::tidy::gpu {

struct Local {
  std::string Name;
  /// Empty where a variable of the user's or of an earlier fix serves.
  std::string Declaration;
  /// The earlier fix that this one must be applied with, or null.
  const HoistPlan *SharedWith = nullptr;
};

class Locals {
public:
  /// \p Plans are all the fixable kernels of the function, in source order.
  Locals(Unit &U, ArrayRef<HoistPlan> Plans) : U(U), Plans(Plans) {}

  /// One per hoist. Call it for the plans in their order.
  OrRefusal<std::vector<Local>> assign(const HoistPlan &Plan);

private:
  struct Declared {
    const HoistPlan *By;
    const Hoist *For;
    std::string Name;
  };

  bool staysValid(const Hoist &H, const HoistPlan &Plan, const Routine &Home,
                  Span Scope);
  std::optional<Local> findEarlierFix(const Hoist &H, const HoistPlan &Plan);
  std::optional<Local> findUsersCopy(const Hoist &H, const HoistPlan &Plan);
  bool isFree(StringRef Name, const Hoist &H, const HoistPlan &Plan);
  bool mayShadow(const Hoist &H, const HoistPlan &Plan);
  std::string declare(StringRef Name, const Hoist &H, const HoistPlan &Plan);

  Unit &U;
  ArrayRef<HoistPlan> Plans;
  std::vector<Declared> All;
};

} // namespace clang::tidy::gpu
