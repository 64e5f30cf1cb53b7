// From the caller's frames to tables, which then go the way of a file's.
#include <numeric>
#include <unordered_set>

#include "svmip/api/access.hpp"
#include "svmip/api/cell_reader.hpp"

namespace svmip {
namespace {

Table empty_table() {
  Table table;
  table.path = "the data";
  table.format = "arrays";
  return table;
}

TableColumn& add_column(std::string name, std::size_t rows, Table& table) {
  if (rows != table.rows()) {
    throw DataError("'{}' has {}, and the data has {}; give a value for each row", excerpt(name),
                    count_of(rows, "value"), count_of(table.rows(), "row"));
  }
  TableColumn& column = table.columns.emplace_back(std::move(name), table.columns.size());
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
Table headings_of(const std::vector<FrameColumn>& columns) {
  if (columns.empty()) throw DataError("the data has no columns; give at least one feature");
  Table table = empty_table();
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

Table headings_of(std::size_t rows, std::size_t columns) {
  require_room(static_cast<double>(rows) * static_cast<double>(columns), "the data",
               Message("give fewer rows at a time"));
  Table table = empty_table();
  set_rows(rows, table);
  for (std::size_t j = 0; j < columns; ++j) add_column("", rows, table);
  return table;
}

Table headings_of(const DenseView& view) { return headings_of(dense_rows(view), view.columns); }
Table headings_of(const CsrView& view) { return headings_of(rows_of(view).rows(), view.columns); }

void fill(const std::vector<FrameColumn>& columns, std::span<CellReader> readers) {
  for (std::size_t j = 0; j < columns.size(); ++j)
    std::visit([&](const auto& cells) { readers[j].read(cells); }, columns[j].cells);
}

void fill(const DenseView& view, std::span<CellReader> readers) {
  for (std::size_t start = 0; start < view.values.size(); start += view.columns) {
    for (std::size_t j = 0; j < view.columns; ++j) readers[j].read(view.values[start + j]);
  }
}

void fill(const CsrView& view, std::span<CellReader> readers) {
  const SparseMatrix x = rows_of(view);
  for (std::size_t i = 0; i < x.rows(); ++i) {
    std::vector<double> values(x.columns());
    x.row(i).add_to(values, 1);
    fill(DenseView{values, values.size()}, readers);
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

void add_labels(const Categories& labels, const std::string& name, Table& table,
                const std::vector<std::string>* known = nullptr) {
  TableColumn& column = add_column(name, labels.codes.size(), table);
  table.label = {table.columns.size() - 1, CellReader(column, {}, known).read_labels(labels)};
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
  Table table =
      std::visit([](const auto& features) { return headings_of(features); }, frame.features);
  std::vector<CellReader> readers;
  if (trained == nullptr) {
    for (TableColumn& column : table.columns) readers.emplace_back(column);
  } else {
    if (!table.has_header || !trained->has_header) name_by_position(*trained, table);
    table.names_are_exact = true;
    for (TableColumn& column : table.columns) readers.push_back(CellReader::unused(column));
    for (const InputColumn& input : trained->inputs) {
      if (const std::optional<std::size_t> at = table.find(input.name))
        readers[*at] = CellReader(table.columns[*at], trained->na, &input.levels);
    }
  }
  std::visit([&](const auto& features) { fill(features, readers); }, frame.features);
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

/// If a level is spelt like a mark for a missing cell, the marks that are left for later files.
MissingMarks marks_beside(const Table& table) {
  std::vector<std::string> marks = exact_missing_marks();
  bool clash = false;
  for (const TableColumn& column : table.columns) {
    for (const std::string& word : column.vocabulary()) clash |= std::erase(marks, word) > 0;
  }
  return clash ? MissingMarks(marks) : std::nullopt;
}

}  // namespace

void add_weights(std::span<const double> weights, const std::string& name, Table& table) {
  if (weights.empty()) return;
  CellReader(add_column(name, weights.size(), table)).read(weights);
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
  table.na = marks_beside(table);
  return table;
}

Table table_like(const Preprocessing& trained, const Classes& classes, const Frame& frame) {
  Table table = trained.sparse ? sparse_table(numbers_in(frame), trained.sparse->base)
                               : dense_table(frame, &trained);
  if (trained.sparse && table.sparse &&
      table.sparse->columns() != trained.sparse->base + trained.features()) {
    throw DataError("the data has {} where {} are needed; give one for each feature",
                    count_of(table.sparse->columns() - trained.sparse->base, "column"),
                    trained.features());
  }
  std::vector<std::string> keys;
  for (const Class& each : classes.all) keys.insert(keys.end(), each.keys.begin(), each.keys.end());
  if (frame.labels) add_labels(*frame.labels, unused_name(trained.label_name, table), table, &keys);
  add_weights(frame.weights, unused_name("weight", table), table);
  return table;
}

}  // namespace svmip
