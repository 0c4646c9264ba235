/* Chooses the entrance and exit of each part of a maze. They are at the part's extremes along one
 * axis, which are far apart and never face a hole. */
#include "base/sort.h"
#include "geometry/box_index.h"
#include "kinds/lattice/geometry.h"
#include "kinds/lattice/maze.h"

/* A smaller part is too small to be a puzzle, and stays closed unless it is the largest. */
constexpr size_t MIN_PART_CELL_COUNT = 4;

/* A part that is this many times wider than high is crossed from left to right. */
constexpr double MIN_CROSSED_ASPECT_RATIO = 1.2;

/* In cell sizes: the width up to which an end takes further sides, and the side of the square in
 * front of it that its arrow needs. */
constexpr double PREFERRED_END_WIDTH = 0.7;
constexpr double ARROW_CLEARANCE = 1.2;

/* What an end's cost increases by, in cell sizes: from one corner of the part to the other, for
 * facing sideways, for having no width, and for an arrow that would touch another part. */
constexpr double CORNER_COST = 0.3;
constexpr double SLANT_COST = 2;
constexpr double NARROWNESS_COST = 2;
constexpr double COLLISION_COST = 1e6;

/* An outer side, which may start an end. */
typedef struct outer_side {
    uint32_t cell, side, part;
} outer_side;

typedef struct part_summary {
    wr_box bounds;
    size_t cell_count;
    uint32_t first_cell;
    wr_maze_end ends[2]; /* The best entrance and exit so far. */
    double costs[2];
} part_summary;

typedef struct end_chooser {
    const wr_lattice *lattice;
    bool has_outline;
    WR_ARRAY(outer_side) outer_sides;
    WR_ARRAY(part_summary) parts;
    wr_box_index index; /* Of `outer_sides`, if there are several parts. */
} end_chooser;

/* Returns whether `side` has no cell beyond it. */
static inline bool is_outer_side(wr_cell_side side) {
    return side.neighbor == WR_NO_CELL;
}

/* Lists the outer sides, and the parts in the order of their first cells. Returns false if
 * allocation fails. */
[[nodiscard]] static bool find_parts(end_chooser *chooser, wr_arena *scratch) {
    const wr_lattice *lattice = chooser->lattice;
    wr_union_find groups = {};
    /* A whole regular lattice is connected, which saves a pass over its passages. */
    bool is_connected = !chooser->has_outline && lattice->type != WR_LATTICE_LEAVES;
    uint32_t *part_numbers = /* By root cell, from 1. */
        WR_NEW_ZEROED(scratch, uint32_t, is_connected ? 1 : lattice->cell_count);
    if (!part_numbers ||
        (!is_connected && !wr_unite_linked_cells(lattice, true, scratch, &groups))) {
        return false;
    }
    for (uint32_t cell = 0; cell < lattice->cell_count; cell++) {
        uint32_t *number = &part_numbers[is_connected ? 0 : wr_find_set(&groups, cell)];
        if (*number == 0) {
            part_summary part = {WR_EMPTY_BOX, 0, cell, .ends = {{cell}, {cell}},
                                 .costs = {INFINITY, INFINITY}};
            if (!WR_PUSH(scratch, &chooser->parts, part)) {
                return false;
            }
            *number = (uint32_t)chooser->parts.count;
        }
        part_summary *part = &chooser->parts.items[*number - 1];
        part->cell_count++;
        for (uint32_t side = lattice->first_sides[cell]; side < wr_get_end_side(lattice, cell);
             side++) {
            if (!is_outer_side(lattice->sides[side])) {
                continue;
            }
            part->bounds = wr_extend_box(part->bounds, wr_get_side_start(lattice, side));
            if (!WR_PUSH(scratch, &chooser->outer_sides, (outer_side){cell, side, *number - 1})) {
                return false;
            }
        }
    }
    return true;
}

/* Indexes the outer sides if there are several parts. Returns false if allocation fails. */
[[nodiscard]] static bool index_outer_sides(end_chooser *chooser, wr_arena *scratch) {
    size_t count = chooser->parts.count > 1 ? chooser->outer_sides.count : 0;
    wr_box *boxes = WR_NEW(scratch, wr_box, count);
    for (size_t i = 0; boxes && i < count; i++) {
        boxes[i] = wr_get_segment_bounds(
            wr_get_chord(chooser->lattice, chooser->outer_sides.items[i].side, 1));
    }
    return boxes && wr_build_box_index(&chooser->index, scratch, boxes, count);
}

