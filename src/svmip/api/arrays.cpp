// From the caller's arrays to svmip's own rows.
#include "svmip/api/access.hpp"

namespace svmip {
namespace {

void push_value(SparseMatrix& x, std::size_t column, double value) {
  if (!(std::abs(value) <= kLargestValue)) {
    throw DataError("row {} has {:g} as value {}; give a finite number", x.rows() + 1, value,
                    column + 1);
  }
  x.push(column, value);
}

SparseMatrix copy_of(const DenseView& view) {
  SparseMatrix x(view.columns);
  for (std::size_t i = 0, rows = dense_rows(view); i < rows; ++i) {
    for (std::size_t j = 0; j < view.columns; ++j)
      push_value(x, j, view.values[i * view.columns + j]);
    x.end_row();
  }
  return x;
}

SparseMatrix copy_of(const CsrView& view) {
  if (view.starts.empty() || view.starts.front() != 0 || !std::ranges::is_sorted(view.starts) ||
      std::cmp_not_equal(view.starts.back(), view.values.size()) ||
      view.indices.size() != view.values.size()) {
    throw DataError(
        "the sparse rows are inconsistent; give an index for each value, and starts that "
        "rise from 0 to their number");
  }
  SparseMatrix x(view.columns);
  std::size_t k = 0;
  for (const std::int32_t end : view.starts.subspan(1)) {
    for (std::int32_t previous = -1; std::cmp_less(k, end); previous = view.indices[k++]) {
      if (view.indices[k] <= previous || std::cmp_greater_equal(view.indices[k], view.columns)) {
        throw DataError("row {} has the index {}; give rising indices from 0 to below {}",
                        x.rows() + 1, view.indices[k], view.columns);
      }
      push_value(x, static_cast<std::size_t>(view.indices[k]), view.values[k]);
    }
    x.end_row();
  }
  return x;
}

}  // namespace

std::size_t dense_rows(const DenseView& view) {
  if (view.columns == 0 || view.values.size() % view.columns != 0) {
    throw DataError("{} cannot fill rows of {}; give a value for each feature of each row",
                    count_of(view.values.size(), "value"), view.columns);
  }
  return view.values.size() / view.columns;
}

SparseMatrix rows_of(const MatrixView& view) {
  return std::visit([](const auto& each) { return copy_of(each); }, view);
}

std::vector<double> flattened(const std::vector<std::vector<double>>& rows, std::size_t width) {
  std::vector<double> values;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].size() != width) {
      throw DataError("row {} has {} where {} are needed; give one for each feature", i + 1,
                      count_of(rows[i].size(), "value"), width);
    }
    values.insert(values.end(), rows[i].begin(), rows[i].end());
  }
  return values;
}

SparseMatrix scaled_rows(const Preprocessing& preprocessing, const MatrixView& view) {
  const std::size_t width = preprocessing.features();
  if (const std::size_t given = std::visit([](const auto& each) { return each.columns; }, view);
      given != width) {
    throw DataError("the example has {} where {} are needed; give one for each feature",
                    count_of(given, "value"), width);
  }
  SparseMatrix x = rows_of(view);
  if (preprocessing.scale.empty()) return x;
  return preprocessing.scaled_rows(x);
}

Examples examples_of(const Preprocessing& preprocessing, const Classes& classes,
                     const MatrixView& view, const std::vector<std::string>& labels,
                     std::span<const double> weights) {
  const SparseMatrix x = scaled_rows(preprocessing, view);
  require_matching_sizes(x.rows(), labels.size(), weights.size());
  Examples examples{SparseMatrix(x.columns()), {}, {}, {}, x.rows()};
  for (std::size_t i = 0; i < x.rows(); ++i) {
    const std::optional<std::size_t> known = classes.find_listed(labels[i]);
    if (!known) {
      throw DataError(
          "'{}' is a new label, and the classes are {}; correct it, or train again from the start",
          excerpt(labels[i]), list_some(classes.names()));
    }
    const double weight = weights.empty() ? 1 : weights[i];
    if (!(weight > 0 && weight <= kLargestValue))
      throw DataError("a weight must be a positive number, not {:g}", weight);
    examples.append(x.row(i), *known, weight * preprocessing.class_weight(*known),
                    ExampleId{static_cast<std::int64_t>(i + 1)});
  }
  return examples;
}

void require_matching_sizes(std::size_t rows, std::size_t labels, std::size_t weights) {
  if (labels == rows && (weights == 0 || weights == rows)) return;
  throw DataError("{}, {} and {}; give a label for each row, and a weight for each or none",
                  count_of(rows, "row"), count_of(labels, "label"), count_of(weights, "weight"));
}

}  // namespace svmip
