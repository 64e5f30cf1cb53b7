#include "svmip/model/model.hpp"

#include <algorithm>

#include "svmip/base/hash.hpp"
#include "svmip/base/numeric.hpp"

namespace svmip {
namespace {

/// Sorts the entries from `start` on by key, sums those with equal keys and removes zeros.
template <typename Entry, typename Key>
void merge_entries(std::vector<Entry>& entries, std::size_t start, Key key) {
  const auto first = entries.begin() + static_cast<std::ptrdiff_t>(start);
  const auto before = [&](const Entry& a, const Entry& b) { return key(a) < key(b); };
  if (!std::is_sorted(first, entries.end(), before)) std::stable_sort(first, entries.end(), before);
  auto kept = first;
  for (auto next = first; next != entries.end();) {
    Entry sum = *next;
    for (++next; next != entries.end() && key(*next) == key(sum); ++next) sum.value += next->value;
    if (sum.value != 0) *kept++ = sum;
  }
  entries.erase(kept, entries.end());
}

std::uint64_t hash_name(std::string_view name) {
  std::uint64_t state = 1;
  for (const char c : name) state = mix(state, static_cast<unsigned char>(c));
  return state;
}

}  // namespace

ColumnId Model::add_column(Column column) {
  columns_.push_back(std::move(column));
  return column_at(columns_.size() - 1);
}

RowId Model::add_row(Row row, std::span<const Term> terms) {
  terms_.insert(terms_.end(), terms.begin(), terms.end());
  merge_entries(terms_, starts_.back(), [](const Term& term) { return term.column; });
  starts_.push_back(terms_.size());
  rows_.push_back(std::move(row));
  return row_at(rows_.size() - 1);
}

void Model::set_quadratic(std::vector<QuadraticTerm> terms) {
  for (QuadraticTerm& term : terms) {
    if (term.second < term.first) std::swap(term.first, term.second);
  }
  merge_entries(terms, 0, [](const QuadraticTerm& t) { return std::pair(t.first, t.second); });
  quadratic_ = std::move(terms);
}

void Model::add_indicator(Indicator indicator) {
  indicators_.insert(std::ranges::upper_bound(indicators_, indicator.row, {}, &Indicator::row),
                     indicator);
}

const Indicator* Model::indicator_of(RowId id) const {
  const auto found = std::ranges::lower_bound(indicators_, id, {}, &Indicator::row);
  return found != indicators_.end() && found->row == id ? &*found : nullptr;
}

std::size_t Model::integers() const {
  return static_cast<std::size_t>(std::ranges::count_if(columns_, &Column::is_integer));
}

std::string Model::kind() const {
  return std::string(integers() > 0 ? "MI" : "") + (quadratic_.empty() ? "LP" : "QP");
}

double Model::objective(std::span<const double> point) const {
  long double sum = header_.constant;
  for (std::size_t j = 0; j < columns_.size(); ++j) sum += columns_[j].cost * point[j];
  for (const QuadraticTerm& term : quadratic_) {
    const double product = term.value * point[index(term.first)] * point[index(term.second)];
    sum += term.first == term.second ? product / 2 : product;
  }
  return static_cast<double>(sum);
}

Interval Model::reach(std::span<const Term> terms) const {
  Interval sum{0, 0};
  for (const Term& term : terms) {
    const Column& of = column(term.column);
    sum.lower += term.value * (term.value > 0 ? of.lower : of.upper);
    sum.upper += term.value * (term.value > 0 ? of.upper : of.lower);
  }
  return sum;
}

std::unordered_map<std::string_view, ColumnId> Model::columns_by_name() const {
  std::unordered_map<std::string_view, ColumnId> ids(columns_.size());
  for (std::size_t j = 0; j < columns_.size(); ++j) ids.emplace(columns_[j].name, column_at(j));
  return ids;
}

Model Model::without_rows() const {
  Model copy;
  copy.header_ = header_;
  copy.columns_ = columns_;
  copy.quadratic_ = quadratic_;
  return copy;
}

void Model::minimise() {
  if (header_.sense == Sense::Minimise) return;
  header_.sense = Sense::Minimise;
  header_.constant = 0 - header_.constant;
  for (Column& column : columns_) column.cost = 0 - column.cost;
  for (QuadraticTerm& term : quadratic_) term.value = -term.value;
}

std::uint64_t Model::fingerprint() const {
  std::uint64_t sum = mix_number(header_.sense == Sense::Minimise ? 1 : 2, header_.constant);
  std::vector<std::uint64_t> names;
  for (const Column& column : columns_) {
    names.push_back(hash_name(column.name));
    std::uint64_t state = mix(names.back(), column.is_integer() ? 1 : 0);
    for (const double value : {column.lower, column.upper, column.cost}) {
      state = mix_number(state, value);
    }
    sum += state;
  }
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    std::uint64_t state =
        mix_number(mix_number(hash_name(rows_[i].name), rows_[i].lower), rows_[i].upper);
    for (const Term& term : terms(row_at(i)))
      state += mix_number(names[index(term.column)], term.value);
    if (const Indicator* indicator = indicator_of(row_at(i))) {
      state = mix_number(mix(state, names[index(indicator->binary)]), indicator->trigger);
    }
    sum += mix(state, 0);
  }
  for (const QuadraticTerm& term : quadratic_) {
    sum += mix_number(names[index(term.first)] + names[index(term.second)], term.value);
  }
  return sum;
}

}  // namespace svmip
