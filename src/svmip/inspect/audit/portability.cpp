// The ways of writing a model that some solver rejects or silently misreads. Each profile lists the
// keys of its own.
#include <algorithm>

#include "svmip/inspect/audit/audit.hpp"
#include "svmip/model/free_columns.hpp"
#include "svmip/modelfile/portable.hpp"
#include "svmip/profiles/profile.hpp"

namespace svmip {
namespace {

struct Hazard {
  std::string_view key;
  std::string_view code;
  std::string_view what;
  std::string_view remedy = "rewrite the file with 'svmip convert', giving `target`";
};

struct TraitHazard {
  Trait trait;
  std::optional<ModelFormat> format;
  Hazard hazard;
};

constexpr ModelFormat kMps = ModelFormat::Mps;
constexpr ModelFormat kLp = ModelFormat::Lp;

constexpr std::array<TraitHazard, 60> kTraitHazards{
    {{Trait::SenseInComment,
      kMps,
      {"sense-in-comment", "target-objsense", "a sense that only a comment gives"}},
     {Trait::Compressed,
      {},
      {"compressed", "target-gzip", "a gzipped file, unless built with zlib", "unpack the file"}},
     {Trait::Unsupported,
      {},
      {"unsupported", "target-unsupported", "cones, general constraints and the like",
       "use another solver"}},
     {Trait::FreeWithoutKeyword,
      kMps,
      {"free-without-keyword", "target-free-mps",
       "short names in free MPS without FREE on the NAME line"}},
     {Trait::SpaceInName, kMps, {"space-in-name", "target-name", "a name with a space"}},
     {Trait::IntegerWithLowerOnly,
      kMps,
      {"integer-with-lower-only", "target-integer-bounds",
       "an integer column with only a lower bound"}},
     {Trait::NegativeUpper,
      kMps,
      {"negative-upper", "target-negative-upper", "a negative upper bound with no lower bound"}},
     {Trait::SenseOnNextLine, kMps, {"sense-on-next-line", "target-objsense", "OBJSENSE"}},
     {Trait::SenseOnSameLine,
      kMps,
      {"sense-on-same-line", "target-objsense", "OBJSENSE with its value on one line"}},
     {Trait::DuplicateEntry,
      kMps,
      {"mps-duplicate-entry", "target-duplicate-entry", "an entry that is given twice"}},
     {Trait::ColumnOnlyInBounds,
      kMps,
      {"column-only-in-bounds", "target-undeclared-column",
       "a column that appears only in BOUNDS"}},
     {Trait::MissingRhsSection,
      kMps,
      {"missing-rhs-section", "target-missing-rhs", "a file with no RHS heading"}},
     {Trait::LongLine, kMps, {"mps-long-line", "target-long-line", "a very long line"}},
     {Trait::QuadobjBothTriangles,
      kMps,
      {"quadobj-both-triangles", "target-quadratic-section", "both triangles under QUADOBJ"}},
     {Trait::Qmatrix, kMps, {"qmatrix", "target-quadratic-section", "QMATRIX"}},
     {Trait::QmatrixAsymmetric,
      kMps,
      {"qmatrix-asymmetric", "target-quadratic-section", "one triangle under QMATRIX"}},
     {Trait::Qsection, kMps, {"qsection", "target-quadratic-section", "QSECTION"}},
     {Trait::IndicatorsBeforeQuadratic,
      kMps,
      {"indicators-before-quadratic", "target-section-order",
       "INDICATORS before the quadratic section"}},
     {Trait::SetsAfterQuadratic,
      kMps,
      {"sets-after-quadratic", "target-section-order", "SOS after a quadratic section"}},
     {Trait::SetMarkers, kMps, {"set-markers", "target-sos", "a set that is given by markers"}},
     {Trait::UndeclaredColumn,
      kMps,
      {"undeclared-column", "target-undeclared-column",
       "a column that first appears in a quadratic section"}},
     {Trait::DollarComment,
      kMps,
      {"dollar-comment", "target-syntax", "a comment that starts with $"}},
     {Trait::FortranExponent,
      kMps,
      {"fortran-exponent", "target-syntax", "an exponent that is written with a D"}},
     {Trait::SemiIntegerBound,
      kMps,
      {"semi-integer-bound", "target-semicontinuous", "the bound type SI"}},
     {Trait::SemiBoundOnInteger,
      kMps,
      {"semi-bound-on-integer", "target-semicontinuous", "SC on an integer column, as continuous"}},
     {Trait::SemiWithoutUpper,
      kMps,
      {"semi-without-upper", "target-semicontinuous", "SC with no upper bound"}},
     {Trait::SemiWithoutLower,
      kMps,
      {"semi-without-lower", "target-semicontinuous", "SC with no lower bound"}},
     {Trait::SetNameOnMember,
      kMps,
      {"set-name-on-member", "target-sos", "a set's name before each of its members"}},
     {Trait::SetsHeading, kMps, {"sets-heading", "target-sos", "the heading SETS"}},
     {Trait::InterleavedSets,
      kMps,
      {"interleaved-sets", "target-sos", "members that do not follow their set's heading"}},
     {Trait::SetPairs, kMps, {"set-pairs", "target-sos", "two members of a set on a line"}},
     {Trait::ReferenceRow, kMps, {"reference-row", "target-sos", "REFROW"}},
     {Trait::SecondSet, kMps, {"second-set", "target-second-set", "a second set of bounds"}},
     {Trait::SemiIntegerSection,
      kLp,
      {"semi-integer-section", "target-semicontinuous", "a Semi integer section"}},
     {Trait::SemiThreshold,
      kLp,
      {"semi-threshold", "target-semicontinuous", "a threshold after a semi-continuous column"}},
     {Trait::HeadingInLine,
      kLp,
      {"heading-in-line", "target-syntax", "Subject To on the objective's line"}},
     {Trait::ProductWithoutStar,
      kLp,
      {"product-without-star", "target-syntax", "a product with no *"}},
     {Trait::MinusBeforeBracket,
      kLp,
      {"minus-before-bracket", "target-syntax", "a minus before ["}},
     {Trait::NumberAlone,
      kLp,
      {"number-alone", "target-syntax", "a row with only a number on its left"}},
     {Trait::HugeNumber,
      {},
      {"huge-number", "target-syntax", "a number beyond the largest double"}},
     {Trait::LazyLevel,
      kLp,
      {"lazy-level", "target-syntax", "a level after Lazy Constraints, as a coefficient"}},
     {Trait::LongInfinity, kLp, {"long-infinity", "target-syntax", "'infinity' for 'inf'"}},
     {Trait::LongLine, kLp, {"lp-long-line", "target-long-line", "a line of over 510 characters"}},
     {Trait::ConstantOnLeft,
      kLp,
      {"constant-on-left", "target-left-constant", "a constant on the left of a row"}},
     {Trait::TwoSidedRow,
      kLp,
      {"two-sided-row", "target-two-sided-row", "a row with two relations"}},
     {Trait::DuplicateEntry,
      kLp,
      {"lp-duplicate-entry", "target-duplicate-entry", "a column twice in a row"}},
     {Trait::DuplicateObjectiveTerm,
      kLp,
      {"duplicate-objective-term", "target-duplicate-entry", "a column twice in the objective"}},
     {Trait::NoSpaceAfterNumber,
      kLp,
      {"no-space-after-number", "target-syntax", "a coefficient with no space before its name"}},
     {Trait::DoubleSign, kLp, {"double-sign", "target-syntax", "two signs in a row"}},
     {Trait::EmptyExpression,
      kLp,
      {"empty-expression", "target-syntax", "an empty objective, row or list of rows"}},
     {Trait::ShortHeader, kLp, {"short-header", "target-syntax", "the short headings bin and gen"}},
     {Trait::BoundAfterFree,
      kLp,
      {"bound-after-free", "target-bound-after-free", "a bound on a column already declared free"}},
     {Trait::IntegerOnlyInSection,
      kLp,
      {"integer-only-in-section", "target-undeclared-column",
       "an integer column that appears only in its list"}},
     {Trait::SpacedPower, kLp, {"spaced-power", "target-syntax", "a space after ^"}},
     {Trait::QuadraticNotHalved,
      kLp,
      {"quadratic-not-halved", "target-syntax", "a quadratic objective without / 2"}},
     {Trait::MissingEnd,
      {},
      {"missing-end", "target-missing-end", "a file without End", "add End"}},
     {Trait::SecondBound,
      kMps,
      {"second-bound", "target-second-bound", "a second bound on the same side of a column"}},
     {Trait::InfiniteSide,
      kLp,
      {"infinite-side", "target-syntax", "a row with an infinite right-hand side"}},
     {Trait::GeneralConstraint,
      {},
      {"general-constraint", "target-unsupported", "Gurobi's general constraints"}},
     {Trait::TwoWayIndicator,
      {},
      {"two-way-indicator", "target-indicator", "an indicator that holds both ways"}}}};

constexpr std::string_view kOtherSolver = "use SCIP, Gurobi, CPLEX or 'svmip solve'";

class Portability {
 public:
  Portability(const ModelFile& file, const Profile& target, Findings& findings)
      : file_(file),
        model_(file.model),
        target_(target),
        findings_(findings),
        mps_(file.format == kMps) {}

