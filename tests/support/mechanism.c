// Building random mechanisms, and keeping the record of their steps.
#include "support/mechanism.h"

#include "support/props.h"

#include <float.h>

#define LINK 0.5
#define LINK_WIDTH 0.1

static const lam_body ground;

static lam_vec2 point(double x, double y) { return (lam_vec2){x, y}; }
static lam_vec2 scaled(lam_vec2 v, double by) { return point(by * v.x, by * v.y); }
static lam_vec2 along(lam_vec2 from, double times, lam_vec2 v) {
  return point(from.x + times * v.x, from.y + times * v.y);
}
static lam_vec2 between(lam_vec2 a, lam_vec2 b, double share) { return along(a, share, along(b, -1, a)); }
static double distance(lam_vec2 a, lam_vec2 b) { return hypot(b.x - a.x, b.y - a.y); }

// Measures

joint_error measure_joint(lam_world *world, lam_joint joint) {
  lam_joint_def def = lam_joint_settings(world, joint);
  lam_joint_reading now = lam_joint_read(world, joint);
  lam_vec2 apart = along(now.anchors[1], -1, now.anchors[0]);
  bool rigid_weld = def.type == LAM_WELD && def.spring.hertz == 0;
  joint_error error = {0};
  if (def.type == LAM_REVOLUTE || rigid_weld)
    error.gap = hypot(apart.x, apart.y);
  else if (def.type == LAM_PRISMATIC || def.type == LAM_WHEEL)
    error.gap = fabs(apart.x * now.axis.y - apart.y * now.axis.x);
  else if (def.type == LAM_DISTANCE && !def.limit.enabled && def.motor.strength == 0 && def.spring.hertz == 0)
    error.gap = fabs(now.translation - def.length);
  if (def.type == LAM_PRISMATIC || rigid_weld)
    error.twist = fabs(now.angle);
  if (def.limit.enabled) {
    double value = def.type == LAM_REVOLUTE ? now.angle : now.translation;
    double past = fmax(0, fmax(def.limit.lower - value, value - def.limit.upper));
    *(def.type == LAM_REVOLUTE ? &error.past_angle : &error.past_length) = past;
  }
  return error;
}

static joint_error worse_error(joint_error a, joint_error b) {
  return (joint_error){fmax(a.gap, b.gap), fmax(a.twist, b.twist), fmax(a.past_length, b.past_length),
                       fmax(a.past_angle, b.past_angle)};
}

joint_error mechanism_error(mechanism *m) {
  joint_error worst = {0};
  for (int i = 0; i < m->joint_count; i++)
    worst = worse_error(worst, measure_joint(m->s.world, m->joints[i]));
  worst.gap /= m->units.length;
  worst.past_length /= m->units.length;
  return worst;
}

static double unit_speed(const mechanism *m) { return m->units.length / m->units.time; }
static double unit_gravity(const mechanism *m) { return MECHANISM_GRAVITY * unit_speed(m) / m->units.time; }
static double unit_energy(const mechanism *m) { return m->units.mass * unit_speed(m) * unit_speed(m); }

lam_body mechanism_load(const mechanism *m) { return m->bodies[m->body_count - 1]; }

lam_vec2 mechanism_centre(mechanism *m, lam_body body) {
  return scaled(stage_centre(&m->s, body), 1 / m->units.length);
}

double mechanism_mass(mechanism *m) {
  double sum = 0;
  for (int i = 0; i < m->body_count; i++)
    sum += lam_body_mass(m->s.world, m->bodies[i]).mass;
  return sum / m->units.mass;
}

static double energy_under(mechanism *m, double gravity) {
  double sum = 0;
  for (int i = 0; i < m->body_count; i++) {
    lam_mass mass = lam_body_mass(m->s.world, m->bodies[i]);
    lam_vec2 v = lam_body_velocity(m->s.world, m->bodies[i]);
    double spin = lam_body_spin(m->s.world, m->bodies[i]), height = lam_body_centre(m->s.world, m->bodies[i]).y;
    sum += mass.mass * ((v.x * v.x + v.y * v.y) / 2 + gravity * height) + mass.inertia * spin * spin / 2;
  }
  return sum / unit_energy(m);
}

double mechanism_energy(mechanism *m) { return energy_under(m, unit_gravity(m)); }

