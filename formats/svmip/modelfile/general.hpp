// Constraints that are linear in disguise: Gurobi's general ones, and CPLEX's indicators that hold
// both ways. Each becomes plain rows and indicators, with no M.
#pragma once

#include "svmip/modelfile/model_file.hpp"

namespace svmip {

enum class GeneralKind { Max, Min, Abs, And, Or, Norm1, NormInf, Pwl, PwlObjective };

/// From Gurobi's word for it, with the order after NORM. Empty for one that is not linear.
std::optional<GeneralKind> general_kind(std::string_view words);

struct GeneralConstraint {
  GeneralKind kind;
  std::string name;
  std::size_t line = 0;
  std::vector<ColumnId>
      columns{};  ///< The result, which an objective has not, and then the operands.
  std::vector<double> numbers{};  ///< Any constants, or the x and y of each point.
};

/// The binary has the trigger's value wherever the row holds.
struct Converse {
  Indicator indicator;
  bool both_ways;  ///< Whether the row also holds wherever the binary has that value.
};

/// Throws FileError for a constraint that lacks a part.
void add_general(std::span<const GeneralConstraint> generals, std::span<const Converse> converses,
                 ModelFile& file);

}  // namespace svmip
