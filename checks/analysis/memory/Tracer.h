// Follows values backwards to their origins. Storage.cpp, Values.cpp,
// Stores.cpp and Results.cpp each hold one kind of step.
#pragma once

#include "checks/analysis/calls/Resolver.h"
#include "checks/analysis/kernels/Sides.h"
#include "checks/analysis/memory/Origin.h"
#include <set>

namespace clang::tidy::gpu {

/// Where an expression is evaluated.
struct Frame {
  const Routine *In = nullptr;
  Space Side = Space::Unknown;
  /// The call that the trace entered In's function by, and its own frame.
  const Call *Entered = nullptr;
  const Frame *Caller = nullptr;
  /// The trace stands for any object of a class, so no caller speaks for it.
  bool IgnoresCallers = false;
};

using PathRef = ArrayRef<const FieldDecl *>;

/// The parts of an argument that its call is sure to hand over by themselves.
Origin::Set shownToBePassed(Unit &U, const Origin &One, Site Call, Space Side);

/// `fill(out, none.data(), /*weighted=*/false)` may leave \p Given unread.
void noteSwitch(Unit &U, const FunctionDecl &Callee,
                ArrayRef<const Expr *> Arguments, Origin &Given);

class Tracer {
public:
  Tracer(Unit &U, Sides &Where, bool AcrossFiles)
      : U(U), Where(Where), AcrossFiles(AcrossFiles) {}

  /// Each question has its own budget, which keeps the whole linear.
  void startQuestion() { Steps = 0; }
  /// The memory that the glvalue \p E occupies.
  Origin storageOf(const Expr *E, const Frame &F);
  /// The memory behind the pointer, reference or handle at \p Inside of \p E.
  Origin pointeeOf(const Expr *E, PathRef Inside, const Frame &F);
  /// The same for the implicit object; \p Inside starts at the pointer.
  Origin pointeeOfThis(PathRef Inside, const Frame &F);
  Origin byRule(const CallRule &Rule, const Call &C, PathRef Inside,
                const Frame &F);
  Origin allocate(const CXXRecordDecl *Class, const FunctionDecl *Allocator,
                  const Expr &At, const Frame &F);

  /// What this file puts into a cell of stores, an output or a result.
  Origin contributionTo(const Elsewhere &Cell);
  /// Empty unless the analysis looks across files.
  std::optional<Elsewhere> ifAcross(std::optional<Elsewhere> Cell) const {
    return AcrossFiles ? Cell : std::nullopt;
  }

private:
  enum class Inquiry : uint8_t {
    Storage,
    Value,
    AnyObject,
    OwnObject,
    ThisFile,
    Stores
  };
  using Key = std::tuple<const void *, Inquiry, Space, size_t, const Call *>;

  // Tracer.cpp
  bool isExhausted();
  Origin once(const void *Subject, Inquiry Asked, PathRef Inside,
              const Frame &F, llvm::function_ref<Origin()> Compute);
  const Routine *kernelAround(const Routine &R) const;
  Frame moveTo(const Routine &Other, const Frame &F) const;
  Space sideOf(const Routine &R);
  /// A null \p Inside asks for storage, as in those below.
  Origin ofExpression(const Expr *E, std::optional<PathRef> Inside,
                      const Frame &F);
  Origin ofArgument(const Call &C, unsigned Index,
                    std::optional<PathRef> Inside, const Frame &F);
  Origin overArguments(const ParmVarDecl &Parameter,
                       std::optional<PathRef> Inside, const Frame &F);
  Origin ofOtherCallers(const ParmVarDecl &Parameter, bool IsReferent,
                        const Frame &F, bool AnySeen);
  Origin overReturns(const Call &C, std::optional<PathRef> Inside,
                     const Frame &F);
  Origin ofReturns(std::optional<PathRef> Inside, const Frame &Inner);
  static Origin unfollowed(const Call &C, Resolution::Doubt Why);

  static Path prepend(const FieldDecl *Step, PathRef Rest);