  void check() {
    for (const TraitUse& use : file_.traits) {
      for (const TraitHazard& each : kTraitHazards) {
        if (each.trait == use.trait && each.format.value_or(file_.format) == file_.format)
          report(each.hazard, line_place(use.line));
      }
    }
    check_objective();
    check_features();
    check_constructs();
    for (const Column& column : model_.columns()) {
      check_name(column.name, column_place(column.name));
      if (column.lower > column.upper)
        report({"crossed-bounds", "target-bounds", "bounds that cross, even by rounding",
                "make them equal"},
               column_place(column.name));
      if (column.is_integer() &&
          (column.lower != std::round(column.lower) || column.upper != std::round(column.upper)))
        report({"fractional-bound", "target-bounds",
                "an integer column with a bound that is not whole", "round the bound inwards"},
               column_place(column.name));
    }
    for (const Row& row : model_.rows()) {
      if (row.name.size() > 100) check_name(row.name, row_place(row.name));
      if (!mps_ && (row.name.find_first_of("[]+-*^<>=") != std::string::npos ||
                    row.name.find_first_of("0123456789.") == 0)) {
        report({"odd-row-name", "target-name",
                "a row's name with brackets or operators, or that starts like a number"},
               row_place(row.name));
      }
    }
    check_entries();
  }

