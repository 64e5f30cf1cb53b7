#include "svmip/exchange/export.hpp"

#include <utility>

#include "svmip/model/hazard.hpp"
#include "svmip/model/sets.hpp"
#include "svmip/problem/constrained_region.hpp"
#include "svmip/problem/constraints.hpp"
#include "svmip/spatial/tighten.hpp"
#include "svmip/train/constrained_start.hpp"
#include "svmip/train/margin.hpp"
#include "svmip/train/start.hpp"

namespace svmip {
namespace {

double mean_big_m(const Region& region) {
  return region.total_big_m() / static_cast<double>(region.margins.size());
}

Tightening measure(const Region& before, const Region& after) {
  Tightening gain{mean_big_m(before), mean_big_m(after)};
  for (std::size_t i = 0; i < after.margins.size(); ++i) {
    if (after.never_outlier(i) || after.always_outlier(i)) ++gain.fixed_binaries;
  }
  for (std::size_t j = 0; j < after.weights.size(); ++j) {
    if (j >= before.weights.size() || after.weights[j] != before.weights[j]) ++gain.bounded_columns;
  }
  if (after.intercept != before.intercept) ++gain.bounded_columns;
  return gain;
}

void refuse_clashes(const Problem& problem, const ExportOptions& settings, const Profile* target) {
  require_model_fits(problem);
  if (settings.tighten && problem.options().edit)
    throw InputError("`tighten` cannot honour an `edit`; leave one of them out");
  const Encoding encoding = settings.encoding.value_or(Encoding::BigM);
  const bool indicators = encoding != Encoding::BigM;
  if (target != nullptr) {
    target->capabilities.require(problem.kind(), target->name);
    if (indicators && problem.loss().is_capped())
      encoding == Encoding::Sos1 ? target->require_sets() : target->require_indicators();
  }
  if (problem.needs_its_big_m() && (indicators || settings.tighten)) {
    throw InputError(
        "rsvm-rl is bounded only by its M: with true indicators, giving up every example lets r "
        "grow for ever. "
        "Use `encoding` bigm, without `tighten`");
  }
  if (problem.fixed_big_m() && (indicators || settings.tighten)) {
    throw InputError(
        "`big_m` asks for exactly that M, which {} would replace; leave out one of them",
        indicators ? Message("`encoding` {}", name_of(kEncodingNames, encoding))
                   : Message("`tighten`"));
  }
}

class Exporter {
 public:
  Exporter(const TrainingData& data, const SettledMargin& settled, const ExportOptions& settings,
           const Profile* target, const SolveOptions& options)
      : data_(data),
        settings_(settings),
        options_(options),
        target_(target),
        problem_(settled.problem),
        margin_unsettled_(settled.stopped != Stopped::Proved) {
    result_.notices = settled.notices;
    result_.scale = data.preprocessing.scaling;
  }

  PreparedExport run() {
    refuse_clashes(problem_, settings_, target_);
    SvmModel svm = problem_.constrained()        ? constrained_model()
                   : problem_.loss().is_capped() ? capped_model()
                                                 : hinge_model();
    svm = std::move(svm).for_other_solvers();
    if (known_.found()) result_.known_objective = known_.objective;
    std::vector<double> start =
        svm.model().integers() > 0 ? svm.start_from(known_) : std::vector<double>();
    Model model = std::move(svm).take_model();
    if (settings_.encoding == Encoding::Sos1) {
      const SetEncoding encoded(model);
      start = encoded.lift(start);
      model = encoded.model();
    }
    result_.size = size_of(model);
    if (const double big_m = largest_big_m(model);
        !result_.big_m && big_m > 0 && settings_.encoding != Encoding::Sos1)
      result_.big_m = {big_m, big_m};
    require_solvable_range(model);
    Manifest manifest = manifest_for(model);
    return {result_, std::move(model), comments(), std::move(manifest), std::move(start)};
  }

 private:
  [[nodiscard]] bool takes_indicators() const {
    return target_ != nullptr && target_->capabilities.indicators;
  }

  [[nodiscard]] double safe_big_m() const {
    return target_ != nullptr ? target_->capabilities.largest_big_m : kSafeBigM;
  }

  [[nodiscard]] Message untried_scaling() const {
    return data_.preprocessing.scale.empty() ? Message("`scale` standard, ") : Message();
  }

