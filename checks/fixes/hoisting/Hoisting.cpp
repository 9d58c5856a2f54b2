#include "checks/fixes/hoisting/Hoisting.h"
#include "checks/analysis/kernels/Captures.h"
#include "checks/analysis/program/Errors.h"
#include "checks/fixes/CopySafety.h"
#include "checks/fixes/Layout.h"
#include "checks/fixes/Naming.h"
#include "checks/fixes/hoisting/CopiedCaptures.h"
#include "checks/fixes/hoisting/KernelEdits.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

namespace clang::tidy::gpu {
namespace {

using JoinedHoists = llvm::MapVector<MemberCopy::Key, Hoist,
                                     std::map<MemberCopy::Key, unsigned>>;

/// Writes the fixes of one function. Each statement gets copies of its own,
/// right before it: a kernel writes memory, so none can serve a later one.
class FunctionFixer {
public:
  explicit FunctionFixer(Unit &U) : U(U) {}

  /// \p Plans are for the kernels of one statement.
  std::vector<FixItHint> fixStatement(ArrayRef<const HoistPlan *> Plans) {
    Slot Place = Plans.front()->Place;
    const JoinedHoists Joined = joinHoists(Plans);
    const auto Hoists = llvm::make_second_range(Joined);
    for (const Hoist &H : Hoists)
      Place.NeedsBraces |=
          H.MustKeepName && wouldHideLater(U, ownName(H), Place);

    std::vector<std::string> Names;
    for (const Hoist &H : Hoists) {
      Names.push_back(nameFor(H, Plans.front()->kernel().outermost(), Place));
      Declared[Names.back()] = Place.scope();
      if (H.NeedsAddress)
        Declared[addressName(Names.back())] = Place.scope();
    }
    std::vector<std::string> Declarations;
    const std::set<StringRef> Beside(Names.begin(), Names.end());
    for (const auto [H, Name] : llvm::zip(Hoists, Names))
      llvm::append_range(Declarations, declare(H, Name, Beside));

    std::vector<FixItHint> Edits =
        Joined.empty() ? std::vector<FixItHint>()
        : Place.NeedsBraces
            ? insertInBraces(U, Place.Statement, Declarations, Place.IsBody)
            : std::vector{insertBefore(U, Place.Statement, Declarations)};
    for (const HoistPlan *Plan : Plans) {
      std::vector<std::string> Own;
      Own.reserve(Plan->Hoists.size());
      for (const Hoist &H : Plan->Hoists)
        Own.push_back(Names[Joined.find(H.Copy.key()) - Joined.begin()]);
      llvm::append_range(Edits, rewriteKernel(U, *Plan, Own));
    }
    return joinAtSamePlace(Edits);
  }

private:
  static StringRef ownName(const Hoist &H) {
    return H.Copy.Chain.back()->getName();
  }

  static std::string addressName(const std::string &Name) {
    return Name + "_address";
  }

  static JoinedHoists joinHoists(ArrayRef<const HoistPlan *> Plans) {
    JoinedHoists All;
    for (const HoistPlan *Plan : Plans)
      for (const Hoist &H : Plan->Hoists) {
        Hoist &Twin = All.insert({H.Copy.key(), H}).first->second;
        Twin.MustKeepName |= H.MustKeepName;
        Twin.MayBeUnused &= H.MayBeUnused;
      }
    return All;
  }

  std::string nameFor(const Hoist &H, const Routine &Function,
                      const Slot &Place) {
    if (H.MustKeepName)
      return ownName(H).str();
    const auto IsFree = [&](StringRef Name) {
      return !Declared.lookup(Name).contains(Place.Statement.Begin) &&
             isFreshName(U, Name, Function);
    };
    const SmallVector<std::string, 4> Suggested = suggestNames(H.Copy.Chain);
    const auto Suits = [&](const std::string &Name) {
      return IsFree(Name) && (!H.NeedsAddress || IsFree(addressName(Name)));
    };
    if (const auto *Found = llvm::find_if(Suggested, Suits);
        Found != Suggested.end())
      return *Found;
    for (unsigned &Number =
             LastNumbers.try_emplace(Suggested.back(), 1).first->second;
         ;)
      if (std::string Name = Suggested.back() + "_" + std::to_string(++Number);
          Suits(Name))
        return Name;
  }

