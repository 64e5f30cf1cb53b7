// The dual of lpsvm and linfsvm in Clp, on the examples and features that do not rest. Those that
// then want to move come in, and it is solved again (Dedieu, Mazumder and Wang, 2022).
#include <algorithm>
#include <utility>

#include "svmip/hinge/hinge_fitter.hpp"
#include "svmip/hinge/lp_point.hpp"
#include "svmip/solvers/coin/linear_program.hpp"

namespace svmip {
namespace {

/// After this few changes of cost, the last basis is the best start.
constexpr std::size_t kFewNewCosts = 10;

/// A row holds v_j for each chosen feature, and the next the sum of y_i alpha_i. Their duals are -w
/// and -b. Under L-infinity, two columns split each such v_j, and a last row sums their sizes and
/// what the resting weights make of theirs.
///
/// Each chosen example is a column. Those that rest at their costs share one more, from 0 to 1, so
/// that there is always a solution.
class RestrictedDual {
 public:
  RestrictedDual(const Problem& problem, std::span<const double> costs, const LpPoint& point,
                 const std::vector<bool>& examples, const std::vector<bool>& features)
      : data_(problem.data()),
        costs_(costs),
        l1_(problem.norm() == Norm::L1),
        rows_of_(features.size(), kResting),
        shares_(point.shares(features)) {
    for (std::size_t j = 0; j < features.size(); ++j) {
      if (!features[j]) continue;
      rows_of_[j] = features_.size();
      features_.push_back(j);
    }
    for (std::size_t i = 0; i < costs.size(); ++i) {
      if (examples[i] || point.alpha[i] > 0) (examples[i] ? examples_ : held_).push_back(i);
    }
    program_.emplace(rows_and_splits(point));
    add_examples(point);
    program_->start_from(columns_, rows_);
    program_->limit_iterations(1000 + 20 * (columns_.size() + rows_.size()));
  }

  /// False, with the point unchanged, if Clp did not finish.
  bool solve(LpPoint& point, const Deadline& deadline) {
    if (program_->solve(deadline) != Status::Optimal) return false;
    const std::span<const double> duals = program_->duals();
    const double largest = l1_ ? 0 : -duals.back();
    for (std::size_t j = 0; j < shares_.size(); ++j) {
      point.free[j] = rows_of_[j] != kResting;
      point.rule.w[j] = 0 + (point.free[j] ? -duals[rows_of_[j]] : shares_[j] * largest);
    }
    point.rule.b = 0 - duals[features_.size()];
    const std::span<const double> values = program_->point().subspan(splits());
    for (std::size_t k = 0; k < examples_.size(); ++k) {
      point.alpha[examples_[k]] = std::clamp(values[k], 0.0, costs_[examples_[k]]);
      point.on_margin[examples_[k]] = false;
    }
    for (const std::size_t i : held_)
      point.alpha[i] = costs_[i] * std::clamp(values.back(), 0.0, 1.0);
    const auto [columns, rows] = program_->basis();
    for (const ColumnId column : columns) {
      if (index(column) < splits()) {
        point.free[features_[index(column) / 2]] = false;
      } else if (index(column) - splits() < examples_.size()) {
        point.on_margin[examples_[index(column) - splits()]] = true;
      }
    }
    for (const RowId row : rows) {
      if (index(row) >= features_.size()) continue;
      point.free[features_[index(row)]] = false;
      point.rule.w[features_[index(row)]] = 0;
    }
    return true;
  }

  [[nodiscard]] double iterations() const { return program_->iterations(); }
  [[nodiscard]] double work() const {
    return (iterations() + 50) * static_cast<double>(4 * nonzeros_ + 100 * rows_.size());
  }

 private:
  static constexpr std::size_t kResting = SIZE_MAX;

  [[nodiscard]] std::size_t splits() const { return l1_ ? 0 : 2 * features_.size(); }

  Model rows_and_splits(const LpPoint& point) {
    Model model;
    std::vector<Term> sizes;
    for (const std::size_t j : features_) {
      const bool positive = point.rule.w[j] > 0;
      if (l1_) {
        model.add_row({"", -1, 1}, {});
        rows_.push_back(!point.free[j] ? Standing::Basic
                        : positive     ? Standing::AtUpper
                                       : Standing::AtLower);
        continue;
      }
      const ColumnId plus = model.add_column({"", 0, 1});
      const ColumnId minus = model.add_column({"", 0, 1});
      model.add_row({"", 0, 0}, std::array{Term{plus, -1}, Term{minus, 1}});
      sizes.insert(sizes.end(), {{plus, 1}, {minus, 1}});
      rows_.push_back(Standing::AtLower);
      for (const bool side : {true, false})
        columns_.push_back(!point.free[j] && positive == side ? Standing::Basic
                                                              : Standing::AtLower);
    }
    model.add_row({"", 0, 0}, {});
    if (!l1_) model.add_row({"", -kInfinity, 1}, sizes);
    rows_.resize(model.rows().size(), Standing::AtUpper);
    return model;
  }

