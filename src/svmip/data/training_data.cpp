#include "svmip/data/training_data.hpp"

#include <algorithm>
#include <set>

#include <map>
#include "svmip/data/column_profile.hpp"
#include "svmip/data/fitting.hpp"
#include "svmip/data/weights.hpp"

namespace svmip {
namespace {

bool is_empty(const Table& table, std::size_t column) {
  for (std::size_t i = 0; i < table.rows(); ++i) {
    if (!table.columns[column].is_missing(i)) return false;
  }
  return true;
}

class Preparation {
 public:
  Preparation(const Table& table, const Columns& options, NoticeList& notices)
      : table_(table), options_(options), notices_(notices) {}

  TrainingData run() {
    choose_columns();
    warn_of_doubtful_marks();
    choose_rows();
    choose_inputs();
    apply_missing_policy();
    data_.classes = find_classes(table_, label_, rows_, options_);
    const TableColumn& labels = table_.columns[label_];
    std::unordered_map<double, std::uint32_t> known;  // Spelling out a number takes long.
    for (const std::size_t row : rows_) {
      const auto seen = labels.is_number(row) ? known.find(labels.number(row)) : known.end();
      data_.class_of.push_back(
          seen != known.end() ? seen->second
                              : static_cast<std::uint32_t>(*data_.classes.find(labels.key(row))));
      if (labels.is_number(row)) known.try_emplace(labels.number(row), data_.class_of.back());
      data_.weights.push_back(weight_ ? example_weight(table_, row, *weight_) : 1);
      data_.ids.push_back(ExampleId{static_cast<std::int64_t>(row + 1)});
    }
    warn_of_lone_classes();
    data_.ids_used = table_.rows();
    preprocess();
    warn_of_like_levels();
    summarise();
    return std::move(data_);
  }

 private:
  void choose_columns() {
    if (table_.sparse && (options_.label || (options_.weight && table_.columns.size() == 1) ||
                          !options_.drop.empty() || !options_.categorical.empty())) {
      throw DataError(
          "{}: a LIBSVM file has its label first and no named columns; leave out `label`, `drop`, "
          "`weight` and `categorical`",
          table_.path);
    }
    for (const std::string& name : options_.drop) unused_.insert(table_.resolve(name, "drop"));
    weight_ = options_.weight ? table_.resolve(*options_.weight, "weight") : table_.row_weights;
    for (const std::optional<std::size_t> column : {weight_, table_.row_weights}) {
      if (column) unused_.insert(*column);
    }
    label_ = options_.label ? table_.resolve(*options_.label, "label") : default_label();
    if (!unused_.insert(label_).second) {
      throw DataError("{}: {} is the label, so it cannot be dropped or be the weight", table_.path,
                      table_.describe(label_));
    }
  }

  [[nodiscard]] std::size_t default_label() const {
    if (table_.label) return table_.label->column;
    for (const char* name : {"label", "class", "target", "y"}) {
      const auto found = table_.find(name);
      if (found && !unused_.contains(*found)) return *found;
    }
    std::size_t last = table_.columns.size() - 1;
    while (last > 0 &&
           (unused_.contains(last) || (!table_.columns[last].named() && is_empty(table_, last)))) {
      --last;
    }
    return last;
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
    leave_out_rows("no label",
                   [&](std::size_t row) { return table_.columns[label_].is_missing(row); });
    if (weight_) {
      leave_out_rows("weight 0",
                     [&](std::size_t row) { return example_weight(table_, row, *weight_) == 0; });
    }
  }

  void choose_inputs() {
    std::set<std::size_t> forced;
    for (const std::string& name : options_.categorical)
      forced.insert(table_.resolve(name, "categorical"));
    for (std::size_t j = 0; j < table_.columns.size(); ++j) {
      if (unused_.contains(j)) continue;
      const ColumnRole role = forced.contains(j) && !is_empty(table_, j)
                                  ? ColumnRole::Categorical
                                  : profile_column(table_, j, rows_);
      const std::string column = table_.describe(j);
      switch (role) {
        case ColumnRole::RowNames:
          notices_.push_back({"row-names", "left out {}: it holds row names", column});
          break;
        case ColumnRole::FreeText:
          notices_.push_back(
              {"free-text",
               "left out {}: nearly every row has its own text; `categorical` {} keeps it", column,
               j + 1});
          break;
        case ColumnRole::Times:
          notices_.push_back({"times",
                              "left out {}: it holds dates or times; turn them into numbers, or "
                              "`categorical` {} makes a level of each",
                              column, j + 1});
          break;
        case ColumnRole::Empty:
          notices_.push_back({"empty-column", "left out {}: it is empty", column});
          break;
        case ColumnRole::LikelyId:
          notices_.push_back(
              {"likely-id", "{} looks like an id but is used as a feature; `drop` {} leaves it out",
               column, j + 1});
          sources_.push_back(j);
          break;
        case ColumnRole::Categorical:
          categorical_.insert(j);
          sources_.push_back(j);
          break;
        case ColumnRole::Numeric:
          sources_.push_back(j);
          break;
      }
    }
  }

