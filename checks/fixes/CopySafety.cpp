#include "checks/fixes/CopySafety.h"
#include "checks/analysis/bugs/Flaws.h"
#include "checks/analysis/bugs/SpecialMembers.h"
#include "checks/analysis/build/Compilers.h"
#include "checks/analysis/build/Conditions.h"
#include "checks/analysis/lambdas/Contents.h"
#include "checks/analysis/lambdas/Visibility.h"
#include "checks/fixes/Alternatives.h"
#include "checks/fixes/ConstUse.h"
#include "checks/fixes/OtherBuilds.h"
#include "checks/fixes/Overlap.h"
#include "checks/fixes/Warnings.h"
#include "checks/support/LLVMVersions.h"

namespace clang::tidy::gpu {

/// The classes that a copy copies, except the library types made for that.
static bool
anyClassWithin(Unit &U, QualType Type,
               llvm::function_ref<bool(const CXXRecordDecl &)> Test) {
  return anyPartOf(U, Type, [&](QualType Part) {
    const CXXRecordDecl *Class =
        Part->isReferenceType() ? nullptr : recordOf(Part);
    return Class && Class->hasDefinition() && !U.Name.of(Class).IsCapturable &&
           Test(*Class);
  });
}

/// A class may have its `private:` under `#if`, or from a macro.
static bool mayBePrivateElsewhere(Unit &U, QualType Type) {
  return anyTypeWithin(Type, [&](QualType Each) {
    const TagDecl *Tag = Each->getAsTagDecl();
    const auto *Outer =
        Tag ? dyn_cast<CXXRecordDecl>(Tag->getDeclContext()) : nullptr;
    return Outer && !U.Sources.isInSystemHeader(Outer->getLocation()) &&
           llvm::any_of(
               unseenText(U, Span::covering(U, Outer->getSourceRange())),
               [&](const Excerpt &Unseen) {
                 return U.isBefore(Unseen.Loc, Tag->getLocation()) &&
                        (Unseen.spells("private") ||
                         Unseen.spells("protected"));
               });
  });
}

static bool mayBeMisspelledByNvcc(Unit &U, QualType Type);

/// Of values, only numbers and what has a plain name are sure to be spelled
/// rightly.
static bool mayBeMisspelledByNvcc(Unit &U, const TemplateArgument &Value) {
  switch (Value.getKind()) {
  case TemplateArgument::Type:
  case TemplateArgument::Template:
  case TemplateArgument::Expression:
    return false;
  case TemplateArgument::Pack:
    return llvm::any_of(Value.pack_elements(), [&](const auto &Each) {
      return mayBeMisspelledByNvcc(U, Each);
    });
  case TemplateArgument::Integral:
    return findUnnameable(U, Value.getIntegralType()) ||
           mayBeMisspelledByNvcc(U, Value.getIntegralType());
  case TemplateArgument::Declaration:
    return !Value.getAsDecl()->getDeclContext()->isFileContext();
  default:
    return true;
  }
}

/// nvcc writes out a capture's type, and without the `struct` or `enum` that a
/// function or member of the same name calls for.
static bool mayBeMisspelledByNvcc(Unit &U, QualType Type) {
  return anyTypeWithin(Type, [&](QualType Each) {
    const TagDecl *Tag = Each->getAsTagDecl();
    if (!Tag)
      return Each->isMemberPointerType();
    const DeclContext *Scope = Tag->getDeclContext()->getRedeclContext();
    const auto *Outer = dyn_cast<TagDecl>(Scope);
    const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Tag);
    return (Tag->getIdentifier() && (Outer || Scope->isFileContext()) &&
            llvm::any_of(Scope->lookup(Tag->getDeclName()),
                         llvm::IsaPred<ValueDecl, FunctionTemplateDecl>)) ||
           (Outer && mayBeMisspelledByNvcc(U, typeDeclaredBy(Outer))) ||
           (Instance && llvm::any_of(Instance->getTemplateArgs().asArray(),
                                     [&](const TemplateArgument &Value) {
                                       return mayBeMisspelledByNvcc(U, Value);
                                     }));
  });
}

