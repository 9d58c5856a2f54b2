#include "checks/analysis/calls/Driving.h"
#include "checks/analysis/calls/Resolver.h"
#include "checks/analysis/program/Parts.h"
#include "checks/libraries/FlowRole.h"
#include "checks/support/LLVMVersions.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::tidy::gpu {
namespace {

constexpr unsigned MaxDrivingDepth = 24;

struct DrivingMemo {
  llvm::DenseMap<const FunctionDecl *, bool> Drives;
  unsigned Depth = 0;
};

/// As `sycl::sqrt`, whose body ends in a function that is not seen.
bool isLibrarysArithmetic(Unit &U, const FunctionDecl &Function) {
  return U.Sources.isInSystemHeader(Function.getLocation()) &&
         !Function.isCXXClassMember() && !Function.param_empty() &&
         Function.getReturnType()->isFloatingType() &&
         llvm::all_of(Function.parameters(), [](const ParmVarDecl *Each) {
           return Each->getType()->isFloatingType();
         });
}

/// Whether it is or holds a function, or a user's functor that may drive.
bool holdsDrivingCallable(Unit &U, QualType Type) {
  return anyTypeWithin(Type, [&](QualType Each) {
    const CXXRecordDecl *Class = Each->getAsCXXRecordDecl();
    return Each->isFunctionType() ||
           (Class && !U.Name.of(Class).Library &&
            llvm::any_of(callOperatorsOf(Class),
                         [&](const FunctionDecl *Operator) {
                           return mayDriveDevice(U, *Operator);
                         }));
  });
}

/// A `shared_ptr`'s type does not show its deleter. One of numbers, or of a
/// runtime's opaque handle, is there for its deleter's sake.
bool mayHaveDrivingDeleter(Unit &U, const CXXRecordDecl &Pointer) {
  const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&Pointer);
  if (!Class)
    return false;
  const ArrayRef<TemplateArgument> Given = Class->getTemplateArgs().asArray();
  if (Given.back().getKind() != TemplateArgument::Type)
    return false;
  const QualType Last = Given.back().getAsType();
  return Given.size() > 1
             ? !recordOf(Last) || (!U.Name.ofType(Last).isStandard() &&
                                   holdsDrivingCallable(U, Last))
             : !recordOf(Last) || Last->isIncompleteType();
}

/// `callback()` of a `std::function`, `std::async(step)`, and
/// `guard.reset()`, which ends the life of what it holds.
bool callsBackToDrive(Unit &U, const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  const QualType Object =
      Method ? typeDeclaredBy(Method->getParent()) : QualType();
  if (Function.isOverloadedOperator())
    return Method && Function.getOverloadedOperator() == OO_Call &&
           holdsDrivingCallable(U, Object);
  if (!Method)
    return Function.isTemplateInstantiation() &&
           llvm::any_of(Function.parameters(), [&](const ParmVarDecl *Each) {
             return holdsDrivingCallable(U, Each->getType());
           });
  const QualType Result = Function.getReturnType();
  return !Method->isConst() && !isa<CXXConstructorDecl>(Method) &&
         !isPointerOrReference(Result) &&
         (Result->isVoidType() || !Function.param_empty()) &&
         destructionMayDrive(U, Object);
}

bool workOutDrives(Unit &U, const FunctionDecl &Function) {
  const NameFacts &Facts = U.Name.of(&Function);
  if (Facts.Flow)
    return !llvm::is_contained(
        {FlowRole::Quiet, FlowRole::Transfer, FlowRole::Complete},
        Facts.Flow->Does);
  // `thrust::sort` is device API too, and blocks when the host calls it.
  if (Facts.Launches || Facts.Waits || (Facts.Rule && Facts.Rule->To))
    return Facts.IsHostApi || !Facts.IsDeviceApi || !Facts.isStandard();
  if (Function.isTrivial() || (Function.isConstexpr() && !Facts.isStandard()) ||
      Function.getBuiltinID() || isLibrarysArithmetic(U, Function) ||
      U.Marks.of(Function).forDevice())
    return false;
  if (Facts.isStandard())
    return callsBackToDrive(U, Function);
  const Routine *Body = U.Code.routineOf(&Function);
  if (!Body || U.Branches.byConditionals(Body->location()) != LeftOut::No ||
      U.Branches.hides(Body->range()))
    return true;
  bool Drives = false;
  Body->forEachWithin([&](const Routine &R) {
    Drives = Drives || R.LoopMacro || llvm::any_of(R.Calls, [&](const Call *C) {
               return mayDriveDevice(U, *C);
             });
  });
  return Drives;
}

} // namespace

bool destructionMayDrive(Unit &U, QualType Type) {
  struct Answers : llvm::DenseMap<const CXXRecordDecl *, bool> {};
  const CXXRecordDecl *Class =
      Type.isNull() || Type->isReferenceType()
          ? nullptr
          : recordOf(U.Context.getBaseElementType(Type));
  if (!Class || !Class->hasDefinition() || Class->hasTrivialDestructor())
    return false;
  if (const auto [Known, IsNew] = U.memo<Answers>().try_emplace(Class); !IsNew)
    return Known->second;
  const auto OfPart = [&](const auto &Part) {
    return destructionMayDrive(U, Part);
  };
  const CXXDestructorDecl *Own = Class->getDestructor();
  const bool Drives =
      U.Name.of(Class).isStandard()
          ? (isSmartPointer(U, Type) && mayHaveDrivingDeleter(U, *Class)) ||
                anyTypeWithin(Type, OfPart)
          : !U.Name.of(Class).Library &&
                ((Own && Own->isUserProvided() && mayDriveDevice(U, *Own)) ||
                 llvm::any_of(Class->bases(),
                              [&](const CXXBaseSpecifier &Base) {
                                return OfPart(Base.getType());
                              }) ||
                 llvm::any_of(Class->fields(), [&](const FieldDecl *Field) {
                   return OfPart(Field->getType());
                 }));
  return U.memo<Answers>()[Class] = Drives;
}

bool mayDriveDevice(Unit &U, const FunctionDecl &Function) {
  DrivingMemo &Memo = U.memo<DrivingMemo>();
  // A recursion is taken to drive it.
  if (const auto [Entry, IsNew] = Memo.Drives.try_emplace(&Function, true);
      !IsNew || Memo.Depth >= MaxDrivingDepth)
    return Entry->second;
  const llvm::SaveAndRestore Deeper(Memo.Depth, Memo.Depth + 1);
  const bool Drives = workOutDrives(U, Function);
  return Memo.Drives[&Function] = Drives;
}

bool mayDriveDevice(Unit &U, const Call &C) {
  // `vector[0]` of a `device_vector` is a copy from the device.
  const auto Transfers = [&](const Expr *Operand) {
    const Handle *View =
        Operand ? U.Name.handleOf(bare(Operand)->getType()) : nullptr;
    return View && View->Transfers;
  };
  return C.Candidates.empty() || C.LaunchesFunction || Transfers(C.Node) ||
         Transfers(C.Object) || llvm::any_of(C.Arguments, Transfers) ||
         (isDispatched(C) && !U.Name.of(C.named()).Flow) ||
         llvm::any_of(C.Candidates, [&](const FunctionDecl *Each) {
           return mayDriveDevice(U, *Each);
         });
}

} // namespace clang::tidy::gpu
