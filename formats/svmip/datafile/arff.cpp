#include <algorithm>

#include "svmip/datafile/readers.hpp"
#include "svmip/datafile/records.hpp"

namespace svmip {
namespace {

class ArffReader {
 public:
  ArffReader(InputFile& input, const ReadOptions& options) : input_(input), options_(options) {}

  Table read() {
    table_.format = "ARFF";
    table_.has_header = true;
    table_.path = input_.path();
    table_.na = options_.na;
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
        id_ = find_id(table_, options_);
      } else if (keyword != "@relation") {
        input_.fail("expected @attribute lines and then @data, not '{}'", excerpt(line));
      }
    }
    if (std::ranges::any_of(weights_, [](double weight) { return weight != 1; })) {
      table_.row_weights = table_.columns.size();
      TableColumn& column = table_.columns.emplace_back("{weight}", table_.columns.size());
      for (const double weight : weights_) column.push(weight);
      table_.format += ", with row weights";
    }
    return std::move(table_);
  }

 private:
  /// The place of the first `mark` that is neither quoted nor escaped.
  static std::size_t find_bare(std::string_view text, char mark) {
    char quote = 0;
    for (std::size_t k = 0; k < text.size(); ++k) {
      const char c = text[k];
      if (quote == 0 && c == mark) return k;
      if (quote != 0 && c == '\\') {
        ++k;
      } else if (c == quote) {
        quote = 0;
      } else if (quote == 0 && (c == '\'' || c == '"') &&
                 (k == 0 || contains(", \t{", text.substr(k - 1, 1)))) {
        quote = c;
      }
    }
    return std::string_view::npos;
  }

  /// The row without the "{2}" that gives its weight.
  std::string_view take_weight(std::string_view line) {
    double& weight = weights_.emplace_back(1);
    const std::size_t open = line.rfind('{');
    if (!line.ends_with('}') || open == 0 || open == std::string_view::npos) return line;
    const std::string_view row = trim(line.substr(0, open));
    const std::optional<double> given =
        parse_cell(trim(line.substr(open + 1, line.size() - open - 2)), '.');
    if (!given || !row.ends_with(',')) return line;
    weight = *given;
    return trim(row.substr(0, row.size() - 1));
  }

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
    const std::size_t end =
        std::min({find_bare(text, ' '), find_bare(text, '\t'), find_bare(text, '{')});
    if (end == std::string_view::npos) input_.fail("write @attribute NAME TYPE");
    const std::string_view type = trim(text.substr(end));
    const std::vector<std::string> name = split(text.substr(0, end), ' ');
    TableColumn& column = table_.columns.emplace_back(name.empty() ? "" : name.front(),
                                                      table_.columns.size(), table_.na);
    const std::string word = lower_case(type.substr(0, type.find_first_of(" \t%")));
    std::vector<std::string>& levels = levels_.emplace_back();
    if (type.starts_with('{') && contains(type, "}")) {
      levels = split(type.substr(1, type.rfind('}') - 1), ',');
      column.declare(ColumnType::Category);
    } else if (word == "numeric" || word == "real" || word == "integer") {
      column.declare(ColumnType::Number);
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
    line = take_weight(trim(line.substr(0, find_bare(line, '%'))));
    const std::vector<std::string> cells =
        line.starts_with('{') ? expand_sparse(line) : split(line, contains(line, ",") ? ',' : ' ');
    if (cells.size() != levels_.size()) {
      input_.fail("this row has {} but {} are declared; mend the row",
                  count_of(cells.size(), "value"), count_of(levels_.size(), "attribute"));
    }
    for (std::size_t j = 0; j < cells.size(); ++j) {
      const std::string& cell = cells[j];
      const bool undeclared = !levels_[j].empty() && std::ranges::count(levels_[j], cell) == 0;
      const bool marked =
          table_.na ? std::ranges::count(*table_.na, cell) > 0 : is_usual_mark(cell);
      const bool missing = cell == "?" || cell.empty() || (undeclared && marked);
      if (undeclared && !missing) {
        input_.fail("'{}' is not a declared value of '{}' ({}); correct it", excerpt(cell),
                    excerpt(table_.columns[j].name()), list_some(levels_[j]));
      }
      table_.columns[j].push(missing ? std::string_view() : cell);
    }
    if (id_) table_.ids.push_back(cells[*id_]);
    table_.lines.push_back(input_.line_number());
  }

  InputFile& input_;
  const ReadOptions& options_;
  Table table_;
  std::optional<std::size_t> id_;
  std::vector<double> weights_;
  std::vector<std::vector<std::string>> levels_;  // Of each nominal attribute.
  RecordParser commas_{','};
  RecordParser spaces_{' '};
  std::string line_;
};

}  // namespace

Table read_arff(InputFile& input, const ReadOptions& options) {
  return ArffReader(input, options).read();
}

}  // namespace svmip
