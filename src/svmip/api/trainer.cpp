#include "svmip/api/trainer.hpp"

#include <filesystem>
#include <set>

#include "svmip/api/access.hpp"
#include "svmip/data/labelled_data.hpp"
#include "svmip/data/new_data.hpp"
#include "svmip/rulefile/events.hpp"
#include "svmip/text/file_lock.hpp"
#include "svmip/update/live_training.hpp"

namespace svmip {

struct Trainer::Content {
  LiveTraining live;
  EvaluationSet evaluated;  // Without its examples. The notices are those of the last change.
  std::unique_ptr<FileLock> lock{};             // On the file that it was opened from.
  std::optional<Status> solved{};               // Since the last change.
  std::set<std::filesystem::path> own_files{};  // It has loaded or saved them, so may replace them.

  void stage(const Table& table, StagedChange& change, NoticeList& notices) const {
    change.preprocessing = with_levels_from(live.preprocessing(), live.classes(), table);
    change.preprocessing->sources.add(table.sources.readers_only());
    change.added = prepare_labelled_data(*change.preprocessing, live.classes(), table,
                                         Purpose::Training, notices);
  }

  Changed apply(const StagedChange& change, const NoticeList& notices = {}) {
    Changed changed = live.apply(change);
    changed.notices = evaluated.notices = notices;
    solved.reset();
    return changed;
  }

  std::vector<ExampleId> add(const MatrixView& rows, const std::vector<std::string>& labels,
                             std::span<const double> weights) {
    return apply({examples_of(live.preprocessing(), live.classes(), rows, labels, weights)}).added;
  }
};

Trainer::Trainer(std::unique_ptr<Content> content) : content_(std::move(content)) {}

Trainer::Trainer(const Data& given, const Options& options) {
  const Data data = in_units_for(options, given);
  if (options.probability || options.chooses_threshold())
    throw InputError(
        "a calibration would go stale as examples come and go; leave out `state`, or else "
        "`probability` and any threshold");
  const TrainingData& examples = ApiAccess::content(data).data;
  EvaluationSet evaluated = ApiAccess::evaluated(data);
  evaluated.examples.reset();
  const Options problem = problem_for(options, examples.preprocessing, evaluated.notices);
  content_ = std::make_unique<Content>(
      Content{LiveTraining({problem, examples, {}}), std::move(evaluated)});
}

Trainer Trainer::load(const std::string& path) {
  Trainer trainer(std::make_unique<Content>(Content{LiveTraining(read_state(path)), {{}, path}}));
  trainer.content_->own_files.insert(
      std::filesystem::weakly_canonical(std::filesystem::absolute(path)));
  return trainer;
}

Trainer Trainer::open(const std::string& path, const std::function<void()>& on_wait,
                      const std::atomic<bool>* stop) {
  auto lock = std::make_unique<FileLock>(path, on_wait, stop);
  Trainer trainer = load(path);
  trainer.content_->lock = std::move(lock);
  return trainer;
}

void Trainer::check_save(const std::string& path) const {
  check_outputs({{path, FileKind::State}}, content_->live.preprocessing().sources.paths);
  if (!std::filesystem::is_regular_file(path) || std::filesystem::is_empty(path) ||
      content_->own_files.contains(
          std::filesystem::weakly_canonical(std::filesystem::absolute(path))) ||
      content_->live.has_examples_of(read_state(path).data))
    return;
  throw FileError(
      "{} is the state of other examples, and writing to it would lose them; give the state "
      "another name, or remove that file",
      path);
}

void Trainer::save(const std::string& path, const std::function<void()>& on_wait,
                   const std::atomic<bool>* stop) const {
  std::error_code absent;
  Transaction file;
  const std::string& opened = content_->evaluated.source;
  if (!content_->lock || (path != opened && !std::filesystem::equivalent(path, opened, absent)))
    file.hold(std::make_shared<FileLock>(path, on_wait, stop));
  check_save(path);
  write_state(content_->live.state(), path);
  file.commit();
  content_->own_files.insert(std::filesystem::weakly_canonical(std::filesystem::absolute(path)));
}

Trainer::Trainer(Trainer&& other) noexcept = default;
Trainer& Trainer::operator=(Trainer&& other) noexcept = default;
Trainer::~Trainer() = default;

ExampleId Trainer::add(const std::vector<double>& x, int label, double weight) {
  return add(x, std::to_string(label), weight);
}

ExampleId Trainer::add(const std::vector<double>& x, const std::string& label, double weight) {
  return content_->add(DenseView{x, x.size()}, {label}, {&weight, 1}).front();
}

std::vector<ExampleId> Trainer::add_all(const std::vector<std::vector<double>>& rows,
                                        const std::vector<int>& labels,
                                        const std::vector<double>& weights) {
  std::vector<std::string> names(labels.size());
  std::ranges::transform(labels, names.begin(), [](int label) { return std::to_string(label); });
  const std::size_t width = content_->live.preprocessing().features();
  return content_->add(DenseView{flattened(rows, width), width}, names, weights);
}

Changed Trainer::add_frame(const Frame& frame) {
  if (!frame.labels) throw DataError("the data has no labels; give one for each row");
  NoticeList notices;
  StagedChange staged;
  content_->stage(table_like(content_->live.preprocessing(), frame), staged, notices);
  return content_->apply(staged, notices);
}

void Trainer::remove(ExampleId id) { remove_all({id}); }

void Trainer::remove_all(const std::vector<ExampleId>& ids) { content_->apply({.removed = ids}); }

Changed Trainer::apply(const Change& change) {
  NoticeList notices;
  std::string read;
  StagedChange staged{{}, change.remove, change.window};
  if (change.add) {
    content_->stage(read_like(content_->live.preprocessing(), content_->live.classes(), *change.add,
                              change.read, read),
                    staged, notices);
  }
  Changed changed = content_->apply(staged, notices);
  changed.read = std::move(read);
  return changed;
}

Changed Trainer::apply_event(std::string_view event, const std::string& source, std::size_t line,
                             std::optional<std::size_t> window) {
  const Event parsed = parse_event(event, content_->live.preprocessing(), source, line);
  NoticeList notices;
  StagedChange staged{{}, parsed.removed, window};
  if (parsed.added) content_->stage(*parsed.added, staged, notices);
  return content_->apply(staged, notices);
}

std::size_t Trainer::size() const { return content_->live.size(); }

std::vector<std::string> Trainer::feature_names() const {
  return content_->live.preprocessing().feature_names();
}

std::vector<std::string> Trainer::classes() const { return content_->live.classes().names(); }

Update Trainer::solve(const Settings& settings) {
  auto& [live, evaluated, lock, solved, own_files] = *content_;
  solved.reset();
  evaluated.history.clear();
  Summary summary =
      live.solve(method_for(settings),
                 limits_for(settings, default_time_limit(live.problem()), &evaluated.history));
  solved = summary.status;
  return summary;
}

Result Trainer::result() const {
  if (!content_->solved)
    throw InputError("the trainer has not solved its present examples; call solve() first");
  EvaluationSet evaluated = content_->evaluated;
  evaluated.examples = std::make_shared<Examples>(content_->live.examples());
  return result_of(content_->live.training(), std::move(evaluated));
}

std::optional<LinearFormula> Trainer::formula() const {
  const LiveTraining& live = content_->live;
  if (!has_point(content_->solved.value_or(Status::NoSolution)) || live.classes().size() > 2 ||
      live.problem().kernel != KernelType::Linear)
    return std::nullopt;
  return in_data_units(live.rule_of_first_pair(), live.preprocessing());
}

}  // namespace svmip
