// Rules from points of a model that the user has added to.
#pragma once

#include "svmip/train/outcome.hpp"

namespace svmip {

struct KnownPoint {
  Status status = Status::NoSolution;  ///< Infeasible where that is proved, and never Optimal.
  std::vector<double> values{};
  double objective = kInfinity;
};

/// Whether the formulation's own rows and costs are still in the model as svmip wrote them.
enum class Formulated { Intact, MaybeEdited };

/// Checks a solver's point as a rule, and repairs it if it can. A solver may miss a limit on w by
/// its tolerance, which a large feature turns into whole margins. So the weights are put within
/// their limits, and the rest is solved again. The status is NoSolution if that fails.
KnownPoint check_as_rule(const SvmModel& svm, const Model& model, std::vector<double> point,
                         Formulated formulated, const Deadline& deadline);

/// Sets the rule, the objective and the added columns.
void take_point(const SvmModel& svm, const Model& model, const KnownPoint& point, Outcome& outcome);

}  // namespace svmip
