#include "svmip/mps/reader.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "svmip/base/named.hpp"
#include "svmip/mps/bounds.hpp"
#include "svmip/mps/fixed_fields.hpp"
#include "svmip/mps/general.hpp"
#include "svmip/mps/quadratic.hpp"
#include "svmip/mps/sets.hpp"

namespace svmip {
namespace {

enum class Section {
  None,
  Name,
  Sense,
  ObjectiveName,
  ReferenceRow,
  Rows,
  Columns,
  Rhs,
  Ranges,
  Bounds,
  Quadratic,
  Indicators,
  Sets,
  General,
  CurvedCost,
  Unsupported,
  End
};

constexpr std::array<Named<Section>, 26> kSections{{{"name", Section::Name},
                                                    {"objsense", Section::Sense},
                                                    {"objsens", Section::Sense},
                                                    {"objname", Section::ObjectiveName},
                                                    {"refrow", Section::ReferenceRow},
                                                    {"rows", Section::Rows},
                                                    {"lazycons", Section::Rows},
                                                    {"usercuts", Section::Rows},
                                                    {"columns", Section::Columns},
                                                    {"rhs", Section::Rhs},
                                                    {"ranges", Section::Ranges},
                                                    {"bounds", Section::Bounds},
                                                    {"quadobj", Section::Quadratic},
                                                    {"qmatrix", Section::Quadratic},
                                                    {"qsection", Section::Quadratic},
                                                    {"indicators", Section::Indicators},
                                                    {"endata", Section::End},
                                                    {"sos", Section::Sets},
                                                    {"sets", Section::Sets},
                                                    {"qcmatrix", Section::Quadratic},
                                                    {"csection", Section::Unsupported},
                                                    {"gencons", Section::General},
                                                    {"pwlnam", Section::Unsupported},
                                                    {"pwlcon", Section::Unsupported},
                                                    {"pwlobj", Section::CurvedCost},
                                                    {"scenarios", Section::Unsupported}}};

constexpr std::array<Named<QuadraticLayout>, 4> kLayouts{{{"quadobj", QuadraticLayout::Quadobj},
                                                          {"qmatrix", QuadraticLayout::Qmatrix},
                                                          {"qsection", QuadraticLayout::Qsection},
                                                          {"qcmatrix", QuadraticLayout::Qcmatrix}}};

using Words = std::vector<std::string_view>;

class MpsReader {
 public:
  explicit MpsReader(InputFile& input) : context_(input) {}

  ModelFile read() {
    for (std::string_view line; input_.next(line);) {
      if (line.size() > 800) note(Trait::LongLine);
      split_words(line, words_);
      if (line.starts_with("*SENSE:Maximize")) {
        builder_.model().header().sense = Sense::Maximise;
        note(Trait::SenseInComment);
      }
      if (words_.empty() || line.front() == '*') continue;
      if (section_ == Section::End) {
        note(Trait::AfterEnd);
        break;
      }
      for (const std::string_view word : words_) input_.require_short(word);
      if (line.front() != ' ' && line.front() != '\t' && start_section()) continue;
      if (section_ >= Section::Rows && section_ < Section::Sets) settle_layout(cut_comment(line));
      read_line();
    }
    if (section_ != Section::End) {
      input_.fail("the file ends without ENDATA; it is cut off, or is not an MPS file");
    }
    return finish();
  }

 private:
  struct RowState {
    char type = 'E';
    std::optional<double> rhs{};
    std::optional<double> range{};
    std::optional<ColumnId> last_column{};
    bool has_indicator = false;
  };

  void note(Trait trait, std::string_view subject = {}) { context_.note(trait, subject); }

