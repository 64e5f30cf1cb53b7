// Writing and reading large files, beside CoinUtils in the same run. Each measurement runs in a
// child process, so that its peak memory is its own.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <CoinMpsIO.hpp>
#include <filesystem>
#include <random>

#include "svmip/data/training_data.hpp"
#include "svmip/data/twonorm.hpp"
#include "svmip/datafile/readers.hpp"
#include "svmip/files/model_files.hpp"
#include "svmip/problem/svm_model.hpp"
#include "svmip/solvers/coin/load.hpp"
#include "svmip/solvers/external/process.hpp"

namespace svmip {
namespace {

/// `work` returns the seconds that count.
void measure(const std::string& what, const std::function<double()>& work) {
  std::fflush(stdout);
  const pid_t child = fork();
  if (child == 0) {
    const double seconds = work();
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("{:<48} {:6.2f} s {:6} MB\n", what, seconds, usage.ru_maxrss * 1024 / 1'000'000);
    std::fflush(stdout);
    _exit(0);
  }
  int status = 0;
  if (waitpid(child, &status, 0) != child || status != 0) throw Error("'{}' failed", what);
}

template <typename Work>
double timed(Work work) {
  const Stopwatch clock;
  work();
  return clock.seconds();
}

Model lpsvm(std::size_t n, std::size_t d) {
  return SvmModel(
             Problem(std::make_shared<Dataset>(generate_twonorm({.examples = n, .features = d})),
                     {"lpsvm"}))
      .model();
}

void compare_on_model(const WorkFolder& folder, std::size_t n, std::size_t d) {
  const std::string path = folder.file("model.mps");
  fmt::print("lpsvm, n = {}, d = {}\n", n, d);
  measure("  write: svmip", [&] {
    const Model model = lpsvm(n, d);
    return timed([&] { write_model(model, path); });
  });
  measure("  write: ClpSimplex::writeMps", [&] {
    ClpSimplex simplex;
    load_model(lpsvm(n, d), simplex);
    return timed([&] { simplex.writeMps(folder.file("clp.mps").c_str()); });
  });
  const auto megabytes = std::filesystem::file_size(path) / 1'000'000;
  measure(fmt::format("  read {} MB: svmip", megabytes),
          [&] { return timed([&] { read_model(path); }); });
  measure(fmt::format("  read {} MB: CoinMpsIO", megabytes), [&] {
    CoinMpsIO reader;
    reader.messageHandler()->setLogLevel(0);
    return timed([&] { reader.readMps(path.c_str(), ""); });
  });
}

void load_table(const WorkFolder& folder, int digits) {
  const std::string path = folder.file("table.csv");
  OutputFile out(path, FileKind::Scratch);
  std::mt19937_64 random(static_cast<unsigned>(digits));
  std::normal_distribution<double> normal;
  for (int row = 0; row < 1'000'000; ++row) {
    for (int column = 0; column < 20; ++column)
      out << fmt::format("{:.{}g},", normal(random), digits);
    out << (row % 2 == 0 ? "yes\n" : "no\n");
  }
  out.commit();
  measure(fmt::format("load 1,000,000 x 20, {} digits, {} MB", digits,
                      std::filesystem::file_size(path) / 1'000'000),
          [&] {
            NoticeList unseen;
            return timed([&] { prepare_training_data(read_table(path), {}, unseen); });
          });
}

}  // namespace
}  // namespace svmip

int main() try {
  const svmip::WorkFolder folder;
  svmip::compare_on_model(folder, 20'000, 50);
  svmip::compare_on_model(folder, 20'000, 100);
  svmip::compare_on_model(folder, 200'000, 100);
  svmip::load_table(folder, 6);
  svmip::load_table(folder, 17);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
