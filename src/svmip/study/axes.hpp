#pragma once

#include "svmip/api/study.hpp"
#include "svmip/solvers/external/command.hpp"

namespace svmip {

/// One model of a study. Its entry has no names of files yet.
struct StudyModel {
  const Data* data;
  Options options;
  StudyEntry entry;
};

/// One way to run each model.
struct StudyRun {
  Installed solver;
  Limits limits;
  bool no_start;
};

struct StudyAxes {
  std::vector<StudyModel> models;
  std::vector<StudyRun> runs;
};

/// Throws InputError for a combination that makes no model, or that a solver cannot solve.
StudyAxes axes_of(std::span<const Data> data_sets, const Options& common, const StudyOptions& study,
                  const Settings& settings);

}  // namespace svmip