/// As `Kokkos::Timer` keeps itself from being copied.
static bool isOnlyDeclared(const CXXConstructorDecl &Constructor) {
  const FunctionDecl *Pattern =
      Constructor.getTemplateInstantiationPattern(false);
  return Constructor.isUserProvided() &&
         !(Pattern ? *Pattern : Constructor).isDefined();
}

bool copiesQuietly(Unit &U, QualType Type) {
  return !anyClassWithin(U, Type, [&](const CXXRecordDecl &Class) {
    const CXXDestructorDecl *Destructor = Class.getDestructor();
    const bool ForbidsCopies =
        (Destructor &&
         (Destructor->isDeleted() || Destructor->getAccess() != AS_public)) ||
        llvm::any_of(Class.ctors(),
                     [](const CXXConstructorDecl *Each) {
                       return Each->isCopyConstructor() &&
                              (Each->isDeleted() || Each->isExplicit() ||
                               isOnlyDeclared(*Each) ||
                               Each->getAccess() != AS_public);
                     }) ||
        (Class.hasUserDeclaredCopyConstructor()
             ? !Class.hasCopyConstructorWithConstParam()
             : Class.hasUserDeclaredMoveOperation()) ||
        llvm::any_of(Class.fields(), [](const FieldDecl *Field) {
          return Field->getType()->isRValueReferenceType();
        });
    return ForbidsCopies || forbidsImplicitCopy(U, Class) ||
           (!U.Name.of(&Class).IsDeviceApi &&
            whereCopyIsNotTrivial(Class).isValid());
  });
}

/// Visits where each pointer, reference and view inside the copy leads.
static bool
anyPointee(Analysis &A, const MemberCopy &Copy, QualType Type, Path &Inside,
           llvm::function_ref<bool(QualType, const Origin &)> Test) {
  Unit &U = A.U;
  const auto Within = [&](const FieldDecl *Step, QualType Part) {
    Inside.push_back(Step);
    const bool Found = anyPointee(A, Copy, Part, Inside, Test);
    Inside.pop_back();
    return Found;
  };
  const Handle *View = U.Name.handleOf(Type);
  const auto TestPointee = [&] {
    return Test(Type, Inside.empty()
                          ? A.Origin.pointeeOnDevice(Copy.Leaf, Space::Host)
                          : A.Origin.pointeeOf(Copy.Leaf, Space::Host, Inside));
  };
  if (isPointerOrReference(Type) || Type->isMemberPointerType() ||
      isViewOfMemory(U, Type))
    return TestPointee();
  if (U.Name.viewUnder(Type) && TestPointee())
    return true;
  if (const ArrayType *Array = U.Context.getAsArrayType(Type))
    return Within(nullptr, Array->getElementType());
  const CXXRecordDecl *Class = recordOf(Type);
  if (const auto *Inline = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
          View ? Class : nullptr);
      Inline &&
      Inline->getTemplateArgs()[0].getKind() == TemplateArgument::Type)
    return Within(nullptr, Inline->getTemplateArgs()[0].getAsType());
  return !U.Name.of(Class).IsCapturable &&
         anyInHierarchy(Class, [&](const CXXRecordDecl &Each) {
           return Each.hasDefinition() && !Each.isDependentType() &&
                  !U.Name.of(&Each).IsCapturable &&
                  llvm::any_of(Each.fields(), [&](const FieldDecl *Field) {
                    return Within(Field, Field->getType());
                  });
         });
}

