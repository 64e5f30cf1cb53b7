#include "svmip/data/classes.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_set>

#include "svmip/base/named.hpp"
#include "svmip/base/strings.hpp"

namespace svmip {
namespace {

struct Label {
  std::string key;
  std::string spelling;
  double value = 0;  // NaN for a word.
  std::size_t first_row = 0;
};

/// A frame's labels are distinct as they are given.
std::vector<Label> sorted_labels(const Table& table, std::size_t column,
                                 std::span<const std::size_t> rows) {
  const TableColumn& cells = table.columns[column];
  std::vector<Label> labels;
  std::unordered_set<std::string> spellings;
  std::unordered_set<std::string> keys;
  for (const std::size_t row : rows) {
    const auto [text, is_new] = spellings.insert(cells.text(row));
    if (!is_new) continue;
    const std::string key = table.label ? *text : key_of(*text);
    if (keys.insert(key).second) labels.push_back({key, *text, cells.number(row), row});
  }
  if (std::ranges::none_of(labels, [](const Label& label) { return std::isnan(label.value); })) {
    std::ranges::sort(labels, {},
                      [](const Label& label) { return std::tie(label.value, label.key); });
  } else {
    std::ranges::sort(labels, {}, &Label::key);
  }
  return labels;
}

std::vector<std::string> spellings(const std::vector<Label>& labels) {
  std::vector<std::string> texts;
  texts.reserve(labels.size());
  for (const Label& label : labels) texts.push_back(label.spelling);
  return texts;
}

Class merge(const std::vector<Label>& labels) {
  Class merged;
  for (const Label& label : labels) {
    merged.name += (merged.keys.empty() ? "" : "|") + label.spelling;
    merged.keys.push_back(label.key);
  }
  return merged;
}

Classes split_by_positive(const Table& table, const std::vector<Label>& labels,
                          const std::vector<std::string>& positive) {
  const Levels known(merge(labels).keys);
  std::unordered_set<std::string> wanted;
  for (const std::string& text : positive) {
    const std::optional<std::size_t> found = known.find(text);
    if (!found) {
      throw DataError("{}: `positive` {}: no row has this label; the labels are {}", table.path,
                      excerpt(text), list_some(spellings(labels)));
    }
    wanted.insert(labels[*found].key);
  }
  std::vector<Label> in;
  std::vector<Label> out;
  for (const Label& label : labels) (wanted.contains(label.key) ? in : out).push_back(label);
  if (out.empty()) {
    throw DataError("{}: `positive` lists every label; leave at least one out", table.path);
  }
  std::vector<Class> sides{merge(out), merge(in)};
  if (out.size() > 5) sides.front().name = "not " + sides.back().name;
  return Classes(std::move(sides), true);
}

void refuse_unlikely_labels(const Table& table, std::size_t column,
                            const std::vector<Label>& labels, std::size_t rows, bool named) {
  const bool fractional = std::ranges::any_of(
      labels, [](const Label& label) { return label.value > std::floor(label.value); });
  const bool too_many = labels.size() > kMostClasses;
  // Fractions suggest a measurement, unless the user has said that this column is the label.
  if (too_many || (labels.size() > 5 && fractional && !named) ||
      (labels.size() > 3 && 2 * labels.size() > rows)) {
    throw DataError(
        "{}: the label, {}, has {} different values in {} rows and looks continuous{}; name the "
        "column of classes with `label`",
        table.path, table.describe(column), labels.size(), rows,
        too_many ? fmt::format(" (the limit is {} classes)", kMostClasses) : "");
  }
  const auto is_word = [](const Label& label) { return std::isnan(label.value); };
  if (labels.size() > 2 && std::ranges::count_if(labels, is_word) == 1) {
    const Label& word = *std::ranges::find_if(labels, is_word);
    if (parse_number(word.key) || word.key == table.columns[column].name()) {
      throw DataError("{}: '{}' is not a label; correct it or remove the row",
                      table.place(word.first_row, column), excerpt(word.key));
    }
  }
}

void refuse_mixed_case(const Table& table, std::size_t column, const std::vector<Label>& labels) {
  std::map<std::string, std::string> seen;
  for (const Label& label : labels) {
    const auto [entry, added] = seen.emplace(folded(label.key), label.key);
    if (!added && labels.size() > 2 && label.key.size() > 1) {
      throw DataError(
          "{}: labels '{}' and '{}' differ only in case or punctuation; spell each class one way, "
          "or list the "
          "positive spellings with `positive`",
          table.place(label.first_row, column), excerpt(label.key), excerpt(entry->second));
    }
  }
}

}  // namespace

Classes::Classes(std::vector<Class> all, bool first_takes_rest)
    : all_(std::move(all)), first_takes_rest_(first_takes_rest) {
  std::vector<std::string> keys;
  for (std::size_t k = 0; k < all_.size(); ++k) {
    keys.insert(keys.end(), all_[k].keys.begin(), all_[k].keys.end());
    class_of_label_.resize(keys.size(), k);
  }
  labels_ = Levels(std::move(keys));
}

std::optional<std::size_t> Classes::find_listed(const std::string& label) const {
  const std::optional<std::size_t> found = labels_.find(label);
  return found ? std::optional(class_of_label_[*found]) : std::nullopt;
}

std::optional<std::size_t> Classes::find(const std::string& label) const {
  const std::optional<std::size_t> listed = find_listed(label);
  return listed || !first_takes_rest_ ? listed : 0;
}

std::vector<std::string> Classes::names() const { return names_in(all_); }

Classes find_classes(const Table& table, std::size_t column, std::span<const std::size_t> rows,
                     const Columns& options) {
  std::vector<Label> labels = sorted_labels(table, column, rows);
  if (labels.size() < 2 && table.label) {
    throw DataError(
        "the data has only one class ('{}'), and training needs two; add examples of another",
        list_some(spellings(labels)));
  }
  if (labels.size() < 2) {
    throw DataError(
        "{}: the label, {}, has only one class ('{}') and training needs two; add examples of "
        "another class, or name another column with `label`",
        table.path, table.describe(column), list_some(spellings(labels)));
  }
  if (!options.positive.empty()) return split_by_positive(table, labels, options.positive);
  if (!table.label) {
    refuse_unlikely_labels(table, column, labels, rows.size(), options.label.has_value());
    refuse_mixed_case(table, column, labels);
  } else if (const std::vector<std::string>& order = table.label->order;
             labels.size() <= kMostClasses) {
    std::ranges::sort(labels, {},
                      [&](const Label& each) { return std::ranges::find(order, each.key); });
  } else {
    throw DataError("the data has {} classes, and the limit is {}; merge some", labels.size(),
                    kMostClasses);
  }
  std::vector<Class> all;
  all.reserve(labels.size());
  for (const Label& label : labels) all.push_back(merge({label}));
  return Classes(std::move(all));
}

}  // namespace svmip
