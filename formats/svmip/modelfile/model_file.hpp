#pragma once

#include <string>
#include <vector>

#include "svmip/base/numeric.hpp"
#include "svmip/model/model.hpp"

namespace svmip {

enum class ModelFormat { Mps, Lp };

/// A way of writing that the Model does not keep, and that some reader may take differently.
enum class Trait {
  // Either format.
  Unsupported,  ///< SOS, semi-continuous columns, quadratic rows, cones: not in the Model.
  DuplicateName,
  DuplicateEntry,
  Compressed,
  LongLine,
  // MPS.
  FreeWithoutKeyword,
  SpaceInName,
  IntegerWithoutBounds,
  IntegerWithLowerOnly,
  NegativeUpper,
  SenseOnNextLine,
  SenseOnSameLine,
  SenseInComment,  ///< PuLP's "*SENSE:Maximize".
  ColumnOnlyInBounds,
  MissingRhsSection,
  ExtraFreeRow,
  QuadobjBothTriangles,
  Qmatrix,
  QmatrixAsymmetric,
  Qsection,
  IndicatorsBeforeQuadratic,
  // LP.
  ConstantOnLeft,
  TwoSidedRow,
  DuplicateObjectiveTerm,
  NoSpaceAfterNumber,
  DoubleSign,
  EmptyExpression,
  ShortHeader,
  BoundAfterFree,
  IntegerOnlyInSection,
  SpacedPower,
  QuadraticNotHalved,
  MissingEnd,
};

struct TraitUse {
  Trait trait = Trait::Unsupported;
  std::size_t line = 0;
  std::string subject;  ///< The row, column or construct.
};

/// A model as read, with what its text shows beyond the mathematics.
struct ModelFile {
  std::string path;
  ModelFormat format = ModelFormat::Mps;
  Model model;
  std::vector<TraitUse> traits;
};

/// Readers take a bound this large as infinite.
inline constexpr double kInfiniteBound = 1e30;

}  // namespace svmip