static bool
anyPointee(Analysis &A, const MemberCopy &Copy,
           llvm::function_ref<bool(QualType, const Origin &)> Test) {
  Path Inside;
  if (!Copy.isWholeObject() && !Copy.StandsForOwner)
    return anyPointee(A, Copy, Copy.Type, Inside, Test);
  // A field that this file never names is of no concern to its kernels.
  const ArrayRef<Path> All = Copy.Reads.Fields;
  return llvm::any_of(
      Copy.StandsForOwner ? All.take_back() : All, [&](const Path &Member) {
        const QualType Type = Member.back()->getType();
        return llvm::any_of(A.U.Code.usesOf(Member.back()), [&](Site At) {
          return A.Where.runsOnDevice(*At.In) &&
                 anyPointee(A, {{Member.back()}, {}, At, Type}, Type, Inside,
                            Test);
        });
      });
}

static bool leadsToHost(Analysis &A, const MemberCopy &Copy) {
  return anyPointee(A, Copy, [&](QualType Type, const Origin &Pointee) {
    const CXXRecordDecl *Class = recordOf(Type->getPointeeType());
    return Type->isFunctionPointerType() ||
           Type->isMemberFunctionPointerType() ||
           Pointee.Memory == Space::Host || Pointee.MayBeHost ||
           (Class && Class->hasDefinition() && Class->isPolymorphic() &&
            A.Origin.builderOf(Pointee, Class).Built == Space::Host);
  });
}

bool holdsUnjudgedPointer(Analysis &A, const MemberCopy &Copy) {
  return anyPointee(A, Copy, [&](QualType Type, const Origin &Pointee) {
    const Handle *View = A.U.Name.handleOf(Type);
    return Pointee.isAssumed() ||
           (!Pointee.isKnown() && !Type->isMemberPointerType() &&
            (!View || View->Elements == Handle::Storage::Wrapped));
  });
}

bool hidesUnjudgedPointer(Analysis &A, const MemberCopy &Copy) {
  Unit &U = A.U;
  const auto IsView = [&](QualType Part) { return isViewOfMemory(U, Part); };
  return anyClassWithin(U, Copy.Type, [&](const CXXRecordDecl &Class) {
    const QualType Type = typeDeclaredBy(&Class);
    return !U.Name.of(&Class).Library &&
           U.Sources.isInSystemHeader(Class.getLocation()) &&
           (anyPartOf(U, Type, IsView) ||
            (anyPartOf(U, Type, isPointerOrReference) &&
             holdsUnjudgedPointer(A, Copy)));
  });
}

/// By a call or an initialiser that only another build has.
static bool mayBeBoundOtherwise(Unit &U, const ValueDecl &Reference) {
  const auto *Function = dyn_cast<FunctionDecl>(Reference.getDeclContext());
  return isa<ParmVarDecl>(Reference) && Function
             ? isInSkippedText(U, shortName(*Function))
             : isDividedByIf(U, Reference.getSourceRange());
}

ReadSet readsOf(Analysis &A, const MemberCopy &Copy) {
  ReadSet Reads = Copy.Reads;
  const auto *Leaf = dyn_cast<ValueDecl>(Copy.Chain.back());
  if (Leaf && Leaf->getType()->isReferenceType() &&
      A.U.Context.getBaseElementType(Copy.Type)->isScalarType()) {
    // In a CPU build, a mirror's element is the view's too.
    const Origin Storage = A.Origin.storageOf(Copy.Leaf, Space::Host);
    Reads.MayLieInView = !Storage.isKnown() || Storage.IsLibraryMemory ||
                         mayBeBoundOtherwise(A.U, *Leaf);
  }
  return Reads;
}

