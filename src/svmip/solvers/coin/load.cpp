#include "svmip/solvers/coin/load.hpp"

#include <CoinPackedMatrix.hpp>
#include <algorithm>

#include "svmip/base/error.hpp"
#include "svmip/base/numeric.hpp"

namespace svmip {
namespace {

std::vector<double> largest_in_columns(const Model& model) {
  std::vector<double> largest(model.columns().size());
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    for (const Term& term : model.terms(row_at(i)))
      largest[index(term.column)] = std::max(largest[index(term.column)], std::abs(term.value));
  }
  return largest;
}

}  // namespace

double coin_entry(double value, std::string_view owner) {
  if (std::abs(value) < 1e20) return value;
  throw InputError(
      "{} has a coefficient of {:g}, and Clp takes less than 1e20; rescale the data or the model",
      owner.empty() ? "a model that svmip derived" : fmt::format("'{}'", owner), value);
}

void load_model(const Model& model, ClpSimplex& simplex) {
  std::vector<CoinBigIndex> starts{0};
  std::vector<int> columns;
  std::vector<double> values;
  std::vector<double> row_lower;
  std::vector<double> row_upper;
  const std::vector<double> in_column = largest_in_columns(model);
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    const Row& row = model.rows()[i];
    double in_row = 0;
    for (const Term& term : model.terms(row_at(i))) in_row = std::max(in_row, std::abs(term.value));
    for (const Term& term : model.terms(row_at(i))) {
      // An entry that is tiny under any scaling of its row or column would only spoil Clp's.
      if (std::abs(term.value) <
          kSmallestEntry * std::min({1.0, in_row, in_column[index(term.column)]}))
        continue;
      columns.push_back(static_cast<int>(term.column));
      values.push_back(coin_entry(term.value, row.name));
    }
    starts.push_back(static_cast<CoinBigIndex>(values.size()));
    row_lower.push_back(coin_bound(row.lower));
    row_upper.push_back(coin_bound(row.upper));
  }
  std::vector<double> lower;
  std::vector<double> upper;
  std::vector<double> costs;
  for (const Column& column : model.columns()) {
    lower.push_back(coin_bound(column.lower));
    upper.push_back(coin_bound(column.upper));
    costs.push_back(coin_entry(column.cost, column.name));
  }
  const CoinPackedMatrix matrix(false, static_cast<int>(costs.size()),
                                static_cast<int>(row_lower.size()), starts.back(), values.data(),
                                columns.data(), starts.data(), nullptr);
  simplex.setLogLevel(0);
  simplex.loadProblem(matrix, lower.data(), upper.data(), costs.data(), row_lower.data(),
                      row_upper.data());
}

}  // namespace svmip
