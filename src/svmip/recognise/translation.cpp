// A recognised problem and its rules, in the model's own terms.
#include <algorithm>

#include "svmip/recognise/recognition.hpp"

namespace svmip {

std::string Recognised::describe() const {
  const std::map<std::string_view, std::string_view> words{{"l1", "the L1 norm"},
                                                           {"l2", "the L2 norm"},
                                                           {"linf", "the L-infinity norm"},
                                                           {"gsvm1", "the sum of |alpha|"},
                                                           {"none", "no regulariser"}};
  return fmt::format(
      "a classifier with the {} loss and {}, on {} with {}, {}",
      loss == kRamp.name ? "ramp" : "0-1", words.at(regulariser), count_of(examples, "example"),
      has_kernel ? fmt::format("a kernel of rank {}", features) : count_of(features, "feature"),
      big_m ? fmt::format("and an M of up to {:.6g}", *big_m) : "and indicators");
}

std::optional<Recognised> Recognition::summary() const {
  if (layout_.cover == Cover::Part) return std::nullopt;
  Recognised found{.regulariser = layout_.penalty == Penalty::None ? "none"
                                  : norm_ == Norm::Gsvm1           ? "gsvm1"
                                  : norm_ == Norm::L2              ? "l2"
                                  : norm_ == Norm::L1              ? "l1"
                                                                   : "linf",
                   .loss = std::string(problem().loss().name),
                   .examples = problem().size(),
                   .features = problem().data().features(),
                   .has_kernel = has_kernel_};
  for (const ExampleRow& example : layout_.examples) {
    if (example.tail.start < kInfinity)
      found.big_m = std::max(found.big_m.value_or(0), example.tail.start);
  }
  return found;
}

std::optional<Preprocessing> Recognition::features() const {
  if (has_kernel_) return std::nullopt;
  const std::size_t count = scales_.size();
  Preprocessing units{
      .has_header = true, .width = count + 1, .label_name = "label", .label_position = count};
  for (std::size_t j = 0; j < count; ++j) {
    units.inputs.push_back({form_[layout_.weights[j].plus].name, j});
    units.scale.push_back(scales_[j] * layout_.margin);
  }
  if (std::ranges::all_of(units.scale,
                          [](double scale) { return std::abs(scale - 1) <= kShortSumRounding; }))
    units.scale.clear();
  units.offset.resize(units.scale.size());
  if (!units.scale.empty()) units.scaling = Scaling::Auto;
  return units;
}

std::vector<double> Recognition::point_of(const Coefficients& rule) const {
  std::vector<double> point(form_.columns.size());
  const auto set = [&](const WeightColumns& weight, double value) {
    point[index(weight.plus)] = weight.minus ? std::max(value, 0.0) : value;
    if (weight.minus) point[index(*weight.minus)] = std::max(0 - value, 0.0);
    if (weight.size)
      point[index(*weight.size)] =
          std::max(point[index(*weight.size)], weight.size_factor * std::abs(value));
    if (weight.use)
      point[index(weight.use->binary)] = value == 0 ? weight.use->tight : 1 - weight.use->tight;
  };
  for (std::size_t j = 0; j < scales_.size(); ++j) {
    set(layout_.weights[j], layout_.penalty == Penalty::Products
                                ? NAN
                                : (has_kernel_ ? rule.alpha : rule.w)[j] / scales_[j]);
  }
  set(layout_.intercept, rule.b * layout_.margin - layout_.shift);
  const std::vector<double> margins = problem().margins(rule);
  for (std::size_t i = 0; i < margins.size(); ++i) {
    const ExampleRow& example = layout_.examples[i];
    const bool given_up = problem().loss().is_outlier(1 - margins[i]);
    point[index(example.switched.binary)] =
        given_up ? 1 - example.switched.tight : example.switched.tight;
    if (!example.slack) continue;
    const double waived = given_up && !problem().loss().jumps() ? example.tail.start : 0;
    point[index(*example.slack)] =
        std::clamp(((1 - margins[i]) * layout_.margin - waived) * example.per_shortfall, 0.0,
                   form_[*example.slack].upper);
  }
  for (const Definition& each : form_.definitions) {
    double& value = point[index(each.column)] = each.constant;
    for (const Term& term : each.terms) value += term.value * point[index(term.column)];
  }
  return point;
}

}  // namespace svmip