  /// No solver copes with a kernel whose entries are this far from the margin of 1.
  void require_solvable_range(const Model& model) const {
    constexpr double kLargestKernelEntry = 1e12;
    if (target_ == nullptr || problem_.linear()) return;
    for (std::size_t i = 0; i < model.rows().size(); ++i) {
      for (const Term& term : model.terms(row_at(i))) {
        if (std::abs(term.value) < kLargestKernelEntry || model.column(term.column).is_integer())
          continue;
        throw InputError(
            "the kernel has entries as large as {:.3g}, on which {} would fail; try {}a smaller "
            "`gamma` or `degree`",
            std::abs(term.value), target_->name, untried_scaling());
      }
    }
  }

  void tighten_region(Region& region) {
    if (!problem_.loss().is_capped()) {
      result_.notices.push_back(
          {"option-unused", "`tighten` has nothing to do without the ramp or the 0-1 loss"});
      return;
    }
    SolveOptions search = options_;
    search.deadline = options_.deadline.restarted(settings_.tighten.value_or(0));
    const Region before = std::exchange(region, tighten(problem_, known_, search));
    result_.tightening = measure(before, region);
  }

  SvmModel constrained_model() {
    const bool integer = has_integers(problem_);
    if (starts_without_model(problem_)) known_ = find_start(problem_, options_).best;
    if (!known_.found()) {
      Outcome start = find_constrained_start(
          problem_, integer ? find_start(problem_.unconstrained(), options_).best : Incumbent(),
          integer ? StartGoal::Good : StartGoal::Feasible, options_);
      if (start.status == Status::Infeasible)
        throw InputError("no rule obeys the constraints, so the model is infeasible; loosen them");
      known_ = std::move(start.best);
    }
    Region region = constrained_region(SvmModel(problem_), known_.objective);
    if (settings_.tighten && known_.found()) tighten_region(region);
    if (!integer || settings_.encoding.value_or(Encoding::BigM) != Encoding::BigM)
      return {problem_, region, Encoding::Indicator};
    if (!settings_.encoding && takes_indicators()) return {problem_, region, safe_big_m()};
    SvmModel lowered(problem_, region, Encoding::BigM);
    require_no_indicators(lowered, known_.objective);
    if (const std::string hazard = scaling_hazard(lowered.model()); !hazard.empty()) {
      result_.notices.push_back(
          {"bad-scaling",
           "with {}, solvers claim wrong optima; try {}a smaller C or `encoding` indicator", hazard,
           untried_scaling()});
    }
    return lowered;
  }

  SvmModel hinge_model() {
    if (Region unused = open_region(problem_); settings_.tighten) tighten_region(unused);
    if (problem_.is_unbounded()) {
      result_.notices.push_back({"unbounded",
                                 "this model is unbounded; rsvm needs a C of at least {:.4g}",
                                 rsvm_threshold(problem_)});
    }
    return SvmModel(problem_);
  }

  SvmModel fixed_model(double big_m) {
    result_.big_m = {big_m, big_m};
    if (!problem_.needs_its_big_m()) {
      const Problem free = problem_.without_big_m();
      valid_big_m_ = derive_region(free, find_start(free, options_).best.objective).largest_big_m();
      result_.notices.push_back(big_m < *valid_big_m_
                                    ? Notice("fixed-big-m",
                                             "the fixed M = {:g} may exclude the true optimum; "
                                             "only M >= {:g} is provably valid",
                                             big_m, *valid_big_m_)
                                    : Notice("large-big-m",
                                             "the fixed M = {:g} is valid, but {:g} would do",
                                             big_m, *valid_big_m_));
    }
    return {problem_, bound_coefficients(problem_, known_.objective), Encoding::BigM};
  }

