// Kernel regularisers in the coordinates of a KernelBasis. svmip proves its verdicts on these
// models, and exports the papers' own.
#include "svmip/problem/blocks.hpp"
#include "svmip/problem/kernel_basis.hpp"

namespace svmip {
namespace {

class BasisRegulariser : public Regulariser {
 public:
  BasisRegulariser(const FeatureSpace& space, KernelBasis basis,
                   std::shared_ptr<const Regulariser> plain)
      : space_(space), basis_(std::move(basis)), plain_(std::move(plain)) {}

  [[nodiscard]] double value(const Coefficients& rule) const override {
    return plain_->value(rule);
  }
  [[nodiscard]] Coefficients zero() const override { return plain_->zero(); }
  [[nodiscard]] double distance(std::size_t i, std::size_t j) const override {
    return plain_->distance(i, j);
  }
  [[nodiscard]] double radius(double budget) const override { return plain_->radius(budget); }
  [[nodiscard]] std::vector<double> largest_weights(double /*budget*/) const override { return {}; }
  [[nodiscard]] double largest_score(double budget) const override {
    return plain_->largest_score(budget);
  }

 protected:
  [[nodiscard]] const FeatureSpace& space() const { return space_; }
  [[nodiscard]] const KernelBasis& basis() const { return basis_; }
  [[nodiscard]] std::size_t rank() const { return basis_.pivots().size(); }

  [[nodiscard]] Coefficients rule_at(std::vector<Wide> coordinates) const {
    return {.alpha = basis_.alpha_at(std::move(coordinates), space_.data->y)};
  }

  [[nodiscard]] std::vector<Wide> coordinates_of(const Coefficients& rule) const {
    std::vector<Wide> sum(rank());
    for (std::size_t i = 0; i < rule.alpha.size(); ++i) {
      const std::vector<Wide>& row = basis_.coordinates(i);
      for (std::size_t k = 0; k < row.size() && rule.alpha[i] != 0; ++k)
        sum[k] += row[k] * (space_.data->y[i] * rule.alpha[i]);
    }
    return sum;
  }

 private:
  const FeatureSpace& space_;
  KernelBasis basis_;
  std::shared_ptr<const Regulariser> plain_;
};

/// Half the squared length of the coordinates u_k, as for a linear kernel.
class L2InBasis final : public BasisRegulariser {
 public:
  using BasisRegulariser::BasisRegulariser;

  void declare(Model& model) const override {
    std::vector<QuadraticTerm> identity;
    for (std::size_t k = 0; k < rank(); ++k) {
      const ColumnId u = model.add_column({fmt::format("u_{}", k + 1), -kInfinity});
      identity.push_back({u, u, 1});
    }
    model.set_quadratic(std::move(identity));
  }
  void append_score(std::size_t i, double factor, std::vector<Term>& terms) const override {
    const std::vector<Wide>& row = basis().coordinates(i);
    for (std::size_t k = 0; k < row.size(); ++k) append_entry(terms, k, factor * row[k].value());
  }
  [[nodiscard]] Coefficients read(std::span<const double> values) const override {
    return rule_at({values.begin(), values.end()});
  }
  void write(const Coefficients& rule, std::span<double> values) const override {
    const std::vector<Wide> coordinates = coordinates_of(rule);
    for (std::size_t k = 0; k < rank(); ++k) values[k] = coordinates[k].value();
  }
};

/// f(x_i) = fp_i - fm_i. It is free at the pivots, and a row ties each other example to those.
class Gsvm2InBasis final : public BasisRegulariser {
 public:
  using BasisRegulariser::BasisRegulariser;

  void declare(Model& model) const override {
    std::vector<bool> is_pivot(space().data->size());
    for (const std::size_t i : basis().pivots()) is_pivot[i] = true;
    for (std::size_t i = 0; i < is_pivot.size(); ++i) {
      model.add_column({.name = space().name("fp", i), .cost = 1});
      model.add_column({.name = space().name("fm", i), .cost = 1});
    }
    for (std::size_t i = 0; i < is_pivot.size(); ++i) {
      if (is_pivot[i]) continue;
      const std::vector<Wide> shares = basis().expand(basis().coordinates(i));
      std::vector<Term> terms;
      for (std::size_t k = 0; k < rank(); ++k)
        append_score(basis().pivots()[k], shares[k].value(), terms);
      append_score(i, -1, terms);
      model.add_row({space().name("f", i), 0, 0}, terms);
    }
  }
  void append_score(std::size_t i, double factor, std::vector<Term>& terms) const override {
    append_difference(terms, 2 * i, factor);
  }
  [[nodiscard]] Coefficients read(std::span<const double> values) const override {
    std::vector<Wide> at_pivots;
    for (const std::size_t i : basis().pivots())
      at_pivots.emplace_back(read_difference(values, 2 * i));
    return rule_at(basis().interpolate(std::move(at_pivots)));
  }
  void write(const Coefficients& rule, std::span<double> values) const override {
    const std::vector<double> f = space().scores(rule);
    for (std::size_t i = 0; i < f.size(); ++i) write_difference(values, 2 * i, f[i]);
  }
};

}  // namespace

std::unique_ptr<Regulariser> make_l2_in_basis(const FeatureSpace& space, KernelBasis basis,
                                              std::shared_ptr<const Regulariser> plain) {
  return std::make_unique<L2InBasis>(space, std::move(basis), std::move(plain));
}

std::unique_ptr<Regulariser> make_gsvm2_in_basis(const FeatureSpace& space, KernelBasis basis,
                                                 std::shared_ptr<const Regulariser> plain) {
  return std::make_unique<Gsvm2InBasis>(space, std::move(basis), std::move(plain));
}

}  // namespace svmip
