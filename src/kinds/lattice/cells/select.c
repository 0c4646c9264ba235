/* Selects the cells of a regular lattice that represent an outline. */
#include "base/number.h"
#include "base/union_find.h"
#include "geometry/box_index.h"
#include "geometry/measure.h"
#include "kinds/lattice/cells/cells.h"
#include "kinds/lattice/geometry.h"

constexpr uint32_t NO_COMPONENT = UINT32_MAX;

/* Every point is within this distance of the center of a cell. */
constexpr double MAX_CENTER_DISTANCE = 1.2;

/* An outline is too thin for its cells if bridges are more than this fraction of them, or if a
 * component gets less than this fraction of the cells that its area calls for. */
constexpr double MAX_BRIDGE_FRACTION = 0.25;
constexpr double MIN_FILL_FRACTION = 0.25;

/* An outline or component of fewer cells is not expected to resemble its shape. */
constexpr double MIN_RECOGNIZABLE_CELL_COUNT = 16;

typedef struct cell_selector {
    wr_layout *layout;
    const wr_element *maze;
    wr_lattice *lattice;
    wr_shapes components;  /* Of the outline. */
    uint32_t *cell_counts; /* By component. */
    const wr_point *centers;
    uint32_t *labels; /* By cell: its component, or NO_COMPONENT if it is not selected. */
    bool *is_kept;    /* By cell. */
} cell_selector;

/* Selects `cell` as a part of `component`. */
static void select_cell(cell_selector *selector, uint32_t cell, uint32_t component) {
    selector->labels[cell] = component;
    selector->is_kept[cell] = true;
    selector->cell_counts[component]++;
}

/* Selects each cell whose center is inside `outline`. A ray from the center towards -x crosses an
 * odd number of edges then, and the nearest of them belongs to the center's component. */
[[nodiscard]] static bool select_inner_cells(cell_selector *selector, const wr_shape *outline) {
    wr_layout *layout = selector->layout;
    wr_box_outline storage;
    const wr_polygon *polygon = wr_get_outline(outline, &storage);
    wr_box_index index;
    const wr_segment *edges = NULL;
    uint32_t *edge_components = WR_NEW(&layout->scratch, uint32_t, wr_count_edges(polygon));
    if (!edge_components || !wr_index_edges(&index, &layout->scratch, polygon, &edges)) {
        return false;
    }
    uint32_t edge_count = 0, component_count = 0;
    for (wr_edge_iterator iterator = {polygon}; wr_next_edge(&iterator);) {
        component_count += iterator.edge == 0 && !polygon->rings[iterator.ring].is_hole;
        edge_components[edge_count++] = component_count - 1;
    }
    for (uint32_t cell = 0; cell < selector->lattice->cell_count; cell++) {
        wr_point center = selector->centers[cell];
        wr_box_search search =
            wr_box_search_start(&index, (wr_box){-INFINITY, center.y, center.x, center.y});
        uint32_t crossing_count = 0, nearest = 0;
        double nearest_x = -INFINITY;
        for (uint32_t edge = 0; wr_box_search_next(&search, &edge);) {
            if (wr_passes_west_of(edges[edge], center)) {
                double x = wr_get_scanline_x(edges[edge], center.y);
                nearest = x > nearest_x ? edge : nearest;
                nearest_x = WR_MAX(nearest_x, x);
                crossing_count++;
            }
        }
        selector->labels[cell] = NO_COMPONENT;
        if (crossing_count % 2 == 1) {
            select_cell(selector, cell, edge_components[nearest]);
        }
        if (!wr_consume_budget(layout, selector->maze, 2 * (int64_t)crossing_count)) {
            return false;
        }
    }
    return true;
}

/* Selects each triangle that has two selected neighbors of one component. An outline that passes
 * through a row of triangles would otherwise become a sawtooth. */
static void fill_triangle_notches(cell_selector *selector) {
    const wr_lattice *lattice = selector->lattice;
    for (uint32_t cell = 0; cell < lattice->cell_count; cell++) {
        const wr_cell_side *sides = &lattice->sides[lattice->first_sides[cell]];
        for (size_t i = 0; i < 3 && !selector->is_kept[cell]; i++) {
            uint32_t first = sides[i].neighbor, second = sides[(i + 1) % 3].neighbor;
            if (first != WR_NO_CELL && second != WR_NO_CELL && selector->is_kept[first] &&
                selector->labels[first] == selector->labels[second]) {
                select_cell(selector, cell, selector->labels[first]);
            }
        }
    }
}

