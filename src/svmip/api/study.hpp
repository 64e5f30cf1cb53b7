// Many models of one data set for another solver, and one table of what it made of them.
#pragma once

#include "svmip/api/training.hpp"

namespace svmip {

/// There is a model for each formulation, value of C and encoding.
struct StudyOptions {
  std::string folder;
  std::vector<std::string> formulations{};  ///< Empty for the one in the training options,
  std::vector<double> grid{};               ///< and likewise for C.
  std::vector<Encoding> encodings{Encoding::BigM};
  std::string target = "scip";             ///< The solver that the starts and commands are for.
  std::optional<double> tighten{};         ///< Seconds to spend on each model's bounds.
  std::optional<double> solver_seconds{};  ///< The time limit in each command.
};

/// A line of a study's index. Its files are named within the folder.
struct StudyEntry {
  std::string formulation;
  double c = 1;
  Encoding encoding = Encoding::BigM;
  std::string model;
  std::string start;  ///< Empty if the solver gets none.
  std::string solution;
  std::string log;
  std::string command;  ///< For a shell.
};

struct Study {
  std::vector<StudyEntry> entries;
  std::string index_path;
  std::string commands_path;  ///< It has the commands alone, one to a line.
  NoticeList notices;
};

/// Throws InputError, before anything is written, for a combination that makes no model or that the
/// target cannot solve, and if the folder holds a solution that a new model would orphan. A study
/// that is already in the folder grows, if it is of the same data. Its models never change.
Study export_study(const Data& data, const Options& options, const StudyOptions& study,
                   const Settings& settings = {});

struct GatherOptions {
  std::optional<std::string> test{};  ///< Labelled data on which to score each rule.
  ReadOptions read{};                 ///< How to read it.
  double gap = 1e-4;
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

  /// The summary's status, or "missing" or "bad_solution".
  [[nodiscard]] std::string_view status() const;
};

/// Checks and decodes every solution in a study's folder. A fault in one model's files is reported
/// in its row, and is no error.
std::vector<StudyRow> decode_study(const std::string& folder, const GatherOptions& options = {});

/// Writes the rows as CSV. `namer` names the options that notices mention.
void save_study(const std::vector<StudyRow>& rows, const std::string& path,
                const OptionNamer& namer = {});

}  // namespace svmip
