#pragma once

#include <memory>

#include "svmip/api/frame.hpp"
#include "svmip/base/message.hpp"
#include "svmip/base/options.hpp"

namespace svmip {

/// Labelled examples, whose ids are their rows, from 1. It never changes, and copies are cheap.
class Data {
 public:
  /// Every value must be finite. `weights` is empty, or has one for each row. Of two labels, the
  /// greater is the positive class. The features are named x1, x2 and so on.
  Data(const std::vector<std::vector<double>>& rows, const std::vector<int>& labels,
       const std::vector<double>& weights = {}, Scaling scale = Scaling::Auto);
  /// The same from a view. A rule trained on sparse rows predicts on LIBSVM files.
  static Data from(const MatrixView& rows, std::span<const int> labels,
                   std::span<const double> weights = {}, Scaling scale = Scaling::Auto);
  /// The frame must have labels. They and its weights stand in for those of `columns`.
  static Data from_frame(const Frame& frame, const Columns& columns = {});
  /// Reads delimited text, LIBSVM or ARFF, which may be gzipped.
  static Data read(const std::string& path, const Columns& columns = {},
                   const ReadOptions& options = {});

  /// The same rows with another scaling and other class weights, which are as in Columns.
  [[nodiscard]] Data with(Scaling scale, const std::vector<std::string>& class_weight) const;

  [[nodiscard]] std::size_t size() const;
  /// A category has a feature for each level, such as "colour=red".
  [[nodiscard]] std::vector<std::string> feature_names() const;
  /// In ascending order of label. Of two, the second is the positive one.
  [[nodiscard]] std::vector<std::string> classes() const;
  /// What was read, in a few lines.
  [[nodiscard]] const std::vector<std::string>& summary() const;
  [[nodiscard]] const NoticeList& notices() const;

 private:
  friend struct ApiAccess;
  struct Content;
  explicit Data(std::shared_ptr<const Content> content) : content_(std::move(content)) {}

  std::shared_ptr<const Content> content_;
};

/// Writes simulated data as CSV: two Gaussian classes, and a cluster of mislabelled outliers.
void write_twonorm(const TwonormOptions& options, const std::string& path);

}  // namespace svmip
