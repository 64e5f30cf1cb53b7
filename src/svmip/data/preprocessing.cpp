#include "svmip/data/preprocessing.hpp"

#include <algorithm>

#include "svmip/data/column_profile.hpp"

namespace svmip {
namespace {

SparseMatrix encode_sparse(const Preprocessing& preprocessing, const Table& table,
                           std::span<const std::size_t> rows, EncodingCounts& counts) {
  const SparseLayout& layout = *preprocessing.sparse;
  std::vector<std::size_t> shifted;  // Features whose zeros stop being zeros.
  for (std::size_t j = 0; j < preprocessing.offset.size(); ++j) {
    if (preprocessing.offset[j] != 0) shifted.push_back(j);
  }
  require_room(static_cast<double>(rows.size() * shifted.size()), "centring this sparse file",
               Message("use `scale` none"));
  SparseMatrix x(layout.features);
  for (const std::size_t i : rows) {
    const SparseRow row = table.sparse->row(i);
    auto zero = shifted.begin();
    const auto push_zeros_before = [&](std::size_t feature) {
      for (; zero != shifted.end() && *zero <= feature; ++zero) {
        if (*zero < feature) x.push(*zero, preprocessing.scaled(*zero, 0));
      }
    };
    for (std::size_t k = 0; k < row.size(); ++k) {
      if (row.features[k] < layout.base) {
        throw DataError("{}:{}: index 0, but features count from 1 here; add 1 to every index",
                        table.path, table.lines[i]);
      }
      const std::size_t feature = row.features[k] - layout.base;
      if (feature >= layout.features) {
        ++counts.ignored;
        continue;
      }
      push_zeros_before(feature);
      x.push(feature, preprocessing.scaled(feature, row.values[k]));
    }
    push_zeros_before(layout.features);
    x.end_row();
  }
  return x;
}

std::optional<std::size_t> level_of(const InputColumn& input, const TableColumn& cells,
                                    std::size_t row, EncodingCounts& counts) {
  if (cells.is_missing(row)) return static_cast<std::size_t>(input.fill);
  const std::string key = cells.key(row);
  const auto found = std::ranges::lower_bound(input.levels, key);
  if (found != input.levels.end() && *found == key) return found - input.levels.begin();
  ++counts.unseen;
  const std::string name = input.name + "=" + key;
  if (counts.new_levels.size() < 5 && std::ranges::count(counts.new_levels, name) == 0) {
    counts.new_levels.push_back(name);
  }
  return std::nullopt;
}

double number_of(const InputColumn& input, const Table& table, std::size_t row,
                 std::size_t column) {
  const TableColumn& cells = table.columns[column];
  if (cells.is_word(row) && table.names_are_exact) {
    throw DataError("{}: '{}' is not a number; give one, or null if it is unknown",
                    table.place(row, column), excerpt(cells.key(row)));
  }
  if (cells.is_word(row)) refuse_word(table, row, column);
  if (std::abs(cells.number(row)) > kLargestValue) {
    throw DataError("{}: {:g} is too large to compute with; rescale the column or correct the cell",
                    table.place(row, column), cells.number(row));
  }
  return cells.is_number(row) ? cells.number(row) : input.fill;
}

}  // namespace

std::size_t Preprocessing::features() const {
  std::size_t count = sparse ? sparse->features : 0;
  for (const InputColumn& input : inputs) count += input.features();
  return count;
}

std::string Preprocessing::feature_name(std::size_t feature) const {
  for (const InputColumn& input : inputs) {
    if (feature < input.features()) return input.feature_name(feature);
    feature -= input.features();
  }
  return fmt::format("x{}", feature + (sparse ? sparse->base : 0));
}

std::vector<std::string> Preprocessing::feature_names() const {
  std::vector<std::string> names;
  for (std::size_t j = 0; sparse && j < sparse->features; ++j) names.push_back(feature_name(j));
  for (const InputColumn& input : inputs) {
    for (std::size_t k = 0; k < input.features(); ++k) names.push_back(input.feature_name(k));
  }
  return names;
}

std::size_t Preprocessing::resolve(std::string_view name_or_number, std::string_view option) const {
  const std::vector<std::string> names = feature_names();
  std::string wanted(trim(name_or_number));
  if (std::ranges::count(names, wanted) == 0 && parse_number(wanted)) {
    const auto input = std::ranges::find(
        inputs, wanted, [](const InputColumn& each) { return std::to_string(each.position + 1); });
    if (input != inputs.end() || sparse) wanted = sparse ? fmt::format("x{}", wanted) : input->name;
  }
  const auto found = std::ranges::find(names, wanted);
  if (found == names.end()) {
    throw DataError("`{}` {}: no such feature; the features are {}", option,
                    excerpt(name_or_number), list_some(names, 20));
  }
  return static_cast<std::size_t>(found - names.begin());
}

bool is_dropped(const Table& table, std::size_t row, std::span<const std::size_t> sources,
                MissingPolicy policy) {
  if (policy == MissingPolicy::Impute) return false;
  const auto missing = std::ranges::find_if(
      sources, [&](std::size_t j) { return table.columns[j].is_missing(row); });
  if (missing != sources.end() && policy == MissingPolicy::Error) {
    throw DataError("{}: the value is missing; fill it in, or train with `missing` impute or drop",
                    table.place(row, *missing));
  }
  return missing != sources.end();
}

void require_room(double numbers, std::string_view what, const Message& remedy) {
  if (numbers <= kMostNumbers) return;
  throw DataError("{} takes {:.3g} numbers ({:.1f} GB), and the limit is {:g}; {}", what, numbers,
                  12e-9 * numbers, kMostNumbers, remedy);
}

SparseMatrix encode(const Preprocessing& preprocessing, const Table& table,
                    std::span<const std::size_t> sources, std::span<const std::size_t> rows,
                    EncodingCounts& counts) {
  if (preprocessing.sparse) return encode_sparse(preprocessing, table, rows, counts);
  SparseMatrix x(preprocessing.features());
  x.reserve(rows.size() * sources.size());
  for (const std::size_t row : rows) {
    std::size_t feature = 0;
    for (std::size_t k = 0; k < sources.size(); ++k) {
      const InputColumn& input = preprocessing.inputs[k];
      if (sources[k] == kUnread) {
        feature += input.features();
        continue;
      }
      const TableColumn& cells = table.columns[sources[k]];
      if (cells.is_missing(row)) ++counts.imputed;
      if (input.levels.empty()) {
        x.push(feature, preprocessing.scaled(feature, number_of(input, table, row, sources[k])));
      } else if (const auto level = level_of(input, cells, row, counts)) {
        x.push(feature + *level, 1);
      }
      feature += input.features();
    }
    x.end_row();
  }
  return x;
}

}  // namespace svmip
