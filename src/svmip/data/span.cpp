#include "svmip/data/span.hpp"

#include <Eigen/IterativeLinearSolvers>

#include "svmip/base/numeric.hpp"

namespace svmip {

// Started at 0 and with no preconditioner, every iterate is a sum of rows.
std::vector<double> project_on_span(const SparseMatrix& x, const std::vector<double>& w) {
  using Rows = Eigen::SparseMatrix<double, Eigen::RowMajor, Eigen::Index>;
  Rows rows(static_cast<Eigen::Index>(x.rows()), static_cast<Eigen::Index>(x.columns()));
  for (Eigen::Index i = 0; i < rows.rows(); ++i) {
    const SparseRow row = x.row(static_cast<std::size_t>(i));
    rows.startVec(i);
    for (std::size_t k = 0; k < row.size(); ++k)
      rows.insertBack(i, row.features[k]) = row.values[k];
  }
  rows.finalize();
  const Eigen::Map<const Eigen::VectorXd> given(w.data(), rows.cols());
  const Eigen::VectorXd scores = rows * given;
  Eigen::LeastSquaresConjugateGradient<Rows, Eigen::IdentityPreconditioner> solver(rows);
  solver.setTolerance(kShortSumRounding)
      .setMaxIterations(20 + 4 * std::min(rows.rows(), rows.cols()));
  const Eigen::VectorXd shortest = solver.solve(scores);
  const bool exact = (rows * shortest - scores).norm() <= kLongSumRounding * scores.norm();
  if (!exact || shortest.squaredNorm() >= (1 - kNegligible) * given.squaredNorm()) return w;
  return {shortest.begin(), shortest.end()};
}

}  // namespace svmip
