// Builds a timeline, in four parts that each know one thing: the graph of
// events, the language, launches and helpers, and the libraries' calls.
#pragma once

#include "checks/analysis/flow/Timeline.h"
#include "clang/AST/StmtCXX.h"

namespace clang::tidy::gpu::flow {

/// What an expression gives.
struct Value : Part {
  Value(Part Of = {}, Slot *Place = nullptr) : Part(Of), Place(Place) {}

  /// The variable or field that it names.
  Slot *Place;
  /// It is the address of Place.
  bool IsAddress = false;
  /// It refers to one element, which has not been accessed yet.
  bool IsElement = false;
};

/// A call whose operands have been evaluated.
struct Invocation {
  const Call &C;
  const NameFacts &Facts;
  Value Object;
  SmallVector<Value, 4> Arguments;

  Value argument(std::optional<unsigned> Index) const {
    return Index && *Index < Arguments.size() ? Arguments[*Index] : Value();
  }
};

/// Appends events, and keeps track of who owns what (Writer.cpp).
class Writer {
public:
  static constexpr unsigned Nowhere = ~0U;

  Writer(Analysis &A, Timeline &Line) : A(A), U(A.U), Line(Line) {}
  virtual ~Writer() = default;

  Event &append(Event::Kind Does, Part On, const Expr *At, Part Source = {});
  Event &append(Event::Kind Does, Part On, const Call &C, Part Source = {});
  /// The point that follows both; either may be Nowhere.
  unsigned join(unsigned One, unsigned Other);
  Work &enqueue(SourceLocation Loc, const FlowRule *Rule, Part Queue);

  Part make(QualType Type, bool IsShared) {
    return Line.Things.make(Type, IsShared, Under);
  }
  Event &allocate(Tracked &Made, const Expr &At);
  /// Hands it to code that is not seen.
  void escape(const Value &Given, const Expr *At);
  /// Puts a first value in a slot.
  void fill(Slot &Into, const Value &Given, const Expr *At);
  void assign(const Value &Target, const Value &Given, const Expr &At);
  /// The pointer may hold any of what it has held.
  static void loseFormer(Slot &Pointer);
  /// Gives up the slot's share of what it owns, at \p Loc. \p Counted gets the
  /// objects whose count was lowered.
  void release(Tracked *Owned, SourceLocation Loc,
               SmallVectorImpl<Tracked *> *Counted = nullptr);

  Analysis &A;
  Unit &U;
  Timeline &Line;
  /// Where the next event goes.
  unsigned Last = 0;
  const Frame *F = nullptr;
  const Guard *Under = nullptr;
  unsigned LoopStart = Nowhere;
  /// What the start and the end of a loop over streams do.
  Event::Kind WaitOfRotation = Event::Kind::Waits;
  /// Why later work may not be queued at all, or null.
  const char *DoubtOfWork = nullptr;

private:
  /// False if the timeline does not then hold all that it does.
  virtual bool runDestructor(Tracked &Object) = 0;
  bool isInLoopSince(const Guard *Outer) const;
  bool startsAnew(const Slot &Pointer, const Value &Given) const;
  void standIn(Slot &Local, const Tracked &Old);
  void destroy(Tracked &Object, SourceLocation Loc);
};

/// Walks statements (Statements.cpp) and expressions (Expressions.cpp).
class Walker : public Writer {
public:
  using Writer::Writer;

  /// Runs \p Inner's routine here, with the arguments bound to its parameters.
  Value splice(const Frame &Inner, const Invocation *Given = nullptr);
  bool canSplice(const Routine *Body, bool IsKernel = false) const;
  /// A frame for \p Body, as called by \p Entry from the current one.
  Frame frameFor(const Routine &Body, const Expr *Entry, Part This) const;
  Value evaluate(const Expr *E);
  /// \p E names an element of \p Of.
  Value access(Part Of, const Expr &E, ArrayRef<const Expr *> Indices);
  Part slice(Part Whole, const Expr &By) const;

