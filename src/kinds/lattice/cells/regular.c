#include "kinds/lattice/cells/regular.h"

/* The distances between adjacent columns and rows of regular hexagons and triangles of unit area.
 */
constexpr double HEX_COLUMN_PITCH = 1.074569931823542;
constexpr double HEX_ROW_PITCH = 1 / HEX_COLUMN_PITCH;
constexpr double TRIANGLE_COLUMN_PITCH = 0.7598356856515925;
constexpr double TRIANGLE_ROW_PITCH = 1 / TRIANGLE_COLUMN_PITCH;

constexpr uint32_t FIRST_RING_CELL_COUNT = 6;

/* A ring has twice the cells of the previous one if they would otherwise be wider than this. */
constexpr double MAX_POLAR_CELL_WIDTH = 1.42;

/* Returns a side that starts at `corner`, and is a link if `has_neighbor`. */
static inline wr_cell_side make_side(uint32_t corner, bool has_neighbor, uint32_t neighbor) {
    return (wr_cell_side){corner, (has_neighbor ? neighbor : WR_NO_CELL) & WR_CELL_MASK,
                          .is_link = has_neighbor};
}

/* Completes `cell`, which has `side_count` sides as every earlier cell has. */
static inline void end_cell(wr_lattice *lattice, uint32_t cell, uint32_t side_count) {
    lattice->first_sides[cell] = cell * side_count;
    lattice->sides[(cell + 1) * side_count - 1].ends_ring = true;
}

static wr_lattice_size choose_grid_size(double width, double height) {
    return (wr_lattice_size){width, height};
}

static double count_grid_cells(wr_lattice_size size) {
    return size.columns * size.rows;
}

static wr_lattice_size cover_with_squares(double width, double height) {
    /* The slack keeps a size that is an integer but for rounding error. */
    return (wr_lattice_size){WR_MAX(ceil(width - 1e-6), 1), WR_MAX(ceil(height - 1e-6), 1)};
}

static bool build_squares(wr_lattice_size size, wr_arena *arena, wr_lattice *lattice,
                          wr_box *bounds) {
    uint32_t columns = (uint32_t)size.columns, rows = (uint32_t)size.rows, stride = columns + 1;
    *lattice = (wr_lattice){WR_LATTICE_SQUARE, columns * rows, stride * (rows + 1), .cell_size = 1};
    *bounds = (wr_box){0, 0, columns, rows};
    if (!wr_allocate_lattice(lattice, arena, 4 * lattice->cell_count)) {
        return false;
    }
    for (uint32_t y = 0; y <= rows; y++) {
        for (uint32_t x = 0; x <= columns; x++) {
            lattice->corners[y * stride + x] = (wr_point){x, y};
        }
    }
    for (uint32_t y = 0, cell = 0; y < rows; y++) {
        for (uint32_t x = 0; x < columns; x++, cell++) {
            wr_cell_side *sides = lattice->sides + (size_t)4 * cell;
            uint32_t top = y * stride + x, bottom = top + stride;
            sides[0] = make_side(bottom, x > 0, cell - 1);
            sides[1] = make_side(top, y > 0, cell - columns);
            sides[2] = make_side(top + 1, x + 1 < columns, cell + 1);
            sides[3] = make_side(bottom + 1, y + 1 < rows, cell + columns);
            end_cell(lattice, cell, 4);
        }
    }
    return true;
}

static wr_lattice_size cover_with_hexagons(double width, double height) {
    return (wr_lattice_size){ceil(width / HEX_COLUMN_PITCH) + 1, ceil(height / HEX_ROW_PITCH) + 1};
}

/* Builds hexagons with a corner at the top. Odd rows are shifted right by half a cell. The corners
 * lie on zigzag lines between the rows. */
static bool build_hexagons(wr_lattice_size size, wr_arena *arena, wr_lattice *lattice,
                           wr_box *bounds) {
    uint32_t columns = (uint32_t)size.columns, rows = (uint32_t)size.rows, stride = 2 * columns + 2;
    *lattice = (wr_lattice){WR_LATTICE_HEX, columns * rows, stride * (rows + 1), .cell_size = 1};
    *bounds = (wr_box){0, 0, (2 * columns + (rows > 1)) * (HEX_COLUMN_PITCH / 2),
                       (3 * rows + 1) * (HEX_ROW_PITCH / 3)};
    if (!wr_allocate_lattice(lattice, arena, 6 * lattice->cell_count)) {
        return false;
    }
    for (uint32_t y = 0; y <= rows; y++) {
        for (uint32_t x = 0; x < stride; x++) {
            lattice->corners[y * stride + x] = (wr_point){
                x * (HEX_COLUMN_PITCH / 2), (3 * y + (x + y + 1) % 2) * (HEX_ROW_PITCH / 3)};
        }
    }
    for (uint32_t y = 0, cell = 0; y < rows; y++) {
        uint32_t shift = y % 2;
        bool has_above = y > 0, has_below = y + 1 < rows;
        for (uint32_t x = 0; x < columns; x++, cell++) {
            wr_cell_side *sides = lattice->sides + (size_t)6 * cell;
            uint32_t top = y * stride + 2 * x + shift, bottom = top + stride;
            bool has_left = x + shift > 0, has_right = x + shift < columns;
            sides[0] = make_side(bottom, x > 0, cell - 1);
            sides[1] = make_side(top, has_above && has_left, cell - columns + shift - 1);
            sides[2] = make_side(top + 1, has_above && has_right, cell - columns + shift);
            sides[3] = make_side(top + 2, x + 1 < columns, cell + 1);
            sides[4] = make_side(bottom + 2, has_below && has_right, cell + columns + shift);
            sides[5] = make_side(bottom + 1, has_below && has_left, cell + columns + shift - 1);
            end_cell(lattice, cell, 6);
        }
    }
    return true;
}

