#include "svmip/mps/reader.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "svmip/base/named.hpp"
#include "svmip/modelfile/builder.hpp"
#include "svmip/mps/fixed_fields.hpp"

namespace svmip {
namespace {

enum class Section {
  None,
  Name,
  Sense,
  ObjectiveName,
  Rows,
  Columns,
  Rhs,
  Ranges,
  Bounds,
  Quadobj,
  Qmatrix,
  Qsection,
  Indicators,
  Unsupported,
  End
};

constexpr std::array<Named<Section>, 23> kSections{{{"name", Section::Name},
                                                    {"objsense", Section::Sense},
                                                    {"objsens", Section::Sense},
                                                    {"objname", Section::ObjectiveName},
                                                    {"rows", Section::Rows},
                                                    {"lazycons", Section::Rows},
                                                    {"usercuts", Section::Rows},
                                                    {"columns", Section::Columns},
                                                    {"rhs", Section::Rhs},
                                                    {"ranges", Section::Ranges},
                                                    {"bounds", Section::Bounds},
                                                    {"quadobj", Section::Quadobj},
                                                    {"qmatrix", Section::Qmatrix},
                                                    {"qsection", Section::Qsection},
                                                    {"indicators", Section::Indicators},
                                                    {"endata", Section::End},
                                                    {"sos", Section::Unsupported},
                                                    {"sets", Section::Unsupported},
                                                    {"qcmatrix", Section::Unsupported},
                                                    {"csection", Section::Unsupported},
                                                    {"gencons", Section::Unsupported},
                                                    {"pwlobj", Section::Unsupported},
                                                    {"scenarios", Section::Unsupported}}};

using Words = std::vector<std::string_view>;

class MpsReader {
 public:
  explicit MpsReader(InputFile& input) : input_(input), builder_(input.path(), ModelFormat::Mps) {}

  ModelFile read() {
    for (std::string_view line; input_.next(line);) {
      if (line.size() > 800) note(Trait::LongLine);
      split_words(line, words_);
      if (line.starts_with("*SENSE:Maximize")) {
        builder_.model().header().sense = Sense::Maximise;
        note(Trait::SenseInComment);
      }
      if (words_.empty() || line.front() == '*') continue;
      for (const std::string_view word : words_) input_.require_short(word);
      if (line.front() != ' ' && line.front() != '\t' && start_section()) continue;
      if (section_ >= Section::Rows && section_ < Section::Unsupported) settle_layout(line);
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
  struct ColumnState {
    std::size_t line = 0;
    bool lower_given = false;
    bool upper_given = false;
    bool has_cost = false;
  };

  void note(Trait trait, std::string_view subject = {}) {
    builder_.note(trait, input_.line_number(), subject);
  }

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
    finish_quadratic();
    section_ = found->value;
    seen_.insert(section_);
    if (section_ == Section::Name && words_.size() > 1) {
      builder_.model().header().name = words_[1];
      layout_settled_ = words_.size() > 2 && words_.back() == "FREE";
    } else if ((section_ == Section::Sense || section_ == Section::ObjectiveName) &&
               words_.size() > 1) {
      words_.erase(words_.begin());
      section_ == Section::Sense ? read_sense(Trait::SenseOnSameLine) : read_line();
    } else if (section_ == Section::Qsection && words_.size() > 1 && words_[1] != objective_) {
      section_ = Section::Unsupported;
    }
    if (section_ == Section::Unsupported) {
      const bool quadratic = keyword.starts_with('q');
      note(Trait::Unsupported,
           quadratic
               ? fmt::format("quadratic row '{}'", excerpt(words_.back()))
               : fmt::format("{}{} section", keyword == "csection" ? "a cone: " : "", words_[0]));
    } else if (is_quadratic()) {
      quadratic_line_ = input_.line_number();
      if (seen_.contains(Section::Indicators)) note(Trait::IndicatorsBeforeQuadratic);
    }
    return true;
  }

  [[nodiscard]] bool is_quadratic() const {
    return section_ >= Section::Quadobj && section_ <= Section::Qsection;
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
    if (is_quadratic()) return size == 3;
    if (section_ == Section::Indicators) return size == 4;
    if (words[1] == "'MARKER'") return true;
    return size <= 5 && (section_ != Section::Columns || size % 2 == 1) &&
           is_row(words[size % 2]) && is_row(words[size - 2]);
  }

  /// Fields are words, unless only the fixed layout makes sense of the line.
  void settle_layout(std::string_view line) {
    if (!layout_settled_ && section_ == Section::Bounds && looks_fixed_to_coin(line) &&
        makes_sense(words_)) {
      note(Trait::FreeWithoutKeyword);
      layout_settled_ = true;
    }
    if (!fits_fixed_layout(line)) return;
    Words fields = fixed_fields(line);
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
      case Section::Rows:
        return read_row();
      case Section::Columns:
        return read_column();
      case Section::Rhs:
      case Section::Ranges:
        return read_sides();
      case Section::Bounds:
        return read_bound();
      case Section::Quadobj:
      case Section::Qmatrix:
      case Section::Qsection:
        return read_quadratic();
      case Section::Indicators:
        return read_indicator();
      case Section::Unsupported:
      case Section::End:
        return;
      case Section::None:
      case Section::Name:
        input_.fail("'{}' comes before ROWS; this does not look like an MPS file",
                    excerpt(words_[0]));
    }
  }