double mechanism_top_speed(mechanism *m) {
  double top = 0;
  for (int i = 0; i < m->body_count; i++) {
    lam_mass mass = lam_body_mass(m->s.world, m->bodies[i]);
    double turning = fabs(stage_spin(&m->s, m->bodies[i])) * sqrt(mass.inertia / mass.mass);
    top = fmax(top, stage_speed(&m->s, m->bodies[i]) + turning);
  }
  return top / unit_speed(m);
}

// The reaction is a mean over the step, so this is exact when either it or the speed is steady.
static double work_since(mechanism *m, lam_joint drive, lam_joint_reading before) {
  lam_joint_reading now = lam_joint_read(m->s.world, drive);
  double pull = now.force.x * now.axis.x + now.force.y * now.axis.y;
  double work = now.type == LAM_DISTANCE ? pull * (now.translation - before.translation)
                                         : now.torque * (now.angle - before.angle);
  return lam_joint_settings(m->s.world, drive).motor.speed == 0 ? 0 : work / unit_energy(m);
}

static void apply_weights(mechanism *m) {
  for (int i = 0; i < m->body_count; i++) {
    double weight = lam_body_mass(m->s.world, m->bodies[i]).mass * unit_gravity(m);
    lam_body_apply_force(m->s.world, m->bodies[i], point(0, -weight));
  }
}

void mechanism_step(mechanism *m, double dt) {
  if (m->time == 0) {
    m->start_energy = m->least_energy = mechanism_energy(m);
    m->stake = energy_under(m, 0) + mechanism_mass(m) * MECHANISM_GRAVITY * m->fall;
    assert_true(m->stake > 0);
  }
  if (m->weight_as_force)
    apply_weights(m);
  lam_joint_reading before[MECHANISM_DRIVES] = {0};
  for (int i = 0; i < m->drive_count; i++)
    before[i] = lam_joint_read(m->s.world, m->drives[i]);
  lam_status status = lam_world_step(m->s.world, dt * m->units.time);
  assert_between(&m->s, status, LAM_OK, LAM_OK);
  m->time += dt;
  for (int i = 0; i < m->drive_count; i++) {
    double work = work_since(m, m->drives[i], before[i]);
    m->work += work;
    m->stake += fabs(work);
  }
  double energy = mechanism_energy(m) - m->work;
  assert_between(&m->s, energy, -DBL_MAX, DBL_MAX);
  m->least_energy = fmin(m->least_energy, energy);
  m->gain = fmax(m->gain, (energy - m->start_energy) / m->stake);
  m->regain = fmax(m->regain, (energy - m->least_energy) / m->stake);
  m->worst = worse_error(m->worst, mechanism_error(m));
}

void mechanism_run(mechanism *m, double seconds) {
  for (long i = lround(seconds / m->dt); i > 0; i--)
    mechanism_step(m, m->dt);
}

// Ideal joints would give 0 for each. The lengths are a tenth of a link's width, and the angles about a degree. What
// sinks in at a blow is lifted out again, so a little energy that was lost may come back.
void assert_lawful(mechanism *m) {
  assert_at_most(&m->s, m->gain, 0.01);
  if (!m->springy)
    assert_at_most(&m->s, m->regain, 0.05);
  assert_at_most(&m->s, m->worst.gap, 0.01);
  assert_at_most(&m->s, m->worst.past_length, 0.01);
  assert_at_most(&m->s, m->worst.twist, 0.02);
  assert_at_most(&m->s, m->worst.past_angle, 0.02);
}

// Worlds and their parts

void mechanism_open_in(mechanism *m, const char *name, int seed, world_units units) {
  static const int rates[] = {60, 30, 240, 1000, 60, 120};
  int rate = rates[seed % STAGE_COUNT(rates)];
  *m = (mechanism){.units = units, .random = {(uint64_t)seed}, .dt = 1.0 / rate};
  // Neighbouring seeds would otherwise start with related numbers.
  m->random.state = random_bits(&m->random);
  lam_world_def def = lam_world_defaults();
  def.gravity = point(0, -unit_gravity(m));
  def.sleep = false;
  m->s = stage_open(&def);
  stage_name(&m->s, "%s, seed %d at %d Hz", name, seed, rate);
}

void mechanism_open(mechanism *m, const char *name, int seed) {
  mechanism_open_in(m, name, seed, (world_units){1, 1, 1});
}

