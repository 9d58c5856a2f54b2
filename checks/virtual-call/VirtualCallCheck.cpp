#include "checks/GpuCheck.h"
#include "checks/analysis/bugs/Dispatches.h"

namespace clang::tidy::gpu {
namespace {

class VirtualCallCheck : public GpuCheck {
public:
  VirtualCallCheck(StringRef Name, ClangTidyContext *Context)
      : GpuCheck(Name, Context),
        AnyDispatch(Options.getLocalOrGlobal("AnyDispatch", false)) {}

  void storeOptions(ClangTidyOptions::OptionMap &Into) override {
    GpuCheck::storeOptions(Into);
    Options.store(Into, "AnyDispatch", AnyDispatch);
  }

private:
  void inspect(Analysis &A) override {
    std::vector<Dispatch> Found = findDispatches(A, AnyDispatch);
    llvm::stable_sort(Found, [](const Dispatch &X, const Dispatch &Y) {
      return X.crossesSides() > Y.crossesSides();
    });
    for (const Dispatch &D : Found)
      // Other files may judge each expansion of a macro differently.
      if (isFirstAt(D.Depends.isOpen() ? A.U.Sources.getFileLoc(D.At->NameLoc)
                                       : D.At->NameLoc))
        reportIf(D.Depends, D.At->NameLoc, [&] {
          D.crossesSides() || D.Depends.isOpen() ? reportCrossing(D)
                                                 : reportAny(D);
        });
  }

  void reportCrossing(const Dispatch &D) {
    const bool OnHost = D.Side == Space::Host;
    warn(D.At->NameLoc, "virtual call to '%0' on the %select{device|host}1 "
                        "goes through an object "
                        "built on the %select{host|device}1, whose virtual "
                        "table is invalid here")
        << shortName(*D.At->named()) << OnHost;
    if (!OnHost)
      noteWayTo(*D.At->In);
    if (D.crossesSides())
      noteBuilder(D);
    note(D.At->NameLoc, "build the object %select{in a kernel, with placement "
                        "new|on the host}0, "
                        "or qualify the call with the name of its class")
        << OnHost;
  }

  void noteBuilder(const Dispatch &D) {
    const bool OnHost = D.Side == Space::Host;
    const SourceLocation Built =
        D.Builder.Copy ? D.Builder.SourceLoc : D.Builder.Loc;
    note(Built, "%select{the object is built on the %select{host|device}1 here|"
                "only the host can run this class's constructors}0")
        << (D.Object.From == Origin::Source::Class) << OnHost;
    if (D.Builder.Copy)
      note(D.Builder.Loc,
           "'%0' copies its bytes, with the table's address, here")
          << shortName(*D.Builder.Copy->named());
    else if (D.Object.Crossing.isValid() && !OnHost)
      note(
          D.Object.Crossing,
          "%select{its address|a bytewise copy of it}0 goes to the device here")
          << (D.Object.From == Origin::Source::KernelCopy);
  }

  void reportAny(const Dispatch &D) {
    warn(D.At->NameLoc, "%select{|nested }1virtual call to '%0' on the device"
                        "%select{|; some AMD GPUs fail on these}1")
        << shortName(*D.At->named()) << (D.NestedIn != nullptr);
    if (D.NestedIn)
      note(D.NestedIn->getLocation(),
           "inside %select{method|virtual function}1 '%0'")
          << shortName(*D.NestedIn)
          << cast<CXXMethodDecl>(D.NestedIn)->isVirtual();
    noteWayTo(*D.At->In);
  }

  const bool AnyDispatch;
};

} // namespace

std::unique_ptr<ClangTidyCheck>
createVirtualCallCheck(StringRef CheckName, ClangTidyContext *Context) {
  return std::make_unique<VirtualCallCheck>(CheckName, Context);
}

} // namespace clang::tidy::gpu
