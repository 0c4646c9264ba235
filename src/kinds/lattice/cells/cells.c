/* Chooses the size and outline of a lattice, within the limits. */
#include "kinds/lattice/cells/cells.h"

#include "base/number.h"
#include "geometry/measure.h"
#include "geometry/projection.h"
#include "kinds/lattice/cells/regular.h"
#include "kinds/lattice/geometry.h"
#include "layout/boundary.h"

constexpr int MAX_LEAF_CELL_COUNT = 1 << 17;

wr_lattice_type wr_get_lattice_type(const wr_element *maze) {
    int keyword = wr_get_keyword(maze, WR_P_LATTICE);
    return wr_has_value(maze, WR_P_CELLS) || keyword > WR_LATTICE_LEAVES ? WR_LATTICE_LEAVES
                                                                         : (wr_lattice_type)keyword;
}

/* Returns whether the maze of `node` takes its outline from the root's `boundary`. */
static bool has_boundary(const wr_layout_node *node) {
    return node->region == 0 && wr_get_file(&node->element, WR_P_BOUNDARY);
}

bool wr_has_maze_outline(const wr_layout_node *node) {
    return has_boundary(node) || wr_get_file(&node->element, WR_P_MASK) ||
           !wr_shape_is_box(&node->shape);
}

/* Returns the requested size of the maze of `node`. A boundary without one keeps its own. */
static wr_point get_requested_size(const wr_layout_node *node) {
    wr_point size = {wr_get_length(&node->element, WR_P_WIDTH, 0),
                     wr_get_length(&node->element, WR_P_DEPTH, 0)};
    if (has_boundary(node) && size.x * size.y > 0) {
        return size;
    }
    return wr_shape_is_box(&node->shape) && !has_boundary(node)
               ? (wr_point){wr_get_box_width(node->shape.box), wr_get_box_depth(node->shape.box)}
               : (wr_point){ceil(wr_get_shape_area(&node->shape)), 1};
}

/* Fails unless `size` is whole cells, and within the limit for a lattice of `type`. */
[[nodiscard]] static bool validate_size(wr_layout *layout, const wr_element *maze,
                                        wr_lattice_type type, wr_point size) {
    wr_span span = wr_get_property_span(maze, WR_P_WIDTH);
    if (size.x < 1 || size.y < 1 || size.x != floor(size.x) || size.y != floor(size.y)) {
        return wr_fail_at(layout->error, WARREN_ERROR_INPUT, span,
                          "a maze's 'size' must be integers of at least 1x1; got %sx%s",
                          wr_format_number(size.x).text, wr_format_number(size.y).text);
    }
    bool has_leaves = type == WR_LATTICE_LEAVES;
    return size.x * size.y <= (has_leaves ? MAX_LEAF_CELL_COUNT : WR_MAX_LATTICE_CELL_COUNT) ||
           wr_fail_at(layout->error, WARREN_ERROR_LIMIT, span,
                      "the 'size' of a maze %s must be at most %d cells, such as %s; got %sx%s",
                      has_leaves                  ? "on a splitter's leaves"
                      : type == WR_LATTICE_SQUARE ? "in an outline"
                                                  : "on this lattice",
                      has_leaves ? MAX_LEAF_CELL_COUNT : WR_MAX_LATTICE_CELL_COUNT,
                      has_leaves ? "512x256" : "2048x1024", wr_format_number(size.x).text,
                      wr_format_number(size.y).text);
}

/* Stores in `*outline` the outline of the maze of `node`, with an area of about `cell_count`, or an
 * empty shape if the maze has none. */
[[nodiscard]] static bool read_outline(wr_layout *layout, const wr_layout_node *node,
                                       double cell_count, wr_shape *outline) {
    const wr_element *maze = &node->element;
    if (wr_get_file(maze, WR_P_MASK)) {
        return has_boundary(node)
                   ? wr_fail_at(layout->error, WARREN_ERROR_INPUT,
                                wr_get_property_span(maze, WR_P_MASK),
                                "a maze has one outline; set 'boundary' or 'mask', not both")
                   : wr_trace_mask(layout, maze, cell_count, outline);
    }
    *outline = wr_has_maze_outline(node) ? node->shape : (wr_shape){};
    return !has_boundary(node) ||
           wr_rescale_boundary(layout, sqrt(cell_count / wr_get_shape_area(outline)), outline);
}

/* Moves every point of `lattice` by `offset`. */
static void translate_lattice(wr_lattice *lattice, wr_point offset) {
    for (uint32_t i = 0; i < lattice->corner_count; i++) {
        lattice->corners[i] = wr_add_points(lattice->corners[i], offset);
    }
    lattice->center = wr_add_points(lattice->center, offset);
}

/* Changes the map's projection, if it has one, for map coordinates that have moved by `offset`.
 * Returns false if allocation fails. */
