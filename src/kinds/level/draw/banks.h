/* The outlines of terrain as it is drawn. An outline follows the drawn walls exactly, and is
 * smoothed and roughened into a natural bank wherever the terrain meets open floor. */
#ifndef WR_KINDS_LEVEL_DRAW_BANKS_H
#define WR_KINDS_LEVEL_DRAW_BANKS_H

#include "kinds/level/draw/wall_geometry.h"

typedef struct wr_bank_point {
    wr_point position;
    wr_point normal; /* The unit vector into the terrain. */
    /* The distance along `normal` to the far side of the terrain, up to a limit. 0 on a wall. */
    double clearance;
    wr_seed seed;
    bool starts_bank; /* The segment to the next point is a bank and not a wall. */
} wr_bank_point;

/* A closed outline with the terrain on its right. */
typedef struct wr_bank_ring {
    const wr_bank_point *points;
    size_t count;
} wr_bank_ring;

/* A cell of terrain or under a bridge. */
typedef struct wr_terrain_cell {
    wr_cell cell;
    bool is_interior; /* Its four neighbors have the same terrain. */
} wr_terrain_cell;

/* All the terrain of a level that has one material, color and kind of bank, so that a stream and
 * the lake that it feeds have no bank between them. */
typedef struct wr_terrain_body {
    wr_material material;
    bool has_straight_banks;
    warren_color color; /* 0 for the material's. */
    WR_ARRAY(wr_bank_ring) rings;
    WR_ARRAY(wr_terrain_cell) cells;
} wr_terrain_body;

typedef WR_ARRAY(wr_terrain_body) wr_terrain_bodies;

/* Appends the terrain of the level of `geometry` to `bodies`. Returns false if allocation fails. */
[[nodiscard]] bool wr_trace_terrain(const wr_wall_geometry *geometry, wr_arena *arena,
                                    wr_terrain_bodies *bodies);

/* Returns a seed for the decoration at the integer coordinates `position`. */
static inline wr_seed wr_get_decoration_seed(wr_cell position) {
    return wr_mix_bits(((uint64_t)(uint32_t)position.y << 32 | (uint32_t)position.x) +
                       WR_SEED_INCREMENT);
}

#endif
