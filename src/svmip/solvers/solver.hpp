// solvers/ runs solvers on a Model, in this process or as programs, and checks what they claim. It
// knows nothing of SVMs.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "svmip/base/deadline.hpp"
#include "svmip/model/capabilities.hpp"
#include "svmip/model/solve_result.hpp"

namespace svmip {

inline constexpr std::size_t kDefaultSearchMemory = 2'000'000'000;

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
  /// Takes the solver's own log as it runs, from any thread.
  std::function<void(std::string_view)> log{};
  /// For solve_model: how far rows and bounds may be missed if they cannot be met exactly.
  double feasibility = 0;

  void report(double objective, double bound, std::optional<double> seconds_left = {}) const {
    const auto known = [](double value) {
      return std::isfinite(value) ? std::optional(value) : std::nullopt;
    };
    if (progress) progress({known(objective), known(bound), seconds_left});
  }
};

/// How far a solver's own account of its answer is believed, wherever it runs.
enum class Trust {
  None,  ///< Whatever it says is a claim.
  /// svmip's code checks its bounds where a model is badly scaled, so it can take a large M.
  Evidence,
};

/// A way to solve a Model.
struct Solver {
  std::string name;
  Capabilities capabilities;
  /// Gets a minimisation within the capabilities, and a feasible point or an empty span.
  std::function<SolveResult(const Model&, std::span<const double> start, const SolveOptions&)> run;
  Trust trust = Trust::None;
  bool reports_progress = false;  ///< Only then can a hopeless proof be seen, and given up.
  /// It rests on this process's Clp, so it gets tangents for squares, and may solve a dual instead.
  bool uses_clp = false;

  [[nodiscard]] bool is_trusted() const { return trust == Trust::Evidence; }
  /// Runs it, and allows the answer no more backing than the solver is trusted with.
  [[nodiscard]] SolveResult solve(const Model& model, std::span<const double> start,
                                  const SolveOptions& options) const {
    SolveResult result = run(model, start, options);
    if (!is_trusted()) result.backing = std::min(result.backing, Backing::Screened);
    return result;
  }
};

}  // namespace svmip
