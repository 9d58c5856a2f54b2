// The base of the checks that read the timeline: what their findings have in
// common.
#pragma once

#include "checks/GpuCheck.h"
#include "checks/fixes/MissingCall.h"

namespace clang::tidy::gpu {

class OrderCheck : public GpuCheck {
public:
  using GpuCheck::GpuCheck;

protected:
  /// One call mends all the uses of an object that follow in a function.
  static Occurrence occurrenceOf(const flow::Meeting &Bug) {
    const flow::Tracked &Object = *Bug.Object;
    return {Bug.Use->place(),
            {Bug.Line->Events[Object.Events.front()].Loc,
             Bug.Use->Does == flow::Event::Kind::Lends
                 ? Bug.Use->Loc
                 : Bug.Line->Root.location(),
             unsigned(Object.Memory)},
            {},
            {},
            Bug.Depends};
  }

  /// A use that a helper makes shows at the call that leads there.
  void noteUseInCallee(const flow::Meeting &Bug) {
    if (Bug.Use->place() != Bug.Use->Loc)
      note(Bug.Use->Loc, "the call %select{uses|reads}0 it here")
          << Bug.Use->reads(*Bug.Object);
  }

  /// The function of another file that makes the use, in quotes; else empty.
  static std::string borrowerOf(const flow::Meeting &Bug) {
    return Bug.Use->Does == flow::Event::Kind::Lends
               ? "'" + shortName(*Bug.Use->Callee->Callee) + "'"
               : "";
  }

  void noteQueuedWork(const flow::Meeting &Bug) {
    note(
        Bug.Cause->By->Loc,
        "the %select{copy|kernel}0 is queued here%select{|, in an earlier pass "
        "of the loop}1, and nothing waits for it")
        << Bug.Cause->By->computes() << Bug.needsNextPass();
    if (Bug.Cause->By->Kernel)
      note(Bug.Cause->Loc, "it %select{reads|writes}0 %1 here")
          << Bug.Cause->mayWrite(*Bug.Object)
          << quotedName(*Bug.Object, "the memory");
  }

  /// On a note, since the call costs time and the old values may be wanted.
  void offer(StringRef Advice, ArrayRef<MissingCall> Calls) {
    std::string Texts;
    std::vector<FixItHint> Edits;
    for (const MissingCall &Each : Calls) {
      Texts += (Texts.empty() ? "'" : " and '") + Each.Text + "'";
      // One wait serves several findings.
      if (Offered.emplace(Each.Edit.RemoveRange.getBegin(), Each.Text).second)
        Edits.push_back(Each.Edit);
    }
    note(Calls.front().Edit.RemoveRange.getBegin(), "%0: %1")
        << Advice << Texts << Edits;
  }
  void offer(StringRef Advice, const OrRefusal<MissingCall> &Fix) {
    if (const auto *Call = std::get_if<MissingCall>(&Fix))
      offer(Advice, ArrayRef(*Call));
    else
      noteRefusal(std::get<Refusal>(Fix));
  }

private:
  std::set<std::pair<SourceLocation, std::string>> Offered;
};

} // namespace clang::tidy::gpu
