// profiles/ holds all that svmip knows of each external solver, in a file for each: its command,
// its parameters, its log, the columns that it adds, and what it misreads.
#pragma once

#include <functional>

#include "svmip/base/strings.hpp"
#include "svmip/model/capabilities.hpp"
#include "svmip/modelfile/model_file.hpp"
#include "svmip/sol/log.hpp"
#include "svmip/sol/start.hpp"

namespace svmip {

/// Parameters by the solver's own names, with their values.
using Parameters = std::vector<std::pair<std::string, std::string>>;

/// What is asked of a run. What is unset is left to the solver's defaults.
struct Limits {
  std::optional<double> seconds{};
  std::optional<double> gap{};
  std::optional<unsigned> threads{};
  std::optional<unsigned> seed{};
  Parameters parameters{};  ///< The user's, which come last.
};

/// One run of an external solver.
struct Job : Limits {
  std::string kind{};  ///< As Model::kind gives it.
  std::string model{};
  std::string solution{};
  std::optional<std::string> start{};
  std::string prefix{};                 ///< Of the names of any settings files.
  std::optional<std::string> folder{};  ///< Unset in a command that a user will run.
  bool switches_rows = false;           ///< By indicators, sets or a large M, which can leak.

  [[nodiscard]] bool has_integers() const { return kind.starts_with("MI"); }
  /// The limits under these names, of which any may be empty, and then `own` and the user's.
  [[nodiscard]] Parameters named(const std::array<const char*, 4>& names,
                                 const Parameters& own = {}) const;
};

struct Invocation {
  std::vector<std::string> arguments;  ///< After the program.
  std::vector<std::pair<std::string, std::string>>
      files{};  ///< Paths and contents, to write first.

  void add(std::initializer_list<std::string> words) { arguments.insert(arguments.end(), words); }
  /// Adds a file of NAME = VALUE lines, and the flag that reads it.
  void add_settings(const std::string& flag, const std::string& path, const Parameters& parameters);
};

struct Profile {
  std::string name;
  std::string program;
  std::string package{};  ///< The Python package that stands in for the program.
  Capabilities capabilities{};

  /// For the program and the package alike.
  Parameters (*parameters)(const Job&) = [](const Job& job) { return job.parameters; };
  std::function<Invocation(const Job&, const Parameters&)> invoke{};
  std::vector<std::string> launcher{};  ///< Such as srun or ssh, with its arguments.
  bool launcher_takes_shell_text = false;
  bool runs_in_work_folder = true;

  ModelFormat model_format = ModelFormat::Mps;
  StartFormat start_format = StartFormat::None;
  std::string start_suffix = ".mst";
  /// For a solver that adds columns of its own to indicators and to a quadratic objective, and then
  /// takes a start without them only under this suffix.
  std::optional<std::string> partial_start_suffix{};
  std::string solution_suffix = ".sol";
  std::string solution_format{};  ///< Empty to tell by content.

  /// Whether its word for an optimum of an integer model means that no gap is left.
  bool optimal_closes_gap = false;
  /// Whether its solutions may have this column though the model has not, or lack it though the
  /// model has it fixed.
  bool (*is_own_column)(std::string_view) = [](std::string_view /*name*/) { return false; };
  LogGrammar log{};

  bool takes_free_columns = true;  ///< In a MILP.
  /// The kinds of row that it tells from ordinary ones, up to this one.
  RowRole last_role = RowRole::Ordinary;
  /// Keys of the hazards in inspect/audit/portability.cpp.
  std::string_view rejects{};
  std::string_view misreads{};

  [[nodiscard]] bool reads(std::string_view hazard) const;
  /// Throws InputError if the solver would reject or misread this model in the file `path`.
  void require_readable(const Model& model, const std::string& path) const;
  void require_indicators() const;
  void require_sets() const;
};

inline bool lists(std::string_view words, std::string_view word) {
  return std::ranges::count(split_words(words), word) > 0;
}

/// For the command interpreters of SCIP and CPLEX.
std::string quoted_path(const std::string& path);

Profile scip_profile();
Profile highs_profile();
Profile glpk_profile();
Profile cbc_profile();
Profile clp_profile();
Profile gurobi_profile();
Profile cplex_profile();

const std::vector<Profile>& profiles();
/// The one that --target names. Here "cbc" and "clp" mean the programs.
const Profile& profile_of(std::string_view name);
/// Those that may have written a file which names this solver: its own, or else all.
std::span<const Profile> profiles_for(std::string_view solver);

}  // namespace svmip
