// Regularisers of alpha, where f(x) = sum of y_j alpha_j K(x_j, x) (Hess and Brooks, 2015).
// Columns: alpha_i, or ap_i - am_i for GSVM1. Under the linear kernel, w_j and the rows
// link_j: w = sum of y_i alpha_i x_i come first, which keeps the model at O(nd) nonzeros.
#include <algorithm>

#include "svmip/problem/blocks.hpp"

namespace svmip {
namespace {

class Expansion : public Regulariser {
 public:
  explicit Expansion(const FeatureSpace& space) : space_(space) {}

  void declare(Model& model) const override {
    if (linear()) declare_weights(space_, model);
    for (std::size_t i = 0; i < size(); ++i) declare_alpha(i, model);
    if (!linear()) return;
    std::vector<std::vector<Term>> links(first());
    for (std::size_t i = 0; i < size(); ++i) {
      const SparseRow x = data().x.row(i);
      for (std::size_t k = 0; k < x.size(); ++k)
        append_alpha(i, -data().y[i] * x.values[k], links[x.features[k]]);
    }
    for (std::size_t j = 0; j < links.size(); ++j) {
      links[j].insert(links[j].begin(), {column_at(j), 1});
      model.add_row({fmt::format("link_{}", j + 1), 0, 0}, links[j]);
    }
  }

  void append_score(std::size_t i, double factor, std::vector<Term>& terms) const override {
    if (linear()) return append_linear_score(space_, i, factor, terms);
    for (std::size_t j = 0; j < size(); ++j)
      append_alpha(j, factor * data().y[j] * space_.gram()(i, j), terms);
  }

  [[nodiscard]] Coefficients read(std::span<const double> values) const override {
    Coefficients rule;
    for (std::size_t i = 0; i < size(); ++i) rule.alpha.push_back(read_alpha(i, values));
    if (linear()) rule.w = space_.combine(rule.alpha);
    return rule;
  }

  void write(const Coefficients& rule, std::span<double> values) const override {
    std::ranges::copy(rule.w, values.begin());
    for (std::size_t i = 0; i < size(); ++i) write_alpha(i, rule.alpha[i], values);
  }

  [[nodiscard]] Coefficients zero() const override {
    return {std::vector<double>(first()), std::vector<double>(space_.generators().rows())};
  }

  [[nodiscard]] std::vector<double> largest_weights(double budget) const override {
    std::vector<std::vector<double>> columns(first());
    for (std::size_t i = 0; i < size() && linear(); ++i) {
      const SparseRow x = data().x.row(i);
      for (std::size_t k = 0; k < x.size(); ++k) columns[x.features[k]].push_back(x.values[k]);
    }
    std::vector<double> limits;
    limits.reserve(columns.size());
    for (const std::vector<double>& column : columns)
      limits.push_back(largest_product(column, 1, budget));
    return limits;
  }

  [[nodiscard]] double largest_score(double budget) const override {
    if (linear()) return largest_linear_score(space_, largest_weights(budget));
    double largest = 0;
    for (std::size_t i = 0; i < size(); ++i)
      largest =
          std::max(largest, largest_product(space_.gram().row(i), space_.gram()(i, i), budget));
    return largest;
  }

 protected:
  /// The most that |f(x)| can be within the budget, given K(x_i, x) for each i and K(x, x).
  [[nodiscard]] virtual double largest_product(std::span<const double> kernel, double self,
                                               double budget) const = 0;
  virtual void declare_alpha(std::size_t i, Model& model) const = 0;
  virtual void append_alpha(std::size_t i, double factor, std::vector<Term>& terms) const {
    append_entry(terms, first() + i, factor);
  }
  [[nodiscard]] virtual double read_alpha(std::size_t i, std::span<const double> values) const {
    return values[first() + i];
  }
  virtual void write_alpha(std::size_t i, double alpha, std::span<double> values) const {
    values[first() + i] = alpha;
  }

