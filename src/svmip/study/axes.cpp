#include "svmip/study/axes.hpp"

#include <filesystem>
#include <set>

#include "svmip/api/access.hpp"
#include "svmip/exchange/export.hpp"

namespace svmip {
namespace {

template <typename Value, typename Given>
std::vector<Value> axis(const std::vector<Given>& list, Value single) {
  return list.empty() ? std::vector{single} : std::vector<Value>(list.begin(), list.end());
}

/// It goes into the names of files.
std::string short_name(const Data& data) {
  std::filesystem::path path = ApiAccess::content(data).table.path;
  if (path.extension() == ".gz") path.replace_extension();
  std::string name = path.stem();
  std::ranges::replace_if(
      name, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; }, '_');
  return name;
}

std::vector<StudyRun> runs_of(const StudyOptions& study, Settings settings) {
  std::vector<StudyRun> runs;
  const std::vector<std::string> common = settings.param;
  const std::vector<unsigned> seeds = axis(study.seeds, settings.seed);
  for (const std::string& target : axis(study.targets, study.target)) {
    const Installed solver = target_for(target, settings).value();
    for (const std::string& set : axis<std::string>(study.param_sets, "none")) {
      settings.param = common;
      for (const std::string_view entry : split_words(set == "none" ? "" : std::string_view(set)))
        settings.param.emplace_back(entry);
      for (const StudyStart start : axis(study.starts, StudyStart::Given)) {
        for (const unsigned seed : seeds) {
          settings.seed = seed;
          const ExportOptions output{
              .path = {}, .solver_seconds = study.solver_seconds, .threads = study.threads};
          runs.push_back({solver, command_limits(output, settings), start == StudyStart::None});
        }
      }
    }
  }
  return runs;
}

/// For each formulation, C and M.
std::vector<Options> options_of(const Options& common, const StudyOptions& study) {
  std::vector<Options> all;
  for (const std::string& name : axis(study.formulations, common.formulation)) {
    for (const double c : axis(study.grid, common.c)) {
      for (const std::optional<double> big_m : axis(study.big_ms, common.big_m)) {
        Options& options = all.emplace_back(common);
        options.formulation = name;
        options.c = c;
        options.big_m = big_m;
      }
    }
  }
  return all;
}

void add_models(const Data& data, std::vector<Options> all, const StudyOptions& study,
                StudyAxes& axes) {
  const TrainingData& examples = ApiAccess::content(data).data;
  std::vector<Options> problems;
  problems.reserve(all.size());
  NoticeList unseen;
  for (const Options& options : all)
    problems.push_back(problem_for(options, examples.preprocessing, unseen));
  keep_cap_for_ramps(problems);
  for (std::size_t k = 0; k < all.size(); ++k) {
    all[k].cap = problems[k].cap;
    for (const Encoding encoding : study.encodings) {
      for (std::optional<double> tighten : axis(study.tightenings, study.tighten)) {
        if (tighten == 0.0) tighten.reset();
        for (const StudyRun& run : axes.runs)
          require_exportable(examples, problems[k], {"", encoding, {}, tighten},
                             &run.solver.profile);
        axes.models.push_back({&data,
                               all[k],
                               {all[k].formulation, all[k].c, encoding, "", "", "", "", "",
                                short_name(data), "", all[k].big_m, tighten}});
      }
    }
  }
}

}  // namespace

StudyAxes axes_of(std::span<const Data> data_sets, const Options& common, const StudyOptions& study,
                  const Settings& settings) {
  if (data_sets.empty() || study.encodings.empty() || !(study.solver_seconds.value_or(1) > 0))
    throw InputError("a study needs data, an `encoding`, and `solver_seconds` above 0");
  StudyAxes axes{{}, runs_of(study, settings)};
  std::set<std::string> names;
  for (const Data& data : data_sets) {
    if (!names.insert(short_name(data)).second)
      throw InputError("two data sets are called '{}'; rename one of the files", short_name(data));
    add_models(data, options_of(common, study), study, axes);
  }
  return axes;
}

}  // namespace svmip
