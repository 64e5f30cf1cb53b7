#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "solving.hpp"
#include "update.hpp"

namespace svmip::cli {
namespace {

/// Answers events from standard input. An answer is printed only once the state that it describes
/// is saved, and events that arrive together share a save.
class Stream {
 public:
  Stream(const Arguments& arguments, Trainer& trainer) : arguments_(arguments), trainer_(trainer) {}

  ExitCode run() {
    std::vector<char> block(1U << 16U);
    for (bool more = true; more && await_input();) {
      const ssize_t size = read(STDIN_FILENO, block.data(), block.size());
      if (size < 0)
        throw InputError("cannot read the events: {}", std::generic_category().message(errno));
      more = size > 0;
      take_text(more ? std::string_view(block.data(), static_cast<std::size_t>(size)) : "\n");
      save_and_answer();
    }
    end_if_interrupted();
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
    settings.stop = stop_;
    return settings;
  }

  /// False if a signal comes first.
  static bool await_input() {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    while (!interrupted() && poll(&input, 1, 200) <= 0) {
    }
    return !interrupted();
  }

  void take_text(std::string_view text) {
    while (!interrupted()) {
      const std::size_t end = text.find('\n');
      line_ += text.substr(0, end);
      if (line_.size() > kLongestLine) {
        save_and_answer();
        throw InputError(
            "stdin:{}: the line is longer than the limit of {} MB; send one event to a line",
            line_number_ + 1, kLongestLine / 1'000'000);
      }
      if (end == std::string_view::npos) return;
      take(std::exchange(line_, {}));
      text.remove_prefix(end + 1);
      if (Clock::now() - saved_ > std::chrono::seconds(1)) save_and_answer();
    }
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
    answer.update(json_of(summary, seconds_json(settings)));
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
  const std::atomic<bool>* stop_ = catch_interrupts();
  std::string line_;  // As far as it has come.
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
