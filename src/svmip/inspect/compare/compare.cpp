#include "svmip/inspect/compare/compare.hpp"

#include <algorithm>
#include <map>

#include "svmip/inspect/compare/matching.hpp"
#include "svmip/model/families.hpp"
#include "svmip/model/text.hpp"

namespace svmip {
namespace {

/// A linear or a quadratic term, by the columns of the second model.
struct Coefficient {
  std::pair<std::size_t, std::size_t> columns;  // The second is kUnmatched in a linear one.
  double value;
};

class Comparer {
 public:
  Comparer(const ModelFile& before, const ModelFile& after, const DiffOptions& options)
      : first_(before),
        second_(after),
        options_(options),
        families_{Families(before.model), Families(after.model)},
        found_(options.most) {
    match_models(first_, second_);
  }

  ModelDiff run() {
    compare_objectives();
    for_each_pair(Item::Column, &MatchedModel::column_partners, &Comparer::compare_columns);
    for_each_pair(Item::Row, &MatchedModel::row_partners, &Comparer::compare_rows);
    family_ = nullptr;
    compare_sets();
    return found_.take();
  }

 private:
  /// `describe` fills in the texts, and is called only for those that are listed.
  template <typename Describe>
  void add(Item item, Edit change, const std::string& name, Describe describe) {
    if (Difference* const listed =
            found_.add(item, change, name, family_ != nullptr ? *family_ : name))
      describe(*listed);
  }

  [[nodiscard]] bool same(double a, double b) const {
    return a == b || (std::isfinite(a - b) &&
                      std::abs(a - b) <= options_.tolerance * std::min(std::abs(a), std::abs(b)));
  }
  static bool same(std::string_view a, std::string_view b) { return a == b; }

  template <typename Value>
  void compare_part(Item item, const std::string& name, std::string_view part, const Value& before,
                    const Value& after, Edit change = Edit::Changed) {
    if (same(before, after)) return;
    add(item, change, name, [&](Difference& difference) {
      difference.part = part;
      difference.before = fmt::format("{}", before);
      difference.after = fmt::format("{}", after);
    });
  }

  void add_lone(Item item, const MatchedModel& side, const std::string& name,
                const std::string& text) {
    add(item, &side == &first_ ? Edit::Removed : Edit::Added, name, [&](Difference& difference) {
      (&side == &first_ ? difference.before : difference.after) = text;
    });
  }

  void for_each_pair(Item item, std::vector<std::size_t> MatchedModel::*partners,
                     void (Comparer::*compare_pair)(std::size_t, std::size_t)) {
    for (const MatchedModel* side : {&first_, &second_}) {
      const Model& model = side->model;
      for (std::size_t k = 0; k < (side->*partners).size(); ++k) {
        const std::size_t partner = (side->*partners)[k];
        const Families& families = families_[side == &first_ ? 0 : 1];
        family_ = &(item == Item::Row ? families.rows : families.columns).of(k).name;
        if (partner == kUnmatched && item == Item::Row) {
          add_lone(item, *side, side->rows[k].name, row_text(model, row_at(k), side->rows[k]));
        } else if (partner == kUnmatched) {
          add_lone(item, *side, model.columns()[k].name,
                   fmt::format("{}, cost {}", domain_text(model, column_at(k)),
                               model.columns()[k].cost));
        } else if (partner != kFormatOnly && side == &first_) {
          (this->*compare_pair)(k, partner);
        }
      }
    }
  }

  /// Where a column is in the second model. One that only the first has comes after them all.
  [[nodiscard]] std::size_t place_of(const MatchedModel& side, ColumnId id) const {
    if (&side == &second_) return index(id);
    const std::size_t partner = side.column_partners[index(id)];
    return partner < kFormatOnly ? partner : second_.model.columns().size() + index(id);
  }

  [[nodiscard]] const std::string& name_at(std::size_t place) const {
    const std::size_t count = second_.model.columns().size();
    return (place < count ? second_.model.columns()[place] : first_.model.columns()[place - count])
        .name;
  }

  [[nodiscard]] std::vector<Coefficient> coefficients(
      const MatchedModel& side, std::span<const Term> terms,
      std::span<const QuadraticTerm> quadratic) const {
    std::vector<Coefficient> all;
    all.reserve(terms.size() + quadratic.size());
    for (const Term& term : terms)
      all.push_back({{place_of(side, term.column), kUnmatched}, term.value});
    for (const QuadraticTerm& term : quadratic)
      all.push_back({std::minmax({place_of(side, term.first), place_of(side, term.second)}),
                     term.coefficient()});
    std::ranges::sort(all, {}, &Coefficient::columns);
    return all;
  }

  void compare_coefficients(const std::string& owner, const std::vector<Coefficient>& before,
                            const std::vector<Coefficient>& after) {
    for (auto a = before.begin(), b = after.begin(); a != before.end() || b != after.end();) {
      const bool in_first = a != before.end() && (b == after.end() || a->columns <= b->columns);
      const bool in_second = b != after.end() && (a == before.end() || b->columns <= a->columns);
      if (!in_first || !in_second || !same(a->value, b->value)) {
        const Edit change = !in_first ? Edit::Added : in_second ? Edit::Changed : Edit::Removed;
        add(Item::Coefficient, change, owner, [&](Difference& difference) {
          const auto [one, other] = (in_first ? a : b)->columns;
          difference.part =
              other == kUnmatched ? name_at(one) : name_at(one) + " * " + name_at(other);
          if (in_first) difference.before = fmt::format("{}", a->value);
          if (in_second) difference.after = fmt::format("{}", b->value);
        });
      }
      if (in_first) ++a;
      if (in_second) ++b;
    }
  }

