#include "checks/analysis/memory/Claims.h"

namespace clang::tidy::gpu {

const CXXRecordDecl *classBehind(Unit &U, QualType Type) {
  while (!Type.isNull()) {
    const auto *Wrapper =
        dyn_cast_or_null<ClassTemplateSpecializationDecl>(recordOf(Type));
    if (!Type->getPointeeType().isNull())
      Type = Type->getPointeeType();
    else if (Type->isArrayType())
      Type = U.Context.getBaseElementType(Type);
    else if (Wrapper && U.Name.handleOf(Type) &&
             Wrapper->getTemplateArgs()[0].getKind() == TemplateArgument::Type)
      Type = Wrapper->getTemplateArgs()[0].getAsType();
    else
      return recordOf(Type);
  }
  return nullptr;
}

uint32_t traitOfBuilder(Space Built) {
  return maskOf(Built == Space::Host     ? Trait::BuiltOnHost
                : Built == Space::Device ? Trait::BuiltOnDevice
                                         : Trait::BuilderUnknown);
}

bool mayProveWrong(const Origin &Memory, Space Side) {
  const auto IsRight = [&](const auto &Each) {
    return Each->Memory == Side || Each->Memory == Space::Both ||
           Each->isPooled();
  };
  return (Memory.isOpen() && llvm::none_of(Memory.Sources, IsRight)) ||
         llvm::any_of(Memory.Passed, [&](const auto &Part) {
           return mayProveWrong(*Part, Side);
         });
}

Elsewhere drivingBy(const FunctionDecl &Function) {
  Elsewhere Drives{Elsewhere::Role::Drives, Function.getCanonicalDecl()};
  Drives.IsRequired = true;
  return Drives;
}

Elsewhere lackOfProgram() {
  Elsewhere Program{Elsewhere::Role::Program};
  Program.IsRequired = true;
  return Program;
}

Elsewhere buildingBy(const FunctionDecl &Constructor, StringRef Property) {
  return {Elsewhere::Role::Builds, Constructor.getCanonicalDecl(),
          static_cast<unsigned>(llvm::xxh3_64bits(Property))};
}

std::optional<Proof> proofForEachObject(const CXXRecordDecl &Class,
                                        StringRef Property) {
  if (!Class.hasUserDeclaredConstructor() || Class.isAggregate() ||
      Class.hasInheritedConstructor() || Class.isDependentContext() ||
      llvm::any_of(Class.decls(), [](const Decl *Each) {
        return isa<FunctionTemplateDecl>(Each) &&
               isa<CXXConstructorDecl>(Each->getAsFunction());
      }))
    return std::nullopt;
  Proof Whole;
  for (const CXXConstructorDecl *Each : Class.ctors())
    if (!Each->isDeleted() &&
        (Each->isUserProvided() || !Each->isCopyOrMoveConstructor()))
      Whole.Premises.push_back({buildingBy(*Each, Property)});
  return Whole.empty() ? std::nullopt : std::optional(Whole);
}

FileFacts &Claims::written() {
  rowOf(U.Sources.getMainFileID());
  return Made;
}

Row Claims::rowOf(const Elsewhere &Shared) {
  Row &Known = CellRows[{Shared.Is, Shared.Of, Shared.Index, Shared.Side,
                         Shared.IsReferent, Shared.IsDispatched}];
  if (!Known) {
    Made.Cells.push_back(Named.of(Shared));
    Known = Made.Cells.size();
  }
  return Known;
}

Row Claims::rowOf(StringRef Text) {
  Row &Known = TextRows[Text];
  if (!Known && !Text.empty()) {
    Made.Texts.push_back(Text.str());
    Known = Made.Texts.size();
  }
  return Known;
}

Row Claims::rowOf(FileID File) {
  Row &Known = FileRows[File];
  if (!Known) {
    SmallString<256> Path(
        U.Sources.getFilename(U.Sources.getLocForStartOfFile(File)));
    U.Sources.getFileManager().makeAbsolutePath(Path);
    Made.Files.emplace_back(Path);
    Made.Hashes.push_back(Named.contentOf(File));
    Known = Made.Files.size();
  }
  return Known;
}

Remark Claims::remark(SourceLocation Loc, StringRef Text) {
  if (Loc.isInvalid() || Text.empty())
    return {0, 0, 0, 0, rowOf(Text)};
  const auto [File, Offset] =
      U.Sources.getDecomposedLoc(U.Sources.getFileLoc(Loc));
  return {rowOf(File), Offset, U.Sources.getLineNumber(File, Offset),
          U.Sources.getColumnNumber(File, Offset), rowOf(Text)};
}

Source Claims::sourceOf(const Elsewhere &Shared, SourceLocation Loc) {
  const Row From = rowOf(Shared);
  if (RowsRead.insert(From).second)
    Read.push_back(Shared);
  const std::string Way = wayThrough(Shared);
  const std::string Lack = Shared.IsRequired ? lackOf(Shared) : "";
  // The reason for a doubt needs a place, where a step may need no note.
  Remark Says = remark(Loc, Way.empty() ? Lack : Way);
  Says.Text = rowOf(Way);
  return {0, From, Says, rowOf(Lack)};
}

std::optional<Elsewhere> Claims::nextCellRead() {
  if (Read.empty())
    return std::nullopt;
  const Elsewhere Next = Read.front();
  Read.pop_front();
  return Next;
}

static uint32_t traitOfMemory(Space Memory) {
  constexpr Trait BySpace[] = {Trait::MemoryUnknown, Trait::InHost,
                               Trait::InDevice, Trait::InBoth,
                               Trait::MemoryUnknown};
  return maskOf(BySpace[llvm::to_underlying(Memory)]);
}

void Claims::addSources(const Origin &One, const CXXRecordDecl *Class,
                        std::vector<Source> &Into) {
  if (One.isPooled()) {
    // Which of the device's pools it is stays open, so no side is blamed.
    Into.push_back(
        {maskOf(Trait::InDevice, Trait::InBoth, Trait::BuilderUnknown)});
    Into.emplace_back(sourceOf(lackOfProgram(), One.Loc)).IfEmpty =
        rowOf("no 'main' is seen, so other code may pick its container's pool");
  }
  if (One.Cell.Of)
    return Into.push_back(sourceOf(One.Cell, One.Loc));
  const bool IsUnified = One.Memory == Space::Device && One.IsLibraryMemory &&
                         HostReadsLibraryMemory;
  Space Reached = IsUnified ? Space::Both : One.Memory;
  if (One.IsShadow)
    Reached = Space::Host;
  Source Memory{
      traitOfMemory(Reached) |
          (One.MayBeHost || One.IsRegistered ? maskOf(Trait::InHost) : 0),
      0,
      One.isKnown() ? remark(One.Loc, One.description())
                    : remark(One.DoubtLoc, One.reason())};
  const bool HasTable = dispatchesOnDevice(U, Class);
  const Origins::Writer Builder =
      HasTable ? Traced.builderOf(One, Class) : Origins::Writer{One.Built};
  if (!HasTable || Builder.Built == Space::Unknown ||
      Builder.Built == Space::None) {
    if (Builder.Built != Space::None)
      Memory.Traits |= maskOf(Trait::BuilderUnknown);
    return Into.push_back(Memory);
  }
  Into.push_back(Memory);
  const bool OnHost = Builder.Built == Space::Host;
  const std::string Side = OnHost ? "host" : "device";
  Into.push_back(
      {traitOfBuilder(Builder.Built), 0,
       remark(Builder.Loc,
              Builder.Copy
                  ? "'" + shortName(*Builder.Copy->named()) +
                        "' copies the bytes of an object built on the " + Side +
                        ", with the table's address, here"
                  : "the object is built on the " + Side + " here")});
  if (One.Memory != Space::Host && OnHost)
    Into.push_back(sourceOf({Elsewhere::Role::Placed, Class}, {}));
}

Claim Claims::claimOf(const Pointee &Value) {
  Claim Whole;
  for (const auto &Each : Value.From.sources())
    addSources(*Each, Value.Class, Whole.All);
  if (Value.From.IsChosen)
    Whole.All.push_back({maskOf(Trait::Switched)});
  for (const auto &Part : Value.From.Passed) {
    std::vector<Source> &Sources = Whole.Passed.emplace_back();
    for (const auto &Each : Part->sources())
      addSources(*Each, nullptr, Sources);
    Sources.front().PassesOn = Part->PassesOn;
  }
  return Whole;
}

Claim Claims::claimOf(const Proof &Whole) {
  Claim Made;
  for (const Premise &Each : Whole.Premises)
    Made.All.push_back({0, Each.From ? rowOf(*Each.From) : 0,
                        remark(Each.Loc, Each.Note), 0, false, true,
                        rowOf(Each.Part)});
  if (Made.All.empty())
    Made.All.emplace_back().IsPremise = true;
  for (const Elsewhere &Each : Whole.Obstacles)
    Made.All.push_back(sourceOf(Each, {}));
  return Made;
}

/// Equal for parts that give the same answers; \p WithNotes, the same notes.
static void addSignature(ArrayRef<Source> Sources, bool WithNotes,
                         std::vector<int64_t> &Into) {
  for (const Source &Each : Sources)
    Into.insert(Into.end(),
                {Each.Traits, Each.From, Each.IfEmpty, Each.PassesOn, Each.Part,
                 WithNotes ? Each.Says.File : 0,
                 WithNotes ? Each.Says.Offset : 0});
  Into.push_back(-1);
}

/// Leaves each part once, and gives the signature of the whole.
static std::vector<int64_t> condense(Claim &Value, bool WithNotes) {
  std::vector<int64_t> Whole;
  addSignature(Value.All, WithNotes, Whole);
  std::set<std::vector<int64_t>> Parts;
  llvm::erase_if(Value.Passed, [&](const std::vector<Source> &Part) {
    std::vector<int64_t> Own;
    addSignature(Part, false, Own);
    return !Parts.insert(Own).second;
  });
  for (const std::vector<Source> &Part : Value.Passed)
    addSignature(Part, WithNotes, Whole);
  return Whole;
}

Row Claims::inquire(Usage Used, const Pointee &Value,
                    ArrayRef<Elsewhere> Unless) {
  Inquiry Asked{llvm::to_underlying(Used), claimOf(Value), Value.IsUnderFlag};
  for (const Elsewhere &Each : Unless) {
    Asked.Value.All.push_back(sourceOf(Each, {}));
    for (std::vector<Source> &Part : Asked.Value.Passed)
      Part.push_back(Asked.Value.All.back());
  }
  return add(std::move(Asked));
}

Row Claims::inquire(const Proof &Wanted) {
  return add(Inquiry{llvm::to_underlying(Usage::Proof), claimOf(Wanted)});
}

Row Claims::add(Inquiry Asked) {
  std::vector<int64_t> Signature = condense(Asked.Value, true);
  Signature.insert(Signature.end(), {Asked.Used, Asked.IsUnderFlag});
  Row &Known = InquiryRows[Signature];
  if (!Known) {
    Made.Inquiries.push_back(std::move(Asked));
    Known = Made.Inquiries.size();
  }
  return Known;
}

Row Claims::inquire(const Elsewhere &Condition) {
  return inquire(Usage::Condition, {}, Condition);
}

void Claims::leaveOpen(Usage Used, SourceLocation Loc, const Pointee &Value) {
  const auto [Entry, IsNew] =
      Open.try_emplace({Used, U.Sources.getFileLoc(Loc)}, std::optional(Value));
  std::optional<Pointee> &Known = Entry->second;
  if (!Value.From.isOpen() && !Value.From.isKnown() &&
      !mayProveWrong(Value.From, Space::Device)) {
    Known.reset();
  } else if (Known && !IsNew) {
    Origin::Set Passed = std::move(Known->From.Passed);
    Known->From.add(Value.From);
    Known->From.Passed = std::move(Passed);
    Known->IsUnderFlag |= Value.IsUnderFlag;
  }
}

Row Claims::inquiryAt(Usage Used, SourceLocation Loc) {
  const auto Found = Open.find({Used, Loc});
  return Found != Open.end() && Found->second &&
                 Found->second->From.dependsOnOtherFiles()
             ? inquire(Used, *Found->second)
             : 0;
}

void Claims::add(Fact New) {
  std::vector<int64_t> Signature = condense(New.Value, false);
  Signature.insert(
      Signature.end(),
      {New.Into, New.IsPassed, New.Value.All.empty() ? New.Says.Text : 0});
  if (Given.insert(std::move(Signature)).second)
    Made.Facts.push_back(std::move(New));
}

void Claims::give(const Elsewhere &Into, const Pointee &Value, bool IsPassed,
                  SourceLocation Loc, StringRef Note) {
  add(Fact{rowOf(Into), claimOf(Value), remark(Loc, Note), IsPassed});
}

void Claims::give(const Elsewhere &Into, uint32_t Traits, SourceLocation Loc,
                  StringRef Note) {
  add(Fact{rowOf(Into), {{Source{Traits, 0, remark(Loc, Note)}}}});
}

void Claims::give(const Elsewhere &Into, const Proof &Shown) {
  add(Fact{rowOf(Into), claimOf(Shown)});
}

void Claims::give(const Elsewhere &Into, ArrayRef<Elsewhere> Sources) {
  Fact Made{rowOf(Into)};
  for (const Elsewhere &Each : Sources)
    Made.Value.All.push_back(sourceOf(Each, {}));
  add(std::move(Made));
}

void Claims::define(const Elsewhere &Body, const NamedDecl &By) {
  add(Fact{rowOf(Body),
           {},
           remark(cast<DeclaratorDecl>(By).getInnerLocStart(),
                  Body.IsDispatched ? Named.identityOf(By) : "defined here")});
}

} // namespace clang::tidy::gpu