SmallVector<Row, 1> inquiriesAbout(Analysis &A, const MemberCopy &Copy) {
  SmallVector<Row, 1> Asked;
  if (!A.Options.AcrossFiles)
    return Asked;
  if (Copy.isIndirect() && Copy.Leaf.Node->isGLValue())
    if (const Origin Storage = A.Origin.storageOf(Copy.Leaf, Space::Host);
        Storage.dependsOnOtherFiles())
      for (const Usage Read : {Usage::EarlyRead, Usage::HostCopy})
        Asked.push_back(A.Across.inquire(Read, {Storage}));
  anyPointee(A, Copy, [&](QualType Type, const Origin &Pointee) {
    if (!Pointee.dependsOnOtherFiles())
      return false;
    if (Pointee.isKnown()) {
      Asked.push_back(A.Across.inquire(Usage::TrustedCopy, {Pointee}));
      return false;
    }
    Asked.push_back(A.Across.inquire(Usage::DeviceAccess, {Pointee}));
    if (const CXXRecordDecl *Class = classBehind(A.U, Type);
        dispatchesOnDevice(A.U, Class))
      Asked.push_back(
          A.Across.inquire(Usage::DeviceDispatch, {Pointee, Class}));
    return false;
  });
  return Asked;
}

/// An editor skips the bodies in headers, where an audit may see a `new`.
static bool hasSkippedBodies(const CXXRecordDecl *Class) {
  return anyInHierarchy(Class, [](const CXXRecordDecl &Each) {
    return Each.hasDefinition() &&
           llvm::any_of(Each.methods(), [](const CXXMethodDecl *Method) {
             const FunctionDecl *Pattern =
                 Method->getTemplateInstantiationPattern(false);
             return llvm::any_of((Pattern ? Pattern : Method)->redecls(),
                                 [](const FunctionDecl *Declared) {
                                   return Declared->hasSkippedBody();
                                 });
           });
  });
}

/// `double values[1]` may stand for more memory than its object has.
static bool mayEndInMoreData(Unit &U, QualType Type) {
  const auto IsStub = [&](QualType Part) {
    const ConstantArrayType *Array = U.Context.getAsConstantArrayType(Part);
    return Array ? Array->getSize().ule(1) : Part->isIncompleteArrayType();
  };
  return IsStub(Type) ||
         anyClassWithin(U, Type, [&](const CXXRecordDecl &Class) {
           return llvm::any_of(Class.fields(), [&](const FieldDecl *Field) {
             return IsStub(Field->getType());
           });
         });
}

/// As a `std::reference_wrapper` does: the next audit could not judge it.
static bool hidesPointer(Unit &U, const CXXRecordDecl &Class) {
  return Class.isInStdNamespace() && !U.Name.of(&Class).AsHandle &&
         llvm::any_of(Class.fields(), [](const FieldDecl *Field) {
           return Field->getAccess() != AS_public &&
                  isPointerOrReference(Field->getType());
         });
}

/// As `solver->dt = 0.5` does. That kernel may still be queued when the host
/// takes its copy.
static bool isWrittenByKernel(Analysis &A, const MemberCopy &Copy) {
  Unit &U = A.U;
  // A kernel's own use of 'this' is a finding, and no write that works.
  const auto IsPointee = [](const Expr *Object, bool IsArrow) {
    return Object && !isa<CXXThisExpr>(bare(Object)) &&
           (IsArrow || dereferencedPointer(*bare(Object)));
  };
  const auto IsThroughPointer = [&](const MemberAccess &Access,
                                    const Routine &In) {
    if (Access.Base && !isa<CXXThisExpr>(bare(Access.Base)))
      return IsPointee(Access.Base, Access.IsArrow);
    return llvm::any_of(U.Code.callersOf(In), [&](const Call *C) {
      return A.Where.runsOnDevice(*C->In) && IsPointee(C->Object, C->IsArrow);
    });
  };
  const auto &Written = U.once([&] {
    llvm::DenseSet<const FieldDecl *> Fields;
    for (const Routine *R : llvm::make_first_range(A.Where.deviceCode()))
      for (const Expr *E : R->Expressions)
        if (const auto Access = asMemberAccess(*E, R->Class);
            Access && Access->field() && IsThroughPointer(*Access, *R) &&
            U.useOf({E, R}).mayWrite() &&
            !U.Name.handleOf(Access->field()->getType()))
          Fields.insert(Access->field());
    return Fields;
  });
  return llvm::any_of(Copy.Reads.Fields, [&](const Path &Member) {
    return llvm::any_of(
        Member, [&](const FieldDecl *Step) { return Written.contains(Step); });
  });
}

