// audit/ finds what is wrong with anybody's model file. Each family of checks has a file.
#pragma once

#include "svmip/inspect/audit/finding.hpp"
#include "svmip/model/family_matrix.hpp"
#include "svmip/modelfile/model_file.hpp"
#include "svmip/rulefile/manifest.hpp"
#include "svmip/sol/solution.hpp"

namespace svmip {

class Recognition;

/// The least and the largest size of the finite nonzeros of each kind, if there are any.
struct Ranges {
  std::optional<Interval> matrix;
  std::optional<Interval> objective;
  std::optional<Interval> quadratic;
  std::optional<Interval> bounds;
  std::optional<Interval> sides;
};

Ranges measure_ranges(const Model& model);

struct AuditInputs {
  std::optional<std::string> target{};  ///< A name that profile_of knows.
  std::optional<Manifest> manifest{};
  std::optional<Solution> solution{};
  double feasibility = kDefaultFeasibility;
  const Recognition* recognition = nullptr;  ///< If all of the model trains a classifier.
};

/// Runs every check below that the options allow, but none on the mathematics of a model that was
/// read only in part. docs/audit.md lists the codes.
std::vector<Finding> run_checks(const ModelFile& file, const FamilyMatrix& matrix,
                                const AuditInputs& options = {});

void check_text(const ModelFile& file, Findings& findings);
/// What check_text finds, as notices for a command that goes on to use the model.
NoticeList text_notices(const ModelFile& file);
void check_structure(const Model& model, double feasibility, Findings& findings);
void check_parallel_rows(const Model& model, double feasibility, Findings& findings);
void check_numerics(const Model& model, Findings& findings);
void check_siblings(const FamilyMatrix& matrix, Findings& findings);
void check_units(const FamilyMatrix& matrix, Findings& findings);
void check_switches(const Model& model, Findings& findings);
void check_big_m(const Model& model, const Families& families, Findings& findings);
void check_binding_big_m(const Model& model, std::span<const double> point, Findings& findings);
void check_classifier(const Model& model, const Recognition& recognition, Findings& findings);
void check_portability(const ModelFile& file, std::string_view target, Findings& findings);
void check_manifest(const Model& model, const Manifest& manifest, Findings& findings);
void check_solution(const ModelFile& file, const Solution& solution, double feasibility,
                    Findings& findings);

}  // namespace svmip
