// What keeps an output from losing or leaking anything. Every file that svmip writes goes by it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace svmip {

/// An output may replace only an empty file, or one of its own kind.
enum class FileKind {
  Rule,
  Manifest,
  State,
  TuningCell,
  Model,
  Solution,
  Duals,
  Sql,
  LibsvmModel,
  Markdown,
  Report,
  Sarif,
  Predictions,
  Margins,
  Suspects,
  SimulatedData,
  StudyIndex,
  StudyCommands,
  StudyTable,
  StudySummary,
  SolverSettings,
  SolverLog,

  Scratch,  ///< In a work folder of svmip's own. It replaces anything, and at once.
};

/// The files that some rows came from. An output that holds those rows never replaces one of them,
/// and is no more readable than they are.
struct Sources {
  std::vector<std::string> paths{};
  bool open_to_all = true;
  std::optional<unsigned> group{};  ///< If they are not open to all, one that may read them.

  void add(const Sources& other);
  /// For a stored file that is made to be replaced by its successor.
  [[nodiscard]] Sources readers_only() const { return {{}, open_to_all, group}; }
};

struct PlannedOutput {
  std::string path;
  FileKind kind;
};

/// Fails now, before any long work, if an output cannot be written, or would replace a file of
/// another kind, an input or another output.
void check_outputs(const std::vector<PlannedOutput>& outputs,
                   const std::vector<std::string>& inputs);

/// While this lives, the files that its thread saves wait for commit(). Without that none of them
/// appears, however the process ends. Within another transaction, they wait for that one.
///
///   Transaction files;
///   trainer.save("model.state");
///   result.rule->save("rule.json");
///   files.commit();
class Transaction {
 public:
  enum class Existing { Replace, Refuse };

  Transaction();
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  /// Keeps something, such as a lock, until the files have appeared or been given up.
  void hold(std::shared_ptr<const void> resource);
  /// Under Refuse it throws SolverError, and saves nothing, if any of the files exists.
  void commit(Existing existing = Existing::Replace);

 private:
  friend class OutputFile;
  struct Pending;
  std::unique_ptr<Pending> own_;
  static thread_local Pending* outermost_;
};

}  // namespace svmip
