/* Optimizing line segments for a plotter: each is drawn once, with few pen lifts. */
#ifndef WR_RENDER_PLOTTER_STROKES_H
#define WR_RENDER_PLOTTER_STROKES_H

#include "geometry/point.h"

typedef struct wr_pen_stroke {
    wr_segment line;
    uint32_t group; /* Only strokes of one group are joined. A higher group covers a lower. */
} wr_pen_stroke;

typedef WR_ARRAY(wr_pen_stroke) wr_pen_strokes;

/* A rotated rectangle from which the strokes of lower groups are removed. */
typedef struct wr_exclusion {
    wr_point origin, axis;
    wr_box box; /* In the frame of that origin and unit vector. */
    uint32_t group;
} wr_exclusion;

/* Removes from `strokes`, which grow in `arena`, their parts within the `count` `exclusions`.
 * Returns false if allocation fails. */
[[nodiscard]] bool wr_clip_strokes(wr_pen_strokes *strokes, wr_arena *arena,
                                   const wr_exclusion *exclusions, size_t count, wr_arena *scratch);

/* Receives one polyline. Groups arrive in ascending order. */
typedef bool wr_polyline_callback(void *user, uint32_t group, const wr_point *points, size_t count);

/* Removes overlaps from `count` `strokes`, merges collinear ones, chains those that share an
 * endpoint, and calls `emit` with `user` for each polyline. It modifies `strokes`. Returns false
 * if allocation or `emit` fails. */
[[nodiscard]] bool wr_join_strokes(wr_pen_stroke *strokes, size_t count, wr_arena *scratch,
                                   wr_polyline_callback *emit, void *user);

#endif