void mechanism_close(mechanism *m) { stage_close(&m->s); }

void mechanism_apply_weight_as_force(mechanism *m) {
  m->weight_as_force = true;
  lam_world_set_gravity(m->s.world, point(0, 0));
}

double mechanism_between(mechanism *m, double low, double high) { return random_between(&m->random, low, high); }
double mechanism_ratio(mechanism *m, double low, double high) {
  return low * pow(high / low, mechanism_between(m, 0, 1));
}
static int pick(mechanism *m, int low, int high) { return low + random_below(&m->random, high - low + 1); }

// The shape is in the world's units.
static lam_body add(mechanism *m, lam_shape *shape, lam_vec2 at, double angle, double mass) {
  assert_true(m->body_count < MECHANISM_BODIES);
  m->s.def.material.density = mass * m->units.mass / lam_shape_area(shape);
  at = scaled(at, m->units.length);
  return m->bodies[m->body_count++] = stage_add(&m->s, shape, at.x, at.y, angle);
}

static lam_shape *box(const mechanism *m, double width, double height) {
  return prop_box(width * m->units.length, height * m->units.length);
}

lam_body mechanism_box(mechanism *m, double width, double height, lam_vec2 at, double mass) {
  return add(m, box(m, width, height), at, 0, mass);
}

lam_body mechanism_disc(mechanism *m, double radius, lam_vec2 at, double mass) {
  return add(m, prop_disc(radius * m->units.length), at, 0, mass);
}

static lam_body bar(mechanism *m, lam_vec2 from, lam_vec2 to, double mass) {
  return add(m, box(m, distance(from, to), LINK_WIDTH), between(from, to, 0.5), lam_angle_of(along(to, -1, from)),
             mass);
}

void mechanism_wall(mechanism *m, double width, double height, lam_vec2 at) {
  lam_filter filter = m->s.def.filter;
  m->s.def.filter.group = 0;
  stage_fix(&m->s, box(m, width, height), at.x * m->units.length, at.y * m->units.length, 0);
  m->s.def.filter = filter;
}

// The bodies that follow pass through each other.
static void let_parts_cross(mechanism *m) { m->s.def.filter.group = -1; }

static void launch(mechanism *m, lam_body body, lam_vec2 velocity, double spin) {
  stage_throw(&m->s, body, velocity.x * unit_speed(m), velocity.y * unit_speed(m), spin / m->units.time);
}

lam_joint_def mechanism_joint(lam_joint_type type, lam_body first, lam_body second, lam_vec2 anchor) {
  lam_joint_def def = lam_joint_defaults(type);
  def.bodies[0] = first;
  def.bodies[1] = second;
  def.anchor = anchor;
  return def;
}

static lam_motor motor_in_units(const mechanism *m, lam_joint_type type, lam_motor motor) {
  double length = type == LAM_PRISMATIC || type == LAM_DISTANCE ? m->units.length : 1;
  return (lam_motor){motor.speed * length / m->units.time, motor.strength * unit_energy(m) / length};
}

lam_joint mechanism_join(mechanism *m, lam_joint_def def) {
  assert_true(m->joint_count < MECHANISM_JOINTS);
  double length = def.type == LAM_REVOLUTE ? 1 : m->units.length;
  def.anchor = lam_pose_to_world(m->s.frame, scaled(def.anchor, m->units.length));
  def.second_anchor = lam_pose_to_world(m->s.frame, scaled(def.second_anchor, m->units.length));
  def.axis = lam_pose_to_world((lam_pose){.angle = m->s.frame.angle}, def.axis);
  def.limit.lower *= length;
  def.limit.upper *= length;
  def.motor = motor_in_units(m, def.type, def.motor);
  def.spring.hertz /= m->units.time;
  def.max_force *= unit_energy(m) / m->units.length;
  lam_joint joint = lam_joint_create(m->s.world, &def);
  assert_true(lam_joint_exists(m->s.world, joint));
  return m->joints[m->joint_count++] = joint;
}

void mechanism_drive(mechanism *m, double speed, double strength) {
  assert_true(m->drive_count > 0);
  for (int i = 0; i < m->drive_count; i++) {
    lam_joint_type type = lam_joint_read(m->s.world, m->drives[i]).type;
    lam_joint_set_motor(m->s.world, m->drives[i], motor_in_units(m, type, (lam_motor){speed, strength}));
  }
}

