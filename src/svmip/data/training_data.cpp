#include "svmip/data/training_data.hpp"

#include <algorithm>
#include <set>

#include <map>
#include "svmip/data/column_profile.hpp"
#include "svmip/data/fitting.hpp"
#include "svmip/data/label_column.hpp"
#include "svmip/data/level_choice.hpp"
#include "svmip/data/weights.hpp"

namespace svmip {
namespace {

std::optional<Notice> reason_to_leave_out(ColumnRole role, const std::string& column,
                                          std::size_t number) {
  switch (role) {
    case ColumnRole::Identifier:
      return Notice("likely-id", "left out {}: it is an id; `numeric` {} keeps it", column, number);
    case ColumnRole::RowNames:
      return Notice("row-names", "left out {}: it holds row names", column);
    case ColumnRole::FreeText:
      return Notice("free-text",
                    "left out {}: nearly every row has its own text; `categorical` {} keeps it",
                    column, number);
    case ColumnRole::Times:
      return Notice("times",
                    "left out {}: it holds dates or times; turn them into numbers, or "
                    "`categorical` {} makes a level of each",
                    column, number);
    case ColumnRole::Empty:
      return Notice("empty-column", "left out {}: it is empty", column);
    default:
      return std::nullopt;
  }
}

class Preparation {
 public:
  Preparation(const Table& table, const Columns& options, NoticeList& notices)
      : table_(table), options_(options), notices_(notices) {}

  TrainingData run() {
    choose_columns();
    choose_rows();
    classify_rows();
    choose_inputs();
    if (apply_missing_policy()) classify_rows();
    for (const std::size_t row : rows_) {
      data_.weights.push_back(weight_ ? example_weight(table_, row, *weight_) : 1);
      data_.ids.push_back(ExampleId{static_cast<std::int64_t>(row + 1)});
    }
    warn_of_lone_classes();
    data_.ids_used = table_.rows();
    preprocess();
    summarise();
    return std::move(data_);
  }

 private:
  void choose_columns() {
    if (table_.sparse &&
        (options_.label || (options_.weight && table_.columns.size() == 1) ||
         !options_.drop.empty() || !options_.categorical.empty() || !options_.numeric.empty())) {
      throw DataError(
          "{}: a LIBSVM file has its label first and no named columns; leave out `label`, `drop`, "
          "`weight`, `categorical` and `numeric`",
          table_.path);
    }
    if (table_.sparse && options_.thresholds) {
      throw DataError(
          "{}: `thresholds` needs a table with columns, and this data is sparse; give it as CSV, "
          "or as a dense array",
          table_.path);
    }
    for (const std::string& name : options_.drop) unused_.insert(table_.resolve(name, "drop"));
    weight_ = options_.weight ? table_.resolve(*options_.weight, "weight") : table_.row_weights;
    for (const std::optional<std::size_t> column : {weight_, table_.row_weights}) {
      if (column) unused_.insert(*column);
    }
    label_ = options_.label ? table_.resolve(*options_.label, "label")
                            : choose_label_column(table_, unused_);
    if (!unused_.insert(label_).second) {
      throw DataError("{}: {} is the label, so it cannot be dropped or be the weight", table_.path,
                      table_.describe(label_));
    }
  }

  template <typename Predicate>
  void leave_out_rows(std::string_view reason, Predicate predicate) {
    const std::size_t count = std::erase_if(rows_, predicate);
    if (count > 0)
      changes_.push_back(fmt::format("left out {} with {}", count_of(count, "row"), reason));
    if (rows_.empty()) {
      throw DataError(
          "{}: every row has {}, so none is left to train on; check `label`, `drop` and `missing`",
          table_.path, reason);
    }
  }

  void choose_rows() {
    for (std::size_t i = 0; i < table_.rows(); ++i) rows_.push_back(i);
    const std::vector<std::size_t> labelled = rows_with_label(table_, label_);
    leave_out_rows("no label",
                   [&](std::size_t row) { return !std::ranges::binary_search(labelled, row); });
    if (weight_) {
      leave_out_rows("weight 0",
                     [&](std::size_t row) { return example_weight(table_, row, *weight_) == 0; });
    }
  }

  void classify_rows() {
    data_.classes = find_classes(table_, label_, rows_, options_);
    data_.class_of.clear();
    for (const std::size_t row : rows_) {
      data_.class_of.push_back(static_cast<std::uint32_t>(
          data_.classes.find(table_.columns[label_].text(row)).value_or(0)));
    }
  }

  /// The roles that the user has given to columns.
  [[nodiscard]] std::map<std::size_t, ColumnRole> given_roles() const {
    std::map<std::size_t, ColumnRole> roles;
    for (const std::string& name : options_.categorical)
      roles[table_.resolve(name, "categorical")] = ColumnRole::Category;
    for (const std::string& name : options_.numeric) {
      const auto [entry, is_new] =
          roles.emplace(table_.resolve(name, "numeric"), ColumnRole::Number);
      if (entry->second != ColumnRole::Number)
        throw InputError("{} is under both `categorical` and `numeric`; choose one",
                         table_.describe(entry->first));
    }
    return roles;
  }

  /// Other programs may hold such a column as truth values.
  [[nodiscard]] bool holds_zero_and_one(std::size_t column) const {
    std::array<bool, 2> seen{};
    for (const std::size_t row : rows_) {
      const double value = table_.columns[column].number(row);
      if (value != 0 && value != 1 && !std::isnan(value)) return false;
      if (!std::isnan(value)) seen[value == 1 ? 1 : 0] = true;
    }
    return seen[0] && seen[1];
  }

