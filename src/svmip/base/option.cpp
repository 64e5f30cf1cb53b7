#include "svmip/base/option.hpp"

#include "svmip/base/strings.hpp"

namespace svmip {

void require_in_range(std::string_view option, double value, Interval range, bool whole) {
  if (!(value >= range.lower && value <= range.upper)) {
    throw InputError("{} must be from {:g} to {:g}, not {}", Message::naming(option), range.lower,
                     range.upper, value);
  }
  if (whole && value != std::floor(value))
    throw InputError("{} must be a whole number, not {}", Message::naming(option), value);
}

std::string Option::text() const {
  const auto spell = []<typename Value>(const Value& value) -> std::string {
    if constexpr (std::is_same_v<Value, bool>) {
      return value ? "yes" : "";
    } else if constexpr (std::is_same_v<Value, double> || std::is_same_v<Value, std::string>) {
      return fmt::format("{}", value);
    } else if constexpr (std::is_same_v<Value, NameGroups>) {
      std::vector<std::string> groups;
      groups.reserve(value.size());
      for (const std::vector<std::string>& group : value) groups.push_back(join(group, ","));
      return join(groups, " ");
    } else {
      return fmt::format("{}", fmt::join(value, ","));
    }
  };
  return std::visit(spell, get().value_or(false));
}

std::vector<std::string> Option::text_of(const std::map<std::string, Sign>& signs) {
  std::vector<std::string> entries;
  entries.reserve(signs.size());
  for (const auto& [feature, sign] : signs)
    entries.push_back(fmt::format("{}={}", feature, name_of(kSignNames, sign)));
  return entries;
}

void Option::read_text(const std::vector<std::string>& entries,
                       std::map<std::string, Sign>& signs) {
  for (const std::string& entry : entries) {
    if (!entry.ends_with("=+") && !entry.ends_with("=-"))
      throw InputError("`signs` {}: write FEATURE=+ or FEATURE=-", entry);
    const Sign sign = entry.ends_with('+') ? Sign::NonNegative : Sign::NonPositive;
    if (signs.emplace(entry.substr(0, entry.size() - 2), sign).first->second != sign)
      throw InputError("`signs` {}: this feature has both signs; give one, or `drop` it", entry);
  }
}

std::string Option::text_of(const Shard& shard) {
  return fmt::format("{}/{}", shard.number, shard.count);
}

void Option::read_text(const std::string& text, Shard& shard) {
  const std::size_t slash = std::min(text.find('/'), text.size());
  const double number = parse_number(text.substr(0, slash)).value_or(0);
  const double count = parse_number(text.substr(std::min(slash + 1, text.size()))).value_or(0);
  if (!(number >= 1 && number <= count && count <= 1e9) || number != std::floor(number) ||
      count != std::floor(count))
    throw InputError("`shard` {}: write K/N, such as 1/4, with K from 1 to N", text);
  shard = {static_cast<std::size_t>(number), static_cast<std::size_t>(count)};
}

}  // namespace svmip
