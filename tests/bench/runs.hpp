// The runs of the benchmarks of proofs, and the file that remembers them.
#pragma once

#include <map>
#include <optional>
#include <string>

namespace svmip::bench {

struct Model {
  std::string set;
  std::string formulation;
  std::optional<double> c{};  ///< By default, that of Hess and Brooks.
  std::optional<std::size_t> max_features{};
};

struct Run {
  std::string status;
  double objective = 0;
  double bound = 0;
  double seconds = 0;

  [[nodiscard]] bool proved() const { return status == "optimal"; }
};

struct RunnerOptions {
  std::string results;  ///< Each run is appended here as it ends, and is not repeated.
  std::string only;     ///< A regular expression, searched in "SET FORMULATION SOLVER".
  std::string data;     ///< The folder that holds brooks/ and benchmark/.
  std::string program;  ///< This build's svmip.

  double seconds = 60;
};

class Runner {
 public:
  explicit Runner(RunnerOptions options);

  /// A stored run or a new one. Empty if it is filtered out, or its data or solver is absent.
  /// The solvers are "svmip", "svmip-long" with ten times the time, and the external ones by their
  /// names.
  std::optional<Run> run(const Model& model, const std::string& solver);

  [[nodiscard]] const std::string& data() const { return options_.data; }

 private:
  [[nodiscard]] std::optional<Run> measure(const Model& model, const std::string& solver) const;

  RunnerOptions options_;
  std::map<std::string, Run> results_;
};

}  // namespace svmip::bench