  bool start_section() {
    const std::string keyword = lower_case(words_[0]);
    const auto found = std::ranges::find(kSections, keyword, &Named<Section>::name);
    if (found == kSections.end()) {
      if (words_.size() > 1 || section_ == Section::Sense || section_ >= Section::Unsupported)
        return false;
      input_.fail("'{}' is not an MPS section; correct it", excerpt(words_[0]));
    }
    // Free MPS may start data in the first column, under a name such as RHS.
    if (words_.size() > 2 && found->value > Section::Sense && found->value != Section::Unsupported)
      return false;
    if (found->value == Section::Name && section_ == Section::Columns) return false;
    finish_section();
    section_ = found->value;
    seen_.insert(section_);
    if (keyword == "sets") note(Trait::SetsHeading);
    if (section_ == Section::Rows)
      role_ = role_under(keyword, parse_number(words_.back()).value_or(1));
    if (section_ == Section::Name && words_.size() > 1) {
      builder_.model().header().name = words_[1];
      layout_settled_ = words_.size() > 2 && words_.back() == "FREE";
    } else if (section_ >= Section::Sense && section_ <= Section::ReferenceRow &&
               words_.size() > 1) {
      words_.erase(words_.begin());
      section_ == Section::Sense ? read_sense(Trait::SenseOnSameLine) : read_line();
    } else if (section_ == Section::Quadratic) {
      start_quadratic(find_named(kLayouts, keyword, "section").value);
    } else if (section_ == Section::Sets && !seen_.contains(Section::Columns)) {
      skip_section("sets that come before COLUMNS");
    } else if (section_ == Section::Sets && seen_.contains(Section::Quadratic)) {
      note(Trait::SetsAfterQuadratic);
    } else if (section_ == Section::Unsupported) {
      skip_section(fmt::format("{}{} section", keyword == "csection" ? "a cone: " : "", words_[0]));
    }
    return true;
  }

  void skip_section(std::string_view subject) {
    section_ = Section::Unsupported;
    note(Trait::Unsupported, subject);
  }

  void start_quadratic(QuadraticLayout layout) {
    const bool for_row =
        layout == QuadraticLayout::Qcmatrix ||
        (layout == QuadraticLayout::Qsection && words_.size() > 1 && words_[1] != objective_);
    if (for_row && words_.size() < 2) input_.fail("QCMATRIX must name its row; add the name");
    const std::optional<RowId> id = for_row ? row(words_[1]) : std::nullopt;
    if (for_row && !id)
      return skip_section(fmt::format("{} for the N row '{}'", words_[0], excerpt(words_[1])));
    quadratic_.emplace(context_, layout, id);
    if (seen_.contains(Section::Indicators)) note(Trait::IndicatorsBeforeQuadratic);
  }

  void finish_section() {
    if (quadratic_) quadratic_->finish();
    quadratic_.reset();
    if (std::exchange(in_integers_, false)) note(Trait::OpenMarker, "'INTEND'");
    if (std::exchange(in_set_, false)) note(Trait::OpenMarker, "'SOSEND'");
  }

  /// After the first two fields, a word that starts with $ and names nothing starts a comment.
  std::string_view cut_comment(std::string_view line) {
    for (std::size_t at = section_ == Section::Bounds ? 3 : 2; at < words_.size(); ++at) {
      if (words_[at][0] != '$' || is_row(words_[at]) || builder_.find_column(words_[at])) continue;
      line = line.substr(0, static_cast<std::size_t>(words_[at].data() - line.data()));
      words_.resize(at);
      note(Trait::DollarComment);
    }
    return line;
  }

  [[nodiscard]] bool is_row(std::string_view name) const {
    return name == objective_ || builder_.find_row(name) || free_rows_.contains(name);
  }

  /// Whether these fields make a line of the present section.
  [[nodiscard]] bool makes_sense(const Words& words) const {
    const std::size_t size = words.size();
    if (section_ == Section::Rows || size < 2) return size == 2;
    if (section_ == Section::Bounds) {
      return size <= 4 && (builder_.find_column(words.back()) ||
                           (builder_.find_column(words[size - 2]) && parse_number(words.back())));
    }
    if (section_ == Section::Quadratic) return size == 3;
    if (section_ == Section::Indicators) return size == 4;
    if (words[1] == "'MARKER'") return true;
    return size <= 5 && (section_ != Section::Columns || size % 2 == 1) &&
           is_row(words[size % 2]) && is_row(words[size - 2]);
  }

  /// Fields are words, unless only a fixed layout makes sense of the line.
  void settle_layout(std::string_view line) {
    if (!layout_settled_ && section_ == Section::Bounds && looks_fixed_to_coin(line) &&
        makes_sense(words_)) {
      note(Trait::FreeWithoutKeyword);
      layout_settled_ = true;
    }
    // Coin gives up the fixed layout at the first name that is too long for it.
    layout_settled_ |= line.size() > 12 && line[3] == ' ' && line[4] != ' ' && line[12] != ' ';
    if (!contains(line, "  ") || (section_ == Section::Columns && words_.size() == 3)) return;
    const bool typed =
        section_ == Section::Rows || section_ == Section::Bounds || section_ == Section::Indicators;
    Words fields = fits_fixed_layout(line) ? fixed_fields(line) : wide_fields(line, typed);
    if (fields.size() == words_.size() || makes_sense(words_) || !makes_sense(fields)) return;
    words_ = std::move(fields);
    if (!std::exchange(spaces_noted_, true)) note(Trait::SpaceInName);
  }