/* Indexes the centers of the cells. Returns false if allocation fails. */
[[nodiscard]] static bool index_centers(const cell_selector *selector, wr_box_index *index) {
    wr_arena *scratch = &selector->layout->scratch;
    uint32_t count = selector->lattice->cell_count;
    wr_box *boxes = WR_NEW(scratch, wr_box, count);
    for (uint32_t cell = 0; boxes && cell < count; cell++) {
        boxes[cell] = wr_make_box_around(selector->centers[cell], 0);
    }
    return boxes && wr_build_box_index(index, scratch, boxes, count);
}

/* Returns whether `cell` or one of its neighbors is selected. */
static bool touches_selection(const cell_selector *selector, uint32_t cell) {
    const wr_lattice *lattice = selector->lattice;
    bool is_found = selector->is_kept[cell];
    for (uint32_t i = lattice->first_sides[cell]; i < wr_get_end_side(lattice, cell); i++) {
        uint32_t neighbor = lattice->sides[i].neighbor;
        is_found |= neighbor != WR_NO_CELL && selector->is_kept[neighbor];
    }
    return is_found;
}

/* Gives each component that contains no center the nearest cell, unless that would not look like an
 * island because it touches another. Returns false if allocation fails. */
[[nodiscard]] static bool select_island_cells(cell_selector *selector) {
    wr_box_index index = {};
    for (uint32_t component = 0; component < selector->components.count; component++) {
        if (selector->cell_counts[component] > 0) {
            continue;
        }
        if (index.counts[0] == 0 && !index_centers(selector, &index)) {
            return false;
        }
        wr_point point = wr_find_inner_point(&selector->components.items[component]);
        wr_box_search search =
            wr_box_search_start(&index, wr_make_box_around(point, MAX_CENTER_DISTANCE));
        uint32_t nearest = 0;
        for (uint32_t cell = 0; wr_box_search_next(&search, &cell);) {
            if (wr_get_squared_distance(selector->centers[cell], point) <
                wr_get_squared_distance(selector->centers[nearest], point)) {
                nearest = cell;
            }
        }
        if (!touches_selection(selector, nearest)) {
            select_cell(selector, nearest, component);
        }
    }
    return true;
}

/* A breadth-first search from all selected cells at once, through the others. */
typedef struct bridge_search {
    wr_union_find sets; /* Of selected cells that are connected. */
    uint32_t *sources;  /* By cell: the selected cell that reached it first, or WR_NO_CELL. */
    uint32_t *parents;  /* By cell: the previous cell on the path from there. */
    uint32_t *queue;
    uint32_t queue_count;
    uint32_t bridge_cell_count;
} bridge_search;

/* Selects the cells on the path to `cell` from its source. */
static void select_bridge(cell_selector *selector, bridge_search *search, uint32_t cell) {
    for (; !selector->is_kept[cell]; cell = search->parents[cell]) {
        select_cell(selector, cell, selector->labels[search->sources[cell]]);
        search->bridge_cell_count++;
    }
}

/* Extends the search from `cell`. Where it meets a search from the same component of the outline
 * that it is not connected to, it selects the cells between the two sources. */
static void expand_search(cell_selector *selector, bridge_search *search, uint32_t cell,
                          bool only_selected) {
    const wr_lattice *lattice = selector->lattice;
    uint32_t source = search->sources[cell];
    for (uint32_t side = lattice->first_sides[cell]; side < wr_get_end_side(lattice, cell);
         side++) {
        uint32_t neighbor = lattice->sides[side].neighbor;
        if (neighbor == WR_NO_CELL || (only_selected && !selector->is_kept[neighbor])) {
            continue;
        }
        uint32_t other_source = search->sources[neighbor];
        if (other_source == WR_NO_CELL) {
            search->sources[neighbor] = source;
            search->parents[neighbor] = cell;
            search->queue[search->queue_count++] = neighbor;
        } else if (selector->labels[source] == selector->labels[other_source] &&
                   wr_unite_sets(&search->sets, source, other_source)) {
            select_bridge(selector, search, cell);
            select_bridge(selector, search, neighbor);
        }
    }
}

