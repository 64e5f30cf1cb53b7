#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "svmip/base/numeric.hpp"
#include "svmip/base/outputs.hpp"
#include "svmip/model/model.hpp"

namespace svmip {

enum class ModelFormat { Mps, Lp };

/// A way of writing that the Model does not keep, and that some reader may take differently.
enum class Trait {
  // Either format.
  Unsupported,  ///< Cones, general constraints, further objectives: not in the Model.
  DuplicateName,
  DuplicateEntry,
  Compressed,
  LongLine,
  HugeNumber,  ///< Beyond the largest double.
  GeneralConstraint,
  TwoWayIndicator,
  // MPS.
  SecondBound,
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
  SetsAfterQuadratic,
  SetMarkers,
  UndeclaredColumn,  ///< First met in a quadratic section.
  DollarComment,
  FortranExponent,
  OpenMarker,
  AfterEnd,
  SemiWithoutUpper,
  SemiWithoutLower,
  SetsHeading,  ///< Xpress's word for SOS.
  SetNameOnMember,
  InterleavedSets,
  SetPairs,  ///< Two members on a line.
  ReferenceRow,
  SecondSet,           ///< Of bounds, which adds to the first.
  SemiIntegerBound,    ///< SI.
  SemiBoundOnInteger,  ///< SC between integer markers.
  // LP.
  InfiniteSide,
  RepeatedRowName,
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
  LazyLevel,
  SemiIntegerSection,
  SemiThreshold,  ///< In the list of semi-continuous columns.
  HeadingInLine,
  ProductWithoutStar,
  MinusBeforeBracket,
  NumberAlone,  ///< As all the left side of a row.

  LongInfinity,  ///< "infinity" for "inf".
};

struct TraitUse {
  Trait trait = Trait::Unsupported;
  std::size_t line = 0;
  std::string subject;  ///< The row, column or construct.
};

/// A column that the file does not have, and that a reader added to state one of its constraints.
struct HelperColumn {
  ColumnId column;
  std::function<double(std::span<const double>)> value;  ///< From the columns before it.
};

/// A model as read, with what its text shows beyond the mathematics.
struct ModelFile {
  std::string path;
  ModelFormat format = ModelFormat::Mps;
  Model model;
  std::vector<TraitUse> traits;
  std::vector<RowId> unnamed_rows;  ///< Their names in the model are svmip's own.
  Sources sources{};
  std::vector<HelperColumn> helpers{};
  /// Where the file first has each. Those that a reader added come last, and have none.
  std::vector<std::size_t> row_lines{};
  std::vector<std::size_t> column_lines{};

  /// Whether the model holds all that the file states.
  [[nodiscard]] bool is_whole() const {
    return std::ranges::count(traits, Trait::Unsupported, &TraitUse::trait) == 0;
  }
};

/// Readers take a bound this large as infinite.
inline constexpr double kInfiniteBound = 1e30;

}  // namespace svmip