  [[nodiscard]] double bound(std::string_view word) const {
    const std::optional<double> value = parse_number(word);
    if (!value || std::isnan(*value))
      input_.fail("'{}' is not a number; correct it", excerpt(word));
    return *value;
  }

  [[nodiscard]] double number(std::string_view word) const {
    const double value = bound(word);
    if (std::isinf(value)) input_.fail("'{}' is not a finite number; correct it", excerpt(word));
    return value;
  }

  /// Empty for the objective and other free rows.
  [[nodiscard]] std::optional<RowId> row(std::string_view name) const {
    const std::optional<RowId> id = builder_.find_row(name);
    if (!id && !is_row(name))
      input_.fail("row '{}' is not declared in ROWS; declare it or correct the name",
                  excerpt(name));
    return id;
  }

  [[nodiscard]] ColumnId known_column(std::string_view name) const {
    const std::optional<ColumnId> id = builder_.find_column(name);
    if (!id)
      input_.fail("column '{}' is not declared in COLUMNS; declare it or correct the name",
                  excerpt(name));
    return *id;
  }

  ColumnId add_column(std::string_view name) {
    columns_.push_back({input_.line_number()});
    return builder_.column(name);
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
        (words_.size() > 2 && type != "n" && words_[2][0] != '$')) {
      input_.fail("a row is declared as N, L, G or E and then a name without spaces");
    }
    if (type != "n") {
      if (words_[1] == objective_) note(Trait::DuplicateName, words_[1]);
      builder_.add_row({std::string(words_[1])}, input_.line_number());
      rows_.push_back({type[0]});
    } else if (words_.size() == 6) {
      note(Trait::Unsupported, "multiple objectives");
      free_rows_.emplace(words_[1]);
    } else if (objective_.empty() || objective_ == words_[1]) {
      if (builder_.find_row(words_[1])) note(Trait::DuplicateName, words_[1]);
      objective_ = words_[1];
    } else {
      free_rows_.emplace(words_[1]);
      note(Trait::ExtraFreeRow, words_[1]);
    }
  }

  void read_marker(std::size_t at) {
    if (words_.back() == "'INTORG'" || words_.back() == "'INTEND'") {
      in_integers_ = words_.back() == "'INTORG'";
    } else if (words_.back() == "'SOSORG'") {
      note(Trait::Unsupported, fmt::format("SOS '{}'", excerpt(words_[at - 1])));
    } else if (words_.back() != "'SOSEND'") {
      input_.fail("a marker must be 'INTORG' or 'INTEND'");
    }
  }

