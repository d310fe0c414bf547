// The tuning constants of joints.
#ifndef LAM_JOINT_TUNING_H
#define LAM_JOINT_TUNING_H

// In steps: how long a rigid constraint takes to close a gap, in the ordinary pass and in an exact tree.
#define RELAXATION 3.0
#define EXACT_RELAXATION 12.0
// An exact constraint is this many times stiffer.
#define EXACT_STIFFNESS 200.0
// A motor's damping, in masses.
#define MOTOR_GRIP 1e5
#define UNBOUNDED 1e30
// A tree is solved exactly if the ordinary pass would stretch it by this share, or any one joint by five times that. It
// stays so for this many steps after its load has halved.
#define MOST_STRETCH 0.01
enum { STRAIN_STEPS = 60 };

#endif
