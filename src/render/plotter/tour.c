/* Builds the tour with the greedy nearest-neighbor heuristic, then shortens it with 2-opt. The
 * points at which the pen can enter a polyline are kept in a packed R-tree whose nodes count their
 * unvisited children, so that a search skips finished areas and takes about logarithmic time. */
#include "render/plotter/tour.h"

#include "base/assert.h"
#include "geometry/box_index.h"
#include "render/plotter/two_opt.h"

/* A polyline whose ends are closer than this, in page units, is closed. */
constexpr double CLOSURE_TOLERANCE = 1e-6;

/* A vertex at which the pen can start a polyline. */
typedef struct entry_point {
    uint32_t polyline, vertex;
    uint32_t leaf; /* Its index in level 0 of the R-tree. */
} entry_point;

typedef struct entry_index {
    WR_ARRAY(entry_point) entries; /* Those of one polyline are consecutive. */
    wr_box_index tree;
    /* For each node of `tree`, the number of its children that hold an unvisited entry. For a leaf
     * it is 1 until the entry is visited. */
    uint8_t *live_counts[WR_INDEX_MAX_HEIGHT];
} entry_index;

/* The state of a search for the leaf that is nearest to `origin`. */
typedef struct nearest_search {
    wr_point origin;
    double squared_distance;
    uint32_t leaf;
} nearest_search;

static bool is_closed(const wr_point *points, size_t count) {
    return count > 2 && wr_get_distance(points[0], points[count - 1]) < CLOSURE_TOLERANCE;
}

/* Returns the index in `index->entries` of the entry at `leaf`. */
static uint32_t get_entry_id(const entry_index *index, uint32_t leaf) {
    return index->tree.ids ? index->tree.ids[leaf] : leaf;
}

/* Appends to `index->entries` both ends of each open polyline, and every vertex of each closed one.
 * Returns false if allocation fails. */
[[nodiscard]] static bool add_entries(entry_index *index, const wr_pen_polyline *polylines,
                                      size_t count, const wr_point *points, wr_arena *arena) {
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        WR_ASSERT(polylines[i].point_count >= 2);
        uint32_t last = polylines[i].point_count - 1;
        bool is_ring = is_closed(points + polylines[i].first_point, last + 1);
        for (uint32_t vertex = 0; ok && vertex <= last - is_ring; vertex += is_ring ? 1 : last) {
            ok = WR_PUSH(arena, &index->entries, (entry_point){.polyline = i, .vertex = vertex});
        }
    }
    return ok;
}

/* Builds the R-tree of `index->entries`, all unvisited. Returns false if allocation fails. */
[[nodiscard]] static bool build_tree(entry_index *index, const wr_pen_polyline *polylines,
                                     const wr_point *points, wr_arena *arena) {
    size_t count = index->entries.count;
    wr_box *boxes = WR_NEW(arena, wr_box, count);
    for (size_t i = 0; boxes && i < count; i++) {
        entry_point entry = index->entries.items[i];
        wr_point point = points[polylines[entry.polyline].first_point + entry.vertex];
        boxes[i] = (wr_box){point.x, point.y, point.x, point.y};
    }
    if (!boxes || !wr_build_box_index(&index->tree, arena, boxes, count)) {
        return false;
    }
    for (int level = 0; level <= index->tree.top_level; level++) {
        index->live_counts[level] = WR_NEW_ZEROED(arena, uint8_t, index->tree.counts[level]);
        if (!index->live_counts[level]) {
            return false;
        }
        for (uint32_t child = 0; level > 0 && child < index->tree.counts[level - 1]; child++) {
            index->live_counts[level][child / WR_INDEX_FAN_OUT]++;
        }
    }
    for (uint32_t leaf = 0; leaf < count; leaf++) {
        index->live_counts[0][leaf] = 1;
        index->entries.items[get_entry_id(index, leaf)].leaf = leaf;
    }
    return true;
}

/* Marks as visited every entry of the polyline that has the entry `entry_id`. */
static void remove_polyline(entry_index *index, uint32_t entry_id) {
    const entry_point *entries = index->entries.items;
    uint32_t polyline = entries[entry_id].polyline;
    while (entry_id > 0 && entries[entry_id - 1].polyline == polyline) {
        entry_id--;
    }
    for (; entry_id < index->entries.count && entries[entry_id].polyline == polyline; entry_id++) {
        uint32_t node = entries[entry_id].leaf;
        for (int level = 0; level <= index->tree.top_level; level++, node /= WR_INDEX_FAN_OUT) {
            if (--index->live_counts[level][node] > 0) {
                break;
            }
        }
    }
}

