/* Makes a lattice of the leaves of a splitter or a nested recipe. */
#include "base/sort.h"
#include "geometry/measure.h"
#include "kinds/lattice/cells/cells.h"
#include "kinds/lattice/cells/links.h"
#include "kinds/lattice/cells/weld.h"
#include "split/split.h"

/* The defaults of a splitter, which make even leaves with a mean area of about 1: their minimum
 * width and height, their maximum area, and the distance of a cut from the middle. */
constexpr double MIN_LEAF_SIZE = 0.55;
constexpr double MAX_LEAF_AREA = 1.5;
constexpr double RATIO_SPREAD = 0.12;

/* Cells smaller than a square of `cell_size` / CELL_SIZE_FACTOR cover this fraction of the area. */
constexpr double SMALL_AREA_FRACTION = 0.15;
constexpr double CELL_SIZE_FACTOR = 1.05;

/* The time of one split grows faster than its number of seeds. */
constexpr int MAX_SEED_COUNT = 1024;

/* A splitter whose cuts can be unbalanced makes irregular leaves, which take many times longer to
 * weld and test. */
constexpr int MAX_IRREGULAR_LEAF_COUNT = 1 << 13;

/* A copy of a splitter's style, with the storage of the values that the maze supplies. */
typedef struct splitter_style {
    wr_style style;
    wr_value display, nothing, leaf_count, min_size, max_area, axis, ratio, ratio_items[2];
} splitter_style;

/* Returns the splitter that the keyword of the `lattice` of `maze` names. The keywords list the
 * splitters in the order of their table. */
static const wr_display *get_named_splitter(const wr_element *maze) {
    return &wr_split_displays[wr_get_keyword(maze, WR_P_LATTICE) - WR_LATTICE_LEAVES];
}

/* Returns whether the recipe specifies how finely the splitter `element` divides. */
static bool has_own_count(const wr_element *element) {
    static const wr_property properties[] = {WR_P_BODY,      WR_P_ITERATIONS_COUNT, WR_P_LEAF_COUNT,
                                             WR_P_MAX_WIDTH, WR_P_MAX_HEIGHT,       WR_P_MAX_AREA,
                                             WR_P_SEEDS,     WR_P_COLUMNS,          WR_P_ROWS};
    for (size_t i = 0; i < WR_COUNT_OF(properties); i++) {
        if (wr_has_value(element, properties[i])) {
            return true;
        }
    }
    return false;
}

/* Gives `property` of `*storage` the `value`, unless the recipe declares it. */
static void set_default(splitter_style *storage, wr_property property, const wr_value *value) {
    if (!wr_is_declared(&(wr_element){&storage->style}, property)) {
        storage->style.values[property] = value;
    }
}

/* Returns the element that divides the area of `maze` into cells: its `cells`, or else the maze
 * itself as the splitter that its `lattice` names. The element's style is kept in `*storage`. */
static wr_element make_splitter_element(const wr_element *maze, splitter_style *storage) {
    wr_seed seed = WR_DERIVE_NAMED_SEED(maze->seed, "cells");
    wr_element element = wr_reseed_element(maze, seed);
    bool has_cells = wr_make_child(maze, WR_P_CELLS, 0, seed, NULL, &element);
    *storage = (splitter_style){.style = *element.style};
    element.style = &storage->style;
    if (!has_cells) {
        storage->display = (wr_value){WR_VALUE_DISPLAY, .display = &get_named_splitter(maze)->info};
        storage->style.values[WR_P_DISPLAY] = &storage->display;
        storage->style.values[WR_P_BODY] = &storage->nothing;
    }
    return element;
}

/* Sets the properties in `*storage` that make `splitter` divide an area of `cell_count` into even
 * leaves of unit area. An error about them is reported at `span`. */
