// Many models for other solvers, and the tables of what those made of them.
#pragma once

#include "svmip/api/training.hpp"

namespace svmip {

enum class StudyStart { Given, None };
inline constexpr std::array<Named<StudyStart>, 2> kStudyStartNames{
    {{"yes", StudyStart::Given}, {"no", StudyStart::None}}};

/// There is a run for each combination of the lists. An empty one stands for the single value in
/// these options, the training options or the settings.
struct StudyOptions {
  std::string folder;
  std::vector<std::string> formulations{};
  std::vector<double> grid{};  ///< Values of C.
  std::vector<Encoding> encodings{Encoding::BigM};
  std::string target = "scip";             ///< The solver that the starts and commands are for.
  std::optional<double> tighten{};         ///< Seconds to spend on each model's bounds.
  std::optional<double> solver_seconds{};  ///< The time limit in each command.
  std::vector<std::string> targets{};
  std::vector<double> big_ms{};
  std::vector<double> tightenings{};  ///< 0 stands for none.
  std::vector<unsigned> seeds{};
  std::vector<StudyStart> starts{};
  std::vector<std::string> param_sets{};  ///< Each is NAME=VALUE words, or "none".
  std::optional<unsigned> threads{};      ///< In each command.
};

/// One run, as a line of a study's index. Its files are named within the folder.
struct StudyEntry {
  std::string formulation;
  double c = 1;
  Encoding encoding = Encoding::BigM;
  std::string model;
  std::string start;  ///< Empty if the solver gets none.
  std::string solution;
  std::string log;
  std::string command;  ///< For a shell.
  std::string data{};   ///< The name of the data's file, without its folder and suffix.
  std::string solver{};
  std::optional<double> big_m{};  ///< If it was fixed.
  std::optional<double> tighten{};
  unsigned seed = 1;
  bool no_start = false;
  std::string parameters{};
  std::optional<double> fixed_binaries{};  ///< By the tightening.
};

struct Study {
  std::vector<StudyEntry> entries;
  std::string index_path;
  std::string commands_path;  ///< It has the commands alone, one to a line.
  NoticeList notices;
};

/// Throws InputError, before anything is written, for a combination that makes no model or that the
/// target cannot solve, and if the folder holds a solution that a new model would orphan. A study
/// that is already in the folder grows. Its models never change.
Study export_study(std::span<const Data> data_sets, const Options& options,
                   const StudyOptions& study, const Settings& settings = {});

inline Study export_study(const Data& data, const Options& options, const StudyOptions& study,
                          const Settings& settings = {}) {
  return export_study(std::span(&data, 1), options, study, settings);
}

struct GatherOptions {
  std::optional<std::string> test{};  ///< Labelled data on which to score each rule.
  ReadOptions read{};                 ///< How to read it.
  double gap = 1e-4;
  /// Once it is raised, the remaining rows get only what the solver says.
  const std::atomic<bool>* stop = nullptr;
};

struct StudyRow {
  StudyEntry entry;
  bool has_solution_file = false;
  std::optional<Summary> summary{};  ///< Empty if the solution is missing or fails its check.
  std::optional<double> seconds{};   ///< By the solver's log, like the nodes.
  std::optional<double> nodes{};
  std::optional<double> relaxation{};  ///< The optimum of the model's continuous relaxation.
  std::optional<double> accuracy{};    ///< On the training data, from 0 to 1.
  std::optional<double> test_accuracy{};
  NoticeList notices{};  ///< They say why, if there is no summary.

  /// The solver's own account, before svmip's checks.
  std::string solver_status{};
  std::optional<double> solver_objective{};
  std::optional<double> solver_bound{};
  std::optional<double> root_bound{};
  std::string solver_version{};
  std::optional<ModelSize> size{};
  std::optional<double> largest_big_m{};
  bool is_unchecked = false;

  /// The summary's status, or "missing", "bad_solution" or "unchecked".
  [[nodiscard]] std::string_view status() const;
};

/// Checks and decodes every solution in a study's folder. A fault in one model's files is reported
/// in its row, and is no error.
std::vector<StudyRow> decode_study(const std::string& folder, const GatherOptions& options = {});

/// Writes the rows as CSV. `namer` names the options that notices mention.
void save_study(const std::vector<StudyRow>& rows, const std::string& path,
                const OptionNamer& namer = {});

/// The runs that differ only in their instance: the data, the formulation, C and the seed. If a
/// study has no other axis, each formulation is a configuration.
struct Configuration {
  std::string name;
  std::size_t runs = 0;
  std::size_t solved = 0;
  std::size_t missing = 0;
  /// Geometric means of the finished runs, shifted by 1 second and by 100 nodes.
  std::optional<double> seconds{};
  std::optional<double> nodes{};
  std::optional<double> open_gap{};  ///< The mean, among the unsolved runs that have one.
  /// For each solved instance, its time over the fastest configuration's, in ascending order.
  std::vector<double> ratios{};
  std::size_t instances = 0;  ///< In the whole study.
};

std::vector<Configuration> summarise(const std::vector<StudyRow>& rows);
/// Each writes CSV: a row for each configuration, and the steps of their performance profiles.
void save_summary(const std::vector<Configuration>& summary, const std::string& path);
void save_profiles(const std::vector<Configuration>& summary, const std::string& path);
/// Writes both as one HTML page.
void save_report(const std::vector<Configuration>& summary, const std::string& path);

}  // namespace svmip
