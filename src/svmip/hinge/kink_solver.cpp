#include "svmip/hinge/kink_solver.hpp"

#include <algorithm>

namespace svmip {
namespace {

constexpr double kShift = kNegligible;
constexpr double kRelativeNoise = 2e-14;

}  // namespace

KinkSolver::KinkSolver(std::size_t dimension)
    : basis_(dimension),
      slope_(dimension),
      gradient_(dimension),
      direction_(dimension),
      reduced_(dimension),
      scratch_(dimension),
      factor_(dimension, dimension),
      minorant_{0, std::vector<double>(dimension), 0} {}

void KinkSolver::solve(const KinkProblem& problem, std::span<double> x, const Deadline& deadline) {
  problem_ = &problem;
  start(x);
  const std::size_t p = problem.dimension();
  for (std::size_t step = 1; step < 200 + 100 * p + problem.size(); ++step) {
    if (step % 32 == 0 && deadline.reached()) break;
    work_ += static_cast<double>((problem.size() + 4 * p) * (p + 10));
    update_gradient(x);
    if (choose_direction() && line_search(x)) continue;
    if (!release_kink()) break;
  }
  certify(x);
}

void KinkSolver::start(std::span<const double> x) {
  const KinkProblem& problem = *problem_;
  const std::size_t m = problem.size();
  while (shifts_.size() < m) {
    shifts_.push_back(1 + std::fmod(0.6180339887498949 * static_cast<double>(shifts_.size()), 1.0));
  }
  residuals_ = problem.offsets();
  for (std::size_t j = 0; j < x.size(); ++j) add_scaled(residuals_, -x[j], problem.coordinate(j));
  sides_.resize(m);
  rates_.resize(m);
  multipliers_.resize(m);
  crossings_.resize(m + 1);
  basis_.clear();
  active_.clear();
  const double shift = kShift + kShortSumRounding * norm_inf(x);
  for (std::size_t k = m; k-- > 0;) {
    if (std::abs(residuals_[k]) <= 3 * shift && active_.size() < x.size() && activate(k)) {
      sides_[k] = multipliers_[k] = 0;
      continue;
    }
    residuals_[k] -= shift * shifts_[k];
    sides_[k] = residuals_[k] > 0 ? 1 : -1;
    multipliers_[k] = residuals_[k] > 0 ? problem.weights()[k] : 0;
  }
  for (std::size_t j = 0; j < x.size(); ++j)
    slope_[j] = problem.linear()[j] - dot(multipliers_, problem.coordinate(j));
  noise_ = kRelativeNoise * (norm_1(multipliers_) + norm_inf(problem.linear()));
}

bool KinkSolver::activate(std::size_t kink) {
  for (std::size_t j = 0; j < scratch_.size(); ++j) scratch_[j] = problem_->normal(kink, j);
  if (!basis_.add(scratch_)) return false;
  active_.push_back(kink);
  residuals_[kink] = 0;
  return true;
}

void KinkSolver::set_side(std::size_t kink, double side) {
  const double change =
      ((side > 0 ? 1 : 0) - (sides_[kink] > 0 ? 1 : 0)) * problem_->weights()[kink];
  sides_[kink] = side;
  if (change == 0) return;
  for (std::size_t j = 0; j < slope_.size(); ++j) slope_[j] -= change * problem_->normal(kink, j);
  noise_ = std::max(noise_, kRelativeNoise * std::abs(change));
}

void KinkSolver::update_gradient(std::span<const double> x) {
  const Matrix& hessian = problem_->hessian();
  gradient_ = slope_;
  for (std::size_t j = 0; j < hessian.rows(); ++j) gradient_[j] += dot(hessian.row(j), x);
}

/// Solves with the Hessian on the free axes, by Cholesky. Where it has no curvature, a tiny pivot
/// makes that direction dominate, and the line search then runs to a kink.
void KinkSolver::apply_inverse_hessian(std::span<double> reduced) {
  const Matrix& hessian = problem_->hessian();
  const std::size_t first = basis_.size();
  const double flat = kNegligible * norm_inf(reduced);
  for (std::size_t a = 0; a < reduced.size(); ++a) {
    for (std::size_t j = 0; j < scratch_.size(); ++j)
      scratch_[j] = dot(hessian.row(j), basis_.axis(first + a));
    const std::span<double> row = factor_.row(a);
    for (std::size_t b = 0; b < a; ++b) {
      row[b] = (dot(scratch_, basis_.axis(first + b)) - dot(row.first(b), factor_.row(b))) /
               factor_(b, b);
    }
    const double diagonal = dot(scratch_, basis_.axis(first + a));
    row[a] =
        std::sqrt(std::max({diagonal - dot(row.first(a), row), kLongSumRounding * diagonal, flat}));
    reduced[a] = (reduced[a] - dot(row.first(a), reduced)) / row[a];
  }
  for (std::size_t a = reduced.size(); a-- > 0;) {
    reduced[a] /= factor_(a, a);
    add_scaled(reduced, -reduced[a], factor_.row(a).first(a));
  }
  work_ +=
      static_cast<double>(reduced.size() * scratch_.size() * (scratch_.size() + reduced.size()));
}

bool KinkSolver::choose_direction() {
  const std::size_t first = basis_.size();
  const std::span<double> reduced = std::span(reduced_).first(gradient_.size() - first);
  for (std::size_t k = 0; k < reduced.size(); ++k)
    reduced[k] = dot(basis_.axis(first + k), gradient_);
  if (!(norm_inf(reduced) > noise_ + kRelativeNoise * norm_inf(slope_))) return false;
  if (reduced.size() > 1 && problem_->hessian().rows() > 0) apply_inverse_hessian(reduced);
  std::ranges::fill(direction_, 0.0);
  const double scale = -1 / norm_2(reduced);
  for (std::size_t k = 0; k < reduced.size(); ++k)
    add_scaled(direction_, scale * reduced[k], basis_.axis(first + k));
  return true;
}

/// Leaves the kink along whose edge the function falls most steeply. False at the minimum.
bool KinkSolver::release_kink() {
  basis_.express(gradient_, reduced_);
  std::size_t best = active_.size();
  double steepest = 0;
  for (std::size_t k = 0; k < active_.size(); ++k) {
    const double excess = std::max(-reduced_[k], reduced_[k] - problem_->weights()[active_[k]]);
    if (excess <= 0) continue;
    std::ranges::fill(scratch_, 0.0);
    scratch_[k] = 1;
    basis_.solve_step(scratch_);
    const double steepness = excess / norm_2(scratch_);
    if (steepness <= std::max(steepest, 4 * noise_ + 4 * kRelativeNoise * norm_inf(slope_)))
      continue;
    steepest = steepness;
    best = k;
  }
  if (best == active_.size()) return false;
  set_side(active_[best], reduced_[best] < 0 ? -1 : 1);
  active_.erase(active_.begin() + static_cast<std::ptrdiff_t>(best));
  basis_.remove(best);
  return true;
}

/// Lists the kinks ahead, up to `limit` or to one that is sure to end the descent.
void KinkSolver::find_crossings(double slope, double limit) {
  const std::vector<double>& weights = problem_->weights();
  crossings_.resize(rates_.size() + 1);
  std::size_t count = 0;
  for (std::size_t k = 0; k < rates_.size(); ++k) {
    const double approach = sides_[k] * rates_[k];
    crossings_[count].kink = k;
    count += static_cast<std::size_t>(approach > kFactorNoise) &
             static_cast<std::size_t>(sides_[k] * residuals_[k] <= limit * approach);
  }
  for (std::size_t at = 0; at < count; ++at) {
    const std::size_t k = crossings_[at].kink;
    const double step = std::max(0.0, residuals_[k] / rates_[k]);
    crossings_[at].step = step;
    limit = std::min(limit, weights[k] * std::abs(rates_[k]) + slope >= 0 ? step : kInfinity);
  }
  std::size_t kept = 0;
  for (std::size_t at = 0; at < count; ++at) {
    crossings_[kept] = crossings_[at];
    kept += crossings_[at].step <= limit ? 1 : 0;
  }
  crossings_.resize(kept);
}

bool KinkSolver::line_search(std::span<double> x) {
  const KinkProblem& problem = *problem_;
  double slope = dot(gradient_, direction_);
  if (!(slope < 0)) return false;
  double curvature = 0;
  for (std::size_t j = 0; j < problem.hessian().rows(); ++j)
    curvature += direction_[j] * dot(problem.hessian().row(j), direction_);
  std::ranges::fill(rates_, 0.0);
  for (std::size_t j = 0; j < x.size(); ++j)
    add_scaled(rates_, direction_[j], problem.coordinate(j));
  const auto smooth_minimum = [&] { return curvature > 0 ? -slope / curvature : kInfinity; };
  find_crossings(slope, smooth_minimum());

  // Most steps end within a few kinks, which a scan finds sooner than a heap is built.
  const auto later = [](const Crossing& a, const Crossing& b) { return a.step > b.step; };
  constexpr std::size_t kScans = 6;
  double step = 0;
  bool on_kink = false;
  for (std::size_t crossed = 0; !crossings_.empty() && !on_kink; ++crossed) {
    if (crossed == kScans) std::ranges::make_heap(crossings_, later);
    if (crossed < kScans) {
      std::swap(*std::ranges::max_element(crossings_, later), crossings_.back());
    } else {
      std::ranges::pop_heap(crossings_, later);
    }
    const Crossing next = crossings_.back();
    if (next.step > smooth_minimum()) break;
    crossings_.pop_back();
    step = next.step;
    slope += problem.weights()[next.kink] * std::abs(rates_[next.kink]);
    on_kink = slope + curvature * step >= -noise_;
    set_side(next.kink, on_kink && activate(next.kink) ? 0 : -sides_[next.kink]);
  }
  if (!on_kink && smooth_minimum() < kInfinity) step = smooth_minimum();
  ++steps_;
  add_scaled(x, step, direction_);
  add_scaled(residuals_, -step, rates_);
  for (const std::size_t k : active_) residuals_[k] = 0;
  return on_kink || (smooth_minimum() < kInfinity && step > kShortSumRounding * norm_inf(x));
}

void KinkSolver::certify(std::span<const double> x) {
  const KinkProblem& problem = *problem_;
  update_gradient(x);
  basis_.express(gradient_, reduced_);
  for (std::size_t k = 0; k < problem.size(); ++k)
    multipliers_[k] = sides_[k] > 0 ? problem.weights()[k] : 0;
  for (std::size_t k = 0; k < active_.size(); ++k) {
    multipliers_[active_[k]] = std::clamp(reduced_[k], 0.0, problem.weights()[active_[k]]);
  }
  const std::span<const double> used = std::span(multipliers_).first(problem.size_without_box());
  minorant_.constant = problem.constant() + dot(used, problem.offsets());
  minorant_.magnitude = norm_1(used) + norm_inf(problem.linear());
  for (std::size_t j = 0; j < x.size(); ++j) {
    const double bend = problem.hessian().rows() > 0 ? dot(problem.hessian().row(j), x) : 0;
    minorant_.slope[j] = problem.linear()[j] + bend - dot(used, problem.coordinate(j));
    minorant_.constant -= bend * x[j] / 2;
  }
}

void KinkSolver::snap(const KinkProblem& problem, std::span<double> x) {
  for (std::size_t k = 0; k < active_.size(); ++k) {
    reduced_[k] = problem.offsets()[active_[k]];
    for (std::size_t j = 0; j < x.size(); ++j) reduced_[k] -= problem.normal(active_[k], j) * x[j];
  }
  basis_.solve_step(reduced_);
  if (norm_inf(std::span(reduced_).first(active_.size())) > 1e-4 * (1 + norm_inf(x))) return;
  for (std::size_t k = 0; k < active_.size(); ++k) add_scaled(x, reduced_[k], basis_.axis(k));
}

}  // namespace svmip
