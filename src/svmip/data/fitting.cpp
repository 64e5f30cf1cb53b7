#include "svmip/data/fitting.hpp"

#include <algorithm>

#include "svmip/data/scaling.hpp"
#include "svmip/data/weights.hpp"

namespace svmip {
namespace {

constexpr std::size_t kUsualThresholds = 9;

std::vector<std::size_t> rows_of(const Examples& examples) {
  std::vector<std::size_t> rows;
  rows.reserve(examples.size());
  for (const ExampleId id : examples.ids) rows.push_back(static_cast<std::size_t>(number(id) - 1));
  return rows;
}

/// Keeps the levels that these rows have.
void fit_levels(InputColumn& input, const Table& table, std::span<const std::size_t> rows,
                std::span<const double> weights) {
  const TableColumn& cells = table.columns[input.position];
  std::vector<double> counts(input.levels.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (const auto level = input.levels.find(cells.text(rows[i]))) counts[*level] += weights[i];
  }
  std::vector<std::string> present;
  double commonest = 0;
  input.fill = 0;
  for (std::size_t k = 0; k < counts.size(); ++k) {
    if (counts[k] > commonest) input.fill = static_cast<double>(present.size());
    commonest = std::max(commonest, counts[k]);
    if (counts[k] > 0) present.push_back(input.levels.names()[k]);
  }
  if (present.empty()) present.emplace_back();  // A missing cell needs a feature.
  if (present.size() < counts.size()) input.levels = Levels(std::move(present));
}

/// Each class has the same say, so that there are cuts where a rare one lies.
void fit_thresholds(InputColumn& input, const Table& table, std::span<const std::size_t> rows,
                    const TrainingData& data, std::size_t most) {
  std::vector<double> totals(data.classes.size());
  for (std::size_t i = 0; i < rows.size(); ++i) totals[data.class_of[i]] += data.weights[i];
  std::vector<WeighedValue> cells;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!table.columns[input.position].looks_missing(rows[i]))
      cells.push_back({input.value(table, rows[i], input.position), data.weights[i],
                       data.weights[i] / totals[data.class_of[i]]});
  }
  const bool some_missing = cells.size() < rows.size();
  ChosenThresholds chosen = choose_thresholds(std::move(cells), most, some_missing);
  input.items = std::move(chosen.items);
  input.fill = some_missing ? 0 : chosen.median;
}

EncodingCounts encode_examples(const Preprocessing& fitted, const Table& table,
                               Examples& examples) {
  std::vector<std::size_t> sources;
  sources.reserve(fitted.inputs.size());
  for (const InputColumn& input : fitted.inputs) sources.push_back(input.position);
  EncodingCounts counts;
  examples.x = encode(fitted, table, sources, rows_of(examples), counts);
  for (std::size_t i = 0; i < examples.size(); ++i)
    examples.weights[i] *= fitted.class_weight(examples.class_of[i]);
  return counts;
}

void select(const TrainingData& whole, const Table& table, std::span<const std::size_t> positions,
            Examples& part) {
  const std::optional<InputColumn>& weight = whole.preprocessing.weight;
  for (const std::size_t i : positions) {
    const auto row = static_cast<std::size_t>(number(whole.ids[i]) - 1);
    part.append({}, whole.class_of[i], weight ? example_weight(table, row, weight->position) : 1,
                whole.ids[i]);
  }
}

}  // namespace

EncodingCounts fit_and_encode(TrainingData& data, const Table& table, const Columns& options) {
  Preprocessing& fitted = data.preprocessing;
  const std::vector<std::size_t> rows = rows_of(data);
  for (InputColumn& input : fitted.inputs) {
    if (input.is_category()) fit_levels(input, table, rows, data.weights);
    if (input.type == ColumnType::Number && fitted.scaling == Scaling::Items)
      fit_thresholds(input, table, rows, data, options.thresholds.value_or(kUsualThresholds));
  }
  fit_scaling(fitted, table, rows, data.weights);
  if (fitted.scaling == Scaling::Items) {
    std::size_t cuts = 0;
    for (InputColumn& input : fitted.inputs) {
      cuts += input.items.cuts().size();
      if (input.type == ColumnType::Truth) input.fill = std::round(input.fill);
    }
    require_room(static_cast<double>(rows.size() * cuts) / 2, "making these items",
                 Message("lower `thresholds`, or `drop` some columns"));
  }
  fitted.class_weights = fit_class_weights(data, options.class_weight);
  return encode_examples(fitted, table, data);
}

Split split(const TrainingData& whole, const Table& table, const Columns& options,
            std::span<const std::size_t> training, std::span<const std::size_t> held_out) {
  Split parts;
  parts.training.preprocessing = whole.preprocessing;
  if (options.scale == Scaling::Items) parts.training.preprocessing.scaling = Scaling::Items;
  parts.training.classes = whole.classes;
  select(whole, table, training, parts.training);
  select(whole, table, held_out, parts.held_out);
  fit_and_encode(parts.training, table, options);
  encode_examples(parts.training.preprocessing, table, parts.held_out);
  return parts;
}

}  // namespace svmip
