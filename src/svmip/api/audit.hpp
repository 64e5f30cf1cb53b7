// The review of anybody's MPS or LP file, which may be gzipped.
#pragma once

#include "svmip/api/training.hpp"
#include "svmip/model/outline.hpp"

namespace svmip {

struct AuditOptions {
  std::optional<std::string> target{};    ///< A solver, for what it would reject or misread.
  std::optional<std::string> solution{};  ///< A solution file to check too.
  std::optional<std::string> manifest{};  ///< By default, the one beside the model if there is one.
  double feasibility = kDefaultFeasibility;
  Severity fail_on = Severity::Error;
  std::vector<std::string> ignore{};      ///< Each is CODE or CODE:FAMILY.
  std::optional<std::string> baseline{};  ///< The JSON of an earlier audit.
  std::optional<std::string> sarif{};     ///< Where to save the findings,
  std::optional<std::string> report{};    ///< and the review as HTML.

  void describe(auto add) {
    describe_feasibility(add, feasibility);
    add("solution", solution, "Check this solution too", "FILE");
    add("target", target, "Report what this solver rejects or misreads", "SOLVER");
    add("manifest", manifest, "The manifest (MODEL.svmip.json, if it exists)", "FILE");
    add("fail_on", fail_on, "The least severity that fails the audit (error)",
        std::array{kSeverityNames[0], kSeverityNames[1]});
    add("ignore", ignore, "Leave out these findings", "CODE[:FAMILY]");
    add("baseline", baseline, "Leave out the findings in this JSON of an earlier audit", "FILE");
    add("sarif", sarif, "Save the findings as SARIF", "FILE");
    add("report", report, "Save the review as HTML", "FILE");
  }
};

struct Audit {
  ModelSize size;
  Sense sense = Sense::Minimise;
  /// The least and the largest size of the finite nonzeros of each kind that the model has.
  std::vector<Named<Interval>> ranges;
  Outline outline;
  std::optional<Recognised> recognised;
  /// Every error and warning, and one note of each code for each family. The gravest come first,
  /// and those of one code and family stand together.
  std::vector<Finding> findings;
  std::map<std::string_view, std::size_t> counts;  ///< By code.
  std::size_t errors = 0;
  std::size_t warnings = 0;
  std::size_t ignored = 0;  ///< Errors and warnings that the options left out of all the above.
  bool passed = true;       ///< Whether nothing is as grave as `fail_on`.
  NoticeList notices;

  /// The families of rows or of columns for people to read, with a heading above each column.
  [[nodiscard]] std::vector<std::vector<std::string>> family_table() const;
};

/// docs/audit.md lists the codes. `namer` names the options that the saved files mention.
Audit audit(const std::string& path, const AuditOptions& options = {},
            const OptionNamer& namer = {});

}  // namespace svmip
