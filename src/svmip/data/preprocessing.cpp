#include "svmip/data/preprocessing.hpp"

#include <algorithm>

#include "svmip/data/column_profile.hpp"

namespace svmip {
namespace {

SparseMatrix encode_sparse(const Preprocessing& preprocessing, const Table& table,
                           std::span<const std::size_t> rows, EncodingCounts& counts) {
  const SparseLayout& layout = *preprocessing.sparse;
  SparseMatrix x(layout.features);
  for (const std::size_t i : rows) {
    const SparseRow row = table.sparse->row(i);
    for (std::size_t k = 0; k < row.size(); ++k) {
      if (row.features[k] < layout.base) {
        throw DataError("{}:{}: index 0, but features count from 1 here; add 1 to every index",
                        table.path, table.lines[i]);
      }
      if (const std::size_t feature = row.features[k] - layout.base; feature < layout.features) {
        x.push(feature, row.values[k]);
      } else {
        ++counts.ignored;
      }
    }
    x.end_row();
  }
  return preprocessing.scale.empty() ? std::move(x) : preprocessing.scaled_rows(x);
}

void note_unseen(const std::string& text, std::size_t row, UnseenLevels& unseen) {
  if (unseen.cells++ == 0) unseen.first_row = row;
  if (unseen.names.size() < 5 && std::ranges::count(unseen.names, text) == 0)
    unseen.names.push_back(text);
}

}  // namespace

std::string InputColumn::feature_name(std::size_t k) const {
  if (!is_category()) return has_items() ? items.name(name, k) : name;
  const std::string& own = levels.names()[k];
  return own.empty() ? fmt::format("{}=(level {})", name, k + 1) : name + "=" + own;
}

double InputColumn::value(const Table& table, std::size_t row, std::size_t column) const {
  const TableColumn& cells = table.columns[column];
  if (std::abs(cells.number(row)) <= kLargestValue) return cells.number(row);
  if (cells.is_number(row)) {
    throw DataError("{}: {:g} is too large to compute with; rescale the column or correct the cell",
                    table.place(row, column), cells.number(row));
  }
  const std::optional<bool> truth = truth_of(cells.text(row));
  if (type == ColumnType::Truth && truth) return *truth ? 1 : 0;
  if (type == ColumnType::Truth) {
    throw DataError(
        "{}: '{}' is not a truth value; write true or false, or nothing if it is unknown",
        table.place(row, column), excerpt(cells.text(row)));
  }
  if (table.names_are_exact) {
    throw DataError("{}: '{}' is not a number; give one, or null if it is unknown",
                    table.place(row, column), excerpt(cells.text(row)));
  }
  refuse_word(table, row, column);
}

SparseMatrix Preprocessing::scaled_rows(const SparseMatrix& x) const {
  std::vector<std::size_t> shifted;  // Features whose zeros stop being zeros.
  for (std::size_t j = 0; j < offset.size(); ++j) {
    if (offset[j] != 0) shifted.push_back(j);
  }
  require_room(static_cast<double>(x.rows() * shifted.size()), "centring this sparse data",
               Message("use `scale` sparse"));
  SparseMatrix result(x.columns());
  for (std::size_t i = 0; i < x.rows(); ++i) {
    const SparseRow row = x.row(i);
    auto zero = shifted.begin();
    const auto push_zeros_before = [&](std::size_t feature) {
      for (; zero != shifted.end() && *zero <= feature; ++zero) {
        if (*zero < feature) result.push(*zero, scaled(*zero, 0));
      }
    };
    for (std::size_t k = 0; k < row.size(); ++k) {
      push_zeros_before(row.features[k]);
      result.push(row.features[k], scaled(row.features[k], row.values[k]));
    }
    push_zeros_before(x.columns());
    result.end_row();
  }
  return result;
}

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

std::vector<std::string_view> Preprocessing::input_names() const {
  std::vector<std::string_view> names(inputs.size());
  std::ranges::transform(inputs, names.begin(), &InputColumn::name);
  return names;
}

std::optional<SignedFeatures> Preprocessing::find_signed(std::string_view name_or_number,
                                                         Sign sign) const {
  const std::vector<std::string> names = feature_names();
  const auto only = [&](std::size_t feature, Sign own) {
    return SignedFeatures{names[feature], own, {{feature, own}}};
  };
  const std::string wanted(trim(name_or_number));
  auto found = std::ranges::find(names, wanted);
  if (found == names.end() && sparse) found = std::ranges::find(names, "x" + wanted);
  if (found != names.end()) return only(static_cast<std::size_t>(found - names.begin()), sign);
  std::size_t first = 0;
  for (const InputColumn& input : inputs) {
    const bool by_number = wanted == std::to_string(input.position + 1) &&
                           std::ranges::count(inputs, wanted, &InputColumn::name) == 0;
    if (input.is_value() && by_number) return only(first, sign);
    if (input.has_items() && (by_number || wanted == input.name)) {
      SignedFeatures monotone{input.name, sign};
      for (std::size_t k = 0; k < input.items.cuts().size(); ++k)
        monotone.features.emplace_back(first + k, k < input.items.below() ? opposite(sign) : sign);
      return monotone;
    }
    if (wanted.starts_with(input.name + "=")) {
      const std::string level = wanted.substr(input.name.size() + 1);
      if (const auto k = input.levels.find(level)) return only(first + *k, sign);
      if (const auto truth = truth_of(level); truth && input.type == ColumnType::Truth)
        return only(first, *truth ? sign : opposite(sign));
    }
    first += input.features();
  }
  return std::nullopt;
}

SignedFeatures Preprocessing::resolve(std::string_view name_or_number, Sign sign) const {
  if (std::optional<SignedFeatures> found = find_signed(name_or_number, sign)) return *found;
  if (const auto input = std::ranges::find(inputs, trim(name_or_number), &InputColumn::name);
      input != inputs.end())
    throw DataError("`signs` {}: this is a category; give the sign to a level, such as {}",
                    excerpt(input->name), excerpt(input->feature_name(0)));
  throw DataError("`signs` {}: no such feature; the features are {}", excerpt(name_or_number),
                  list_some(feature_names(), 20));
}

std::size_t Preprocessing::column_named(std::string_view name_or_number,
                                        std::string_view option) const {
  const std::string_view wanted = trim(name_or_number);
  if (const auto found = sparse ? find_signed(wanted, Sign::NonNegative) : std::nullopt)
    return found->features.front().first;
  auto found = std::ranges::find(inputs, wanted, &InputColumn::name);
  if (found == inputs.end())
    found = std::ranges::find(inputs, wanted, [](const InputColumn& input) {
      return std::to_string(input.position + 1);
    });
  if (found != inputs.end()) return static_cast<std::size_t>(found - inputs.begin());
  throw DataError("`{}` {}: the rule reads no such column; its columns are {}", option,
                  excerpt(wanted), list_some(sparse ? feature_names() : names_in(inputs), 20));
}

void Preprocessing::forget_levels(const std::vector<bool>& needed) {
  auto first = needed.begin();
  for (InputColumn& input : inputs) {
    const auto last = first + static_cast<std::ptrdiff_t>(input.features());
    if (input.is_category()) input.levels = input.levels.keeping({first, last});
    first = last;
  }
}

bool is_dropped(const Table& table, std::size_t row, std::span<const InputColumn> inputs,
                std::span<const std::size_t> sources, MissingPolicy policy) {
  if (policy == MissingPolicy::Impute) return false;
  auto missing = sources.begin();
  for (const InputColumn& input : inputs) {
    if (input.is_missing(table.columns[*missing], row)) break;
    ++missing;
  }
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
      const bool missing = input.is_missing(cells, row);
      if (missing && !input.items.marks_missing()) ++counts.imputed;
      if (missing && input.items.marks_missing()) {
        x.push(feature + input.items.cuts().size(), 1);
      } else if (!input.is_category()) {
        const double value = missing ? input.fill : input.value(table, row, sources[k]);
        if (input.is_value()) x.push(feature, preprocessing.scaled(feature, value));
        for (std::size_t cut = 0; cut < input.items.cuts().size(); ++cut)
          x.push(feature + cut, input.items.holds(cut, value) ? 1 : 0);
      } else if (missing) {
        x.push(feature + static_cast<std::size_t>(input.fill), 1);
      } else if (const std::optional<std::size_t> level = input.levels.find(cells.text(row))) {
        x.push(feature + *level, 1);
      } else if (!input.levels.may_have_forgotten(cells.text(row))) {
        note_unseen(cells.text(row), row, counts.unseen[k]);
      }
      feature += input.features();
    }
    x.end_row();
  }
  return x;
}

}  // namespace svmip
