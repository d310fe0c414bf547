#include "paint.h"

#include <math.h>

enum { MOST_POINTS = 1024 };

typedef struct screen {
  SDL_Renderer *renderer;
  int width, height;
  double scale; // Pixels in a length.
  lam_vec2 camera;
} screen;

static lam_vec2 project(const screen *s, lam_vec2 p) {
  return (lam_vec2){s->width / 2.0 + s->scale * (p.x - s->camera.x), s->height / 2.0 - s->scale * (p.y - s->camera.y)};
}

static void ink(const screen *s, uint32_t colour) {
  SDL_SetRenderDrawColor(s->renderer, colour >> 16, (colour >> 8) & 255, colour & 255, 255);
}

static void span(const screen *s, double left, double right, int y) {
  int from = (int)lround(fmax(left, 0)), to = (int)lround(fmin(right, s->width));
  if (from < to)
    SDL_RenderFillRect(s->renderer, &(SDL_Rect){from, y, to - from, 1});
}

// Fills row by row between the crossings of the rings, which suits concave shapes and holes.
static void fill(const screen *s, lam_rings rings, lam_pose pose, uint32_t colour) {
  lam_vec2 points[MOST_POINTS];
  int next[MOST_POINTS], count = 0;
  double top = s->height, bottom = 0;
  for (int ring = 0; ring < rings.count && count + rings.sizes[ring] <= MOST_POINTS; ring++)
    for (int i = 0, first = count; i < rings.sizes[ring]; i++, count++) {
      points[count] = project(s, lam_pose_to_world(pose, rings.points[count]));
      next[count] = first + (i + 1) % rings.sizes[ring];
      top = fmin(top, points[count].y), bottom = fmax(bottom, points[count].y);
    }
  ink(s, colour);
  for (int y = (int)fmax(top, 0); y < fmin(bottom, s->height); y++) {
    double crossings[MOST_POINTS], level = y + 0.5;
    int found = 0;
    for (int i = 0; i < count; i++) {
      lam_vec2 a = points[i], b = points[next[i]];
      if ((a.y < level) == (b.y < level))
        continue;
      double x = a.x + (b.x - a.x) * (level - a.y) / (b.y - a.y);
      int k = found++;
      for (; k > 0 && crossings[k - 1] > x; k--)
        crossings[k] = crossings[k - 1];
      crossings[k] = x;
    }
    for (int i = 0; i + 1 < found; i += 2)
      span(s, crossings[i], crossings[i + 1], y);
  }
}

static void polygon(const screen *s, const lam_vec2 *points, int count, uint32_t colour) {
  fill(s, (lam_rings){.points = points, .sizes = &count, .count = 1}, (lam_pose){0}, colour);
}

static void disc(const screen *s, lam_vec2 centre, double radius, uint32_t colour) {
  lam_vec2 points[32];
  for (int i = 0; i < COUNT(points); i++)
    points[i] = (lam_vec2){centre.x + radius * cos(i * M_PI / 16), centre.y + radius * sin(i * M_PI / 16)};
  polygon(s, points, COUNT(points), colour);
}

static void stroke(const screen *s, lam_vec2 a, lam_vec2 b, double width, uint32_t colour) {
  double k = width / 2 / hypot(b.x - a.x, b.y - a.y), x = k * (a.y - b.y), y = k * (b.x - a.x);
  const lam_vec2 corners[] = {{a.x + x, a.y + y}, {b.x + x, b.y + y}, {b.x - x, b.y - y}, {a.x - x, a.y - y}};
  polygon(s, corners, 4, colour);
}

static void paint_sky(const screen *s) {
  for (int y = 0; y < s->height; y++) {
    double t = (double)y / s->height;
    SDL_SetRenderDrawColor(s->renderer, (Uint8)(135 + 130 * fmin(t * 1.5, 0.9)), (Uint8)(195 + 50 * t), 235, 255);
    span(s, 0, s->width, y);
  }
  // Two ranges of hills. The further one moves less.
  for (int range = 1; range <= 2; range++) {
    lam_vec2 points[130] = {{s->camera.x + 32, s->camera.y - 30}, {s->camera.x - 32, s->camera.y - 30}};
    for (int i = 2; i < COUNT(points); i++) {
      double x = (i - 65.5) / 2, along = x + 0.2 * range * s->camera.x + 9 * range;
      points[i] =
          (lam_vec2){s->camera.x + x, s->camera.y + 3 - 2.6 * range + sin(0.3 * along) + 0.5 * sin(0.7 * along)};
    }
    polygon(s, points, COUNT(points), range == 1 ? 0xb4d2dc : 0x94bcc0);
  }
}

