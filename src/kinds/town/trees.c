/* Places the trees of a block on a jittered grid. */
#include "geometry/measure.h"
#include "kinds/town/lots.h"

constexpr int HECTARE = 10000;

constexpr double MAX_WOOD_INSET = 18;

/* Returns whether an edge of `shape` passes within `distance` of `point`. */
static bool has_edge_within(const wr_shape *shape, wr_point point, double distance) {
    wr_box_outline storage;
    for (wr_edge_iterator edges = {wr_get_outline(shape, &storage)}; wr_next_edge(&edges);) {
        if (wr_is_near_segment(edges.segment, point, distance)) {
            return true;
        }
    }
    return false;
}

/* Returns whether `tree` overlaps none of the buildings that start at `first`, whose bounds
 * `buildings` indexes. */
static bool is_clear_of_buildings(const wr_box_index *buildings, const warren_map *map,
                                  const wr_building *first, wr_town_circle tree) {
    wr_box crown = wr_make_box_around(tree.center, tree.radius);
    wr_box_search search = wr_box_search_start(buildings, crown);
    for (uint32_t found = 0; wr_box_search_next(&search, &found);) {
        wr_shape footprint = wr_get_town_shape(map, first[found].region);
        if (has_edge_within(&footprint, tree.center, tree.radius) ||
            wr_shape_contains(&footprint, tree.center)) {
            return false;
        }
    }
    return true;
}

/* Returns a random tree for the grid point `corner`. It is barely displaced in an orchard, and
 * by up to half of `spacing` elsewhere. */
static wr_town_circle sample_tree(wr_seed seed, wr_point corner, double spacing, wr_ground ground) {
    bool is_in_rows = ground == WR_GROUND_ORCHARD;
    bool is_wild =
        ground == WR_GROUND_WOOD || ground == WR_GROUND_PARK || ground == WR_GROUND_MEADOW;
    double jitter = is_in_rows ? 0.08 : 0.95;
    wr_point offset = {wr_random_unit(wr_derive_seed(seed, 0)) - 0.5,
                       wr_random_unit(wr_derive_seed(seed, 1)) - 0.5};
    double size = wr_lerp(is_in_rows ? 0.9 : 0.7, is_in_rows ? 1.1 : 1.3,
                          wr_random_unit(wr_derive_seed(seed, 2)));
    return (wr_town_circle){wr_add_scaled(corner, offset, jitter * spacing),
                            size * (is_wild ? 4.6 : 2.7)};
}

/* Returns the distance that a wood keeps from its outline at `point`. It varies smoothly, so
 * that the edge is irregular. */
static double get_wood_inset(wr_point point) {
    double wave = wr_degrees_to_direction(4.1 * point.x + 1.7 * point.y).y +
                  wr_degrees_to_direction(5.3 * point.y - 2.3 * point.x).y;
    return MAX_WOOD_INSET / 2 * WR_MAX(wave, 0);
}

/* Returns whether `tree` is inside `block` by `margin`, plus an inset that depends on `ground`. */
static bool is_tree_inside(const wr_shape *block, wr_ground ground, double margin,
                           wr_town_circle tree) {
    double inset = 0.7 * tree.radius;
    if (!wr_shape_contains(block, tree.center)) {
        return false;
    }
    if (ground == WR_GROUND_WOOD) {
        if (!has_edge_within(block, tree.center, margin + MAX_WOOD_INSET)) {
            return true;
        }
        inset = WR_MAX(inset, get_wood_inset(tree.center));
    }
    return !has_edge_within(block, tree.center, margin + inset);
}

bool wr_plant_trees(wr_town_context *context, const wr_layout_node *block, double margin,
                    size_t first_building) {
    const wr_element *element = &block->element;
    wr_layout *layout = context->layout;
    wr_town *town = context->town;
    double density = wr_get_number(element, WR_P_TREES);
    constexpr double MIN_DENSITY = 0.01;
    if (density < MIN_DENSITY) {
        return true;
    }
    size_t count = town->buildings.count - first_building;
    const wr_building *first = count > 0 ? &town->buildings.items[first_building] : NULL;
    wr_box *boxes = WR_NEW(&layout->scratch, wr_box, count);
    for (size_t i = 0; boxes && i < count; i++) {
        boxes[i] = wr_get_town_shape(layout->map, first[i].region).box;
    }
    wr_box_index index;
    wr_box_outline storage;
    wr_oriented_box bounds = wr_find_oriented_box(&block->shape);
    double spacing = sqrt(HECTARE / density);
    int columns = (int)ceil(wr_get_box_width(bounds.box) / spacing);
    int rows = (int)ceil(wr_get_box_depth(bounds.box) / spacing);
    int64_t cost =
        (int64_t)(sizeof(wr_town_circle) + wr_count_edges(wr_get_outline(&block->shape, &storage)));
    bool ok = boxes && wr_build_box_index(&index, &layout->scratch, boxes, count) &&
              wr_consume_budget(layout, element, cost * columns * rows);
    wr_ground ground = (wr_ground)wr_get_keyword(element, WR_P_GROUND);
    for (int i = 0; ok && i < columns * rows; i++) {
        int row = i / columns;
        wr_point grid_position = {i % columns - (columns - 1) / 2.0, row - (rows - 1) / 2.0};
        wr_point corner = wr_rotate_point(
            wr_add_scaled(wr_get_box_center(bounds.box), grid_position, spacing), bounds.axis);
        wr_town_circle tree =
            sample_tree(wr_derive_seed(WR_DERIVE_NAMED_SEED(element->seed, "trees"), (uint64_t)i),
                        corner, spacing, ground);
        ok = !is_tree_inside(&block->shape, ground, margin, tree) ||
             !is_clear_of_buildings(&index, layout->map, first, tree) ||
             WR_PUSH(layout->arena, &town->trees, tree);
    }
    return ok;
}
