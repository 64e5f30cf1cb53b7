// What each solver rejects or silently misreads. The entries for Cbc, Clp, SCIP, HiGHS and GLPK
// were observed; those for Gurobi and CPLEX come from their manuals.
#include <algorithm>

#include "svmip/inspect/audit/audit.hpp"
#include "svmip/model/free_columns.hpp"
#include "svmip/modelfile/portable.hpp"
#include "svmip/solvers/external/driver.hpp"

namespace svmip {
namespace {

constexpr std::string_view kRewrite = "rewrite the file with 'svmip convert', giving `target`";

/// `rejects` and `misreads` list programs. "coin" stands for cbc and clp.
struct Hazard {
  std::string_view code;
  std::string_view what;
  std::string_view rejects;
  std::string_view misreads{};
  std::string_view remedy = kRewrite;
};

struct TraitHazard {
  Trait trait;
  std::optional<ModelFormat> format;
  Hazard hazard;
};

constexpr ModelFormat kMps = ModelFormat::Mps;
constexpr ModelFormat kLp = ModelFormat::Lp;

constexpr std::array<TraitHazard, 42> kTraitHazards{
    {{Trait::SenseInComment,
      kMps,
      {"target-objsense", "a sense that only a comment gives", "",
       "scip highs glpsol gurobi_cl cplex"}},
     {Trait::Compressed,
      {},
      {"target-gzip", "a gzipped file, unless built with zlib", "highs", "", "unpack the file"}},
     {Trait::Unsupported,
      {},
      {"target-unsupported", "cones, general constraints and the like", "glpsol clp", "",
       "use another solver"}},
     {Trait::FreeWithoutKeyword,
      kMps,
      {"target-free-mps", "short names in free MPS without FREE on the NAME line", "coin"}},
     {Trait::SpaceInName, kMps, {"target-name", "a name with a space", "", "coin"}},
     {Trait::IntegerWithLowerOnly,
      kMps,
      {"target-integer-bounds", "an integer column with only a lower bound", "", "glpsol"}},
     {Trait::NegativeUpper,
      kMps,
      {"target-negative-upper", "a negative upper bound with no lower bound", "",
       "coin scip highs glpsol"}},
     {Trait::SenseOnNextLine, kMps, {"target-objsense", "OBJSENSE", "glpsol"}},
     {Trait::SenseOnSameLine,
      kMps,
      {"target-objsense", "OBJSENSE with its value on one line", "coin glpsol"}},
     {Trait::DuplicateEntry,
      kMps,
      {"target-duplicate-entry", "an entry that is given twice", "coin glpsol", "highs"}},
     {Trait::ColumnOnlyInBounds,
      kMps,
      {"target-undeclared-column", "a column that appears only in BOUNDS", "coin glpsol"}},
     {Trait::MissingRhsSection,
      kMps,
      {"target-missing-rhs", "a file with no RHS heading", "coin scip"}},
     {Trait::LongLine, kMps, {"target-long-line", "a very long line", "coin scip"}},
     {Trait::QuadobjBothTriangles,
      kMps,
      {"target-quadratic-section", "both triangles under QUADOBJ", "", "coin scip highs"}},
     {Trait::Qmatrix, kMps, {"target-quadratic-section", "QMATRIX", "coin"}},
     {Trait::QmatrixAsymmetric,
      kMps,
      {"target-quadratic-section", "one triangle under QMATRIX", "highs cplex", "scip"}},
     {Trait::Qsection, kMps, {"target-quadratic-section", "QSECTION", "coin scip"}},
     {Trait::IndicatorsBeforeQuadratic,
      kMps,
      {"target-section-order", "INDICATORS before the quadratic section", "scip cplex"}},
     {Trait::SetsAfterQuadratic,
      kMps,
      {"target-section-order", "SOS after a quadratic section", "scip"}},
     {Trait::SetMarkers,
      kMps,
      {"target-sos", "a set that is given by markers", "highs glpsol cbc", "scip"}},
     {Trait::UndeclaredColumn,
      kMps,
      {"target-undeclared-column", "a column that first appears in a quadratic section", "",
       "coin"}},
     {Trait::DollarComment, kMps, {"target-syntax", "a comment that starts with $", "coin highs"}},
     {Trait::FortranExponent,
      kMps,
      {"target-syntax", "an exponent that is written with a D", "coin glpsol", "scip"}},
     {Trait::SemiIntegerBound, kMps, {"target-semicontinuous", "the bound type SI", "coin"}},
     {Trait::SemiBoundOnInteger,
      kMps,
      {"target-semicontinuous", "SC on an integer column, as continuous", "", "highs"}},
     {Trait::SemiWithoutUpper,
      kMps,
      {"target-semicontinuous", "SC with no upper bound", "coin highs", "scip"}},
     {Trait::HugeNumber, {}, {"target-syntax", "a number beyond the largest double", "glpsol"}},
     {Trait::LazyLevel,
      kLp,
      {"target-syntax", "a level after Lazy Constraints, as a coefficient", "glpsol",
       "coin scip highs"}},
     {Trait::LongInfinity, kLp, {"target-syntax", "'infinity' for 'inf'", "coin"}},
     {Trait::LongLine, kLp, {"target-long-line", "a line of over 510 characters", "", "cplex"}},
     {Trait::ConstantOnLeft,
      kLp,
      {"target-left-constant", "a constant on the left of a row", "coin scip glpsol", "highs"}},
     {Trait::TwoSidedRow,
      kLp,
      {"target-two-sided-row", "a row with two relations", "scip highs glpsol", "coin"}},
     {Trait::DuplicateEntry,
      kLp,
      {"target-duplicate-entry", "a column twice in a row", "coin glpsol"}},
     {Trait::DuplicateObjectiveTerm,
      kLp,
      {"target-duplicate-entry", "a column twice in the objective", "coin glpsol", "highs"}},
     {Trait::NoSpaceAfterNumber,
      kLp,
      {"target-syntax", "a coefficient with no space before its name", "coin gurobi_cl"}},
     {Trait::DoubleSign, kLp, {"target-syntax", "two signs in a row", "glpsol"}},
     {Trait::EmptyExpression,
      kLp,
      {"target-syntax", "an empty objective, row or list of rows", "glpsol"}},
     {Trait::ShortHeader, kLp, {"target-syntax", "the short headings bin and gen", "coin"}},
     {Trait::BoundAfterFree,
      kLp,
      {"target-bound-after-free", "a bound on a column already declared free", "", "scip"}},
     {Trait::IntegerOnlyInSection,
      kLp,
      {"target-undeclared-column", "an integer column that appears only in its list", "scip"}},
     {Trait::SpacedPower, kLp, {"target-syntax", "a space after ^", "scip"}},
     {Trait::QuadraticNotHalved,
      kLp,
      {"target-syntax", "a quadratic objective without / 2", "scip highs cplex"}}}};

constexpr std::string_view kOtherSolver = "use SCIP, Gurobi, CPLEX or 'svmip solve'";

class Portability {
 public:
  Portability(const ModelFile& file, const std::string& program, Findings& findings)
      : file_(file),
        model_(file.model),
        program_(program),
        findings_(findings),
        mps_(file.format == kMps) {}

