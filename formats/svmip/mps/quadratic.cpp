#include "svmip/mps/quadratic.hpp"

namespace svmip {

void MpsQuadratic::read_line() {
  const std::vector<std::string_view>& words = context_.words;
  if (words.size() != 3 && words.size() != 5) context_.input.fail("expected COLUMN COLUMN VALUE");
  const ColumnId first = context_.late_column(words[0], Trait::UndeclaredColumn);
  for (std::size_t at = 1; at < words.size(); at += 2) {
    const auto [entry, added] =
        entries_.try_emplace({first, context_.late_column(words[at], Trait::UndeclaredColumn)}, 0);
    if (!added)
      context_.note(Trait::DuplicateEntry, fmt::format("{} times {}", words[0], words[at]));
    entry->second += context_.number(words[at + 1]);
  }
}

void MpsQuadratic::finish() {
  using enum QuadraticLayout;
  if (entries_.empty()) return;
  bool mirrored = false;
  bool symmetric = true;
  for (const auto& [place, value] : entries_) {
    const auto mirror = entries_.find({place.second, place.first});
    mirrored |= place.first != place.second && mirror != entries_.end();
    symmetric &= mirror != entries_.end() && mirror->second == value;
  }
  const bool full = layout_ == Qsection ? mirrored : layout_ != Quadobj;
  ModelBuilder& builder = context_.builder;
  if (layout_ == Qmatrix) builder.note(Trait::Qmatrix, line_);
  if (layout_ == Qsection) builder.note(Trait::Qsection, line_);
  if (full && !symmetric)
    builder.note(Trait::QmatrixAsymmetric, line_, layout_ == Qcmatrix ? "QCMATRIX" : "QMATRIX");
  if (!full && mirrored) builder.note(Trait::QuadobjBothTriangles, line_);
  for (const auto& [place, value] : entries_) {
    const double factor =
        (layout_ == Qcmatrix ? 2 : 1) * (full && place.first != place.second ? 0.5 : 1);
    const QuadraticTerm term{place.first, place.second, factor * value};
    row_ ? builder.add_quadratic(*row_, term) : builder.add_quadratic(term);
  }
}

}  // namespace svmip
