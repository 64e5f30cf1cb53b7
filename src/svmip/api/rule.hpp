#pragma once

#include <memory>
#include <string>
#include <vector>

namespace svmip {

struct Classifier;

/// A trained classifier with its preprocessing. It never changes, and copies are cheap.
/// An example `x` has a value for each of feature_names(), in the data's own units.
class Rule {
 public:
  static Rule load(const std::string& path);
  /// Writes the file that "svmip predict" reads, whole or not at all.
  void save(const std::string& path) const;

  /// The label, as text.
  [[nodiscard]] std::string predict(const std::vector<double>& x) const;
  /// For two classes, above 0 means the positive one. For more, it is the winner's score.
  [[nodiscard]] double decision_value(const std::vector<double>& x) const;

  [[nodiscard]] std::vector<std::string> feature_names() const;
  /// In the data's own units. These two throw InputError for a kernel or more than two classes.
  [[nodiscard]] std::vector<double> weights() const;
  [[nodiscard]] double intercept() const;

 private:
  friend struct ApiAccess;
  explicit Rule(std::shared_ptr<const Classifier> classifier)
      : classifier_(std::move(classifier)) {}

  std::shared_ptr<const Classifier> classifier_;
};

}  // namespace svmip