  void read_column() {
    for (std::size_t at = 1; at + 1 < words_.size() && at <= 2; ++at) {
      if (words_[at] == "'MARKER'") return read_marker(at);
    }
    if (words_.size() > 3 && words_[3].starts_with('$') && !is_row(words_[3])) words_.resize(3);
    if (words_.size() != 3 && words_.size() != 5)
      input_.fail("expected COLUMN ROW VALUE [ROW VALUE]");
    if (!column_ || builder_.model().column(*column_).name != words_[0]) {
      column_ = builder_.find_column(words_[0]);
      if (column_) note(Trait::DuplicateName, words_[0]);
      if (!column_) column_ = add_column(words_[0]);
      if (in_integers_) builder_.model().column(*column_).domain = Domain::Integer;
    }
    for (std::size_t at = 1; at < words_.size(); at += 2) {
      const double value = number(words_[at + 1]);
      bool repeated = false;
      if (const std::optional<RowId> id = row(words_[at])) {
        builder_.add_entry(*id, *column_, value);
        repeated = std::exchange(rows_[index(*id)].last_column, column_) == column_;
      } else if (words_[at] == objective_) {
        builder_.model().column(*column_).cost += value;
        repeated = std::exchange(columns_[index(*column_)].has_cost, true);
      }
      if (repeated) note(Trait::DuplicateEntry, fmt::format("{} in {}", words_[0], words_[at]));
    }
  }

  /// Only one set of right-hand sides, ranges or bounds can be part of a model.
  bool in_first_set(std::string_view name) {
    std::vector<std::string>& names = sets_[section_];
    if (names.empty() || (names.size() == 1 && names[0] != name)) {
      if (!names.empty())
        note(Trait::Unsupported, fmt::format("a second set of values, '{}'", excerpt(name)));
      names.emplace_back(name);
    }
    return names[0] == name;
  }

  void read_sides() {
    if (words_.size() < 2 || words_.size() > 5) input_.fail("expected SET ROW VALUE [ROW VALUE]");
    if (words_.size() % 2 == 1 && !in_first_set(words_[0])) return;
    for (std::size_t at = words_.size() % 2; at < words_.size(); at += 2) {
      if (const std::optional<RowId> id = row(words_[at])) {
        std::optional<double>& side =
            section_ == Section::Rhs ? rows_[index(*id)].rhs : rows_[index(*id)].range;
        if (side) note(Trait::DuplicateEntry, fmt::format("the side of {}", words_[at]));
        side = as_bound(bound(words_[at + 1]));
      } else if (words_[at] == objective_ && section_ == Section::Rhs) {
        builder_.model().header().constant = 0 - number(words_[at + 1]);
      }
    }
  }

  void read_bound() {
    const std::string type = lower_case(words_[0]);
    const bool valued =
        type == "up" || type == "lo" || type == "fx" || type == "li" || type == "ui";
    const bool semi = type == "sc" || type == "si";
    if (!valued && !semi && type != "fr" && type != "mi" && type != "pl" && type != "bv") {
      input_.fail("'{}' is not a bound type; use UP, LO, FX, FR, MI, PL, BV, LI or UI",
                  excerpt(words_[0]));
    }
    const std::size_t size = words_.size();
    if (size < (valued ? 3 : 2) || size > 4)
      input_.fail("expected TYPE SET COLUMN{}", valued ? " VALUE" : "");
    const bool named_set =
        size == 4 ||
        (size == 3 && !valued && (builder_.find_column(words_[2]) || !parse_number(words_[2])));
    if (named_set && !in_first_set(words_[1])) return;
    const std::string_view name = words_[named_set ? 2 : 1];
    if (!builder_.find_column(name)) {
      note(Trait::ColumnOnlyInBounds, name);
      add_column(name);
    }
    if (semi) note(Trait::Unsupported, fmt::format("semi-continuous column '{}'", excerpt(name)));
    set_bound(known_column(name), type, valued ? as_bound(bound(words_.back())) : 0);
  }

  void set_bound(ColumnId id, const std::string& type, double value) {
    Column& column = builder_.model().column(id);
    ColumnState& state = columns_[index(id)];
    if (type == "bv" || type == "li" || type == "ui") column.domain = Domain::Integer;
    if (contains("lo li fx fr mi bv", type)) {
      column.lower = type == "fr" || type == "mi" ? -kInfinity : value;
      state.lower_given = true;
    }
    if (contains("up ui fx fr pl bv", type)) {
      column.upper = type == "fr" || type == "pl" ? kInfinity : type == "bv" ? 1 : value;
      state.upper_given = true;
    }
  }

