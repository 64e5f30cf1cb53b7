#include "svmip/data/table.hpp"

#include <algorithm>
#include <unordered_map>

#include "svmip/base/error.hpp"
#include "svmip/base/strings.hpp"

namespace svmip {

TableColumn::TableColumn(std::string name, std::size_t position, MissingMarks marks)
    : name_(std::move(name)), named_(!name_.empty()), marks_(std::move(marks)) {
  if (!named_) name_ = fmt::format("x{}", position + 1);
}

void TableColumn::push(double value) {
  // The user's own marks may be numbers, such as -999, which a file may spell as -999.0.
  const auto is_same = [&](const std::string& mark) { return parse_number(mark) == value; };
  numbers_.push_back(marks_ && std::ranges::any_of(*marks_, is_same) ? NAN : value);
}

void TableColumn::push(std::string_view text, char decimal) {
  const std::optional<double> value = parse_cell(text, decimal);
  push(value.value_or(NAN));
  const bool missing = value ? std::isnan(numbers_.back())
                             : text.empty() || (marks_ && std::ranges::count(*marks_, text) > 0);
  // Such cells are most of a large table, and they are measurements rather than codes.
  const bool long_fraction = value && text.size() > 8 && *value != std::floor(*value);
  if (missing || long_fraction) return;
  ends_.resize(numbers_.size() - 1, text_.size());
  text_ += text;
  if (value && decimal != '.')
    std::replace(text_.end() - std::ssize(text), text_.end(), decimal, '.');
  ends_.push_back(text_.size());
}

std::string_view TableColumn::written(std::size_t i) const {
  if (i >= ends_.size()) return {};
  const std::size_t start = i == 0 ? 0 : ends_[i - 1];
  return std::string_view(text_).substr(start, ends_[i] - start);
}

std::string TableColumn::text(std::size_t i) const {
  if (!written(i).empty() || !is_number(i)) return std::string(written(i));
  return fmt::format("{}", numbers_[i] + 0.0);
}

std::vector<std::optional<std::size_t>> Table::find_all(
    std::span<const std::string_view> names) const {
  std::vector<std::optional<std::size_t>> found(names.size());
  for (const bool exact : {true, false}) {
    const auto key = [&](std::string_view name) {
      return exact ? std::string(name) : lower_case(name);
    };
    std::unordered_multimap<std::string, std::size_t> wanted;
    for (std::size_t k = 0; k < names.size(); ++k) {
      if (!found[k]) wanted.emplace(key(names[k]), k);
    }
    for (std::size_t j = 0; j < columns.size() && !wanted.empty(); ++j) {
      const auto [first, last] = wanted.equal_range(key(columns[j].name()));
      for (auto each = first; each != last; ++each) found[each->second] = j;
      wanted.erase(first, last);
    }
  }
  return found;
}

std::size_t Table::resolve(std::string_view name_or_number, std::string_view option) const {
  if (const auto found = find(trim(name_or_number))) return *found;
  const double number = parse_number(name_or_number).value_or(0);
  if (number >= 1 && number <= static_cast<double>(columns.size()) &&
      number == std::floor(number)) {
    return static_cast<std::size_t>(number) - 1;
  }
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const TableColumn& column : columns) names.push_back(column.name());
  throw DataError("{}: `{}` {}: no such column; give a number from 1 to {} or one of {}", path,
                  option, excerpt(name_or_number), columns.size(), list_some(names, 20));
}

std::string Table::describe(std::size_t column) const {
  if (sparse) return "the first field";
  if (names_are_exact) return fmt::format("'{}'", excerpt(columns[column].name()));
  if (!columns[column].named()) return fmt::format("column {}", column + 1);
  return fmt::format("column {} ('{}')", column + 1, excerpt(columns[column].name()));
}

std::string Table::place(std::size_t row, std::size_t column) const {
  return fmt::format("{}:{}: {}", path, lines[row], describe(column));
}

}  // namespace svmip
