#include "svmip/spatial/gram/gram_problem.hpp"

namespace svmip {
namespace {

/// The intercept takes up any shift, and products of shorter rows keep more digits. A feature with
/// zeros is left as it is, so that sparse data stays sparse.
SparseMatrix centred_rows(const SparseMatrix& x) {
  std::vector<double> sums(x.columns());
  std::vector<std::size_t> counts(x.columns());
  for (const SparseRow& row : x.all_rows()) {
    row.add_to(sums, 1);
    for (const std::uint32_t j : row.features) ++counts[j];
  }
  SparseMatrix result(x.columns());
  for (const SparseRow& row : x.all_rows()) {
    for (std::size_t k = 0; k < row.size(); ++k) {
      const std::uint32_t j = row.features[k];
      result.push(
          j, row.values[k] - (counts[j] == x.rows() ? sums[j] / static_cast<double>(x.rows()) : 0));
    }
    result.end_row();
  }
  return result;
}

}  // namespace

GramProblem::GramProblem(Problem given)
    : problem(std::move(given)),
      net(net_costs(problem)),
      labels(problem.data().y),
      linear_(problem.linear()
                  ? std::make_shared<Matrix>(gram_matrix({}, centred_rows(problem.data().x)))
                  : nullptr),
      gram_(linear_ ? linear_.get() : &problem.space().gram()),
      zeros_(size()) {
  std::size_t widest = 0;
  for (std::size_t i = 0; i < size(); ++i) {
    squares.push_back(row(i)[i]);
    lengths.push_back(std::sqrt(squares.back()));
    widest = std::max(widest, problem.data().x.row(i).size());
  }
  for (std::vector<double>* values : {&net.costs, &squares, &lengths}) values->push_back(0);
  labels.push_back(1);
  const Kernel& kernel = problem.space().kernel;
  const int power = kernel.type == KernelType::Polynomial ? kernel.degree : 1;
  roundings = static_cast<double>(2 * widest + 4) * power + static_cast<double>(size() + 8);
}

std::vector<Interval> GramProblem::root(double objective) const {
  const double radius = problem.regulariser().radius(objective) * (1 + kNegligible);
  const double intercept =
      std::max(2.0, -problem.loss().outlier_margin()) + radius * norm_inf(lengths);
  std::vector<Interval> margins;
  margins.reserve(lengths.size());
  for (const double length : lengths)
    margins.push_back({-intercept - radius * length, intercept + radius * length});
  return margins;
}

}  // namespace svmip
