#include "svmip/formulate/blocks.hpp"

#include <algorithm>

namespace svmip {
namespace {

class SumOfScores final : public Regulariser {
 public:
  SumOfScores(const FeatureSpace& space, std::unique_ptr<Regulariser> inner, std::size_t first)
      : space_(space), inner_(std::move(inner)), first_(first) {}

  void declare(Model& model) const override {
    inner_->declare(model);
    std::vector<Term> terms;
    for (std::size_t i = 0; i < space_.data->size(); ++i) {
      model.add_column({.name = space_.name("fp", i), .cost = 1});
      model.add_column({.name = space_.name("fm", i), .cost = 1});
      terms.clear();
      inner_->append_score(i, 1, terms);
      append_score(i, -1, terms);
      model.add_row({space_.name("f", i), 0, 0}, terms);
    }
  }

  void append_score(std::size_t i, double factor, std::vector<Term>& terms) const override {
    terms.push_back({column_at(first_ + 2 * i), factor});
    terms.push_back({column_at(first_ + 2 * i + 1), -factor});
  }

  [[nodiscard]] Coefficients read(std::span<const double> values) const override { return inner_->read(values); }

  void write(const Coefficients& rule, std::span<double> values) const override {
    inner_->write(rule, values);
    const std::vector<double> f = space_.scores(rule);
    for (std::size_t i = 0; i < f.size(); ++i) {
      values[first_ + 2 * i] = std::max(f[i], 0.0);
      values[first_ + 2 * i + 1] = std::max(-f[i], 0.0);
    }
  }

  [[nodiscard]] double value(const Coefficients& rule) const override { return norm_1(space_.scores(rule)); }
  [[nodiscard]] Coefficients zero() const override { return inner_->zero(); }
  [[nodiscard]] double distance(std::size_t i, std::size_t j) const override { return i == j ? 0 : 1; }

 private:
  const FeatureSpace& space_;
  std::unique_ptr<Regulariser> inner_;
  std::size_t first_;
};

}  // namespace

void declare_weights(const FeatureSpace& space, Model& model) {
  for (std::size_t j = 0; j < space.data->features(); ++j) model.add_column({fmt::format("w_{}", j + 1), -kInfinity});
}

void append_linear_score(const FeatureSpace& space, std::size_t i, double factor, std::vector<Term>& terms) {
  const SparseRow x = space.data->x.row(i);
  for (std::size_t k = 0; k < x.size(); ++k) append_entry(terms, x.features[k], factor * x.values[k]);
}

std::unique_ptr<Regulariser> sum_of_scores(const FeatureSpace& space, std::unique_ptr<Regulariser> inner,
                                           std::size_t inner_columns) {
  return std::make_unique<SumOfScores>(space, std::move(inner), inner_columns);
}

}  // namespace svmip
