// Draws the game with SDL's renderer.
#include "paint.h"

#include <math.h>
#include <stdlib.h>

typedef struct screen {
  SDL_Renderer *renderer;
  int width, height;
  double scale; // Pixels in a length.
  lam_vec2 camera;
} screen;

static lam_vec2 project(const screen *s, lam_vec2 p) {
  return (lam_vec2){s->width / 2.0 + s->scale * (p.x - s->camera.x), s->height / 2.0 + s->scale * (p.y - s->camera.y)};
}

static void ink(const screen *s, uint32_t colour) {
  SDL_SetRenderDrawColor(s->renderer, colour >> 16, (colour >> 8) & 255, colour & 255, 255);
}

// `picture` may be NULL.
static void fill(const screen *s, const mesh *m, lam_pose pose, uint32_t colour, const backdrop *picture) {
  SDL_Vertex *vertices = calloc((size_t)m->point_count, sizeof *vertices);
  if (!vertices)
    return;
  lam_bounds box = picture ? picture->bounds : (lam_bounds){{0, 0}, {1, 1}};
  for (int i = 0; i < m->point_count; i++) {
    lam_vec2 point = m->points[i], at = project(s, lam_pose_to_world(pose, point));
    vertices[i] = (SDL_Vertex){{(float)at.x, (float)at.y},
                               {colour >> 16, (colour >> 8) & 255, colour & 255, 255},
                               {(float)((point.x - box.lower.x) / (box.upper.x - box.lower.x)),
                                (float)((point.y - box.lower.y) / (box.upper.y - box.lower.y))}};
  }
  SDL_RenderGeometry(s->renderer, picture ? picture->texture : NULL, vertices, m->point_count, m->corners,
                     3 * m->triangle_count);
  free(vertices);
}

// A convex one, of up to 32 points.
static void polygon(const screen *s, lam_vec2 *points, int count, uint32_t colour) {
  int corners[3 * 30] = {0};
  for (int i = 0; i < count - 2; i++)
    corners[3 * i + 1] = i + 1, corners[3 * i + 2] = i + 2;
  fill(s, &(mesh){.points = points, .corners = corners, .point_count = count, .triangle_count = count - 2},
       (lam_pose){0}, colour, NULL);
}

static void disc(const screen *s, lam_vec2 centre, double radius, uint32_t colour) {
  lam_vec2 points[32];
  for (int i = 0; i < COUNT(points); i++)
    points[i] = (lam_vec2){centre.x + radius * cos(i * M_PI / 16), centre.y + radius * sin(i * M_PI / 16)};
  polygon(s, points, COUNT(points), colour);
}

static void stroke(const screen *s, lam_vec2 a, lam_vec2 b, double width, uint32_t colour) {
  double k = width / 2 / hypot(b.x - a.x, b.y - a.y), x = k * (a.y - b.y), y = k * (b.x - a.x);
  lam_vec2 corners[] = {{a.x + x, a.y + y}, {b.x + x, b.y + y}, {b.x - x, b.y - y}, {a.x - x, a.y - y}};
  polygon(s, corners, 4, colour);
}

static void paint_sky(const screen *s) {
  for (int y = 0; y < s->height; y++) {
    double t = (double)y / s->height;
    SDL_SetRenderDrawColor(s->renderer, (Uint8)(135 + 130 * fmin(t * 1.5, 0.9)), (Uint8)(195 + 50 * t), 235, 255);
    SDL_RenderFillRect(s->renderer, &(SDL_Rect){0, y, s->width, 1});
  }
  // Two ranges of hills. The further one moves less.
  for (int range = 1; range <= 2; range++) {
    lam_vec2 last = {0, 0};
    for (int i = 0; i <= 64; i++) {
      double x = (i - 32) / 2.0, along = x + 0.2 * range * s->camera.x + 9 * range, foot = s->camera.y + 10;
      lam_vec2 next = {s->camera.x + x, s->camera.y - 3 + 2.6 * range - sin(0.3 * along) - 0.5 * sin(0.7 * along)};
      if (i > 0)
        polygon(s, (lam_vec2[]){last, next, {next.x, foot}, {last.x, foot}}, 4, range == 1 ? 0xb4d2dc : 0x94bcc0);
      last = next;
    }
  }
}

