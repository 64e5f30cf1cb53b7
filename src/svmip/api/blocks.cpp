#include "svmip/api/blocks.hpp"

#include "svmip/api/access.hpp"
#include "svmip/exchange/export.hpp"
#include "svmip/model/fresh_names.hpp"
#include "svmip/solvers/verify.hpp"

namespace svmip {
namespace {

Block block_with_roles(const SvmModel& svm, const Preprocessing& preprocessing) {
  Block block{svm.model(), {{"intercept", {{"b", svm.intercept()}}}}};
  const std::vector<std::string> names = preprocessing.feature_names();
  for (std::size_t j = 0; svm.has_weights() && j < names.size(); ++j)
    block.roles["weights"].push_back({names[j], svm.weight(j)});
  const Problem& problem = svm.problem();
  for (std::size_t i = 0; i < problem.size(); ++i) {
    const std::string id = std::to_string(number(problem.data().ids[i]));
    if (problem.loss().has_slack) block.roles["slacks"].push_back({id, svm.slack(i)});
    if (problem.loss().is_capped()) block.roles["outliers"].push_back({id, svm.outlier(i)});
  }
  return block;
}

/// An item further from the middle implies the one before it, and the two sides exclude each other.
void nest_items(const InputColumn& input, std::span<const Term> items, FreshNames& fresh,
                Model& model) {
  const std::size_t below = input.items.below();
  std::vector<Term> apart;
  for (std::size_t k = 0; k < items.size(); ++k) {
    if (k + 1 == below || k == below || k == input.items.cuts().size()) {
      apart.push_back(items[k]);
    } else {
      model.add_row({fresh("nested_" + input.name), -kInfinity, 0},
                    std::array{items[k], Term{items[k < below ? k + 1 : k - 1].column, -1}});
    }
  }
  if (apart.size() > 1) model.add_row({fresh("one_of_" + input.name), -kInfinity, 1}, apart);
}

}  // namespace

Block block_of(const Rule& rule) {
  const std::optional<LinearFormula> formula = rule.formula();
  if (!formula)
    throw InputError(
        "only a linear rule for two classes can be written as rows; train with `kernel` linear, on "
        "two classes");
  const Preprocessing& trained = ApiAccess::classifier(rule).preprocessing;
  Block block;
  Model& model = block.model;
  model.header().name = "rule";
  const ColumnId score = model.add_column({"score", -kInfinity});
  block.roles["score"] = {{"score", score}};
  FreshNames fresh(model);
  std::vector<Block::Member>& features = block.roles["features"];
  std::vector<Term> terms{{score, 1}};
  for (const std::string& name : trained.feature_names()) {
    const ColumnId id = model.add_column({fresh(name), -kInfinity});
    terms.push_back({id, -formula->weights[features.size()]});
    features.push_back({name, id});
  }
  model.add_row({fresh("rule"), formula->intercept, formula->intercept}, terms);
  auto feature = features.begin();
  for (const InputColumn& input : trained.inputs) {
    terms.clear();
    for (std::size_t k = 0; k < input.features(); ++k, ++feature) {
      Column& column = model.column(feature->column);
      if (input.type != ColumnType::Number || input.has_items())
        column = {column.name, 0, 1, 0, Domain::Integer};
      terms.push_back({feature->column, 1});
    }
    if (input.is_category()) model.add_row({fresh("one_of_" + input.name), 1, 1}, terms);
    if (input.has_items()) nest_items(input, terms, fresh, model);
  }
  return block;
}

struct OpenModel::Content {
  Content(Data examples, const Options& options)
      : data(std::move(examples)),
        evaluated(ApiAccess::evaluated(data)),
        problem(only_pair(training_data(),
                          problem_for(options, training_data().preprocessing, evaluated.notices))),
        svm(SvmModel(problem).for_other_solvers()),
        block(block_with_roles(svm, training_data().preprocessing)) {}

  [[nodiscard]] const TrainingData& training_data() const { return ApiAccess::content(data).data; }

  Data data;
  EvaluationSet evaluated;
  Problem problem;
  SvmModel svm;
  Block block;
};

OpenModel::OpenModel(const Data& data, const Options& options) {
  if (options.margin == Margin::Auto || options.probability || options.chooses_threshold())
    throw InputError(
        "svmip does not solve this model, so it has no `margin` auto, `probability` or threshold; "
        "leave those out");
  Options open = options;
  // It tells the formulation to expect further rows.
  if (!open.edit) open.edit = [](ModelEditor& /*model*/) {};
  content_ = std::make_shared<Content>(in_units_for(open, data), open);
}

const Block& OpenModel::block() const { return content_->block; }

Result OpenModel::decode(std::span<const double> point, std::optional<double> bound,
                         double gap) const {
  const SvmModel& svm = content_->svm;
  require_point_for(svm.model(), point);
  SolveResult claim{
      .status = Status::Feasible, .point = {point.begin(), point.end()}, .bound = bound};
  require_valid(svm.model(), claim);
  claim.point = round_integers(svm.model(), point);
  for (std::size_t j = 0; svm.has_weights() && j < svm.problem().data().features(); ++j) {
    for (const ColumnId binary : svm.binaries_of(j)) {
      if (claim.point[index(binary)] == 0) claim.point[index(svm.weight(j))] = 0;
    }
  }
  require_valid(svm.model(), claim);
  Outcome outcome{.solver = "external", .stopped = Stopped::Solver};
  outcome.best = {svm.decode(claim.point), svm.model().objective(claim.point), claim.point};
  if (const auto credible =
          credible_bound(svm.model(), claim, outcome.best.objective, gap, outcome.notices))
    outcome.raise({*credible, Proof::Solver});
  conclude(svm.problem(), gap, outcome);
  const TrainingData& examples = content_->training_data();
  Training training(svm.problem().options(), examples.preprocessing, examples.classes,
                    examples.size());
  training.add(svm.problem(), std::move(outcome), {});
  training.finish(examples);
  return result_of(std::move(training), content_->evaluated);
}

}  // namespace svmip
