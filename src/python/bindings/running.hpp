#pragma once

#include "keywords.hpp"

namespace svmip::python {

/// A solve on a thread of its own, without the GIL. The caller's thread waits for it, and meanwhile
/// runs Python's signal handlers and shows the progress.
class Run {
 public:
  /// Takes the last of the keywords.
  explicit Run(Keywords& keywords);

  /// Ctrl-C stops the work, which then ends as at a time limit. Any other exception from a signal
  /// handler or from `progress` stops it too, and is raised once it has ended.
  template <typename Work>
  auto operator()(Work work) {
    std::optional<decltype(work(settings_))> result;
    wait_for([&] { result.emplace(work(settings_)); });
    return std::move(result).value();
  }

  /// For work that has nothing to show for itself when it is stopped.
  void raise_if_interrupted() const;

 private:
  void wait_for(const std::function<void()>& work);

  Settings settings_;
  nb::object show_;
  std::atomic<bool> stop_ = false;
};

/// For work that cannot be stopped.
template <typename Work>
auto without_gil(Work work) {
  const nb::gil_scoped_release released;
  return work();
}

}  // namespace svmip::python