/// nvcc copies a captured array by constructing each element and assigning to
/// it.
static bool hasElementsWithEffects(Unit &U, QualType Type) {
  const auto HasEffects = [&](const CXXMethodDecl *Method) {
    const auto *Made = dyn_cast<CXXConstructorDecl>(Method);
    if (!Method->isUserProvided() ||
        !(Made ? Made->isDefaultConstructor()
               : Method->isCopyAssignmentOperator()))
      return false;
    const Routine *Body = Made ? U.Code.routineOf(Method) : nullptr;
    return !Body || !Body->Calls.empty() ||
           llvm::any_of(Body->Expressions, [](const Expr *E) {
             const VarDecl *Named = variableOf(E);
             return Named && Named->hasGlobalStorage() &&
                    !Named->getType().isConstQualified();
           });
  };
  return Type->isArrayType() &&
         anyClassWithin(U, Type, [&](const CXXRecordDecl &Class) {
           return !U.Name.of(&Class).Library &&
                  (!Class.hasCopyAssignmentWithConstParam() ||
                   llvm::any_of(Class.methods(), HasEffects));
         });
}

/// Completes "'member' ...".
static const char *objectionToType(Analysis &A, const MemberCopy &Copy) {
  Unit &U = A.U;
  const QualType Type = Copy.Type;
  if (anyPartOf(U, Type, [](QualType Part) {
        return Part.isVolatileQualified() || Part->isAtomicType();
      }))
    return "is volatile or atomic";
  if (Type->isDependentType() && !Type->isPointerType() &&
      !U.Name.ofType(Type).IsCapturable && Copy.Leaf.In->IsTemplate)
    return "has a type that is not known until the template is instantiated";
  if (Type->isVariablyModifiedType() ||
      anyClassWithin(U, Type, [](const CXXRecordDecl &Class) {
        return Class.isInvalidDecl();
      }))
    return "has a type that is not fully known";
  if (FlawFinder(U).find(Type))
    return "owns memory that a copy would not bring to the device";
  if (anyPartOf(U, Type, [&](QualType Part) {
        return isNarrowedByNvcc(U, Part, Copy.Leaf.Node->getExprLoc());
      }))
    return "holds a 'long double', whose copy nvcc would misread";
  if (leadsToHost(A, Copy))
    return "leads to host memory, so a copy would only hide the bug";
  if (anyClassWithin(U, Type, [&](const CXXRecordDecl &Class) {
        return hidesPointer(U, Class);
      }))
    return "refers to other memory, which a copy would not bring to the device";
  if (hasSkippedBodies(Copy.Leaf.In->Class) && holdsUnjudgedPointer(A, Copy))
    return "is unjudged here, as the code in headers that sets it was not "
           "parsed; gpu-tidy can tell";
  if (!copiesQuietly(U, Type) || hasElementsWithEffects(U, Type) ||
      (Copy.Leaf.Node->isPRValue() && !Copy.isWholeObject() &&
       Type.isDestructedType()))
    return "cannot be copied without effects";
  if (anyClassWithin(U, Type, [](const CXXRecordDecl &Class) {
        return llvm::any_of(Class.fields(),
                            [](const FieldDecl *F) { return F->isMutable(); });
      }))
    return "has mutable state, which a copy would not share";
  if (anyClassWithin(U, Type, [&](const CXXRecordDecl &Class) {
        return differsBetweenBuilds(U, &Class);
      }))
    return "has other parts in another build";
  if (!U.Context.getLangOpts().HIP &&
      (findUnnameable(U, Type) || mayBePrivateElsewhere(U, Type) ||
       mayBeMisspelledByNvcc(U, Type)))
    return "has a private, local or unnamed type, which nvcc cannot capture";
  if (objectionToArray(U, Type))
    return "is an array that nvcc cannot capture";
  if (!Type->isDependentType() &&
      (Type->isIncompleteType() ||
       U.Context.getTypeSizeInChars(Type).getQuantity() > MaxCopyBytes))
    return "is too large to pass to a kernel";
  if ((Copy.isIndirect() || Copy.isWholeObject()) && mayEndInMoreData(U, Type))
    return "may be longer than its type says";
  if (Copy.isIndirect() && Copy.Leaf.Node->isGLValue()) {
    const Origin Storage = A.Origin.storageOf(Copy.Leaf, Space::Host);
    for (const auto &Each : Storage.sources()) {
      if (Each->Memory == Space::Device)
        return "is in device memory, where the host cannot copy it";
      if (Each->Memory == Space::Both)
        return "is in shared memory, where a queued kernel may yet change it";
    }
  }
  return nullptr;
}

