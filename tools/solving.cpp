#include "solving.hpp"

#include <unistd.h>

#include <cmath>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <thread>

#include "console.hpp"

namespace svmip::cli {
namespace {

constexpr std::array kStopSignals{SIGINT, SIGTERM, SIGHUP};

std::atomic<bool> stop_asked;
std::atomic<int> signals_received;
std::atomic<int> last_signal;

/// The third signal ends the program, should it be in a step that cannot stop.
void on_signal(int number) {
  last_signal = number;
  stop_asked = true;
  if (++signals_received >= 3) _exit(128 + number);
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
  explicit LiveLine(const Settings& settings)
      : settings_(settings), thread_([this](const std::stop_token& stop) { draw(stop); }) {}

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
                             gap ? fmt::format("{:.2f}%", 100 * *gap) : "-",
                             seconds_spent(settings_), time_left(progress_.seconds_left))
                     .c_str(),
                 stderr);
    }
    std::fputs("\r\033[K", stderr);
  }

  const Settings& settings_;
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
  return &stop_asked;
}

bool interrupted() { return stop_asked; }

void commit(Transaction& files) {
  files.commit(stop_asked && last_signal != SIGINT ? Transaction::Existing::Refuse
                                                   : Transaction::Existing::Replace);
}

void end_if_interrupted() {
  if (!stop_asked) return;
  std::signal(last_signal, SIG_DFL);
  std::raise(last_signal);
}

Solving::Solving(Settings settings) : settings_(std::move(settings)) {
  settings_.stop = catch_interrupts();
  if (isatty(STDERR_FILENO) == 0) return;
  line_ = std::make_unique<LiveLine>(settings_);
  settings_.progress = [this](const Progress& progress) { line_->update(progress); };
}

// The handlers stay, so that a late Ctrl-C cannot cut short the saving of the result.
Solving::~Solving() {
  line_.reset();
  if (stop_asked) std::fputs("interrupted; this is the best result so far\n", stderr);
}

}  // namespace svmip::cli
