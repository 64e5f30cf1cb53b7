// hinge/ solves hinge-loss problems without a model, warm from one solve to the next, and with a
// bound from duality. The heuristic, the search and the trainer all stand on it.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "svmip/base/deadline.hpp"
#include "svmip/problem/problem.hpp"

namespace svmip {

class RuleSpace;

struct Fit {
  Coefficients rule;
  double bound = -kInfinity;          ///< On the hinge objective with these costs.
  std::vector<double> multipliers{};  ///< Of the examples, behind that bound. Empty if unknown.
  std::vector<double> scores{};       ///< f at every example, under a non-linear kernel's SMO.
  std::size_t iterations = 0;
};

/// Solves a problem's regulariser with the hinge loss, or with its square if the problem has that,
/// again and again under changing costs, each time from where it last stood.
///
/// Under the L2, L1 and L-infinity norms, examples may be appended to the problem's data set
/// between fits. The costs then cover them too.
class HingeFitter {
 public:
  HingeFitter() = default;
  HingeFitter(const HingeFitter&) = delete;
  HingeFitter& operator=(const HingeFitter&) = delete;
  virtual ~HingeFitter() = default;

  /// A cost of 0 leaves an example out. Empty if the fit is unbounded, or has nothing to show by
  /// the deadline.
  virtual std::optional<Fit> fit(std::span<const double> costs, const Deadline& deadline) = 0;
  /// The same, with no example that has a cost below the margin `floor`, if it can. The bound then
  /// holds only for such rules.
  virtual std::optional<Fit> fit_above(double /*floor*/, std::span<const double> costs,
                                       const Deadline& deadline) {
    return fit(costs, deadline);
  }
  /// Makes the next fit start from an earlier one on like data. False if that is of no use here.
  virtual bool start_from(const Hint& /*earlier*/) { return false; }
  /// Roughly the floating-point operations so far: a measure of effort that repeats exactly.
  [[nodiscard]] virtual double work() const = 0;
};

/// A hinge fit that misses no margin is the hard-margin optimum, and any fit bounds that. This
/// gives every example one cost, and raises it through `costs` until no margin is missed or
/// `hopeless` says to stop. It returns the last fit, with the best bound and the iterations of all.
std::optional<Fit> fit_hard_margin(const Problem& hard, HingeFitter& fitter, Interval costs,
                                   const Deadline& deadline,
                                   const std::function<bool()>& hopeless = {});

/// Whether the problem is linear and narrow enough for a RuleSpace.
bool suits_rule_space(const Problem& problem);
/// The problem as its fitter sees it: with its fixed M only if that obeys it.
Problem as_fitted(const Problem& problem);
/// Whether the regulariser is the L1 or the L-infinity norm of w.
bool suits_dual_lp(const Problem& problem);
/// Whether make_fitter has a method of its own for the problem, rather than Clp on the model.
bool has_direct_fitter(const Problem& problem);

enum class Fits { One, Many };

/// Of those below that apply, the one that is expected to be fastest.
std::unique_ptr<HingeFitter> make_fitter(const Problem& problem, Fits fits = Fits::Many);
/// An active-set method in the dimensions of (w, b), with a working set of examples. It obeys
/// the problem's signs, limits and tails, and a floor.
std::unique_ptr<HingeFitter> make_kink_fitter(std::shared_ptr<const RuleSpace> space);
/// A first-order start, and then Clp on the part of the dual that is left to decide.
std::unique_ptr<HingeFitter> make_dual_lp_fitter(const Problem& problem);
/// Dual coordinate descent for the linear SVM, and Newton's method where that is slow.
std::unique_ptr<HingeFitter> make_coordinate_fitter(const Problem& problem);
/// Newton's method for the squared hinge under the linear kernel. It obeys the problem's signs.
std::unique_ptr<HingeFitter> make_squared_fitter(const Problem& problem);
/// Sequential minimal optimisation, for the L2 regulariser under a non-linear kernel.
std::unique_ptr<HingeFitter> make_smo_fitter(const Problem& problem);
/// Clp on the model as it is exported.
std::unique_ptr<HingeFitter> make_model_fitter(const Problem& problem);

}  // namespace svmip
