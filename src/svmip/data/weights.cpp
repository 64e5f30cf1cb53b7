#include "svmip/data/weights.hpp"

#include <algorithm>
#include <numeric>

namespace svmip {
namespace {

std::vector<double> balanced_factors(const TrainingData& data) {
  std::vector<double> factors(data.classes.size());
  for (std::size_t i = 0; i < data.weights.size(); ++i)
    factors[data.class_of[i]] += data.weights[i];
  const double share =
      std::accumulate(factors.begin(), factors.end(), 0.0) / static_cast<double>(factors.size());
  for (double& factor : factors) factor = share / factor;
  return factors;
}

std::vector<double> listed_factors(const Classes& classes,
                                   const std::vector<std::string>& entries) {
  std::vector<double> factors(classes.size(), 1.0);
  for (const std::string& entry : entries) {
    const std::size_t equals = entry.rfind('=');
    const double factor =
        equals == std::string::npos ? 0 : parse_number(entry.substr(equals + 1)).value_or(0);
    if (!(factor > 0) || !std::isfinite(factor)) {
      throw InputError(
          "`class_weight` {}: write 'balanced', or LABEL=WEIGHT with a positive weight",
          excerpt(entry));
    }
    const std::string label = entry.substr(0, equals);
    const auto named = std::ranges::find(classes.all(), label, &Class::name);
    const std::optional<std::size_t> found =
        named != classes.all().end() ? named - classes.all().begin() : classes.find_listed(label);
    if (!found) {
      throw InputError("`class_weight` {}: no such label; the classes are {}", excerpt(entry),
                       list_some(classes.names()));
    }
    factors[*found] = factor;
  }
  return factors;
}

}  // namespace

double example_weight(const Table& table, std::size_t row, std::size_t column) {
  const double weight = table.columns[column].number(row);
  if (weight >= 0) return weight;
  throw InputError("{}: a weight must be a number, zero or more; correct the cell",
                   table.place(row, column));
}

std::vector<double> fit_class_weights(const TrainingData& data,
                                      const std::vector<std::string>& entries) {
  if (entries.empty()) return {};
  return entries == std::vector<std::string>{"balanced"} ? balanced_factors(data)
                                                         : listed_factors(data.classes, entries);
}

}  // namespace svmip
