#include "svmip/solve/coin/linear_program.hpp"

#include <CoinPackedMatrix.hpp>
#include <algorithm>

#include "svmip/solve/coin/load.hpp"

namespace svmip {

LinearProgram::LinearProgram(const Model& model)
    : simplex_(std::make_unique<ClpSimplex>()), constant_(model.header().constant) {
  load_model(model, *simplex_);
  simplex_->setPrimalTolerance(kNegligible);
  simplex_->setDualTolerance(kNegligible);
  simplex_->setPerturbation(50);
}

LinearProgram::LinearProgram(const ClpSimplex& simplex)
    : simplex_(std::make_unique<ClpSimplex>(simplex)), constant_(0) {}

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

/// The duality gap, recomputed from the row duals alone. Infinite if the point is infeasible, or if
/// a reduced cost that is more than rounding points towards a missing bound.
double LinearProgram::measure_gap() const {
  const ClpSimplex& lp = *simplex_;
  const auto rows = static_cast<std::size_t>(lp.numberRows());
  const double largest_dual = norm_inf({lp.getRowPrice(), rows});
  std::vector<double> duals(lp.getRowPrice(), lp.getRowPrice() + rows);
  for (std::size_t i = 0; i < rows; ++i) {
    if (std::abs((duals[i] > 0 ? lp.getRowLower() : lp.getRowUpper())[i]) > 1e29) duals[i] = 0;
  }
  std::vector<double> activity(rows);
  std::vector<double> magnitude(rows);
  double gap = 0;
  for (int j = 0; j < lp.numberColumns(); ++j) {
    const CoinShallowPackedVector column = lp.matrix()->getVector(j);
    const double value = lp.getColSolution()[j];
    double reduced = lp.getObjCoefficients()[j];
    double noise = kNegligible * std::abs(reduced) + kFactorNoise * largest_dual;
    for (int k = 0; k < column.getNumElements(); ++k) {
      const auto i = static_cast<std::size_t>(column.getIndices()[k]);
      const double entry = column.getElements()[k];
      reduced -= entry * duals[i];
      noise += kNegligible * std::abs(entry * duals[i]);
      activity[i] += entry * value;
      magnitude[i] += std::abs(entry * value);
    }
    if (std::abs(reduced) <= noise + kShortSumRounding) {
      // Even rounding counts where Clp has left the column at a vast bound.
      gap += std::max(reduced * value, 0.0);
      continue;
    }
    const double limit = (reduced > 0 ? lp.getColLower() : lp.getColUpper())[j];
    if (std::abs(limit) > 1e29) return kInfinity;
    gap += reduced * (value - limit);
  }
  for (std::size_t i = 0; i < rows; ++i) {
    const double violation =
        std::max(lp.getRowLower()[i] - activity[i], activity[i] - lp.getRowUpper()[i]);
    if (violation > kFeasibilityTolerance + kLongSumRounding * magnitude[i]) return kInfinity;
    if (duals[i] != 0)
      gap += duals[i] * (activity[i] - (duals[i] > 0 ? lp.getRowLower() : lp.getRowUpper())[i]);
  }
  return std::max(gap, 0.0);
}

bool LinearProgram::cleanly_optimal() {
  duality_gap_ = simplex_->isProvenOptimal() ? measure_gap() : kInfinity;
  return duality_gap_ <= kSameObjective * std::abs(objective()) + kNegligible;
}

void LinearProgram::run_primal() {
  simplex_->primal();
  iterations_ += simplex_->numberIterations();
}

/// On a badly scaled model Clp calls feasible rows infeasible. This lets every row stretch at a
/// cost, and asks whether duality proves that some must.
bool LinearProgram::confirm_infeasible() const {
  const ClpSimplex& lp = *simplex_;
  for (int j = 0; j < lp.numberColumns(); ++j) {
    if (lp.getColLower()[j] > lp.getColUpper()[j]) return true;
  }
  std::vector<CoinBigIndex> starts{0};
  std::vector<int> rows;
  std::vector<double> signs;
  for (int i = 0; i < lp.numberRows(); ++i) {
    if (lp.getRowLower()[i] > lp.getRowUpper()[i]) return true;
    for (const double sign : {1.0, -1.0}) {
      rows.push_back(i);
      signs.push_back(sign);
      starts.push_back(static_cast<CoinBigIndex>(rows.size()));
    }
  }
  LinearProgram elastic(lp);
  elastic.set_objective({});
  elastic.simplex_->addColumns(static_cast<int>(rows.size()), nullptr, nullptr,
                               std::vector(rows.size(), 1.0).data(), starts.data(), rows.data(),
                               signs.data());
  elastic.simplex_->allSlackBasis(true);
  elastic.optimise();
  elastic.cleanly_optimal();
  return elastic.bound() > lp.primalTolerance();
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
  if (!feasible)
    return infeasible && confirm_infeasible() ? Status::Infeasible : Status::NoSolution;
  run_primal();
  if (simplex_->isProvenDualInfeasible()) return Status::Unbounded;
  cleanly_optimal();  // A gap that is left only lowers the bound.
  return duality_gap_ < kInfinity ? Status::Optimal : Status::NoSolution;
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
  // Clp's dual method can claim optimality with a free column still wanting to move.
  if (simplex_->isProvenOptimal() && !cleanly_optimal()) run_primal();
  if (simplex_->isProvenOptimal() && !cleanly_optimal()) {
    simplex_->scaling(0);
    run_primal();
  }
}

Status LinearProgram::solve(const Deadline& deadline) {
  if (deadline.reached()) return Status::NoSolution;
  const StopHandler handler([deadline] { return deadline.reached(); });
  simplex_->passInEventHandler(&handler);
  optimise();
  if (cleanly_optimal()) return Status::Optimal;
  return deadline.reached() ? Status::NoSolution : classify_failure();
}

std::span<const double> LinearProgram::point() const {
  return {simplex_->getColSolution(), columns()};
}

std::span<const double> LinearProgram::duals() const {
  return {simplex_->getRowPrice(), static_cast<std::size_t>(simplex_->numberRows())};
}

double LinearProgram::objective() const {
  return constant_ + dot(point(), {simplex_->getObjCoefficients(), point().size()});
}

}  // namespace svmip
