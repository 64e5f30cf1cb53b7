// What is wrong with the way a file is written, whichever solver reads it.
#include <algorithm>

#include "svmip/inspect/audit/audit.hpp"

namespace svmip {
namespace {

struct TextCheck {
  Trait trait;
  Check check;
  std::string_view message;  // With {} for the subject.
};

constexpr Check kDuplicateEntry{"duplicate-entry", Severity::Error, "merge them into one"};
constexpr Check kTriangles{"quadratic-triangles", Severity::Error,
                           "list one triangle under QUADOBJ, or both under QMATRIX"};

constexpr std::array<TextCheck, 20> kChecks{
    {{Trait::SenseInComment,
      {"sense-in-comment", Severity::Warning, "rewrite the file with 'svmip convert'"},
      "only a comment says that the model maximises; svmip follows it, but solvers minimise"},
     {Trait::Unsupported,
      {"unsupported", Severity::Warning,
       "check the model by other means; the other commands refuse this file"},
      "svmip cannot represent {}, so only the way the file is written was checked"},
     {Trait::DuplicateName,
      {"duplicate-name", Severity::Error, "rename one, or keep a column's entries together"},
      "the name '{}' is declared twice"},
     {Trait::RepeatedRowName,
      {"duplicate-name", Severity::Warning, "give each row its own name"},
      "a second row is called '{}', so svmip calls it by its number"},
     {Trait::TwoWayIndicator,
      {"two-way-indicator", Severity::Info, "state the other way as an indicator of its own"},
      "an indicator holds the other way too; as in CPLEX, its row does not hold once it is missed "
      "by 0.001"},
     {Trait::DuplicateEntry, kDuplicateEntry,
      "{} is given twice; solvers sum them, ignore one, or stop"},
     {Trait::DuplicateObjectiveTerm, kDuplicateEntry,
      "{} is given twice; solvers sum them, ignore one, or stop"},
     {Trait::QuadobjBothTriangles, kTriangles,
      "QUADOBJ lists both triangles, so solvers double the cross terms"},
     {Trait::QmatrixAsymmetric, kTriangles,
      "{} is not symmetric, so solvers halve the cross terms or stop"},
     {Trait::MissingEnd,
      {"missing-end", Severity::Error, "add End if the file is whole"},
      "the file ends without End and may be cut off"},
     {Trait::NegativeUpper,
      {"negative-upper-bound", Severity::Warning, "give the lower bound too, with MI or LO"},
      "column '{}' has a negative upper bound and no lower one, which svmip takes as minus "
      "infinity and some solvers as 0"},
     {Trait::SecondSet,
      {"second-set", Severity::Warning, "give all the bounds one set's name"},
      "the bounds go on under a second name, '{}'; svmip, Gurobi and HiGHS take them all, and "
      "CPLEX, SCIP and Cbc only the first set"},
     {Trait::AfterEnd,
      {"after-end", Severity::Warning, "move it before the first ENDATA, or remove it"},
      "the file goes on after ENDATA; svmip leaves the rest out, as solvers do"},
     {Trait::OpenMarker,
      {"open-marker", Severity::Warning, "add the marker where the run of columns should end"},
      "COLUMNS ends without the marker {}, so all the last columns are within the open one"},
     {Trait::FortranExponent,
      {"fortran-number", Severity::Warning, "write the exponent with an E"},
      "'{}' has a D for its exponent, which svmip and HiGHS read and SCIP drops"},
     {Trait::UndeclaredColumn,
      {"undeclared-column", Severity::Warning, "declare it in COLUMNS, or correct the name"},
      "column '{}' first appears in a quadratic section"},
     {Trait::SemiWithoutUpper,
      {"semicontinuous-bound", Severity::Warning, "give its upper bound on that line, or 1e30"},
      "semi-continuous column '{}' has no upper bound or one of 0, which some solvers take as 0 "
      "and others as infinite"},
     {Trait::SetMarkers,
      {"set-markers", Severity::Info, "list the set under SOS, with weights"},
      "a set is given by markers, so its members count in the order of their columns"},
     {Trait::IntegerWithoutBounds,
      {"implicit-binary", Severity::Info, "give the column explicit bounds"},
      "integer column '{}' has no bounds, so solvers take it as binary"},
     {Trait::ExtraFreeRow,
      {"free-row", Severity::Info, "remove the row, or make it the first N row"},
      "row '{}' is a second N row, which constrains nothing and is left out"}}};

}  // namespace

void check_text(const ModelFile& file, Findings& findings) {
  for (const TraitUse& use : file.traits) {
    for (const TextCheck& each : kChecks) {
      if (each.trait != use.trait) continue;
      findings.add(each.check, line_place(use.line), {},
                   fmt::format(fmt::runtime(each.message), use.subject));
    }
  }
}

NoticeList text_notices(const ModelFile& file) {
  Findings findings(file);
  check_text(file, findings);
  NoticeList notices;
  for (const Finding& each : findings.take()) {
    if (each.leads == 0) continue;
    notices.push_back({each.check.code, "{}, {}: {}{}", file.path, each.place, each.message,
                       each.leads > 1 ? fmt::format(" (and {} more)", each.leads - 1) : ""});
  }
  return notices;
}

}  // namespace svmip
