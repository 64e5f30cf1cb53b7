#include "svmip/datafile/readers.hpp"

#include <algorithm>

#include "svmip/base/unicode.hpp"

namespace svmip {
namespace {

constexpr std::size_t kSampleSize = 1U << 20U;

bool is_sparse_entry(std::string_view word) {
  const std::size_t colon = word.find(':');
  return colon != std::string_view::npos && parse_number(word.substr(colon + 1)) &&
         (word.find_first_not_of("0123456789") == colon || word.starts_with("qid:"));
}

DataFormat guess_format(const std::string& sample) {
  InputFile input = InputFile::from_text("", sample);
  for (std::string_view line; input.next(line);) {
    if (trim(line).starts_with('%')) continue;
    const std::vector<std::string_view> words = split_words(line.substr(0, line.find('#')));
    if (words.empty()) continue;
    if (lower_case(words[0]) == "@relation") return DataFormat::Arff;
    if (is_sparse_entry(words[0]) && is_sparse_entry(words.back())) return DataFormat::Libsvm;
    if (words.size() > 1 && is_sparse_entry(words[1]) &&
        (words[0].find_first_of(",;") == std::string_view::npos ||
         (words.size() > 2 && is_sparse_entry(words[2])))) {
      return DataFormat::Libsvm;
    }
    // A line with only a number may be a LIBSVM row of zeros.
    if (words.size() > 1 || !parse_number(words[0])) break;
  }
  return DataFormat::Delimited;
}

void require_utf8(const Table& table) {
  const Message remedy(
      "is not UTF-8 text; name its encoding with `charset`, such as windows-1252, or save the file "
      "as UTF-8");
  for (std::size_t j = 0; j < table.columns.size(); ++j) {
    const TableColumn& column = table.columns[j];
    if (!is_utf8(column.name())) {
      throw DataError("{}: the heading of column {} {}", table.path, j + 1, remedy);
    }
    if (is_utf8(column.all_text())) continue;
    for (std::size_t i = 0; i < table.rows(); ++i) {
      if (!is_utf8(column.text(i))) throw DataError("{} {}", table.place(i, j), remedy);
    }
  }
}

}  // namespace

Table read_table(const std::string& path, const ReadOptions& options) {
  InputFile input(path);
  return read_table(input, options);
}

std::optional<std::size_t> find_id(Table& table, const ReadOptions& options) {
  if (!options.id) return std::nullopt;
  const std::size_t column = table.resolve(*options.id, "id");
  table.id_name = table.columns[column].name();
  return column;
}

Table read_table(InputFile& input, const ReadOptions& options) {
  if (options.charset) {
    InputFile decoded = input.decoded(*options.charset);
    ReadOptions plain = options;
    plain.charset.reset();
    return read_table(decoded, plain);
  }
  std::string sample(input.peek(kSampleSize));
  if (sample.find('\0') != std::string::npos) {
    throw DataError(
        "{}: this is not UTF-8 text (a workbook or UTF-16, perhaps); save it as CSV in UTF-8, or "
        "name its encoding with `charset`",
        input.path());
  }
  const std::size_t last_end = sample.find_last_of("\r\n");
  if (sample.size() + 3 >= kSampleSize && last_end != std::string::npos) sample.resize(last_end);
  Table table;
  switch (options.format ? *options.format : guess_format(sample)) {
    case DataFormat::Delimited:
      table = read_delimited(input, sample, options);
      break;
    case DataFormat::Libsvm:
      table = read_libsvm(input, options);
      break;
    case DataFormat::Arff:
      table = read_arff(input, options);
      break;
  }
  table.path = input.path();
  table.sources = input.sources();
  table.new_levels = options.new_levels;
  if (table.rows() == 0)
    throw DataError("{}: the file has no rows of data; check the path", table.path);
  require_utf8(table);
  return table;
}

}  // namespace svmip
