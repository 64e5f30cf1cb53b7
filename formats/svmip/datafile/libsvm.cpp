#include <algorithm>

#include "svmip/base/numeric.hpp"
#include "svmip/data/preprocessing.hpp"
#include "svmip/datafile/readers.hpp"
#include "svmip/datafile/records.hpp"

namespace svmip {
namespace {

std::pair<std::size_t, double> parse_entry(std::string_view word, const InputFile& input) {
  const std::size_t colon = word.find(':');
  if (colon == 0 || colon == std::string_view::npos ||
      word.find_first_not_of("0123456789") != colon) {
    input.fail("'{}' is not INDEX:VALUE; correct it", excerpt(word));
  }
  const double index = parse_number(word.substr(0, colon)).value_or(kInfinity);
  if (index > static_cast<double>(kMostFeatures)) {
    input.fail("index {:.0f} is above the limit of {} features; renumber them", index,
               kMostFeatures);
  }
  const std::optional<double> value = parse_cell(word.substr(colon + 1), '.');
  if (!value || std::abs(*value) > kLargestValue) {
    input.fail("the value in '{}' is not a finite number; correct it, or leave it out for 0",
               excerpt(word));
  }
  return {static_cast<std::size_t>(index), *value};
}

/// LIBSVM's form for a precomputed kernel: the row's number, and then an entry for each row.
bool is_kernel_matrix(const SparseMatrix& x) {
  for (std::size_t i = 0; i < x.rows(); ++i) {
    const SparseRow row = x.row(i);
    if (row.size() == 0 || row.features[0] != 0 || row.values[0] != static_cast<double>(i + 1))
      return false;
  }
  return x.rows() > 1 && x.columns() == x.rows() + 1;
}

}  // namespace

Table read_libsvm(InputFile& input, const ReadOptions& options) {
  if (options.id)
    throw DataError("{}: a LIBSVM file has no column for `id`; leave it out", input.path());
  if (options.na && std::ranges::any_of(*options.na, [](const std::string& mark) {
        return parse_number(mark).has_value();
      }))
    throw DataError(
        "{}: the features of a LIBSVM file cannot be missing; leave numbers out of `na`",
        input.path());
  Table table;
  table.na = options.na;
  table.columns.emplace_back("label", 0, table.na);
  SparseMatrix& features = table.sparse.emplace();
  std::vector<std::string_view> words;
  std::vector<std::pair<std::size_t, double>> entries;
  for (std::string_view line; input.next(line);) {
    split_words(line.substr(0, line.find('#')), words);
    if (words.empty() || input.line_number() <= options.skip.value_or(0)) continue;
    const bool labelled = !contains(words[0], ":");
    if (labelled && contains(words[0], ","))
      input.fail(
          "'{}' gives the row several labels, and svmip takes one; keep one, or make a file for "
          "each",
          excerpt(words[0]));
    table.columns[0].push(labelled ? words[0] : "");
    entries.clear();
    for (std::size_t k = labelled ? 1 : 0; k < words.size(); ++k) {
      if (!words[k].starts_with("qid:")) entries.push_back(parse_entry(words[k], input));
    }
    std::ranges::sort(entries);
    for (std::size_t k = 0; k < entries.size(); ++k) {
      if (k > 0 && entries[k].first == entries[k - 1].first) {
        input.fail("index {} comes twice; keep one", entries[k].first);
      }
      features.push(entries[k].first, entries[k].second);
    }
    if (!entries.empty() && entries.front().first == 0) table.has_index_zero = true;
    features.end_row();
    table.lines.push_back(input.line_number());
  }
  if (!options.index_base && is_kernel_matrix(features)) {
    throw DataError(
        "{}: index 0 numbers the rows, so this is a precomputed kernel matrix; give the features "
        "themselves with `kernel`, or `index_base` 0 if these are features",
        input.path());
  }
  if (options.index_base) table.has_index_zero = *options.index_base == 0;
  table.format = "LIBSVM";
  return table;
}

}  // namespace svmip
