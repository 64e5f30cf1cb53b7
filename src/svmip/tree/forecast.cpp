#include "svmip/tree/forecast.hpp"

#include <algorithm>

namespace svmip {
namespace {

/// The trend is taken since the time was this many times smaller.
constexpr double kTrendSpan = 4;

/// Under the user's own limit, a tree is kept while it can still close this share of its gap.
constexpr double kWorthwhileShare = 0.05;

/// A hopeful search that then falls silent is waited for until its time has grown by this factor.
constexpr double kLongestSilence = 2;

}  // namespace

void Forecast::add(double seconds, double gap) {
  // The last sample is always the latest, and those before it are at least 5% apart.
  if (samples_.size() > 1 && samples_.back().seconds < 1.05 * samples_.end()[-2].seconds)
    samples_.pop_back();
  samples_.push_back({seconds, gap});
  while (samples_.size() > 2 && samples_[1].seconds * kTrendSpan <= seconds) samples_.pop_front();
}

std::optional<double> Forecast::seconds_to_close(double share) const {
  if (samples_.empty() || samples_.back().seconds <= 2 * samples_.front().seconds)
    return std::nullopt;
  const auto [then, wider] = samples_.front();
  const auto [now, gap] = samples_.back();
  if (wider <= gap) return kInfinity;
  const double span = std::log(std::min(now / then, 2 * kTrendSpan));
  return now * std::expm1(share * gap * span / (wider - gap));
}

ProofWatch::ProofWatch(const Problem& problem, const SolveOptions& options, Convergence convergence,
                       double incumbent, double trial)
    : problem_(problem),
      given_(options),
      convergence_(convergence),
      trial_(trial),
      watched_(options) {
  if (!is_small(incumbent)) patience_.seconds = trial;
  watched_.deadline = options.deadline.with(patience_);
  watched_.progress = [this](const Progress& progress) { follow(progress); };
}

bool ProofWatch::is_small(double gap) const {
  return problem_.outliers_worth(gap) < convergence_.small_gap;
}

bool ProofWatch::out_of_reach(double seconds_left) const {
  const double remaining = given_.deadline.remaining();
  if (seconds_left <= convergence_.clearly_too_long * remaining) return false;
  return given_.may_give_up || forecast_.seconds_to_close(kWorthwhileShare).value_or(0) > remaining;
}

void ProofWatch::follow(Progress progress) {
  const double now = patience_.clock.seconds();
  const double gap = progress.objective.value_or(kInfinity) - progress.bound.value_or(0);
  if (std::isfinite(gap)) forecast_.add(now, gap);
  if (const std::optional<double> trend = forecast_.seconds_to_close(convergence_.gradual_share))
    progress.seconds_left = std::min(*trend, progress.seconds_left.value_or(kInfinity));
  if (given_.progress) given_.progress(progress);
  // Once one thread has seen the patience end, all must.
  if (patience_.exhausted()) return;
  if (is_small(gap)) {
    patience_.seconds = kInfinity;
  } else {
    patience_.seconds = out_of_reach(progress.seconds_left.value_or(kInfinity))
                            ? trial_
                            : std::max(trial_, kLongestSilence * now);
  }
}

}  // namespace svmip