/* Connects the cells of each component across the necks that are thinner than a cell. */
[[nodiscard]] static bool add_bridges(cell_selector *selector) {
    wr_layout *layout = selector->layout;
    uint32_t cell_count = selector->lattice->cell_count;
    bridge_search search = {.sources = WR_NEW(&layout->scratch, uint32_t, cell_count),
                            .parents = WR_NEW(&layout->scratch, uint32_t, cell_count),
                            .queue = WR_NEW(&layout->scratch, uint32_t, cell_count)};
    if (!search.sources || !search.parents || !search.queue ||
        !wr_union_find_init(&search.sets, &layout->scratch, cell_count)) {
        return false;
    }
    for (uint32_t cell = 0; cell < cell_count; cell++) {
        search.sources[cell] = selector->is_kept[cell] ? cell : WR_NO_CELL;
        if (selector->is_kept[cell]) {
            search.queue[search.queue_count++] = cell;
        }
    }
    uint32_t selected_count = search.queue_count;
    for (uint32_t i = 0; i < selected_count; i++) {
        expand_search(selector, &search, search.queue[i], true);
    }
    for (uint32_t i = 0; i < search.queue_count; i++) {
        expand_search(selector, &search, search.queue[i], false);
    }
    return selected_count < MIN_RECOGNIZABLE_CELL_COUNT ||
           search.bridge_cell_count <= MAX_BRIDGE_FRACTION * selected_count ||
           wr_fail_at(layout->error, WARREN_ERROR_IMPOSSIBLE,
                      wr_get_property_span(selector->maze, WR_P_WIDTH),
                      "most of the outline is thinner than a cell at this 'size'; use a larger "
                      "'size', or a thicker shape");
}

/* Fails if a component of the outline has far fewer cells than its area calls for. */
[[nodiscard]] static bool validate_cell_counts(const cell_selector *selector) {
    for (size_t i = 0; i < selector->components.count; i++) {
        double area = wr_get_shape_area(&selector->components.items[i]);
        if (area >= MIN_RECOGNIZABLE_CELL_COUNT &&
            selector->cell_counts[i] < MIN_FILL_FRACTION * area) {
            return wr_fail_at(selector->layout->error, WARREN_ERROR_IMPOSSIBLE,
                              wr_get_property_span(selector->maze, WR_P_WIDTH),
                              "a part of the outline with the area of %s cells is thinner than a "
                              "cell at this 'size'; use a larger 'size', or remove that part",
                              wr_format_number(round(area)).text);
        }
    }
    return true;
}

bool wr_select_cells(wr_layout *layout, const wr_element *maze, const wr_shape *outline,
                     wr_lattice *lattice) {
    wr_arena *scratch = &layout->scratch;
    cell_selector selector = {.layout = layout, .maze = maze, .lattice = lattice};
    if (!wr_append_components(scratch, outline, &selector.components)) {
        return false;
    }
    selector.cell_counts = WR_NEW_ZEROED(scratch, uint32_t, selector.components.count);
    selector.centers = wr_find_cell_centers(lattice, scratch);
    selector.labels = WR_NEW(scratch, uint32_t, lattice->cell_count);
    selector.is_kept = WR_NEW_ZEROED(scratch, bool, lattice->cell_count);
    if (!selector.cell_counts || !selector.centers || !selector.labels || !selector.is_kept ||
        !select_inner_cells(&selector, outline)) {
        return false;
    }
    if (lattice->type == WR_LATTICE_TRIANGLE) {
        fill_triangle_notches(&selector);
    }
    if (!select_island_cells(&selector) || !add_bridges(&selector) ||
        !validate_cell_counts(&selector)) {
        return false;
    }
    for (uint32_t cell = 0; cell < lattice->cell_count; cell++) {
        for (uint32_t i = lattice->first_sides[cell]; i < wr_get_end_side(lattice, cell); i++) {
            wr_cell_side *side = &lattice->sides[i];
            side->is_link =
                side->is_link && selector.labels[side->neighbor] == selector.labels[cell];
        }
    }
    return wr_keep_cells(lattice, selector.is_kept, scratch);
}