  void add_examples(const LpPoint& point) {
    SparseMatrix entries;
    std::vector<Column> added;
    const auto add = [&](SparseRow x, double factor, double label, const Column& column) {
      for (std::size_t k = 0; k < x.size(); ++k) {
        if (const std::size_t row = rows_of_[x.features[k]]; row != kResting)
          entries.push(row, factor * x.values[k]);
      }
      entries.push(features_.size(), label);
      if (!l1_) entries.push(features_.size() + 1, factor * x.dot(shares_));
      entries.end_row();
      added.push_back(column);
    };
    for (const std::size_t i : examples_) {
      add(data_.x.row(i), data_.y[i], data_.y[i], {"", 0, costs_[i], -1});
      columns_.push_back(point.on_margin[i]               ? Standing::Basic
                         : 2 * point.alpha[i] > costs_[i] ? Standing::AtUpper
                                                          : Standing::AtLower);
    }
    std::vector<double> sum(shares_.size());
    double label = 0;
    double cost = 0;
    for (const std::size_t i : held_) {
      data_.x.row(i).add_to(sum, data_.y[i] * costs_[i]);
      label += data_.y[i] * costs_[i];
      cost += costs_[i];
    }
    SparseMatrix held;
    for (std::size_t j = 0; j < sum.size(); ++j) held.push(j, sum[j]);
    held.end_row();
    add(held.row(0), 1, label, {"", 0, 1, -cost});
    columns_.push_back(Standing::AtUpper);
    program_->add_columns(added, entries);
    nonzeros_ = entries.nonzeros();
  }

  const Dataset& data_;
  std::span<const double> costs_;
  bool l1_;
  std::vector<std::size_t> features_;
  std::vector<std::size_t> rows_of_;
  std::vector<double> shares_;  // Of the largest weight, for the features that rest.
  std::vector<std::size_t> examples_;
  std::vector<std::size_t> held_;
  std::vector<Standing> columns_;
  std::vector<Standing> rows_;
  std::optional<LinearProgram> program_;
  std::size_t nonzeros_ = 0;
};

class DualLpFitter final : public HingeFitter {
 public:
  explicit DualLpFitter(const Problem& problem) : problem_(problem), point_(problem) {}

  bool start_from(const Hint& earlier) override {
    if (earlier.multipliers.empty()) return false;
    point_.rule = earlier.rule;
    point_.alpha = earlier.multipliers;
    for (std::size_t j = 0; j < point_.free.size(); ++j) point_.free[j] = point_.rule.w[j] != 0;
    point_.on_margin.assign(point_.alpha.size(), true);
    return true;
  }

  std::optional<Fit> fit(std::span<const double> costs, const Deadline& deadline) override {
    const Approach start = take_costs(costs) > kFewNewCosts
                               ? approach_optimum(problem_, costs, point_, deadline)
                               : Approach{};
    work_ += start.work;
    Fit result;
    double least = kInfinity;
    const auto keep = [&] {
      if (point_.stretch.objective <= least * (1 + kNegligible)) {
        result.rule = point_.rule.times(point_.stretch.factor);
        least = point_.stretch.objective;
      }
      if (point_.bound >= result.bound * (1 - kNegligible))
        std::tie(result.bound, result.multipliers) = std::tie(point_.bound, point_.alpha);
    };
    keep();
    if (start.is_enough) return result;
    std::vector<bool> examples(costs.size());
    for (std::size_t i = 0; i < costs.size(); ++i)
      examples[i] = point_.alpha[i] > 0 && point_.alpha[i] < costs[i];
    std::vector<bool> features(point_.free.size());
    for (bool first = true; (admit(costs, examples, features) > 0 || first) && !deadline.reached();
         first = false) {
      RestrictedDual dual(problem_, costs, point_, examples, features);
      const bool solved = dual.solve(point_, deadline);
      work_ += dual.work() + 10 * static_cast<double>(problem_.data().x.nonzeros());
      result.iterations += static_cast<std::size_t>(dual.iterations());
      if (!solved) break;
      point_.survey(problem_, costs);
      keep();
    }
    if (least == kInfinity) return std::nullopt;
    return result;
  }

  [[nodiscard]] double work() const override { return work_; }

 private:
  /// Returns how many have changed.
  std::size_t take_costs(std::span<const double> costs) {
    std::size_t changes = 0;
    costs_.resize(costs.size());
    point_.alpha.resize(costs.size());
    point_.on_margin.resize(costs.size());
    for (std::size_t i = 0; i < costs.size(); ++i) {
      changes += std::exchange(costs_[i], costs[i]) != costs[i] ? 1 : 0;
      double& alpha = point_.alpha[i];
      alpha = point_.on_margin[i] || alpha == 0 ? std::min(alpha, costs[i]) : costs[i];
    }
    point_.survey(problem_, costs);
    return changes;
  }

  /// Returns how many of the new ones want to move.
  std::size_t admit(std::span<const double> costs, std::vector<bool>& examples,
                    std::vector<bool>& features) const {
    const auto rank = static_cast<std::size_t>(std::ranges::count(point_.on_margin, true));
    const auto grow = [&](const std::vector<double>& slacks, std::vector<bool>& chosen) {
      std::size_t moving = 0;
      for (std::size_t k = 0; k < slacks.size(); ++k)
        moving += !chosen[k] && slacks[k] < 0 && slacks[k] > -kInfinity ? 1 : 0;
      const auto most = static_cast<std::size_t>(std::ranges::count(chosen, true)) + rank;
      return choose_least(slacks, std::min(moving, most) + rank / 4 + 100, chosen);
    };
    return grow(point_.example_slacks(costs), examples) +
           grow(point_.feature_slacks(problem_.norm()), features);
  }

  Problem problem_;
  LpPoint point_;
  std::vector<double> costs_;
  double work_ = 0;
};

}  // namespace

std::unique_ptr<HingeFitter> make_dual_lp_fitter(const Problem& problem) {
  return std::make_unique<DualLpFitter>(problem);
}

}  // namespace svmip
