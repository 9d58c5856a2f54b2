// Writes origins down as this file's facts and inquiries.
#pragma once

#include "checks/analysis/memory/CellNames.h"
#include "checks/analysis/memory/Origins.h"
#include "llvm/ADT/StringSet.h"

namespace clang::tidy::gpu {

/// An origin, with the class of the object in it if that is known.
struct Pointee {
  Origin From;
  const CXXRecordDecl *Class = nullptr;
  /// See Inquiry.
  bool IsUnderFlag = false;
};

/// The class that a pointer, a reference or a smart pointer leads to, or null.
const CXXRecordDecl *classBehind(Unit &U, QualType Type);

uint32_t traitOfBuilder(Space Built);

/// Whether other files can show that \p Side cannot reach the memory.
bool mayProveWrong(const Origin &Memory, Space Side);

struct Premise {
  /// Empty for what this file shows by itself.
  std::optional<Elsewhere> From;
  /// See Source::Part.
  std::string Part;
  SourceLocation Loc;
  std::string Note;
};

struct Proof {
  SmallVector<Premise, 2> Premises;
  /// Each must hold nothing.
  SmallVector<Elsewhere, 2> Obstacles;

  bool empty() const { return Premises.empty() && Obstacles.empty(); }
  void add(const Proof &Other) {
    Premises.append(Other.Premises);
    Obstacles.append(Other.Obstacles);
  }
};

/// The obstacle that a function is, unless it leaves the device alone.
Elsewhere drivingBy(const FunctionDecl &Function);
/// The obstacle that there is, if code outside the audit may use its classes.
Elsewhere lackOfProgram();

/// Proved if the constructor gives its object \p Property.
Elsewhere buildingBy(const FunctionDecl &Constructor, StringRef Property);
/// That each constructor does. Empty if an object can
/// come to be without one.
std::optional<Proof> proofForEachObject(const CXXRecordDecl &Class,
                                        StringRef Property);

class Claims {
public:
  /// With \p HostReadsLibraryMemory, what a library allocates is unified.
  Claims(Unit &U, Origins &Traced, bool HostReadsLibraryMemory)
      : U(U), Traced(Traced), Named(U),
        HostReadsLibraryMemory(HostReadsLibraryMemory) {}

  /// The answer is no bug if one of \p Unless holds anything.
  Row inquire(Usage Used, const Pointee &Value,
              ArrayRef<Elsewhere> Unless = {});
  Row inquire(const Elsewhere &Condition);
  Row inquire(const Proof &Wanted);

  /// Lets other files settle the ledger's entry at \p Loc, unless one of the
  /// origins that are given for it is beyond their help.
  void leaveOpen(Usage Used, SourceLocation Loc, const Pointee &Value);
  Row inquiryAt(Usage Used, SourceLocation Loc);

  /// \p Note is for the step into the cell, at \p Loc.
  void give(const Elsewhere &Into, const Pointee &Value, bool IsPassed = false,
            SourceLocation Loc = {}, StringRef Note = {});
  void give(const Elsewhere &Into, uint32_t Traits, SourceLocation Loc,
            StringRef Note);
  void give(const Elsewhere &Into, const Proof &Shown);
  /// It holds whatever \p Sources do.
  void give(const Elsewhere &Into, ArrayRef<Elsewhere> Sources);
  void define(const Elsewhere &Body, const NamedDecl &By);

  /// False the second time.
  bool isFirstOfferOf(const Elsewhere &Into) {
    return Offered.insert(rowOf(Into)).second;
  }
  /// Gives once each cell that some fact or inquiry reads from.
  std::optional<Elsewhere> nextCellRead();
  FileFacts &written();

private:
  Row rowOf(const Elsewhere &Shared);
  Row rowOf(StringRef Text);
  Row rowOf(FileID File);
  Remark remark(SourceLocation Loc, StringRef Text);
  Source sourceOf(const Elsewhere &Shared, SourceLocation Loc);
  void addSources(const Origin &One, const CXXRecordDecl *Class,
                  std::vector<Source> &Into);
  Claim claimOf(const Pointee &Value);
  Claim claimOf(const Proof &Whole);
  Row add(Inquiry Asked);
  void add(Fact New);

  Unit &U;
  Origins &Traced;
  CellNames Named;
  const bool HostReadsLibraryMemory;
  FileFacts Made;
  std::deque<Elsewhere> Read;
  llvm::DenseSet<Row> Offered;
  llvm::DenseSet<Row> RowsRead;
  std::map<std::tuple<Elsewhere::Role, const NamedDecl *, unsigned, Space, bool,
                      bool>,
           Row>
      CellRows;
  llvm::DenseMap<FileID, Row> FileRows;
  llvm::StringMap<Row> TextRows;
  std::map<std::vector<int64_t>, Row> InquiryRows;
  std::set<std::vector<int64_t>> Given;
  std::map<std::pair<Usage, SourceLocation>, std::optional<Pointee>> Open;
};

} // namespace clang::tidy::gpu
