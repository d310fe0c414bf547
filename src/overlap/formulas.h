// The method's two formulas, for numbers of any type: doubles, or the solver's lanes.
//
// An excess, such as an overlap's area or its rate of growth, has the gradient g, and its coordinates have the inverse
// masses w. The change that removes it at the least cost in mass times change squared is w g times a push. These give
// the push, from the mass 1 / (g . w g) that the gradient meets.
#ifndef LAM_OVERLAP_FORMULAS_H
#define LAM_OVERLAP_FORMULAS_H

#define LAM_CORRECTION(excess, mass) (-(excess) * (mass))
// From the correction that would stop the growth.
#define LAM_BOUNCE(correction, restitution) ((1 + (restitution)) * (correction))

#endif
