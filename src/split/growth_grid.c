#include "split/growth_grid.h"

#include "geometry/clip.h"
#include "geometry/faces.h"

/* In cells. */
constexpr double MAX_JITTER = 0.2;

/* The end segments of a cut are scaled by this factor, so that they cross the outline. */
constexpr double END_EXTENSION = 1.125;

/* Returns the top left corner of cell `x`, `y`, moved a quarter of a cell along each border that
 * leaves it, which turns steps into slopes. A random jitter prevents straight borders. The total
 * is under half a cell, so borders cannot cross. */
static wr_point get_smoothed_corner(const wr_growth_grid *grid, uint32_t x, uint32_t y) {
    wr_point corner = {x, y};
    if (x > 0 && y > 0 && x < grid->width && y < grid->height) {
        const uint32_t *below = grid->cells + wr_get_growth_cell_index(grid, x - 1, y);
        const uint32_t *above = below - grid->stride;
        corner.x += ((above[1] != below[1]) - (above[0] != below[0])) / 4.0;
        corner.y += ((below[0] != below[1]) - (above[0] != above[1])) / 4.0;
        wr_seed jitter_seed =
            wr_derive_seed(grid->random_state, wr_get_growth_cell_index(grid, x, y));
        corner.x += wr_lerp(-MAX_JITTER, MAX_JITTER, wr_random_unit(jitter_seed));
        corner.y += wr_lerp(-MAX_JITTER, MAX_JITTER, wr_random_unit(jitter_seed << 32));
    }
    return corner;
}

/* Appends to `edges` every smoothed cell edge that separates two seeds' cells. */
[[nodiscard]] static bool append_border_edges(const wr_split *split, const wr_growth_grid *grid,
                                              wr_oriented_box frame, wr_weighted_edges *edges) {
    for (uint32_t y = 0; y < grid->height; y++) {
        for (uint32_t x = 0; x < grid->width; x++) {
            const uint32_t *cell = grid->cells + wr_get_growth_cell_index(grid, x, y);
            for (uint32_t north = 0; north < 2; north++) {
                uint32_t other = north ? *(cell - grid->stride) : cell[-1];
                if (other == WR_GROWTH_OUTSIDE || other == *cell) {
                    continue;
                }
                wr_point from = get_smoothed_corner(grid, x, y);
                wr_point to = get_smoothed_corner(grid, x + north, y + !north);
                wr_weighted_edge cut = {{wr_growth_grid_to_map(split, grid, frame, from),
                                         wr_growth_grid_to_map(split, grid, frame, to)}};
                if (!WR_PUSH(split->workspace.scratch, edges, cut)) {
                    return false;
                }
            }
        }
    }
    return true;
}

/* A directed cell edge that starts at the top left corner of cell `x`, `y`. */
typedef struct edge_cursor {
    uint32_t x, y;
    unsigned direction; /* East, south, west or north. */
} edge_cursor;

static const int X_STEPS[] = {1, 0, -1, 0};
static const int Y_STEPS[] = {0, 1, 0, -1};

/* Returns `cursor` moved one cell in its direction. */
static edge_cursor advance_cursor(edge_cursor cursor) {
    return (edge_cursor){cursor.x + (uint32_t)X_STEPS[cursor.direction],
                         cursor.y + (uint32_t)Y_STEPS[cursor.direction], cursor.direction};
}

/* Returns whether the edge at `cursor` separates the cells of the first two seeds. */
static bool is_on_border(const wr_growth_grid *grid, edge_cursor cursor) {
    const uint32_t *corner = grid->cells + wr_get_growth_cell_index(grid, cursor.x, cursor.y);
    const uint32_t around[] = {*(corner - grid->stride), corner[0], corner[-1],
                               *(corner - grid->stride - 1)};
    return around[cursor.direction] + around[(cursor.direction + 1) % 4] ==
           2 * WR_GROWTH_FIRST_SEED + 1;
}

/* Searches the perimeter of `grid` for an end of the border, and stores it in `*start`. Returns
 * false if one seed's cells enclose the other's. */
[[nodiscard]] static bool find_border_start(const wr_growth_grid *grid, edge_cursor *start) {
    edge_cursor cursor = {0};
    for (; cursor.direction < 4; cursor.direction++) {
        for (uint32_t left = cursor.direction % 2 ? grid->height : grid->width; left > 0; left--) {
            cursor = advance_cursor(cursor);
            *start = (edge_cursor){cursor.x, cursor.y, (cursor.direction + 1) % 4};
            if (is_on_border(grid, *start)) {
                return true;
            }
        }
    }
    return false;
}

/* Cuts the shape along the single border of two seeds, which starts at `cursor` and ends on the
 * perimeter. */
[[nodiscard]] static bool cut_along_border(wr_split *split, const wr_growth_grid *grid,
                                           wr_oriented_box frame, edge_cursor cursor) {
    wr_point *path =
        WR_NEW(split->workspace.scratch, wr_point, (size_t)(grid->width + 1) * (grid->height + 1));
    if (!path) {
        return false;
    }
    path[0] = (wr_point){cursor.x, cursor.y};
    size_t count = 1;
    for (cursor = advance_cursor(cursor);; cursor = advance_cursor(cursor)) {
        path[count++] = get_smoothed_corner(grid, cursor.x, cursor.y);
        if (cursor.x == 0 || cursor.y == 0 || cursor.x == grid->width || cursor.y == grid->height) {
            break;
        }
        edge_cursor left = {cursor.x, cursor.y, (cursor.direction + 3) % 4};
        edge_cursor right = {cursor.x, cursor.y, (cursor.direction + 1) % 4};
        cursor = is_on_border(grid, left) ? left : is_on_border(grid, right) ? right : cursor;
    }
    for (size_t i = 0; i < count; i++) {
        path[i] = wr_growth_grid_to_map(split, grid, frame, path[i]);
    }
    path[0] = wr_lerp_points(path[1], path[0], END_EXTENSION);
    path[count - 1] = wr_lerp_points(path[count - 2], path[count - 1], END_EXTENSION);
    return wr_cut_by_simple_path(&split->workspace, &split->shape, path, count, &split->pieces);
}

/* Cuts the shape by an overlay with every border, which handles any number of seeds. */
[[nodiscard]] static bool cut_all_borders(wr_split *split, const wr_growth_grid *grid,
                                          wr_oriented_box frame) {
    wr_weighted_edges edges = {0};
    return wr_append_shape_edges(&split->workspace, &edges, &split->shape, (wr_winding){1, 0}) &&
           append_border_edges(split, grid, frame, &edges) &&
           wr_split_overlay_into_faces(&split->workspace, &edges, &split->pieces, NULL);
}

bool wr_cut_by_growth_grid(wr_split *split, const wr_growth_grid *grid, wr_oriented_box frame) {
    edge_cursor start;
    return grid->frontier_count == 2 && find_border_start(grid, &start)
               ? cut_along_border(split, grid, frame, start)
               : cut_all_borders(split, grid, frame);
}
