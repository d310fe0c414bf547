// Box2D 2.4, with the iterations that its manual advises. It has no threads.
#include "engines/engine.h"
#include <box2d/box2d.h>
#include <vector>

struct engine {
  b2World world{b2Vec2(0, BENCH_GRAVITY)};
  std::vector<b2Body *> bodies;
};

namespace {

constexpr int velocity_iterations = 8;
constexpr int position_iterations = 3;

b2Vec2 vector(lam_vec2 v) { return b2Vec2(v.x, v.y); }

void attach(b2Body *body, const b2Shape &shape) {
  b2FixtureDef def;
  def.shape = &shape;
  def.friction = BENCH_FRICTION;
  body->CreateFixture(&def);
}

// Filled in directly, since b2PolygonShape::Set welds close corners and refuses thin pieces.
b2PolygonShape polygon_of(const bench_piece &piece) {
  b2PolygonShape polygon;
  polygon.m_count = piece.count;
  polygon.m_centroid = vector(piece.centroid);
  for (int i = 0; i < piece.count; i++) {
    polygon.m_vertices[i] = vector(piece.corners[i]);
    polygon.m_normals[i] = vector(piece.normals[i]);
  }
  return polygon;
}

b2Body *add_body(b2World &world, const bench_scene &scene, const bench_body &body) {
  b2BodyDef def;
  def.type = body.type == LAM_DYNAMIC ? b2_dynamicBody : body.type == LAM_KINEMATIC ? b2_kinematicBody : b2_staticBody;
  def.position = vector(body.pose.position);
  def.angle = body.pose.angle;
  def.linearVelocity = vector(body.velocity);
  def.angularVelocity = body.spin;
  b2Body *added = world.CreateBody(&def);

  const bench_shape &shape = scene.shapes[body.shape];
  if (shape.radius > 0) {
    b2CircleShape circle;
    circle.m_radius = shape.radius;
    attach(added, circle);
  }
  for (int i = 0; i < shape.pieces.count; i++)
    attach(added, polygon_of(scene.pieces[shape.pieces.first + i]));
  for (b2Fixture *fixture = added->GetFixtureList(); fixture; fixture = fixture->GetNext())
    fixture->SetRestitution(scene.settings.restitution);

  b2MassData mass;
  mass.mass = shape.mass.mass;
  mass.center = vector(shape.mass.centre);
  mass.I = shape.mass.inertia + mass.mass * mass.center.LengthSquared(); // About the origin.
  added->SetMassData(&mass);
  return added;
}

} // namespace

engine *engine_load(const bench_scene *scene) {
  auto *e = new engine;
  e->world.SetAllowSleeping(scene->settings.sleep);
  e->bodies.reserve(scene->body_count);
  for (int i = 0; i < scene->body_count; i++)
    e->bodies.push_back(add_body(e->world, *scene, scene->bodies[i]));
  for (int i = 0; i < scene->pin_count; i++) {
    const bench_pin &pin = scene->pins[i];
    b2RevoluteJointDef joint;
    joint.Initialize(e->bodies[pin.bodies[0]], e->bodies[pin.bodies[1]],
                     b2Vec2(static_cast<float>(pin.anchor.x), static_cast<float>(pin.anchor.y)));
    joint.enableLimit = pin.swing > 0;
    joint.lowerAngle = -pin.swing;
    joint.upperAngle = pin.swing;
    e->world.CreateJoint(&joint);
  }
  return e;
}

void engine_step(engine *e) { e->world.Step(BENCH_DT, velocity_iterations, position_iterations); }

bench_stages engine_stages(engine *e) {
  const b2Profile &ms = e->world.GetProfile();
  return {1e-3 * ms.broadphase, 1e-3 * ms.collide, 1e-3 * (ms.solve - ms.broadphase + ms.solveTOI)};
}

lam_pose engine_pose(engine *e, int body) {
  const b2Body *found = e->bodies[body];
  return {{found->GetPosition().x, found->GetPosition().y}, found->GetAngle()};
}

void engine_describe(engine *e, bench_result *result) {
  for (const b2Body *body : e->bodies)
    result->awake_bodies += body->GetType() != b2_staticBody && body->IsAwake();
}

void engine_destroy(engine *e) { delete e; }
