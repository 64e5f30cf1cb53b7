#include "svmip/model/model.hpp"

#include <algorithm>
#include <utility>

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

std::vector<QuadraticTerm> in_order(std::vector<QuadraticTerm> terms) {
  for (QuadraticTerm& term : terms) {
    if (term.second < term.first) std::swap(term.first, term.second);
  }
  merge_entries(terms, 0, [](const QuadraticTerm& t) { return std::pair(t.first, t.second); });
  return terms;
}

/// In a list that is sorted by `key`. Null if there is none.
template <typename Entry, typename Id>
const Entry* entry_for(const std::vector<Entry>& entries, Id id, Id Entry::*key) {
  const auto found = std::ranges::lower_bound(entries, id, {}, key);
  return found != entries.end() && (*found).*key == id ? &*found : nullptr;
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
  quadratic_ = in_order(std::move(terms));
}

void Model::add_indicator(Indicator indicator) {
  indicators_.insert(std::ranges::upper_bound(indicators_, indicator.row, {}, &Indicator::row),
                     indicator);
}

void Model::add_quadratic(RowId row, std::vector<QuadraticTerm> terms) {
  terms = in_order(std::move(terms));
  if (terms.empty()) return;
  quadratic_rows_.insert(std::ranges::upper_bound(quadratic_rows_, row, {}, &QuadraticRow::row),
                         {row, std::move(terms)});
}

void Model::add_set(OrderedSet set) {
  std::ranges::stable_sort(set.members, {}, &Term::value);
  sets_.push_back(std::move(set));
}

void Model::make_semi(ColumnId id) {
  Column& semi = column(id);
  if (semi.lower > semi.upper || semi.lower == kInfinity || semi.upper == -kInfinity) {
    semi.lower = semi.upper = 0;
  } else if (semi.lower > 0 || semi.upper < 0) {
    semis_.insert(std::ranges::upper_bound(semis_, id, {}, &SemiColumn::column),
                  {id, std::exchange(semi.lower > 0 ? semi.lower : semi.upper, 0)});
  }
}

RowId Model::copy_row(const Model& from, RowId id, Row row) {
  const RowId copy = add_row(std::move(row), from.terms(id));
  if (const Indicator* indicator = from.indicator_of(id))
    add_indicator({copy, indicator->binary, indicator->trigger});
  add_quadratic(copy, {from.quadratic(id).begin(), from.quadratic(id).end()});
  return copy;
}

const Indicator* Model::indicator_of(RowId id) const {
  return entry_for(indicators_, id, &Indicator::row);
}

std::span<const QuadraticTerm> Model::quadratic(RowId id) const {
  const QuadraticRow* found = entry_for(quadratic_rows_, id, &QuadraticRow::row);
  return found == nullptr ? std::span<const QuadraticTerm>() : found->terms;
}

const SemiColumn* Model::semi_of(ColumnId id) const {
  return entry_for(semis_, id, &SemiColumn::column);
}

Interval Model::stated_bounds(ColumnId id) const {
  Interval bounds{column(id).lower, column(id).upper};
  if (const SemiColumn* semi = semi_of(id))
    (semi->threshold > 0 ? bounds.lower : bounds.upper) = semi->threshold;
  return bounds;
}

std::size_t Model::integers() const {
  return static_cast<std::size_t>(std::ranges::count_if(columns_, &Column::is_integer));
}

bool Model::is_discrete() const {
  return !sets_.empty() || !semis_.empty() || !indicators_.empty() || integers() > 0;
}

std::string Model::kind() const {
  const char* const rest = !quadratic_rows_.empty() ? "QCP" : quadratic_.empty() ? "LP" : "QP";
  return std::string(is_discrete() ? "MI" : "") + rest;
}

double Model::objective(std::span<const double> point) const {
  long double sum = header_.constant;
  for (std::size_t j = 0; j < columns_.size(); ++j) sum += columns_[j].cost * point[j];
  for (const QuadraticTerm& term : quadratic_) sum += term.at(point);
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
  copy.sets_ = sets_;
  copy.semis_ = semis_;
  return copy;
}

void Model::clear_objective() {
  header_.sense = Sense::Minimise;
  header_.constant = 0;
  for (Column& column : columns_) column.cost = 0;
  quadratic_.clear();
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
  const auto hash_of = [&](const QuadraticTerm& term) {
    return mix_number(names[index(term.first)] + names[index(term.second)], term.value);
  };
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    std::uint64_t state =
        mix_number(mix_number(hash_name(rows_[i].name), rows_[i].lower), rows_[i].upper);
    for (const Term& term : terms(row_at(i)))
      state += mix_number(names[index(term.column)], term.value);
    if (const Indicator* indicator = indicator_of(row_at(i))) {
      state = mix_number(mix(state, names[index(indicator->binary)]), indicator->trigger);
    }
    for (const QuadraticTerm& term : quadratic(row_at(i))) state += hash_of(term);
    sum += mix(state, 0);
  }
  for (const QuadraticTerm& term : quadratic_) sum += hash_of(term);
  for (const OrderedSet& set : sets_) {
    std::uint64_t state = mix(hash_name(set.name), static_cast<std::uint64_t>(set.type));
    for (const Term& member : set.members)
      state += mix_number(names[index(member.column)], member.value);
    sum += mix(state, 1);
  }
  for (const SemiColumn& semi : semis_)
    sum += mix(mix_number(names[index(semi.column)], semi.threshold), 2);
  return sum;
}

}  // namespace svmip
