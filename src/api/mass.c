// The calls that set a body's mass.
#include "world/access.h"
#include "world/edit.h"

static bool check_mass(lam_world *world, const char *call, const char *name, double mass) {
  return lam_check_range(world, call, name, mass, 1 / LAM_LARGEST, LAM_LARGEST);
}

static lam_status override_mass(lam_world *world, const char *call, int index, const lam_mass *mass) {
  if (mass && !(check_mass(world, call, "mass", mass->mass) && lam_check_vector(world, call, "centre", mass->centre) &&
                check_mass(world, call, "inertia", mass->inertia)))
    return lam_failure(world);
  lam_set_own_mass(&world->bodies, index, mass);
  lam_refresh_mass(world, index);
  return LAM_OK;
}

lam_status lam_body_override_mass(lam_world *world, lam_body body, const lam_mass *mass) {
  return lam_edit_body(world, __func__, body) ? override_mass(world, __func__, (int)body.index, mass)
                                              : lam_failure(world);
}

bool lam_body_mass_overridden(lam_world *world, lam_body body) {
  const lam_body_state *state = lam_read_body(world, __func__, body);
  return state && state->own_mass;
}

lam_status lam_body_set_mass(lam_world *world, lam_body body, double mass) {
  const lam_body_state *state = lam_edit_body(world, __func__, body);
  if (!state || !check_mass(world, __func__, "mass", mass))
    return lam_failure(world);
  if (state->mass.mass == 0)
    return lam_fail(&world->error, LAM_ERROR_ARGUMENT, "%s: the body has no part with a density", __func__);
  int index = (int)body.index;
  double scale = mass / state->mass.mass;
  if (state->own_mass)
    return override_mass(world, __func__, index, &(lam_mass){mass, state->mass.centre, scale * state->mass.inertia});
  LAM_EACH_PART(&world->bodies, index, i) {
    if (!lam_check_number(world, __func__, "density", scale * lam_part_at(&world->bodies, i)->material.density))
      return lam_failure(world);
  }
  LAM_EACH_PART(&world->bodies, index, i) {
    lam_part_def def = lam_def_of_part(lam_part_at(&world->bodies, i));
    def.material.density *= scale;
    lam_redefine_part(&world->bodies, i, &def);
  }
  lam_refresh_mass(world, index);
  return LAM_OK;
}
