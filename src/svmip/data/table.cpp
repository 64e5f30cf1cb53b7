#include "svmip/data/table.hpp"

#include "svmip/base/error.hpp"
#include "svmip/base/strings.hpp"

namespace svmip {
namespace {

/// Enough for any label column; a feature column soon passes it and then costs nothing more.
constexpr std::size_t kMostSpellings = 128;

std::string number_key(double value) { return fmt::format("{}", value + 0.0); }

}  // namespace

TableColumn::TableColumn(std::string name, std::size_t position)
    : name_(std::move(name)), named_(!name_.empty()) {
  if (!named_) name_ = fmt::format("x{}", position + 1);
}

void TableColumn::push_number(double value, std::string_view spelling) {
  numbers_.push_back(value);
  if (spellings_.size() < kMostSpellings) spellings_.try_emplace(value, spelling);
}

void TableColumn::push_word(std::string_view word) {
  const auto [entry, added] =
      codes_.try_emplace(std::string(word), static_cast<std::uint32_t>(vocabulary_.size() + 1));
  if (added) vocabulary_.emplace_back(word);
  words_.resize(numbers_.size());
  words_.push_back(entry->second);
  numbers_.push_back(NAN);
}

std::string TableColumn::key(std::size_t i) const {
  return is_word(i) ? vocabulary_[words_[i] - 1] : number_key(numbers_[i]);
}

std::string TableColumn::spelling(std::size_t i) const {
  const auto found = is_number(i) ? spellings_.find(numbers_[i]) : spellings_.end();
  return found == spellings_.end() ? key(i) : found->second;
}

std::string key_of(std::string_view text) {
  const std::optional<double> value = parse_number(trim(text));
  return value && std::isfinite(*value) ? number_key(*value) : std::string(trim(text));
}

std::optional<std::size_t> Table::find(std::string_view name) const {
  for (std::size_t j = 0; j < columns.size(); ++j) {
    if (columns[j].name() == name) return j;
  }
  for (std::size_t j = 0; j < columns.size(); ++j) {
    if (lower_case(columns[j].name()) == lower_case(name)) return j;
  }
  return std::nullopt;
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
