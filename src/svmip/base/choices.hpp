// The enumerations of the public interface, and the words for them in files and front ends.
#pragma once

#include <array>
#include <string_view>

namespace svmip {

template <typename Enum>
struct Named {
  std::string_view name;
  Enum value;
};

template <typename Enum, std::size_t N>
std::string_view name_of(const std::array<Named<Enum>, N>& entries, Enum value) {
  for (const auto& entry : entries) {
    if (entry.value == value) return entry.name;
  }
  return {};
}

/// Optimal and Feasible come with a checked rule. Optimal also has a bound that proves it.
enum class Status { Optimal, Feasible, Infeasible, Unbounded, NoSolution };
inline constexpr std::array<Named<Status>, 5> kStatusNames{{{"optimal", Status::Optimal},
                                                            {"feasible", Status::Feasible},
                                                            {"infeasible", Status::Infeasible},
                                                            {"unbounded", Status::Unbounded},
                                                            {"no_solution", Status::NoSolution}}};

constexpr bool has_point(Status status) {
  return status == Status::Optimal || status == Status::Feasible;
}

/// Why a solve ended. Of several solves, the one that comes last in this list speaks for all.
enum class Stopped {
  Proved,      ///< The status is Optimal, Infeasible or Unbounded.
  Heuristic,   ///< The heuristic was asked for, and it proves nothing.
  Solver,      ///< An external solver stopped for a reason of its own.
  Precision,   ///< The proof ran out of floating-point digits.
  Shard,       ///< Its share of the search is done.
  OutOfReach,  ///< No time limit was given, and a proof would take far too long.
  TimeLimit,
  Interrupted,
};
inline constexpr std::array<Named<Stopped>, 8> kStoppedNames{
    {{"proved", Stopped::Proved},
     {"heuristic", Stopped::Heuristic},
     {"solver", Stopped::Solver},
     {"precision", Stopped::Precision},
     {"shard", Stopped::Shard},
     {"out_of_reach", Stopped::OutOfReach},
     {"time_limit", Stopped::TimeLimit},
     {"interrupted", Stopped::Interrupted}}};

/// What a verdict of Optimal, Infeasible or Unbounded rests on. Of several, the last speaks for
/// all.
enum class Proof {
  Checked,  ///< svmip verified the evidence, on the problem as it was stated.
  Solver,   ///< A solver's word, which a brief search of svmip's own did not refute.
};
inline constexpr std::array<Named<Proof>, 2> kProofNames{
    {{"checked", Proof::Checked}, {"solver", Proof::Solver}}};

enum class KernelType { Linear, Rbf, Polynomial };
inline constexpr std::array<Named<KernelType>, 3> kKernelNames{
    {{"linear", KernelType::Linear}, {"rbf", KernelType::Rbf}, {"poly", KernelType::Polynomial}}};

/// Auto is hard if the classes are separable, and soft otherwise.
enum class Margin { Soft, Hard, Auto };
inline constexpr std::array<Named<Margin>, 3> kMarginNames{
    {{"soft", Margin::Soft}, {"hard", Margin::Hard}, {"auto", Margin::Auto}}};

/// Sparse leaves every zero a zero. Auto is Standard or Sparse where the features' ranges are
/// extreme or far apart, and otherwise None. Items turns a table's numbers into yes-or-no items.
enum class Scaling { None, Standard, MinMax, Sparse, Auto, Items };
inline constexpr std::array<Named<Scaling>, 6> kScalingNames{{{"auto", Scaling::Auto},
                                                              {"none", Scaling::None},
                                                              {"standard", Scaling::Standard},
                                                              {"minmax", Scaling::MinMax},
                                                              {"sparse", Scaling::Sparse},
                                                              {"items", Scaling::Items}}};

enum class Encoding { BigM, Indicator, Sos1 };
inline constexpr std::array<Named<Encoding>, 3> kEncodingNames{
    {{"bigm", Encoding::BigM}, {"indicator", Encoding::Indicator}, {"sos1", Encoding::Sos1}}};

enum class Sign { NonNegative, NonPositive };
constexpr Sign opposite(Sign sign) {
  return sign == Sign::NonNegative ? Sign::NonPositive : Sign::NonNegative;
}
inline constexpr std::array<Named<Sign>, 2> kSignNames{
    {{"+", Sign::NonNegative}, {"-", Sign::NonPositive}}};

/// How much of its earlier work a solve could keep, from all to none.
enum class Restart { Skipped, Warm, Cold };
inline constexpr std::array<Named<Restart>, 3> kRestartNames{
    {{"skipped", Restart::Skipped}, {"warm", Restart::Warm}, {"cold", Restart::Cold}}};

enum class MissingPolicy { Impute, Drop, Error };
inline constexpr std::array<Named<MissingPolicy>, 3> kMissingNames{
    {{"impute", MissingPolicy::Impute},
     {"drop", MissingPolicy::Drop},
     {"error", MissingPolicy::Error}}};

enum class DataFormat { Delimited, Libsvm, Arff };
inline constexpr std::array<Named<DataFormat>, 3> kDataFormatNames{
    {{"csv", DataFormat::Delimited}, {"libsvm", DataFormat::Libsvm}, {"arff", DataFormat::Arff}}};

/// Where an example lies, from best to worst.
enum class Place { Safe, OnMargin, InsideMargin, Misclassified, Outlier };
inline constexpr std::array<Named<Place>, 5> kPlaceNames{{{"safe", Place::Safe},
                                                          {"on_margin", Place::OnMargin},
                                                          {"inside_margin", Place::InsideMargin},
                                                          {"misclassified", Place::Misclassified},
                                                          {"outlier", Place::Outlier}}};

/// What a tuning maximises. With more than two classes, AUC is the mean over the pairs of classes,
/// and F1 over the classes.
enum class Metric { Accuracy, Balanced, Auc, F1 };

inline constexpr std::array<Named<Metric>, 4> kMetricNames{{{"accuracy", Metric::Accuracy},
                                                            {"balanced", Metric::Balanced},
                                                            {"auc", Metric::Auc},
                                                            {"f1", Metric::F1}}};

enum class Weighting { None, Balanced };

inline constexpr std::array<Named<Weighting>, 2> kWeightingNames{
    {{"none", Weighting::None}, {"balanced", Weighting::Balanced}}};

/// What a rule can be written as, to run without svmip.
enum class Deployment { Sql, Libsvm, Markdown, Lp };

inline constexpr std::array<Named<Deployment>, 4> kDeploymentNames{
    {{"sql", Deployment::Sql},
     {"libsvm", Deployment::Libsvm},
     {"markdown", Deployment::Markdown},
     {"lp", Deployment::Lp}}};

enum class Severity { Error, Warning, Info };
inline constexpr std::array<Named<Severity>, 3> kSeverityNames{
    {{"error", Severity::Error}, {"warning", Severity::Warning}, {"info", Severity::Info}}};

}  // namespace svmip