static lam_joint pin(mechanism *m, lam_body first, lam_body second, lam_vec2 at) {
  return mechanism_join(m, mechanism_joint(LAM_REVOLUTE, first, second, at));
}

static void tie(mechanism *m, lam_body first, lam_vec2 from, lam_body second, lam_vec2 to, bool rope) {
  lam_joint_def def = mechanism_joint(LAM_DISTANCE, first, second, from);
  def.second_anchor = to;
  def.limit = (lam_limit){rope, 0, distance(from, to)};
  mechanism_join(m, def);
}

static lam_body pinned_bar(mechanism *m, lam_body on, lam_vec2 from, lam_vec2 to, double mass) {
  lam_body body = bar(m, from, to, mass);
  pin(m, on, body, from);
  return body;
}

static void hang_load(mechanism *m, lam_body on, lam_vec2 at, double heaviest) {
  pin(m, on, mechanism_disc(m, 0.3, at, mechanism_ratio(m, 1, heaviest)), at);
}

lam_body mechanism_links(mechanism *m, lam_body from, lam_vec2 start, lam_vec2 stride, int count) {
  for (int i = 0; i < count; i++)
    from = pinned_bar(m, from, along(start, i, stride), along(start, i + 1, stride), 1);
  return from;
}

lam_vec2 mechanism_deck(mechanism *m, int planks, double dip) {
  lam_vec2 end = {0, 0};
  lam_body last = ground;
  for (int i = 0; i < planks; i++) {
    lam_vec2 start = end;
    end = along(start, LINK, lam_direction(dip * (2.0 * i / (planks - 1) - 1)));
    last = pinned_bar(m, last, start, end, 1);
  }
  pin(m, ground, last, end);
  m->size = end.x;
  return end;
}

lam_body mechanism_mesh(mechanism *m, int columns, int rows, bool ropes) {
  let_parts_cross(m);
  for (int i = 0; i < columns * rows; i++) {
    int column = i % columns, row = i / columns;
    lam_vec2 at = {LINK * column, -LINK * row};
    lam_body knot = mechanism_disc(m, 0.1, at, 1);
    tie(m, row ? m->bodies[m->body_count - 1 - columns] : ground, point(at.x, at.y + LINK), knot, at, ropes);
    if (column)
      tie(m, m->bodies[m->body_count - 2], point(at.x - LINK, at.y), knot, at, ropes);
  }
  m->size = LINK * rows;
  m->fall = LINK;
  return m->bodies[m->body_count - pick(m, 1, columns)];
}

// Builders

void build_bridge(mechanism *m) {
  int planks = pick(m, 8, 24);
  double dip = pick(m, 0, 2) ? mechanism_between(m, 0.1, 0.7) : 0;
  lam_vec2 end = mechanism_deck(m, planks, dip);
  lam_vec2 at = {end.x * mechanism_between(m, 0.3, 0.7), 0};
  at.y = mechanism_between(m, 1, 3.5);
  double mass = mechanism_ratio(m, 2, 500);
  if (pick(m, 0, 2))
    add(m, box(m, 0.9, 0.7), at, mechanism_between(m, -0.5, 0.5), mass);
  else
    mechanism_disc(m, 0.45, at, mass);
  m->fall = at.y;
  // A straight deck can bear a load only by stretching, however stiff it is.
  m->springy = dip == 0;
}

// One link of a line of `count`, which starts `turn` radians from hanging straight down.
static lam_vec2 begin_line(mechanism *m, int count, double turn) {
  let_parts_cross(m);
  m->size = LINK * count;
  m->fall = m->size * (1 - lam_direction(turn).x);
  return scaled(lam_direction(turn - STAGE_PI / 2), LINK);
}

static void hang_chain(mechanism *m, int count, double turn) {
  lam_vec2 stride = begin_line(m, count, turn);
  hang_load(m, mechanism_links(m, ground, point(0, 0), stride, count), scaled(stride, count), 1000);
}

void build_chain(mechanism *m) {
  int count = pick(m, 4, 14);
  hang_chain(m, count, mechanism_between(m, 0.5, 2.2));
}