static void set_cell_defaults(splitter_style *storage, const wr_splitter *splitter,
                              double cell_count, wr_span span) {
    storage->leaf_count = (wr_value){WR_VALUE_QUANTITY, .quantity = {cell_count}, .span = span};
    storage->min_size = (wr_value){WR_VALUE_QUANTITY, .quantity = {MIN_LEAF_SIZE}, .span = span};
    storage->max_area = (wr_value){WR_VALUE_QUANTITY, .quantity = {MAX_LEAF_AREA}, .span = span};
    storage->axis = (wr_value){WR_VALUE_KEYWORD, .keyword = WR_AXIS_LONGER, .span = span};
    storage->ratio =
        (wr_value){WR_VALUE_LIST, .count = 2, .items = storage->ratio_items, .span = span};
    storage->ratio_items[0] = (wr_value){WR_VALUE_QUANTITY, .quantity = {0.5 - RATIO_SPREAD}};
    storage->ratio_items[1] = (wr_value){WR_VALUE_QUANTITY, .quantity = {0.5 + RATIO_SPREAD}};
    set_default(storage, WR_P_MIN_WIDTH, &storage->min_size);
    set_default(storage, WR_P_MIN_HEIGHT, &storage->min_size);
    set_default(storage, WR_P_RATIO, &storage->ratio);
    set_default(storage, WR_P_AXIS, &storage->axis);
    if (splitter->has_center && cell_count > 1) {
        /* Only a maximum divides a center, which would otherwise be one huge cell. */
        storage->style.values[WR_P_MAX_AREA] = &storage->max_area;
    } else if (splitter->reads_seeds && !splitter->takes_count && cell_count > 1 &&
               cell_count <= MAX_SEED_COUNT) {
        /* One split into every cell makes them more compact than many splits into two. */
        storage->style.values[WR_P_SEEDS] = &storage->leaf_count;
    } else {
        storage->style.values[WR_P_LEAF_COUNT] = &storage->leaf_count;
    }
}

/* Divides `outline` into cells, under the region of `node`. A splitter with no count of its own
 * makes `cell_count` leaves, shared by area among the outline's components. */
[[nodiscard]] static bool lay_out_cells(wr_layout *layout, const wr_layout_node *node,
                                        const wr_shape *outline, double cell_count) {
    const wr_element *maze = &node->element;
    splitter_style *storage = WR_NEW(&layout->scratch, splitter_style, 1);
    if (!storage) {
        return false;
    }
    wr_element element = make_splitter_element(maze, storage);
    const wr_splitter *splitter = wr_get_display(&element)->splitter;
    bool needs_count = splitter && !has_own_count(&element);
    if (needs_count && splitter->can_be_unbalanced && cell_count > MAX_IRREGULAR_LEAF_COUNT) {
        return wr_fail_at(layout->error, WARREN_ERROR_LIMIT, wr_get_property_span(maze, WR_P_WIDTH),
                          "the 'size' of a maze on the leaves of '%s' must be at most %d cells, "
                          "such as 128x64; got %d",
                          wr_get_display(&element)->info.name, MAX_IRREGULAR_LEAF_COUNT,
                          (int)cell_count);
    }
    wr_shapes areas = {};
    if (needs_count ? !wr_append_components(layout->arena, outline, &areas)
                    : !WR_PUSH(layout->arena, &areas, *outline)) {
        return false;
    }
    double density = cell_count / wr_get_shape_area(outline);
    uint32_t first = wr_add_regions(layout, maze, node->region, areas.count);
    bool ok = first != WR_NO_REGION;
    for (uint32_t i = 0; ok && i < areas.count; i++) {
        wr_layout_node cells = {make_splitter_element(maze, storage), first + i, areas.items[i]};
        cells.element.seed = wr_derive_child_seed(layout, element.seed, i);
        if (needs_count) {
            double count = round(density * wr_get_shape_area(&cells.shape));
            set_cell_defaults(storage, splitter, WR_MAX(count, 1),
                              wr_get_property_span(maze, WR_P_WIDTH));
        }
        ok = wr_set_region_shape(&layout->map->tree.items[cells.region], &cells.shape,
                                 layout->arena) &&
             wr_lay_out_element(layout, &cells);
    }
    return ok;
}

