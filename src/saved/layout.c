// Stops the build when a struct gains a field, until that has been given its place.
//
// A field that passes from step to step needs a line in owned.c if users can set or see it, and otherwise in warm.c, or
// else must be worked out in check.c. One of lam_world itself also goes in the lists of world/snapshot.c. Then mend the
// size or the list here.
#include "world/state.h"

#define SIZE(type, bytes)                                                                                              \
  _Static_assert(sizeof(void *) != 8 || sizeof(type) == (bytes), #type " has changed: see above")

SIZE(lam_world, 1512);
SIZE(lam_body_state, 256);
SIZE(lam_part_state, 216);
SIZE(lam_path, 120);
SIZE(lam_gauge, 16);
SIZE(lam_proxy, 72);
SIZE(lam_pair_key, 48);
SIZE(lam_pair, 160);
SIZE(lam_patch, 44);
SIZE(lam_row, 96);
SIZE(lam_hold, 32);
SIZE(lam_joint_key, 28);
SIZE(lam_joint_state, 216);
SIZE(lam_meeting, 88);
SIZE(lam_sensor_overlap, 56);

// A small field can hide in padding, so those of the structs that users own are counted too.
#pragma GCC diagnostic error "-Wmissing-field-initializers"

__attribute__((unused)) static void count_fields(lam_body_state *b, lam_part_state *p, lam_filter *f) {
  *b = (lam_body_state){b->slot,
                        b->type,
                        b->first_part,
                        b->first_joint,
                        b->centre,
                        b->rotation,
                        b->angle,
                        b->velocity,
                        b->spin,
                        b->force,
                        b->torque,
                        b->inverse_mass,
                        b->inverse_inertia,
                        b->gravity_scale,
                        b->linear_damping,
                        b->angular_damping,
                        b->reach,
                        b->skin,
                        b->rest,
                        b->next_asleep,
                        b->supported,
                        b->lock_rotation,
                        b->escaping,
                        b->trapped,
                        b->disabled,
                        b->sleepless,
                        b->own_mass,
                        b->search_wait,
                        b->exit,
                        b->place,
                        b->mass,
                        b->user_data};
  *p = (lam_part_state){p->slot,           p->body,    p->next,     p->shape,      p->arm,
                        p->rotation,       p->pose,    p->material, p->filter,     p->sensor,
                        p->contact_events, p->one_way, p->fluid,    p->first_pair, p->user_data};
  *f = (lam_filter){f->category, f->mask, f->group};
}
