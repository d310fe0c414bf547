// The tuning constants of contacts.
#ifndef LAM_CONTACT_TUNING_H
#define LAM_CONTACT_TUNING_H

// Contacts are reused until their pair has moved this many skins. The idea is Erin Catto's, from Box2D.
#define LAM_REUSE 2.0
// At most this many old contacts are kept beside the new.
enum { MOST_OLD = 8 };
// A contact that a probe does not find again is kept until the pair has moved this many skins. A tip in a notch would
// otherwise lose each wall in turn, and rattle between them for ever.
#define KEEP (2.5 * LAM_REUSE)
// A pair is calm under this many skins a second.
#define CALM_SPEED 8.0
// The solver keeps the gaps of a calm pair's rows up to date, and they are written afresh after this many skins of
// travel.
#define ROW_REUSE 0.25
// A path that ends this many skins deep in a row is set back, so that what follows its body sees it stop.
#define SHOCK_DEPTH 2.0
// The default bounce threshold, in skins a second.
#define BOUNCE_SPEED 200.0
// A contact follows its curvatures for this much turning, and goes straight on from there.
#define MOST_ROLL 0.6
// An overlap of more than this many skins is eased out without velocity, by at least this many skins a second.
#define LAM_MOST_SINK 4.0
#define LAM_EASE_SPEED 600.0
// The least cosine between a solid normal and the solid side. Walls are open, though they lean a little.
#define LEAST_COSINE 0.1
// A pair that is passing turns solid no deeper than this many skins.
#define LAM_ONE_WAY_DEPTH 2.0
// Of the torque that would stop the rolling in one step: the share that is applied, and the share that is remembered.
// What is remembered holds a ball still on a slope.
#define APPLIED 0.6
#define REMEMBERED 0.15

#endif
