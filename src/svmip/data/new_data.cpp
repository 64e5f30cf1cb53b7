#include "svmip/data/new_data.hpp"

#include <algorithm>
#include <numeric>

namespace svmip {
namespace {

struct Match {
  std::vector<std::size_t> sources;
  std::optional<std::size_t> label;
  std::optional<std::size_t> weight{};
};

Match match_by_name(const Preprocessing& trained, const Table& table,
                    const std::vector<bool>& needed) {
  Match match{{}, table.find(trained.label_name)};
  std::vector<std::string> absent;
  for (std::size_t k = 0; k < trained.inputs.size(); ++k) {
    const InputColumn& input = trained.inputs[k];
    const auto found = table.find(input.name);
    // A match in another case must not borrow a column that the rule knows under that very name.
    const bool borrowed =
        found && table.columns[*found].name() != input.name &&
        (table.columns[*found].name() == trained.label_name ||
         std::ranges::count(trained.inputs, table.columns[*found].name(), &InputColumn::name) > 0);
    if (found && !borrowed) {
      match.sources.push_back(*found);
    } else {
      match.sources.push_back(kUnread);
      if (needed[k]) absent.push_back(input.name);
    }
  }
  if (!absent.empty()) {
    throw DataError("{}: the rule needs {} that the header lacks: {}; add or rename columns",
                    table.path, count_of(absent.size(), "column"), list_some(absent));
  }
  if (match.label && std::ranges::count(match.sources, *match.label) > 0) match.label.reset();
  if (trained.weight) match.weight = table.find(trained.weight->name);
  return match;
}

/// For a table of just the needed inputs, in the order of the training file.
Match match_needed(const std::vector<bool>& needed, NoticeList& notices) {
  Match match;
  std::size_t next = 0;
  for (const bool is_needed : needed) match.sources.push_back(is_needed ? next++ : kUnread);
  notices.push_back(
      {"matched-by-position", "columns are matched by position, as the ones that the rule uses"});
  return match;
}

Match match_by_position(const Preprocessing& trained, const Table& table,
                        const std::vector<bool>& needed, NoticeList& notices) {
  const std::size_t width = table.columns.size();
  const std::size_t inputs = trained.inputs.size();
  if (width != trained.width && width + 1 != trained.width && width != inputs) {
    if (std::cmp_equal(width, std::ranges::count(needed, true)))
      return match_needed(needed, notices);
    throw DataError(
        "{}: {}, but without names to match, the rule needs the {} columns of its training file, "
        "with or without the label, or just its {} inputs",
        table.path, count_of(width, "column"), trained.width, inputs);
  }
  Match match;
  if (width == trained.width) match.label = trained.label_position;
  if (match.label && trained.weight) match.weight = trained.weight->position;
  for (std::size_t k = 0; k < inputs; ++k) {
    const std::size_t position = trained.inputs[k].position;
    const bool shifted = !match.label && position > trained.label_position;
    match.sources.push_back(width == inputs ? k : position - (shifted ? 1 : 0));
  }
  if (!match.label && width == inputs + 1) {
    std::size_t unread = 0;
    while (std::ranges::count(match.sources, unread) > 0) ++unread;
    notices.push_back(
        {"guessed-columns",
         "{} has no names to match and is one column short, so it is taken to have no "
         "label, and column {} is ignored as in training. If you removed that column "
         "instead, the predictions are wrong: remove the label too",
         table.path, unread + 1});
  } else if (trained.has_header != table.has_header || (!match.label && width != inputs)) {
    notices.push_back({"matched-by-position",
                       "columns are matched by position, as in the training file{}",
                       match.label ? "" : " without its label"});
  }
  return match;
}

}  // namespace

NewData prepare_new_data(const Preprocessing& preprocessing, const Table& table,
                         NoticeList& notices, const std::vector<bool>& needed) {
  if (needed.size() != preprocessing.inputs.size())
    return prepare_new_data(preprocessing, table, notices,
                            std::vector(preprocessing.inputs.size(), true));
  if (preprocessing.sparse.has_value() != table.sparse.has_value()) {
    throw DataError("{}: the rule was trained on {}; give the new data in that form too",
                    table.path, preprocessing.sparse ? "a LIBSVM file" : "a table with columns");
  }
  Match match{{}, table.columns.empty() ? std::nullopt : std::optional<std::size_t>(0)};
  if (!table.sparse) {
    match = table.names_are_exact || (preprocessing.has_header && table.has_header)
                ? match_by_name(preprocessing, table, needed)
                : match_by_position(preprocessing, table, needed, notices);
    for (std::size_t k = 0; k < needed.size(); ++k) {
      if (!needed[k]) match.sources[k] = kUnread;
    }
  }
  if (table.label) {
    match.label = table.label->column;
    match.weight = table.row_weights;
  }
  std::vector<std::size_t> rows(table.rows());
  std::iota(rows.begin(), rows.end(), 0);
  EncodingCounts counts;
  NewData data{encode(preprocessing, table, match.sources, rows, counts), match.sources,
               match.label, match.weight};
  const auto gap = std::ranges::adjacent_find(
      table.lines, [](std::size_t a, std::size_t b) { return b > a + 1; });
  if (table.columns.size() == 1 && !table.sparse && gap != table.lines.end()) {
    notices.push_back({"blank-line",
                       "{}:{}: a blank line is no row, and gets no result; write NA if it stands "
                       "for a missing value",
                       table.path, *gap + 1});
  }
  if (counts.imputed > 0) {
    notices.push_back(
        {"imputed", "imputed {} as in training", count_of(counts.imputed, "missing value")});
  }
  if (counts.ignored > 0) {
    notices.push_back({"extra-features", "ignored {} beyond the rule's {} features",
                       count_of(counts.ignored, "value"), preprocessing.features()});
  }
  if (counts.unseen > 0) {
    notices.push_back({"unseen-category",
                       "unseen categories in {} count as none of the known ones: {}",
                       count_of(counts.unseen, "cell"), list_some(counts.new_levels)});
  }
  return data;
}

}  // namespace svmip