  void read_quadratic() {
    if (words_.size() != 3 && words_.size() != 5) input_.fail("expected COLUMN COLUMN VALUE");
    for (std::size_t at = 1; at < words_.size(); at += 2) {
      const auto [entry, added] =
          quadratic_.try_emplace({known_column(words_[0]), known_column(words_[at])}, 0);
      if (!added) note(Trait::DuplicateEntry, fmt::format("{} times {}", words_[0], words_[at]));
      entry->second += number(words_[at + 1]);
    }
  }

  /// QUADOBJ lists one triangle and QMATRIX both. QSECTION is used either way.
  void finish_quadratic() {
    if (quadratic_.empty()) return;
    bool mirrored = false;
    bool symmetric = true;
    for (const auto& [place, value] : quadratic_) {
      const auto mirror = quadratic_.find({place.second, place.first});
      mirrored |= place.first != place.second && mirror != quadratic_.end();
      symmetric &= mirror != quadratic_.end() && mirror->second == value;
    }
    const bool full = section_ == Section::Qmatrix || (section_ == Section::Qsection && mirrored);
    if (section_ != Section::Quadobj) {
      builder_.note(section_ == Section::Qmatrix ? Trait::Qmatrix : Trait::Qsection,
                    quadratic_line_);
    }
    if (full && !symmetric) builder_.note(Trait::QmatrixAsymmetric, quadratic_line_);
    if (!full && mirrored) builder_.note(Trait::QuadobjBothTriangles, quadratic_line_);
    for (const auto& [place, value] : quadratic_) {
      builder_.add_quadratic(
          {place.first, place.second, full && place.first != place.second ? value / 2 : value});
    }
    quadratic_.clear();
  }

  void read_indicator() {
    const std::optional<RowId> id = words_.size() == 4 ? row(words_[1]) : std::nullopt;
    if (!id || lower_case(words_[0]) != "if" ||
        (number(words_[3]) != 0 && number(words_[3]) != 1)) {
      input_.fail("expected IF ROW COLUMN and then 0 or 1");
    }
    if (std::exchange(rows_[index(*id)].has_indicator, true)) {
      input_.fail("row '{}' has a second indicator; give each its own copy of the row",
                  excerpt(words_[1]));
    }
    builder_.add_indicator({*id, known_column(words_[2]), static_cast<int>(number(words_[3]))});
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

  /// The defaults here are those of CPLEX and Coin.
  void finish_column(Column& column, const ColumnState& state) {
    if (column.is_integer() && !state.upper_given) {
      if (!state.lower_given) column.upper = 1;
      builder_.note(state.lower_given ? Trait::IntegerWithLowerOnly : Trait::IntegerWithoutBounds,
                    state.line, column.name);
    }
    if (column.upper < 0 && !state.lower_given) {
      column.lower = -kInfinity;
      builder_.note(Trait::NegativeUpper, state.line, column.name);
    }
  }

  ModelFile finish() {
    if (!seen_.contains(Section::Rhs)) note(Trait::MissingRhsSection);
    if (!objective_.empty()) builder_.model().header().objective_name = objective_;
    for (std::size_t i = 0; i < rows_.size(); ++i) finish_row(builder_.row(row_at(i)), rows_[i]);
    for (std::size_t j = 0; j < columns_.size(); ++j)
      finish_column(builder_.model().column(column_at(j)), columns_[j]);
    return builder_.finish();
  }

  InputFile& input_;
  ModelBuilder builder_;
  Words words_;
  Section section_ = Section::None;
  std::set<Section> seen_;
  std::map<Section, std::vector<std::string>> sets_;
  std::string objective_;
  std::set<std::string, std::less<>> free_rows_;
  std::vector<RowState> rows_;
  std::vector<ColumnState> columns_;
  std::optional<ColumnId> column_;
  std::map<std::pair<ColumnId, ColumnId>, double> quadratic_;
  std::size_t quadratic_line_ = 0;
  bool in_integers_ = false;
  bool layout_settled_ = false;  // FREE was declared, or its absence has been noted.
  bool spaces_noted_ = false;
};

}  // namespace

ModelFile read_mps(InputFile& input) { return MpsReader(input).read(); }

}  // namespace svmip
