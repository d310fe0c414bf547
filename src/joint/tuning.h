// The tuning constants of joints.
#ifndef LAM_JOINT_TUNING_H
#define LAM_JOINT_TUNING_H

// A reaction is a mean over at least this many grains, or the sliver of a frame could break a joint.
#define SHORTEST_READING 3.0
// A motor's damping in the pass, in masses.
#define MOTOR_GRIP 1e5
// A spring turns by at most this many radians in a sub-step, and has at most this damping ratio.
#define FASTEST_SPRING 10.0
#define MOST_DAMPING 1e4
// Wheels whose axles are within this share of the second's size have no line between them, and turn against the world.
#define COAXIAL 0.01

#endif
