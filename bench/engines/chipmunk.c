// Chipmunk's plain space, on one thread. It does not time its stages.
#include "engines/engine.h"
#include <chipmunk/chipmunk.h>
#include <math.h>
#include <stdlib.h>

struct engine {
  cpSpace *space;
  cpBody **bodies;
  cpConstraint **pins;
  int body_count, pin_count;
};

static cpVect vector(lam_vec2 v) { return cpv(v.x, v.y); }

static void attach(cpSpace *space, const bench_scene *scene, cpShape *shape) {
  // A pair uses the product.
  cpShapeSetFriction(shape, sqrt(BENCH_FRICTION));
  cpShapeSetElasticity(shape, sqrt(scene->settings.restitution));
  cpSpaceAddShape(space, shape);
}

static cpBody *add_body(cpSpace *space, const bench_scene *scene, const bench_body *body) {
  const bench_shape *shape = &scene->shapes[body->shape];
  cpBody *added;
  if (body->type == LAM_DYNAMIC) {
    added = cpBodyNew(shape->mass.mass, shape->mass.inertia);
    cpBodySetCenterOfGravity(added, vector(shape->mass.centre));
  } else {
    added = body->type == LAM_KINEMATIC ? cpBodyNewKinematic() : cpBodyNewStatic();
  }
  cpBodySetAngle(added, body->pose.angle);
  cpBodySetPosition(added, vector(body->pose.position));
  cpBodySetVelocity(added, vector(body->velocity));
  cpBodySetAngularVelocity(added, body->spin);
  cpSpaceAddBody(space, added);

  if (shape->radius > 0)
    attach(space, scene, cpCircleShapeNew(added, shape->radius, cpvzero));
  for (int i = 0; i < shape->pieces.count; i++) {
    const bench_piece *piece = &scene->pieces[shape->pieces.first + i];
    cpVect corners[BENCH_PIECE_CORNERS];
    for (int k = 0; k < piece->count; k++)
      corners[k] = vector(piece->corners[k]);
    attach(space, scene, cpPolyShapeNewRaw(added, piece->count, corners, 0));
  }
  return added;
}

static void add_pin(engine *e, cpConstraint *pin) {
  cpConstraintSetCollideBodies(pin, cpFalse);
  e->pins[e->pin_count++] = cpSpaceAddConstraint(e->space, pin);
}

engine *engine_load(const bench_scene *scene) {
  engine *e = bench_allocate(1, sizeof *e);
  e->space = cpSpaceNew();
  cpSpaceSetGravity(e->space, cpv(0, BENCH_GRAVITY));
  // The default of 0.1 is meant for pixels. This is Box2D's.
  cpSpaceSetCollisionSlop(e->space, 0.005);
  if (scene->settings.sleep)
    cpSpaceSetSleepTimeThreshold(e->space, 0.5);
  e->body_count = scene->body_count;
  e->bodies = bench_allocate(scene->body_count, sizeof(cpBody *));
  for (int i = 0; i < scene->body_count; i++)
    e->bodies[i] = add_body(e->space, scene, &scene->bodies[i]);
  e->pins = bench_allocate(scene->pin_count, 2 * sizeof(cpConstraint *));
  for (int i = 0; i < scene->pin_count; i++) {
    const bench_pin *pin = &scene->pins[i];
    cpBody *a = e->bodies[pin->bodies[0]], *b = e->bodies[pin->bodies[1]];
    add_pin(e, cpPivotJointNew(a, b, vector(pin->anchor)));
    if (pin->swing > 0)
      add_pin(e, cpRotaryLimitJointNew(a, b, -pin->swing, pin->swing));
  }
  return e;
}

void engine_step(engine *e) { cpSpaceStep(e->space, BENCH_DT); }

bench_stages engine_stages(engine *e) {
  (void)e;
  return (bench_stages){0};
}

lam_pose engine_pose(engine *e, int body) {
  cpVect position = cpBodyGetPosition(e->bodies[body]);
  return (lam_pose){{position.x, position.y}, cpBodyGetAngle(e->bodies[body])};
}

void engine_describe(engine *e, bench_result *result) {
  for (int i = 0; i < e->body_count; i++)
    result->awake_bodies += cpBodyGetType(e->bodies[i]) != CP_BODY_TYPE_STATIC && !cpBodyIsSleeping(e->bodies[i]);
}

static void free_shape(cpBody *body, cpShape *shape, void *data) {
  (void)body, (void)data;
  cpShapeFree(shape);
}

void engine_destroy(engine *e) {
  for (int i = 0; i < e->pin_count; i++) {
    cpSpaceRemoveConstraint(e->space, e->pins[i]);
    cpConstraintFree(e->pins[i]);
  }
  free(e->pins);
  cpSpaceFree(e->space);
  for (int i = 0; i < e->body_count; i++) {
    cpBodyEachShape(e->bodies[i], free_shape, NULL);
    cpBodyFree(e->bodies[i]);
  }
  free(e->bodies);
  free(e);
}
