// The tuning constants of contacts.
#ifndef LAM_CONTACT_TUNING_H
#define LAM_CONTACT_TUNING_H

// Contacts are reused until their pair has moved this many skins. The idea is Erin Catto's, from Box2D.
#define LAM_REUSE 2.0
// Or this many, between parts that are jostled in a pile.
#define JOSTLED_REUSE 8.0
// A placed part whose box meets more than the first number of others is smothered if, of about that many, it is buried
// in the second. It is then paired with about the third number of those that are smothered too.
enum { MOST_NEIGHBOURS = 128, SMOTHERING = 32, SMOTHERED_PAIRS = 32 };
// The tables of pairs are made smaller once they have more than the first number, and are empty but for one in the
// second.
enum { LEAST_TRIMMED = 4096, SPARSE_PAIRS = 4 };
// At most this many old contacts are kept beside the new.
enum { MOST_OLD = 8 };
// A contact that a probe does not find again is kept until the pair has moved this many skins. A tip in a notch would
// otherwise lose each wall in turn, and rattle between them for ever.
#define KEEP (2.5 * LAM_REUSE)
// Faces get rows across a gap of this many times gravity times the step squared, up to this share of their size.
#define UNFORESEEN_FALL 1.5
#define MOST_RANGE 0.05
// The solver keeps the gaps of a calm pair's rows up to date, and they are written afresh after this many skins of
// travel.
#define ROW_REUSE 0.25
// A path that ends this many skins deep in a row is set back, so that what follows its body sees it stop.
#define SHOCK_DEPTH 2.0
// Two convex bodies in a large pile may overlap by this many times their usual limit.
#define PILED_LIMIT 3.0
// The default bounce threshold, in skins a second.
#define BOUNCE_SPEED 200.0
// A contact of corners and faces follows them for this much turning, and goes straight on from there.
#define MOST_ROLL 0.6
// A row between arcs turns from sub-step to sub-step if it turns this much in the step. A straight one loses 2 pi times
// its turn of the energy in each lap, and only a hollow can hold a body for lap after lap.
#define LEAST_TURN 0.05
#define LEAST_HOLLOW_TURN 0.004
// Such a row must be closed to within this many skins at the start of the step.
#define CURVE_REACH 3.0
// The least cosine between two contacts' normals at one pose, for them to be of one curve.
#define SAME_CURVE 0.9
// Two contacts show the curve between them if they are this many skins apart.
#define LEAST_SPAN 10.0
enum { MOST_FORERUNNERS = 4 };
// An overlap of more than this many skins is eased out without velocity, by at least this many skins a second.
#define MOST_SINK 4.0
#define LAM_EASE_SPEED 600.0
// After its bodies have ridden, it is eased by at most this share of the depth that its spring takes, in a step.
#define GENTLE_EASE 0.125
// Or by this many times its depth a second; the second number for a body that is buried in fixed ones.
#define EASE_RATE 20.0
#define ESCAPE_RATE 3.0
// One that was born overlapping is eased out to this many, and what its load needs.
#define EASED_SINK 0.2
// The least cosine between a solid normal and the solid side. Walls are open, though they lean a little.
#define LEAST_COSINE 0.1
// A pair that is passing turns solid no deeper than this many skins.
#define LAM_ONE_WAY_DEPTH 2.0
// Of the torque that would stop the rolling in one step: the share that is applied, and the share that is remembered.
// What is remembered holds a ball still on a slope.
#define APPLIED 0.6
#define REMEMBERED 0.15

#endif