  SvmModel capped_model() {
    known_ = find_start(problem_, options_).best;
    if (options_.deadline.reached()) {
      result_.notices.push_back(
          {"heuristic-cut-short",
           "the heuristic was cut short: each M is valid, but may differ from run to run"});
    }
    if (const std::optional<double> big_m = problem_.fixed_big_m()) return fixed_model(*big_m);
    Region region = derive_region(problem_, known_.objective);
    valid_big_m_ = region.largest_big_m();
    if (settings_.tighten) tighten_region(region);
    const bool unsafe = region.largest_big_m() > safe_big_m();
    const Encoding encoding = settings_.encoding.value_or(
        unsafe && takes_indicators() ? Encoding::Indicator : Encoding::BigM);
    if (encoding == Encoding::BigM) {
      result_.big_m = {kInfinity, 0};
      for (std::size_t i = 0; i < problem_.size(); ++i)
        result_.big_m->widen({region.big_m(i), region.big_m(i)});
      if (unsafe) {
        result_.notices.push_back(
            {"large-big-m",
             "M reaches {:g}, where rows can leak; try {}a smaller C{} or `encoding` indicator",
             region.largest_big_m(), untried_scaling(),
             settings_.tighten ? Message() : Message(", `tighten`")});
      }
    }
    return {problem_, region, encoding};
  }

  [[nodiscard]] std::vector<std::string> comments() const {
    const Options& options = problem_.options();
    std::vector<std::string> lines{
        fmt::format("svmip model {} ({}): {}", options.formulation, result_.size.kind,
                    find_named(formulations(), options.formulation, "formulation").summary),
        fmt::format(
            "{}, {}, {}, {}", count_of(problem_.size(), "example"),
            count_of(problem_.data().features(), "feature"), kernel_of(options).describe(),
            problem_.loss().forbids_misses() ? "hard margin" : fmt::format("C = {}", options.c)),
        fmt::format("Row m_i is the margin of example i, {}and b the intercept.",
                    problem_.loss().jumps() ? "" : "xi_i its shortfall, ")};
    if (options.cap) lines[1] += fmt::format(", cap {}", *options.cap);
    if (problem_.loss().is_capped()) {
      lines.push_back("z_i = 1 gives example i up, through " +
                      (result_.size.indicators > 0 ? "an indicator."
                       : result_.size.sets > 0     ? "an SOS1 set that frees its slack s_m_i."
                       : options.big_m             ? fmt::format("a fixed M of {}.", *options.big_m)
                                                   : "a big-M that keeps the optimum."));
    }
    if (problem_.constrained())
      lines.emplace_back("It has added constraints, and any bounds and big-M hold with them.");
    if (result_.tightening)
      lines.emplace_back("Bounds are tightened for this model alone: do not edit it.");
    lines.emplace_back("Keep the .svmip.json file beside this one for svmip decode.");
    return lines;
  }

  [[nodiscard]] Manifest manifest_for(const Model& model) const {
    // Any constraints are rows of the model by now. A rule must know of its points, though.
    const bool keeps = problem_.options().points && !problem_.options().edit;
    Options options = keeps ? problem_.options() : problem_.unconstrained().options();
    if (options.margin == Margin::Auto) options.margin = Margin::Soft;
    return {std::move(options),
            valid_big_m_,
            result_.known_objective,
            result_.tightening.has_value(),
            problem_.constrained() && !keeps,
            ModelSignature::of(model),
            data_.preprocessing,
            data_.classes,
            problem_.data(),
            margin_unsettled_};
  }

  const TrainingData& data_;
  const ExportOptions& settings_;
  const SolveOptions& options_;
  const Profile* target_;
  Export result_;
  Problem problem_;
  bool margin_unsettled_;
  Incumbent known_;
  std::optional<double> valid_big_m_;
};

}  // namespace

Problem only_pair(const TrainingData& data, const Options& problem) {
  if (data.classes.size() > 2) {
    throw InputError(
        "a model file holds two classes, and the data has {}: {}; choose the positive ones with "
        "`positive`",
        data.classes.size(), list_some(data.classes.names(), 20));
  }
  return {std::make_shared<Dataset>(data.pair(0, 1)), problem,
          constraints_for(problem, data.preprocessing)};
}

PreparedExport prepare_export(const TrainingData& data, const Options& problem,
                              const ExportOptions& settings, const Profile* target,
                              const SolveOptions& options) {
  return Exporter(data, settle_margin(only_pair(data, problem), options), settings, target, options)
      .run();
}

void require_exportable(const TrainingData& data, const Options& problem,
                        const ExportOptions& settings, const Profile* target) {
  refuse_clashes(only_pair(data, problem), settings, target);
}

}  // namespace svmip
