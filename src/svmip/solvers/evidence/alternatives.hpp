// Models whose optimum answers a question about another. Neither keeps names or integers.
#pragma once

#include "svmip/model/model.hpp"

namespace svmip {

/// Minimises how far the rows must stretch, by further columns after the model's own. The optimum
/// is positive exactly if the model is infeasible, and its multipliers are then a Farkas ray.
Model with_elastic_rows(const Model& model);

/// Whether these multipliers of the rows, or their negatives, bound that optimum well above 0.
bool is_farkas_ray(const Model& model, std::span<const double> point, std::span<const double> ray);

/// The elastic model with the model's own objective too, and a price on each unit of stretch. It is
/// a relaxation, whatever the price.
Model with_priced_rows(const Model& model, double price);

/// The conditions under which multipliers give a finite bound. They are infeasible exactly if the
/// model has a ray along which its objective falls.
Model dual_conditions(const Model& model);

}  // namespace svmip
