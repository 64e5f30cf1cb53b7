#include "svmip/problem/regulariser.hpp"

namespace svmip {

std::vector<double> FeatureSpace::scores(const Coefficients& rule) const {
  std::vector<double> f(data->size());
  for (std::size_t i = 0; i < f.size(); ++i) {
    if (kernel.is_linear()) {
      f[i] = data->x.row(i).dot(rule.w);
    } else if (rule.alpha[i] != 0) {
      add_scaled(f, data->y[i] * rule.alpha[i], gram.row(i));
    }
  }
  return f;
}

std::vector<double> FeatureSpace::combine(std::span<const double> alpha) const {
  std::vector<double> w(data->features());
  for (std::size_t i = 0; i < alpha.size(); ++i) {
    if (alpha[i] != 0) data->x.row(i).add_to(w, data->y[i] * alpha[i]);
  }
  return w;
}

std::string FeatureSpace::name(std::string_view role, std::size_t example) const {
  return fmt::format("{}_{}", role, number(data->ids[example]));
}

}  // namespace svmip
