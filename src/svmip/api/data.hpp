#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "svmip/base/choices.hpp"

namespace svmip {

/// As the flags of the same names. Columns are given by heading or by number, from 1.
struct Columns {
  std::optional<std::string> label{};
  std::vector<std::string> drop{};
  std::vector<std::string> positive{};
  std::optional<std::string> weight{};
  std::vector<std::string> class_weight{};
  Scaling scale = Scaling::None;
};

/// Labelled examples, whose ids are their rows, from 1. It never changes, and copies are cheap.
class Data {
 public:
  /// Every value must be finite. `weights` is empty, or has one for each row. Of two labels, the
  /// greater is the positive class. The features are named x1, x2 and so on.
  Data(const std::vector<std::vector<double>>& rows, const std::vector<int>& labels,
       const std::vector<double>& weights = {}, Scaling scale = Scaling::None);
  /// Reads any file that "svmip train" reads.
  static Data read(const std::string& path, const Columns& columns = {});

  [[nodiscard]] std::size_t size() const;
  /// A category has a feature for each level, such as "colour=red".
  [[nodiscard]] std::vector<std::string> feature_names() const;

 private:
  friend struct ApiAccess;
  struct Content;
  explicit Data(std::shared_ptr<const Content> content) : content_(std::move(content)) {}

  std::shared_ptr<const Content> content_;
};

}  // namespace svmip