static wr_lattice_size choose_triangle_size(double width, double height) {
    /* A single column of triangles is not connected. */
    double rows = WR_MIN(round(height / TRIANGLE_ROW_PITCH), floor(width * height / 2));
    rows = WR_MAX(rows, 1);
    return (wr_lattice_size){round(width * height / rows), rows};
}

static wr_lattice_size cover_with_triangles(double width, double height) {
    return (wr_lattice_size){ceil(width / TRIANGLE_COLUMN_PITCH) + 1,
                             ceil(height / TRIANGLE_ROW_PITCH)};
}

/* Builds rows of triangles that point up and down in turn. A line between rows has a corner at
 * every second multiple of the column pitch. */
static bool build_triangles(wr_lattice_size size, wr_arena *arena, wr_lattice *lattice,
                            wr_box *bounds) {
    uint32_t columns = (uint32_t)size.columns, rows = (uint32_t)size.rows;
    uint32_t stride = (columns + 3) / 2;
    *lattice =
        (wr_lattice){WR_LATTICE_TRIANGLE, columns * rows, stride * (rows + 1), .cell_size = 1};
    *bounds = (wr_box){0, 0, (columns + 1) * TRIANGLE_COLUMN_PITCH, rows * TRIANGLE_ROW_PITCH};
    if (!wr_allocate_lattice(lattice, arena, 3 * lattice->cell_count)) {
        return false;
    }
    for (uint32_t y = 0; y <= rows; y++) {
        for (uint32_t x = 0; x < stride; x++) {
            lattice->corners[y * stride + x] =
                (wr_point){(2 * x + (y + 1) % 2) * TRIANGLE_COLUMN_PITCH, y * TRIANGLE_ROW_PITCH};
        }
    }
    for (uint32_t y = 0, cell = 0; y < rows; y++) {
        for (uint32_t x = 0; x < columns; x++, cell++) {
            wr_cell_side *sides = lattice->sides + (size_t)3 * cell;
            bool points_up = (x + y) % 2 == 0;
            uint32_t apex = (y + !points_up) * stride + (x + 1) / 2;
            uint32_t base = (y + points_up) * stride + x / 2;
            if (points_up) {
                sides[0] = make_side(base, x > 0, cell - 1);
                sides[1] = make_side(apex, x + 1 < columns, cell + 1);
                sides[2] = make_side(base + 1, y + 1 < rows, cell + columns);
            } else {
                sides[0] = make_side(apex, x > 0, cell - 1);
                sides[1] = make_side(base, y > 0, cell - columns);
                sides[2] = make_side(base + 1, x + 1 < columns, cell + 1);
            }
            end_cell(lattice, cell, 3);
        }
    }
    return true;
}

/* Returns the number of cells in the ring from `radius` to `radius` + 1, given `inner_count`, the
 * number in the previous ring. Ring 0 is the central cell. */
static uint32_t count_ring_cells(uint32_t radius, uint32_t inner_count) {
    if (radius < 2) {
        return radius == 0 ? 1 : FIRST_RING_CELL_COUNT;
    }
    return 2 * WR_PI * radius / inner_count > MAX_POLAR_CELL_WIDTH ? 2 * inner_count : inner_count;
}

static double count_polar_cells(wr_lattice_size size) {
    if (size.rows * size.rows > WR_MAX_LATTICE_CELL_COUNT) {
        return round(WR_PI * size.rows * size.rows); /* Far over the limit, so an estimate does. */
    }
    double total = 0;
    for (uint32_t ring = 0, count = 0; ring < size.rows; ring++) {
        count = count_ring_cells(ring, count);
        total += count;
    }
    return total;
}

static wr_lattice_size choose_polar_size(double width, double height) {
    wr_lattice_size size = {.rows = 1};
    double total = 1;
    for (uint32_t count = count_ring_cells(1, 1); total + count / 2.0 < width * height;
         count = count_ring_cells((uint32_t)size.rows, count)) {
        total += count;
        size.rows++;
    }
    return size;
}

