#include "checks/analysis/bugs/ThisCaptures.h"
#include "checks/analysis/build/DeviceOnlyText.h"
#include "checks/analysis/kernels/Captures.h"

namespace clang::tidy::gpu {

/// The access that names a member of \p This, past `(*this)` and anonymous
/// unions; null if the object is used whole.
static const Expr *memberAccessOn(Unit &U, const Expr &This,
                                  const Routine &In) {
  for (const Expr *E = &This; E;) {
    E = dyn_cast_or_null<Expr>(U.Code.parentOf(E, In));
    if (!E)
      break;
    if (const auto Access = asMemberAccess(*E, In.Class)) {
      if (!Access->field() || !Access->field()->isAnonymousStructOrUnion())
        return E;
    } else if (!isa<ParenExpr, ImplicitCastExpr>(E) &&
               !(isa<UnaryOperator>(E) && dereferencedPointer(*E))) {
      break;
    }
  }
  return nullptr;
}

static std::optional<ThisUse> asThisUse(Unit &U, const Expr &E,
                                        const Routine &In) {
  const bool IsThis = isa<CXXThisExpr>(E);
  const Expr *Named = IsThis ? memberAccessOn(U, E, In) : &E;
  if (!Named) {
    const Use Whole = U.useOf({&E, &In});
    const bool IsOnlyAnAddress = Whole.How == Use::Kind::Discarded ||
                                 (Whole.Callee && Whole.Callee->Callee &&
                                  Whole.Callee->Callee->isVariadic());
    return ThisUse{{&E, &In}, E.getExprLoc(), nullptr, !IsOnlyAnAddress};
  }
  const auto Access = asMemberAccess(*Named, In.Class);
  if (!Access || (!IsThis && Access->Base))
    return std::nullopt;
  if (Access->Members.empty())
    return ThisUse{{Named, &In}, Access->NameLoc, nullptr, false};
  const bool NeedsObject =
      llvm::all_of(Access->Members,
                   [](const NamedDecl *D) { return D->isCXXInstanceMember(); });
  if (!NeedsObject && !IsThis)
    return std::nullopt;
  return ThisUse{
      {Named, &In}, Access->NameLoc, Access->Members.front(), NeedsObject};
}

/// The twin of a use in `KOKKOS_IF_ON_HOST((x = m_a;))`.
static bool isUsedByDeviceOnlyText(Unit &U, const ThisUse &Used) {
  if (!Used.Member || !Used.Member->getIdentifier())
    return false;
  return llvm::any_of(
      deviceOnlyTextIn(U, *Used.At.In), [&](const DeviceOnlyText &Each) {
        const ArrayRef<RawToken> Text = Each.Arguments;
        // The first mention may declare a local of that name.
        const size_t First =
            llvm::find_if(Text,
                          [&](const RawToken &T) {
                            return T.Text == Used.Member->getName();
                          }) -
            Text.begin();
        return First >= 2 && First < Text.size() &&
               (Text[First - 2].Text == "this" ||
                (isPlainName(Text, First) && !Text[First - 1].isIdentifier()));
      });
}

SmallVector<ThisUse, 4> thisUsesOf(Unit &U, const Routine &Closure) {
  SmallVector<ThisUse, 4> Uses;
  Closure.forEachWithin([&](const Routine &In) {
    for (const Expr *E : In.Expressions)
      if (std::optional<ThisUse> Found = asThisUse(U, *E, In)) {
        Found->Faults &= U.isCompiledFor(Space::Device, Found->Loc) ||
                         isUsedByDeviceOnlyText(U, *Found);
        Uses.push_back(*Found);
      }
  });
  llvm::stable_sort(Uses, [&](const ThisUse &A, const ThisUse &B) {
    if (A.Loc == B.Loc)
      return A.At.In->IsTemplate < B.At.In->IsTemplate;
    return U.isBefore(U.Sources.getFileLoc(A.Loc), U.Sources.getFileLoc(B.Loc));
  });
  return Uses;
}

static Space memoryOfCapturedThis(Analysis &A, const Routine &Closure) {
  if (!Closure.Class || copiesThis(Closure) || A.deviceReadsHostMemory())
    return Space::Both;
  // An enclosing [*this] lambda keeps its copy on the host.
  for (const Routine *Outer = Closure.Parent; Outer; Outer = Outer->Parent)
    if (copiesThis(*Outer))
      return Space::Host;
  return A.Origin.memoryOfThis(Closure.outermost());
}

bool holdsHostThis(Analysis &A, const Routine &Closure) {
  return memoryOfCapturedThis(A, Closure) != Space::Both;
}

/// Another file may build the object in managed memory.
static Proviso provisoOf(Analysis &A, const Routine &Closure) {
  if (!A.Options.AcrossFiles || memoryOfCapturedThis(A, Closure) != Space::None)
    return {};
  return {Proviso::Effect::Withdraws,
          A.Across.inquire({Elsewhere::Role::Shared, Closure.Class})};
}

static void doubtSharedObject(Analysis &A, const Routine &Closure,
                              SourceLocation Use) {
  if (copiesThis(Closure) || A.deviceReadsHostMemory())
    return;
  const Origin Object =
      A.Origin.pointeeOf({nullptr, &Closure.outermost()}, Space::Host);
  if (Object.hasHiddenSpace())
    A.Asked.unjudged(Question::Memory, Use, Object.reason(), Object.DoubtLoc);
  else if (!Object.isKnown() && A.U.Name.libraries().sharesHeap())
    A.Asked.unjudged(Question::Memory, Use,
                     "it is not seen whether the object is on the heap");
}

std::vector<ThisCapture> findThisCaptures(Analysis &A) {
  std::vector<ThisCapture> Found;
  llvm::DenseMap<SourceLocation, size_t> Positions;
  for (const Kernel &K : A.Where.kernels()) {
    if (K.Is != Kernel::Kind::Closure || !K.Body->Class)
      continue;
    SmallVector<ThisUse, 4> Uses = thisUsesOf(A.U, *K.Body);
    llvm::erase_if(Uses, [](const ThisUse &Each) { return !Each.Faults; });
    if (Uses.empty())
      continue;
    if (!holdsHostThis(A, *K.Body)) {
      doubtSharedObject(A, *K.Body, Uses.front().Loc);
      continue;
    }
    const auto [Position, IsNew] =
        Positions.try_emplace(K.Body->location(), Found.size());
    if (IsNew)
      Found.push_back({{}, std::move(Uses), provisoOf(A, *K.Body)});
    Found[Position->second].Instances.push_back(&K);
  }
  llvm::stable_sort(Found, [&](const ThisCapture &X, const ThisCapture &Y) {
    return A.U.isBefore(X.kernel().Body->location(),
                        Y.kernel().Body->location());
  });
  return Found;
}

} // namespace clang::tidy::gpu
