#pragma once

#include <memory>
#include <optional>

#include "svmip/base/deadline.hpp"
#include "svmip/formulate/problem.hpp"

namespace svmip {

class SearchSpace;

struct Fit {
  Coefficients rule;
  double bound = -kInfinity;  ///< On the hinge objective with these costs.
};

/// Solves a problem's regulariser with the hinge loss, again and again under changing costs.
class HingeFitter {
 public:
  HingeFitter() = default;
  HingeFitter(const HingeFitter&) = delete;
  HingeFitter& operator=(const HingeFitter&) = delete;
  virtual ~HingeFitter() = default;

  /// A cost of 0 leaves an example out. Empty if the fit is unbounded, or has nothing to show by
  /// the deadline.
  virtual std::optional<Fit> fit(std::span<const double> costs, const Deadline& deadline) = 0;
  /// Roughly the floating-point operations so far: a measure of effort that repeats exactly.
  [[nodiscard]] virtual double work() const = 0;
};

/// The kink solver's steps are dense in the features, and GSVM1's cuts multiply with them.
inline constexpr std::size_t kMostSearchFeatures = 100;
inline constexpr std::size_t kMostGsvm1Features = 15;

/// Whether the problem is linear and narrow enough for a SearchSpace.
bool suits_search_space(const Problem& problem);
/// Whether make_fitter has a method of its own for the problem, rather than Clp on the model.
bool has_direct_fitter(const Problem& problem);

/// The fastest of the three below that applies.
std::unique_ptr<HingeFitter> make_fitter(const Problem& problem);

std::unique_ptr<HingeFitter> make_kink_fitter(std::shared_ptr<const SearchSpace> space);
/// Sequential minimal optimisation, for the L2 regulariser under any kernel.
std::unique_ptr<HingeFitter> make_smo_fitter(const Problem& problem);
std::unique_ptr<HingeFitter> make_model_fitter(const Problem& problem);

}  // namespace svmip