  void check() {
    for (const TraitUse& use : file_.traits) {
      const std::string place = use.line == 0 ? "file" : fmt::format("line {}", use.line);
      for (const TraitHazard& each : kTraitHazards) {
        if (each.trait == use.trait && each.format.value_or(file_.format) == file_.format)
          report(each.hazard, place);
      }
      if (use.trait == Trait::MissingEnd)
        report({"target-missing-end", "a file without End", "coin highs", "", "add End"}, place);
    }
    check_objective();
    check_features();
    check_constructs();
    for (const Column& column : model_.columns())
      check_name(column.name, column_place(column.name));
    for (const Row& row : model_.rows()) {
      if (row.name.size() > 100) check_name(row.name, row_place(row.name));
    }
    check_entries();
  }

 private:
  [[nodiscard]] bool listed(std::string_view programs) const {
    return std::ranges::any_of(split_words(programs), [&](std::string_view word) {
      return word == program_ || (word == "coin" && (program_ == "cbc" || program_ == "clp"));
    });
  }

  void report(const Hazard& hazard, const std::string& place, std::optional<double> value = {}) {
    if (!listed(hazard.rejects) && !listed(hazard.misreads)) return;
    findings_.add(
        {hazard.code, Severity::Error, hazard.remedy}, place, value,
        fmt::format("{} {} {}", program_, listed(hazard.rejects) ? "rejects" : "silently misreads",
                    hazard.what));
  }

  void check_objective() {
    const ModelHeader& header = model_.header();
    if (mps_ && header.sense == Sense::Maximise)
      report({"target-objsense", "OBJSENSE MAX, and minimises", "", "coin"}, "objective");
    if (header.constant != 0) {
      report({"target-objective-constant", "a constant in the objective", mps_ ? "" : "glpsol",
              mps_ ? "glpsol" : "coin"},
             "objective", header.constant);
    }
    if (model_.quadratic().empty()) return;
    report({"target-quadratic", "a quadratic objective", "glpsol", "", kOtherSolver}, "objective");
    if (!mps_)
      report({"target-quadratic", "a quadratic objective in an LP file", "", "coin",
              "convert the file to MPS"},
             "objective");
    if (model_.integers() > 0)
      report({"target-miqp", "a quadratic objective with integers", "highs", "cbc", kOtherSolver},
             "objective");
  }

