// From the command line to what the library takes.
#pragma once

#include "arguments.hpp"
#include "svmip/datafile/readers.hpp"
#include "svmip/report/report.hpp"

namespace svmip::cli {

Method chosen_method(const Arguments& arguments);

/// Says what was read.
TrainingData load_training_data(const Arguments& arguments, const Table& table);

/// Reads DATA as a further file for a trained rule, and says so.
Table read_like(const Preprocessing& trained, const Arguments& arguments);

/// The model flags, with the defaults and names that depend on the data.
ProblemOptions chosen_problem(const Arguments& arguments, const TrainingData& data);

/// The rules of --compare. Throws InputError unless each has these features and classes.
std::vector<Comparison> load_comparisons(const Arguments& arguments,
                                         const Preprocessing& preprocessing,
                                         const Classes& classes);

}  // namespace svmip::cli