  SmallVector<std::string, 2> declare(const Hoist &H, const std::string &Name,
                                      const std::set<StringRef> &Beside) const {
    const MemberCopy &Copy = H.Copy;
    const bool NeedsThis =
        Copy.startsAtMember() && Copy.Qualifier.empty() &&
        (Copy.SpellsThis || Beside.count(Copy.Chain.front()->getName()));
    SmallVector<std::string, 2> Lines;
    std::string Value = (NeedsThis ? "this->" : "") + Copy.Text;
    if (H.NeedsAddress) {
      Lines.push_back("const auto *" + addressName(Name) + " = &" + Value +
                      ";");
      Value = "*" + addressName(Name);
    }
    std::string Text = (H.IsReference ? "const auto &" : "const auto ") + Name +
                       " = " + Value + ";";
    if (H.MayBeUnused)
      Text = U.Context.getLangOpts().CPlusPlus17
                 ? "[[maybe_unused]] " + Text
                 : Text + " (void)" + Name + ";";
    Lines.push_back(Text);
    return Lines;
  }

  /// An insertion joins the edit that starts at its place; a twin is dropped.
  static std::vector<FixItHint> joinAtSamePlace(ArrayRef<FixItHint> Edits) {
    llvm::MapVector<SourceLocation, FixItHint> ByPlace;
    for (const FixItHint &New : Edits) {
      const auto [Entry, IsNew] =
          ByPlace.insert({New.RemoveRange.getBegin(), New});
      FixItHint &Old = Entry->second;
      if (!IsNew && Old.CodeToInsert != New.CodeToInsert) {
        Old.CodeToInsert += New.CodeToInsert;
        Old.RemoveRange = New.RemoveRange;
      }
    }
    const auto Joined = llvm::make_second_range(ByPlace);
    return {Joined.begin(), Joined.end()};
  }

  Unit &U;
  /// The scope of the last new local of each name. Statements come in order.
  llvm::StringMap<Span> Declared;
  llvm::StringMap<unsigned> LastNumbers;
};

/// The fixes of one kernel as it is written, for all its instantiations.
struct FixesOfKernel {
  std::optional<KernelFix> Object, Captures;
  struct OfRead {
    SourceLocation Declared;
    SmallVector<SourceLocation, 2> Starts;
    KernelFix Fix;
  };
  std::deque<OfRead> Reads;
};

/// Some subjects of one kernel, and the fixes that their edits go to.
struct JointPlan {
  HoistPlan Plan;
  SmallVector<KernelFix *, 2> For;
  /// The variables that are no longer captured by reference.
  std::vector<MemberCopy> Captured;
  bool NeedsJudgement = false;
};

std::string adviceFor(const HoistPlan &Plan) {
  SmallVector<std::string, 2> Parts;
  for (const std::string &Method : Plan.Statics)
    Parts.push_back("make '" + Method + "' static");
  SmallVector<std::string, 4> Values;
  for (const Hoist &H : Plan.Hoists)
    Values.push_back("'" + H.Copy.Text + "'");
  if (!Values.empty())
    Parts.push_back("copy " + llvm::join(Values, ", ") +
                    (Values.size() == 1 ? " into a local" : " into locals") +
                    " before the kernel");
  return llvm::join(Parts, ", and ");
}

class KernelFixes {
public:
  const FixesOfKernel &of(Analysis &A, const Routine &Kernel) {
    if (!std::exchange(IsIndexed, true))
      index(A);
    if (auto Pending = ByFunction.extract(Kernel.outermost().location()))
      fixFunction(A, Pending.mapped().takeVector());
    return Done[Kernel.location()];
  }

private:
  void index(Analysis &A) {
    for (const Routine *R : A.U.Code.routines())
      if (R->Parent)
        Versions[R->location()].push_back(R);
    for (const ThisCapture &Bug : findThisCaptures(A))
      CapturesThis[Bug.kernel().Body->location()] = &Bug.kernel();
    for (const Kernel &K : A.Where.kernels())
      if (K.Is == Kernel::Kind::Closure)
        ByFunction[K.Body->outermost().location()].insert(
            {K.Body->location(), &K});
  }

