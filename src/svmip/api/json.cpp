#include "svmip/api/json.hpp"

#include <nlohmann/json.hpp>

namespace svmip {
namespace {

using Record = nlohmann::ordered_json;

constexpr std::size_t kMostWorstOutliers = 20;

template <typename Value>
Record or_none(const std::optional<Value>& value) {
  return value ? Record(*value) : Record();
}

std::string text_of(const Record& json) {
  return json.dump(-1, ' ', false, Record::error_handler_t::replace);
}

std::string text_of(Record json, const NoticeList& notices, const OptionNamer& namer) {
  json["warnings"] = texts_of(notices, namer);
  json["warning_codes"] = Record::array();
  for (const Notice& notice : notices) json["warning_codes"].push_back(notice.code);
  return text_of(json);
}

Record recognised_json(const std::optional<Recognised>& found) {
  if (!found) return {};
  return {{"regulariser", found->regulariser},
          {"loss", found->loss},
          {"examples", found->examples},
          {"features", found->features},
          {"big_m", or_none(found->big_m)}};
}

Record summary_json(const Summary& summary) {
  Record json{{"status", name_of(kStatusNames, summary.status)},
              {"stopped", name_of(kStoppedNames, summary.stopped)},
              {"proof", summary.proof ? Record(name_of(kProofNames, *summary.proof)) : Record()},
              {"objective", or_none(summary.objective)},
              {"bound", or_none(summary.bound)},
              {"gap", or_none(relative_gap(summary.objective, summary.bound))},
              {"solver", summary.solver}};
  if (summary.core_hours) json["core_hours"] = *summary.core_hours;
  return json;
}

Record size_json(const ModelSize& size) {
  return {{"kind", size.kind},
          {"rows", size.rows},
          {"columns", size.columns},
          {"nonzeros", size.nonzeros},
          {"integers", size.integers},
          {"indicators", size.indicators},
          {"sets", size.sets},
          {"semicontinuous", size.semis},
          {"quadratic_rows", size.quadratic_rows}};
}

Record point_json(const OperatingPoint& point) {
  return {{"threshold", point.threshold},
          {"recall", point.recall},
          {"specificity", point.specificity},
          {"precision", point.precision},
          {"flagged", point.flagged}};
}

Record diagnostics_json(const Diagnostics& diagnostics) {
  const std::optional<Interval>& interval = diagnostics.auc_interval;
  Record json{{"balanced_accuracy", diagnostics.balanced_accuracy},
              {"auc", or_none(diagnostics.auc)},
              {"auc_interval", interval ? Record{interval->lower, interval->upper} : Record()},
              {"specificity", diagnostics.specificity},
              {"calibration_slope", or_none(diagnostics.calibration_slope)},
              {"thresholds", Record::array()},
              {"precision", diagnostics.precision},
              {"recall", diagnostics.recall},
              {"f1", diagnostics.f1},
              {"brier", or_none(diagnostics.brier)},
              {"regulariser", diagnostics.regulariser},
              {"loss", diagnostics.loss},
              {"support_vectors", diagnostics.support_vectors},
              {"features_used", diagnostics.features_used},
              {"confusion", diagnostics.confusion},
              {"margin_width", nullptr},
              {"worst_outliers", Record::array()}};
  for (const OperatingPoint& point : diagnostics.thresholds)
    json["thresholds"].push_back(point_json(point));
  for (const Diagnostics& group : diagnostics.groups) {
    json["groups"].push_back({{"level", group.level},
                              {"examples", group.examples.size()},
                              {"accuracy", group.accuracy}});
    json["groups"].back().update(diagnostics_json(group));
  }
  if (diagnostics.widths.size() == 1) {
    const MarginWidth& width = diagnostics.widths.front();
    json["margin_width"] = {
        {"l1", or_none(width.l1)}, {"l2", or_none(width.l2)}, {"linf", or_none(width.l_infinity)}};
  }
  for (const ExampleMargin& each : diagnostics.worst_outliers(kMostWorstOutliers))
    json["worst_outliers"].push_back(each.id);
  for (const auto& [name, place] : kPlaceNames)
    json["places"][std::string(name)] = diagnostics.count(place);
  return json;
}

Record card_json(const Scorecard& card) {
  Record json{{"items", Record::array()},
              {"risks", Record::array()},
              {"cv_auc", or_none(card.cv_auc)},
              {"all_columns_auc", or_none(card.all_columns_auc)},
              {"positive_weight", card.positive_weight}};
  for (const auto& [name, points] : card.items)
    json["items"].push_back({{"name", name}, {"points", points}});
  for (const auto& [total, risk, examples] : card.risks)
    json["risks"].push_back({{"total", total}, {"risk", risk}, {"examples", examples}});
  return json;
}

Record outline_json(const Outline& outline) {
  Record json{{"families", Record::array()}, {"blocks", Record::array()}};
  for (const auto& [kind, families] :
       {std::pair("row", &outline.rows), {"column", &outline.columns}}) {
    for (const FamilyOutline& each : *families) {
      json["families"].push_back(
          {{"name", each.name},
           {"kind", kind},
           {"count", each.count},
           {"form", each.form},
           {"example", each.example},
           {"values", each.values ? Record{each.values->lower, each.values->upper} : Record()}});
    }
  }
  for (const FamilyBlock& block : outline.blocks) {
    json["blocks"].push_back({{"rows", outline.rows[block.rows].name},
                              {"columns", outline.columns[block.columns].name},
                              {"positive", block.positive},
                              {"negative", block.negative},
                              {"sizes", {block.sizes.lower, block.sizes.upper}}});
  }
  return json;
}

Record conflict_json(const Conflict& conflict) {
  Record families = Record::array();
  for (const ConflictPart& part : conflict.families)
    families.push_back({{"name", part.family},
                        {"kind", name_of(kItemNames, part.item)},
                        {"count", part.lines.size()},
                        {"defaults", part.are_defaults}});
  Record bounds = Record::array();
  for (const auto& [column, side, value] : conflict.bounds)
    bounds.push_back({{"column", column}, {"side", name_of(kSideNames, side)}, {"value", value}});
  return {{"rows", conflict.rows},
          {"bounds", bounds},
          {"sets", conflict.sets},
          {"semicontinuous", conflict.semis},
          {"integers", conflict.integers},
          {"irreducible", conflict.irreducible},
          {"proof", name_of(kProofNames, conflict.proof)},
          {"lines", conflict.lines},
          {"families", families}};
}

Record repair_json(const Repair& repair) {
  Record changes = Record::array();
  for (const auto& [item, name, side, from, to, family] : repair.shifts) {
    changes.push_back({{std::string(name_of(kItemNames, item)), name},
                       {"side", name_of(kSideNames, side)},
                       {"from", from},
                       {"to", to},
                       {"family", family}});
  }
  return {{"total", repair.total}, {"least", repair.least}, {"changes", changes}};
}

Record entry_json(const StudyEntry& entry) {
  return {{"formulation", entry.formulation},
          {"C", entry.c},
          {"encoding", name_of(kEncodingNames, entry.encoding)},
          {"model", entry.model},
          {"start", entry.start.empty() ? Record() : Record(entry.start)},
          {"solution", entry.solution},
          {"log", entry.log},
          {"command", entry.command},
          {"data", entry.data},
          {"solver", entry.solver},
          {"seed", entry.seed},
          {"parameters", entry.parameters},
          {"big_m", or_none(entry.big_m)},
          {"tighten", or_none(entry.tighten)},
          {"fixed_binaries", or_none(entry.fixed_binaries)}};
}

}  // namespace

std::string to_json(const Summary& summary) { return text_of(summary_json(summary)); }

std::string to_json(const NoticeList& notices, const OptionNamer& namer) {
  return text_of(Record::object(), notices, namer);
}

std::string to_json(const Result& result, const OptionNamer& namer) {
  Record json = summary_json(result.summary());
  json.update({{"formulation", result.formulation},
               {"C", result.c},
               {"examples", result.examples},
               {"features", result.features},
               {"classes", result.classes},
               {"scale", result.scale ? Record(name_of(kScalingNames, *result.scale)) : Record()},
               {"accuracy", or_none(result.accuracy)},
               {"outliers", result.rule ? Record(result.outliers) : Record()},
               {"diagnostics",
                result.diagnosis ? diagnostics_json(result.diagnosis->figures()) : Record()}});
  if (const auto& held_out = result.validation)
    json.update(
        {{"metric", name_of(kMetricNames, held_out->metric)}, {"cv_score", held_out->score}});
  json["threshold"] = result.rule ? or_none(result.rule->threshold()) : Record();
  if (result.operating_point) json["held_out"] = point_json(*result.operating_point);
  if (const auto card = result.rule ? result.rule->card() : std::nullopt)
    json.update(card_json(*card));
  if (result.nodes) json["nodes"] = *result.nodes;
  return text_of(std::move(json), result.notices, namer);
}

std::string to_json(const Diagnosis& diagnosis, const OptionNamer& namer) {
  const Diagnostics& figures = diagnosis.figures();
  Record json{{"examples", figures.examples.size()}, {"accuracy", figures.accuracy}};
  json.update(diagnostics_json(figures));
  return text_of(std::move(json), diagnosis.notices(), namer);
}

std::string to_json(const Predictions& predictions, const OptionNamer& namer) {
  return text_of({{"examples", predictions.rows.size()},
                  {"labelled", predictions.labelled},
                  {"accuracy", or_none(predictions.accuracy)}},
                 predictions.notices, namer);
}

std::string to_json(const Scorecard& card) { return text_of(card_json(card)); }

std::string to_json(const Tuning& tuning) {
  Record json{{"metric", name_of(kMetricNames, tuning.metric)},
              {"cv_score", nullptr},
              {"cv_accuracy", nullptr},
              {"grid", Record::array()}};
  for (const Candidate& candidate : tuning.candidates) {
    const Options& options = candidate.options;
    const Score& score = candidate.score;
    const Record gamma = options.kernel == KernelType::Linear ? Record() : or_none(options.gamma);
    const Record choice{{"cv_score", or_none(score.value)},
                        {"cv_accuracy", or_none(score.accuracy)},
                        {"gamma", gamma},
                        {"cap", or_none(options.cap)},
                        {"max_features", or_none(options.max_features)},
                        {"scale", name_of(kScalingNames, candidate.scale)},
                        {"class_weight", candidate.class_weight}};
    if (tuning.best == json["grid"].size()) json.update(choice);
    json["grid"].push_back(
        {{"formulation", options.formulation},
         {"C", options.c},
         {"deviation", score.accuracy ? Record(score.deviation) : Record()},
         {"training_accuracy", score.accuracy ? Record(score.training_accuracy) : Record()},
         {"failure", score.failure ? Record(name_of(kStatusNames, *score.failure)) : Record()},
         {"folds", score.folds},
         {"failed", score.failed},
         {"constant", score.constant},
         {"timed_out", score.timed_out}});
    json["grid"].back().update(choice);
  }
  for (const BudgetScore& each : tuning.budgets) {
    json["budgets"].push_back({{"max_features", each.max_features},
                               {"cv_score", each.score},
                               {"deviation", each.deviation},
                               {"features", each.features}});
  }
  json.update({{"nested_accuracy", or_none(tuning.nested_accuracy)},
               {"nested_score", or_none(tuning.nested_score)}});
  json.update({{"cells", tuning.cells}, {"solved", tuning.solved}});
  return text_of(json);
}

std::string to_json(const Export& result, const OptionNamer& namer) {
  Record json{{"manifest", result.manifest_path},

              {"scale", name_of(kScalingNames, result.scale)}};
  json.update(size_json(result.size));
  json.update({{"largest_big_m", result.big_m ? Record(result.big_m->upper) : Record()},
               {"known_objective", or_none(result.known_objective)},
               {"start", or_none(result.start_path)}});
  if (const auto& gain = result.tightening) {
    json["tightening"] = {{"mean_big_m_before", gain->mean_big_m_before},
                          {"mean_big_m_after", gain->mean_big_m_after},
                          {"fixed_binaries", gain->fixed_binaries},
                          {"bounded_columns", gain->bounded_columns}};
  }
  if (!result.command.empty())
    json.update({{"command", result.command}, {"solution", result.solution_path}});
  return text_of(std::move(json), result.notices, namer);
}

std::string to_json(const Study& study, const OptionNamer& namer) {
  Record json{{"index", study.index_path}, {"commands", study.commands_path}};
  for (const StudyEntry& entry : study.entries) json["models"].push_back(entry_json(entry));
  return text_of(std::move(json), study.notices, namer);
}

std::string to_json(const StudyRow& row, const OptionNamer& namer) {
  const Summary summary = row.summary.value_or(Summary{});
  Record json = entry_json(row.entry);
  json.update({{"status", row.status()},
               {"objective", or_none(summary.objective)},
               {"bound", or_none(summary.bound)},
               {"gap", or_none(relative_gap(summary.objective, summary.bound))},
               {"seconds", or_none(row.seconds)},
               {"nodes", or_none(row.nodes)},
               {"relaxation", or_none(row.relaxation)},
               {"accuracy", or_none(row.accuracy)},
               {"test_accuracy", or_none(row.test_accuracy)},
               {"solver_version", row.solver_version},
               {"solver_status", row.solver_status},
               {"solver_objective", or_none(row.solver_objective)},
               {"solver_bound", or_none(row.solver_bound)},
               {"root_bound", or_none(row.root_bound)},
               {"largest_big_m", or_none(row.largest_big_m)}});
  if (row.size) json.update(size_json(*row.size));
  return text_of(std::move(json), row.notices, namer);
}

std::string to_json(const Audit& audit, const OptionNamer& namer) {
  Record json{{"class", audit.size.kind},
              {"severities", {{"error", audit.errors}, {"warning", audit.warnings}}},
              {"ignored", audit.ignored},
              {"passed", audit.passed}};
  json.update(size_json(audit.size));
  json["recognised"] = recognised_json(audit.recognised);
  json.update(
      {{"ranges", Record::object()}, {"findings", Record::array()}, {"counts", Record::object()}});
  for (const auto& [name, range] : audit.ranges)
    json["ranges"][std::string(name)] = {range.lower, range.upper};
  json.update(outline_json(audit.outline));
  std::size_t in_family = 0;
  for (const Finding& each : audit.findings) {
    if (each.leads > 0) in_family = each.leads;
    json["findings"].push_back({{"code", each.check.code},
                                {"severity", name_of(kSeverityNames, each.check.severity)},
                                {"message", each.place + ": " + each.message},
                                {"place", each.place},
                                {"family", or_none(each.family)},
                                {"in_family", in_family},
                                {"line", each.line > 0 ? Record(each.line) : Record()},
                                {"value", or_none(each.value)},
                                {"remedy", each.check.remedy_text(namer)}});
  }
  for (const auto& [code, count] : audit.counts) json["counts"][std::string(code)] = count;
  return text_of(std::move(json), audit.notices, namer);
}

std::string to_json(const Conversion& conversion, const OptionNamer& namer) {
  return text_of(size_json(conversion.size), conversion.notices, namer);
}

std::string to_json(const ModelSolution& solution, const OptionNamer& namer) {
  Record json = summary_json(solution.summary);
  json["recognised"] = recognised_json(solution.recognised);
  if (solution.summary.nodes) json["nodes"] = *solution.summary.nodes;
  return text_of(std::move(json), solution.notices, namer);
}

std::string to_json(const Explanation& found, const OptionNamer& namer) {
  Record json = summary_json(found.summary);
  json["recognised"] = recognised_json(found.recognised);
  if (found.conflict) {
    json["conflict"] = conflict_json(*found.conflict);
    json["repair"] = found.repair ? repair_json(*found.repair) : Record();
  }
  if (found.ray) {
    for (const RayStep& each : found.ray->steps) json["ray"][each.column] = each.step;
    json["slope"] = found.ray->slope;
    for (const RayStep& each : found.ray->steps) {
      json["missing_bounds"].push_back({{"column", each.column},
                                        {"family", each.family},
                                        {"side", name_of(kSideNames, each.missing)},
                                        {"stops_all", or_none(each.stops_all)}});
    }
  }
  if (found.conditioning) {
    json["condition"] = found.conditioning->number;
    json["ill_conditioned"] = {{"rows", found.conditioning->rows},
                               {"columns", found.conditioning->columns}};
  }
  return text_of(std::move(json), found.notices, namer);
}

std::string to_json(const ModelDiff& comparison, const OptionNamer& namer) {
  Record json{{"same", comparison.counts.empty()},
              {"summary", Record::array()},
              {"differences", Record::array()}};
  for (const auto& [change, item, count, families] : comparison.counts) {
    json["summary"].push_back({{"change", name_of(kEditNames, change)},
                               {"item", name_of(kItemNames, item)},
                               {"count", count},
                               {"families", families}});
  }
  const auto text = [](const std::string& value) {
    return value.empty() ? Record() : Record(value);
  };
  for (const Difference& each : comparison.differences) {
    json["differences"].push_back({{"change", name_of(kEditNames, each.change)},
                                   {"item", name_of(kItemNames, each.item)},
                                   {"name", each.name},
                                   {"family", each.family},
                                   {"part", text(each.part)},
                                   {"before", text(each.before)},
                                   {"after", text(each.after)}});
  }
  return text_of(std::move(json), comparison.notices, namer);
}

}  // namespace svmip
