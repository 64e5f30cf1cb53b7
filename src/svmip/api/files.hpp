// Anybody's MPS or LP file, which may be gzipped.
#pragma once

#include "svmip/api/audit.hpp"
#include "svmip/api/training.hpp"

namespace svmip {

struct ConvertOptions {
  /// BigM lowers indicators, sets and semi-continuous columns. That is the default if `big_m` is
  /// given or the target lacks them. Indicator turns each big-M into an indicator, and Sos1 turns
  /// indicators into sets.
  std::optional<Encoding> encoding{};
  std::optional<double> big_m{};  ///< For indicator rows that the bounds give no M for.
  /// A solver. A maximisation is turned round if it needs that, and what it would still misread is
  /// refused.
  std::optional<std::string> target{};
  bool tighten = false;  ///< Lowers each big-M to what the bounds and rows need.

  void describe(auto add) {
    add("tighten", tighten, "Lower each big-M to what the bounds and rows need");
    add("encoding", encoding,
        "bigm lowers indicators and sets; indicator replaces each big-M; sos1 makes sets of "
        "indicators",
        kEncodingNames);
    add("big_m", big_m, "Lower indicators, with this M where the bounds give none",
        Interval{1e-9, 1e15});
    add("target", target, "Write what this solver reads correctly", "SOLVER");
  }
};

struct Conversion {
  ModelSize size;
  NoticeList notices;
};

/// Writes an equivalent model that every solver reads alike, in the format that `to` is named for.
Conversion convert(const std::string& from, const std::string& to,
                   const ConvertOptions& options = {});

struct ModelSolution {
  Summary summary;
  Model model;
  std::vector<double> point;  ///< A checked value for each column, if there is an objective.
  NoticeList notices;
  /// For the checked optimum of a continuous model: how fast the objective rises with each row's
  /// binding side, and with each column.
  std::vector<double> duals;
  std::vector<double> reduced_costs;
  Sources sources;
  /// If the model trains a classifier. The rest is set if svmip's search gave the point, and the
  /// rule only if the model has the features themselves.
  std::optional<Recognised> recognised;
  std::optional<Rule> rule;
  std::vector<Fact> facts;

  [[nodiscard]] bool has_duals() const { return !reduced_costs.empty(); }
  /// Writes the point as NAME VALUE lines.
  void save(const std::string& path) const;
  /// Writes CSV with the columns kind, name, value and dual.
  void save_duals(const std::string& path) const;
};

struct SolveFileOptions {
  std::optional<double> big_m{};       ///< For unbounded indicator rows, if a solver needs an M.
  bool relax = false;                  ///< Solves the continuous relaxation.
  bool duals = false;                  ///< Refuses, before solving it, a model that can have none.
  std::optional<std::string> start{};  ///< A solution file in any format. It may be partial.
  double feasibility = kDefaultFeasibility;
  bool no_recognise = false;
  bool rule = false;            ///< Refuses, before solving it, a model that can give none.
  CheckpointOptions keeping{};  ///< For a classifier that svmip's own search solves.

  void describe(auto add) {
    describe_feasibility(add, feasibility);
    add("no_recognise", no_recognise, "Treat a classifier as a general model");
    add("big_m", big_m, "M for unbounded indicator rows, if an external solver needs one",
        Interval{1e-9, 1e15});
    add("relax", relax, "Solve the continuous relaxation");
    add("start", start, "A start, in any solution format; it may be partial", "FILE");
    keeping.describe(add);
  }
};

ModelSolution solve_file(const std::string& path, const SolveFileOptions& options,
                         const Settings& settings = {});

inline ModelSolution solve(const std::string& path, const Settings& settings = {}) {
  return solve_file(path, {}, settings);
}

}  // namespace svmip