 private:
  void report(const Hazard& hazard, const Site& place, std::optional<double> value = {}) {
    const bool rejects = lists(target_.rejects, hazard.key);
    if (!rejects && !lists(target_.misreads, hazard.key)) return;
    findings_.add({hazard.code, Severity::Error, hazard.remedy}, place, value,
                  fmt::format("{} {} {}", target_.program,
                              rejects ? "rejects" : "silently misreads", hazard.what));
  }

  void check_objective() {
    const ModelHeader& header = model_.header();
    if (mps_ && header.sense == Sense::Maximise)
      report({"maximise", "target-objsense", "OBJSENSE MAX, and minimises"}, "objective");
    if (header.constant != 0) {
      report({mps_ ? "mps-constant" : "lp-constant", "target-objective-constant",
              "a constant in the objective"},
             "objective", header.constant);
    }
    if (model_.quadratic().empty()) return;
    report({"quadratic", "target-quadratic", "a quadratic objective", kOtherSolver}, "objective");
    if (!mps_)
      report({"lp-quadratic", "target-quadratic", "a quadratic objective in an LP file",
              "convert the file to MPS"},
             "objective");
    if (model_.integers() > 0)
      report({"miqp", "target-miqp", "a quadratic objective with integers", kOtherSolver},
             "objective");
  }