void build_plumb_line(mechanism *m) {
  int count = pick(m, 4, 8);
  hang_chain(m, count, mechanism_between(m, 0.05, 0.1));
  m->fall = LINK;
}

void build_rope(mechanism *m) {
  int count = pick(m, 4, 14);
  lam_vec2 stride = begin_line(m, count, mechanism_between(m, 0.5, 2.2));
  lam_body last = ground;
  for (int i = 1; i <= count; i++) {
    lam_body bead = mechanism_disc(m, 0.1, scaled(stride, i), i < count ? 1 : mechanism_ratio(m, 1, 1000));
    tie(m, last, scaled(stride, i - 1), bead, scaled(stride, i), true);
    last = bead;
  }
}

void build_loop(mechanism *m) {
  int count = pick(m, 2, 7), sides = pick(m, 3, 8);
  lam_vec2 stride = begin_line(m, count, mechanism_between(m, 0.8, 2));
  lam_vec2 top = scaled(stride, count), end = top, bottom = top;
  lam_body holder = mechanism_links(m, ground, point(0, 0), stride, count), last = holder, lowest = holder;
  for (int i = 0; i < sides; i++) {
    lam_vec2 start = end;
    end = along(start, LINK, lam_direction(STAGE_PI * ((2.0 * i + 1) / sides - 1)));
    last = pinned_bar(m, last, start, end, 1);
    if (i == (sides - 1) / 2) {
      lowest = last;
      bottom = end;
    }
  }
  pin(m, last, holder, top);
  hang_load(m, lowest, bottom, 1000);
  m->fall += LINK;
}

void build_net(mechanism *m) {
  int columns = pick(m, 2, 5), rows = pick(m, 2, 4);
  lam_body knot = mechanism_mesh(m, columns, rows, pick(m, 0, 1));
  hang_load(m, knot, mechanism_centre(m, knot), 1000);
  launch(m, mechanism_load(m), point(mechanism_between(m, 1, 4), 0), 0);
}

void build_cantilever(mechanism *m) {
  enum { WELD, LOCKED_PIN, LOCKED_SLIDE, BRAKE, MIXTURE };
  int count = pick(m, 2, 12), style = pick(m, WELD, MIXTURE);
  double piece = mechanism_between(m, 0.4, 1), load = mechanism_ratio(m, 1, 300);
  m->size = piece * count;
  m->fall = LINK;
  lam_body last = ground;
  for (int i = 0; i <= count; i++) {
    lam_vec2 root = {piece * i, 0};
    lam_body body = i < count ? bar(m, root, point(root.x + piece, 0), 1)
                              : mechanism_disc(m, mechanism_ratio(m, 0.04, 0.3), root, load);
    int hold = style == MIXTURE ? pick(m, WELD, BRAKE) : style;
    lam_joint_type type = hold == WELD ? LAM_WELD : hold == LOCKED_SLIDE ? LAM_PRISMATIC : LAM_REVOLUTE;
    lam_joint_def def = mechanism_joint(type, last, body, root);
    def.axis = point(0, 1);
    def.limit.enabled = hold == LOCKED_PIN || hold == LOCKED_SLIDE;
    // A load that comes on at once can double the moment at the root. The brakes bear five times it.
    def.motor.strength = hold == BRAKE ? 5 * (load + count) * MECHANISM_GRAVITY * m->size : 0;
    mechanism_join(m, def);
    last = body;
  }
}

// The nodes zigzag between the two chords, and each has a bar to the two before it.
void build_truss(mechanism *m) {
  enum { MOST_BAYS = 6 };
  int bays = pick(m, 2, MOST_BAYS), last = 2 * bays;
  double height = mechanism_between(m, 0.6, 1.2);
  lam_vec2 nodes[2 * MOST_BAYS + 1];
  lam_body holders[2 * MOST_BAYS + 1] = {0};
  let_parts_cross(m);
  for (int i = 0; i <= last; i++) {
    nodes[i] = point(0.5 * i, i % 2 * height);
    if (i > 0)
      holders[i] = pinned_bar(m, holders[i - 1], nodes[i - 1], nodes[i], 1);
    if (i > 1)
      pin(m, holders[i], pinned_bar(m, holders[i - 2], nodes[i - 2], nodes[i], 1), nodes[i]);
  }
  // The far end is on a pin, or on a roller.
  lam_joint_def def = mechanism_joint(pick(m, 0, 1) ? LAM_REVOLUTE : LAM_WHEEL, ground, holders[last], nodes[last]);
  def.axis = point(1, 0);
  def.spring.hertz = 0;
  mechanism_join(m, def);
  hang_load(m, holders[bays], nodes[bays], 1000);
  m->size = bays;
  m->fall = LINK;
}

