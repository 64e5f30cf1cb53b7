// The dual of lpsvm and linfsvm in Clp. Each example is a column alpha_i from 0 to its cost, and
// comes in only once its margin is missed. Row j holds v_j, the sum of y_i alpha_i x_ij, and the
// next row the sum of y_i alpha_i. The duals of those rows are -w and -b.
#include <algorithm>

#include "svmip/hinge/duality.hpp"
#include "svmip/hinge/hinge_fitter.hpp"
#include "svmip/solvers/coin/linear_program.hpp"

namespace svmip {
namespace {

/// Columns come in at most this many at a time, or as many as there are already.
constexpr std::size_t kBatch = 2000;

Model rows_of_dual(Norm norm, std::size_t features) {
  Model model;
  std::vector<Term> sizes;
  for (std::size_t j = 0; j < features; ++j) {
    if (norm == Norm::L1) {
      model.add_row({"", -1, 1}, {});
      continue;
    }
    const ColumnId plus = model.add_column({"", 0, 1});
    const ColumnId minus = model.add_column({"", 0, 1});
    model.add_row({"", 0, 0}, std::array{Term{plus, -1}, Term{minus, 1}});
    sizes.insert(sizes.end(), {{plus, 1}, {minus, 1}});
  }
  model.add_row({"", 0, 0}, {});
  if (norm == Norm::LInfinity) model.add_row({"", -kInfinity, 1}, sizes);
  return model;
}

class DualLpFitter final : public HingeFitter {
 public:
  explicit DualLpFitter(const Problem& problem)
      : problem_(problem),
        data_(problem.data()),
        program_(rows_of_dual(problem.norm(), data_.features())),
        rule_(problem.regulariser().zero()) {}

  std::optional<Fit> fit(std::span<const double> costs, const Deadline& deadline) override {
    columns_.resize(costs.size());
    for (std::size_t i = 0; i < costs.size(); ++i) {
      if (const auto column = columns_[i]) program_.set_bounds(*column, {0, costs[i]});
    }
    const double before = program_.iterations();
    admit_missed(costs);
    std::optional<Fit> result;
    do {
      work_ += 20 * static_cast<double>(data_.x.nonzeros());
      if (program_.solve(deadline) != Status::Optimal) break;
      result = read(costs);
    } while (admit_missed(costs));

    const double iterations = program_.iterations() - before;
    work_ += iterations * static_cast<double>(4 * data_.x.nonzeros() + 100 * data_.features());
    if (result) result->iterations = static_cast<std::size_t>(iterations);
    return result;
  }

  [[nodiscard]] double work() const override { return work_; }

 private:
  bool admit_missed(std::span<const double> costs) {
    std::vector<std::size_t> missed;
    for (std::size_t i = 0; i < costs.size(); ++i) {
      if (!columns_[i] && costs[i] > 0 && data_.y[i] * (data_.x.row(i).dot(rule_.w) + rule_.b) < 1)
        missed.push_back(i);
    }
    // An odd stride takes from both classes when the labels alternate.
    const std::size_t stride = (missed.size() / std::max(kBatch, loaded_)) | 1U;
    SparseMatrix entries;
    std::vector<Column> added;
    for (std::size_t k = 0; k < missed.size(); k += stride) {
      const std::size_t i = missed[k];
      const SparseRow x = data_.x.row(i);
      for (std::size_t at = 0; at < x.size(); ++at)
        entries.push(x.features[at], data_.y[i] * x.values[at]);
      entries.push(data_.features(), data_.y[i]);
      entries.end_row();
      columns_[i] = column_at(program_.columns() + added.size());
      added.push_back({"", 0, costs[i], -1});
    }
    program_.add_columns(added, entries);
    loaded_ += added.size();
    return !added.empty();
  }

  Fit read(std::span<const double> costs) {
    const std::span<const double> duals = program_.duals();
    for (std::size_t j = 0; j < rule_.w.size(); ++j) rule_.w[j] = 0 - duals[j];
    rule_.b = 0 - duals[rule_.w.size()];
    std::vector<double> alpha(costs.size());
    for (std::size_t i = 0; i < costs.size(); ++i) {
      if (const auto column = columns_[i])
        alpha[i] = std::clamp(program_.point()[index(*column)], 0.0, costs[i]);
    }
    return {rule_, dual_bound(problem_.space(), problem_.norm(), alpha), alpha};
  }

  Problem problem_;
  const Dataset& data_;
  LinearProgram program_;
  Coefficients rule_;
  std::vector<std::optional<ColumnId>> columns_;
  std::size_t loaded_ = 0;
  double work_ = 0;
};

}  // namespace

std::unique_ptr<HingeFitter> make_dual_lp_fitter(const Problem& problem) {
  return std::make_unique<DualLpFitter>(problem);
}

}  // namespace svmip
