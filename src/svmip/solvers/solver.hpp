// solvers/ runs solvers on a Model, in this process or as programs, and checks what they claim. It
// knows nothing of SVMs.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "svmip/base/deadline.hpp"
#include "svmip/model/sets.hpp"
#include "svmip/model/solve_result.hpp"

namespace svmip {

struct SolveOptions {
  Deadline deadline{};
  double gap = kDefaultGap;
  unsigned threads = 1;
  unsigned seed = 1;
  /// Called often, and by one thread at a time.
  std::function<void(const Progress&)> progress{};
  /// Whether to stop before the deadline once a proof is clearly out of reach. It is for deadlines
  /// that the user did not choose.
  bool may_give_up = false;

  void report(double objective, double bound, std::optional<double> seconds_left = {}) const {
    const auto known = [](double value) {
      return std::isfinite(value) ? std::optional(value) : std::nullopt;
    };
    if (progress) progress({known(objective), known(bound), seconds_left});
  }
};

/// What a solver answers correctly, beyond LP.
struct Capabilities {
  bool milp = false;
  bool qp = false;
  bool miqp = false;
  bool indicators = false;
  bool sets = false;  ///< Without this or the next, it gets binaries in their place.
  bool semis = false;
  bool quadratic_rows = false;

  /// `kind` is as Model::kind gives it.
  [[nodiscard]] bool covers(std::string_view kind) const {
    return kind == "LP" || (kind == "QP" && qp) || (kind == "MILP" && milp) ||
           (kind == "MIQP" && miqp) || (kind == "QCP" && quadratic_rows) ||
           (kind == "MIQCP" && quadratic_rows && miqp);
  }
  /// What of this model it can be given as it is.
  [[nodiscard]] KeptSets kept_in(const Model& model) const {
    return {sets, semis && !has_negative_semis(model)};
  }
  [[nodiscard]] std::vector<std::string> names() const;
  /// Throws InputError, naming this solver and others to try, unless it covers that kind.
  void require(std::string_view kind, std::string_view solver) const;
};

enum class Origin {
  BuiltIn,  ///< It checks its own bounds where a model is badly scaled, so it can take a large M.
  Outside,  ///< A program or a plug-in.
};

/// A way to solve a Model.
struct Solver {
  std::string name;
  Capabilities capabilities;
  Origin origin = Origin::Outside;
  /// Gets a minimisation within the capabilities, and a feasible point or an empty span.
  std::function<SolveResult(const Model&, std::span<const double> start, const SolveOptions&)>
      solve;
};

}  // namespace svmip
