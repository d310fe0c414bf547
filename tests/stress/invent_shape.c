// Each family draws a shape about 2 across, round the origin.
#include "stress/invent.h"

static void draw_star(test_random *random, stress_drawing *drawing, lam_vec2 centre, double inner, double outer,
                      int count) {
  begin_ring(drawing);
  for (int i = 0; i < count; i++)
    draw_point(drawing, vec_step(centre, random_between(random, inner, outer), lam_direction(2 * LAM_PI * i / count)));
}

static void draw_disc(test_random *random, stress_drawing *drawing) {
  (void)random;
  drawing->circle = 1;
}

static void draw_plain(test_random *random, stress_drawing *drawing) {
  double height = random_between(random, 0.3, 1);
  if (one_in(random, 2))
    draw_box(drawing, -1, -height, 1, height);
  else
    draw_star(random, drawing, vec(0, 0), 1, 1, (int)random_ratio(random, 3, 40));
}

// From a rough coast, with jags near the skin's width, to a burst of shards.
static void draw_jagged(test_random *random, stress_drawing *drawing) {
  double depth = random_ratio(random, 0.01, 0.7);
  draw_star(random, drawing, vec(0, 0), 1 - depth, 1, (int)random_ratio(random, 7, 120));
}

static void draw_spiky(test_random *random, stress_drawing *drawing) {
  int spikes = 3 + random_below(random, 10);
  double core = random_between(random, 0.15, 0.6);
  begin_ring(drawing);
  for (int i = 0; i < 2 * spikes; i++)
    draw_point(drawing, vec_scale(i % 2 ? core : random_between(random, 0.7, 1), lam_direction(LAM_PI * i / spikes)));
}

// Columns of whole cells, as in a traced sprite.
static void draw_staircase(test_random *random, stress_drawing *drawing) {
  int columns = 2 + random_below(random, 14);
  double cell = 2.0 / columns;
  begin_ring(drawing);
  for (int side = 1; side >= -1; side -= 2)
    for (int i = 0, cells = 1 + columns / 4; i < columns; i++) {
      cells += random_below(random, 5) - 2;
      cells = (int)lam_clamp(cells, 1, 0.5 * columns);
      draw_point(drawing, vec_scale(side, vec(1 - cell * i, cell * cells)));
      draw_point(drawing, vec_scale(side, vec(1 - cell * (i + 1), cell * cells)));
    }
}

static void draw_holed(test_random *random, stress_drawing *drawing) {
  int count = 4 + random_below(random, 28);
  double rim = random_ratio(random, 0.03, 0.5);
  draw_star(random, drawing, vec(0, 0), 1 - rim / 3, 1, count);
  if (one_in(random, 3))
    for (int i = 0; i < 3; i++)
      draw_star(random, drawing, vec_scale(0.35, lam_direction(2 * LAM_PI * i / 3)), 0.1, 0.25, 6);
  else
    draw_star(random, drawing, vec(0, 0), 1 - 1.3 * rim, 1 - rim, count);
}

// A rod, or a wire bent twice into a cup.
static void draw_thin(test_random *random, stress_drawing *drawing) {
  double width = random_ratio(random, 0.004, 0.1);
  draw_box(drawing, -1, -0.5, 1, width - 0.5);
  if (one_in(random, 2))
    return;
  draw_box(drawing, -1, width - 0.5, width - 1, random_between(random, -0.2, 0.7));
  draw_box(drawing, 1 - width, width - 0.5, 1, random_between(random, -0.2, 0.7));
}

// A stout body with whiskers, which may be thinner than its skin.
static void draw_hairy(test_random *random, stress_drawing *drawing) {
  double half = random_ratio(random, 0.0005, 0.02);
  draw_box(drawing, -0.4, -0.4, 0.4, 0.4);
  draw_box(drawing, 0.4, -half, 1, half);
  if (one_in(random, 2))
    draw_box(drawing, -half, 0.4, half, 1);
}

static void draw_pieces(test_random *random, stress_drawing *drawing) {
  int count = 2 + random_below(random, 7);
  double room = lam_min(0.3, 0.65 * lam_direction(LAM_PI / count).y);
  for (int i = 0; i < count; i++) {
    double radius = room * random_ratio(random, 0.15, 1);
    lam_vec2 centre = vec_scale(0.7, lam_direction(2 * LAM_PI * i / count));
    draw_star(random, drawing, centre, 0.5 * radius, radius, 3 + random_below(random, 7));
  }
}

void invent_shape(test_random *random, double length, stress_drawing *drawing) {
  static const struct {
    const char *name;
    void (*draw)(test_random *, stress_drawing *);
  } families[] = {{"disc", draw_disc},   {"plain", draw_plain},         {"jagged", draw_jagged},
                  {"spiky", draw_spiky}, {"staircase", draw_staircase}, {"holed", draw_holed},
                  {"thin", draw_thin},   {"hairy", draw_hairy},         {"pieces", draw_pieces}};
  int family = random_below(random, sizeof families / sizeof *families);
  drawing->family = families[family].name;
  families[family].draw(random, drawing);
  drawing->circle *= length / 2;
  for (int i = 0; i < drawing->point_count; i++)
    drawing->points[i] = vec_scale(length / 2, drawing->points[i]);
}
