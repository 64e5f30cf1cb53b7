#include "svmip/data/level_choice.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "svmip/base/error.hpp"
#include "svmip/base/strings.hpp"

namespace svmip {
namespace {

/// Most levels of one category. More are surely identifiers or text.
constexpr std::size_t kMostLevels = 100'000;

using Spellings = std::map<std::string, ClassCounts>;

/// "EU", "APAC" or "B12".
bool is_code(const std::string& word) {
  return word.size() >= 2 && word.size() <= 5 && !truth_of(word) &&
         word.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") == std::string::npos &&
         !parse_number(word);
}

/// Whether some column of numbers has "NA" for its missing cells, as R writes them.
bool marks_numbers_with_na(const Table& table) {
  return std::ranges::any_of(table.columns, [&](const TableColumn& cells) {
    bool marked = false;
    bool numbers = false;
    for (std::size_t i = 0; i < table.rows(); ++i) {
      if (cells.is_word(i)) return false;
      numbers = numbers || cells.is_number(i);
      marked = marked || (!cells.is_number(i) && cells.text(i) == "NA");
    }
    return marked && numbers;
  });
}

const Spellings::value_type& commonest(const Spellings& spellings) {
  return *std::ranges::max_element(spellings, {},
                                   [](const auto& each) { return each.second.total(); });
}

/// Puts spellings that differ only in case under the commonest of them. If the classes tell two
/// of them apart, as with the genotypes Aa and AA, it changes nothing and returns those two.
std::optional<std::pair<std::string, std::string>> merge_cases(Spellings& spellings) {
  std::map<std::string, Spellings> groups;
  for (const auto& each : spellings) groups[folded(each.first)].insert(each);
  Spellings merged;
  for (const auto& [key, group] : groups) {
    const auto& [name, usual] = commonest(group);
    for (const auto& [other, counts] : group) {
      if (counts.differs_from(usual)) return std::pair(name, other);
      merged[name].add(counts);
    }
  }
  spellings = std::move(merged);
  return std::nullopt;
}

std::vector<std::string> names_of(const Spellings& spellings) {
  std::vector<std::string> names;
  for (const auto& [name, counts] : spellings) names.push_back(name);
  return names;
}

}  // namespace

bool is_name_among(const std::string& mark, std::span<const std::string> words,
                   const Table& table) {
  if (std::ranges::all_of(words,
                          [](const std::string& word) { return parse_cell(word).has_value(); }))
    return false;
  // No program writes these for a missing value, and sodium and some people are called so.
  if (mark == "Na" || mark == "Nan" || mark == "Null") return true;
  return mark == "NA" && std::ranges::all_of(words, is_code) && !marks_numbers_with_na(table);
}

Levels choose_levels(const LabelledRows& data, std::size_t column, LetterCase letter_case,
                     NoticeList& notices) {
  const TableColumn& cells = data.table.columns[column];
  const bool declared = cells.declared() == ColumnType::Category;
  Spellings written;
  Spellings marks;
  for (std::size_t i = 0; i < data.rows.size(); ++i) {
    const std::size_t row = data.rows[i];
    (cells.looks_missing(row) && !declared ? marks : written)[cells.text(row)].add(
        data.class_of[i]);
  }
  written.erase("");
  if (written.size() > kMostLevels) {
    throw DataError("{}: {} would expand to {} features, and the limit is {}; use `drop` {}",
                    data.table.path, data.table.describe(column), written.size(), kMostLevels,
                    column + 1);
  }
  if (written.empty()) return Levels({""});
  Spellings levels;
  for (const auto& [text, counts] : written) levels[key_of(text)].add(counts);
  if (declared) return Levels(names_of(levels.size() < written.size() ? written : levels));

  const std::size_t spellings = levels.size();
  if (const auto apart = letter_case == LetterCase::Infer ? merge_cases(levels) : std::nullopt) {
    notices.push_back({"like-levels",
                       "'{}' and '{}' in {} hold different classes, so letter case counts there",
                       excerpt(apart->first), excerpt(apart->second), data.table.describe(column)});
  }
  const std::vector<std::string> words = names_of(levels);
  std::vector<std::string> names = words;
  for (const auto& [mark, counts] : marks) {
    // Imputing would merge it with the commonest level.
    const bool informative =
        lower_case(mark) == "na" && counts.differs_from(commonest(levels).second);
    if (!informative && !is_name_among(mark, words, data.table)) continue;
    names.push_back(mark);
    notices.push_back({"doubtful-mark",
                       "'{0}' in {1} is taken as a name; `na` {0} makes it missing", mark,
                       data.table.describe(column)});
  }
  // The order of the features must not depend on which spelling was the commonest.
  std::ranges::sort(names, {}, [&](const std::string& name) {
    return levels.size() < spellings ? folded(name) : name;
  });
  return Levels(std::move(names));
}

}  // namespace svmip
