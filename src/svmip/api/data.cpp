#include "svmip/api/data.hpp"

#include "svmip/api/access.hpp"
#include "svmip/datafile/readers.hpp"

namespace svmip {
namespace {

void require_row(const std::vector<double>& x, std::size_t width, std::string_view what) {
  if (x.size() != width) {
    throw InputError("{} has {} where {} are needed; give one for each feature", what,
                     count_of(x.size(), "value"), width);
  }
  for (std::size_t j = 0; j < width; ++j) {
    if (!(std::abs(x[j]) <= kLargestValue))
      throw InputError("{} has {:g} as value {}; give a finite number", what, x[j], j + 1);
  }
}

/// As a file with no header: the features, the label, and any weight.
Table table_of(const std::vector<std::vector<double>>& rows, const std::vector<int>& labels,
               const std::vector<double>& weights) {
  require_matching_sizes(rows.size(), labels.size(), weights.size());
  if (rows.empty()) throw InputError("the data has no rows; give examples of two classes");
  const std::size_t width = rows.front().size();
  Table table;
  table.path = "the data";
  for (std::size_t j = 0; j < width + (weights.empty() ? 1 : 2); ++j)
    table.columns.emplace_back("", j).declare(ColumnType::Numeric);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    require_row(rows[i], width, fmt::format("row {}", i + 1));
    for (std::size_t j = 0; j < width; ++j) table.columns[j].push_number(rows[i][j], "");
    table.columns[width].push_number(labels[i], std::to_string(labels[i]));
    if (!weights.empty()) table.columns.back().push_number(weights[i], "");
    table.lines.push_back(i + 1);
  }
  return table;
}

}  // namespace

void require_matching_sizes(std::size_t rows, std::size_t labels, std::size_t weights) {
  if (labels == rows && (weights == 0 || weights == rows)) return;
  throw InputError("{}, {} and {}; give a label for each row, and a weight for each or none",
                   count_of(rows, "row"), count_of(labels, "label"), count_of(weights, "weight"));
}

SparseMatrix scaled_row(const Preprocessing& preprocessing, const std::vector<double>& x) {
  require_row(x, preprocessing.features(), "the example");
  SparseMatrix row(x.size());
  for (std::size_t j = 0; j < x.size(); ++j) row.push(j, preprocessing.scaled(j, x[j]));
  row.end_row();
  return row;
}

Data::Data(const std::vector<std::vector<double>>& rows, const std::vector<int>& labels,
           const std::vector<double>& weights, Scaling scale) {
  const Table table = table_of(rows, labels, weights);
  DataOptions options{.label = std::to_string(rows.front().size() + 1), .scaling = scale};
  if (!weights.empty()) options.weight = std::to_string(table.columns.size());
  auto content = std::make_shared<Content>();
  content->data = prepare_training_data(table, options, content->notices);
  content_ = std::move(content);
}

Data Data::read(const std::string& path, const Columns& columns) {
  const DataOptions options{.label = columns.label,
                            .drop = columns.drop,
                            .positive = columns.positive,
                            .weight = columns.weight,
                            .class_weights = columns.class_weight,
                            .scaling = columns.scale};
  auto content = std::make_shared<Content>();
  content->data = prepare_training_data(read_table(path), options, content->notices);
  return Data(std::move(content));
}

std::size_t Data::size() const { return content_->data.size(); }

std::vector<std::string> Data::feature_names() const {
  return content_->data.preprocessing.feature_names();
}

}  // namespace svmip
