// Random mechanisms, and the measures that hold them to the laws of mechanics.
//
// Every number that goes in or comes out of a `mechanism` is in metres, kilograms and seconds, whatever units its world
// is in. Gravity is 10, and nothing sleeps. A link is about half a metre long, and has a mass of 1.
#ifndef LAM_TESTS_MECHANISM_H
#define LAM_TESTS_MECHANISM_H

#include "support/stage.h"

// How far a joint is from what it should hold, in its world's units. What a spring or a motor governs has no error.
typedef struct joint_error {
  double gap;         // Between the anchors, off the axis, or from a rod's length.
  double twist;       // Of a weld or a prismatic joint.
  double past_length; // Beyond a limit on a translation or a length.
  double past_angle;  // Beyond a limit on an angle.
} joint_error;

joint_error measure_joint(lam_world *world, lam_joint joint);

enum { MECHANISM_BODIES = 1024, MECHANISM_JOINTS = 2048, MECHANISM_DRIVES = 2 };

#define MECHANISM_GRAVITY 10.0

// What a metre, a kilogram and a second are in a world's numbers.
typedef struct world_units {
  double length, mass, time;
} world_units;

typedef struct mechanism {
  stage s;
  world_units units;
  test_random random;
  double dt;
  bool weight_as_force; // The world has no gravity, and each step applies the weights.

  // Written by the builders. The load, if there is one, is the last body.
  int body_count, joint_count, drive_count;
  lam_body bodies[MECHANISM_BODIES]; // The dynamic ones.
  lam_joint joints[MECHANISM_JOINTS];
  lam_joint drives[MECHANISM_DRIVES]; // Those that mechanism_drive gives a motor.
  double size;                        // The length of a chain, a beam, a span or a crank, or a wheel's radius.
  double fall;                        // About how far its weight can descend.
  bool springy;                       // Springs store energy that is not counted.

  // The record of its steps. The stake is the energy in play: the kinetic energy at the start, the weight times
  // `fall`, and what has passed through the motors.
  double time, stake;
  double start_energy, least_energy, work; // The energies are net of the motors' work.
  double gain;                             // The most energy above that of the start, as a share of the stake.
  double regain;                           // The same, above the least that it had had until then.
  joint_error worst;
} mechanism;

typedef void mechanism_builder(mechanism *m);

// An empty world. The seed also picks `dt`, going round rates from 30 to 1,000 Hz. Failures name both.
void mechanism_open(mechanism *m, const char *name, int seed);
void mechanism_open_in(mechanism *m, const char *name, int seed, world_units units);
void mechanism_close(mechanism *m);
void mechanism_apply_weight_as_force(mechanism *m);

// Uniform, and uniform in its logarithm. An expression must draw only once, as C leaves the order of operands open.
double mechanism_between(mechanism *m, double low, double high);
double mechanism_ratio(mechanism *m, double low, double high);

// Places are in the stage's frame. A zeroed first body is the fixed world.
lam_body mechanism_box(mechanism *m, double width, double height, lam_vec2 at, double mass);
lam_body mechanism_disc(mechanism *m, double radius, lam_vec2 at, double mass);
void mechanism_wall(mechanism *m, double width, double height, lam_vec2 at);
lam_joint_def mechanism_joint(lam_joint_type type, lam_body first, lam_body second, lam_vec2 anchor);
lam_joint mechanism_join(mechanism *m, lam_joint_def def);
// Pins `count` links end to end, from `start` on the body `from`. Returns the last.
lam_body mechanism_links(mechanism *m, lam_body from, lam_vec2 start, lam_vec2 stride, int count);
// Pins planks along an arc that leaves (0, 0) at `dip` radians below the level. Returns its far end.
lam_vec2 mechanism_deck(mechanism *m, int planks, double dip);
// Knots half a metre apart hang from their top row by rods or ropes. Returns one in the bottom row.
lam_body mechanism_mesh(mechanism *m, int columns, int rows, bool ropes);
// Runs the motors of `drives`.
void mechanism_drive(mechanism *m, double speed, double strength);

// A load of up to 500 planks is dropped on it.
void build_bridge(mechanism *m);
// These swing a load of up to 1,000 links. The loop is a ring of links at the end of a chain.
void build_chain(mechanism *m);
void build_rope(mechanism *m);
void build_loop(mechanism *m);
void build_net(mechanism *m);
// A chain whose load swings by a few degrees, which is not chaotic.
void build_plumb_line(mechanism *m);
// A level beam with a load at its tip, held by welds, locked limits, brakes, or a mixture.
void build_cantilever(mechanism *m);
// Pinned bars that make triangles, with a load in mid-span.
void build_truss(mechanism *m);
// It is thrown at a floor.
void build_ragdoll(mechanism *m);
// Each has a crank that can go right round, whose pin is the drive.
void build_four_bar(mechanism *m);
void build_slider_crank(mechanism *m);
// It stands on a slope, on sprung wheels with their brakes on. They are the drives, and the last body is the chassis.
void build_car(mechanism *m);
// Concave parts, with joints of every type, fall into a bin.
void build_assembly(mechanism *m);
// A few crates of unequal masses.
void build_stack(mechanism *m);

// These add to the record, and fail the test if a body's state is not finite.
void mechanism_step(mechanism *m, double dt);
void mechanism_run(mechanism *m, double seconds);

lam_body mechanism_load(const mechanism *m);
lam_vec2 mechanism_centre(mechanism *m, lam_body body);
double mechanism_mass(mechanism *m);
// Kinetic and potential.
double mechanism_energy(mechanism *m);
// Of any body: the speed of its centre, plus that which its spin gives at its radius of gyration.
double mechanism_top_speed(mechanism *m);
// The worst of each kind at present.
joint_error mechanism_error(mechanism *m);

// Over the whole record, no energy was gained, and joints and limits held.
void assert_lawful(mechanism *m);

#endif