  void apply_missing_policy() {
    if (options_.missing == MissingPolicy::Impute) return;
    leave_out_rows("a missing value", [&](std::size_t row) {
      return is_dropped(table_, row, sources_, options_.missing);
    });
  }

  void warn_of_lone_classes() {
    for (std::uint32_t k = 0; k < data_.classes.size() && data_.classes.size() > 2; ++k) {
      if (std::ranges::count(data_.class_of, k) > 1) continue;
      const std::size_t row = rows_[static_cast<std::size_t>(std::ranges::find(data_.class_of, k) -
                                                             data_.class_of.begin())];
      notices_.push_back(
          {"lone-class",
           "{}: '{}' is a class of its own with only this row; correct it if it is misspelt",
           table_.place(row, label_), excerpt(data_.classes.all[k].name)});
    }
  }

  void warn_of_doubtful_marks() {
    for (std::size_t j = 0; j < table_.columns.size(); ++j) {
      const TableColumn& cells = table_.columns[j];
      if (cells.doubtful_mark().empty() || cells.vocabulary().empty() ||
          (unused_.contains(j) && j != label_))
        continue;
      notices_.push_back(
          {"doubtful-mark",
           "'{}' in {} is taken as missing; if it is a name, list the true marks with `na`",
           cells.doubtful_mark(), table_.describe(j)});
    }
  }

  void warn_of_like_levels() {
    for (const InputColumn& input : data_.preprocessing.inputs) {
      std::map<std::string, std::string_view> folded;
      for (const std::string& level : input.levels) {
        const auto [other, is_new] =
            folded.emplace(lower_case(level.substr(0, level.find_last_not_of('.') + 1)), level);
        if (is_new || other->first.size() < 2) continue;
        notices_.push_back(
            {"like-levels",
             "{} has both '{}' and '{}' as levels; spell them one way if they are the same",
             table_.describe(input.position), excerpt(other->second), excerpt(level)});
        break;
      }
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
    if (weight_) fitted.weight = {table_.columns[*weight_].name(), *weight_};
    if (table_.sparse) {
      const std::size_t base = table_.has_index_zero ? 0 : 1;
      fitted.sparse = {base, std::max(table_.sparse->columns(), base) - base};
    }
    for (const std::size_t j : sources_) {
      fitted.inputs.push_back({table_.columns[j].name(), j});
      if (categorical_.contains(j)) fitted.inputs.back().levels.emplace_back();
    }
    if (fitted.features() == 0) {
      throw DataError("{}: no feature is left beside the label; check `delimiter` and `drop`",
                      table_.path);
    }
    const EncodingCounts counts = fit_and_encode(data_, table_, options_, notices_);
    if (counts.imputed > 0) {
      changes_.push_back(fmt::format("imputed {} by the mean or the commonest level",
                                     count_of(counts.imputed, "missing value")));
    }
  }

  void summarise() {
    std::string first =
        fmt::format("read {} ({}): {}, {}", table_.path, table_.format,
                    count_of(rows_.size(), "row"), count_of(data_.x.columns(), "feature"));
    if (!categorical_.empty()) {
      first +=
          fmt::format(" ({} one-hot encoded)", count_of(categorical_.size(), "categorical column"));
    }
    std::vector<std::string> classes;
    for (std::uint32_t k = 0; k < data_.classes.size(); ++k) {
      classes.push_back(fmt::format("'{}' ({})", excerpt(data_.classes.all[k].name),
                                    std::ranges::count(data_.class_of, k)));
    }
    const std::string second =
        classes.size() == 2 ? fmt::format("positive class {}, negative {}", classes[1], classes[0])
                            : fmt::format("{} classes: {}", classes.size(), list_some(classes));
    data_.summary = {first, fmt::format("label: {}; {}", table_.describe(label_), second)};
    if (!changes_.empty()) data_.summary.push_back(join(changes_, "; "));
  }

  const Table& table_;
  const Columns& options_;
  NoticeList& notices_;
  std::size_t label_ = 0;
  std::optional<std::size_t> weight_;
  std::set<std::size_t> unused_;
  std::set<std::size_t> categorical_;
  std::vector<std::size_t> sources_;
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
