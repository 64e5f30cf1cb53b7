#include "svmip/solve/coin/linear_program.hpp"

#include "svmip/solve/coin/load.hpp"

namespace svmip {

LinearProgram::LinearProgram(const Model& model)
    : simplex_(std::make_unique<ClpSimplex>()), constant_(model.header().constant) {
  load_model(model, *simplex_);
  simplex_->setPrimalTolerance(1e-9);
  simplex_->setDualTolerance(1e-9);
  simplex_->setPerturbation(50);
}

LinearProgram::~LinearProgram() = default;

void LinearProgram::set_cost(ColumnId column, double cost) {
  simplex_->setObjectiveCoefficient(static_cast<int>(column), cost);
  costs_changed_ = true;
}

void LinearProgram::set_objective(std::span<const Term> terms) {
  for (int j = 0; j < simplex_->numberColumns(); ++j) simplex_->setObjectiveCoefficient(j, 0);
  for (const Term& term : terms) set_cost(term.column, term.value);
  constant_ = 0;
}

void LinearProgram::add_new_rows(const Model& model) {
  std::vector<CoinBigIndex> starts{0};
  std::vector<int> columns;
  std::vector<double> values;
  std::vector<double> lower;
  std::vector<double> upper;
  for (auto i = static_cast<std::size_t>(simplex_->numberRows()); i < model.rows().size(); ++i) {
    for (const Term& term : model.terms(row_at(i))) {
      columns.push_back(static_cast<int>(term.column));
      values.push_back(term.value);
    }
    starts.push_back(static_cast<CoinBigIndex>(values.size()));
    lower.push_back(coin_bound(model.rows()[i].lower));
    upper.push_back(coin_bound(model.rows()[i].upper));
  }
  simplex_->addRows(static_cast<int>(lower.size()), lower.data(), upper.data(), starts.data(), columns.data(), values.data());
}

/// Secondary statuses 2 to 4 mean optimal only before the scaling is undone.
bool LinearProgram::cleanly_optimal() const {
  const int secondary = simplex_->secondaryStatus();
  return simplex_->isProvenOptimal() && (secondary < 2 || secondary > 4);
}

void LinearProgram::run_primal() {
  simplex_->primal();
  iterations_ += simplex_->numberIterations();
}

/// Either simplex method can confuse infeasible with unbounded, so feasibility is settled with no
/// objective. From a feasible basis, the primal method's verdict holds.
Status LinearProgram::classify_failure() {
  const std::vector<double> costs(simplex_->objective(), simplex_->objective() + simplex_->numberColumns());
  simplex_->chgObjCoefficients(std::vector<double>(costs.size()).data());
  simplex_->allSlackBasis(true);
  run_primal();
  const bool infeasible = simplex_->isProvenPrimalInfeasible();
  const bool feasible = simplex_->isProvenOptimal();
  simplex_->chgObjCoefficients(costs.data());
  if (!feasible) return infeasible ? Status::Infeasible : Status::NoSolution;
  run_primal();
  if (simplex_->isProvenDualInfeasible()) return Status::Unbounded;
  return cleanly_optimal() ? Status::Optimal : Status::NoSolution;
}

Status LinearProgram::solve(const Deadline& deadline) {
  if (deadline.reached()) return Status::NoSolution;
  const StopHandler handler([deadline] { return deadline.reached(); });
  simplex_->passInEventHandler(&handler);
  if (solved_ && costs_changed_) {
    run_primal();
  } else {
    simplex_->dual();
    iterations_ += simplex_->numberIterations();
  }
  solved_ = true;
  costs_changed_ = false;
  if (simplex_->isProvenOptimal() && !cleanly_optimal()) {
    simplex_->scaling(0);
    run_primal();
  }
  if (cleanly_optimal()) return Status::Optimal;
  return deadline.reached() ? Status::NoSolution : classify_failure();
}

std::span<const double> LinearProgram::point() const {
  return {simplex_->getColSolution(), static_cast<std::size_t>(simplex_->numberColumns())};
}

double LinearProgram::objective() const {
  return constant_ + dot(point(), {simplex_->getObjCoefficients(), point().size()});
}

}  // namespace svmip
