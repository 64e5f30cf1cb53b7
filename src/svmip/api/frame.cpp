// From the caller's frames to tables, which then go the way of a file's.
#include <numeric>
#include <unordered_set>

#include "svmip/api/access.hpp"
#include "svmip/datafile/records.hpp"

namespace svmip {
namespace {

TableColumn& add_column(std::string name, ColumnType type, std::size_t rows, Table& table) {
  if (rows != table.rows()) {
    throw DataError("'{}' has {}, and the data has {}; give a value for each row", excerpt(name),
                    count_of(rows, "value"), count_of(table.rows(), "row"));
  }
  TableColumn& column = table.columns.emplace_back(std::move(name), table.columns.size());
  column.declare(type);
  return column;
}

void push(double value, std::size_t row, TableColumn& column) {
  if (std::isinf(value)) {
    throw DataError("row {} has {} in '{}'; give a finite number, or NaN if it is missing", row + 1,
                    value, excerpt(column.name()));
  }
  column.push_plain(value);
}

void add_cells(const std::string& name, std::span<const double> numbers, Table& table) {
  TableColumn& column = add_column(name, ColumnType::Numeric, numbers.size(), table);
  for (std::size_t i = 0; i < numbers.size(); ++i) push(numbers[i], i, column);
}

/// Unless `exact`, a level that is a number counts as that number, as it would in a file.
void add_cells(const std::string& name, const Categories& cells, Table& table, bool exact = false) {
  TableColumn& column = add_column(name, ColumnType::Categorical, cells.codes.size(), table);
  std::vector<std::optional<double>> numbers;
  numbers.reserve(cells.levels.size());
  for (const std::string& level : cells.levels)
    numbers.push_back(exact ? std::nullopt : parse_cell(level, '.'));
  for (const std::int32_t code : cells.codes) {
    if (std::cmp_greater_equal(code, numbers.size()))
      throw DataError("'{}' has the code {} and only {}; add the level", excerpt(name), code,
                      count_of(numbers.size(), "level"));
    if (code < 0) {
      column.push_missing();
    } else if (const std::optional<double>& number = numbers[code]) {
      column.push_number(*number, cells.levels[code]);
    } else {
      column.push_word(cells.levels[code]);
    }
  }
}

void set_rows(std::size_t rows, Table& table) {
  table.lines.resize(rows);
  std::iota(table.lines.begin(), table.lines.end(), 1);
}

void add_features(const std::vector<FrameColumn>& columns, Table& table) {
  if (columns.empty()) throw DataError("the data has no columns; give at least one feature");
  const auto* numbers = std::get_if<std::span<const double>>(&columns.front().cells);
  set_rows(numbers != nullptr ? numbers->size()
                              : std::get<Categories>(columns.front().cells).codes.size(),
           table);
  table.has_header = !columns.front().name.empty();
  std::unordered_set<std::string_view> names;
  for (const FrameColumn& column : columns) {
    if (table.has_header && !names.insert(column.name).second)
      throw DataError("two columns are called '{}'; rename one", excerpt(column.name));
    std::visit([&](const auto& cells) { add_cells(column.name, cells, table); }, column.cells);
  }
}

void add_features(const DenseView& view, Table& table) {
  set_rows(dense_rows(view), table);
  for (std::size_t j = 0; j < view.columns; ++j)
    add_column("", ColumnType::Numeric, table.rows(), table).reserve(table.rows());
  for (std::size_t i = 0; i < table.rows(); ++i) {
    for (std::size_t j = 0; j < view.columns; ++j)
      push(view.values[i * view.columns + j], i, table.columns[j]);
  }
}

/// Sparse features count from `base`, as their names do.
void add_sparse(const SparseMatrix& x, std::size_t base, Table& table) {
  set_rows(x.rows(), table);
  SparseMatrix& shifted = table.sparse.emplace(x.columns() + base);
  for (std::size_t i = 0; i < x.rows(); ++i) {
    const SparseRow row = x.row(i);
    for (std::size_t k = 0; k < row.size(); ++k)
      shifted.push(row.features[k] + base, row.values[k]);
    shifted.end_row();
  }
}

void add_features(const CsrView& view, Table& table) { add_sparse(rows_of(view), 1, table); }

Table empty_table() {
  Table table;
  table.path = "the data";
  table.format = "arrays";
  return table;
}

Table features_of(const Frame& frame) {
  Table table = empty_table();
  std::visit([&](const auto& features) { add_features(features, table); }, frame.features);
  return table;
}

std::string unused_name(std::string name, const Table& table) {
  while (table.find(name)) name += '_';
  return name;
}

void add_labels(const Categories& labels, const std::string& name, Table& table) {
  std::unordered_set<std::string> keys;
  for (const std::string& level : labels.levels) keys.insert(key_of(level));
  const bool exact = keys.size() < labels.levels.size();
  add_cells(name, labels, table, exact);
  table.label = {table.columns.size() - 1, {}};
  for (const std::string& level : labels.levels)
    table.label->order.push_back(exact || !parse_cell(level, '.') ? level : key_of(level));
}

Table as_sparse(const Table& table, const SparseLayout& layout) {
  const std::size_t width = table.sparse ? table.sparse->columns() - 1 : table.columns.size();
  if (width != layout.features)
    throw DataError("the data has {} where {} are needed; give one for each feature",
                    count_of(width, "column"), layout.features);
  SparseMatrix x(width);
  for (std::size_t i = 0; i < table.rows(); ++i) {
    const SparseRow row = table.sparse ? table.sparse->row(i) : SparseRow();
    for (std::size_t k = 0; k < row.size(); ++k) x.push(row.features[k] - 1, row.values[k]);
    for (std::size_t j = 0; j < table.columns.size(); ++j) {
      if (!table.columns[j].is_number(i))
        throw DataError("{}: a rule from sparse data needs a number in every cell; give one",
                        table.place(i, j));
      x.push(j, table.columns[j].number(i));
    }
    x.end_row();
  }
  Table sparse = empty_table();
  add_sparse(x, layout.base, sparse);
  return sparse;
}

void make_dense(Table& table) {
  const SparseMatrix x = std::exchange(table.sparse, std::nullopt).value_or(SparseMatrix(1));
  require_room(static_cast<double>(x.rows()) * static_cast<double>(x.columns()), "the data",
               Message("give fewer rows at a time"));
  for (std::size_t j = 1; j < x.columns(); ++j)
    add_column("", ColumnType::Numeric, x.rows(), table);
  for (std::size_t i = 0; i < x.rows(); ++i) {
    std::vector<double> values(x.columns());
    x.row(i).add_to(values, 1);
    for (std::size_t j = 1; j < x.columns(); ++j) table.columns[j - 1].push_plain(values[j]);
  }
}

/// The columns are those of the training data but for its label and weight, or just the inputs.
void name_by_position(const Preprocessing& trained, Table& table) {
  const std::size_t all = trained.width - (trained.weight ? 2 : 1);
  const std::size_t width = table.columns.size();
  if (width != all && width != trained.inputs.size())
    throw DataError("the data has {} where {} are needed; give those of the training data",
                    count_of(width, "column"), all);
  for (TableColumn& column : table.columns) column.rename("");
  for (std::size_t k = 0; k < trained.inputs.size(); ++k) {
    const std::size_t at = trained.inputs[k].position;
    const std::size_t before = (trained.label_position < at ? 1 : 0) +
                               (trained.weight && trained.weight->position < at ? 1 : 0);
    table.columns.at(width == all ? at - before : k).rename(trained.inputs[k].name);
  }
}

}  // namespace

void add_weights(std::span<const double> weights, const std::string& name, Table& table) {
  if (weights.empty()) return;
  add_cells(name, weights, table);
  table.row_weights = table.columns.size() - 1;
}

Table table_of(const Frame& frame) {
  Table table = features_of(frame);
  const auto name = [&](const std::string& wish) {
    return table.has_header ? unused_name(wish, table) : "";
  };
  if (frame.labels) add_labels(*frame.labels, name(frame.label_name), table);
  add_weights(frame.weights, name("weight"), table);
  return table;
}

Table table_like(const Preprocessing& trained, const Frame& frame) {
  Table table = features_of(frame);
  if (trained.sparse) {
    table = as_sparse(table, *trained.sparse);
  } else {
    if (table.sparse) make_dense(table);
    if (!table.has_header || !trained.has_header) name_by_position(trained, table);
    table.names_are_exact = true;
  }
  if (frame.labels) add_labels(*frame.labels, unused_name(trained.label_name, table), table);
  add_weights(frame.weights, unused_name("weight", table), table);
  return table;
}

}  // namespace svmip
