/* An unbounded routing grid that never runs out of capacity.
 *
 * Each axis is a sequence of bands: even bands hold rooms, and odd ones are the channels between
 * them. The intersection of two bands is a tile, and that of two even bands is a site. A band
 * consists of lines, and the intersection of two lines is a cell. When a corridor first runs along
 * a line, a copy of the line is inserted on each side. So there is a free lane on both sides of
 * every room and corridor, and the free cells of each face of the drawing are connected. */
#ifndef WR_KINDS_LEVEL_FLOORPLAN_LATTICE_H
#define WR_KINDS_LEVEL_FLOORPLAN_LATTICE_H

#include "kinds/level/floorplan/drawing.h"

/* A column or row of cells. Its index never changes, and says nothing about its position. */
typedef struct wr_lattice_line {
    uint32_t neighbors[2]; /* The lower and the higher one; WR_NO_INDEX at the grid's border. */
    int32_t band;
    bool is_used; /* A corridor runs along it. */
} wr_lattice_line;

typedef struct wr_lattice_band {
    uint32_t end_lines[2]; /* Its lowest and highest line. */
} wr_lattice_band;

/* All members but `is_blocked` belong to the router, and are valid only for `search`. */
typedef struct wr_lattice_cell {
    uint32_t costs[2]; /* By the axis of arrival. */
    uint32_t search;
    uint8_t arrivals[2];
    uint8_t goal; /* The side of the destination room that the cell is outside, plus 1; or 0. */
    bool is_blocked;
} wr_lattice_cell;

/* The values of `wr_lattice_tile.occupant`. Room r is WR_FIRST_ROOM_OCCUPANT + r. */
enum : uint32_t { WR_NO_OCCUPANT, WR_CORRIDOR_OCCUPANT, WR_FIRST_ROOM_OCCUPANT };

typedef struct wr_lattice_tile {
    uint32_t occupant;
    uint32_t distance, distance_search; /* From a room, and the search that measured that. */
    uint32_t entry_searches[4];         /* By direction: the last search that entered it so. */
} wr_lattice_tile;

/* A two-dimensional array whose capacity along each axis is a power of two. */
typedef struct wr_raster {
    void *items;
    unsigned log_sizes[2];
} wr_raster;

/* A rectangle of tiles: by direction, its last band in that direction. */
typedef struct wr_band_box {
    int32_t bands[4];
} wr_band_box;

/* A straight part of a corridor, which runs in `direction` along `line`. */
typedef struct wr_lattice_segment {
    uint32_t line;
    wr_direction direction;
} wr_lattice_segment;

typedef struct wr_lattice {
    wr_arena *arena;
    wr_budget *budget;
    WR_ARRAY(wr_lattice_line) lines[2];
    WR_ARRAY(wr_lattice_band) bands[2]; /* Indexed by wr_get_band_index. */
    wr_raster cells, tiles;
    wr_band_box extent;     /* The bands that exist. */
    wr_band_box used_box;   /* The bands that rooms and corridors occupy. */
    wr_lattice_segment ray; /* See wr_draw_ray. Its `line` is WR_NO_INDEX until then. */
} wr_lattice;

/* Maps the bands 0, -1, 1, -2 and so on to consecutive indices. */
static inline uint32_t wr_get_band_index(int32_t band) {
    return band < 0 ? 2 * (uint32_t)-band - 1 : 2 * (uint32_t)band;
}

/* Returns the tile at `bands`, by axis, which must be within the lattice's extent. */
static inline wr_lattice_tile *wr_get_tile(const wr_lattice *lattice, const int32_t bands[2]) {
    return (wr_lattice_tile *)lattice->tiles.items +
           (wr_get_band_index(bands[1]) << lattice->tiles.log_sizes[0] |
            wr_get_band_index(bands[0]));
}

/* Returns the index in `lattice->cells` of the cell at `lines`, by axis. */
static inline uint32_t wr_get_lattice_cell_index(const wr_lattice *lattice,
                                                 const uint32_t lines[2]) {
    return lines[1] << lattice->cells.log_sizes[0] | lines[0];
}

/* Returns the cell at `lines`, by axis. */
static inline wr_lattice_cell *wr_get_lattice_cell(const wr_lattice *lattice,
                                                   const uint32_t lines[2]) {
    return (wr_lattice_cell *)lattice->cells.items + wr_get_lattice_cell_index(lattice, lines);
}

/* Returns the line that follows `line` in `direction`, or WR_NO_INDEX at the border. */
static inline uint32_t wr_get_next_line(const wr_lattice *lattice, uint32_t line,
                                        wr_direction direction) {
    return lattice->lines[wr_get_direction_axis(direction)]
        .items[line]
        .neighbors[wr_is_ascending(direction)];
}

/* Returns the last line of `box` in `direction`. */
static inline uint32_t wr_get_end_line(const wr_lattice *lattice, const wr_band_box *box,
                                       wr_direction direction) {
    return lattice->bands[wr_get_direction_axis(direction)]
        .items[wr_get_band_index(box->bands[direction])]
        .end_lines[wr_is_ascending(direction)];
}

/* Initializes `lattice` with the single site (0, 0). Like every function here that can fail, it
 * returns false if allocation fails or `budget` is exhausted. */
[[nodiscard]] bool wr_init_lattice(wr_lattice *lattice, wr_arena *arena, wr_budget *budget);

/* Extends `lattice` until it has `margins` bands, by axis, on each side of its `used_box`. */
[[nodiscard]] bool wr_ensure_margins(wr_lattice *lattice, const int32_t margins[2]);

/* Returns whether `box` is within the extent of `lattice` and has no occupant. */
bool wr_is_box_free(const wr_lattice *lattice, const wr_band_box *box);

/* Fills the free `box` with `room`. */
void wr_draw_room(wr_lattice *lattice, const wr_band_box *box, uint32_t room);

/* Draws a corridor of `count` `segments` over free cells, from the room at `box` to the next
 * room. */
[[nodiscard]] bool wr_draw_corridor(wr_lattice *lattice, const wr_band_box *box,
                                    const wr_lattice_segment *segments, size_t count);

/* Draws `ray` from the room at `box` to infinity. It cuts the outer face, so that no corridor can
 * pass around the drawing on the wrong side or enclose that room. */
[[nodiscard]] bool wr_draw_ray(wr_lattice *lattice, const wr_band_box *box, wr_lattice_segment ray);

#endif
