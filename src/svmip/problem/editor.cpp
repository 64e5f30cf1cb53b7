#include "svmip/problem/editor.hpp"

#include <algorithm>

#include "svmip/modelfile/portable.hpp"
#include "svmip/problem/svm_model.hpp"

namespace svmip {
namespace {

void require_sound(const std::string& name, const Interval& bounds) {
  if (!is_safe_name(name, ModelFormat::Lp) || !is_safe_name(name, ModelFormat::Mps)) {
    throw InputError(
        "some solver would misread the name '{}'; use letters, digits and underscores, with a "
        "letter first, and nothing like an LP keyword or a number such as e1 or inf",
        excerpt(name));
  }
  if (!(bounds.lower <= bounds.upper && bounds.lower < kInfinity && bounds.upper > -kInfinity)) {
    throw InputError("'{}' has the bounds {:g} and {:g}, with no value between them; correct them",
                     name, bounds.lower, bounds.upper);
  }
}

}  // namespace

std::size_t ModelEditor::features() const { return generated_.problem().data().features(); }

const std::vector<ExampleId>& ModelEditor::examples() const {
  return generated_.problem().data().ids;
}

std::size_t ModelEditor::position(ExampleId example) const {
  const auto found = std::ranges::lower_bound(examples(), example);
  if (found == examples().end() || *found != example)
    throw InputError("the model has no example {}; take ids from examples()", number(example));
  return static_cast<std::size_t>(found - examples().begin());
}

double ModelEditor::label(ExampleId example) const {
  return generated_.problem().data().y[position(example)];
}

double ModelEditor::cost(ExampleId example) const {
  return generated_.problem().costs()[position(example)];
}

ColumnId ModelEditor::weight(std::size_t feature) const {
  if (!generated_.has_weights()) {
    throw InputError(
        "this model has no weights to constrain; use the linear kernel, and a formulation other "
        "than gsvm2 and gsvm2-rl");
  }
  if (feature >= features())
    throw InputError("there is no feature {}; they count from 0 to {}", feature, features() - 1);
  return generated_.weight(feature);
}

ColumnId ModelEditor::intercept() const { return generated_.intercept(); }

ColumnId ModelEditor::slack(ExampleId example) const {
  if (!generated_.problem().loss().has_slack)
    throw InputError(
        "a hard margin and the 0-1 loss have no slack to constrain; use the soft margin, with the "
        "hinge or the ramp loss");
  return generated_.slack(position(example));
}

ColumnId ModelEditor::outlier(ExampleId example) const {
  if (!generated_.problem().loss().is_capped()) {
    throw InputError(
        "only the ramp loss and the 0-1 loss have outliers to constrain; use a formulation such as "
        "milpsvm-rl, with "
        "the soft margin");
  }
  return generated_.outlier(position(example));
}

std::vector<Term> ModelEditor::margin(ExampleId example) const {
  return generated_.margin_terms(position(example));
}

void ModelEditor::require_column(ColumnId column) const {
  if (index(column) >= model_.columns().size())
    throw InputError("a column is not of this model; take each from this editor");
}

ColumnId ModelEditor::add_column(Column column) {
  require_sound(column.name, {column.lower, column.upper});
  if (!std::isfinite(column.cost))
    throw InputError("the cost of '{}' is not finite; correct it", column.name);
  return model_.add_column(std::move(column));
}

void ModelEditor::add_row(Row row, const std::vector<Term>& terms) {
  require_sound(row.name, {row.lower, row.upper});
  for (const Term& term : terms) {
    require_column(term.column);
    if (!std::isfinite(term.value))
      throw InputError("a coefficient in '{}' is not finite; correct it", row.name);
  }
  if (row.lower == -kInfinity && row.upper == kInfinity)
    throw InputError("row '{}' constrains nothing; give it a lower or an upper side", row.name);
  if (!row.is_ranged()) {
    model_.add_row(std::move(row), terms);
    return;
  }
  // The LP format has no ranged rows.
  model_.add_row({row.name + "_lo", row.lower, kInfinity}, terms);
  model_.add_row({row.name + "_up", -kInfinity, row.upper}, terms);
}

void ModelEditor::add_row_if(ColumnId binary, int trigger, Row row,
                             const std::vector<Term>& terms) {
  require_column(binary);
  if (!model_.column(binary).is_binary() || (trigger != 0 && trigger != 1)) {
    throw InputError(
        "row '{}' needs an integer column from 0 to 1 to switch it, and a trigger of 0 or 1",
        excerpt(row.name));
  }
  const std::size_t first = model_.rows().size();
  add_row(std::move(row), terms);
  for (std::size_t i = first; i < model_.rows().size(); ++i)
    model_.add_indicator({row_at(i), binary, trigger});
}

void ModelEditor::narrow(ColumnId column, const Interval& bounds) {
  require_column(column);
  Column& target = model_.column(column);
  require_sound(target.name, bounds);
  Interval both{target.lower, target.upper};
  both.narrow(bounds);
  require_sound(target.name, both);
  target.lower = both.lower;
  target.upper = both.upper;
}

}  // namespace svmip