  void read_line() {
    switch (section_) {
      case Section::Sense:
        return read_sense(Trait::SenseOnNextLine);
      case Section::ObjectiveName:
        objective_ = words_[0];
        return;
      case Section::ReferenceRow:
        reference_row_ = words_[0];
        return note(Trait::ReferenceRow);
      case Section::Rows:
        return read_row();
      case Section::Columns:
        return read_column();
      case Section::Rhs:
      case Section::Ranges:
        return read_sides();
      case Section::Bounds:
        return bounds_.read_line();
      case Section::Quadratic:
        return quadratic_.value().read_line();
      case Section::Sets:
        if (!read_set_line(context_)) skip_section(fmt::format("a set of type {}", words_[0]));
        return;
      case Section::Indicators:
        return read_indicator();
      case Section::General:
        return generals_.read_constraint_line();
      case Section::CurvedCost:
        return generals_.read_cost_line();
      case Section::Unsupported:
      case Section::End:
        return;
      case Section::None:
      case Section::Name:
        input_.fail("'{}' comes before ROWS; this does not look like an MPS file",
                    excerpt(words_[0]));
    }
  }

  /// Empty for the objective and other free rows.
  [[nodiscard]] std::optional<RowId> row(std::string_view name) const {
    const std::optional<RowId> id = builder_.find_row(name);
    if (!id && !is_row(name))
      input_.fail("row '{}' is not declared in ROWS; declare it or correct the name",
                  excerpt(name));
    return id;
  }

  void read_sense(Trait trait) {
    const std::string word = lower_case(words_[0]);
    if (!word.starts_with("max") && !word.starts_with("min"))
      input_.fail("OBJSENSE must be MAX or MIN");
    builder_.model().header().sense = word.starts_with("max") ? Sense::Maximise : Sense::Minimise;
    note(trait);
  }

  void read_row() {
    const std::string type = lower_case(words_[0]);
    if (words_.size() < 2 || type.size() != 1 || !contains("nlge", type) ||
        (words_.size() > 2 && type != "n")) {
      input_.fail("a row is declared as N, L, G or E and then a name without spaces");
    }
    if (type != "n") {
      if (words_[1] == objective_) note(Trait::DuplicateName, words_[1]);
      builder_.add_row({.name = std::string(words_[1]), .role = role_}, input_.line_number());
      rows_.push_back({type[0]});
    } else if (words_.size() == 6) {
      note(Trait::Unsupported, "multiple objectives");
      free_rows_.emplace(words_[1]);
    } else if (objective_.empty() || objective_ == words_[1]) {
      if (builder_.find_row(words_[1])) note(Trait::DuplicateName, words_[1]);
      objective_ = words_[1];
    } else {
      free_rows_.emplace(words_[1]);
      if (words_[1] != reference_row_) note(Trait::ExtraFreeRow, words_[1]);
    }
  }

  void read_marker(std::size_t at) {
    if (words_.back() == "'INTORG'" || words_.back() == "'INTEND'") {
      in_integers_ = words_.back() == "'INTORG'";
    } else if (words_.back() == "'SOSORG'") {
      in_set_ = builder_.start_set(at == 2 ? words_[0] : "S1", words_[at - 1]);
      if (!in_set_ || reference_row_.empty())
        note(in_set_ ? Trait::SetMarkers : Trait::Unsupported,
             fmt::format("a set of type {}", excerpt(words_[0])));
    } else if (words_.back() == "'SOSEND'") {
      in_set_ = false;
    } else {
      input_.fail("a marker must be 'INTORG' or 'INTEND'");
    }
  }

  void read_column() {
    for (std::size_t at = 1; at + 1 < words_.size() && at <= 2; ++at) {
      if (words_[at] == "'MARKER'") return read_marker(at);
    }
    if (words_.size() != 3 && words_.size() != 5)
      input_.fail("expected COLUMN ROW VALUE [ROW VALUE]");
    if (!column_ || builder_.model().column(*column_).name != words_[0]) {
      column_ = builder_.find_column(words_[0]);
      if (column_) note(Trait::DuplicateName, words_[0]);
      if (!column_) column_ = builder_.column(words_[0], input_.line_number());
      column_lines_.resize(builder_.model().columns().size(), input_.line_number());
      has_cost_.resize(column_lines_.size());
      if (in_set_)
        add_set_member(context_, *column_,
                       reference_row_.empty() ? std::nullopt : std::optional(0.0));
      if (in_integers_) builder_.model().column(*column_).domain = Domain::Integer;
    }
    for (std::size_t at = 1; at < words_.size(); at += 2) {
      const double value = context_.number(words_[at + 1]);
      if (in_set_ && words_[at] == reference_row_) builder_.reweigh_last_member(value);
      bool repeated = false;
      if (const std::optional<RowId> id = row(words_[at])) {
        builder_.add_entry(*id, *column_, value);
        repeated = std::exchange(rows_[index(*id)].last_column, column_) == column_;
      } else if (words_[at] == objective_) {
        builder_.model().column(*column_).cost += value;
        repeated = has_cost_[index(*column_)];
        has_cost_[index(*column_)] = true;
      }
      if (repeated) note(Trait::DuplicateEntry, fmt::format("{} in {}", words_[0], words_[at]));
    }
  }