  void fixFunction(Analysis &A,
                   ArrayRef<std::pair<SourceLocation, const Kernel *>> All) {
    std::map<std::pair<FileID, unsigned>,
             std::array<SmallVector<JointPlan, 1>, 2>>
        ByStatement;
    for (const auto &[Loc, First] : All) {
      const Kernel *Capturing = CapturesThis.lookup(Loc);
      const auto [Safe, Usual] = planKernel(A, Capturing ? *Capturing : *First);
      const Span Statement = Safe.Plan.Place.Statement;
      if (!Safe.For.empty())
        ByStatement[{Statement.File, Statement.Begin}][0].push_back(Safe);
      if (!Usual.For.empty())
        ByStatement[{Statement.File, Statement.Begin}][1].push_back(Usual);
    }
    // The usual edits would clash with the safe ones, so they wait their turn.
    FunctionFixer Fixer(A.U);
    for (const auto &[Safe, Usual] : llvm::make_second_range(ByStatement)) {
      const ArrayRef<JointPlan> Chosen = Safe.empty() ? Usual : Safe;
      const std::vector<FixItHint> Edits =
          Fixer.fixStatement(llvm::map_to_vector(
              Chosen, [](const JointPlan &Each) { return &Each.Plan; }));
      std::set<std::pair<std::string, Row>> Inquiries;
      const auto Inquire = [&](const MemberCopy &Copy) {
        for (const Row Asked : inquiriesAbout(A, Copy))
          Inquiries.emplace(Copy.Text, Asked);
      };
      Proof Wanted;
      for (const JointPlan &Each : Chosen) {
        Wanted.add(Each.Plan.Awaited);
        for (const Hoist &H : Each.Plan.Hoists)
          Inquire(H.Copy);
        llvm::for_each(Each.Captured, Inquire);
        for (const Origin &Output : Each.Plan.Outputs.Memory)
          Inquiries.insert(
              {Output.About ? shortName(*Output.About) : "the output",
               A.Across.inquire(Usage::KernelOutput, {Output})});
        for (const FieldDecl *Member : Each.Plan.Outputs.Members)
          Inquiries.insert(
              {shortName(*Member),
               A.Across.inquire(Usage::UnlentCopy, {},
                                Elsewhere{Elsewhere::Role::Lent, Member})});
      }
      const bool Awaits =
          !Wanted.empty() && llvm::none_of(Chosen, [](const JointPlan &Each) {
            return Each.NeedsJudgement;
          });
      for (const JointPlan &Each : Chosen)
        for (KernelFix *Fix : Each.For) {
          Fix->Awaited = Awaits ? A.Across.inquire(Wanted) : 0;
          Fix->Edits = Edits;
          Fix->Inquiries.assign(Inquiries.begin(), Inquiries.end());
        }
    }
  }

