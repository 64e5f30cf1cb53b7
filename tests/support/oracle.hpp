// Problems whose answers are known by other means.
#pragma once

#include <random>

#include "support.hpp"
#include "svmip/data/training_data.hpp"
#include "svmip/problem/region.hpp"

namespace svmip::test {

/// A row of fixtures/reference-optima.csv: from SCIP with true indicators, or LIBSVM for svm.
struct Reference {
  std::string data;
  Options options;
  std::optional<double> objective;  ///< Empty if unbounded.

  [[nodiscard]] std::string name() const;
};

/// Those whose data is present.
std::vector<Reference> references();

TrainingData load(const std::string& path, const Columns& options = {});
Problem problem_of(const std::string& path, const Options& options);
std::string twenty();

/// Four to seven examples of up to five features, often with weights and with duplicated examples
/// or constant, collinear or badly scaled features.
std::shared_ptr<Dataset> awkward_data(std::mt19937_64& random);

/// Dense, sparse, whole, correlated or far from 0, with some rows and columns twice.
std::shared_ptr<Dataset> shaped_data(std::mt19937_64& random);

/// The objective of a rule under a soft margin, with none of the code under test.
double objective_by_definition(const Problem& problem, const Coefficients& rule);

/// The least objective of a capped loss over every choice of outliers, each solved by Clp with no
/// big-M.
double brute_force(const Problem& problem);

/// What Cbc makes of the big-M model in a region.
double optimum_within(const Problem& problem, const Region& region);

}  // namespace svmip::test
