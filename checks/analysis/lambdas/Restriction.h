// A rule of nvcc's that a lambda breaks.
#pragma once

#include "checks/analysis/facts/Facts.h"
#include "checks/analysis/program/Routine.h"

namespace clang::tidy::gpu {

/// A type that nvcc cannot spell in the code that it generates.
struct Unnameable {
  enum class Reason : uint8_t { Local, Hidden, Unnamed, PlainLambda };

  Reason Why;
  const NamedDecl *Type;
};

struct Restriction {
  enum class Rule : uint8_t {
    MissingMarker,

    // Where the lambda stands. Subject is the function or class at fault.
    OutsideFunction,
    InHostDeviceLambda,
    InGenericLambda,
    InConstructor,
    InDestructor,
    InHiddenMethod,
    InHiddenClass,
    InLocalClass,
    InUnnamedClass,
    InInlineFriend,
    DeducedReturnType,
    UnnamedTemplateParameter,
    PackNotLast,
    TemplateArgumentType,
    FunctionSignatureType,

    // How the lambda is written.
    Generic,
    Constexpr,
    InitCapture,
    InitCaptureOfList,
    ReferenceCapture,
    LambdaSignatureType,

    // What it captures. Subject is the variable; null stands for 'this'.
    CaptureUnderIfConstexpr,
    CapturedPack,
    CapturedType,
    CapturedArrayRank,
    CapturedArrayElement,
    CapturedOnHostOnly,
    CapturedOnDeviceOnly,
  };

  Rule Broken;
  SourceLocation Loc;
  const NamedDecl *Subject = nullptr;
  /// Where the way out applies, if that is not at Loc.
  SourceLocation Cause;
  std::optional<Unnameable> Type;
  const Routine *Closure = nullptr;
  /// What has to change; several lambdas or captures can share it.
  SourceLocation Remedy;
  Proviso Depends;
};

} // namespace clang::tidy::gpu
