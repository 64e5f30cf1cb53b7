#include "svmip/inspect/audit/audit.hpp"
#include "svmip/recognise/solve_recognised.hpp"
#include "svmip/train/start.hpp"

namespace svmip {
namespace {

constexpr Check kCutsOff{"big-m-cuts-rule", Severity::Warning,
                         "raise M or use indicators, unless the limit on the margins is intended"};
constexpr Check kDefaultSigns{"classifier-signs", Severity::Warning,
                              "declare these columns free, unless their signs are intended"};

constexpr double kMostSeconds = 10;

bool stays_positive(const WeightColumns& weight) {
  return !weight.minus && weight.limits.lower == 0;
}

}  // namespace

void check_classifier(const Model& model, const Recognition& recognition, Findings& findings) {
  const ClassifierLayout& layout = recognition.layout();
  const Problem& problem = recognition.problem();
  const bool weights = recognition.features() && layout.weights.size() > 1 &&
                       std::ranges::all_of(layout.weights, stays_positive);
  if (weights || stays_positive(layout.intercept)) {
    findings.add(
        kDefaultSigns, place_of(model, (weights ? layout.weights.front() : layout.intercept).plus),
        {},
        fmt::format(
            "{} cannot be negative, which is how modelling tools declare a column by default",
            !weights                           ? "the intercept"
            : stays_positive(layout.intercept) ? "the weights and the intercept"
                                               : "the weights"));
  }
  if (!problem.fixed_big_m()) return;
  const SolveOptions options{.deadline = Deadline(kMostSeconds)};
  const Incumbent free = good_rule(problem.without_big_m(), options);
  if (!free.found() || gap_closed(problem.objective(free.rule), free.objective, kDefaultGap))
    return;
  const Incumbent held = find_start(problem, options, Effort::Thorough, Hint{free.rule}).best;
  if (!held.found() || gap_closed(held.objective, free.objective, kDefaultGap) ||
      options.deadline.reached())
    return;
  const double needed = (1 - std::ranges::min(problem.margins(free.rule))) * layout.margin;
  const double sign = model.header().sense == Sense::Maximise ? -1 : 1;
  findings.add(kCutsOff, "model", needed,
               fmt::format("M cuts off a rule with the objective {:.7g}, which needs an M of "
                           "{:.4g}; the best that was found within M has {:.7g}",
                           sign * recognition.objective_of(free.objective), needed,
                           sign * recognition.objective_of(held.objective)));
}

}  // namespace svmip
