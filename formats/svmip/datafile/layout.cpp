#include "svmip/datafile/layout.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "svmip/base/interval.hpp"
#include "svmip/datafile/records.hpp"
#include "svmip/text/input_file.hpp"

namespace svmip {
namespace {

struct Record {
  std::size_t line = 0;
  std::vector<std::string> cells;
};

/// The sample under one delimiter.
struct Split {
  char delimiter = ',';
  std::vector<Record> records;
  std::size_t width = 0;  // The commonest.
  std::size_t agreeing = 0;
};

Split split(std::string_view sample, char delimiter, std::size_t skip, char quote) {
  InputFile input = InputFile::from_text("", std::string(sample));
  RecordParser parser(delimiter, quote);
  Split result{delimiter, {}};
  std::map<std::size_t, std::size_t> widths;
  std::size_t first_line = skip + 1;
  for (std::string_view line; result.records.size() < 2000 && input.next(line);) {
    if (input.line_number() <= skip) continue;
    const RecordParser::Outcome outcome = parser.feed(line);
    if (outcome == RecordParser::Outcome::Open) continue;
    if (outcome == RecordParser::Outcome::Complete && !parser.cells().empty()) {
      result.records.push_back({first_line, {parser.cells().begin(), parser.cells().end()}});
      ++widths[parser.cells().size()];
    }
    first_line = input.line_number() + 1;
  }
  for (const auto& [width, count] : widths) {
    if (count < result.agreeing) continue;
    result.width = width;
    result.agreeing = count;
  }
  return result;
}

Split choose_split(std::string_view sample, const ReadOptions& options, char quote) {
  const std::size_t skip = options.skip.value_or(0);
  if (options.delimiter) return split(sample, *options.delimiter, skip, quote);
  Split one_column =
      split(sample, ';', skip, quote);  // In which a comma can only be a decimal mark.
  if (!one_column.records.empty() && one_column.records.front().cells == options.expected_names &&
      one_column.width == 1)
    return one_column;
  std::vector<Split> splits;
  std::size_t best = 0;
  for (const auto& delimiter : kDelimiterNames) {
    if (delimiter.value == ':') continue;
    splits.push_back(split(sample, delimiter.value, skip, quote));
    if (splits.back().width > 1) best = std::max(best, splits.back().agreeing);
  }
  // Decimal commas and spaces after commas can split as evenly as the true delimiter, so the
  // order of the list decides among those that fit about as well as the best.
  for (Split& each : splits) {
    if (each.width > 1 && 3 * each.agreeing >= 2 * best) return std::move(each);
  }
  return one_column;
}

/// Whether there are no double quotes, and most records have a cell between two single ones.
bool seems_single_quoted(std::string_view sample, const ReadOptions& options) {
  if (contains(sample, "\"") || !contains(sample, "'")) return false;
  const std::vector<Record> records = choose_split(sample, options, '"').records;
  const auto has_quotes = [](const Record& record) {
    return std::ranges::any_of(record.cells,
                               [](const std::string& cell) { return cell.starts_with('\''); }) &&
           std::ranges::any_of(record.cells,
                               [](const std::string& cell) { return cell.ends_with('\''); });
  };
  return 2 * static_cast<std::size_t>(std::ranges::count_if(records, has_quotes)) > records.size();
}

bool is_number(std::string_view cell) { return parse_cell(cell, '.') || parse_cell(cell, ','); }
bool is_word(std::string_view cell) {
  return !is_number(cell) && !cell.empty() && !is_usual_mark(cell) && !parse_number(cell);
}

/// "0, 1, 2" or "2019, 2020, 2021", above columns that do not all hold whole numbers.
bool numbers_are_headings(std::span<const Record> records) {
  std::vector<double> numbers;
  bool fractions_below = false;
  for (std::size_t j = 0; j < records.front().cells.size(); ++j) {
    const std::optional<double> value = parse_cell(records.front().cells[j], '.');
    if (!value) continue;
    if (records.front().cells[j].find_first_not_of("0123456789") != std::string::npos) return false;
    if (!numbers.empty() && *value != numbers.back() + 1) return false;
    numbers.push_back(*value);
    fractions_below |= std::ranges::all_of(records.subspan(1), [&](const Record& record) {
      return j >= record.cells.size() || record.cells[j].find_first_of(".,") != std::string::npos;
    });
  }
  return numbers.size() >= 2 && records.size() > 3 && fractions_below;
}

/// Numbers as headings, such as wavelengths: none lies among the numbers below it, and each word
/// beside them is new to a column of a few words that repeat.
bool stands_apart(std::span<const Record> records) {
  bool has_word = false;
  for (std::size_t j = 0; j < records.front().cells.size(); ++j) {
    Interval range{kInfinity, -kInfinity};
    std::set<std::string_view> words;
    for (const Record& record : records.subspan(1)) {
      if (j >= record.cells.size()) continue;
      words.insert(record.cells[j]);
      if (const auto value = parse_cell(record.cells[j], '.')) range.widen({*value, *value});
    }
    const std::string& cell = records.front().cells[j];
    if (const std::optional<double> value = parse_cell(cell, '.')) {
      if (*value >= range.lower && *value <= range.upper) return false;
    } else if (!is_word(cell) || words.contains(cell) || 2 * words.size() >= records.size()) {
      return false;
    } else {
      has_word = true;
    }
  }
  return has_word;
}

/// Whether the first record names the columns of the rest.
bool is_header(std::span<const Record> records, const std::vector<std::string>& expected) {
  const std::vector<std::string>& first = records.front().cells;
  const std::set<std::string_view> headings(first.begin(), first.end());
  const auto known = static_cast<std::size_t>(std::ranges::count_if(
      expected, [&](const std::string& name) { return headings.contains(name); }));
  if (known > 0 && 2 * known >= expected.size()) return true;
  if (numbers_are_headings(records)) return true;
  std::size_t words_on_numbers = 0;
  std::size_t numbers_on_numbers = 0;
  std::size_t new_words = 0;
  std::size_t repeated_words = 0;
  for (std::size_t j = 0; j < first.size(); ++j) {
    std::size_t numbers = 0;
    std::multiset<std::string_view> words;
    for (const Record& record : records.subspan(1)) {
      if (j < record.cells.size() && is_number(record.cells[j])) ++numbers;
      if (j < record.cells.size() && is_word(record.cells[j])) words.insert(record.cells[j]);
    }
    if (is_number(first[j])) {
      ++numbers_on_numbers;
    } else if (is_word(first[j]) && numbers > words.size()) {
      ++words_on_numbers;
    } else if (is_word(first[j])) {
      ++(words.contains(first[j]) ? repeated_words : new_words);
    }
  }
  if (words_on_numbers + numbers_on_numbers > 0) return words_on_numbers > numbers_on_numbers;
  return new_words > repeated_words && expected.empty();
}

/// How many records at the top are a title or comments. A short row of data is never one of them.
std::size_t count_titles(const Split& split, const ReadOptions& options) {
  const std::span<const Record> records = split.records;
  const auto filled = [](const Record& record) {
    return record.cells.size() - static_cast<std::size_t>(std::ranges::count(record.cells, ""));
  };
  std::size_t titles = 0;
  for (std::size_t k = 0; k + 1 < records.size() && k < 30; ++k) {
    const std::vector<std::string>& cells = records[k].cells;
    const bool fits = cells.size() == split.width;
    const bool lone_text = filled(records[k]) == 1 && is_word(cells.front()) && split.width > 1;
    const bool above_header = records[k + 1].cells.size() == split.width &&
                              std::ranges::none_of(records[k + 1].cells, is_number) &&
                              is_header(records.subspan(k + 1), options.expected_names);
    const bool sparse_text = is_word(cells.front()) && 2 * filled(records[k]) <= split.width;
    if (fits && !sparse_text) break;
    if (above_header || (titles == k && !fits && (lone_text || cells.front().starts_with('#')))) {
      titles = k + 1;
    }
  }
  return titles;
}

char guess_decimal(const std::string& path, std::span<const Record> records, char delimiter) {
  std::size_t points = 0;
  std::size_t commas = 0;
  std::size_t sure_commas = 0;  // Those that cannot be thousands separators.
  std::string example;
  for (const Record& record : records) {
    for (const std::string& cell : record.cells) {
      if (contains(cell, ".") && parse_cell(cell, '.')) ++points;
      if (!contains(cell, ",") || !parse_cell(cell, ',')) continue;
      const std::size_t whole = cell.find(',') - (cell.starts_with('-') ? 1 : 0);
      if (cell.size() - cell.find(',') != 4 || whole > 3 || contains(" " + cell, " 0,") ||
          cell.starts_with("-0,")) {
        ++sure_commas;
      }
      if (commas++ == 0) example = fmt::format("{}:{}: '{}'", path, record.line, cell);
    }
  }
  if (commas <= points) return '.';
  if (sure_commas > 0 || delimiter == ';') return ',';
  throw DataError(
      "{} could have a decimal comma or a thousands separator; use `decimal` comma, or save the "
      "numbers without separators",
      example);
}

}  // namespace

Layout guess_layout(const std::string& path, std::string_view sample, const ReadOptions& options) {
  if (!options.quote && seems_single_quoted(sample, options)) {
    throw DataError(
        "{}: most lines have a cell in single quotes; use `quote` single if those are quotation "
        "marks, or `quote` double if they are part of the text",
        path);
  }
  const char quote = options.quote.value_or('"');
  const Split chosen = choose_split(sample, options, quote);
  Layout layout{.delimiter = chosen.delimiter,
                .quote = quote,
                .skip = options.skip.value_or(0),
                .width = chosen.width};
  if (chosen.records.empty()) return layout;
  if (!options.delimiter && chosen.width == 1 && options.expected_names.size() != 1 &&
      split(sample, ':', layout.skip, quote).width > 1) {
    throw DataError("{}: its cells seem to be separated by colons; use `delimiter` colon", path);
  }
  const std::size_t titles = options.skip ? 0 : count_titles(chosen, options);
  std::vector<Record> records(chosen.records.begin() + static_cast<std::ptrdiff_t>(titles),
                              chosen.records.end());
  if (titles > 0) layout.skip = records.front().line - 1;

  std::vector<std::string>& first = records.front().cells;
  if (options.header != false && first.size() + 1 == layout.width &&
      std::ranges::all_of(first, is_word)) {
    std::set<std::string> names;
    const auto names_a_row = [&](const Record& record) {
      return record.cells[0].find_first_of(".,") == std::string::npos &&
             names.insert(record.cells[0]).second;
    };
    layout.row_names = std::all_of(records.begin() + 1, records.end(), names_a_row);
    if (layout.row_names) first.insert(first.begin(), "");
  }
  layout.header = options.header ? *options.header : is_header(records, options.expected_names);
  if (!options.header && !layout.header && options.expected_names.empty() &&
      stands_apart(records)) {
    throw DataError(
        "{}:{}: this line is unlike those below it, and could be their headings; use `header` yes "
        "if it is, or `header` no if it is data",
        path, records.front().line);
  }
  layout.row_names = layout.row_names && layout.header;
  layout.decimal =
      options.decimal ? *options.decimal : guess_decimal(path, records, layout.delimiter);
  return layout;
}

}  // namespace svmip
