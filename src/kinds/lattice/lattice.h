/* A lattice: polygonal cells that share corners, and the graph of the borders between them.
 *
 * A cell is one or more rings of sides: its outline, then its holes, oriented as in
 * geometry/shape.h. A border is a run of consecutive sides with the same neighbor. A link is a
 * border that may be opened, and two cells have at most one. A passage is an open link. */
#ifndef WR_KINDS_LATTICE_LATTICE_H
#define WR_KINDS_LATTICE_LATTICE_H

#include "base/union_find.h"
#include "geometry/polygon.h"

constexpr int WR_MAX_LATTICE_CELL_COUNT = 1 << 21;
constexpr uint32_t WR_CELL_MASK = (1 << 24) - 1; /* The bits of a cell index. */
constexpr uint32_t WR_NO_CELL = WR_CELL_MASK;
constexpr uint32_t WR_NO_SIDE = UINT32_MAX;

/* As fractions of `cell_size`: the width of a drawn wall, and of the narrowest link. */
constexpr double WR_LATTICE_WALL_WIDTH = 0.14;
constexpr double WR_MIN_LINK_WIDTH = 0.4;

/* The first four are the first keywords of the `lattice` property, in order. */
typedef enum wr_lattice_type : uint8_t {
    WR_LATTICE_SQUARE,
    WR_LATTICE_HEX,
    WR_LATTICE_TRIANGLE,
    WR_LATTICE_POLAR,
    WR_LATTICE_LEAVES, /* The leaves of a region tree. */
    WR_LATTICE_TYPE_COUNT
} wr_lattice_type;

extern const char *const wr_lattice_type_names[WR_LATTICE_TYPE_COUNT];

/* A half-edge, from `corner` to the corner of the next side in its ring. */
typedef struct wr_cell_side {
    uint32_t corner;
    uint32_t neighbor : 24; /* The cell on its right, or WR_NO_CELL. */
    uint32_t ends_ring : 1;
    uint32_t continues_border : 1; /* It belongs to the border of the previous side. */
    uint32_t is_link : 1;          /* It is the first side of a link. */
    uint32_t is_open : 1;          /* It has no wall. */
    uint32_t is_cramped : 1;       /* It is an outer side that a narrow neck cuts off. */
} wr_cell_side;

static_assert(sizeof(wr_cell_side) == 8, "the sides are most of a lattice's memory");

typedef struct wr_lattice {
    wr_lattice_type type;
    uint32_t cell_count, corner_count;
    wr_point *corners;
    wr_cell_side *sides;
    uint32_t *first_sides; /* By cell, and one more: cell n has the sides before entry n + 1. */
    double cell_size;      /* The width of a typical small cell, in map units. */
    wr_point center;       /* The center of the arcs of a polar lattice. */
    bool has_long_borders; /* Two cells may share more than one side. */
} wr_lattice;

/* Returns the index after the last side of `cell`. */
static inline uint32_t wr_get_end_side(const wr_lattice *lattice, uint32_t cell) {
    return lattice->first_sides[cell + 1];
}

/* Returns the total number of sides of all cells. */
static inline uint32_t wr_count_sides(const wr_lattice *lattice) {
    return lattice->first_sides[lattice->cell_count];
}

/* Returns the index of the side that follows `side` in its ring. */
static inline uint32_t wr_get_next_side(const wr_lattice *lattice, uint32_t side) {
    if (!lattice->sides[side].ends_ring) {
        return side + 1;
    }
    while (side > 0 && !lattice->sides[side - 1].ends_ring) {
        side--;
    }
    return side;
}

/* Returns the point at which `side` starts. */
static inline wr_point wr_get_side_start(const wr_lattice *lattice, uint32_t side) {
    return lattice->corners[lattice->sides[side].corner];
}

/* Returns the segment between the ends of `side_count` consecutive sides from `first_side`. */
static inline wr_segment wr_get_chord(const wr_lattice *lattice, uint32_t first_side,
                                      uint32_t side_count) {
    return (wr_segment){
        wr_get_side_start(lattice, first_side),
        wr_get_side_start(lattice, wr_get_next_side(lattice, first_side + side_count - 1))};
}

/* Returns the number of sides in the border that starts with `first_side`. */
static inline uint32_t wr_count_border_sides(const wr_lattice *lattice, uint32_t first_side) {
    uint32_t last = first_side;
    while (!lattice->sides[last].ends_ring && lattice->sides[last + 1].continues_border) {
        last++;
    }
    return last + 1 - first_side;
}

/* Returns whether `side` is the first side of a passage. */
static inline bool wr_is_passage(wr_cell_side side) {
    return side.is_link && side.is_open;
}

/* Returns the first side of the link from `cell` to `neighbor`, or WR_NO_SIDE. */
static inline uint32_t wr_find_link(const wr_lattice *lattice, uint32_t cell, uint32_t neighbor) {
    for (uint32_t side = lattice->first_sides[cell]; side < wr_get_end_side(lattice, cell);
         side++) {
        if (lattice->sides[side].neighbor == neighbor && lattice->sides[side].is_link) {
            return side;
        }
    }
    return WR_NO_SIDE;
}

/* Allocates the uninitialized arrays of `*lattice` in `arena`, for its `cell_count` and
 * `corner_count` and for `side_count` sides. Returns false if allocation fails. */
[[nodiscard]] bool wr_allocate_lattice(wr_lattice *lattice, wr_arena *arena, uint32_t side_count);

/* Removes the wall on the link between `cell` and `neighbor`, which must exist. */
void wr_open_passage(wr_lattice *lattice, uint32_t cell, uint32_t neighbor);

/* Removes every cell whose entry in `is_kept` is false, and every unused corner. The rest keep
 * their order. Returns false if allocation in `scratch` fails. */
[[nodiscard]] bool wr_keep_cells(wr_lattice *lattice, const bool *is_kept, wr_arena *scratch);

/* Sets the `neighbor` of every side from the corners that the cells share. Returns false if
 * allocation in `scratch` fails. */
[[nodiscard]] bool wr_match_sides(wr_lattice *lattice, wr_arena *scratch);

/* Groups the sides into borders, and makes the widest border between each two cells a link if its
 * chord is at least `min_width`. Returns false if allocation in `scratch` fails. */
[[nodiscard]] bool wr_mark_links(wr_lattice *lattice, double min_width, wr_arena *scratch);

/* Initializes `*sets` with the groups of cells that links connect, or passages if `only_open`.
 * Returns false if allocation in `arena` fails. */
[[nodiscard]] bool wr_unite_linked_cells(const wr_lattice *lattice, bool only_open, wr_arena *arena,
                                         wr_union_find *sets);

/* Returns the number of links, or of passages if `only_open`. */
size_t wr_count_links(const wr_lattice *lattice, bool only_open);

#endif