/* Appends to `leaves` the non-empty pieces from region `first` on that no split divides further,
 * before padding. A sibling of `first` counts as a piece. Returns false if allocation fails. */
[[nodiscard]] static bool list_leaves(const wr_tree *tree, uint32_t first, wr_arena *scratch,
                                      wr_shapes *leaves) {
    bool *is_divided = WR_NEW_ZEROED(scratch, bool, tree->count);
    for (size_t i = tree->count; is_divided && i-- > first;) {
        const wr_region *region = &tree->items[i];
        bool is_piece = region->flags & WR_REGION_PIECE || region->parent < first;
        wr_shape shape = wr_get_region_shape(region);
        is_divided[region->parent] |= is_divided[i] || is_piece;
        if (is_piece && !is_divided[i] && !(region->flags & WR_REGION_EMPTY) &&
            !wr_append_components(scratch, &shape, leaves)) {
            return false;
        }
    }
    return is_divided != NULL;
}

/* Sets `lattice->cell_size` from the areas of `leaves`. Returns false if allocation fails. */
[[nodiscard]] static bool measure_cell_size(const wr_shapes *leaves, wr_arena *scratch,
                                            wr_lattice *lattice) {
    wr_sort_entry *order = WR_NEW(scratch, wr_sort_entry, leaves->count);
    double remaining_area = 0;
    for (uint32_t i = 0; order && i < leaves->count; i++) {
        double area = wr_get_shape_area(&leaves->items[i]);
        order[i] = (wr_sort_entry){wr_double_to_sort_key(area), i};
        remaining_area += SMALL_AREA_FRACTION * area;
    }
    if (!order || !wr_sort_entries(order, leaves->count, scratch)) {
        return false;
    }
    for (size_t i = 0; i < leaves->count && remaining_area > 0; i++) {
        double area = wr_get_shape_area(&leaves->items[order[i].index]);
        lattice->cell_size = CELL_SIZE_FACTOR * sqrt(area);
        remaining_area -= area;
    }
    return true;
}

bool wr_build_leaf_lattice(wr_layout *layout, const wr_layout_node *node, const wr_shape *outline,
                           double cell_count, wr_lattice *lattice) {
    const wr_element *maze = &node->element;
    wr_arena *scratch = &layout->scratch;
    uint32_t first_region = (uint32_t)layout->map->tree.count;
    wr_shapes leaves = {};
    if (!lay_out_cells(layout, node, outline, cell_count) ||
        !list_leaves(&layout->map->tree, first_region, scratch, &leaves)) {
        return false;
    }
    wr_span span = wr_get_property_span(maze, WR_P_CELLS);
    if (layout->scope.has_overlaps) {
        return wr_fail_at(layout->error, WARREN_ERROR_INPUT, span,
                          "the 'cells' of a maze must not overlap, but one of their elements has "
                          "several bodies in one area; put those in a splitter");
    }
    if (leaves.count > WR_MAX_LATTICE_CELL_COUNT) {
        return wr_fail_at(layout->error, WARREN_ERROR_LIMIT, span,
                          "a maze can have at most %d 'cells'; got %zu", WR_MAX_LATTICE_CELL_COUNT,
                          leaves.count);
    }
    *lattice = (wr_lattice){.type = WR_LATTICE_LEAVES};
    wr_workspace workspace = {layout->arena, scratch, &layout->budget};
    if (!wr_weld_shapes(&workspace, leaves.items, leaves.count, lattice)) {
        return wr_fail_geometry(layout, maze);
    }
    if (lattice->cell_count == 0) {
        return wr_fail_at(layout->error, WARREN_ERROR_IMPOSSIBLE, span,
                          "every leaf of the maze's 'cells' is empty, so the maze has no cell");
    }
    return (measure_cell_size(&leaves, scratch, lattice) && wr_link_leaves(&workspace, lattice)) ||
           wr_fail_geometry(layout, maze);
}
