// GSVM2: the sum of |f(x_i)| (Mangasarian; Hess and Brooks, 2015). Rows f_i set f(x_i) = fp_i -
// fm_i, and those columns carry the cost. f itself is free: ap_i - am_i is alpha_i, or under the
// linear kernel wp_j - wm_j is w_j. Nothing bounds these, and Cbc goes wrong on free columns.
#include <algorithm>

#include "svmip/problem/blocks.hpp"

namespace svmip {
namespace {

class Gsvm2 final : public Regulariser {
 public:
  explicit Gsvm2(const FeatureSpace& space)
      : space_(space),
        linear_(space.kernel.is_linear()),
        unknowns_(linear_ ? space.data->features() : space.data->size()) {}

  void declare(Model& model) const override {
    for (std::size_t j = 0; j < unknowns_; ++j) {
      model.add_column({linear_ ? fmt::format("wp_{}", j + 1) : space_.name("ap", j)});
      model.add_column({linear_ ? fmt::format("wm_{}", j + 1) : space_.name("am", j)});
    }
    const Dataset& data = *space_.data;
    std::vector<Term> terms;
    for (std::size_t i = 0; i < data.size(); ++i) {
      model.add_column({.name = space_.name("fp", i), .cost = 1});
      model.add_column({.name = space_.name("fm", i), .cost = 1});
      terms.clear();
      if (linear_) {
        const SparseRow x = data.x.row(i);
        for (std::size_t k = 0; k < x.size(); ++k)
          append_difference(terms, std::size_t{2} * x.features[k], x.values[k]);
      } else {
        for (std::size_t j = 0; j < unknowns_; ++j)
          append_difference(terms, 2 * j, data.y[j] * space_.gram()(i, j));
      }
      append_score(i, -1, terms);
      model.add_row({space_.name("f", i), 0, 0}, terms);
    }
  }

  void append_score(std::size_t i, double factor, std::vector<Term>& terms) const override {
    append_difference(terms, 2 * (unknowns_ + i), factor);
  }

  [[nodiscard]] Coefficients read(std::span<const double> values) const override {
    Coefficients rule;
    for (std::size_t j = 0; j < unknowns_; ++j)
      (linear_ ? rule.w : rule.alpha).push_back(read_difference(values, 2 * j));
    return rule;
  }

  void write(const Coefficients& rule, std::span<double> values) const override {
    for (std::size_t j = 0; j < unknowns_; ++j)
      write_difference(values, 2 * j, (linear_ ? rule.w : rule.alpha)[j]);
    const std::vector<double> f = space_.scores(rule);
    for (std::size_t i = 0; i < f.size(); ++i) write_difference(values, 2 * (unknowns_ + i), f[i]);
  }

  [[nodiscard]] double value(const Coefficients& rule) const override {
    return norm_1(space_.scores(rule));
  }
  [[nodiscard]] Coefficients zero() const override {
    return read(std::vector<double>(2 * unknowns_));
  }
  [[nodiscard]] double distance(std::size_t i, std::size_t j) const override {
    return i == j ? 0 : 1;
  }
  [[nodiscard]] std::vector<double> largest_weights(double /*budget*/) const override { return {}; }
  [[nodiscard]] double largest_score(double budget) const override { return budget; }

  void confine_weight(std::size_t j, const Interval& interval, Model& model) const override {
    Column& plus = model.column(column_at(2 * j));
    Column& minus = model.column(column_at(2 * j + 1));
    plus.lower = std::max(interval.lower, 0.0);
    plus.upper = std::max(interval.upper, 0.0);
    minus.lower = std::max(0 - interval.upper, 0.0);
    minus.upper = std::max(0 - interval.lower, 0.0);
  }

 private:
  const FeatureSpace& space_;
  bool linear_;
  std::size_t unknowns_;
};

}  // namespace

std::unique_ptr<Regulariser> make_gsvm2(const FeatureSpace& space,
                                        const std::vector<double>& /*costs*/) {
  return std::make_unique<Gsvm2>(space);
}

}  // namespace svmip