  /// A 'goto', which ends the walk.
  const Stmt *Obstacle = nullptr;
  /// No later work is spread over several queues.
  bool KeepsOneQueue = false;
  /// Those that each iterator is at, with their owners; null if not known.
  llvm::DenseMap<const Tracked *,
                 SmallVector<std::pair<const Tracked *, Tracked *>, 4>>
      Blocks;
  /// The command group that is being described.
  Work *Group = nullptr;

  /// A transfer that is described once, and started any number of times.
  struct Request {
    /// The variable or field of its handle, the field's object, and the index.
    const ValueDecl *Name;
    const Tracked *Holder;
    std::optional<int64_t> Index;
    Part Buffer;
    Event::Kind Does;

    bool sharesName(const Request &Other) const {
      return Name == Other.Name && Holder == Other.Holder;
    }
  };
  std::vector<Request> Requests;
  /// The receives that nothing has waited for yet, with their events.
  std::vector<std::pair<Request, unsigned>> Receives;

private:
  /// Where a 'break', a 'continue' or a 'return' leads.
  struct Target {
    size_t LiveLocals;
    unsigned Arrivals = Nowhere;
  };
  struct Jumps {
    Target *Return = nullptr;
    Target *Break = nullptr;
    Target *Continue = nullptr;
    const Guard *Switch = nullptr;
    unsigned SwitchStart = Nowhere;
  };

  void visit(const Stmt *S);
  void visitBlock(const CompoundStmt &Block);
  void visitBody(const Stmt *Body, SourceLocation Head);
  void visitGap(ArrayRef<RawToken> Gap, SourceRange Around);
  void visitIf(const IfStmt &If);
  void visitSwitch(const SwitchStmt &Switch);
  void visitLoop(const Stmt &Loop);
  void visitReturn(const ReturnStmt &Return);
  bool visitLoopMacro(const Stmt &Body);
  void branch(const Stmt &Whole, const Expr *Condition,
              llvm::function_ref<void(bool)> Arm);
  void jump(Target *To, SourceLocation Loc);
  void leaveScope(size_t LiveLocals, SourceLocation Loc);
  void declare(const VarDecl &Variable);
  void declareElement(const CXXForRangeStmt &Loop, Value Elements);
  void bind(const VarDecl &Variable, const Value &Given, const Expr *From);
  bool runDestructor(Tracked &Object) override;
  Part queueAmong(Tracked &Array, const Expr &Index);
  void initializeMembers(const CXXConstructorDecl &Constructor);

  Value initialValue(QualType Type, const Expr *Initializer);
  Slot *slotOf(const VarDecl &Variable, const Expr *Name = nullptr);
  Value named(Slot &Named, const Expr &E);
  Value evaluateMember(const Expr &E, const MemberAccess &Access);
  Value evaluateUnary(const UnaryOperator &Unary);
  Value evaluateBinary(const BinaryOperator &Binary);
  Value evaluateChoice(const ConditionalOperator &Choice);
  Value evaluateLambda(const LambdaExpr &Lambda);
  Value evaluateAggregate(const InitListExpr &List);
  Value evaluateWithTemporaries(const ExprWithCleanups &Full);
  Value evaluateNew(const CXXNewExpr &New);
  bool varies(const Stmt *S) const;
  Part advance(Slot &Pointer, const Expr &By);

