// Box2D 3.
#include "engines/engine.h"
#include <box2d/box2d.h>
#include <math.h>
#include <stdlib.h>

struct engine {
  b2WorldId world;
  b2BodyId *bodies;
  int threads, substeps;
};

static b2Vec2 vector(lam_vec2 v) { return (b2Vec2){v.x, v.y}; }

// Filled in directly, since b2ComputeHull welds close corners and refuses thin pieces.
static b2Polygon polygon_of(const bench_piece *piece) {
  b2Polygon polygon = {.count = piece->count, .centroid = vector(piece->centroid)};
  for (int i = 0; i < piece->count; i++) {
    polygon.vertices[i] = vector(piece->corners[i]);
    polygon.normals[i] = vector(piece->normals[i]);
  }
  return polygon;
}

static b2BodyId add_body(b2WorldId world, const bench_scene *scene, const bench_body *body) {
  const b2BodyType types[] = {
      [LAM_DYNAMIC] = b2_dynamicBody, [LAM_KINEMATIC] = b2_kinematicBody, [LAM_STATIC] = b2_staticBody};
  b2BodyDef def = b2DefaultBodyDef();
  def.type = types[body->type];
  def.position.x = body->pose.position.x;
  def.position.y = body->pose.position.y;
  def.rotation = (b2Rot){cos(body->pose.angle), sin(body->pose.angle)};
  def.linearVelocity = vector(body->velocity);
  def.angularVelocity = body->spin;
  b2BodyId id = b2CreateBody(world, &def);

  const bench_shape *shape = &scene->shapes[body->shape];
  b2ShapeDef part = b2DefaultShapeDef();
  part.material.friction = BENCH_FRICTION;
  part.material.restitution = scene->settings.restitution;
  part.updateBodyMass = false;
  if (shape->radius > 0)
    b2CreateCircleShape(id, &part, &(b2Circle){.radius = shape->radius});
  for (int i = 0; i < shape->pieces.count; i++) {
    b2Polygon polygon = polygon_of(&scene->pieces[shape->pieces.first + i]);
    b2CreatePolygonShape(id, &part, &polygon);
  }
  // This also finds the extents that continuous collision needs.
  b2Body_ApplyMassFromShapes(id);
  if (body->type == LAM_DYNAMIC)
    b2Body_SetMassData(id, (b2MassData){shape->mass.mass, vector(shape->mass.centre), shape->mass.inertia});
  return id;
}

static b2Vec2 anchor_on(const bench_scene *scene, const bench_pin *pin, int side) {
  return b2Sub(vector(pin->anchor), vector(scene->bodies[pin->bodies[side]].pose.position));
}

engine *engine_load(const bench_scene *scene) {
  b2WorldDef def = b2DefaultWorldDef();
  def.gravity = (b2Vec2){0, BENCH_GRAVITY};
  def.enableSleep = scene->settings.sleep;
  def.workerCount = scene->settings.threads;
  engine *e = bench_allocate(1, sizeof *e);
  e->threads = def.workerCount;
  e->substeps = scene->settings.substeps;
  e->world = b2CreateWorld(&def);
  e->bodies = bench_allocate(scene->body_count, sizeof *e->bodies);
  for (int i = 0; i < scene->body_count; i++)
    e->bodies[i] = add_body(e->world, scene, &scene->bodies[i]);
  for (int i = 0; i < scene->pin_count; i++) {
    const bench_pin *pin = &scene->pins[i];
    b2RevoluteJointDef joint = b2DefaultRevoluteJointDef();
    joint.base.bodyIdA = e->bodies[pin->bodies[0]];
    joint.base.bodyIdB = e->bodies[pin->bodies[1]];
    joint.base.localFrameA.p = anchor_on(scene, pin, 0);
    joint.base.localFrameB.p = anchor_on(scene, pin, 1);
    // The stiffest that Box2D allows, which for 4 sub-steps is its default.
    joint.base.constraintHertz = e->substeps / (4 * BENCH_DT);
    joint.enableLimit = pin->swing > 0;
    joint.lowerAngle = -pin->swing;
    joint.upperAngle = pin->swing;
    b2CreateRevoluteJoint(e->world, &joint);
  }
  return e;
}

void engine_step(engine *e) { b2World_Step(e->world, BENCH_DT, e->substeps); }

bench_stages engine_stages(engine *e) {
  b2Profile ms = b2World_GetProfile(e->world);
  return (bench_stages){1e-3 * (ms.pairs + ms.refit), 1e-3 * ms.collide, 1e-3 * (ms.solve - ms.refit)};
}

lam_pose engine_pose(engine *e, int body) {
  b2BodyId id = e->bodies[body];
  b2Rot rotation = b2Body_GetRotation(id);
  return (lam_pose){{b2Body_GetPosition(id).x, b2Body_GetPosition(id).y}, atan2f(rotation.s, rotation.c)};
}

void engine_describe(engine *e, bench_result *result) {
  result->awake_bodies = b2World_GetAwakeBodyCount(e->world);
  result->threads = e->threads;
}

void engine_destroy(engine *e) {
  b2DestroyWorld(e->world);
  free(e->bodies);
  free(e);
}
