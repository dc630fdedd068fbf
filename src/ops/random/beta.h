#pragma once

#include "feedline/random.h"

namespace feedline {

/// A draw from the beta distribution. Both parameters are positive and finite.
double draw_beta(double alpha, double beta, RandomStream& random);

}  // namespace feedline
