// Characters: shapes that walk through a world, slide along what they meet and keep to the ground.
//
// One with a mass has a body, which pushes, weighs and is sensed. One with none only reads the world, as a query does.
#ifndef LAMINA_CHARACTER_H
#define LAMINA_CHARACTER_H

#include "lamina/query.h"

// How a character moves. It may differ from one move to the next.
typedef struct lam_character_def {
  const lam_shape *shape;  // Borrowed for the call.
  lam_vec2 up;             // Of any length but 0. Default (0, 1), which a world with y down turns over.
  double max_slope;        // The steepest ground, in radians from 0 to 1.5. Default 0.87, about 50 degrees.
  double step_height;      // The tallest ledge that it walks up. Negative, the default, is a quarter of its height.
  double snap_distance;    // How far down it reaches to stay on the ground. Negative, the default, is the same.
  bool drop_through;       // Whether to pass through one-way parts from every side. Default false.
  lam_query_filter filter; // What blocks it. With a mass, `filter.filter` is its part's.
  double mass;             // Default 0, for none.
  double strength;         // With a mass, the most force that it pushes with. Negative, the default, is its weight.
} lam_character_def;

// All of a character's state. The caller owns it, and may copy it to roll back. Start it zeroed, with a pose.
typedef struct lam_character {
  lam_pose pose;     // After setting this to teleport, clear `grounded`.
  lam_vec2 velocity; // Set it before each move, gravity included. What is blocked is taken out. A platform's is extra.

  bool grounded;                        // Whether it stands on ground. This and the rest are results of the last move.
  bool hit_wall, hit_ceiling;           // Whether one blocked it.
  bool stuck;                           // It overlaps something, and found no way out.
  lam_body ground_body;                 // What it stands on. This and the rest are zero unless it is grounded.
  lam_part ground_part;                 // Of that body.
  lam_vec2 ground_point, ground_normal; // In world coordinates. The normal is a unit vector out of the ground.
  lam_vec2 ground_velocity;             // Of that point of the body. Add it to `velocity` to keep it in a jump.
  lam_vec2 ground_anchor; // That point in the body's coordinates, by which the next move follows the body.

  // With a mass, its first move makes this body. Destroy it when the character goes. Impulses on it knock the
  // character back, and its part may be asked for events.
  lam_body body;
  lam_pose last_pose; // What the last move gave, by which the next knows of a teleport.
  double last_speed;  // The level speed that it was given then.
} lam_character;

// The defaults, with no shape.
LAM_API lam_character_def lam_character_defaults(void);
// Follows the ground's motion since the last move, gets out of any overlap, and then moves at `velocity` for `dt`
// seconds. Call it after each lam_world_step. The shape does not turn, and stays about 0.5% of its size clear of
// surfaces. With a mass, it reads where the step has left its body, and sets that going for the next step. On failure
// the character is unchanged.
LAM_API lam_status lam_character_move(lam_world *world, const lam_character_def *def, lam_character *character,
                                      double dt);

#endif