/// `const double &old = first ? eos.floor() : u(i);` binds a temporary, but
/// with a variable in the first arm it would bind `u(i)` itself.
static bool keepsChoiceTemporary(Unit &U, const MemberCopy &Copy) {
  if (Copy.Leaf.Node->isLValue() && !Copy.Leaf.Node->refersToBitField())
    return false;
  bool IsArm = false;
  for (const Stmt *S = U.Code.parentOf(Copy.Leaf.Node, *Copy.Leaf.In);
       isa_and_nonnull<ImplicitCastExpr, ParenExpr, AbstractConditionalOperator,
                       MaterializeTemporaryExpr, MemberExpr>(S) ||
       (isa_and_nonnull<BinaryOperator>(S) &&
        cast<BinaryOperator>(S)->isCommaOp());
       S = U.Code.parentOf(S, *Copy.Leaf.In)) {
    if (isa<MaterializeTemporaryExpr>(S) && IsArm)
      return true;
    IsArm |= isa<AbstractConditionalOperator>(S);
  }
  return false;
}

/// The optimiser drops the arm of `if (false)`, and its uses with it.
static bool isUnderConstant(Unit &U, Site At) {
  for (const Stmt *S = At.Node; S; S = U.Code.parentOf(S, *At.In)) {
    const auto *If = dyn_cast<IfStmt>(S);
    const auto *Choice = dyn_cast<ConditionalOperator>(S);
    const auto *Binary = dyn_cast<BinaryOperator>(S);
    if (const Expr *Condition = If       ? If->getCond()
                                : Choice ? Choice->getCond()
                                : Binary && Binary->isLogicalOp()
                                    ? Binary->getLHS()
                                    : nullptr;
        Condition && (Condition->isValueDependent() ||
                      constantCondition(Condition, U.Context).has_value()))
      return true;
  }
  return false;
}

/// After `if (MHD)`, a build may use a global that it does not define.
static bool mayBeUndefined(Unit &U, const MemberCopy &Copy) {
  const auto *Global = dyn_cast<VarDecl>(Copy.Chain.front());
  if (!Global || !Global->hasGlobalStorage() ||
      !Copy.Leaf.In->outermost().Function)
    return false;
  if (const VarDecl *Defined = Global->getDefinition())
    if (const Span At = Span::covering(U, Defined->getLocation());
        Defined->isFirstDecl() || isUnconditional(U, At.File, At.Begin))
      return false;
  const Routine &Function = Copy.Leaf.In->outermost();
  Span Before = Span::covering(U, Function.Roots.back()->getSourceRange());
  Before.End = Span::covering(U, Copy.Leaf.Node->getSourceRange()).Begin;
  return dependsOnChoice(U, Before, *Function.Function) ||
         isUnderConstant(U, Copy.Leaf);
}