static wr_lattice_size cover_with_rings(double width, double height) {
    return (wr_lattice_size){.rows = ceil(sqrt(width * width + height * height) / 2)};
}

/* One ring of a polar lattice. Its outer circle has a corner for each cell of the next ring. */
typedef struct polar_ring {
    uint32_t first_cell, cell_count;
    uint32_t first_corner, corner_count; /* On the outer circle. */
} polar_ring;

/* Returns ring `index` of `ring_count`, given the previous ring `inner`, or zeros for ring 0. */
static polar_ring get_next_ring(polar_ring inner, uint32_t index, uint32_t ring_count) {
    uint32_t count = count_ring_cells(index, inner.cell_count);
    return (polar_ring){.first_cell = inner.first_cell + inner.cell_count,
                        .cell_count = count,
                        .first_corner = inner.first_corner + inner.corner_count,
                        .corner_count = index == 0 || index + 1 < ring_count
                                            ? count_ring_cells(index + 1, count)
                                            : count};
}

/* Writes the sides of the cells of `ring` from `sides` on, and returns their end. A cell has a
 * radial side, its outer arcs, a radial side and its inner arc; the central cell has only arcs. */
static wr_cell_side *add_ring_cells(wr_lattice *lattice, polar_ring inner, polar_ring ring,
                                    wr_cell_side *sides) {
    uint32_t outer_first_cell = ring.first_cell + ring.cell_count;
    uint32_t arc_count = ring.corner_count / ring.cell_count;
    for (uint32_t i = 0; i < ring.cell_count; i++) {
        uint32_t previous = (i + ring.cell_count - 1) % ring.cell_count;
        uint32_t next = (i + 1) % ring.cell_count;
        lattice->first_sides[ring.first_cell + i] = (uint32_t)(sides - lattice->sides);
        if (inner.cell_count > 0) {
            *sides++ = make_side(inner.first_corner + i, true, ring.first_cell + previous);
        }
        for (uint32_t arc = i * arc_count; arc < (i + 1) * arc_count; arc++) {
            *sides++ = make_side(ring.first_corner + arc, outer_first_cell < lattice->cell_count,
                                 outer_first_cell + arc);
        }
        if (inner.cell_count > 0) {
            *sides++ =
                make_side(ring.first_corner + next * arc_count, true, ring.first_cell + next);
            *sides++ = make_side(inner.first_corner + next, true,
                                 inner.first_cell + i * inner.cell_count / ring.cell_count);
        }
        sides[-1].ends_ring = true;
    }
    return sides;
}

/* Builds concentric rings around a central cell, rotated so that a cell is centered at the top. */
static bool build_rings(wr_lattice_size size, wr_arena *arena, wr_lattice *lattice,
                        wr_box *bounds) {
    uint32_t ring_count = (uint32_t)size.rows;
    polar_ring outermost = {};
    for (uint32_t i = 0; i < ring_count; i++) {
        outermost = get_next_ring(outermost, i, ring_count);
    }
    *lattice = (wr_lattice){WR_LATTICE_POLAR, outermost.first_cell + outermost.cell_count,
                            outermost.first_corner + outermost.corner_count, .cell_size = 1,
                            .center = {ring_count, ring_count}};
    *bounds = wr_make_box_around(lattice->center, ring_count);
    if (!wr_allocate_lattice(lattice, arena,
                             lattice->corner_count + 3 * (lattice->cell_count - 1))) {
        return false;
    }
    double start_angle = -90 - 180.0 / outermost.corner_count;
    wr_cell_side *sides = lattice->sides;
    polar_ring inner = {};
    for (uint32_t i = 0; i < ring_count; i++) {
        polar_ring ring = get_next_ring(inner, i, ring_count);
        for (uint32_t corner = 0; corner < ring.corner_count; corner++) {
            double angle = start_angle + 360.0 * corner / ring.corner_count;
            lattice->corners[ring.first_corner + corner] =
                wr_add_scaled(lattice->center, wr_degrees_to_direction(angle), i + 1);
        }
        sides = add_ring_cells(lattice, inner, ring, sides);
        inner = ring;
    }
    WR_ASSERT(sides == lattice->sides + wr_count_sides(lattice));
    return true;
}

const wr_regular_lattice wr_regular_lattices[WR_LATTICE_LEAVES] = {
    [WR_LATTICE_SQUARE] = {choose_grid_size, cover_with_squares, count_grid_cells, build_squares},
    [WR_LATTICE_HEX] = {choose_grid_size, cover_with_hexagons, count_grid_cells, build_hexagons},
    [WR_LATTICE_TRIANGLE] = {choose_triangle_size, cover_with_triangles, count_grid_cells,
                             build_triangles},
    [WR_LATTICE_POLAR] = {choose_polar_size, cover_with_rings, count_polar_cells, build_rings},
};
