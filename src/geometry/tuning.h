// The tuning constants of outlines and skins.
#ifndef LAM_GEOMETRY_TUNING_H
#define LAM_GEOMETRY_TUNING_H

// The cosine of the least turn that is a corner: 25 degrees.
#define CORNER_COSINE 0.906

// An outline stands for a curve where that strays from it by at most this many of its skins.
#define CURVE_TOLERANCE 0.6
// An edge this many times as long as the next is a straight that runs into a curve.
#define MOST_UNEVEN 4.0

// A small curve in a large drawing keeps its form.
#define COARSEST_SHARE 0.01

#define DEFAULT_TOLERANCE 1e-4 // As a share of the shape's size.

// With this many edges to a quarter turn, area is short by 2.5e-5 and inertia by 5e-5.
enum { QUARTER_STEPS = 128 };

// The edges of a half turn at the end or the bend of a thick line. With this many, it is taken for an arc.
enum { BEND_STEPS = 24 };

// Growing an outline.
#define MITRE_COSINE (-0.18) // Of the sharpest turn that is mitred: just over 100 degrees.
// As shares of the distance:
#define NOTCH_WIDTH 0.4     // A bridge this wide grows to 2% beyond the arcs about its ends.
#define TIDY_TOLERANCE 0.01 // What crossings leave behind is smoothed away up to this size.
#define PINHOLE 0.05        // Holes no thicker than this are filled.

#endif
