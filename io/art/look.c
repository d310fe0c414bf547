// The lifetime of looks and their inks.
#include "art/look.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void clear_ink(void *item) {
  lam_ink *ink = item;
  lam_shape_release(ink->shape);
  g_clear_pointer(&ink->stops, g_array_unref);
}

lam_inks *lam_inks_create(void) {
  lam_inks *inks = g_atomic_rc_box_alloc0(sizeof *inks);
  inks->list = g_array_new(FALSE, FALSE, sizeof(lam_ink));
  g_array_set_clear_func(inks->list, clear_ink);
  return inks;
}

static void clear_inks(void *inks) { g_array_unref(((lam_inks *)inks)->list); }

void lam_inks_release(const lam_inks *inks) {
  if (inks)
    g_atomic_rc_box_release_full((void *)inks, clear_inks);
}

bool lam_gradient_is_sound(const lam_ink *ink) {
  double determinant = ink->frame.x.x * ink->frame.y.y - ink->frame.x.y * ink->frame.y.x;
  double length = ink->kind == LAM_INK_RADIAL ? ink->radius : hypot(ink->to.x - ink->from.x, ink->to.y - ink->from.y);
  return ink->stops->len > 0 && isnormal(determinant) && isnormal(length) && length > 0;
}

bool lam_look_copy(const lam_look *look, lam_look *copy) {
  *copy = (lam_look){0};
  if (!look || !look->pixels)
    return true;
  size_t size = 4 * (size_t)look->width * (size_t)look->height;
  uint8_t *pixels = malloc(size);
  if (!pixels)
    return false;
  *copy = *look;
  copy->pixels = memcpy(pixels, look->pixels, size);
  if (look->inks)
    copy->inks = g_atomic_rc_box_acquire((void *)look->inks);
  return true;
}

void lam_look_close(const lam_look *look) {
  free((uint8_t *)look->pixels);
  lam_inks_release(look->inks);
}
