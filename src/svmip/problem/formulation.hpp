// The two tables that define the formulations: one of regularisers, and one of their pairings with
// losses.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "svmip/rule/loss.hpp"

namespace svmip {

class Regulariser;
class FeatureSpace;

enum class Norm { L2, L2InAlpha, L1, LInfinity, Gsvm1, Gsvm2, Rsvm };

/// What the rest of svmip needs to know about a regulariser. With every default, it is solved only
/// as a model.
struct NormTraits {
  Norm norm;
  /// `costs` limit the examples' multipliers. Under the hinge and the ramp, they are their costs.
  std::unique_ptr<Regulariser> (*make)(const FeatureSpace&, const std::vector<double>& costs);
  bool quadratic = false;       ///< Its model has a quadratic objective.
  bool squared_length = false;  ///< It is exactly half the squared length of f, as SMO assumes.
  bool of_f_alone = false;      ///< Adding or removing an example changes no rule's value.
  bool sums_scores = false;     ///< It adds |f| over the examples, and its model has no columns w.
  bool sums_alpha = false;      ///< It adds |alpha|, which only rows of the model tie to w.
  bool chooses_margin = false;  ///< It rewards the margin r, so the objective can be negative.
  /// The most features with which RuleSpace takes it, under the linear kernel.
  std::size_t most_search_features = 0;
};

const NormTraits& traits_of(Norm norm);

/// A named pairing of a regulariser with a loss.
struct Formulation {
  std::string_view name;
  Norm norm;
  Loss loss;
  bool takes_kernels;
  std::string_view summary;
};

/// "LP", "QP", "MILP" or "MIQP".
std::string_view model_kind(Norm norm, const Loss& loss);

std::span<const Formulation> formulations();

}  // namespace svmip
