#pragma once

#include "svmip/solvers/coin/linear_program.hpp"
#include "svmip/solvers/evidence/certificate.hpp"

namespace svmip {

/// Clp's last point and duals.
Certificate certificate_of(const LinearProgram& program);

/// Gains about nine digits on the multipliers of an LP that `program` has solved. Clp minimises the
/// magnified errors of the reduced costs over the face that the clear ones select, and its duals
/// are the correction (Gleixner, Steffy and Wolter, 2016). False if it finds none.
bool refine(const Model& model, const LinearProgram& program, const Deadline& deadline,
            Certificate& certificate);

}  // namespace svmip
