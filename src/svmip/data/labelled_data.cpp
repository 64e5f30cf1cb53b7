#include "svmip/data/labelled_data.hpp"

#include <algorithm>
#include <map>

#include "svmip/data/new_data.hpp"
#include "svmip/data/weights.hpp"

namespace svmip {
namespace {

void refuse_extra_columns(const Preprocessing& trained, const Table& table) {
  if (trained.sparse && table.sparse) {
    const std::size_t end = trained.sparse->base + trained.sparse->features;
    for (std::size_t i = 0; i < table.rows(); ++i) {
      const SparseRow row = table.sparse->row(i);
      if (row.size() == 0 || row.features.back() < end) continue;
      throw DataError(
          "{}:{}: index {}, but the features end at {}; leave it out, or train again from the "
          "start",
          table.path, table.lines[i], row.features.back(), end - 1);
    }
  } else if (!trained.sparse && table.columns.size() > trained.width) {
    throw DataError(
        "{}: {}, but the training file had {}; remove the others, or train again from the start",
        table.path, count_of(table.columns.size(), "column"), trained.width);
  }
}

/// The class of a labelled row, if it has one that this purpose accepts.
std::optional<std::size_t> class_of(const Classes& classes, const Table& table, std::size_t row,
                                    std::size_t column, Purpose purpose) {
  const std::string key = table.columns[column].text(row);

  if (purpose == Purpose::Training && !classes.find_listed(key)) {
    throw DataError(
        "{}: '{}' is a new label, and the classes are {}; correct it, or train again from the "
        "start",
        table.place(row, column), excerpt(key), list_some(classes.names()));
  }
  return classes.find(key);
}

}  // namespace

Examples prepare_labelled_data(const Preprocessing& preprocessing, const Classes& classes,
                               const Table& table, Purpose purpose, NoticeList& notices) {
  if (purpose == Purpose::Training && !table.label) refuse_extra_columns(preprocessing, table);
  const NewData data = prepare_new_data(preprocessing, classes, table, notices);
  if (!data.label) {
    throw DataError(
        "{}: {} and no label among them; give the {} columns of the training file, whose label is "
        "'{}'",
        table.path, count_of(table.columns.size(), "column"), preprocessing.width,
        excerpt(preprocessing.label_name));
  }
  if (preprocessing.weight && !data.weight && !table.label) {
    notices.push_back({"no-weight-column", "{} has no weight column '{}', so each row has weight 1",
                       table.path, excerpt(preprocessing.weight->name)});
  }

  Examples examples{SparseMatrix(preprocessing.features()), {}, {}, {}, table.rows()};
  std::map<std::string, std::size_t> left_out;
  for (std::size_t i = 0; i < table.rows(); ++i) {
    if (classes.is_missing(table.columns[*data.label], i)) {
      ++left_out["no label"];
      continue;
    }
    const auto known = class_of(classes, table, i, *data.label, purpose);
    const double weight = data.weight ? example_weight(table, i, *data.weight) : 1;
    if (!known) {
      ++left_out["a label that training never saw"];
    } else if (weight == 0) {
      ++left_out["weight 0"];
    } else if (is_dropped(
                   table, i, preprocessing.inputs, data.sources,
                   purpose == Purpose::Diagnosis && preprocessing.missing == MissingPolicy::Error
                       ? MissingPolicy::Impute
                       : preprocessing.missing)) {
      ++left_out["a missing value"];
    } else {
      examples.append(data.x.row(i), *known, weight * preprocessing.class_weight(*known),
                      ExampleId{static_cast<std::int64_t>(i + 1)});
    }
  }
  for (const auto& [reason, count] : left_out)
    notices.push_back({"rows-left-out", "left out {} with {}", count_of(count, "row"), reason});
  if (examples.size() == 0) {
    throw DataError("{}: no row is left: {}; the classes are {}", table.path,
                    notices.back().message, list_some(classes.names()));
  }
  return examples;
}

}  // namespace svmip