  llvm::DenseMap<const ValueDecl *, Slot *> Variables;
  /// The integers that change from one pass of a host loop to the next.
  llvm::DenseSet<const ValueDecl *> Varying;
  std::vector<Slot *> Locals;
  Jumps Out;
  std::optional<Value> Returned;
  /// The full expression so far has one whose destructor may.
  bool TemporaryMayWait = false;
  unsigned HelperDepth = 0;
  size_t HelperSteps = 0;
};

// Those that give an optional give none for a call that is not of their kind.

// Calls.cpp
Value recordCall(Walker &W, const Call &C);
/// A library's function is known by its description. The library's own code is
/// also followed into those that queue a copy or use a pool; all would cost too
/// much.
bool isHelperOf(Unit &U, const FunctionDecl *Callee, const Routine &Caller);
/// Splices in a function of the user's.
std::optional<Value> recordHelper(Walker &W, const Invocation &I);
/// For a call of which nothing more is known than its types and its summary.
Value recordOpaque(Walker &W, const Invocation &I);
/// The class of a method's object.
QualType objectTypeOf(const Call &C);
bool isPointerTyped(const Expr *E);

// Constructions.cpp
/// \p C is null in a template.
Value recordConstruction(Walker &W, QualType Type, const Expr &At,
                         ArrayRef<const Expr *> Arguments, const Call *C);
/// `make_unique<Solver>(n)`. The pointer and its object are one.
std::optional<Value> recordMaker(Walker &W, const Invocation &I);

// Allocations.cpp
/// `cudaMalloc(&p, n)` and `p = malloc_shared(n, q)`.
Value recordAllocation(Walker &W, const Invocation &I);
/// `The_Arena()->alloc(n)` and `The_Arena()->free(p)`.
std::optional<Value> recordPoolCall(Walker &W, const Invocation &I);
/// The elements of a `std::vector<View>`; null for any other type.
QualType ownerListedBy(Unit &U, QualType List);
/// `fields.emplace_back("u", n)`
std::optional<Value> recordCollectedOwner(Walker &W, const Invocation &I);
std::optional<Value> recordLifetimeCall(Walker &W, const Invocation &I);
/// The rule of `The_Arena()`, which gives a pool like the default one.
const FlowRule *poolGivenBy(Unit &U, const Expr *Value);
bool givesMemory(Unit &U, ArrayRef<const Expr *> Arguments);

// Queues.cpp
std::optional<Value> recordQueueCall(Walker &W, const Invocation &I);
/// The work of a call that the descriptions say is queued.
Work &startWork(Walker &W, const Invocation &I);
/// \p Given is the value of \p Written, which names a stream or leaves it out.
Part queueFrom(Walker &W, const Expr *Written, Part Given);
/// `cublasDscal(handle, n, &factor, x, 1)` and `fill(par_nosync, x, end, 0)`
/// may return before they are done. Null for other calls.
const FlowRule *ruleOfLibrarysWork(Unit &U, const Call &C);
void recordLibrarysWork(Walker &W, const Invocation &I, const FlowRule &Rule);

// GridLaunches.cpp
std::optional<Value> recordGridLaunch(Walker &W, const Invocation &I);
/// `void *arguments[] = {&x, &n}`, which nothing but launches gets.
bool isOnlyArgumentArray(Unit &U, const VarDecl &Variable);

// Signals.cpp
bool holdsEvents(Unit &U, QualType Type);
Part makeEventList(Walker &W, QualType Type);
/// The event that the call returns, if it returns one.
Value signalOf(Walker &W, const Call &C, const Work *Started);
/// `events.push_back(queue.fill(...))`
std::optional<Value> recordEventListCall(Walker &W, const Invocation &I);

// LibraryUses.cpp
std::optional<Value> recordLibraryUse(Walker &W, const Invocation &I);
/// By the rule's 'reads' and 'writes'.
Event::Kind useOfOperand(const FlowRule &Rule, unsigned Index);

// Requests.cpp
/// `MPI_Send_init`, `MPI_Start` and `MPI_Wait`.
std::optional<Value> recordRequestCall(Walker &W, const Invocation &I);
/// The last event is that of a receive which returns before its data is there.
void postReceive(Walker &W, const Invocation &I);

// Pairs.cpp
std::optional<Value> recordPairCall(Walker &W, const Invocation &I);
/// `Vector part(base, 0, n)`; empty for any other constructor.
Part constructAlias(Walker &W, const Invocation &I);
/// `Vector v(n, MemoryType::DEVICE)` need not start on the host.
bool picksMemory(ArrayRef<const Expr *> Arguments);

// Expressions.cpp
bool isZero(const Expr *E, const ASTContext &Context);
std::optional<int64_t> constantIndex(const Expr *E, const ASTContext &Context);
IndexRange rangeOfIndex(const Expr *Index, const Guard *Under,
                        const ASTContext &Context);

/// Returns what kept it from following the control flow, or null.
const Stmt *recordTimeline(Analysis &A, Timeline &Line);

} // namespace clang::tidy::gpu::flow