static double get_squared_box_distance(wr_box box, wr_point point) {
    return wr_get_squared_distance(point, (wr_point){wr_clamp(point.x, box.left, box.right),
                                                     wr_clamp(point.y, box.top, box.bottom)});
}

/* Updates `search` with the unvisited entries under the nodes of `level` from `first` to `end` - 1.
 * The nearest node is searched first, so that most of the others can be pruned. */
static void search_nodes(const entry_index *index, int level, uint32_t first, uint32_t end,
                         nearest_search *search) {
    double distances[2 * WR_INDEX_FAN_OUT];
    uint32_t count = end - first;
    WR_ASSERT(count > 0 && count <= WR_COUNT_OF(distances));
    for (uint32_t i = 0; i < count; i++) {
        distances[i] =
            index->live_counts[level][first + i] > 0
                ? get_squared_box_distance(index->tree.levels[level][first + i], search->origin)
                : INFINITY;
    }
    for (;;) {
        uint32_t nearest = 0;
        double distance = INFINITY;
        for (uint32_t i = 0; i < count; i++) {
            if (distances[i] < distance) {
                nearest = i;
                distance = distances[i];
            }
        }
        if (distance >= search->squared_distance) {
            return;
        }
        if (level == 0) {
            search->squared_distance = distance;
            search->leaf = first + nearest;
            return;
        }
        distances[nearest] = INFINITY;
        uint32_t child = (first + nearest) * WR_INDEX_FAN_OUT;
        search_nodes(index, level - 1, child,
                     WR_MIN(child + WR_INDEX_FAN_OUT, index->tree.counts[level - 1]), search);
    }
}

/* Returns the id of the unvisited entry that is nearest to `origin`. One must remain. */
static uint32_t find_nearest_entry(const entry_index *index, wr_point origin) {
    nearest_search search = {.origin = origin, .squared_distance = INFINITY};
    int top_level = index->tree.top_level;
    search_nodes(index, top_level, 0, index->tree.counts[top_level], &search);
    WR_ASSERT(index->live_counts[0][search.leaf]);
    return get_entry_id(index, search.leaf);
}

/* Reorders the polyline of `count` `points` to start at `vertex`, which is an end unless the
 * polyline is closed. */
static void start_at_vertex(wr_point *points, size_t count, size_t vertex) {
    if (vertex == count - 1) {
        wr_reverse_points(points, count);
    } else if (vertex > 0) {
        /* Reversing the points up to `vertex`, and then the rest, traverses the ring backwards. */
        wr_reverse_points(points, vertex + 1);
        wr_reverse_points(points + vertex + 1, count - vertex - 2);
        points[count - 1] = points[0];
    }
}

/* Returns the step for the unvisited polyline that is nearest to `origin`, and removes it from
 * `index`. The polyline's `points` are reordered to start at the nearest entry. */
static wr_tour_step take_nearest_polyline(entry_index *index, const wr_pen_polyline *polylines,
                                          wr_point *points, wr_point origin) {
    uint32_t entry_id = find_nearest_entry(index, origin);
    entry_point entry = index->entries.items[entry_id];
    size_t count = polylines[entry.polyline].point_count;
    wr_point *vertices = points + polylines[entry.polyline].first_point;
    remove_polyline(index, entry_id);
    start_at_vertex(vertices, count, entry.vertex);
    return (wr_tour_step){
        .start = vertices[0], .end = vertices[count - 1], .polyline = entry.polyline};
}

bool wr_tour_polylines(const wr_pen_polyline *polylines, size_t count, wr_point *points,
                       wr_point *pen_position, wr_arena *scratch, wr_polyline_callback *emit,
                       void *user) {
    entry_index index = {};
    wr_tour_step *steps = WR_NEW(scratch, wr_tour_step, count + 1);
    if (!steps || !add_entries(&index, polylines, count, points, scratch) ||
        !build_tree(&index, polylines, points, scratch)) {
        return false;
    }
    steps[0] = (wr_tour_step){.end = *pen_position};
    for (size_t i = 1; i <= count; i++) {
        steps[i] = take_nearest_polyline(&index, polylines, points, steps[i - 1].end);
    }
    wr_shorten_tour(steps, count + 1);
    *pen_position = steps[count].end;
    bool ok = true;
    for (size_t i = 1; ok && i <= count; i++) {
        wr_pen_polyline polyline = polylines[steps[i].polyline];
        if (steps[i].is_reversed) {
            wr_reverse_points(points + polyline.first_point, polyline.point_count);
        }
        ok = emit(user, polyline.group, points + polyline.first_point, polyline.point_count);
    }
    return ok;
}
