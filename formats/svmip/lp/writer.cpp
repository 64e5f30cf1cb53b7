#include "svmip/lp/writer.hpp"

#include <algorithm>

#include "svmip/modelfile/model_file.hpp"

namespace svmip {
namespace {

class LpWriter {
 public:
  LpWriter(const Model& model, OutputFile& out) : model_(model), out_(out) {}

  void write() {
    objective();
    out_ << "Subject To\n";
    for (std::size_t i = 0; i < model_.rows().size(); ++i) row(row_at(i));
    out_ << "Bounds\n";
    for (const Column& column : model_.columns()) bounds(column);
    section("Generals\n",
            [](const Column& column) { return column.is_integer() && !zero_one(column); });
    section("Binaries\n", zero_one);
    out_ << "End\n";
  }

 private:
  static bool zero_one(const Column& column) {
    return column.is_integer() && column.lower == 0 && column.upper == 1;
  }

  void label(const std::string& name) {
    out_ << " " << name << ":";
    width_ = name.size();
  }

  /// Lines wrap well short of the 255 characters that every reader takes.
  void term(double value, std::string_view text) {
    if (width_ + text.size() > 100) {
      out_ << "\n ";
      width_ = 0;
    }
    out_ << (value < 0 ? " - " : " + ") << std::abs(value) << " " << text;
    width_ += 28 + text.size();
  }

  void objective() {
    out_ << (model_.header().sense == Sense::Minimise ? "Minimize\n" : "Maximize\n");
    label(model_.header().objective_name);
    // Zero costs too: this declares every column, in order.
    for (const Column& column : model_.columns()) term(column.cost, column.name);
    if (!model_.quadratic().empty()) {
      out_ << "\n  + [";
      width_ = 0;
      for (const QuadraticTerm& entry : model_.quadratic()) {
        const std::string& first = model_.column(entry.first).name;
        if (entry.first == entry.second) {
          term(entry.value, first + " ^2");  // SCIP rejects "x ^ 2".
        } else {
          term(2 * entry.value, first + " * " + model_.column(entry.second).name);
        }
      }
      out_ << " ] / 2";
    }
    if (model_.header().constant != 0) term(model_.header().constant, "");
    out_ << "\n";
  }

  void row(RowId id) {
    const Row& sides = model_.row(id);
    label(sides.name);
    if (const Indicator* indicator = model_.indicator_of(id)) {
      out_ << " " << model_.column(indicator->binary).name
           << (indicator->trigger == 0 ? " = 0 ->" : " = 1 ->");
      width_ += model_.column(indicator->binary).name.size() + 8;
    }
    for (const Term& entry : model_.terms(id)) term(entry.value, model_.column(entry.column).name);
    if (model_.terms(id).empty()) term(0, model_.columns().front().name);  // GLPK needs a term.
    const bool upper = sides.upper < kInfinity;
    out_ << (sides.lower == sides.upper ? " = "
             : upper                    ? " <= "
                                        : " >= ")
         << std::clamp(upper ? sides.upper : sides.lower, -kInfiniteBound, kInfiniteBound) << "\n";
  }

  void bounds(const Column& column) {
    if (zero_one(column) || (column.lower == 0 && column.upper == kInfinity)) return;
    if (column.lower == column.upper) {
      out_ << " " << column.name << " = " << column.lower << "\n";
    } else if (column.upper < kInfinity) {
      out_ << " " << column.lower << " <= " << column.name << " <= " << column.upper << "\n";
    } else if (column.lower > -kInfinity) {
      out_ << " " << column.name << " >= " << column.lower << "\n";
    } else {
      out_ << " " << column.name << " free\n";
    }
  }

  template <typename Predicate>
  void section(std::string_view heading, Predicate belongs) {
    if (std::ranges::any_of(model_.columns(), belongs)) out_ << heading;
    for (const Column& column : model_.columns()) {
      if (belongs(column)) out_ << " " << column.name << "\n";
    }
  }

  const Model& model_;
  OutputFile& out_;
  std::size_t width_ = 0;  // At most this much is on the line.
};

}  // namespace

void write_lp(const Model& model, std::span<const std::string> comments, OutputFile& out) {
  for (const std::string& comment : comments) out << "\\ " << comment << "\n";
  out << "\\Problem name: " << model.header().name << "\n";
  LpWriter(model, out).write();
}

}  // namespace svmip
