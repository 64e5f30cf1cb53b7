// Where a weight has two halves, lowering both keeps every line below and costs no more. So some
// optimum has one of them at 0, and each line is a limit on the weight itself.
#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "svmip/recognise/layout.hpp"

namespace svmip {
namespace {

/// How a line's terms change as a weight moves up from 0, and down.
struct Slopes {
  double up = 0;
  double down = 0;
  std::vector<Term> others{};

  /// Where the terms are at least a side that is not above 0.
  [[nodiscard]] Interval within(double side) const {
    return {down < 0 ? 0 - side / down : -kInfinity, up < 0 ? side / up + 0.0 : kInfinity};
  }
};

class WeightReader {
 public:
  WeightReader(Roles& roles, ClassifierLayout& layout)
      : roles_(roles), form_(roles.form), layout_(layout) {}

  /// Sets its limits, and what it has of a size and a switch.
  void read(WeightColumns& weight) {
    const Column& plus = form_[weight.plus];
    weight.limits = {weight.minus ? 0 - form_[*weight.minus].upper : plus.lower, plus.upper};
    if (weight.limits.lower > 0 || weight.limits.upper < 0) layout_.lose(Cover::ButBounds);
    weight.limits.widen({0, 0});
    std::set<std::size_t> lines;
    for (const ColumnId column : {weight.plus, weight.minus.value_or(weight.plus)})
      lines.insert(roles_.lines_of[index(column)].begin(), roles_.lines_of[index(column)].end());
    Interval unused;
    std::array<double, 2> size_factors{};
    for (const std::size_t k : lines) {
      if (roles_.line_has_role[k]) continue;
      const Line& line = form_.lines[k];
      const Slopes slopes = slopes_of(line, weight);
      if (line.side > 0 || slopes.up + slopes.down > 0) continue;
      if (slopes.others.empty() && !line.switched) {
        weight.limits.narrow(slopes.within(line.side));
      } else if (slopes.others.empty() && can_switch(*line.switched, weight)) {
        weight.use = line.switched;
        weight.limits.narrow(slopes.within(line.side - line.switched->big_m));
        unused.narrow(slopes.within(line.side));
      } else if (!line.switched && line.side == 0 && slopes.others.size() == 1 &&
                 can_measure(slopes.others[0], weight)) {
        weight.size = slopes.others[0].column;
        size_factors[0] = std::max(size_factors[0], -slopes.down / slopes.others[0].value);
        size_factors[1] = std::max(size_factors[1], -slopes.up / slopes.others[0].value);
      } else {
        continue;
      }
      roles_.line_has_role[k] = true;
    }
    unused.narrow(weight.limits);
    if (weight.use && (unused.lower < 0 || unused.upper > 0)) layout_.lose(Cover::Part);
    if (weight.size) read_size(size_factors, weight);
  }

 private:
  static Slopes slopes_of(const Line& line, const WeightColumns& weight) {
    Slopes slopes;
    for (const Term& term : line.terms) {
      if (term.column == weight.plus) {
        slopes.up = term.value;
      } else if (term.column == weight.minus) {
        slopes.down = term.value;
      } else {
        slopes.others.push_back(term);
      }
    }
    if (!weight.minus) slopes.down = -slopes.up;
    return slopes;
  }

  [[nodiscard]] bool can_switch(const Switch& each, const WeightColumns& weight) const {
    const Column& binary = form_[each.binary];
    return binary.is_binary() && binary.lower == 0 && binary.upper == 1 && binary.cost == 0 &&
           (!weight.use || (weight.use->binary == each.binary && weight.use->tight == each.tight));
  }

  [[nodiscard]] bool can_measure(const Term& term, const WeightColumns& weight) const {
    const Column& size = form_[term.column];
    return term.value > 0 && !size.is_integer() && size.cost > 0 && size.lower <= 0 &&
           size.upper > 0 && !roles_.column_has_role[index(term.column)] &&
           weight.size.value_or(term.column) == term.column;
  }

  /// Each direction in which the weight can move must have the same factor.
  void read_size(std::array<double, 2> factors, WeightColumns& weight) {
    if (weight.limits.lower == 0) factors[0] = factors[1];
    if (weight.limits.upper == 0) factors[1] = factors[0];
    if (!are_same(factors[0], factors[1]) || factors[0] == 0) layout_.lose(Cover::Part);
    weight.size_factor = std::max(factors[0], factors[1]);
    const double most = form_[weight.size.value()].upper / weight.size_factor;
    weight.limits.narrow({-most, most});
  }

  Roles& roles_;
  const NormalForm& form_;
  ClassifierLayout& layout_;
};

/// Sets its price, and says of what kind that is. Empty if it is no norm's.
std::optional<Penalty> price(WeightColumns& weight, double square, bool shares_size,
                             const NormalForm& form) {
  const double cost = form[weight.plus].cost;
  if (cost != 0) {
    const bool one_way = cost > 0 ? weight.minus || form[weight.plus].lower >= 0
                                  : !weight.minus && form[weight.plus].upper <= 0;
    weight.price = std::abs(cost);
    return one_way && square == 0 && !weight.size ? std::optional(Penalty::Sizes) : std::nullopt;
  }
  if (weight.size) {
    weight.price = weight.size_factor * form[*weight.size].cost;
    if (square != 0 || weight.price == 0) return std::nullopt;
    return shares_size ? Penalty::LargestSize : Penalty::Sizes;
  }
  weight.price = square;
  return square > 0    ? std::optional(Penalty::Squares)
         : square == 0 ? std::optional(Penalty::None)
                       : std::nullopt;
}

void find_budget(Roles& roles, ClassifierLayout& layout) {
  std::vector<Switch> switches;
  std::set<ColumnId> binaries;
  for (const WeightColumns& weight : layout.weights) {
    if (!weight.use) continue;
    switches.push_back(*weight.use);
    binaries.insert(weight.use->binary);
  }
  if (switches.empty()) return;
  if (binaries.size() < layout.weights.size()) return layout.lose(Cover::Part);
  layout.most_features = find_count(switches, roles);
}

}  // namespace

bool find_weight_roles(const std::vector<QuadraticTerm>& quadratic, Roles& roles,
                       ClassifierLayout& layout) {
  WeightReader reader(roles, layout);
  reader.read(layout.intercept);
  if (layout.intercept.size || layout.intercept.use) layout.lose(Cover::Part);
  std::map<ColumnId, double> squares;
  std::set<ColumnId> sizes;
  for (WeightColumns& weight : layout.weights) {
    reader.read(weight);
    squares[weight.plus] = 0;
    if (weight.size) sizes.insert(*weight.size);
  }
  bool has_products = false;
  for (const QuadraticTerm& term : quadratic) {
    if (!squares.contains(term.first) || !squares.contains(term.second)) return false;
    has_products = has_products || term.first != term.second;
    if (term.first == term.second) squares[term.first] = term.value;
  }
  const bool shared = sizes.size() < layout.weights.size();
  if (shared && sizes.size() > 1) return false;
  for (const ColumnId size : sizes) roles.column_has_role[index(size)] = true;
  std::set<std::optional<Penalty>> penalties;
  for (WeightColumns& weight : layout.weights)
    penalties.insert(price(weight, squares[weight.plus], shared, roles.form));
  const std::optional<Penalty> penalty = *penalties.begin();
  if (penalties.size() > 1 || !penalty) return false;
  layout.penalty = has_products ? Penalty::Products : *penalty;
  find_budget(roles, layout);
  return !has_products || penalty == Penalty::Squares;
}

}  // namespace svmip
