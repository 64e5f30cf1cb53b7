#include <unistd.h>

#include <cerrno>

#include "inputs.hpp"
#include "show_training.hpp"
#include "solving.hpp"
#include "svmip/rulefile/events.hpp"
#include "svmip/rulefile/rule_file.hpp"
#include "update.hpp"

namespace svmip::cli {
namespace {

/// Answers events from standard input. An answer is printed only once the state that it describes
/// is saved, and events that arrive together share a save.
class Stream {
 public:
  Stream(const Arguments& arguments, LiveTraining& live)
      : arguments_(arguments), live_(live), method_(chosen_method(arguments)) {}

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
        take(trim(std::string_view(text).substr(start, end - start)));
        if (since_save_.seconds() > 1) save_and_answer();
      }
      text.erase(0, start);
      save_and_answer();
    }
    if (arguments_.output && !status_) status_ = solve().status;
    if (arguments_.output && status_ && has_point(*status_))
      write_rule(live_.training().classifier, *arguments_.output);
    return refused_ ? ExitCode::BadInput : exit_code_of(status_.value_or(Status::Optimal));
  }

 private:
  Standing solve() {
    return live_.solve(method_,
                       solve_options(arguments_, Deadline(arguments_.time_limit.value_or(
                                                     default_time_limit(live_.problem())))));
  }

  void take(std::string_view line) {
    ++line_number_;
    if (line.empty()) return;
    const Stopwatch clock;
    Notices notices;
    Changed changed;
    try {
      const Event event = parse_event(line, live_.preprocessing(), "stdin", line_number_);
      changed = live_.apply({event.added ? examples_in(*event.added, live_, notices) : Examples(),
                             event.removed, arguments_.window});
    } catch (const InputError& error) {
      refused_ = true;
      answers_.push_back({{"line", line_number_}, {"error", error.what()}});
      return;
    }
    unsaved_ = true;
    const Standing standing = solve();
    status_ = standing.status;
    Json& answer = answers_.emplace_back(Json{{"line", line_number_}, {"examples", live_.size()}});
    answer.update(change_json(changed, standing));
    answer.update(standing_json(standing, clock.seconds()));
    if (has_point(standing.status) && live_.classes().size() == 2)
      answer.update(formula_json(live_.rule_of_first_pair(), live_.preprocessing()));
    if (!notices.empty()) answer["warnings"] = notices;
  }

  void save_and_answer() {
    if (std::exchange(unsaved_, false)) write_state(live_.state(), arguments_.state.value());
    try {
      for (const Json& answer : std::exchange(answers_, {})) print_json(answer);
      flush_results();
    } catch (const std::exception& error) {
      throw InputError("{}; {} holds the events up to line {}, so resume after that", error.what(),
                       arguments_.state.value(), line_number_);
    }
    since_save_ = {};
  }

  const Arguments& arguments_;
  LiveTraining& live_;
  Method method_;
  std::size_t line_number_ = 0;
  std::vector<Json> answers_;
  std::optional<Status> status_;
  Stopwatch since_save_;
  bool unsaved_ = false;
  bool refused_ = false;
};

}  // namespace

ExitCode answer_events(const Arguments& arguments, LiveTraining& live) {
  return Stream(arguments, live).run();
}

}  // namespace svmip::cli
