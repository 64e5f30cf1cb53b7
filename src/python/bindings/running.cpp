#include "running.hpp"

#include <future>
#include <mutex>

namespace svmip::python {
namespace {

constexpr std::chrono::milliseconds kLookEvery{100};

}  // namespace

Run::Run(Keywords& keywords)
    : settings_(keywords.take(Settings{.threads = usable_cores()})),
      show_(keywords.pop("progress")) {
  const nb::object python = nb::module_::import_("sys").attr("executable");
  if (nb::cast<bool>(nb::bool_(python))) settings_.python = nb::cast<std::string>(python);
  validate(settings_);
  keywords.finish();
  settings_.stop = &stop_;
}

void Run::raise_if_interrupted() const {
  if (!stop_) return;
  PyErr_SetNone(PyExc_KeyboardInterrupt);
  throw nb::python_error();
}

void Run::wait_for(const std::function<void()>& work) {
  std::mutex mutex;
  std::optional<Progress> latest;
  if (!show_.is_none()) {
    settings_.progress = [&](const Progress& now) {
      const std::scoped_lock lock(mutex);
      latest = now;
    };
  }
  const auto take_latest = [&] {
    const std::scoped_lock lock(mutex);
    return std::exchange(latest, std::nullopt);
  };
  std::future<void> done = std::async(std::launch::async, work);
  std::exception_ptr failure;
  for (bool ended = false; !ended;) {
    ended = without_gil([&] { return done.wait_for(kLookEvery) == std::future_status::ready; });
    try {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
      if (const std::optional<Progress> now = take_latest(); now && !stop_)
        show_(now->objective, now->bound, now->seconds_left);
    } catch (const nb::python_error& error) {
      // A second Ctrl-C, or one that came too late to stop anything, is for the caller.
      if (stop_.exchange(true) || ended || !error.matches(PyExc_KeyboardInterrupt))
        failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
  try {
    done.get();
  } catch (const SolverError&) {
    raise_if_interrupted();
    throw;
  }
}

}  // namespace svmip::python
