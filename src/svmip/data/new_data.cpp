#include "svmip/data/new_data.hpp"

#include <algorithm>
#include <numeric>
#include <set>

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
  std::vector<std::string_view> known = trained.input_names();
  const std::vector<std::optional<std::size_t>> columns = table.find_all(known);
  known.emplace_back(trained.label_name);
  std::ranges::sort(known);
  for (std::size_t k = 0; k < trained.inputs.size(); ++k) {
    const InputColumn& input = trained.inputs[k];
    const std::optional<std::size_t> found = columns[k];
    // A match in another case must not borrow a column that the rule knows under that very name.
    const bool borrowed =
        found && table.columns[*found].name() != input.name &&
        std::ranges::binary_search(known, std::string_view(table.columns[*found].name()));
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

/// Whether most cells of a column are labels that training saw. It is unset if they are all the
/// same or missing, as placeholders for unknown labels are.
std::optional<bool> holds_labels(const Classes& classes, const Table& table, std::size_t column) {
  const TableColumn& cells = table.columns[column];
  std::size_t known = 0;
  std::size_t unknown = 0;
  std::set<std::string> others;
  for (std::size_t i = 0; i < table.rows(); ++i) {
    if (classes.is_missing(cells, i)) continue;
    const bool listed = classes.find_listed(cells.text(i)).has_value();
    ++(listed ? known : unknown);
    if (!listed && others.size() < 2) others.insert(cells.text(i));
  }
  if (known > unknown) return true;
  return others.size() > 1 ? std::optional(false) : std::nullopt;
}

/// Without names, only the label can show that the columns have moved.
void refuse_shifted_columns(const Preprocessing& trained, const Classes& classes,
                            const Table& table, const Match& match) {
  if (match.label && holds_labels(classes, table, *match.label) == false) {
    throw DataError(
        "{}: there are no names to match, and {} should be the label but holds other values than "
        "{}; put the columns as in the training file, or leave the label out",
        table.path, table.describe(*match.label), list_some(classes.names()));
  }
  if (match.label || table.columns.size() == trained.inputs.size()) return;
  // The file is one column short, and that could as well be one that training left out.
  for (std::size_t left_out = 0; left_out < trained.width; ++left_out) {
    if (left_out == trained.label_position ||
        std::ranges::count(trained.inputs, left_out, &InputColumn::position) > 0)
      continue;
    const std::size_t label = trained.label_position - (left_out < trained.label_position ? 1 : 0);
    if (holds_labels(classes, table, label) != true) continue;
    throw DataError(
        "{}: there are no names to match, and it could lack either the label or column {}, which "
        "the rule does not read; give all {} columns of the training file, or just its {}",
        table.path, left_out + 1, trained.width, count_of(trained.inputs.size(), "input"));
  }
}

/// A few new levels are to be expected. Many mean that the file spells its levels in another way.
void judge_unseen(const Preprocessing& trained, const Table& table, const Match& match,
                  const EncodingCounts& counts, NoticeList& notices) {
  constexpr std::size_t kFewCells = 4;
  std::size_t cells = 0;
  std::vector<std::string> names;
  for (const auto& [k, unseen] : counts.unseen) {
    const InputColumn& input = trained.inputs[k];
    if (!table.new_levels && unseen.cells > std::max(kFewCells, table.rows() / 2)) {
      std::vector<std::string> known = input.levels.names();
      std::erase(known, "");
      throw DataError(
          "{}: {} of {} have a level that training never saw, such as {}, where the rule has {}; "
          "spell them as in training, or use `new_levels` if they really are new",
          table.place(unseen.first_row, match.sources[k]), unseen.cells,
          count_of(table.rows(), "row"), list_some(unseen.names), list_some(known, 5));
    }
    cells += unseen.cells;
    for (const std::string& name : unseen.names) names.push_back(input.name + "=" + name);
  }
  if (cells == 0) return;
  notices.push_back({"unseen-category",
                     "unseen categories in {} count as none of the known ones: {}",
                     count_of(cells, "cell"), list_some(names, 5)});
}

Match match_by_position(const Preprocessing& trained, const Classes& classes, const Table& table,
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
  refuse_shifted_columns(trained, classes, table, match);
  if (trained.has_header != table.has_header || (!match.label && width != inputs)) {
    notices.push_back({"matched-by-position",
                       "columns are matched by position, as in the training file{}",
                       match.label ? "" : " without its label"});
  }
  return match;
}

Match match_columns(const Preprocessing& trained, const Classes& classes, const Table& table,
                    const std::vector<bool>& needed, NoticeList& notices) {
  return table.names_are_exact || (trained.has_header && table.has_header)
             ? match_by_name(trained, table, needed)
             : match_by_position(trained, classes, table, needed, notices);
}

}  // namespace

Preprocessing with_levels_from(Preprocessing preprocessing, const Classes& classes,
                               const Table& table) {
  std::optional<Match> match;
  for (std::size_t k = 0; k < preprocessing.inputs.size() && !table.sparse; ++k) {
    InputColumn& input = preprocessing.inputs[k];
    std::vector<std::string> names = input.levels.names();
    auto vacant = std::ranges::find(names, "");
    if (vacant == names.end()) continue;
    NoticeList said_later;
    if (!match)
      match = match_columns(preprocessing, classes, table,
                            std::vector(preprocessing.inputs.size(), true), said_later);
    const TableColumn& cells = table.columns[match->sources[k]];
    std::set<std::string> taken;
    for (std::size_t i = 0; i < table.rows() && vacant != names.end(); ++i) {
      if (cells.looks_missing(i) || input.levels.find(cells.text(i)) ||
          !taken.insert(loose_key_of(cells.text(i))).second)
        continue;
      *vacant = key_of(cells.text(i));
      vacant = std::find(vacant, names.end(), "");
    }
    input.levels = Levels(std::move(names));
  }
  return preprocessing;
}

NewData prepare_new_data(const Preprocessing& preprocessing, const Classes& classes,
                         const Table& table, NoticeList& notices, std::vector<bool> needed) {
  needed.resize(preprocessing.inputs.size(), true);
  if (preprocessing.sparse.has_value() != table.sparse.has_value()) {
    throw DataError("{}: the rule was trained on {}; give the new data in that form too",
                    table.path, preprocessing.sparse ? "a LIBSVM file" : "a table with columns");
  }
  Match match{{}, table.columns.empty() ? std::nullopt : std::optional<std::size_t>(0)};
  if (!table.sparse) {
    match = match_columns(preprocessing, classes, table, needed, notices);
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
    throw DataError(
        "{}:{}: in a file of one column, a blank line could be a row or a gap; write NA if it "
        "stands "
        "for a missing value, and otherwise remove it",
        table.path, *gap + 1);
  }
  if (counts.imputed > 0) {
    notices.push_back(
        {"imputed", "imputed {} as in training", count_of(counts.imputed, "missing value")});
  }
  if (counts.ignored > 0) {
    notices.push_back({"extra-features", "ignored {} beyond the rule's {} features",
                       count_of(counts.ignored, "value"), preprocessing.features()});
  }
  judge_unseen(preprocessing, table, match, counts, notices);
  return data;
}

}  // namespace svmip
