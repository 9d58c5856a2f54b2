// All that differs between the supported versions of LLVM, 19 and 22. No other
// file tests the version.
#pragma once

#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Config/llvm-config.h"

#if LLVM_VERSION_MAJOR >= 22
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Options/Options.h"
#else
#include "clang-tidy/ClangTidyModuleRegistry.h"
#include "clang/Driver/Options.h"
#include "clang/Frontend/Utils.h"

namespace clang {
namespace options = driver::options;
using driver::getDriverOptTable;

template <typename Enum,
          typename = std::enable_if_t<std::is_enum_v<Enum> &&
                                      !std::is_convertible_v<Enum, long long>>>
const StreamingDiagnostic &operator<<(const StreamingDiagnostic &Into,
                                      Enum Value) {
  return Into << static_cast<unsigned>(Value);
}
} // namespace clang
#endif

namespace clang::tidy::gpu {
struct TypeTables;
} // namespace clang::tidy::gpu

/// The tables in which Clang keeps each type once. They are private, and each
/// instance of this template is a friend.
template <>
class clang::serialization::AbstractTypeReader<clang::tidy::gpu::TypeTables> {
public:
  template <typename Visitor> static void visit(ASTContext &C, Visitor Visit) {
    Visit(C.PointerTypes, C.LValueReferenceTypes, C.RValueReferenceTypes,
          C.FunctionProtoTypes, C.SubstTemplateTypeParmTypes,
          C.TemplateSpecializationTypes, C.DependentNameTypes, C.TypedefTypes,
          C.QualifiedTemplateNames, C.TemplateTypeParmTypes,
          C.PackExpansionTypes, C.ExtQualNodes);
#if LLVM_VERSION_MAJOR >= 22
    Visit(C.TagTypes);
#else
    Visit(C.ElaboratedTypes, C.NestedNameSpecifiers);
#endif
  }
};

namespace clang::tidy::gpu {

// In place of members that LLVM 19 lacks.

template <typename T> const T &takeFirst(ArrayRef<T> &From) {
  return std::exchange(From, From.drop_front()).front();
}

template <typename T> const T &takeLast(ArrayRef<T> &From) {
  return std::exchange(From, From.drop_back()).back();
}

template <typename Set, typename Range>
void insertAll(Set &Into, const Range &Added) {
  Into.insert(Added.begin(), Added.end());
}

inline bool isPointerOrReference(QualType Type) {
  return Type->isPointerType() || Type->isReferenceType();
}

inline QualType typeDeclaredBy(const TypeDecl *Declared) {
  return Declared->getASTContext().getTypeDeclType(Declared);
}

using DirectivesOfFile = std::function<std::optional<
    ArrayRef<dependency_directives_scan::Directive>>(FileEntryRef)>;

#if LLVM_VERSION_MAJOR >= 22

/// The 'A' of 'A::b', or null if that is no type.
inline QualType typeIn(NestedNameSpecifier Qualifier) {
  return Qualifier.getKind() == NestedNameSpecifier::Kind::Type
             ? QualType(Qualifier.getAsType(), 0)
             : QualType();
}

/// The 'T::a' of 'typename T::a::b'. LLVM 19 keeps no type for that.
inline QualType ownerOfName(const DependentNameType &Name, const ASTContext &) {
  return typeIn(Name.getQualifier());
}

/// LLVM 19 keeps a name's qualifier in a node of its own, which this skips.
inline const Type *namedType(const Type *Written) { return Written; }

/// \p Written must name a typedef.
inline QualType ownerOfAlias(const Type *Written) {
  return typeIn(cast<TypedefType>(Written)->getQualifier());
}

inline const UsingShadowDecl *shadowOf(const UsingType &Using) {
  return Using.getDecl();
}

/// As in `class A`, with no qualifier. LLVM 19 does not tell from here.
inline bool followsClassKey(TagTypeLoc Name) {
  return Name.getElaboratedKeywordLoc().isValid() && !Name.getQualifierLoc();
}

/// Makes a preprocessor read only directives. It must outlive that reading.
class DirectivesOnly : DependencyDirectivesGetter {
public:
  DirectivesOnly(Preprocessor &PP, DirectivesOfFile Get) : Get(std::move(Get)) {
    PP.setDependencyDirectivesGetter(*this);
  }

private:
  std::optional<ArrayRef<dependency_directives_scan::Directive>>
  operator()(FileEntryRef File) override {
    return Get(File);
  }
  /// Only for the compiler of a module, and no command enables modules.
  std::unique_ptr<DependencyDirectivesGetter> cloneFor(FileManager &) override {
    return nullptr;
  }

