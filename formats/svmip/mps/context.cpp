#include "svmip/mps/context.hpp"

#include <charconv>
#include <utility>

#include "svmip/base/strings.hpp"

namespace svmip {

double MpsContext::side(std::string_view word) {
  if (const std::optional<double> value = parse_number(word); value && !std::isnan(*value))
    return *value;
  std::string text(word.substr(word.starts_with('+') ? 1 : 0));
  if (const std::size_t letter = text.find_first_of("dD"); letter != std::string::npos) {
    text[letter] = 'e';
    note(Trait::FortranExponent, excerpt(word));
  }
  double value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (stop != text.data() + text.size() || error == std::errc::invalid_argument ||
      std::isnan(value))
    input.fail("'{}' is not a number; correct it", excerpt(word));
  if (error == std::errc()) return value;
  value = beyond_doubles(text);
  if (value != 0) note(Trait::HugeNumber, excerpt(word));
  return value;
}

double MpsContext::number(std::string_view word) {
  const double value = side(word);
  if (std::isinf(value)) input.fail("'{}' is not a finite number; correct it", excerpt(word));
  return value;
}

ColumnId MpsContext::known_column(std::string_view name) const {
  const std::optional<ColumnId> id = builder.find_column(name);
  if (!id)
    input.fail("column '{}' is not declared in COLUMNS; declare it or correct the name",
               excerpt(name));
  return *id;
}

ColumnId MpsContext::late_column(std::string_view name, Trait trait) {
  if (const std::optional<ColumnId> id = builder.find_column(name)) return *id;
  note(trait, name);
  return builder.column(name);
}

bool FirstSet::admits(std::string_view name, MpsContext& context) {
  if (!name_) name_ = name;
  if (name_ == name) return true;
  if (!std::exchange(noted_, true))
    context.note(Trait::Unsupported, fmt::format("a second set of values, '{}'", excerpt(name)));
  return false;
}

}  // namespace svmip
