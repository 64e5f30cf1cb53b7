#pragma once

#include "svmip/mps/context.hpp"

namespace svmip {

/// The BOUNDS section, and the defaults for what it leaves out.
class MpsBounds {
 public:
  explicit MpsBounds(MpsContext& context) : context_(context) {}

  void read_line();
  /// `lines` has the line of each column that COLUMNS declared.
  void finish(std::span<const std::size_t> lines);

 private:
  struct Given {
    bool lower = false;
    bool upper = false;
    bool semi = false;
    std::size_t line = 0;
  };

  void set(ColumnId id, const std::string& type, double value);
  void set_semi(ColumnId id, const std::string& type, std::optional<double> upper);

  MpsContext& context_;
  std::optional<std::string> first_set_;
  bool in_later_set_ = false;
  bool has_later_set_ = false;
  std::vector<Given> given_;
};

}  // namespace svmip
