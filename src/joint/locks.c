// Locks on x and y: rigid rows between a body's centre and where the step found it.
#include "joint/joints.h"

int lam_list_locks(lam_joints *joints, int constraints) {
  const lam_bodies *bodies = joints->bodies;
  joints->locks.count = 0;
  joints->first_lock = constraints;
  for (int i = 0; bodies->any_locked && i < 2 * bodies->movers.count; i++) {
    int body = bodies->movers.items[i / 2];
    if (lam_is_dynamic(bodies, body) && lam_body_at(bodies, body)->lock_axis[i % 2] &&
        !lam_push(joints->context->heap, joints->locks, 2 * body + i % 2))
      return -1;
  }
  return constraints + joints->locks.count;
}

void lam_write_locks(lam_joints *joints) {
  lam_spring_rates rates = lam_joint_rates(&joints->context->pace);
  for (int i = 0; i < joints->locks.count; i++) {
    const lam_body_state *body = lam_body_at(joints->bodies, joints->locks.items[i] / 2);
    int axis = joints->locks.items[i] % 2;
    float stiffness = (float)(rates.stiffness / body->inverse_mass);
    joints->constraints.items[joints->first_lock + i] =
        (lam_constraint){.axis = {(float)!axis, (float)axis},
                         .stiffness = {stiffness, stiffness},
                         .damping = (float)(rates.damping / body->inverse_mass),
                         .least = -LAM_UNBOUNDED,
                         .most = LAM_UNBOUNDED,
                         .size = body->reach > 0 ? (float)body->reach : 1,
                         .force = {body->lock_loads[axis]}};
  }
}

void lam_read_locks(lam_joints *joints) {
  for (int i = 0; i < joints->locks.count; i++)
    lam_set_lock_load(joints->bodies, joints->locks.items[i] / 2, joints->locks.items[i] % 2,
                      joints->constraints.items[joints->first_lock + i].force[0]);
}