  [[nodiscard]] const FeatureSpace& space() const { return space_; }
  [[nodiscard]] const Dataset& data() const { return *space_.data; }
  [[nodiscard]] bool linear() const { return space_.kernel.is_linear(); }
  [[nodiscard]] std::size_t size() const { return data().size(); }
  /// Where alpha starts among the columns.
  [[nodiscard]] std::size_t first() const { return linear() ? data().features() : 0; }

 private:
  const FeatureSpace& space_;
};

/// Half the squared length of f, with 0 <= alpha_i <= C_i.
class L2InAlpha final : public Expansion {
 public:
  L2InAlpha(const FeatureSpace& space, std::vector<double> costs)
      : Expansion(space), costs_(std::move(costs)) {}

  void declare(Model& model) const override {
    Expansion::declare(model);
    std::vector<QuadraticTerm> q;
    for (std::size_t j = 0; j < first(); ++j) q.push_back({column_at(j), column_at(j), 1});
    for (std::size_t i = 0; i < space().gram().rows(); ++i) {
      for (std::size_t j = i; j < size(); ++j) {
        q.push_back({column_at(i), column_at(j), data().y[i] * data().y[j] * space().gram()(i, j)});
      }
    }
    model.set_quadratic(std::move(q));
  }

  /// The optimum is a sum over the examples, with alpha in its box, only while the margin rows are
  /// the only ones with multipliers. A sign on w can even need a w outside the examples' span.
  void admit_constraints(Model& model) const override {
    if (linear()) model = model.without_rows();
    for (std::size_t i = 0; i < size() && !linear(); ++i) {
      model.column(column_at(i)).lower = -kInfinity;
      model.column(column_at(i)).upper = kInfinity;
    }
  }

  /// Any w is a rule with this cost, so it is read as it stands: summing it from alpha loses
  /// digits.
  [[nodiscard]] Coefficients read(std::span<const double> values) const override {
    Coefficients rule = Expansion::read(values);
    std::copy_n(values.begin(), first(), rule.w.begin());
    return rule;
  }

  [[nodiscard]] double value(const Coefficients& rule) const override {
    return value_given(rule, linear() ? std::vector<double>() : space().scores(rule));
  }
  [[nodiscard]] double value_given(const Coefficients& rule,
                                   std::span<const double> f) const override {
    if (linear()) return dot(rule.w, rule.w) / 2;
    double sum = 0;
    for (std::size_t i = 0; i < size(); ++i) sum += data().y[i] * rule.alpha[i] * f[i];
    return std::max(sum, 0.0) / 2;
  }

  [[nodiscard]] double distance(std::size_t i, std::size_t j) const override {
    if (linear()) return make_l2(space(), {})->distance(i, j);
    const Matrix& k = space().gram();
    return std::sqrt(std::max(0.0, (1 + kShortSumRounding) * (k(i, i) + k(j, j)) - 2 * k(i, j)));
  }
  [[nodiscard]] double radius(double budget) const override { return std::sqrt(2 * budget); }

 private:
  [[nodiscard]] double largest_product(std::span<const double> /*kernel*/, double self,
                                       double budget) const override {
    return radius(budget) * std::sqrt(self);
  }
  void declare_alpha(std::size_t i, Model& model) const override {
    model.add_column({space().name("alpha", i), 0, costs_[i]});
  }

  std::vector<double> costs_;
};

/// The sum of |alpha_i|.
class Gsvm1 final : public Expansion {
 public:
  using Expansion::Expansion;

  /// A weight is read as it stands where only rounding parts it from its sum over alpha, since that
  /// sum can cancel to fewer digits than the margins need.
  [[nodiscard]] Coefficients read(std::span<const double> values) const override {
    Coefficients rule = Expansion::read(values);
    std::vector<double> sizes(first());
    for (std::size_t i = 0; i < size() && linear(); ++i) {
      const SparseRow x = data().x.row(i);
      for (std::size_t k = 0; k < x.size(); ++k)
        sizes[x.features[k]] += std::abs(rule.alpha[i] * x.values[k]);
    }
    for (std::size_t j = 0; j < sizes.size(); ++j) {
      if (std::abs(values[j] - rule.w[j]) <= kLastDigits * sizes[j]) rule.w[j] = values[j];
    }
    return rule;
  }

