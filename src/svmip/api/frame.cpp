// From the caller's frames to tables, which then go the way of a file's.
#include <numeric>
#include <unordered_set>

#include "svmip/api/access.hpp"

namespace svmip {
namespace {

Table empty_table(const MissingMarks& marks = {}) {
  Table table;
  table.na = marks;
  table.path = "the data";
  table.format = "arrays";
  return table;
}

TableColumn& add_column(std::string name, std::size_t rows, Table& table) {
  if (rows != table.rows()) {
    throw DataError("'{}' has {}, and the data has {}; give a value for each row", excerpt(name),
                    count_of(rows, "value"), count_of(table.rows(), "row"));
  }
  TableColumn& column = table.columns.emplace_back(std::move(name), table.columns.size(), table.na);
  column.reserve(rows);
  return column;
}

std::size_t size_of(const FrameColumn& column) {
  const auto* numbers = std::get_if<std::span<const double>>(&column.cells);
  return numbers != nullptr ? numbers->size() : std::get<Categories>(column.cells).codes.size();
}

void set_rows(std::size_t rows, Table& table) {
  table.lines.resize(rows);
  std::iota(table.lines.begin(), table.lines.end(), 1);
}

/// With their names and no cells.
Table headings_of(const std::vector<FrameColumn>& columns, const MissingMarks& marks) {
  if (columns.empty()) throw DataError("the data has no columns; give at least one feature");
  Table table = empty_table(marks);
  set_rows(size_of(columns.front()), table);
  std::unordered_set<std::string_view> names;
  for (const FrameColumn& column : columns) {
    if (!column.name.empty() && !names.insert(column.name).second)
      throw DataError("two columns are called '{}'; rename one", excerpt(column.name));
    add_column(column.name, size_of(column), table);
  }
  table.has_header = !names.empty();
  return table;
}

Table headings_of(std::size_t rows, std::size_t columns, const MissingMarks& marks) {
  require_room(static_cast<double>(rows) * static_cast<double>(columns), "the data",
               Message("give fewer rows at a time"));
  Table table = empty_table(marks);
  set_rows(rows, table);
  for (std::size_t j = 0; j < columns; ++j) add_column("", rows, table).declare(ColumnType::Number);
  return table;
}

Table headings_of(const DenseView& view, const MissingMarks& marks) {
  return headings_of(dense_rows(view), view.columns, marks);
}
Table headings_of(const CsrView& view, const MissingMarks& marks) {
  return headings_of(rows_of(view).rows(), view.columns, marks);
}

void push_cell(TableColumn& column, std::size_t row, double value) {
  if (std::isinf(value)) {
    throw DataError("row {} has {} in '{}'; give a finite number, or NaN if it is missing", row + 1,
                    value, excerpt(column.name()));
  }
  column.push(value);
}

void push_cells(TableColumn& column, std::span<const double> values) {
  for (std::size_t i = 0; i < values.size(); ++i) push_cell(column, i, values[i]);
}

void push_cells(TableColumn& column, const Categories& cells) {
  if (!cells.is_text) column.declare(ColumnType::Category);
  for (const std::int32_t code : cells.codes) {
    if (std::cmp_greater_equal(code, cells.levels.size())) {
      throw DataError("'{}' has the code {} and only {}; add the level", excerpt(column.name()),
                      code, count_of(cells.levels.size(), "level"));
    }
    const std::string_view text =
        code < 0 ? std::string_view() : cells.levels[static_cast<std::size_t>(code)];
    column.push(cells.is_text ? trim(text) : text);
  }
}

/// Each of these fills the `wanted` columns. The others may hold anything, and are left empty.
void fill(const std::vector<FrameColumn>& columns, std::span<const std::size_t> wanted,
          Table& table) {
  for (const std::size_t j : wanted)
    std::visit([&](const auto& cells) { push_cells(table.columns[j], cells); }, columns[j].cells);
}

void fill(const DenseView& view, std::span<const std::size_t> wanted, Table& table) {
  for (std::size_t i = 0, rows = dense_rows(view); i < rows; ++i) {
    for (const std::size_t j : wanted)
      push_cell(table.columns[j], i, view.values[i * view.columns + j]);
  }
}

void fill(const CsrView& view, std::span<const std::size_t> wanted, Table& table) {
  const SparseMatrix x = rows_of(view);
  for (std::size_t i = 0; i < x.rows(); ++i) {
    std::vector<double> values(x.columns());
    x.row(i).add_to(values, 1);
    fill(DenseView{values, values.size()}, wanted, table);
  }
}

/// Sparse features count from `base`, as their names do.
Table sparse_table(const SparseMatrix& x, std::size_t base) {
  Table table = empty_table();
  set_rows(x.rows(), table);
  SparseMatrix& shifted = table.sparse.emplace(x.columns() + base);
  for (std::size_t i = 0; i < x.rows(); ++i) {
    const SparseRow row = x.row(i);
    for (std::size_t k = 0; k < row.size(); ++k)
      shifted.push(row.features[k] + base, row.values[k]);
    shifted.end_row();
  }
  return table;
}

std::string unused_name(std::string name, const Table& table) {
  while (table.find(name)) name += '_';
  return name;
}

void add_labels(const Categories& labels, const std::string& name, Table& table) {
  table.na.reset();  // A rule's own marks are for its features.
  push_cells(add_column(name, labels.codes.size(), table), {labels.codes, labels.levels, false});
  table.label = {table.columns.size() - 1, labels.levels};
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

/// In columns, and for a rule if one is given.
Table dense_table(const Frame& frame, const Preprocessing* trained) {
  const MissingMarks marks = trained != nullptr ? trained->na : std::nullopt;
  Table table = std::visit([&](const auto& features) { return headings_of(features, marks); },
                           frame.features);
  std::vector<bool> is_wanted(table.columns.size(), trained == nullptr);
  if (trained != nullptr) {
    if (!table.has_header || !trained->has_header) name_by_position(*trained, table);
    table.names_are_exact = true;
    for (const std::optional<std::size_t> at : table.find_all(trained->input_names())) {
      if (at) is_wanted[*at] = true;
    }
  }
  std::vector<std::size_t> wanted;
  for (std::size_t j = 0; j < is_wanted.size(); ++j) {
    if (is_wanted[j]) wanted.push_back(j);
    for (std::size_t i = 0; !is_wanted[j] && i < table.rows(); ++i) table.columns[j].push("");
  }
  std::visit([&](const auto& features) { fill(features, wanted, table); }, frame.features);
  return table;
}

SparseMatrix numbers_in(const Frame& frame) {
  if (const auto* view = std::get_if<CsrView>(&frame.features)) return rows_of(*view);
  const Table table = dense_table(frame, nullptr);
  SparseMatrix x(table.columns.size());
  for (std::size_t i = 0; i < table.rows(); ++i) {
    for (std::size_t j = 0; j < table.columns.size(); ++j) {
      if (!table.columns[j].is_number(i))
        throw DataError("{}: a rule from sparse data needs a number in every cell; give one",
                        table.place(i, j));
      x.push(j, table.columns[j].number(i));
    }
    x.end_row();
  }
  return x;
}

}  // namespace

void add_weights(std::span<const double> weights, const std::string& name, Table& table) {
  if (weights.empty()) return;
  push_cells(add_column(name, weights.size(), table), weights);
  table.row_weights = table.columns.size() - 1;
}

Table table_of(const Frame& frame) {
  const bool sparse = std::holds_alternative<CsrView>(frame.features);
  Table table = sparse ? sparse_table(numbers_in(frame), 1) : dense_table(frame, nullptr);
  const auto name = [&](const std::string& wish) {
    return table.has_header ? unused_name(wish, table) : "";
  };
  if (frame.labels) add_labels(*frame.labels, name(frame.label_name), table);
  add_weights(frame.weights, name("weight"), table);

  return table;
}

Table table_like(const Preprocessing& trained, const Frame& frame) {
  Table table = trained.sparse ? sparse_table(numbers_in(frame), trained.sparse->base)
                               : dense_table(frame, &trained);
  if (trained.sparse && table.sparse &&
      table.sparse->columns() != trained.sparse->base + trained.features()) {
    throw DataError("the data has {} where {} are needed; give one for each feature",
                    count_of(table.sparse->columns() - trained.sparse->base, "column"),
                    trained.features());
  }

  if (frame.labels) add_labels(*frame.labels, unused_name(trained.label_name, table), table);
  add_weights(frame.weights, unused_name("weight", table), table);
  return table;
}

}  // namespace svmip
