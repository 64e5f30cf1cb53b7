#include <unistd.h>

#include <cerrno>
#include <utility>

#include "update.hpp"

namespace svmip::cli {
namespace {

/// Answers events from standard input. An answer is printed only once the state that it describes
/// is saved, and events that arrive together share a save.
class Stream {
 public:
  Stream(const Arguments& arguments, Trainer& trainer) : arguments_(arguments), trainer_(trainer) {}

  ExitCode run() {
    std::string text;
    std::vector<char> block(1U << 16U);
    for (ssize_t size = 1; size > 0;) {
      size = read(STDIN_FILENO, block.data(), block.size());
      if (size < 0)
        throw InputError("cannot read the events: {}", std::generic_category().message(errno));
      text += size > 0 ? std::string_view(block.data(), static_cast<std::size_t>(size)) : "\n";
      std::size_t start = 0;
      for (std::size_t end = 0; (end = text.find('\n', start)) != std::string::npos;
           start = end + 1) {
        take(std::string_view(text).substr(start, end - start));
        if (Clock::now() - saved_ > std::chrono::seconds(1)) save_and_answer();
      }
      text.erase(0, start);
      save_and_answer();
    }
    if (arguments_.output && !status_) status_ = trainer_.solve(from_now()).status;
    if (const std::optional<std::string>& path = arguments_.output) {
      if (const std::optional<Rule> rule = trainer_.result().rule) rule->save(*path);
    }
    return refused_ ? ExitCode::BadInput : exit_code_of(status_.value_or(Status::Optimal));
  }

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] Settings from_now() const {
    Settings settings = arguments_.settings;
    settings.started = Clock::now();
    return settings;
  }

  void take(std::string_view line) {
    ++line_number_;
    if (line.find_first_not_of(" \t\r") == std::string_view::npos) return;
    const Settings settings = from_now();
    Changed changed;
    try {
      changed = trainer_.apply_event(line, "stdin", line_number_, arguments_.change.window);
    } catch (const InputError& error) {
      refused_ = true;
      answers_.push_back({{"line", line_number_}, {"error", error.message().text(flag_for)}});
      return;
    }
    unsaved_ = true;
    const Summary summary = trainer_.solve(settings);
    status_ = summary.status;
    Json& answer =
        answers_.emplace_back(Json{{"line", line_number_}, {"examples", trainer_.size()}});
    answer.update(change_json(changed, summary));
    answer.update(summary_json(summary, settings));
    if (const std::optional<LinearFormula> formula = trainer_.formula())
      answer.update({{"weights", formula->weights}, {"intercept", formula->intercept}});
    if (!changed.notices.empty()) answer["warnings"] = texts_of(changed.notices, flag_for);
  }

  void save_and_answer() {
    if (std::exchange(unsaved_, false)) trainer_.save(arguments_.state.value());
    try {
      for (const Json& answer : std::exchange(answers_, {})) print_json(answer);
      flush_results();
    } catch (const std::exception& error) {
      throw InputError("{}; {} holds the events up to line {}, so resume after that", error.what(),
                       arguments_.state.value(), line_number_);
    }
    saved_ = Clock::now();
  }

  const Arguments& arguments_;
  Trainer& trainer_;
  std::size_t line_number_ = 0;
  std::vector<Json> answers_;
  std::optional<Status> status_;
  Clock::time_point saved_ = Clock::now();
  bool unsaved_ = false;
  bool refused_ = false;
};

}  // namespace

ExitCode answer_events(const Arguments& arguments, Trainer& trainer) {
  return Stream(arguments, trainer).run();
}

}  // namespace svmip::cli