  void check_features() {
    if (model_.integers() > 0)
      report({"integers", "target-integers", "integer columns, as continuous", "use cbc"}, "model");
    const auto free = std::ranges::find_if(model_.columns(), is_free);
    if (model_.integers() > 0 && free != model_.columns().end() && !target_.takes_free_columns) {
      findings_.add({"target-free-column", Severity::Warning,
                     "give free columns finite bounds, or use 'svmip solve'"},
                    column_place(free->name), {},
                    "cbc 2.10.8 can return a wrong optimum for an integer model with free columns");
    }
    for (const Indicator& indicator : model_.indicators()) {
      const Row& row = model_.row(indicator.row);
      const bool silent = !mps_ || !model_.quadratic().empty();
      report(
          {silent ? "silent-indicator" : "indicator", "target-indicator", "indicator constraints",
           "lower them with 'svmip convert' and `encoding` bigm, or use 'svmip solve'"},
          row_place(row.name));
      if (row.is_ranged())
        report({"ranged-indicator", "target-indicator", "an indicator on a ranged row"},
               row_place(row.name));
    }
  }

  void check_constructs() {
    for (const OrderedSet& set : model_.sets())
      report({"sets", "target-sos", "special ordered sets"}, set_place(set.name));
    for (const SemiColumn& semi : model_.semis()) {
      const Column& column = model_.column(semi.column);
      constexpr std::string_view kCode = "target-semicontinuous";
      const Site place = column_place(column.name);
      report({"semi", kCode, "semi-continuous columns"}, place);
      if (semi.threshold < 0)
        report({"negative-semi", kCode, "a semi-continuous column below 0"}, place);
      if (column.upper == kInfinity)
        report({"unbounded-semi", kCode, "a semi-continuous column with no upper bound"}, place);
    }
    for (const QuadraticRow& part : model_.quadratic_rows()) {
      report(
          {"quadratic-row", "target-quadratic-row", "quadratic rows", "use SCIP, Gurobi or CPLEX"},
          row_place(model_.row(part.row).name));
    }
  }

  void check_name(const std::string& name, const Site& place) {
    const auto flag = [&](bool applies, std::string_view key, std::string_view what) {
      if (applies) report({key, "target-name", what}, place);
    };
    const std::string lower = lower_case(name);
    flag(name.size() > 255, "name-255", "a name of over 255 characters");
    if (mps_) {
      flag(name.size() > 160, "name-160", "a name of over 160 characters");
      flag(looks_like_section(name), "section-name", "a column that is called like a section");
      flag(name.starts_with('$'), "dollar-name", "a name that starts with $");
      return;
    }
    flag(name.size() > 100, "name-100", "a name of over 100 characters, and renames every column");
    flag(contains(name, "["), "bracket-name", "brackets in a name");
    flag(lower.starts_with("inf") || lower.starts_with("nan"), "inf-name",
         "a name that starts with inf or nan");
    flag(lists("free inf st bin end bound bounds gen min max", lower), "keyword-name",
         "a keyword as a name");
    flag(lower[0] == 'e' && (lower.size() == 1 || contains("e0123456789", lower.substr(1, 1))),
         "exponent-name", "a name that looks like an exponent");
  }

  void check_entries() {
    constexpr std::string_view kRescale = "rescale the row or column";
    for (std::size_t i = 0; i < model_.rows().size(); ++i) {
      for (const Term& term : model_.terms(row_at(i))) {
        const double size = std::abs(term.value);
        const auto flag = [&](bool applies, std::string_view key) {
          if (!applies) return;
          report({key, "target-entry",
                  size < 1 ? "a coefficient this small, as 0" : "a coefficient of 1e15 or more",
                  kRescale},
                 row_place(model_.rows()[i].name), term.value);
        };
        flag(size >= 1e15, "huge-entry");
        flag(size <= kSmallestEntry, "small-entry");
        flag(mps_ && size < 1e-12, "mps-entry-1e-12");
        flag(size <= (mps_ ? 1e-14 : 1e-20), "vanishing-entry");
      }
    }
  }

  const ModelFile& file_;
  const Model& model_;
  const Profile& target_;
  Findings& findings_;
  bool mps_;
};

}  // namespace

void check_portability(const ModelFile& file, std::string_view target, Findings& findings) {
  Portability(file, profile_of(target), findings).check();
}

}  // namespace svmip
