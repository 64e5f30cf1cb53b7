#include "svmip/data/twonorm.hpp"

#include <cmath>
#include <random>

#include "svmip/base/error.hpp"
#include "svmip/data/preprocessing.hpp"

namespace svmip {

Dataset generate_twonorm(const TwonormOptions& options) {
  const auto n = static_cast<double>(options.examples);
  const double outliers = std::round(options.outliers * n);
  if (options.features == 0 || !(options.outliers >= 0) || n - outliers < 2) {
    throw InputError(
        "twonorm needs a feature or more, and two or more examples that are not outliers; raise "
        "`examples` "
        "or `features`, or give `outliers` as a share from 0 to below 1");
  }
  require_room(n * static_cast<double>(options.features), "this data set",
               Message("lower `examples` or `features`"));
  const double unit = 1 / std::sqrt(static_cast<double>(options.features));
  std::mt19937_64 random(options.seed);
  std::normal_distribution<double> normal;
  Dataset data;
  std::vector<double> values(options.features);
  for (std::size_t i = 0; i < options.examples; ++i) {
    const bool outlier = static_cast<double>(i) >= n - outliers;
    const double label = outlier || i % 2 == 0 ? 1 : -1;
    const double mean = (outlier ? 10 : 1 - label) * unit;
    const double deviation = outlier ? std::sqrt(0.001) : 1;
    for (double& value : values) value = mean + deviation * normal(random);
    data.add(values, label);
  }
  return data;
}

}  // namespace svmip