  [[nodiscard]] double value(const Coefficients& rule) const override { return norm_1(rule.alpha); }

  [[nodiscard]] double distance(std::size_t i, std::size_t j) const override {
    double largest = 0;
    if (linear()) {
      std::vector<double> difference(first());
      data().x.row(i).add_to(difference, 1);
      data().x.row(j).add_to(difference, -1);
      for (std::size_t k = 0; k < size(); ++k)
        largest = std::max(largest, std::abs(data().x.row(k).dot(difference)));
    } else {
      for (std::size_t k = 0; k < size(); ++k)
        largest = std::max(largest, std::abs(space().gram()(i, k) - space().gram()(j, k)));
    }
    return largest;
  }

 private:
  [[nodiscard]] double largest_product(std::span<const double> kernel, double /*self*/,
                                       double budget) const override {
    return budget * norm_inf(kernel);
  }
  void declare_alpha(std::size_t i, Model& model) const override {
    model.add_column({.name = space().name("ap", i), .cost = 1});
    model.add_column({.name = space().name("am", i), .cost = 1});
  }
  void append_alpha(std::size_t i, double factor, std::vector<Term>& terms) const override {
    append_difference(terms, first() + 2 * i, factor);
  }
  [[nodiscard]] double read_alpha(std::size_t i, std::span<const double> values) const override {
    return read_difference(values, first() + 2 * i);
  }
  void write_alpha(std::size_t i, double alpha, std::span<double> values) const override {
    write_difference(values, first() + 2 * i, alpha);
  }
};

/// Minus the margin r, with -1 <= alpha_i <= 1. The column r comes last.
class Rsvm final : public Expansion {
 public:
  using Expansion::Expansion;

  void declare(Model& model) const override {
    Expansion::declare(model);
    model.add_column({.name = "r", .cost = -1});
  }
  [[nodiscard]] Coefficients read(std::span<const double> values) const override {
    Coefficients rule = Expansion::read(values);
    rule.r = std::max(values[first() + size()], 0.0);
    return rule;
  }
  void write(const Coefficients& rule, std::span<double> values) const override {
    Expansion::write(rule, values);
    values[first() + size()] = rule.r;
  }
  [[nodiscard]] double value(const Coefficients& rule) const override { return -rule.r; }
  [[nodiscard]] Coefficients zero() const override {
    Coefficients rule = Expansion::zero();
    rule.r = 0;
    return rule;
  }

  /// A lower objective only means a larger r, so it confines nothing.
  [[nodiscard]] double distance(std::size_t /*i*/, std::size_t /*j*/) const override {
    return kInfinity;
  }

 private:
  [[nodiscard]] double largest_product(std::span<const double> kernel, double /*self*/,
                                       double /*budget*/) const override {
    return norm_1(kernel);
  }
  void declare_alpha(std::size_t i, Model& model) const override {
    model.add_column({space().name("alpha", i), -1, 1});
  }
  [[nodiscard]] double read_alpha(std::size_t i, std::span<const double> values) const override {
    return std::clamp(values[first() + i], -1.0, 1.0);
  }
};

}  // namespace

std::unique_ptr<Regulariser> make_l2_in_alpha(const FeatureSpace& space,
                                              const std::vector<double>& costs) {
  return std::make_unique<L2InAlpha>(space, costs);
}

std::unique_ptr<Regulariser> make_gsvm1(const FeatureSpace& space,
                                        const std::vector<double>& /*costs*/) {
  return std::make_unique<Gsvm1>(space);
}

std::unique_ptr<Regulariser> make_rsvm(const FeatureSpace& space,
                                       const std::vector<double>& /*costs*/) {
  return std::make_unique<Rsvm>(space);
}

}  // namespace svmip