  void read_sides() {
    if (words_.size() < 2 || words_.size() > 5) input_.fail("expected SET ROW VALUE [ROW VALUE]");
    if (words_.size() % 2 == 1 && !first_sets_[section_].admits(words_[0], context_)) return;
    for (std::size_t at = words_.size() % 2; at < words_.size(); at += 2) {
      if (const std::optional<RowId> id = row(words_[at])) {
        std::optional<double>& side =
            section_ == Section::Rhs ? rows_[index(*id)].rhs : rows_[index(*id)].range;
        if (side) note(Trait::DuplicateEntry, fmt::format("the side of {}", words_[at]));
        side = as_bound(context_.side(words_[at + 1]));
      } else if (words_[at] == objective_ && section_ == Section::Rhs) {
        builder_.model().header().constant = 0 - context_.number(words_[at + 1]);
      }
    }
  }

  void read_indicator() {
    const std::optional<RowId> id = words_.size() == 4 ? row(words_[1]) : std::nullopt;
    const std::string way = lower_case(words_[0]);
    if (!id || (way != "if" && way != "ff" && way != "oi") ||
        (context_.number(words_[3]) != 0 && context_.number(words_[3]) != 1)) {
      input_.fail("expected IF ROW COLUMN and then 0 or 1");
    }
    if (std::exchange(rows_[index(*id)].has_indicator, true)) {
      input_.fail("row '{}' has a second indicator; give each its own copy of the row",
                  excerpt(words_[1]));
    }
    const Indicator indicator{*id, context_.known_column(words_[2]),
                              static_cast<int>(context_.number(words_[3]))};
    way == "if" ? builder_.add_indicator(indicator)
                : builder_.add_converse({indicator, way == "ff"}, input_.line_number());
  }

  static void finish_row(Row& row, const RowState& state) {
    const double rhs = state.rhs.value_or(0);
    if (state.type != 'l') row.lower = rhs;
    if (state.type != 'g') row.upper = rhs;
    if (!state.range || std::isinf(rhs)) return;
    if (state.type == 'g' || (state.type == 'e' && *state.range > 0)) {
      row.upper = rhs + std::abs(*state.range);
    } else {
      row.lower = rhs - std::abs(*state.range);
    }
  }

  ModelFile finish() {
    if (!seen_.contains(Section::Rhs)) note(Trait::MissingRhsSection);
    if (!objective_.empty()) builder_.model().header().objective_name = objective_;
    for (std::size_t i = 0; i < rows_.size(); ++i) finish_row(builder_.row(row_at(i)), rows_[i]);
    bounds_.finish(column_lines_);
    return builder_.finish();
  }

  MpsContext context_;
  InputFile& input_ = context_.input;
  ModelBuilder& builder_ = context_.builder;
  Words& words_ = context_.words;
  MpsBounds bounds_{context_};
  MpsGenerals generals_{context_};
  RowRole role_ = RowRole::Ordinary;
  std::optional<MpsQuadratic> quadratic_;
  Section section_ = Section::None;
  std::set<Section> seen_;
  std::map<Section, FirstSet> first_sets_;
  std::string objective_;
  std::string reference_row_;  // It holds the weights of the sets that markers give.
  std::set<std::string, std::less<>> free_rows_;
  std::vector<RowState> rows_;
  std::vector<std::size_t> column_lines_;
  std::vector<bool> has_cost_;
  std::optional<ColumnId> column_;
  bool in_set_ = false;
  bool in_integers_ = false;
  bool layout_settled_ = false;  // FREE was declared, or its absence has been noted.
  bool spaces_noted_ = false;
};

}  // namespace

ModelFile read_mps(InputFile& input) { return MpsReader(input).read(); }

}  // namespace svmip