  void choose_inputs() {
    const LabelledRows data{table_, rows_, data_.class_of};
    const std::map<std::size_t, ColumnRole> given = given_roles();
    const bool lone = unused_.size() + 1 == table_.columns.size();
    for (std::size_t j = 0; j < table_.columns.size(); ++j) {
      if (unused_.contains(j)) continue;
      ColumnRole role = given.contains(j) ? given.at(j) : profile_column(data, j);
      if (role == ColumnRole::Identifier && lone) role = ColumnRole::Number;
      InputColumn input{table_.columns[j].name(), j};
      input.heading = table_.columns[j].heading();
      if (role == ColumnRole::Truth || (role == ColumnRole::Number && holds_zero_and_one(j)))
        input.type = ColumnType::Truth;
      if (role == ColumnRole::Category) {
        input.type = ColumnType::Category;
        input.levels = choose_levels(
            data, j, given.contains(j) ? LetterCase::Matters : LetterCase::Infer, notices_);
      }
      if (std::optional<Notice> reason = reason_to_leave_out(role, table_.describe(j), j + 1)) {
        notices_.push_back(std::move(*reason));
      } else {
        data_.preprocessing.inputs.push_back(std::move(input));
      }
    }
  }

  /// Returns whether it left any row out.
  bool apply_missing_policy() {
    const std::vector<InputColumn>& inputs = data_.preprocessing.inputs;
    std::vector<std::size_t> sources(inputs.size());
    std::ranges::transform(inputs, sources.begin(), &InputColumn::position);
    const std::size_t before = rows_.size();
    leave_out_rows("a missing value", [&](std::size_t row) {
      return is_dropped(table_, row, inputs, sources, options_.missing);
    });
    return rows_.size() < before;
  }

  void warn_of_lone_classes() {
    for (std::uint32_t k = 0; k < data_.classes.size() && data_.classes.size() > 2; ++k) {
      if (std::ranges::count(data_.class_of, k) > 1) continue;
      const std::size_t row = rows_[static_cast<std::size_t>(std::ranges::find(data_.class_of, k) -
                                                             data_.class_of.begin())];
      notices_.push_back(
          {"lone-class",
           "{}: '{}' is a class of its own with only this row; correct it if it is misspelt",
           table_.place(row, label_), excerpt(data_.classes.name(k))});
    }
  }

  void preprocess() {
    Preprocessing& fitted = data_.preprocessing;
    fitted.has_header = table_.has_header;
    fitted.width = table_.columns.size();
    fitted.label_name = table_.columns[label_].name();
    fitted.label_position = label_;
    fitted.missing = options_.missing;
    fitted.na = table_.na;
    fitted.sources = table_.sources;
    fitted.scaling = options_.thresholds ? Scaling::Items : options_.scale;
    if (weight_) fitted.weight = {table_.columns[*weight_].name(), *weight_};
    if (table_.sparse) {
      const std::size_t base = table_.has_index_zero ? 0 : 1;
      fitted.sparse = {base, std::max(table_.sparse->columns(), base) - base};
    }
    if (fitted.features() == 0) {
      throw DataError("{}: no feature is left beside the label; {}", table_.path,
                      table_.columns.size() == 1 && !table_.label
                          ? Message("check `delimiter`")
                          : Message("add a column that varies, or check `drop`"));
    }
    const EncodingCounts counts = fit_and_encode(data_, table_, options_);
    if (counts.imputed > 0) {
      changes_.push_back(fmt::format("imputed {} by the mean or the commonest level",
                                     count_of(counts.imputed, "missing value")));
    }
  }

  void summarise() {
    std::string first =
        fmt::format("read {} ({}): {}, {}", table_.path, table_.format,
                    count_of(rows_.size(), "row"), count_of(data_.x.columns(), "feature"));
    if (const auto categories = static_cast<std::size_t>(
            std::ranges::count_if(data_.preprocessing.inputs, &InputColumn::is_category))) {
      first += fmt::format(" ({} one-hot encoded)", count_of(categories, "categorical column"));
    }
    if (const auto cut = static_cast<std::size_t>(
            std::ranges::count_if(data_.preprocessing.inputs, &InputColumn::has_items))) {
      first += fmt::format(" ({} turned into items)", count_of(cut, "numeric column"));
    }
    std::vector<std::string> classes;
    for (std::uint32_t k = 0; k < data_.classes.size(); ++k) {
      classes.push_back(fmt::format("'{}' ({})", excerpt(data_.classes.name(k)),
                                    std::ranges::count(data_.class_of, k)));
    }
    const std::string second =
        classes.size() == 2 ? fmt::format("positive class {}, negative {}", classes[1], classes[0])
                            : fmt::format("{} classes: {}", classes.size(), list_some(classes));
    data_.summary = {first, fmt::format("label: {}; {}", table_.describe(label_), second)};
    if (!changes_.empty()) data_.summary.push_back(join(changes_, "; "));
    if (const Scaling chosen = data_.preprocessing.scaling;
        chosen != options_.scale && !data_.preprocessing.scale.empty()) {
      data_.summary.push_back(
          fmt::format("scaled the features ({}), since their ranges are extreme or far apart",
                      name_of(kScalingNames, chosen)));
    }
  }

  const Table& table_;
  const Columns& options_;
  NoticeList& notices_;
  std::size_t label_ = 0;
  std::optional<std::size_t> weight_;
  std::set<std::size_t> unused_;

  std::vector<std::size_t> rows_;
  std::vector<std::string> changes_;
  TrainingData data_;
};

}  // namespace

TrainingData prepare_training_data(const Table& table, const Columns& options,
                                   NoticeList& notices) {
  return Preparation(table, options, notices).run();
}

}  // namespace svmip
