#pragma once

#include "svmip/api/training.hpp"

namespace svmip {

/// How a Trainer's solve went.
using Update = Summary;

/// Changes that are made together, or not at all.
struct Change {
  std::optional<std::string> add{};  ///< A file of labelled examples, laid out as in training.
  ReadOptions read{};
  std::vector<ExampleId> remove{};
  std::optional<std::size_t> window{};  ///< Then keep only this many examples, the newest.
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
  /// Waits while another process has the file open, and first calls `on_wait`. Raising `stop` ends
  /// that wait with a SolverError.
  void save(const std::string& path, const std::function<void()>& on_wait = {},
            const std::atomic<bool>* stop = nullptr) const;
  /// Throws FileError, as save() would, if the file is another trainer's state with other examples.
  void check_save(const std::string& path) const;
  /// Waits likewise, loads the file, and keeps others from changing it while the trainer lives.
  static Trainer open(const std::string& path, const std::function<void()>& on_wait = {},
                      const std::atomic<bool>* stop = nullptr);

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
  /// The frame has labels, and is laid out as in training.
  Changed add_frame(const Frame& frame);
  /// Refuses an unknown id, and to leave a class with no example.
  void remove(ExampleId id);
  void remove_all(const std::vector<ExampleId>& ids);
  Changed apply(const Change& change);
  /// Applies a line of JSON as docs/updating.md lays it out. `source` and `line` are for errors.
  Changed apply_event(std::string_view event, const std::string& source, std::size_t line,
                      std::optional<std::size_t> window = {});

  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] std::vector<std::string> feature_names() const;
  [[nodiscard]] std::vector<std::string> classes() const;

  Update solve(const Settings& settings = {});
  /// The last solve in full, which takes a pass over the examples. Throws InputError if there has
  /// been none since the last change.
  [[nodiscard]] Result result() const;
  /// The last solve's rule with no such pass, if it is linear and for two classes.
  [[nodiscard]] std::optional<LinearFormula> formula() const;

 private:
  struct Content;
  explicit Trainer(std::unique_ptr<Content> content);

  std::unique_ptr<Content> content_;
};

}  // namespace svmip