static void paint_ropes(const screen *s, const game *g) {
  lam_vec2 last = {0, 0};
  for (int i = -1; i <= PLANKS; i++) {
    bool post = i < 0 || i == PLANKS;
    lam_vec2 foot = post ? g->bridge_ends[i > 0] : lam_body_centre(g->world, g->planks[i]);
    lam_vec2 head = {foot.x, foot.y - 1.2};
    stroke(s, foot, head, post ? 0.22 : 0.04, 0x7a5636);
    if (i >= 0 && hypot(head.x - last.x, head.y - last.y) < 1.5)
      stroke(s, last, head, 0.07, 0x7a5636);
    last = head;
  }
}

static uint32_t colour_of(uint64_t category) {
  switch (category) {
  case ROCK:
    return 0xffffff;
  case WHEEL:
  case BOMB:
    return 0x2b2d38;
  case HERO:
    return 0x4460d0;
  case CAR:
    return 0xe4503c;
  case GEM:
    return 0xffb81c;
  default:
    return 0xb98248;
  }
}

// A piece that is cut loose keeps the terrain's coordinates, and so its part of the picture.
static void paint_part(const screen *s, game *g, lam_part part, const backdrop *rock) {
  const mesh *m = meshes_get(&g->meshes, g->world, part);
  lam_pose pose = lam_body_pose(g->world, lam_part_body(g->world, part));
  uint64_t category = lam_part_filter(g->world, part).category;
  if (m)
    fill(s, m, pose, colour_of(category), category == ROCK ? rock : NULL);
  if (category == WHEEL) {
    disc(s, pose.position, 0.25, 0xe8e4dc);
    stroke(s, lam_pose_to_world(pose, (lam_vec2){-0.25, 0}), lam_pose_to_world(pose, (lam_vec2){0.25, 0}), 0.1,
           0x2b2d38);
  } else if (category == HERO) {
    disc(s, lam_pose_to_world(pose, (lam_vec2){0.14 * g->facing, -0.3}), 0.15, 0xffffff);
    disc(s, lam_pose_to_world(pose, (lam_vec2){0.19 * g->facing, -0.3}), 0.07, 0x2b2d38);
  }
}

static void paint_parts(const screen *s, game *g, const backdrop *rock) {
  lam_vec2 half = {s->width / s->scale / 2, s->height / s->scale / 2};
  lam_bounds view = {{s->camera.x - half.x, s->camera.y - half.y}, {s->camera.x + half.x, s->camera.y + half.y}};
  lam_query_filter filter = lam_query_filter_defaults();
  filter.sensors = true;
  int count = lam_world_query_box(g->world, view, &filter, NULL, 0);
  lam_part *parts = calloc((size_t)count + 1, sizeof *parts);
  count = parts ? lam_world_query_box(g->world, view, &filter, parts, count) : 0;
  for (int i = 0; i < count; i++)
    paint_part(s, g, parts[i], rock);
  free(parts);
}

static void paint_score(screen s, const game *g) {
  s.camera = (lam_vec2){s.width / s.scale / 2, s.height / s.scale / 2};
  for (int i = 0; i < g->gems; i++) {
    lam_vec2 at = {0.7 + 0.7 * i, 0.7};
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

void paint(SDL_Renderer *renderer, game *g, backdrop rock, bool debug) {
  screen s = {.renderer = renderer, .camera = g->camera};
  SDL_GetRendererOutputSize(renderer, &s.width, &s.height);
  s.scale = fmax(s.width / 28.0, s.height / 16.0);
  double half = s.width / s.scale / 2;
  s.camera.x = fmax(half, fmin(s.camera.x, LEVEL_WIDTH - half));
  s.camera.y = fmin(s.camera.y, LEVEL_DEPTH - s.height / s.scale / 2);
  paint_sky(&s);
  paint_ropes(&s, g);
  paint_parts(&s, g, &rock);
  if (g->since_blast < 0.2)
    disc(&s, g->blast, BLAST_RADIUS * (1 - 5 * g->since_blast), 0xffe08a);
  paint_score(s, g);
  if (debug) {
    lam_draw_def def = lam_draw_defaults();
    def.line = debug_line, def.user = &s, def.patches = def.gradients = true;
    lam_world_draw(g->world, &def);
  }
}
