/* Clips tiles to a polygon. Only the tiles that its outline crosses need an overlay. */
#include "base/sort.h"
#include "geometry/clip.h"
#include "geometry/faces.h"
#include "split/clip_tiles.h"

/* Up to this many tiles, overlaying them all is faster than building an index. */
constexpr size_t MAX_UNINDEXED_TILE_COUNT = 16;

/* Snapping moves no point further than this many tolerances. */
constexpr double SNAP_MARGIN = 1024;

/* Intersects each of `tiles` with a convex shape, which gives at most one piece for each. */
[[nodiscard]] static bool clip_to_convex(wr_split *split, const wr_shapes *tiles,
                                         uint32_t **tile_indices) {
    *tile_indices = WR_NEW(split->workspace.scratch, uint32_t, tiles->count);
    for (uint32_t i = 0; *tile_indices && i < tiles->count; i++) {
        wr_shape piece;
        (*tile_indices)[split->pieces.count] = i;
        if (!wr_intersect_shapes(&split->workspace, &split->shape, &tiles->items[i], &piece) ||
            (!wr_shape_is_empty(&piece) &&
             !WR_PUSH(split->workspace.arena, &split->pieces, piece))) {
            return false;
        }
    }
    return *tile_indices != NULL;
}

typedef enum tile_location { OUTSIDE, INSIDE, CROSSED } tile_location;

/* A spatial index of the polygon's edges. */
typedef struct outline_index {
    wr_box_index index;
    const wr_segment *edges;
    double margin; /* The distance beyond which snapping has no effect. */
} outline_index;

/* Returns whether the infinite line through `segment` intersects `box`. */
static bool does_line_cross_box(wr_segment segment, wr_box box) {
    wr_point direction = wr_subtract_points(segment.to, segment.from);
    double extent =
        fabs(direction.x) * wr_get_box_depth(box) + fabs(direction.y) * wr_get_box_width(box);
    return 2 * fabs(
                   wr_cross(direction, wr_subtract_points(wr_get_box_center(box), segment.from))) <=
           extent;
}

/* Returns where `tile` lies relative to `outline`, and adds the edges visited to `*cost`. */
static tile_location locate_tile(const outline_index *outline, const wr_shape *tile,
                                 int64_t *cost) {
    wr_box box = wr_inflate_box(tile->box, outline->margin);
    wr_box_search search = wr_box_search_start(&outline->index, box);
    for (uint32_t edge = 0; wr_box_search_next(&search, &edge); ++*cost) {
        if (does_line_cross_box(outline->edges[edge], box)) {
            return CROSSED;
        }
    }
    wr_point center = wr_get_box_center(box);
    bool inside = false;
    search =
        wr_box_search_start(&outline->index, (wr_box){-INFINITY, center.y, center.x, center.y});
    for (uint32_t edge = 0; wr_box_search_next(&search, &edge); ++*cost) {
        inside ^= wr_passes_west_of(outline->edges[edge], center);
    }
    return inside ? INSIDE : OUTSIDE;
}

/* The pieces found so far, and the edges of the overlay that yields the rest. */
typedef struct clip_result {
    wr_shapes pieces;
    WR_ARRAY(wr_sort_entry) order; /* By tile. */
    wr_weighted_edges edges;
} clip_result;

/* Appends each tile inside the polygon to `result->pieces`, and the edges of each crossed tile
 * to `result->edges`. Their weight is the tile's index plus 1, so a face's winding number
 * identifies its tile. */
[[nodiscard]] static bool classify_tiles(const wr_split *split, const wr_shapes *tiles,
                                         clip_result *result) {
    const wr_workspace *workspace = &split->workspace;
    bool uses_index = tiles->count > MAX_UNINDEXED_TILE_COUNT;
    outline_index shape = {.margin = SNAP_MARGIN * wr_get_tolerance(split->shape.box)};
    bool ok = !uses_index ||
              wr_index_edges(&shape.index, workspace->scratch, split->shape.polygon, &shape.edges);
    for (uint32_t i = 0; ok && i < tiles->count; i++) {
        int64_t cost = 0;
        tile_location location =
            uses_index ? locate_tile(&shape, &tiles->items[i], &cost) : CROSSED;
        if (location == CROSSED) {
            ok = wr_append_shape_edges(workspace, &result->edges, &tiles->items[i],
                                       (wr_winding){0, (int32_t)i + 1});
        } else if (location == INSIDE) {
            ok = WR_PUSH(workspace->scratch, &result->order,
                         (wr_sort_entry){i, (uint32_t)result->pieces.count}) &&
                 WR_PUSH(workspace->arena, &result->pieces, tiles->items[i]);
        }
        ok = ok && wr_workspace_consume_budget(workspace, cost);
    }
    return ok;
}

/* Overlays the crossed tiles with the polygon, and appends the faces to `result`. */
[[nodiscard]] static bool cut_crossed_tiles(const wr_split *split, size_t tile_count,
                                            clip_result *result) {
    const wr_workspace *workspace = &split->workspace;
    size_t first = result->pieces.count;
    const int32_t *tags = NULL;
    bool ok = wr_append_shape_edges(workspace, &result->edges, &split->shape, (wr_winding){1, 0}) &&
              wr_split_overlay_into_faces(workspace, &result->edges, &result->pieces, &tags);
    for (size_t i = first; ok && i < result->pieces.count; i++) {
        /* A face with tag 0 is the area of the interior tiles, which are pieces already. */
        wr_sort_entry piece = {(uint64_t)tags[i - first] - 1, (uint32_t)i};
        ok = piece.key >= tile_count || WR_PUSH(workspace->scratch, &result->order, piece);
    }
    return ok;
}

bool wr_clip_tiles_to_polygon(wr_split *split, const wr_shapes *tiles, uint32_t **tile_indices) {
    if (wr_is_small_and_convex(&split->shape)) {
        return clip_to_convex(split, tiles, tile_indices);
    }
    clip_result result = {0};
    if (!classify_tiles(split, tiles, &result) ||
        !cut_crossed_tiles(split, tiles->count, &result) ||
        !wr_sort_entries(result.order.items, result.order.count, split->workspace.scratch) ||
        !WR_RESERVE(split->workspace.arena, &split->pieces, result.order.count)) {
        return false;
    }
    *tile_indices = WR_NEW(split->workspace.scratch, uint32_t, result.order.count);
    for (size_t i = 0; *tile_indices && i < result.order.count; i++) {
        (*tile_indices)[i] = (uint32_t)result.order.items[i].key;
        split->pieces.items[split->pieces.count++] =
            result.pieces.items[result.order.items[i].index];
    }
    return *tile_indices != NULL;
}