/* Returns whether an arrow in front of `opening` would touch a part other than `part`. */
static bool does_arrow_collide(const end_chooser *chooser, wr_opening opening, uint32_t part) {
    double radius = ARROW_CLEARANCE * chooser->lattice->cell_size / 2;
    wr_box_search search = wr_box_search_start(
        &chooser->index,
        wr_make_box_around(wr_add_scaled(opening.position, opening.inward, -radius), radius));
    for (uint32_t i = 0; wr_box_search_next(&search, &i);) {
        if (chooser->outer_sides.items[i].part != part) {
            return true;
        }
    }
    return false;
}

/* Returns the end that starts with `start` and takes further outer sides of its cell until it is
 * wide enough. */
static wr_maze_end make_end(const wr_lattice *lattice, outer_side start) {
    wr_maze_end end = {start.cell, start.side, 1};
    const wr_cell_side *sides = &lattice->sides[start.side];
    while (wr_get_segment_length(wr_get_chord(lattice, end.first_side, end.side_count)) <
               PREFERRED_END_WIDTH * lattice->cell_size &&
           !sides[end.side_count - 1].ends_ring && is_outer_side(sides[end.side_count])) {
        end.side_count++;
    }
    return end;
}

/* Returns whether `a` and `b` have a side in common. */
static bool do_ends_overlap(wr_maze_end a, wr_maze_end b) {
    return a.first_side < b.first_side + b.side_count && b.first_side < a.first_side + a.side_count;
}

/* Makes the end that starts with `start` the entrance of its part, or the exit if `is_exit`, if it
 * is the best so far. */
static void consider_end(end_chooser *chooser, outer_side start, bool is_exit) {
    const wr_lattice *lattice = chooser->lattice;
    part_summary *part = &chooser->parts.items[start.part];
    wr_maze_end end = make_end(lattice, start);
    wr_opening opening = wr_get_opening(lattice, end.first_side, end.side_count);
    double width = opening.width / lattice->cell_size;
    if (width < WR_MIN_LINK_WIDTH ||
        lattice->sides[end.first_side + end.side_count / 2].is_cramped ||
        (is_exit && do_ends_overlap(end, part->ends[0]))) {
        return;
    }
    bool is_crossed =
        chooser->has_outline &&
        wr_get_box_width(part->bounds) > MIN_CROSSED_ASPECT_RATIO * wr_get_box_depth(part->bounds);
    double sign = is_exit ? -1 : 1;
    wr_point inward = is_crossed ? (wr_point){sign, 0} : (wr_point){0, sign};
    wr_point across = {inward.y, inward.x};
    double extent =
        WR_MAX(is_crossed ? wr_get_box_depth(part->bounds) : wr_get_box_width(part->bounds),
               lattice->cell_size);
    double cost = wr_dot(opening.position, inward) / lattice->cell_size +
                  SLANT_COST * (1 - wr_dot(opening.inward, inward)) +
                  NARROWNESS_COST * WR_MAX(PREFERRED_END_WIDTH - width, 0);
    if (lattice->type != WR_LATTICE_POLAR) {
        cost += CORNER_COST * wr_dot(opening.position, across) / extent;
    }
    if (cost < part->costs[is_exit] && does_arrow_collide(chooser, opening, start.part)) {
        cost += COLLISION_COST;
    }
    if (cost < part->costs[is_exit]) {
        part->costs[is_exit] = cost;
        part->ends[is_exit] = end;
    }
}

bool wr_choose_maze_ends(wr_lattice_maze *maze, bool has_outline, wr_arena *arena,
                         wr_arena *scratch) {
    end_chooser chooser = {.lattice = &maze->lattice, .has_outline = has_outline};
    if (!find_parts(&chooser, scratch) || !index_outer_sides(&chooser, scratch)) {
        return false;
    }
    for (int is_exit = 0; is_exit <= 1; is_exit++) {
        for (size_t i = 0; i < chooser.outer_sides.count; i++) {
            consider_end(&chooser, chooser.outer_sides.items[i], is_exit);
        }
    }
    size_t count = chooser.parts.count;
    wr_sort_entry *order = WR_NEW(scratch, wr_sort_entry, count);
    for (uint32_t i = 0; order && i < count; i++) {
        order[i] = (wr_sort_entry){WR_NO_CELL - chooser.parts.items[i].cell_count, i};
    }
    maze->parts = WR_NEW(arena, wr_maze_part, count);
    if (!order || !maze->parts || !wr_sort_entries(order, count, scratch)) {
        return false;
    }
    maze->part_count = count;
    for (size_t i = 0; i < count; i++) {
        const part_summary *part = &chooser.parts.items[order[i].index];
        bool is_puzzle = i == 0 || part->cell_count >= MIN_PART_CELL_COUNT;
        maze->parts[i] = is_puzzle ? (wr_maze_part){part->ends[0], part->ends[1]}
                                   : (wr_maze_part){{part->first_cell}, {part->first_cell}};
    }
    return true;
}
