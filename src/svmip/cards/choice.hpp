#pragma once

#include "svmip/problem/problem.hpp"
#include "svmip/solvers/solver.hpp"

namespace svmip {

struct CardCosts {
  double c = 1;
  double positive_weight = 1;
};

enum class ClassCosts { Given, Chosen };

/// Finds a good card for each C of the grid, with the classes weighted as they are, equally, and
/// half-way between. It returns the costs of the card whose AUC less its Brier score is highest.
/// The cards are of one size and so flatter themselves alike, which makes that a steadier choice
/// than one by folds.
CardCosts choose_card_costs(const Problem& problem, std::vector<double> grid, ClassCosts classes,
                            const SolveOptions& options);

}  // namespace svmip