  void compare_objectives() {
    const auto sense = [](const MatchedModel& side) {
      return std::string_view(side.model.header().sense == Sense::Minimise ? "minimise"
                                                                           : "maximise");
    };
    const std::string& name = second_.model.header().objective_name;
    compare_part(Item::Objective, name, "sense", sense(first_), sense(second_));
    compare_part(Item::Objective, name, "constant", first_.constant, second_.constant);
    compare_coefficients(name, coefficients(first_, {}, first_.model.quadratic()),
                         coefficients(second_, {}, second_.model.quadratic()));
  }

  void compare_columns(std::size_t j, std::size_t k) {
    const auto type = [](const Model& model, std::size_t at) {
      const std::string_view word =
          model.columns()[at].is_integer() ? "semi-integer" : "semi-continuous";
      const bool semi = model.semi_of(column_at(at)) != nullptr &&
                        effective_bounds(model, column_at(at)) != Interval{0, 0};
      return semi ? word : word.substr(5);
    };
    const Column& a = first_.model.columns()[j];
    const Column& b = second_.model.columns()[k];
    const Interval before = effective_bounds(first_.model, column_at(j));
    const Interval after = effective_bounds(second_.model, column_at(k));
    compare_part(Item::Column, a.name, "name", a.name, b.name, Edit::Renamed);
    compare_part(Item::Column, b.name, "type", type(first_.model, j), type(second_.model, k));
    compare_part(Item::Column, b.name, "lower", before.lower, after.lower);
    compare_part(Item::Column, b.name, "upper", before.upper, after.upper);
    compare_part(Item::Column, b.name, "cost", a.cost, b.cost);
  }

  void compare_rows(std::size_t i, std::size_t k) {
    const auto condition = [&](const MatchedModel& side, std::size_t at) {
      const Indicator* const indicator = side.model.indicator_of(row_at(at));
      return indicator == nullptr
                 ? "none"
                 : fmt::format("{} = {}", name_at(place_of(side, indicator->binary)),
                               indicator->trigger);
    };
    const auto terms = [&](const MatchedModel& side, std::size_t at) {
      return coefficients(side, side.model.terms(row_at(at)), side.model.quadratic(row_at(at)));
    };
    const Row& a = first_.rows[i];
    const Row& b = second_.rows[k];
    if (!first_.unnamed[i] && !second_.unnamed[k])
      compare_part(Item::Row, a.name, "name", a.name, b.name, Edit::Renamed);
    compare_part(Item::Row, b.name, "lower", a.lower, b.lower);
    compare_part(Item::Row, b.name, "upper", a.upper, b.upper);
    compare_part(Item::Row, b.name, "indicator", condition(first_, i), condition(second_, k));
    compare_coefficients(b.name, terms(first_, i), terms(second_, k));
  }

  /// A set is its type and its members, in order or in reverse under SOS2. Its name and weights
  /// mean no more.
  void compare_sets() {
    const auto content = [&](const MatchedModel& side, const OrderedSet& set) {
      std::vector<std::size_t> places;
      places.reserve(set.members.size());
      for (const Term& member : set.members) places.push_back(place_of(side, member.column));
      if (set.type == SosType::One) std::ranges::sort(places);
      if (!places.empty() && places.front() > places.back()) std::ranges::reverse(places);
      return std::pair(set.type, std::move(places));
    };
    std::multimap<std::pair<SosType, std::vector<std::size_t>>, const OrderedSet*> old;
    for (const OrderedSet& set : first_.model.sets()) old.emplace(content(first_, set), &set);
    std::map<std::string_view, const OrderedSet*> added;
    for (const OrderedSet& set : second_.model.sets()) {
      if (const auto found = old.find(content(second_, set)); found != old.end()) {
        old.erase(found);
      } else {
        added.emplace(set.name, &set);
      }
    }
    for (const auto& [key, set] : old) {
      if (const auto other = added.extract(set->name)) {
        compare_part(Item::Set, set->name, "members", set_text(first_.model, *set),
                     set_text(second_.model, *other.mapped()));
      } else {
        add_lone(Item::Set, first_, set->name, set_text(first_.model, *set));
      }
    }
    for (const auto& [name, set] : added)
      add_lone(Item::Set, second_, set->name, set_text(second_.model, *set));
  }

  MatchedModel first_;
  MatchedModel second_;
  const DiffOptions& options_;
  std::array<Families, 2> families_;
  const std::string* family_ = nullptr;  // Of what is being compared, if it has one.
  Differences found_;
};

}  // namespace

Difference* Differences::add(Item item, Edit change, const std::string& name,
                             const std::string& family) {
  Found& found = found_.try_emplace({item, change}, Found{{change, item}, {}}).first->second;
  const bool first = ++found.count.families[family] == 1;
  if (++found.count.count > most_ && !(first && most_ > 0)) return nullptr;
  return &found.listed.emplace_back(Difference{change, item, name, {}, {}, {}, family});
}

ModelDiff Differences::take() {
  ModelDiff result;
  for (auto& [kind, found] : found_) {
    result.counts.push_back(std::move(found.count));
    std::ranges::move(found.listed, std::back_inserter(result.differences));
  }
  return result;
}

ModelDiff compare(const ModelFile& before, const ModelFile& after, const DiffOptions& options) {
  return Comparer(before, after, options).run();
}

}  // namespace svmip