[[nodiscard]] static bool translate_projection(wr_layout *layout, wr_point offset) {
    warren_map *map = layout->map;
    if (!map->projection) {
        return true;
    }
    wr_projection moved = *map->projection;
    moved.origin = wr_project_from_map(map->projection, wr_scale_point(offset, -1));
    map->projection = wr_copy_items(layout->arena, &moved, 1, sizeof moved);
    return map->projection != NULL;
}

/* Returns the bounds of the cells of `lattice`, arcs included. */
static wr_box measure_bounds(const wr_lattice *lattice) {
    wr_box bounds = WR_EMPTY_BOX;
    for (uint32_t side = 0; side < wr_count_sides(lattice); side++) {
        if (lattice->sides[side].neighbor == WR_NO_CELL) {
            wr_point points[WR_MAX_SIDE_POINT_COUNT];
            uint32_t count = wr_flatten_side(lattice, side, points);
            bounds = wr_unite_boxes(bounds, wr_get_point_bounds(points, count));
        }
    }
    return bounds;
}

/* Builds the regular lattice `regular` over `outline`, keeps the cells inside, and moves them to
 * (0, 0). Stores their bounds in `*bounds`. */
[[nodiscard]] static bool fill_outline(wr_layout *layout, const wr_element *maze,
                                       const wr_regular_lattice *regular, const wr_shape *outline,
                                       wr_lattice *lattice, wr_box *bounds) {
    /* The covering lattice is temporary, but its arrays are kept, so it has a limit too. */
    constexpr int MAX_COVER_CELL_COUNT = 4 * WR_MAX_LATTICE_CELL_COUNT;
    wr_lattice_size size =
        regular->cover_box(wr_get_box_width(outline->box), wr_get_box_depth(outline->box));
    double cell_count = regular->count_cells(size);
    if (cell_count > MAX_COVER_CELL_COUNT) {
        return wr_fail_at(layout->error, WARREN_ERROR_LIMIT, wr_get_property_span(maze, WR_P_WIDTH),
                          "at this 'size' it takes %s cells to cover the bounds of the outline, "
                          "and the limit is %d; reduce 'size', or remove distant parts",
                          wr_format_number(cell_count).text, MAX_COVER_CELL_COUNT);
    }
    wr_shape centered;
    if (!wr_consume_budget(layout, maze, (int64_t)cell_count * WR_LATTICE_CELL_COST) ||
        !regular->build(size, layout->arena, lattice, bounds)) {
        return false;
    }
    wr_point shift =
        wr_subtract_points(wr_get_box_center(*bounds), wr_get_box_center(outline->box));
    if (!wr_transform_shape(&layout->scratch, outline, (wr_point){1, 0}, shift, &centered) ||
        !wr_select_cells(layout, maze, &centered, lattice)) {
        return false;
    }
    wr_box box = measure_bounds(lattice);
    wr_point offset = {-box.left, -box.top};
    translate_lattice(lattice, offset);
    *bounds = (wr_box){0, 0, wr_get_box_width(box), wr_get_box_depth(box)};
    return translate_projection(layout, wr_add_points(shift, offset));
}

/* Makes `shape` the shape of the region of `node`, and its bounds those of the map. Returns false
 * if allocation fails. */
[[nodiscard]] static bool set_map_shape(wr_layout *layout, const wr_layout_node *node,
                                        const wr_shape *shape) {
    layout->map->bounds = shape->box;
    return wr_set_region_shape(&layout->map->tree.items[node->region], shape, layout->arena);
}

bool wr_build_lattice(wr_layout *layout, const wr_layout_node *node, wr_lattice *lattice,
                      size_t *component_count) {
    const wr_element *maze = &node->element;
    wr_lattice_type type = wr_get_lattice_type(maze);
    wr_point size = get_requested_size(node);
    wr_shape outline;
    if (!validate_size(layout, maze, type, size) ||
        !read_outline(layout, node, size.x * size.y, &outline)) {
        return false;
    }
    *component_count = !outline.polygon;
    for (uint32_t i = 0; outline.polygon && i < outline.polygon->ring_count; i++) {
        *component_count += !outline.polygon->rings[i].is_hole;
    }
    if (type == WR_LATTICE_LEAVES) {
        outline = wr_shape_is_empty(&outline) ? node->shape : outline;
        return set_map_shape(layout, node, &outline) &&
               wr_build_leaf_lattice(layout, node, &outline, size.x * size.y, lattice);
    }
    const wr_regular_lattice *regular = &wr_regular_lattices[type];
    wr_shape bounds = {};
    bool ok =
        wr_shape_is_empty(&outline)
            ? wr_consume_budget(layout, maze, (int64_t)(size.x * size.y) * WR_LATTICE_CELL_COST) &&
                  regular->build(regular->choose_size(size.x, size.y), layout->arena, lattice,
                                 &bounds.box)
            : fill_outline(layout, maze, regular, &outline, lattice, &bounds.box);
    return ok && set_map_shape(layout, node, &bounds);
}
