#pragma once

#include <memory>

#include "arguments.hpp"

namespace svmip::cli {

/// From now on, Ctrl-C raises this flag instead of ending the program.
const std::atomic<bool>* catch_interrupts();
bool interrupted();
/// Ctrl-C asks for the best result so far, which is then saved as usual. After any other signal, an
/// unfinished result replaces no file.
void commit(Transaction& files);
/// Lets the signal that was caught end the program after all.
void end_if_interrupted();

/// The settings of one solve. Ctrl-C stops the solve instead of the program, and while this lives a
/// terminal shows a live line.
class Solving {
 public:
  explicit Solving(Settings settings);
  Solving(const Solving&) = delete;
  Solving& operator=(const Solving&) = delete;
  ~Solving();

  [[nodiscard]] const Settings& settings() const { return settings_; }

 private:
  class LiveLine;

  Settings settings_;
  std::unique_ptr<LiveLine> line_;
};

}  // namespace svmip::cli
