#include "svmip/problem/feature_space.hpp"

#include "svmip/base/numeric.hpp"
#include "svmip/data/quick_rows.hpp"

namespace svmip {

FeatureSpace::FeatureSpace(std::shared_ptr<const Dataset> examples, const Kernel& chosen,
                           KernelMeans allowed)
    : data(std::move(examples)), kernel(chosen), means(allowed) {
  for (std::size_t i = 0; i < data->size() && kernel.type == KernelType::Polynomial; ++i)
    kernel.require_finite(diagonal(i));
}

const Matrix& FeatureSpace::gram() const {
  if (kernel.is_linear() || gram_rows_ > 0) return gram_;
  const std::scoped_lock lock(making_);
  if (gram_rows_ == 0) gram_ = gram_matrix(kernel, data->x);
  gram_rows_ = gram_.rows();
  return gram_;
}

double FeatureSpace::diagonal(std::size_t i) const {
  if (kernel.type == KernelType::Rbf) return 1;
  return has_gram() ? gram_(i, i) : kernel(data->x.row(i), data->x.row(i));
}

std::vector<double> FeatureSpace::scores(const Coefficients& rule, Terms terms) const {
  if (!kernel.is_linear()) return kernel_sums(rule.alpha, 0, terms);
  std::vector<double> f(data->size());
  for (std::size_t i = 0; i < f.size(); ++i) {
    const SparseRow x = data->x.row(i);
    if (terms == Terms::Signed) f[i] = x.dot(rule.w);
    for (std::size_t k = 0; k < x.size() && terms == Terms::Sizes; ++k)
      f[i] += std::abs(x.values[k] * rule.w[x.features[k]]);
  }
  return f;
}

std::vector<double> FeatureSpace::kernel_sums(std::span<const double> alpha, std::size_t first,
                                              Terms terms) const {
  std::vector<double> f(data->size() - first);
  std::vector<SparseRow> support;
  std::vector<double> factors;
  for (std::size_t i = 0; i < alpha.size() && !f.empty(); ++i) {
    if (alpha[i] == 0) continue;
    if (has_gram() && terms == Terms::Signed) {
      add_scaled(f, data->y[i] * alpha[i], gram_.row(i).subspan(first));
    } else {
      support.push_back(data->x.row(i));
      factors.push_back(data->y[i] * alpha[i]);
    }
  }
  if (support.empty()) return f;
  const std::vector<SparseRow> rows = data->x.all_rows();
  return KernelPanel(kernel, support, data->features(), means.threads)
      .sums(std::span(rows).subspan(first), factors, terms);
}

std::vector<double> FeatureSpace::combine(std::span<const double> alpha) const {
  std::vector<double> w(data->features());
  for (std::size_t i = 0; i < alpha.size(); ++i) {
    if (alpha[i] != 0) quick_add(w, sign_of(i) * alpha[i], generators().row(i));
  }
  return w;
}

std::string FeatureSpace::name(std::string_view role, std::size_t example) const {
  return fmt::format("{}_{}", role, number(data->ids[example]));
}

}  // namespace svmip
