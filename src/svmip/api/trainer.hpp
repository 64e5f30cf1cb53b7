#pragma once

#include "svmip/api/training.hpp"

namespace svmip {

/// How a Trainer's solve went.
struct Update {
  Status status = Status::NoSolution;
  std::optional<double> objective;
  std::optional<double> bound;
  Restart restart = Restart::Cold;
  std::size_t iterations = 0;  ///< Of the method for hinge losses; 0 where another solved it.
  Stopped stopped = Stopped::Proved;
};

/// Keeps the optimum while examples come and go. The preprocessing stays as first fitted, and an id
/// is never given out twice. A call that throws changes nothing. One thread at a time may use it.
///
///   Trainer trainer(data, {.formulation = "lpsvm"});
///   const ExampleId id = trainer.add({0.5, 2}, 1);
///   trainer.solve();
class Trainer {
 public:
  explicit Trainer(const Data& data, const Options& options = {});
  /// Reads and writes the state file of "svmip update". A trainer with an edit cannot be saved.
  static Trainer load(const std::string& path);
  void save(const std::string& path) const;

  Trainer(Trainer&& other) noexcept;
  Trainer& operator=(Trainer&& other) noexcept;
  ~Trainer();

  /// `x` is as for Rule::predict, and the label must be one that the data had.
  ExampleId add(const std::vector<double>& x, int label, double weight = 1);
  ExampleId add(const std::vector<double>& x, const std::string& label, double weight = 1);
  /// `weights` is empty, or has one for each row.
  std::vector<ExampleId> add_all(const std::vector<std::vector<double>>& rows,
                                 const std::vector<int>& labels,
                                 const std::vector<double>& weights = {});
  /// Refuses an unknown id, and to leave a class with no example.
  void remove(ExampleId id);
  void remove_all(const std::vector<ExampleId>& ids);
  [[nodiscard]] std::size_t size() const;

  Update solve(const Settings& settings = {});
  /// The last solve in full, which takes a pass over the examples. Throws InputError if there has
  /// been none since the last change.
  [[nodiscard]] Result result() const;

 private:
  struct Content;
  explicit Trainer(std::unique_ptr<Content> content);

  std::unique_ptr<Content> content_;
};

}  // namespace svmip
