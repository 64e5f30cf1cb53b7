#include "svmip/lp/writer.hpp"

#include <algorithm>
#include <utility>

#include "svmip/modelfile/model_file.hpp"

namespace svmip {
namespace {

class LpWriter {
 public:
  LpWriter(const Model& model, OutputFile& out) : model_(model), out_(out) {}

  void write() {
    objective();
    out_ << "Subject To\n";
    for (auto [role, heading] : {std::pair(RowRole::Ordinary, ""),
                                 {RowRole::UserCut, "User Cuts\n"},
                                 {RowRole::Lazy, "Lazy Constraints\n"},
                                 {RowRole::Lazy2, "Lazy Constraints 2\n"},
                                 {RowRole::Lazy3, "Lazy Constraints 3\n"}}) {
      for (std::size_t i = 0; i < model_.rows().size(); ++i) {
        if (model_.rows()[i].role != role) continue;
        out_ << std::exchange(heading, "");
        row(row_at(i));
      }
    }
    out_ << "Bounds\n";
    for (std::size_t j = 0; j < model_.columns().size(); ++j) bounds(column_at(j));
    section("Generals\n",
            [&](ColumnId id) { return model_.column(id).is_integer() && !zero_one(id); });
    section("Binaries\n", [&](ColumnId id) { return zero_one(id); });
    section("Semi-Continuous\n", [&](ColumnId id) { return model_.semi_of(id) != nullptr; });
    if (!model_.sets().empty()) out_ << "SOS\n";
    for (const OrderedSet& each : model_.sets()) set(each);
    out_ << "End\n";
  }

 private:
  [[nodiscard]] bool zero_one(ColumnId id) const {
    return model_.column(id).is_integer() && model_.stated_bounds(id) == Interval{0, 1};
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

  void quadratic(std::span<const QuadraticTerm> terms, double factor) {
    if (terms.empty()) return;
    out_ << "\n  + [";
    width_ = 0;
    for (const QuadraticTerm& entry : terms) {
      const std::string& first = model_.column(entry.first).name;
      // SCIP rejects "x ^ 2".
      term(
          factor * entry.coefficient(),
          first + (entry.first == entry.second ? " ^2" : " * " + model_.column(entry.second).name));
    }
    out_ << " ]";
  }

  void set(const OrderedSet& each) {
    out_ << " " << each.name << (each.type == SosType::One ? ": S1::\n" : ": S2::\n");
    for (const Term& member : each.members)
      out_ << "  " << model_.column(member.column).name << ":" << member.value << "\n";
  }

  void objective() {
    out_ << (model_.header().sense == Sense::Minimise ? "Minimize\n" : "Maximize\n");
    label(model_.header().objective_name);
    // Zero costs too: this declares every column, in order.
    for (const Column& column : model_.columns()) term(column.cost, column.name);
    quadratic(model_.quadratic(), 2);
    if (!model_.quadratic().empty()) out_ << " / 2";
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
    quadratic(model_.quadratic(id), 1);
    const bool upper = sides.upper < kInfinity;
    out_ << (sides.lower == sides.upper ? " = "
             : upper                    ? " <= "
                                        : " >= ")
         << std::clamp(upper ? sides.upper : sides.lower, -kInfiniteBound, kInfiniteBound) << "\n";
  }

  void bounds(ColumnId id) {
    const std::string& name = model_.column(id).name;
    const auto [lower, upper] = model_.stated_bounds(id);
    if (zero_one(id) || (lower == 0 && upper == kInfinity)) return;
    if (lower == upper) {
      out_ << " " << name << " = " << lower << "\n";
    } else if (upper < kInfinity) {
      out_ << " " << lower << " <= " << name << " <= " << upper << "\n";
    } else if (lower > -kInfinity) {
      out_ << " " << name << " >= " << lower << "\n";
    } else {
      out_ << " " << name << " free\n";
    }
  }

  template <typename Predicate>
  void section(std::string_view heading, Predicate belongs) {
    for (std::size_t j = 0; j < model_.columns().size(); ++j) {
      if (belongs(column_at(j)))
        out_ << std::exchange(heading, "") << " " << model_.columns()[j].name << "\n";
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
