// The tuning constants of the solver. Times are in grains, and lengths in skins.
#ifndef LAM_SOLVER_TUNING_H
#define LAM_SOLVER_TUNING_H

// The grain, in seconds, for steps from SHORT_STEP up to the most sub-steps. Other steps are taken for those of a world
// with a time scale of its own, and get a grain to suit: the very short have the usual number of sub-steps again.
#define USUAL_GRAIN (1.0 / 720)
#define SHORT_STEP (1.0 / 240)
enum { USUAL_SUBSTEPS = 12, MOST_SUBSTEPS = 24 };
// The grain shortens by at most this share of the time that passes, which lets springs unload as they stiffen.
#define STIFFENING (1.0 / 400)

// How long a row takes to close its error. It is also its damping over its stiffness, which settles a tall pile best.
// It keeps its usual time under a shorter grain, up to the second number, so that fine steps do not make errors
// violent.
#define RELAXATION 72.0
#define LONGEST_RELAXATION 1200.0
// The pace's patience runs out by this share of the time that passes, so that errors shrink faster than it does.
#define IMPATIENCE 0.25
// A stiffness in the pass, in masses for each grain squared: about the most that one pass keeps steady. A contact's
// mass is that which its normal meets. A joint's must not change as it turns, so it is the two bodies' reduced mass.
#define CONTACT_STIFFNESS 0.8
#define JOINT_STIFFNESS 0.3
// A contact starts a step in the pass with no more force than would sink it this far, or twice as far as it has sunk.
// One that it inherited, or had in a direct solve, would otherwise be a spring loaded from nowhere.
#define MOST_PRELOAD 8.0F
// A stiffness in a direct solve, where the mass is that of the whole island.
#define DIRECT_CONTACT_STIFFNESS 0.3
#define DIRECT_JOINT_STIFFNESS 2.0
// That mass is at most this many times the mass that it meets, or double precision would lose that mass.
#define HEAVIEST_ROW 1e8
// A direct solve draws a joint together by at most this many of its sizes in a relaxation.
#define MOST_RECOVERY 0.5
// The arcs of anchors are worked out again, up to so many times, if they add this share to the kinetic energy in a
// sub-step. A smooth motion's gains and losses are far smaller, and cancel.
#define CURVING_MARGIN 1e-4
// Or if an anchor would miss its arc by this share of its arm.
#define ARC_TOLERANCE 0.005
enum { ARC_ROUNDS = 3 };
// A jointed body that a blow spins by more than this in a sub-step is slowed, as the speed limit would slow it later.
#define FASTEST_TURN 0.85
// Geometric stiffness is explicit, and so loses no energy, up to this share of the inertia.
#define EXPLICIT_SHARE 0.5

// A row between arcs follows them for at most this turn in a sub-step, until it has opened this far; and its bow for
// this share of its span.
#define MOST_ARC_TURN 0.3F
#define MOST_ARC_GAP 30.0F
#define BOW_OVERRUN 1.25F

// Small islands are solved together until they have this many links. A large one is cut into at most so many strips.
enum { TASK_LINKS = 1000, MOST_STRIPS = 64 };
// An island of more bodies than this is a pile.
enum { LARGE_ISLAND = 64 };

// An island's contacts are solved directly once one has sunk this far, for each loop that braces it and one more.
#define OVERLOAD 0.2
// That is at once if it has a body this many times heavier than the contact's lighter one. Otherwise it waits until its
// contacts close and open by less than this in a relaxation.
#define HEAVY_RATIO 8.0
#define CALM_SPEED 4.0
// It is always so if a fall of this many relaxations would take one a skin deep in a sub-step.
#define LEAST_FALL 0.15
// Bodies mesh if their island has more than this many links for each.
enum { MESHING_LINKS = 6 };
// The cost of a factorisation follows the loops, so contacts are solved directly only in islands with this many at
// most, and so many bodies. Joints may have more, if the work is at most this many products of blocks for each body.
enum { MOST_LOOPS = 128, MOST_BODIES = 300, MOST_WORK = 24 };
// A bounce is worth a direct solve for this many bodies, and for more in step with the share of the energy that it
// returns, which is the square of the restitution.
enum { FEW_BODIES = 12 };
// So is any blow between such bodies that closes by more than this in a relaxation, if they are on the ground.
#define HARD_BLOW 20.0
// Newton steps for a system: in each sub-step, and besides for the whole step.
enum {
  NEWTON_STEPS = 24,
  SPARE_NEWTON_STEPS = 32,
  SPARE_BOUNCE_STEPS = 192,
  MOST_SEARCH_ROUNDS = 30,
  BOUND_ROUNDS = 6
};
// A point's bounded pull is aimed to within this angle. Across it, a row keeps at least the second share of its weight.
#define BOUND_TOLERANCE 0.01
#define LEAST_BOUND_SHARE 1e-12
// Guessed sides could go round in a circle, so every so many steps take the true ones.
enum { GUESSES = 8 };
// A row that is on the wrong side of a bound by less than this many of its sizes a grain counts as solved.
#define TOLERANCE 2e-8
// The size of a contact, for that. A skin is about this much thinner than its shape.
#define SKINS_ACROSS 200.0

// A row hits in the sub-step that would leave it this far open. At 0, or any round number, a drop from a round height
// would end exactly there, and rounding would choose which of a level body's feet bounces first.
#define HIT_GAP 0.0137F
// Rows that are within this gap hit along with it.
#define LEVEL_GAP 0.1F
// A blow passes through this many bodies in a sub-step.
enum { MOST_BOUNCE_ROUNDS = 32 };
// Rows that stop a blow or ease an overlap give way by this share.
#define BOUNCE_SOFTNESS 1e-5F
#define EASE_SOFTNESS 0.02F
// Rows that mend give way by this, so that they leave alone the stretch of a taut mechanism, which only a far larger
// move could close.
#define MEND_SOFTNESS 0.03F
// Easing must lessen what an island lacks by this share.
#define LEAST_RELIEF 0.005
// Between moving bodies, it takes this share of the correction in each round.
#define EASE_SHARE 0.25F
enum { EASE_ROUNDS = 4 };

#endif
