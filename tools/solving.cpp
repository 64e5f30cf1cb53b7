#include "solving.hpp"

#include <sched.h>
#include <unistd.h>

#include <condition_variable>
#include <csignal>
#include <mutex>
#include <thread>

namespace svmip::cli {
namespace {

constexpr std::array kStopSignals{SIGINT, SIGTERM, SIGHUP};

std::atomic<bool> interrupted;
std::atomic<int> signals_received;

/// The third signal ends the program, should it be in a step that cannot stop.
void on_signal(int number) {
  interrupted = true;
  if (++signals_received >= 3) _exit(128 + number);
}

unsigned usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? static_cast<unsigned>(CPU_COUNT(&cores))
                                                         : 1;
}

std::string figure(std::optional<double> value) {
  return value ? fmt::format("{:.8g}", *value) : "-";
}

std::string time_left(std::optional<double> seconds) {
  if (!seconds) return "";
  if (*seconds < 100) return fmt::format(", about {:.0f} s left", std::ceil(*seconds));
  if (*seconds < 6000) return fmt::format(", about {:.0f} min left", *seconds / 60);
  return *seconds < 86400 ? fmt::format(", about {:.0f} h left", *seconds / 3600)
                          : ", over a day left";
}

}  // namespace

/// Redraws on a timer, so that the time moves even while a solver has nothing to say.
class Solving::LiveLine {
 public:
  explicit LiveLine(const Stopwatch& clock)
      : clock_(clock), thread_([this](const std::stop_token& stop) { draw(stop); }) {}

  void update(const Progress& progress) {
    const std::scoped_lock lock(mutex_);
    progress_ = progress;
  }

 private:
  void draw(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (!timer_.wait_for(lock, stop, std::chrono::milliseconds(200),
                            [&] { return stop.stop_requested(); })) {
      const std::optional<double> gap = relative_gap(progress_.objective, progress_.bound);
      std::fputs(fmt::format("\robjective {}  bound {}  gap {}  {:.1f} s{}\033[K",
                             figure(progress_.objective), figure(progress_.bound),
                             gap ? fmt::format("{:.2f}%", 100 * *gap) : "-", clock_.seconds(),
                             time_left(progress_.seconds_left))
                     .c_str(),
                 stderr);
    }
    std::fputs("\r\033[K", stderr);
  }

  Stopwatch clock_;
  std::mutex mutex_;
  std::condition_variable_any timer_;
  Progress progress_;
  std::jthread thread_;
};

const std::atomic<bool>* catch_interrupts() {
  for (const int number : kStopSignals) {
    if (std::signal(number, on_signal) == SIG_IGN && number == SIGHUP)
      std::signal(number, SIG_IGN);  // Under nohup.
  }
  return &interrupted;
}

SolveOptions solve_options(const Arguments& arguments, const Deadline& deadline) {
  return {
      deadline, arguments.gap,        arguments.threads.value_or(usable_cores()), arguments.seed,
      {},       !arguments.time_limit};
}

Solving::Solving(const Arguments& arguments, double default_seconds, const Stopwatch& clock)
    : clock_(clock),
      options_(solve_options(
          arguments, Deadline(arguments.time_limit.value_or(default_seconds) - clock.seconds(),
                              catch_interrupts()))) {
  if (isatty(STDERR_FILENO) != 0) line_ = std::make_unique<LiveLine>(clock);
  if (!line_ && !arguments.report) return;
  options_.progress = [this](const Progress& progress) {
    if (line_) line_->update(progress);
    // At most a hundred moments for each tripling of the time.
    if (history_.empty() || clock_.seconds() > 1.011 * history_.back().seconds)
      history_.push_back({clock_.seconds(), progress.objective, progress.bound});
  };
}

std::vector<Moment> Solving::history(const Standing& end) const {
  std::vector<Moment> moments = history_;
  if (!moments.empty()) moments.push_back({clock_.seconds(), end.objective, end.bound});
  return moments;
}

// The handlers stay, so that a late Ctrl-C cannot cut short the saving of the result.
Solving::~Solving() {
  line_.reset();
  if (interrupted) std::fputs("interrupted; this is the best result so far\n", stderr);
}

}  // namespace svmip::cli