/// By `#pragma omp threadprivate(block)` or its kin for OpenACC, or by a macro
/// that is `thread_local` in another build.
static bool mayHaveTwins(Unit &U, const MemberCopy &Copy) {
  const auto *Global = dyn_cast<VarDecl>(Copy.Chain.front());
  if (!Global || !Global->hasGlobalStorage())
    return false;
  const auto NamesIt = [&](const Directive &D) {
    const Excerpt Words{{}, D.Operands};
    return isParallelPragma(D) && Words.spells(Global->getName()) &&
           (Words.spells("threadprivate") || Words.spells("declare"));
  };
  return llvm::any_of(Global->redecls(), [&](const VarDecl *Each) {
    Span Head = Span::covering(U, Each->getLocation());
    const FileTokens &File = U.Tokens.of(Head.File);
    for (const RawToken &T : llvm::reverse(File.before(Head.Begin))) {
      if (T.InDirective ||
          llvm::is_contained({tok::semi, tok::l_brace, tok::r_brace}, T.Kind))
        break;
      Head.Begin = T.Offset;
    }
    return llvm::any_of(File.Directives, NamesIt) ||
           llvm::any_of(unseenText(U, Head), [](const Excerpt &Unseen) {
             return llvm::any_of(Unseen.Tokens, [](const RawToken &T) {
               return T.Text.contains_insensitive("thread");
             });
           });
  });
}

/// Under `#pragma omp parallel firstprivate(m_dt)`, compilers differ in which
/// of the two a lambda reads.
static bool mayBePrivatised(Unit &U, const MemberCopy &Copy) {
  const Span Function = Span::covering(U, Copy.Leaf.In->outermost().range());
  const auto *Root = dyn_cast<VarDecl>(Copy.Chain.front());
  return (Root ? Root->hasGlobalStorage()
               : isa<FieldDecl>(Copy.Chain.front())) &&
         llvm::any_of(Function.directives(U), [&](const Directive &D) {
           return isParallelPragma(D) &&
                  Excerpt{{}, D.Operands}.spells(
                      shortName(*Copy.Chain.front())) &&
                  llvm::any_of(D.Operands, [](const RawToken &T) {
                    return T.Text.ends_with("private") ||
                           T.Text.ends_with("reduction") || T.Text == "linear";
                  });
         });
}

/// `Point{table[1], 0}` narrows unless its operand is a constant, and
/// `const int &first = table[0];` may stand for one.
static bool mayNeedConstants(Unit &U, const Stmt &User) {
  if (const auto *Declarations = dyn_cast<DeclStmt>(&User))
    return llvm::any_of(Declarations->decls(), [&](const Decl *Each) {
      const auto *Variable = dyn_cast<VarDecl>(Each);
      return Variable &&
             Variable->mightBeUsableInConstantExpressions(U.Context);
    });
  const auto *Made = dyn_cast<CXXConstructExpr>(&User);
  return isa<InitListExpr>(User) || (Made && Made->isListInitialization());
}

static bool isConstant(Unit &U, const Expr &E) {
  Expr::EvalResult Address;
  return !E.isValueDependent() && (E.isEvaluatable(U.Context) ||
                                   (E.getType()->isArrayType() &&
                                    E.EvaluateAsLValue(Address, U.Context)));
}

/// In a default argument, or where a constant must stay one, as `std::size` of
/// any global array is. A project's macro may use its argument as one too, and
/// a call of a lambda within the kernel may be one.
static bool mustNotBeLocal(Analysis &A, const MemberCopy &Copy) {
  Unit &U = A.U;
  const auto *Root = dyn_cast<VarDecl>(Copy.Chain.front());
  if (!Root || !Root->hasGlobalStorage())
    return false;
  const Routine &In = *Copy.Leaf.In;
  const Expr *Operand = nullptr;
  for (const Stmt *S = Copy.Leaf.Node; S; S = U.Code.parentOf(S, In)) {
    if (isa<CXXDefaultArgExpr>(S) ||
        (Operand && mayNeedConstants(U, *S) && isConstant(U, *Operand)))
      return true;
    Operand = dyn_cast<Expr>(S);
  }
  if (!Root->mightBeUsableInConstantExpressions(U.Context) &&
      !Root->getType()->isArrayType())
    return false;
  return (In.Lambda && !A.Where.isClosureKernel(In) && !In.Returns.empty()) ||
         llvm::any_of(U.Macro.callsAround(Copy.Leaf.Node->getExprLoc()),
                      [&](const MacroCall &Each) {
                        const MacroFacts &Facts = U.Macro.facts(Each.Name);
                        return !Facts.IsLibraryMacro && !Facts.IsAssertion &&
                               !U.Sources.isInSystemHeader(Each.Definition) &&
                               !Span::covering(U, Each.Loc)
                                    .contains(U, Copy.Leaf.In->location());
                      });
}