  void check_features() {
    if (model_.integers() > 0)
      report({"target-integers", "integer columns, as continuous", "", "clp", "use cbc"}, "model");
    const auto free = std::ranges::find_if(model_.columns(), is_free);
    if (model_.integers() > 0 && free != model_.columns().end() && listed("cbc")) {
      findings_.add({"target-free-column", Severity::Warning,
                     "give free columns finite bounds, or use 'svmip solve'"},
                    column_place(free->name), {},
                    "cbc 2.10.8 can return a wrong optimum for an integer model with free columns");
    }
    for (const Indicator& indicator : model_.indicators()) {
      const Row& row = model_.row(indicator.row);
      const bool silent = !mps_ || !model_.quadratic().empty();
      report({"target-indicator", "indicator constraints",
              silent ? "highs glpsol" : "coin highs glpsol", "coin",
              "lower them with 'svmip convert' and `encoding` bigm, or use 'svmip solve'"},
             row_place(row.name));
      if (row.is_ranged())
        report({"target-indicator", "an indicator on a ranged row", "cplex"}, row_place(row.name));
    }
  }

  void check_constructs() {
    for (const OrderedSet& set : model_.sets())
      report({"target-sos", "special ordered sets", "highs glpsol", "clp"}, set_place(set.name));
    for (const SemiColumn& semi : model_.semis()) {
      const Column& column = model_.column(semi.column);
      constexpr std::string_view kCode = "target-semicontinuous";
      const std::string place = column_place(column.name);
      report({kCode, "semi-continuous columns", "glpsol", "clp"}, place);
      if (semi.threshold < 0)
        report({kCode, "a semi-continuous column below 0", "highs", "cbc scip"}, place);
      if (column.upper == kInfinity)
        report({kCode, "a semi-continuous column with no upper bound", "cbc"}, place);
    }
    for (const QuadraticRow& part : model_.quadratic_rows()) {
      report({"target-quadratic-row", "quadratic rows", "coin highs glpsol", "",
              "use SCIP, Gurobi or CPLEX"},
             row_place(model_.row(part.row).name));
    }
  }

  void check_name(const std::string& name, const std::string& place) {
    const auto flag = [&](bool applies, std::string_view what, std::string_view rejects,
                          std::string_view misreads = {}) {
      if (applies) report({"target-name", what, rejects, misreads}, place);
    };
    const std::string lower = lower_case(name);
    flag(name.size() > 255, "a name of over 255 characters", "scip glpsol gurobi_cl cplex");
    if (mps_) {
      flag(name.size() > 160, "a name of over 160 characters", "coin");
      flag(looks_like_section(name), "a column that is called like a section", "", "highs");
      flag(name.starts_with('$'), "a name that starts with $", "glpsol", "scip");
      return;
    }
    flag(name.size() > 100, "a name of over 100 characters, and renames every column", "", "coin");
    flag(contains(name, "["), "brackets in a name", "scip highs glpsol cplex", "coin");
    flag(lower.starts_with("inf") || lower.starts_with("nan"), "a name that starts with inf or nan",
         "highs");
    flag(contains(" free inf st bin end bound bounds gen min max ", " " + lower + " "),
         "a keyword as a name", "highs gurobi_cl cplex", "coin scip");
    flag(lower[0] == 'e' && (lower.size() == 1 || contains("e0123456789", lower.substr(1, 1))),
         "a name that looks like an exponent", "cplex");
  }

  void check_entries() {
    constexpr std::string_view kRescale = "rescale the row or column";
    for (std::size_t i = 0; i < model_.rows().size(); ++i) {
      for (const Term& term : model_.terms(row_at(i))) {
        const double size = std::abs(term.value);
        if (size > kSmallestEntry && size < 1e15) continue;
        const std::string place = row_place(model_.rows()[i].name);
        if (size >= 1e15)
          report({"target-entry", "a coefficient of 1e15 or more", "highs", "", kRescale}, place,
                 term.value);
        const std::string droppers =
            fmt::format("scip highs {} {}", size <= (mps_ ? 1e-14 : 1e-20) ? "coin" : "",
                        mps_ && size < 1e-12 ? "glpsol" : "");
        if (size < 1)
          report({"target-entry", "a coefficient this small, as 0", "", droppers, kRescale}, place,
                 term.value);
      }
    }
  }

  const ModelFile& file_;
  const Model& model_;
  const std::string& program_;
  Findings& findings_;
  bool mps_;
};

}  // namespace

void check_portability(const ModelFile& file, std::string_view target, Findings& findings) {
  Portability(file, target_driver(target).program, findings).check();
}

}  // namespace svmip
