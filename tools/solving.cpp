#include "solving.hpp"

#include <sched.h>
#include <unistd.h>

#include <condition_variable>
#include <csignal>
#include <mutex>
#include <thread>

#include "console.hpp"
#include "svmip/datafile/readers.hpp"

namespace svmip::cli {
namespace {

constexpr double kDefaultTimeLimit = 30;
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
      std::fputs(fmt::format("\robjective {}  bound {}  gap {}  {:.1f} s\033[K",
                             figure(progress_.objective), figure(progress_.bound),
                             gap ? fmt::format("{:.2f}%", 100 * *gap) : "-", clock_.seconds())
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

Solving::Solving(const Arguments& arguments, Limit limit, const Stopwatch& clock) {
  const double seconds =
      arguments.time_limit.value_or(limit == Limit::ByDefault ? kDefaultTimeLimit : kInfinity);
  options_ = {Deadline(seconds - clock.seconds(), &interrupted), arguments.gap,
              arguments.threads.value_or(usable_cores()), arguments.seed};
  for (const int number : kStopSignals) {
    if (std::signal(number, on_signal) == SIG_IGN && number == SIGHUP)
      std::signal(number, SIG_IGN);  // Under nohup.
  }
  if (isatty(STDERR_FILENO) == 0) return;
  line_ = std::make_unique<LiveLine>(clock);
  options_.progress = [this](const Progress& progress) { line_->update(progress); };
}

// The handlers stay, so that a late Ctrl-C cannot cut short the saving of the result.
Solving::~Solving() {
  line_.reset();
  if (interrupted) std::fputs("interrupted; this is the best result so far\n", stderr);
}

Method chosen_method(const Arguments& arguments) {
  Method method =
      arguments.solver_config
          ? Method{MethodKind::Model,
                   external_solver(read_solver_config(*arguments.solver_config), arguments.run)}
          : find_method(arguments.solver, arguments.run);
  method.memory = static_cast<std::size_t>(arguments.memory_gb * 1e9);
  return method;
}

TrainingData load_training_data(const Arguments& arguments) {
  Notices notices;
  TrainingData data =
      prepare_training_data(read_table(arguments.data, arguments.read), arguments.columns, notices);
  for (const std::string& line : data.summary) fmt::print(stderr, "{}\n", line);
  print_notices(notices);
  return data;
}

ProblemOptions chosen_problem(const Arguments& arguments, const TrainingData& data) {
  ProblemOptions problem = arguments.problem;
  problem.kernel.gamma = arguments.gamma.value_or(1 / static_cast<double>(data.x.columns()));
  if (arguments.gamma && problem.kernel.is_linear())
    print_notices({"--gamma has no effect without --kernel rbf or poly"});
  return problem;
}

Solving::Limit limit_for(const ProblemOptions& problem) {
  const bool ramp =
      find_named(formulations(), problem.formulation, "formulation").loss == Loss::Ramp;
  return ramp && problem.margin != Margin::Hard ? Solving::Limit::ByDefault
                                                : Solving::Limit::OnlyIfAsked;
}

}  // namespace svmip::cli