static lam_body limb(mechanism *m, lam_body on, lam_vec2 from, lam_vec2 to, double mass) {
  lam_joint_def def = mechanism_joint(LAM_REVOLUTE, on, bar(m, from, to, mass), from);
  def.limit.enabled = true;
  def.limit.lower = -mechanism_between(m, 0, 1.2);
  def.limit.upper = mechanism_between(m, 0.1, 1.2);
  mechanism_join(m, def);
  return def.bodies[1];
}

void build_ragdoll(mechanism *m) {
  mechanism_wall(m, 100, 2, point(0, -1));
  let_parts_cross(m);
  m->fall = mechanism_between(m, 1.5, 4);
  lam_vec2 hip = {0, m->fall}, neck = {0, m->fall + 0.6};
  lam_body trunk = mechanism_box(m, 0.3, 0.6, between(hip, neck, 0.5), mechanism_ratio(m, 5, 200));
  limb(m, trunk, neck, point(0, neck.y + 0.25), 2);
  for (int i = 0; i < 4; i++) {
    lam_vec2 root = i < 2 ? hip : neck, way = lam_direction(mechanism_between(m, -2.6, -0.5));
    lam_body upper = limb(m, trunk, root, along(root, 0.4, way), 2);
    limb(m, upper, along(root, 0.4, way), along(root, 0.8, way), 1);
  }
  double speed = mechanism_between(m, -6, 6);
  launch(m, trunk, point(speed, -2), mechanism_between(m, -8, 8));
}

// A crank with a flywheel, pinned to the world at the origin. Returns its tip.
static lam_vec2 add_crank(mechanism *m) {
  let_parts_cross(m);
  m->size = m->fall = mechanism_between(m, 0.3, 0.7);
  lam_body wheel = mechanism_disc(m, m->size, point(0, 0), mechanism_between(m, 4, 10));
  m->drives[m->drive_count++] = pin(m, ground, wheel, point(0, 0));
  return scaled(lam_direction(mechanism_between(m, 0, 1)), m->size);
}

// The crank is the shortest bar, and the other two never come into line.
void build_four_bar(mechanism *m) {
  lam_vec2 tip = add_crank(m), pivot = {mechanism_between(m, 1.8, 2.1), 0};
  double coupler = mechanism_between(m, 1.8, 2.2), rocker = mechanism_between(m, 1.4, 1.8);
  double diagonal = distance(tip, pivot);
  double forward = (coupler * coupler - rocker * rocker + diagonal * diagonal) / (2 * diagonal);
  lam_vec2 way = scaled(along(pivot, -1, tip), 1 / diagonal);
  lam_vec2 knee = along(along(tip, forward, way), sqrt(coupler * coupler - forward * forward), point(-way.y, way.x));
  lam_body crank = m->bodies[m->body_count - 1], arm = pinned_bar(m, ground, pivot, knee, 1);
  pin(m, arm, pinned_bar(m, crank, tip, knee, mechanism_ratio(m, 1, 300)), knee);
}

void build_slider_crank(mechanism *m) {
  lam_vec2 tip = add_crank(m), head = {0, m->size * mechanism_between(m, 3, 4.5)};
  lam_body rod = pinned_bar(m, m->bodies[m->body_count - 1], tip, head, 1);
  lam_body piston = mechanism_box(m, 0.4, 0.5, head, mechanism_ratio(m, 1, 300));
  pin(m, rod, piston, head);
  lam_joint_def def = mechanism_joint(LAM_PRISMATIC, ground, piston, head);
  def.axis = point(0, 1);
  mechanism_join(m, def);
}