/// `alignas(32) double weights[4];`, whose copy a vector load would fault on.
static bool isMoreAlignedThanCopy(Unit &U, const MemberCopy &Copy) {
  return !Copy.Type->isScalarType() && !Copy.isWholeObject() &&
         llvm::any_of(Copy.Chain, [&](const NamedDecl *Step) {
           const auto *Field = dyn_cast<FieldDecl>(Step);
           return Step->hasAttr<AlignedAttr>() ||
                  (Field && Field->getParent()->hasAttr<AlignedAttr>() &&
                   !U.Name.ofType(Copy.Type).IsCapturable);
         });
}

std::optional<Refusal> objectionTo(Analysis &A, const MemberCopy &Copy) {
  const SourceLocation Loc = Copy.Leaf.Node->getExprLoc();
  const std::string Quoted = "'" + Copy.Text + "'";
  if (const char *Problem = objectionToType(A, Copy))
    return Refusal{Loc, Quoted + " " + Problem};
  if (const char *Problem =
          Copy.StandsForOwner ? nullptr : objectionToUse(A, Copy.Leaf))
    return Refusal{Loc, "the kernel " + std::string(Problem) + " " + Quoted};
  if (!Copy.isWholeObject() && Copy.Chain.front()->getDeclName().isEmpty() &&
      !Copy.startsAtMember())
    return Refusal{Loc, Quoted + " lies in an anonymous union"};
  for (const NamedDecl *Step : Copy.Chain)
    if (const auto *Called = dyn_cast<FunctionDecl>(Step);
        Called && A.U.Marks.of(*Called).Runs == Space::Device)
      return Refusal{Loc, "the host cannot call '" + shortName(*Step) + "'"};
  if (mustNotBeLocal(A, Copy))
    return Refusal{Loc, "no local may stand for " + Quoted + " here"};
  if (mayWarnOfLostConstant(A.U, Copy.Leaf))
    return Refusal{
        Loc, "a copy of " + Quoted +
                 " is no constant, and the command makes warnings errors"};
  if (isMoreAlignedThanCopy(A.U, Copy))
    return Refusal{Loc, "a copy would lose the alignment of " + Quoted};
  if (mayBeUndefined(A.U, Copy))
    return Refusal{Loc, "a build that switches this use off may not define " +
                            Quoted};
  if (isWrittenByKernel(A, Copy))
    return Refusal{
        Loc, Quoted + " is written by a kernel, which may still be queued"};
  if (mayHaveTwins(A.U, Copy) || mayBePrivatised(A.U, Copy))
    return Refusal{Loc, "another build has more than one " + Quoted};
  if (keepsChoiceTemporary(A.U, Copy))
    return Refusal{Loc, "with a variable for " + Quoted +
                            ", a reference would bind to the other arm itself"};
  // Its width decides how it is promoted, and not alike in all compilers.
  if (Copy.leafField() && Copy.leafField()->isBitField() &&
      !Copy.Type->isBooleanType() && !Copy.Type->isScopedEnumeralType())
    return Refusal{Loc, "no variable has the type of the bit-field " + Quoted};
  return std::nullopt;
}

} // namespace clang::tidy::gpu
