#include "svmip/solvers/coin/linear_program.hpp"

#include <CoinPackedMatrix.hpp>
#include <algorithm>

#include "svmip/solvers/coin/load.hpp"

namespace svmip {
namespace {

/// Otherwise Clp's primal method hands an ill-conditioned basis to the dual one, which can abort
/// the program on a nonbasic column that is between its bounds.
constexpr unsigned kPrimalCleansUpPrimal = 8192;

}  // namespace

LinearProgram::LinearProgram(const Model& model)
    : simplex_(std::make_unique<ClpSimplex>()), constant_(model.header().constant) {
  load_model(model, *simplex_);
  simplex_->setPrimalTolerance(kNegligible);
  simplex_->setDualTolerance(kNegligible);
  simplex_->setPerturbation(50);
  simplex_->setSpecialOptions(simplex_->specialOptions() | kPrimalCleansUpPrimal);
}

LinearProgram::LinearProgram(const LinearProgram& other)
    : simplex_(std::make_unique<ClpSimplex>(*other.simplex_)),
      constant_(other.constant_),
      solved_(other.solved_) {}

LinearProgram::~LinearProgram() = default;

void LinearProgram::set_cost(ColumnId column, double cost) {
  simplex_->setObjectiveCoefficient(static_cast<int>(column), cost);
  costs_changed_ = true;
}

void LinearProgram::set_bounds(ColumnId column, const Interval& bounds) {
  simplex_->setColumnBounds(static_cast<int>(column), coin_bound(bounds.lower),
                            coin_bound(bounds.upper));
}

void LinearProgram::set_sides(RowId row, const Interval& sides) {
  simplex_->setRowBounds(static_cast<int>(row), coin_bound(sides.lower), coin_bound(sides.upper));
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
  if (lower.empty()) return;
  simplex_->addRows(static_cast<int>(lower.size()), lower.data(), upper.data(), starts.data(),
                    columns.data(), values.data());
}

void LinearProgram::add_columns(std::span<const Column> columns, const SparseMatrix& entries) {
  std::vector<CoinBigIndex> starts{0};
  std::vector<int> rows;
  std::vector<double> values;
  std::vector<double> lower;
  std::vector<double> upper;
  std::vector<double> costs;
  for (std::size_t k = 0; k < columns.size(); ++k) {
    const SparseRow column = entries.row(k);
    rows.insert(rows.end(), column.features.begin(), column.features.end());
    for (const double value : column.values) values.push_back(coin_entry(value, "an example"));
    starts.push_back(static_cast<CoinBigIndex>(values.size()));
    lower.push_back(coin_bound(columns[k].lower));
    upper.push_back(coin_bound(columns[k].upper));
    costs.push_back(columns[k].cost);
  }
  if (columns.empty()) return;
  simplex_->addColumns(static_cast<int>(columns.size()), lower.data(), upper.data(), costs.data(),
                       starts.data(), rows.data(), values.data());
}

std::size_t LinearProgram::columns() const {
  return static_cast<std::size_t>(simplex_->numberColumns());
}

void LinearProgram::limit_iterations(std::size_t most) {
  simplex_->setMaximumIterations(static_cast<int>(std::min<std::size_t>(most, INT32_MAX)));
}

void LinearProgram::start_from(std::span<const Standing> columns, std::span<const Standing> rows) {
  const auto status = [](Standing standing) {
    if (standing == Standing::Basic) return ClpSimplex::basic;
    return standing == Standing::AtLower ? ClpSimplex::atLowerBound : ClpSimplex::atUpperBound;
  };
  simplex_->createStatus();
  for (std::size_t j = 0; j < columns.size(); ++j)
    simplex_->setColumnStatus(static_cast<int>(j), status(columns[j]));
  for (std::size_t i = 0; i < rows.size(); ++i)
    simplex_->setRowStatus(static_cast<int>(i), status(rows[i]));
}

/// Clp can claim an optimum that holds only on its scaled model, or with a free column that still
/// wants to move.
bool LinearProgram::seems_optimal() const {
  const ClpSimplex& lp = *simplex_;
  if (!lp.isProvenOptimal() || (lp.secondaryStatus() >= 2 && lp.secondaryStatus() <= 4))
    return false;
  for (int j = 0; j < lp.numberColumns(); ++j) {
    const double slope = lp.getReducedCost()[j];
    const double end = (slope > 0 ? lp.getColLower() : lp.getColUpper())[j];
    if (lp.getColumnStatus(j) != ClpSimplex::basic && std::abs(slope) > lp.dualTolerance() &&
        std::abs(lp.getColSolution()[j] - end) > kFeasibilityTolerance)
      return false;
  }
  return true;
}

void LinearProgram::run_primal() {
  simplex_->primal();
  iterations_ += simplex_->numberIterations();
}

/// Either simplex method can confuse infeasible with unbounded, so feasibility is settled with no
/// objective. From a feasible basis, the primal method's verdict holds.
Status LinearProgram::classify_failure() {
  const std::vector<double> costs(simplex_->objective(),
                                  simplex_->objective() + simplex_->numberColumns());
  simplex_->chgObjCoefficients(std::vector<double>(costs.size()).data());
  simplex_->allSlackBasis(true);
  run_primal();
  if (simplex_->isProvenPrimalInfeasible() && simplex_->scalingFlag() != 0) {
    // Scaling can make a feasible model look infeasible, so that verdict needs both.
    const int scaling = simplex_->scalingFlag();
    simplex_->scaling(0);
    run_primal();
    if (simplex_->isProvenPrimalInfeasible()) simplex_->scaling(scaling);
  }
  const bool infeasible = simplex_->isProvenPrimalInfeasible();
  const bool feasible = simplex_->isProvenOptimal();
  simplex_->chgObjCoefficients(costs.data());
  if (!feasible) return infeasible ? Status::Infeasible : Status::NoSolution;
  run_primal();
  if (simplex_->isProvenDualInfeasible()) return Status::Unbounded;
  return simplex_->isProvenOptimal() ? Status::Optimal : Status::NoSolution;
}

void LinearProgram::optimise() {
  if (solved_ && costs_changed_) {
    run_primal();
  } else {
    simplex_->dual();
    iterations_ += simplex_->numberIterations();
  }
  solved_ = true;
  costs_changed_ = false;
  if (simplex_->isProvenOptimal() && !seems_optimal()) run_primal();
  if (simplex_->isProvenOptimal() && !seems_optimal()) {
    simplex_->scaling(0);
    run_primal();
  }
}

Status LinearProgram::solve(const Deadline& deadline,
                            const std::function<bool(std::span<const double>)>& is_proof) {
  if (deadline.reached()) return Status::NoSolution;
  const StopHandler handler([deadline] { return deadline.reached(); });
  simplex_->passInEventHandler(&handler);
  optimise();
  if (simplex_->isProvenOptimal()) return Status::Optimal;
  if (is_proof && simplex_->isProvenPrimalInfeasible() && simplex_->rayExists() &&
      is_proof({simplex_->internalRay(), duals().size()}))
    return Status::Infeasible;
  return deadline.reached() ? Status::NoSolution : classify_failure();
}

std::span<const double> LinearProgram::point() const {
  return {simplex_->getColSolution(), columns()};
}

std::span<const double> LinearProgram::duals() const {
  return {simplex_->getRowPrice(), static_cast<std::size_t>(simplex_->numberRows())};
}

std::pair<std::vector<ColumnId>, std::vector<RowId>> LinearProgram::basis() const {
  std::pair<std::vector<ColumnId>, std::vector<RowId>> basic;
  for (int j = 0; j < simplex_->numberColumns(); ++j) {
    if (simplex_->getColumnStatus(j) == ClpSimplex::basic) basic.first.push_back(ColumnId{j});
  }
  for (int i = 0; i < simplex_->numberRows(); ++i) {
    if (simplex_->getRowStatus(i) == ClpSimplex::basic) basic.second.push_back(RowId{i});
  }
  return basic;
}

void LinearProgram::copy_basis_to(ClpSimplex& other) const {
  other.copyinStatus(simplex_->statusArray());
  other.setColSolution(simplex_->getColSolution());
}

double LinearProgram::objective() const {
  return constant_ + dot(point(), {simplex_->getObjCoefficients(), point().size()});
}

}  // namespace svmip
