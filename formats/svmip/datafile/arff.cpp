#include <algorithm>

#include "svmip/datafile/readers.hpp"
#include "svmip/datafile/records.hpp"

namespace svmip {
namespace {

class ArffReader {
 public:
  explicit ArffReader(InputFile& input) : input_(input) {}

  Table read() {
    table_.format = "ARFF";
    table_.has_header = true;
    bool in_data = false;
    for (std::string_view line; input_.next(line);) {
      line = trim(line);
      if (line.empty() || line.starts_with('%')) continue;
      if (in_data) {
        read_row(line);
        continue;
      }
      const std::string keyword = lower_case(split_words(line).front());
      if (keyword == "@attribute") {
        read_attribute(trim(line.substr(keyword.size())));
      } else if (keyword == "@data" && !table_.columns.empty()) {
        in_data = true;
      } else if (keyword != "@relation") {
        input_.fail("expected @attribute lines and then @data, not '{}'", excerpt(line));
      }
    }
    return std::move(table_);
  }

 private:
  /// ARFF quotes with either mark and escapes with a backslash, where CSV doubles the mark.
  std::vector<std::string> split(std::string_view text, char delimiter) {
    line_.clear();
    char quote = 0;
    for (std::size_t k = 0; k < text.size() && (quote != 0 || text[k] != '%'); ++k) {
      const bool escaped = quote != 0 && text[k] == '\\' && k + 1 < text.size();
      const char c = text[escaped ? ++k : k];
      const bool starts_cell = line_.empty() || contains(", \t", line_.substr(line_.size() - 1));
      if (!escaped && (c == quote || (quote == 0 && starts_cell && (c == '\'' || c == '"')))) {
        quote = quote == 0 ? c : '\0';
        line_ += '"';
      } else {
        line_.append(c == '"' ? 2 : 1, c);
      }
    }
    RecordParser& parser = delimiter == ',' ? commas_ : spaces_;
    if (parser.feed(line_) != RecordParser::Outcome::Complete) {
      input_.fail("a quotation mark is stray or never closed; correct it");
    }
    return {parser.cells().begin(), parser.cells().end()};
  }

  void read_attribute(std::string_view text) {
    const bool quoted = text.starts_with('\'') || text.starts_with('"');
    const std::size_t end = quoted ? text.find(text.front(), 1) : text.find_first_of(" \t{");
    if (end == std::string_view::npos) input_.fail("write @attribute NAME TYPE");
    const std::string_view type = trim(text.substr(quoted ? end + 1 : end));
    TableColumn& column = table_.columns.emplace_back(
        std::string(quoted ? text.substr(1, end - 1) : text.substr(0, end)), table_.columns.size());
    const std::string word = lower_case(type.substr(0, type.find_first_of(" \t%")));
    std::vector<std::string>& levels = levels_.emplace_back();
    if (type.starts_with('{') && contains(type, "}")) {
      levels = split(type.substr(1, type.rfind('}') - 1), ',');
      column.declare(ColumnType::Categorical);
    } else if (word == "numeric" || word == "real" || word == "integer") {
      column.declare(ColumnType::Numeric);
    } else if (word != "string" && word != "date") {
      input_.fail("attribute type '{}' is not supported; use numeric, string or {{a,b}}",
                  excerpt(type));
    }
  }

  /// "{1 2.5, 3 yes}": what is left out is 0, or a nominal attribute's first value.
  std::vector<std::string> expand_sparse(std::string_view line) {
    if (!line.ends_with('}')) input_.fail("a sparse row must end with '}}'; correct it");
    std::vector<std::string> cells;
    for (const auto& levels : levels_) cells.push_back(levels.empty() ? "0" : levels.front());
    std::string spaced(line.substr(1, line.size() - 2));
    bool quoted = false;
    for (char& c : spaced) {
      if (c == '\'' || c == '"') quoted = !quoted;
      if (c == ',' && !quoted) c = ' ';
    }
    const std::vector<std::string> words = split(spaced, ' ');
    for (std::size_t k = 0; k < words.size(); k += 2) {
      const double index = parse_number(words[k]).value_or(-1);
      if (k + 1 == words.size() || !(index >= 0 && index < static_cast<double>(cells.size()))) {
        input_.fail("'{}' does not start an INDEX VALUE pair; attributes count from 0",
                    excerpt(words[k]));
      }
      cells[static_cast<std::size_t>(index)] = words[k + 1];
    }
    return cells;
  }

  void read_row(std::string_view line) {
    const std::vector<std::string> cells =
        line.starts_with('{') ? expand_sparse(line) : split(line, contains(line, ",") ? ',' : ' ');
    if (cells.size() != levels_.size()) {
      input_.fail("this row has {} but {} are declared; mend the row",
                  count_of(cells.size(), "value"), count_of(levels_.size(), "attribute"));
    }
    for (std::size_t j = 0; j < cells.size(); ++j) {
      const bool declared = std::ranges::count(levels_[j], cells[j]) > 0;
      if (!levels_[j].empty() && !declared && !is_missing_mark(cells[j])) {
        input_.fail("'{}' is not a declared value of '{}' ({}); correct it", excerpt(cells[j]),
                    excerpt(table_.columns[j].name()), list_some(levels_[j]));
      }
      if (declared && cells[j] != "?" && is_missing_mark(cells[j])) {
        table_.columns[j].push_word(cells[j]);
      } else {
        push_cell(table_.columns[j], cells[j], '.');
      }
    }
    table_.lines.push_back(input_.line_number());
  }

  InputFile& input_;
  Table table_;
  std::vector<std::vector<std::string>> levels_;  // Of each nominal attribute.
  RecordParser commas_{','};
  RecordParser spaces_{' '};
  std::string line_;
};

}  // namespace

Table read_arff(InputFile& input) { return ArffReader(input).read(); }

}  // namespace svmip