// A heavy one rests on the limits of its suspension.
void build_car(mechanism *m) {
  m->s.frame.angle = mechanism_between(m, -0.35, 0.35);
  m->s.def.material.friction = 1;
  mechanism_wall(m, 100, 2, point(0, -1));
  double radius = m->size = mechanism_between(m, 0.15, 0.4), hertz = mechanism_between(m, 2, 6);
  lam_vec2 hubs[2] = {{-1.1, radius}, {1.1, radius}};
  lam_body wheels[2];
  for (int i = 0; i < 2; i++)
    wheels[i] = mechanism_disc(m, radius, hubs[i], 1);
  lam_body chassis = mechanism_box(m, 2.8, 0.3, point(0, radius + 0.3), mechanism_ratio(m, 5, 1000));
  for (int i = 0; i < 2; i++) {
    lam_joint_def def = mechanism_joint(LAM_WHEEL, chassis, wheels[i], hubs[i]);
    def.spring.hertz = hertz;
    def.limit = (lam_limit){true, -0.1, 0.1};
    m->drives[m->drive_count++] = mechanism_join(m, def);
  }
  mechanism_drive(m, 0, 5 * mechanism_mass(m) * MECHANISM_GRAVITY * radius);
  m->fall = LINK;
  m->springy = true;
}

// It is met as it stands, its spring is slack, and its motor is a brake.
static void join_passively(mechanism *m, lam_joint_type type, lam_body first, lam_body second) {
  lam_vec2 from = mechanism_centre(m, first), to = mechanism_centre(m, second);
  lam_joint_def def = mechanism_joint(type, first, second, between(from, to, mechanism_between(m, 0, 0.7)));
  bool slides = type == LAM_PRISMATIC || type == LAM_WHEEL, whole = type == LAM_WELD || type == LAM_TARGET;
  def.second_anchor = to;
  def.axis = lam_direction(mechanism_between(m, 0, STAGE_PI));
  def.collide = pick(m, 0, 1);
  if (slides || (type != LAM_MOTOR && !whole && pick(m, 0, 1))) {
    double now = type == LAM_DISTANCE ? distance(def.anchor, to) : 0, play = mechanism_between(m, 0, 0.3);
    def.limit = (lam_limit){true, now - play, now + play};
  }
  if (type == LAM_MOTOR || (!whole && !pick(m, 0, 3)))
    def.motor.strength = mechanism_ratio(m, 1, 100);
  if (type == LAM_MOTOR || type == LAM_TARGET)
    def.max_force = mechanism_ratio(m, 5, 200);
  if (!pick(m, 0, 3))
    def.spring = (lam_spring){mechanism_between(m, 1, 5), 0.5, 0};
  m->springy |= def.spring.hertz > 0;
  mechanism_join(m, def);
}

void build_assembly(mechanism *m) {
  static const int kinds[] = {PROP_ELL, PROP_STAR, PROP_HOOK, PROP_FRAME};
  enum { COLUMNS = 3 };
  mechanism_wall(m, 12, 2, point(0, -1));
  for (int side = -1; side <= 1; side += 2)
    mechanism_wall(m, 2, 20, point(4.5 * side, 10));
  int count = pick(m, 8, 11), turn = pick(m, LAM_REVOLUTE, LAM_TARGET);
  for (int i = 0; i < count; i++) {
    int column = i % COLUMNS, row = i / COLUMNS, kind = kinds[pick(m, 0, STAGE_COUNT(kinds) - 1)];
    double size = mechanism_between(m, 0.5, 1.2), angle = mechanism_between(m, -STAGE_PI, STAGE_PI);
    lam_body part = add(m, prop_of_kind(kind, size * m->units.length), point(1.4 * (column - 1), 1.5 + 1.4 * row),
                        angle, mechanism_ratio(m, 1, 30));
    if (i > 0)
      join_passively(m, (turn + i) % (LAM_TARGET + 1), m->bodies[m->body_count - 1 - (column ? 1 : COLUMNS)], part);
    if (row && column && pick(m, 0, 1))
      join_passively(m, pick(m, LAM_REVOLUTE, LAM_WHEEL), m->bodies[m->body_count - 1 - COLUMNS], part);
  }
  m->fall = 2.5;
}

void build_stack(mechanism *m) {
  mechanism_wall(m, 20, 2, point(0, -1));
  for (int i = 0, count = pick(m, 4, 10); i < count; i++) {
    double x = mechanism_between(m, -0.05, 0.05);
    mechanism_box(m, 1, 0.6, point(x, 0.6 * (i + 0.5)), mechanism_ratio(m, 1, 20));
  }
  m->fall = LINK;
}