  DirectivesOfFile Get;
};

/// A diagnostics engine with default options.
struct PlainDiagnostics {
  explicit PlainDiagnostics(DiagnosticConsumer &To)
      : Engine(llvm::makeIntrusiveRefCnt<DiagnosticsEngine>(
            llvm::makeIntrusiveRefCnt<DiagnosticIDs>(), Options, &To, false)) {}
  void serve(ClangTidyContext &Context) const {
    Context.setDiagnosticsEngine(nullptr, Engine.get());
  }

  DiagnosticOptions Options;
  IntrusiveRefCntPtr<DiagnosticsEngine> Engine;
};

inline std::unique_ptr<CompilerInstance>
compilerFor(std::shared_ptr<CompilerInvocation> Invocation,
            IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
            DiagnosticConsumer &To) {
  auto Compiler = std::make_unique<CompilerInstance>(std::move(Invocation));
  Compiler->setVirtualFileSystem(std::move(Files));
  Compiler->createDiagnostics(&To, false);
  Compiler->createFileManager();
  return Compiler;
}

#else

inline QualType typeIn(const NestedNameSpecifier *Qualifier) {
  return QualType(Qualifier ? Qualifier->getAsType() : nullptr, 0);
}

inline QualType ownerOfName(const DependentNameType &Name,
                            const ASTContext &Context) {
  const NestedNameSpecifier *Owner = Name.getQualifier();
  return Owner->getAsIdentifier() && Owner->getPrefix()
             ? Context.getDependentNameType(ElaboratedTypeKeyword::None,
                                            Owner->getPrefix(),
                                            Owner->getAsIdentifier())
             : typeIn(Owner);
}

inline const Type *namedType(const Type *Written) {
  const auto *Qualified = dyn_cast<ElaboratedType>(Written);
  return Qualified ? Qualified->getNamedType().getTypePtr() : Written;
}

inline QualType ownerOfAlias(const Type *Written) {
  const auto *Qualified = dyn_cast<ElaboratedType>(Written);
  return typeIn(Qualified ? Qualified->getQualifier() : nullptr);
}

inline const UsingShadowDecl *shadowOf(const UsingType &Using) {
  return Using.getFoundDecl();
}

inline bool followsClassKey(TagTypeLoc) { return false; }

class DirectivesOnly {
public:
  DirectivesOnly(Preprocessor &PP, DirectivesOfFile Get) {
    PP.getPreprocessorOpts().DependencyDirectivesForFile = std::move(Get);
  }
};

struct PlainDiagnostics {
  explicit PlainDiagnostics(DiagnosticConsumer &To)
      : Engine(llvm::makeIntrusiveRefCnt<DiagnosticsEngine>(
            llvm::makeIntrusiveRefCnt<DiagnosticIDs>(),
            llvm::makeIntrusiveRefCnt<DiagnosticOptions>(), &To, false)) {}
  void serve(ClangTidyContext &Context) const {
    Context.setDiagnosticsEngine(Engine.get());
  }

  IntrusiveRefCntPtr<DiagnosticsEngine> Engine;
};

inline std::unique_ptr<CompilerInstance>
compilerFor(std::shared_ptr<CompilerInvocation> Invocation,
            IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
            DiagnosticConsumer &To) {
  auto Compiler = std::make_unique<CompilerInstance>();
  Compiler->setInvocation(std::move(Invocation));
  Compiler->createDiagnostics(&To, false);
  Compiler->createFileManager(std::move(Files));
  return Compiler;
}

#endif

} // namespace clang::tidy::gpu
