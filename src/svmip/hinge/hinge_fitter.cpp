#include "svmip/hinge/hinge_fitter.hpp"

#include "svmip/hinge/rule_space.hpp"
#include "svmip/hinge/squared/newton_steps.hpp"
#include "svmip/problem/svm_model.hpp"
#include "svmip/solvers/coin/linear_program.hpp"
#include "svmip/solvers/in_process.hpp"

namespace svmip {
namespace {

class ModelFitter final : public HingeFitter {
 public:
  explicit ModelFitter(const Problem& problem) : svm_(problem.unconstrained().with_loss(kHinge)) {
    if (!problem.quadratic()) program_.emplace(svm_.model());
  }

  std::optional<Fit> fit(std::span<const double> costs, const Deadline& deadline) override {
    if (!program_) return fit_quadratic(costs, deadline);
    for (std::size_t i = 0; i < costs.size(); ++i) program_->set_cost(svm_.slack(i), costs[i]);
    const Status status = program_->solve(deadline);
    const Model& model = svm_.model();
    ++fits_;
    work_ = (program_->iterations() + 20 * fits_) *
            static_cast<double>(4 * model.nonzeros() + 100 * model.rows().size());
    if (status != Status::Optimal) return std::nullopt;
    return Fit{svm_.decode(program_->point())};
  }

  [[nodiscard]] double work() const override { return work_; }

 private:
  std::optional<Fit> fit_quadratic(std::span<const double> costs, const Deadline& deadline) {
    Model model = svm_.model();
    for (std::size_t i = 0; i < costs.size(); ++i) model.column(svm_.slack(i)).cost = costs[i];
    work_ += static_cast<double>(model.nonzeros() * model.rows().size());
    const SolveResult result = solve_continuous(model, {}, {.deadline = deadline});
    if (!has_point(result.status)) return std::nullopt;
    return Fit{svm_.decode(result.point), result.bound.value_or(-kInfinity)};
  }

  SvmModel svm_;
  std::optional<LinearProgram> program_;
  double fits_ = 0;
  double work_ = 0;
};

/// Whether the active-set method is the fastest even for one fit. Its start is cubic in the
/// features, and so is a step, but it is exact, and no other method takes signs or GSVM.
bool pays_for_axes(const Problem& problem) {
  constexpr std::size_t kFewFeatures = 25;
  return problem.data().features() <= kFewFeatures || !problem.traits().of_f_alone ||
         problem.constrained() || !problem.loss().has_slack;
}

/// Whether the squared hinge is quicker on its dual, which has no room for signs or the L1 norm.
bool pays_for_dual(const Problem& problem) {
  constexpr double kWorkOfTheDual = 150;  // For each nonzero.
  const SparseMatrix& x = problem.data().x;
  return problem.quadratic() && problem.constraints().signs.empty() &&
         problem.constraints().level_signs.empty() &&
         work_of_exact_steps(x) > kWorkOfTheDual * static_cast<double>(x.nonzeros());
}

}  // namespace

std::optional<Fit> fit_hard_margin(const Problem& hard, HingeFitter& fitter, Interval costs,
                                   const Deadline& deadline,
                                   const std::function<bool()>& hopeless) {
  constexpr double kHighestCost = 1e13;
  std::optional<Fit> last;
  for (double cost = costs.lower; cost < kHighestCost && !deadline.reached(); cost *= 30) {
    std::vector<double> common = hard.costs();
    for (double& each : common) each = each > 0 ? std::min(cost, costs.upper) : 0;
    std::optional<Fit> fit = fitter.fit(common, deadline);
    if (!fit) break;
    if (last) {
      fit->bound = std::max(fit->bound, last->bound);
      fit->iterations += last->iterations;
    }
    last = std::move(fit);
    if (cost >= costs.upper || hard.objective(last->rule, last->scores) < kInfinity ||
        (hopeless && hopeless()))
      break;
  }
  return last;
}

bool suits_rule_space(const Problem& problem) {
  return problem.linear() && problem.data().features() <= problem.traits().most_search_features;
}

Problem as_fitted(const Problem& problem) {
  return suits_rule_space(problem) && problem.adds_tails() ? problem : problem.without_big_m();
}

bool suits_dual_lp(const Problem& problem) {
  return problem.norm() == Norm::L1 || problem.norm() == Norm::LInfinity;
}

bool has_direct_fitter(const Problem& problem) {
  return suits_rule_space(problem) || suits_dual_lp(problem) || problem.traits().squared_length;
}

std::unique_ptr<HingeFitter> make_fitter(const Problem& problem, Fits fits) {
  if (problem.loss().squared && problem.linear())
    return pays_for_dual(problem) ? make_coordinate_fitter(problem) : make_squared_fitter(problem);
  if (suits_rule_space(problem) && (fits == Fits::Many || pays_for_axes(problem)))
    return make_kink_fitter(std::make_shared<RuleSpace>(problem));
  if (suits_dual_lp(problem)) return make_dual_lp_fitter(problem);
  if (!problem.traits().squared_length) return make_model_fitter(problem);
  return problem.linear() ? make_coordinate_fitter(problem) : make_smo_fitter(problem);
}

std::unique_ptr<HingeFitter> make_model_fitter(const Problem& problem) {
  return std::make_unique<ModelFitter>(problem);
}

}  // namespace svmip