// Material is on the left of an edge, so the edges that run leftward face the sky.
static void paint_grass(const screen *s, lam_rings rings) {
  for (int i = 0; i < rings.sizes[0]; i++) {
    lam_vec2 a = rings.points[i], b = rings.points[(i + 1) % rings.sizes[0]];
    if (a.x - b.x > fabs(a.y - b.y))
      polygon(s, (lam_vec2[]){a, b, {b.x, b.y - 0.35}, {a.x, a.y - 0.35}}, 4, 0x74b84e);
  }
}

static void paint_ropes(const screen *s, const game *g) {
  lam_vec2 last = {0, 0};
  for (int i = -1; i <= PLANKS; i++) {
    bool post = i < 0 || i == PLANKS;
    lam_vec2 foot = post ? g->bridge_ends[i > 0] : lam_body_centre(g->world, g->planks[i]);
    lam_vec2 head = {foot.x, foot.y + 1.2};
    stroke(s, foot, head, post ? 0.22 : 0.04, 0x7a5636);
    if (i >= 0)
      stroke(s, last, head, 0.07, 0x7a5636);
    last = head;
  }
}

static void paint_body(const screen *s, const game *g, lam_body body) {
  lam_part part;
  lam_body_parts(g->world, body, &part, 1); // Each has one, at its origin.
  lam_rings rings = lam_shape_rings(lam_part_shape(g->world, part));
  lam_pose pose = lam_body_pose(g->world, body);
  switch (lam_part_filter(g->world, part).category) {
  case ROCK:
    fill(s, rings, pose, 0x5e4c48);
    paint_grass(s, rings);
    break;
  case WHEEL:
    fill(s, rings, pose, 0x2b2d38);
    disc(s, pose.position, 0.25, 0xe8e4dc);
    stroke(s, lam_pose_to_world(pose, (lam_vec2){-0.25, 0}), lam_pose_to_world(pose, (lam_vec2){0.25, 0}), 0.1,
           0x2b2d38);
    break;
  case HERO:
    fill(s, rings, g->hero.pose, 0x4460d0);
    disc(s, lam_pose_to_world(g->hero.pose, (lam_vec2){0.14 * g->facing, 0.3}), 0.15, 0xffffff);
    disc(s, lam_pose_to_world(g->hero.pose, (lam_vec2){0.19 * g->facing, 0.3}), 0.07, 0x2b2d38);
    break;
  case CAR:
    fill(s, rings, pose, 0xe4503c);
    break;
  case GEM:
    fill(s, rings, pose, 0xffb81c);
    break;
  default:
    fill(s, rings, pose, 0xb98248);
  }
}

static void paint_score(screen s, const game *g) {
  s.camera = (lam_vec2){s.width / s.scale / 2, -s.height / s.scale / 2};
  for (int i = 0; i < g->gems; i++) {
    lam_vec2 at = {0.7 + 0.7 * i, -0.7};
    disc(&s, at, 0.26, 0xffffff);
    disc(&s, at, 0.2, i < g->hero_gems + g->car_gems ? 0xffb81c : 0x94bcc0);
  }
}

static void debug_line(void *user, lam_vec2 from, lam_vec2 to, lam_draw_kind kind) {
  static const uint32_t colours[] = {
      [LAM_DRAW_DYNAMIC] = 0xffffff,  [LAM_DRAW_KINEMATIC] = 0x00e0ff, [LAM_DRAW_STATIC] = 0x000000,
      [LAM_DRAW_ASLEEP] = 0x808080,   [LAM_DRAW_SENSOR] = 0xff8000,    [LAM_DRAW_PATCH] = 0xff0000,
      [LAM_DRAW_GRADIENT] = 0xffff00, [LAM_DRAW_BOX] = 0xa060c0,       [LAM_DRAW_JOINT] = 0xff00ff};
  const screen *s = user;
  lam_vec2 a = project(s, from), b = project(s, to);
  ink(s, colours[kind]);
  SDL_RenderDrawLineF(s->renderer, (float)a.x, (float)a.y, (float)b.x, (float)b.y);
}

void paint(SDL_Renderer *renderer, const game *g, bool debug) {
  screen s = {.renderer = renderer, .camera = g->camera};
  SDL_GetRendererOutputSize(renderer, &s.width, &s.height);
  s.scale = fmax(s.width / 28.0, s.height / 16.0);
  paint_sky(&s);
  paint_ropes(&s, g);
  lam_body bodies[MOST_BODIES];
  int count = lam_world_bodies(g->world, bodies, MOST_BODIES);
  for (int i = 0; i < count && i < MOST_BODIES; i++)
    paint_body(&s, g, bodies[i]);
  paint_score(s, g);
  if (debug) {
    lam_draw_def def = lam_draw_defaults();
    def.line = debug_line, def.user = &s, def.patches = def.gradients = true;
    lam_world_draw(g->world, &def);
  }
}
