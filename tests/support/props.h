// Shapes to put on a stage. Each comes with one reference, and is centred on its origin unless a comment says
// otherwise.
#ifndef LAM_TESTS_PROPS_H
#define LAM_TESTS_PROPS_H

#include "lamina/shape.h"

lam_shape *prop_box(double width, double height);
lam_shape *prop_disc(double radius);
lam_shape *prop_polygon(const lam_vec2 *points, int count);
lam_shape *prop_star(int tips, double inner, double outer);
// A regular polygon with a hole of the same kind.
lam_shape *prop_hoop(double inner, double outer, int sides);
// Four walls round an empty rectangle of this size.
lam_shape *prop_room(double width, double height, double wall);
// A U whose hollow has this size. The origin is in the middle of the hollow's floor.
lam_shape *prop_cup(double width, double height, double wall);
// Involute teeth, one of them along +x, with a little backlash. A bore of 0 is none.
lam_shape *prop_gear(int teeth, double pitch_radius, double bore);

// An assortment for loops. Each is `size` across at most, and about that.
typedef enum prop_kind {
  PROP_CRATE,
  PROP_DISC,
  PROP_ELL,
  PROP_STAR,
  PROP_HOOK,
  PROP_FRAME,
  PROP_ROD,
  PROP_KINDS
} prop_kind;

lam_shape *prop_of_kind(int kind, double size);
const char *prop_name(int kind);

#endif
