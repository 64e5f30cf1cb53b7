#pragma once

#include "svmip/recognise/recognition.hpp"
#include "svmip/train/accept/outcome.hpp"
#include "svmip/train/method.hpp"

namespace svmip {

struct RecognisedSolve {
  /// For the model as a minimisation. Its point has been checked against the model itself.
  SolveResult result;
  /// The problem's own, if the point has its rule.
  std::optional<Outcome> outcome;
  /// Whether the general solver should go on from here, since neither a proof nor a limit ended it.
  bool is_open = true;
  std::optional<double> core_hours;
};

/// Searches if the layout covers the model, and otherwise only finds a start. The user's `start`
/// may be partial, or empty.
RecognisedSolve solve_recognised(const Model& model, const Recognition& recognition,
                                 const std::vector<double>& start, const SolveOptions& options,
                                 Method method);

/// The heuristic's rule, by a count of operations, with or without the model's M.
Incumbent good_rule(const Problem& problem, const SolveOptions& options);

}  // namespace svmip
