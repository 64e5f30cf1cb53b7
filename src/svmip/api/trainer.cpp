#include "svmip/api/trainer.hpp"

#include "svmip/api/access.hpp"
#include "svmip/text/file_lock.hpp"
#include "svmip/update/live_training.hpp"

namespace svmip {

struct Trainer::Content {
  LiveTraining live;
  bool solved = false;

  void stage(const std::vector<double>& x, const std::string& label, double weight,
             Change& change) const {
    const std::optional<std::size_t> known = live.classes().find_listed(key_of(label));
    if (!known) {
      throw InputError(
          "'{}' is a new label, and the classes are {}; correct it, or build a new trainer",
          excerpt(label), list_some(live.classes().names()));
    }
    if (!(weight > 0 && weight <= kLargestValue))
      throw InputError("a weight must be a positive number, not {:g}", weight);
    change.added.append(scaled_row(live.preprocessing(), x).row(0), *known,
                        weight * live.preprocessing().class_weight(*known),
                        ExampleId{static_cast<std::int64_t>(++change.added.ids_used)});
  }

  std::vector<ExampleId> apply(const Change& change) {
    std::vector<ExampleId> ids = live.apply(change).added;
    solved = false;
    return ids;
  }
};

Trainer::Trainer(std::unique_ptr<Content> content) : content_(std::move(content)) {}

Trainer::Trainer(const Data& data, const Options& options) {
  const TrainingData& examples = ApiAccess::examples(data);
  content_ = std::make_unique<Content>(
      Content{LiveTraining({problem_for(options, examples.preprocessing), examples, {}})});
}

Trainer Trainer::load(const std::string& path) {
  return Trainer(std::make_unique<Content>(Content{LiveTraining(read_state(path))}));
}

void Trainer::save(const std::string& path) const {
  const FileLock lock(path);
  write_state(content_->live.state(), path);
}

Trainer::Trainer(Trainer&& other) noexcept = default;
Trainer& Trainer::operator=(Trainer&& other) noexcept = default;
Trainer::~Trainer() = default;

ExampleId Trainer::add(const std::vector<double>& x, int label, double weight) {
  return add(x, std::to_string(label), weight);
}

ExampleId Trainer::add(const std::vector<double>& x, const std::string& label, double weight) {
  Change change;
  content_->stage(x, label, weight, change);
  return content_->apply(change).front();
}

std::vector<ExampleId> Trainer::add_all(const std::vector<std::vector<double>>& rows,
                                        const std::vector<int>& labels,
                                        const std::vector<double>& weights) {
  require_matching_sizes(rows.size(), labels.size(), weights.size());
  Change change;
  for (std::size_t i = 0; i < rows.size(); ++i)
    content_->stage(rows[i], std::to_string(labels[i]), weights.empty() ? 1 : weights[i], change);
  return content_->apply(change);
}

void Trainer::remove(ExampleId id) { remove_all({id}); }

void Trainer::remove_all(const std::vector<ExampleId>& ids) { content_->apply({.removed = ids}); }

std::size_t Trainer::size() const { return content_->live.size(); }

Update Trainer::solve(const Settings& settings) {
  LiveTraining& live = content_->live;
  content_->solved = false;
  const Standing standing = live.solve(method_for(settings), limits_for(settings, live.problem()));
  content_->solved = true;
  return {standing.status,  standing.objective,  standing.bound,
          standing.restart, standing.iterations, standing.stopped};
}

Result Trainer::result() const {
  if (!content_->solved)
    throw InputError("the trainer has not solved its present examples; call solve() first");
  return result_of(content_->live.training());
}

}  // namespace svmip
