#pragma once

#include "svmip/modelfile/builder.hpp"
#include "svmip/text/input_file.hpp"

namespace svmip {

/// What the readers of an MPS file's sections share: the line, and the model so far.
struct MpsContext {
  explicit MpsContext(InputFile& file) : input(file), builder(file.path(), ModelFormat::Mps) {}

  void note(Trait trait, std::string_view subject = {}) {
    builder.note(trait, input.line_number(), subject);
  }
  /// A number that may be infinite.
  double side(std::string_view word);
  double number(std::string_view word);
  [[nodiscard]] ColumnId known_column(std::string_view name) const;
  /// The column, which is added with this trait if COLUMNS did not have it.
  ColumnId late_column(std::string_view name, Trait trait);

  InputFile& input;
  ModelBuilder builder;
  std::vector<std::string_view> words;
};

/// Only one set of right-hand sides or of ranges can be part of a model.
class FirstSet {
 public:
  bool admits(std::string_view name, MpsContext& context);

 private:
  std::optional<std::string> name_;
  bool noted_ = false;
};

}  // namespace svmip
