#include "svmip/api/files.hpp"

#include "svmip/api/access.hpp"

#include "svmip/files/model_files.hpp"

#include "svmip/inspect/audit/audit.hpp"
#include "svmip/model/big_m.hpp"
#include "svmip/model/fresh_names.hpp"
#include "svmip/model/lowering.hpp"
#include "svmip/modelfile/portable.hpp"
#include "svmip/profiles/profile.hpp"

namespace svmip {
namespace {

Model encoded(Model model, const ConvertOptions& options, const Profile* target,
              NoticeList& notices) {
  const Capabilities takes = target != nullptr
                                 ? target->capabilities
                                 : Capabilities{.indicators = true, .sets = true, .semis = true};
  const bool big_m =
      options.encoding ? options.encoding == Encoding::BigM : options.big_m || !takes.indicators;
  if (options.tighten) model = with_least_big_m(std::move(model), notices);
  const std::size_t columns = model.columns().size();
  model = lower_sets(model, big_m ? KeptSets() : takes.kept_in(model));
  if (model.columns().size() > columns) {
    notices.push_back({"sets-lowered", "added {} in place of sets and semi-continuous columns",
                       count_of(model.columns().size() - columns, "binary column")});
  }
  if (big_m) return lower_indicators(model, derive_big_m(model, options.big_m, notices));
  if (options.encoding == Encoding::Indicator) return with_indicators(model, notices);
  if (options.encoding == Encoding::Sos1) return SetEncoding(model).model();
  return model;
}

/// MPS has no semi-integer column that all solvers read alike, so each is tied to a plain integer.
void tie_semi_integers(Model& model, NoticeList& notices) {
  FreshNames fresh(model);
  const std::size_t before = model.columns().size();
  for (const SemiColumn& semi : model.semis()) {
    const Column column = model.column(semi.column);
    if (!column.is_integer()) continue;
    const ColumnId twin = model.add_column(
        {fresh(column.name + "_whole"), column.lower, column.upper, 0, Domain::Integer});
    model.add_row({fresh(column.name + "_tie"), 0, 0},
                  std::array{Term{semi.column, 1}, Term{twin, -1}});
  }
  if (model.columns().size() == before) return;
  notices.push_back(
      {"semi-integers-tied",
       "added {}, since HiGHS takes a semi-integer one as continuous; `target` avoids that",
       count_of(model.columns().size() - before, "integer column")});
}

}  // namespace

ModelFile read_whole_model(const std::string& path, NoticeList& notices) {
  ModelFile file = read_model(path);
  require_complete(file);
  std::ranges::move(text_notices(file), std::back_inserter(notices));
  return file;
}

Conversion convert(const std::string& from, const std::string& to, const ConvertOptions& options) {
  const Profile* const target = options.target ? &profile_of(*options.target) : nullptr;
  NoticeList notices;
  ModelFile file = read_whole_model(from, notices);
  const ModelFormat format = format_to_write(to);
  Model model = encoded(std::move(file.model), options, target, notices);
  std::vector<std::string> comments;
  if (format == ModelFormat::Mps && model.header().sense == Sense::Maximise) {
    if (target == nullptr) {
      notices.push_back(
          {"maximises",
           "Cbc and Clp ignore OBJSENSE MAX and GLPK rejects it; for those, add `target`"});
    } else if (!target->reads("maximise") || !target->reads("sense-on-next-line")) {
      model.minimise();
      comments.emplace_back("The original maximises: negate this model's objective value.");
      notices.push_back({"objective-negated",
                         "{} cannot maximise an MPS model, so the objective is negated",
                         target->program});
    }
  }
  if (format == ModelFormat::Mps && target == nullptr && !model.semis().empty())
    tie_semi_integers(model, notices);
  const RowRole last_role = target != nullptr ? target->last_role : RowRole::Lazy3;
  if (std::ranges::any_of(model.rows(),
                          [](const Row& row) { return row.role != RowRole::Ordinary; })) {
    if (target == nullptr)
      notices.push_back({"lazy-rows",
                         "lazy rows and user cuts are kept, which only Gurobi and CPLEX are sure "
                         "to read; for others, add `target`"});
    if (last_role == RowRole::Ordinary)
      notices.push_back(
          {"lazy-rows", "lazy rows and user cuts became ordinary rows for {}", target->program});
  }
  model = make_portable(model, format, notices, last_role);
  if (target != nullptr) target->require_readable(model, to);
  write_model(model, to, file.sources, comments);
  return {size_of(model), std::move(notices)};
}

}  // namespace svmip
