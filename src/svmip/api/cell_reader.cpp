#include "svmip/api/cell_reader.hpp"

#include <utility>

namespace svmip {
namespace {

std::optional<std::size_t> truth_of(std::string_view text) {
  const std::string word = lower_case(trim(text));
  if (word != "true" && word != "false") return std::nullopt;
  return word == "true" ? 1 : 0;
}

}  // namespace

CellReader::CellReader(TableColumn& column, MissingMarks marks,
                       const std::vector<std::string>* known)
    : column_(&column), marks_(std::move(marks)), for_rule_(known != nullptr) {
  for (const std::string& mark : marks_.value_or(std::vector<std::string>())) {
    if (const std::optional<double> number = parse_number(mark))
      missing_numbers_.push_back(*number);
  }
  if (known == nullptr) return;
  for (const std::string& level : *known) {
    known_.insert(level);
    if (const std::optional<std::size_t> truth = truth_of(level)) truths_[*truth] = level;
  }
}

CellReader CellReader::unused(TableColumn& column) {
  CellReader reader(column);
  reader.unused_ = true;
  return reader;
}

void CellReader::read(double value) {
  ++rows_;
  if (unused_ || std::ranges::count(missing_numbers_, value) > 0) return column_->push_missing();
  if (std::isinf(value)) {
    throw DataError("row {} has {} in '{}'; give a finite number, or NaN if it is missing", rows_,
                    value, excerpt(column_->name()));
  }
  if (const std::optional<std::string>& truth = truths_[value == 1 ? 1 : 0];
      truth && (value == 0 || value == 1))
    return column_->push_word(*truth);
  column_->push_plain(value);
}

void CellReader::read(std::span<const double> values) {
  for (const double value : values) read(value);
}

std::optional<std::string> CellReader::as_known(const std::string& text) const {
  if (!for_rule_) return std::nullopt;
  if (known_.contains(text)) return text;
  const std::optional<std::size_t> truth = truth_of(text);
  if (!truth) return std::nullopt;
  return truths_[*truth].value_or(std::to_string(*truth));
}

template <typename Push>
void CellReader::push_codes(const Categories& cells, Push push) {
  for (const std::int32_t code : cells.codes) {
    if (std::cmp_greater_equal(code, cells.levels.size())) {
      throw DataError("'{}' has the code {} and only {}; add the level", excerpt(column_->name()),
                      code, count_of(cells.levels.size(), "level"));
    }
    code < 0 || unused_ ? column_->push_missing() : push(static_cast<std::size_t>(code));
  }
}

/// A level counts as a file's cell would, but is missing only if it is one of a rule's marks. If
/// two would then be one, they all stay as they are written.
std::vector<std::string> CellReader::read_levels(const Categories& cells, bool trimmed) {
  std::unordered_set<std::string> distinct;
  for (const std::string& level : cells.levels) distinct.insert(key_of(level));
  const bool exact = !for_rule_ && distinct.size() < cells.levels.size();
  std::vector<std::string> texts;
  std::vector<std::optional<double>> numbers;
  std::vector<std::string> keys;
  for (const std::string& level : cells.levels) {
    const std::optional<std::string> known = as_known(level);
    const std::string& text =
        texts.emplace_back(known.value_or(std::string(trimmed && !exact ? trim(level) : level)));
    const bool is_word = exact || (known == level && key_of(level) != level);
    numbers.push_back(is_word ? std::nullopt : parse_cell(text, '.'));
    keys.push_back(numbers.back() ? key_of(text) : text);
  }
  column_->declare(ColumnType::Categorical);
  push_codes(cells, [&](std::size_t k) {
    const std::optional<double>& number = numbers[k];
    if (marks_ && std::ranges::count(*marks_, texts[k]) > 0) return column_->push_missing();
    number ? column_->push_number(*number, texts[k]) : column_->push_word(texts[k]);
  });
  return keys;
}

void CellReader::read(const Categories& cells) {
  if (!cells.is_text) {
    read_levels(cells, true);
    return;
  }
  std::vector<std::string> texts;
  std::vector<bool> known;
  for (const std::string& level : cells.levels) {
    texts.push_back(as_known(level).value_or(std::string(trim(level))));
    known.push_back(known_.contains(texts.back()));
  }
  push_codes(cells, [&](std::size_t k) {
    known[k] ? column_->push_word(texts[k]) : push_cell(*column_, texts[k], '.', marks_);
  });
}

std::vector<std::string> CellReader::read_labels(const Categories& cells) {
  return read_levels(cells, false);
}

}  // namespace svmip
