// Norms of w, where f(x) = w'x. Columns: w_j, then abs_j >= |w_j| for L1 or t >= |w_j| for
// L-infinity. Each distance is the dual norm of x_i - x_j.
#include <algorithm>

#include "svmip/problem/blocks.hpp"

namespace svmip {
namespace {

class WeightNorm : public Regulariser {
 public:
  explicit WeightNorm(const FeatureSpace& space) : space_(space) {}

  void declare(Model& model) const override { declare_weights(space_, model); }
  void append_score(std::size_t i, double factor, std::vector<Term>& terms) const override {
    append_linear_score(space_, i, factor, terms);
  }
  [[nodiscard]] Coefficients read(std::span<const double> values) const override {
    return {.w = std::vector<double>(values.data(), values.data() + features())};
  }
  void write(const Coefficients& rule, std::span<double> values) const override {
    std::ranges::copy(rule.w, values.begin());
  }
  [[nodiscard]] Coefficients zero() const override {
    return {.w = std::vector<double>(features())};
  }
  [[nodiscard]] std::vector<double> largest_weights(double budget) const override {
    std::vector<double> limits(features(), radius(budget));
    return limits;
  }
  [[nodiscard]] double largest_score(double budget) const override {
    return largest_linear_score(space_, largest_weights(budget));
  }

 protected:
  [[nodiscard]] std::size_t features() const { return space_.data->features(); }

  /// Folds |x_i - x_j|, feature by feature.
  template <typename Fold>
  [[nodiscard]] double fold_difference(std::size_t i, std::size_t j, Fold fold) const {
    double result = 0;
    for_each_pair(space_.data->x.row(i), space_.data->x.row(j),
                  [&](double a, double b) { result = fold(result, std::abs(a - b)); });
    return result;
  }

  static void bound_size(Model& model, std::size_t feature, ColumnId size) {
    model.add_row({fmt::format("wpos_{}", feature + 1), 0},
                  std::array{Term{column_at(feature), -1}, Term{size, 1}});
    model.add_row({fmt::format("wneg_{}", feature + 1), 0},
                  std::array{Term{column_at(feature), 1}, Term{size, 1}});
  }

 private:
  const FeatureSpace& space_;
};

class L2Norm final : public WeightNorm {
 public:
  using WeightNorm::WeightNorm;

  void declare(Model& model) const override {
    WeightNorm::declare(model);
    std::vector<QuadraticTerm> identity;
    for (std::size_t j = 0; j < features(); ++j)
      identity.push_back({column_at(j), column_at(j), 1});
    model.set_quadratic(std::move(identity));
  }
  [[nodiscard]] double value(const Coefficients& rule) const override {
    return dot(rule.w, rule.w) / 2;
  }
  [[nodiscard]] double distance(std::size_t i, std::size_t j) const override {
    return std::sqrt(fold_difference(i, j, [](double sum, double gap) { return sum + gap * gap; }));
  }
  [[nodiscard]] double radius(double budget) const override { return std::sqrt(2 * budget); }
};

class L1Norm final : public WeightNorm {
 public:
  using WeightNorm::WeightNorm;

  void declare(Model& model) const override {
    WeightNorm::declare(model);
    for (std::size_t j = 0; j < features(); ++j) {
      bound_size(model, j, model.add_column({.name = fmt::format("abs_{}", j + 1), .cost = 1}));
    }
  }
  void write(const Coefficients& rule, std::span<double> values) const override {
    WeightNorm::write(rule, values);
    for (std::size_t j = 0; j < features(); ++j) values[features() + j] = std::abs(rule.w[j]);
  }
  [[nodiscard]] double value(const Coefficients& rule) const override { return norm_1(rule.w); }
  [[nodiscard]] double distance(std::size_t i, std::size_t j) const override {
    return fold_difference(i, j, [](double most, double gap) { return std::max(most, gap); });
  }
};

class LInfinityNorm final : public WeightNorm {
 public:
  using WeightNorm::WeightNorm;

  void declare(Model& model) const override {
    WeightNorm::declare(model);
    const ColumnId largest = model.add_column({.name = "t", .cost = 1});
    for (std::size_t j = 0; j < features(); ++j) bound_size(model, j, largest);
  }
  void write(const Coefficients& rule, std::span<double> values) const override {
    WeightNorm::write(rule, values);
    values[features()] = value(rule);
  }
  [[nodiscard]] double value(const Coefficients& rule) const override { return norm_inf(rule.w); }
  [[nodiscard]] double distance(std::size_t i, std::size_t j) const override {
    return fold_difference(i, j, std::plus{});
  }
};

}  // namespace

std::unique_ptr<Regulariser> make_l2(const FeatureSpace& space,
                                     const std::vector<double>& /*costs*/) {
  return std::make_unique<L2Norm>(space);
}

std::unique_ptr<Regulariser> make_l1(const FeatureSpace& space,
                                     const std::vector<double>& /*costs*/) {
  return std::make_unique<L1Norm>(space);
}

std::unique_ptr<Regulariser> make_l_infinity(const FeatureSpace& space,
                                             const std::vector<double>& /*costs*/) {
  return std::make_unique<LInfinityNorm>(space);
}

}  // namespace svmip
