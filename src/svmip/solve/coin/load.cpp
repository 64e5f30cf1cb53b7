#include "svmip/solve/coin/load.hpp"

#include <CoinPackedMatrix.hpp>

#include "svmip/base/error.hpp"

namespace svmip {

double coin_entry(double value, std::string_view owner) {
  if (std::abs(value) < 1e20) return value;
  throw InputError(
      "'{}' has a coefficient of {:g}, and Clp takes less than 1e20; rescale the data or the model",
      owner, value);
}

void load_model(const Model& model, ClpSimplex& simplex) {
  std::vector<CoinBigIndex> starts{0};
  std::vector<int> columns;
  std::vector<double> values;
  std::vector<double> row_lower;
  std::vector<double> row_upper;
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    const Row& row = model.rows()[i];
    for (const Term& term : model.terms(row_at(i))) {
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