  std::array<JointPlan, 2> planKernel(Analysis &A, const Kernel &K) {
    Unit &U = A.U;
    const Routine &Body = *K.Body;
    const ArrayRef<const Routine *> All = Versions[Body.location()];
    OrRefusal<Slot> Place = findSlot(U, Body);
    if (llvm::any_of(
            All, [&](const Routine *Each) { return hasErrors(U, *Each); }) ||
        (Body.Class && Body.Class->isInvalidDecl()))
      Place =
          Refusal{Body.location(), "the kernel's function or class has errors"};
    const auto *NoPlace = std::get_if<Refusal>(&Place);
    const HoistPlan Empty{&K, NoPlace ? Slot() : *std::get_if<Slot>(&Place)};
    JointPlan Safe{Empty}, Usual{Empty};

    const auto Try = [&](const HoistSubject &Subject, KernelFix &Fix) {
      Fix.Loc = Body.location();
      if (NoPlace)
        Fix.Refused = *NoPlace;
      for (const Daring How :
           {Daring::Proved, Daring::Shallow, Daring::Awaiting, Daring::Usual}) {
        if (NoPlace)
          return;
        if (How == Daring::Awaiting && !A.Options.AcrossFiles)
          continue;
        OrRefusal<HoistPlan> Result = planHoists(A, Empty, All, Subject, How);
        if (const auto *Whole = std::get_if<HoistPlan>(&Result);
            Whole &&
            Whole->bytes(U) + Safe.Plan.bytes(U) + Usual.Plan.bytes(U) >
                MaxCopyBytes)
          Result =
              Refusal{Body.location(),
                      "the copies together are too large to pass to a kernel"};
        const auto *Plan = std::get_if<HoistPlan>(&Result);
        if (!Plan) {
          // What is wrong with the usual edit says more than a lack of proof.
          if (How == Daring::Proved || How == Daring::Usual)
            Fix.Refused = *std::get_if<Refusal>(&Result);
          continue;
        }
        if (How == Daring::Proved || How == Daring::Shallow)
          Fix.Refused.reset();
        Fix.Advice = adviceFor(*Plan);
        for (const Hoist &H : Plan->Hoists)
          if (H.IsUnjudged)
            Fix.Unjudged.emplace_back(H.Copy.Text,
                                      H.Copy.Leaf.Node->getExprLoc());
        JointPlan &Into = Fix.Refused ? Usual : Safe;
        Into.Plan.add(*Plan);
        Into.For.push_back(&Fix);
        Into.NeedsJudgement |= How == Daring::Usual;
        return;
      }
    };

    FixesOfKernel &Fixes = Done[Body.location()];
    if (CapturesThis.contains(Body.location()))
      Try(objectOfKernel(U, All, Empty.Place.Statement),
          Fixes.Object.emplace());
    if (!A.Where.runsOnDevice(*Body.Parent))
      for (const HoistSubject &Subject : hostReadsOf(A, K, All)) {
        FixesOfKernel::OfRead &Read = Fixes.Reads.emplace_back();
        Read.Declared = Subject.Root->getLocation();
        for (const ThisUse &Used : Subject.Uses)
          Read.Starts.push_back(Used.At.Node->getBeginLoc());
        Try(Subject, Read.Fix);
      }
    if (Body.Lambda && !A.deviceReadsHostMemory() &&
        llvm::any_of(capturesOf(U, Body),
                     [](const Capture &Each) { return Each.ByReference; })) {
      KernelFix &Fix = Fixes.Captures.emplace();
      Fix.Refused =
          NoPlace ? *NoPlace : objectionToCopiedCaptures(A, Safe.Plan, All);
      Safe.Plan.CopiesCaptures = !Fix.Refused;
      Fix.Loc = Body.location();
      if (!Fix.Refused) {
        Fix.Advice = "capture by value what the kernel only reads";
        Safe.For.push_back(&Fix);
        for (const Capture &Each : capturesOf(U, Body))
          if (Each.ByReference && !isHoisted(U, Safe.Plan, *Each.FirstUse.Node))
            Safe.Captured.push_back(copyOfVariable(Each.FirstUse));
      }
    }
    return {Safe, Usual};
  }

  bool IsIndexed = false;
  llvm::DenseMap<SourceLocation, SmallVector<const Routine *, 1>> Versions;
  llvm::DenseMap<SourceLocation, const Kernel *> CapturesThis;
  /// The kernels of the functions that no check has asked about yet.
  std::map<SourceLocation, llvm::MapVector<SourceLocation, const Kernel *>>
      ByFunction;
  std::map<SourceLocation, FixesOfKernel> Done;
};

} // namespace

const KernelFix *fixOfObject(Analysis &A, const Routine &Kernel) {
  const auto &Fix = A.U.memo<KernelFixes>().of(A, Kernel).Object;
  return Fix ? &*Fix : nullptr;
}

const KernelFix *fixOfCaptures(Analysis &A, const Routine &Kernel) {
  const auto &Fix = A.U.memo<KernelFixes>().of(A, Kernel).Captures;
  return Fix ? &*Fix : nullptr;
}

const KernelFix *fixOfCapturedLocal(Analysis &A, const Routine &Kernel,
                                    const NamedDecl &Local) {
  for (const auto &Read : A.U.memo<KernelFixes>().of(A, Kernel).Reads)
    if (Read.Declared == Local.getLocation())
      return &Read.Fix;
  return nullptr;
}

const KernelFix *fixOfHostRead(Analysis &A, Site At) {
  for (const Routine *R = At.In; R; R = R->Parent)
    if (A.Where.isClosureKernel(*R))
      for (const auto &Read : A.U.memo<KernelFixes>().of(A, *R).Reads)
        if (llvm::is_contained(Read.Starts, At.Node->getBeginLoc()))
          return &Read.Fix;
  return nullptr;
}

} // namespace clang::tidy::gpu
