// Numbers, errors and memory hooks that every other header uses.
//
// Angles are radians, from x toward y. y points up, unless a world has `y_down`. Lengths, masses and times are in any
// consistent units.
#ifndef LAMINA_BASE_H
#define LAMINA_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The version of these headers: major, minor and patch. Public structs may grow with each minor version.
#define LAM_VERSION "0.2.0"
// The same as numbers, for `#if`. Release 0.1 does not define them.
#define LAM_VERSION_MAJOR 0
#define LAM_VERSION_MINOR 2
#define LAM_VERSION_PATCH 0

#ifdef __cplusplus
#define LAM_LINKAGE extern "C"
#else
#define LAM_LINKAGE
#endif
// On Windows, code that uses the DLL may define LAM_SHARED, which saves a jump in each call. The build exports whatever
// is declared with LAM_API.
#if defined(_WIN32) && defined(LAM_SHARED)
#define LAM_API LAM_LINKAGE __declspec(dllimport)
#elif defined(_WIN32)
#define LAM_API LAM_LINKAGE
#else
#define LAM_API LAM_LINKAGE __attribute__((visibility("default")))
#endif

// A point or a vector.
typedef struct lam_vec2 {
  double x, y; // Rightward, and upward or downward.
} lam_vec2;

// Where a shape's own origin is, and how far the shape is turned about it.
typedef struct lam_pose {
  lam_vec2 position; // Of the origin.
  double angle;      // Radians.
} lam_pose;

// Takes the point p to p.x * x + p.y * y + origin. The six numbers are in the order of SVG's matrix(a b c d e f).
typedef struct lam_affine {
  lam_vec2 x, y, origin; // The images of the two unit vectors, and of the origin.
} lam_affine;

// A rectangle along the axes.
typedef struct lam_bounds {
  lam_vec2 lower, upper; // The corners with the least and the greatest coordinates.
} lam_bounds;

// What a call that can fail returns.
typedef enum lam_status {
  LAM_OK = 0,              // Success.
  LAM_ERROR_ARGUMENT,      // A null pointer, a NaN or a value out of range.
  LAM_ERROR_MEMORY,        // An allocation failed.
  LAM_ERROR_STALE,         // An id whose object is gone or never was.
  LAM_ERROR_BUSY,          // A change to a world from inside its own step.
  LAM_ERROR_LIMIT,         // Input past a stated limit.
  LAM_ERROR_EMPTY,         // Outlines that enclose no area.
  LAM_ERROR_ZERO_GRADIENT, // No movement of the bodies changes their overlap.
  LAM_ERROR_FILE,          // A file could not be read or written.
  LAM_ERROR_FORMAT,        // Text or bytes that do not follow their format.
  LAM_ERROR_UNSOLVED,      // A search that ended without an answer.
  LAM_ERROR_CANCELLED      // By the caller's progress function.
} lam_status;

// Why a call failed. Every `lam_error *` argument may be NULL, and is written only on failure.
typedef struct lam_error {
  lam_status status; // What the call returned.
  char message[508]; // One line of UTF-8 that names the cause and the place.
} lam_error;

// Memory hooks. With both functions NULL, malloc and free are used. `allocate` returns memory aligned as malloc's is,
// or NULL. They are called only on the thread that called the library.
typedef struct lam_allocator {
  void *(*allocate)(void *user, size_t size); // Returns NULL if it cannot.
  void (*release)(void *user, void *memory);  // Takes back what `allocate` gave.
  void *user;                                 // Passed to both.
} lam_allocator;

// The LAM_VERSION that the library was built with, as a constant string.
LAM_API const char *lam_version(void);

// A point given in a shape's own coordinates, in the world's.
LAM_API lam_vec2 lam_pose_to_world(lam_pose pose, lam_vec2 point);
// A point given in the world's coordinates, in a shape's own.
LAM_API lam_vec2 lam_pose_to_local(lam_pose pose, lam_vec2 point);
// The unit vector (cos angle, sin angle), with the same bits on every platform.
LAM_API lam_vec2 lam_direction(double angle);
// The angle of a vector, from -pi to pi, with the same bits on every platform.
LAM_API double lam_angle_of(lam_vec2 vector);

#endif