  // Storage.cpp
  Origin storageOfVariable(const VarDecl &Variable, const Expr &Use,
                           const Frame &F);
  Origin storageOfGlobal(const VarDecl &Variable, const Frame &F);
  Origin storageOfResult(const Call &C, const Frame &F);
  Origin ofObject(const Expr *Object, bool IsArrow, PathRef Inside,
                  const Frame &F);
  Origin ofUnseenObject(PathRef Inside, const Frame &F);
  Origin ofCallersObjects(PathRef Inside, const Frame &F);

  // Values.cpp
  Origin trace(const Expr &E, PathRef Inside, const Frame &F);
  std::optional<Origin> ofCode(const Expr &E, const Frame &F);
  Origin ofOperator(const Expr &E, PathRef Inside, const Frame &F);
  Origin ofVariable(const VarDecl &Variable, PathRef Inside, const Frame &F);
  Origin ofMember(const MemberAccess &Access, PathRef Inside, const Frame &F);
  Origin ofField(const MemberAccess &Access, PathRef Inside, const Frame &F);
  Origin ofList(const Expr &List, ArrayRef<const Expr *> Elements,
                PathRef Inside, const Frame &F);
  Origin ofFieldValue(const Expr *Value, const FieldDecl &Field, PathRef Rest,
                      const Frame &F);
  bool wrapsHostMemory();
  Origin ofDerivedView(const Expr &E, const Frame &F);
  Origin bySpelling(const Expr &E, Origin Traced, const Frame &F);

  // Stores.cpp
  Origin storesAt(ArrayRef<Site> Sites, PathRef Inside, const Frame &F);
  Origin storeAt(Site At, PathRef Inside, const Frame &Around);
  Origin storesByCallee(const Use &Passing, PathRef Rest, const Frame &F);
  Origin storesByHandle(const Call &C, const Handle &Of, PathRef Rest,
                        const Frame &F);
  Origin storesThroughThis(const Routine &Method, PathRef Inside,
                           const Frame &F);
  Origin assignmentsTo(const FieldDecl &Field, PathRef Rest, bool OfAnyObject);
  Origin ofClassField(const FieldDecl &Field, PathRef Rest, Inquiry Whose);
  std::optional<Elsewhere> cellAt(const ValueDecl &Named, PathRef Inside);
  Origin ofGlobalHere(const VarDecl &Global, PathRef Inside);
  Origin ofDefaultInitializer(const FieldDecl &Field, PathRef Rest, Space Side);
  Origin ofInitializer(const Routine &Constructor, const FieldDecl &Field,
                       PathRef Rest, const Frame &F);

  // Results.cpp
  /// Its rule then tells where the element is, not what the element holds.
  static bool yieldsElement(const Call &C);
  Origin ofCall(const Call &C, PathRef Inside, const Frame &F);
  Origin ofConstruction(const Call &C, PathRef Inside, const Frame &F);
  Origin ofHandleConstruction(const Expr &E, ArrayRef<const Expr *> Arguments,
                              const Frame &F);
  Origin ofNew(const CXXNewExpr &New, PathRef Inside, const Frame &F);
  Origin ofMirrored(const Call &C, PathRef Inside, const Frame &F);
  std::optional<Origin> ofWrappedOriginal(const CallRule &Rule, const Call &C,
                                          const Frame &F);
  Space spaceByRule(const CallRule &Rule, const Call &C, const Frame &F);
  Origin ofRawMemory(Origin Memory, PathRef Inside);
  bool asksForSharedMemory(const Expr *Object);

  Unit &U;
  Sides &Where;
  const bool AcrossFiles;
  unsigned Steps = 0;
  unsigned Cycles = 0;
  std::set<Key> Active;
  std::map<Key, Origin> Answers;
  /// Each use of 'this' in a method, and the part of the object that it names.
  std::map<const Routine *, std::vector<std::pair<Site, Path>>> PartsNamed;
};

} // namespace clang::tidy::gpu
