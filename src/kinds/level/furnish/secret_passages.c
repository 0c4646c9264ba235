#include "kinds/level/furnish/secret_passages.h"

#include "kinds/level/connect/dead_ends.h"
#include "kinds/level/contents.h"
#include "kinds/level/furnish/doorways.h"
#include "kinds/level/furnish/entrance_tree.h"
#include "kinds/level/routing/wide_passages.h"
#include "kinds/level/symmetry/mirror.h"

static constexpr int32_t MAX_PASSAGE_LENGTH = 32;
/* A corridor that turns away from visible floor nearer than this looks as if it once went on. */
static constexpr int32_t MIN_LENGTH_AT_BEND = 3;
/* A wall one tile thick must continue this far on both sides of a secret door. */
static constexpr int32_t MIN_WALL_EXTENT = 2;
/* The longest dead ends are kept first, so short ones exist only above about this fraction. */
static constexpr double MIN_COMMON_DEAD_END_FRACTION = 0.75;

static uint8_t *get_visible_exits(const wr_passage_finder *finder, wr_cell cell) {
    return &finder->visible_exits[wr_get_cell_index(finder->context->level, cell)];
}

/* Returns the end that faces `end` across its edge. */
static wr_passage_end get_opposite_end(wr_passage_end end) {
    return (wr_passage_end){wr_step_cell(end.cell, end.direction, 1),
                            wr_rotate_clockwise(end.direction, 2)};
}

/* Returns the exit bits of `end.cell` other than the one into the passage. */
static unsigned get_other_exits(const wr_passage_finder *finder, wr_passage_end end) {
    return *get_visible_exits(finder, end.cell) & WR_EXIT_BITS & ~(1U << end.direction);
}

/* Returns the directions in which `door` has edges, from its cell, as exit bits. */
static unsigned get_door_exits(const wr_passage_finder *finder, wr_edge door) {
    const wr_level *level = finder->context->level;
    return finder->analysis->exits[wr_get_cell_index(level, door.cell)] &
           (level->is_thick ? WR_EXIT_BITS : 1U << door.side);
}

/* Removes from `finder->visible_exits` every step into or through the secret `door`. */
static void close_door_exits(const wr_passage_finder *finder, wr_edge door) {
    for (unsigned exits = get_door_exits(finder, door); exits; exits &= exits - 1) {
        wr_passage_end inner = {door.cell, (wr_direction)wr_find_lowest_bit(exits)};
        wr_passage_end outer = get_opposite_end(inner);
        *get_visible_exits(finder, inner.cell) &= (uint8_t)~(1U << inner.direction);
        *get_visible_exits(finder, outer.cell) &= (uint8_t)~(1U << outer.direction);
    }
}

/* Reserves the cells of `wide` behind the closed parts of its narrowed doorways. Between two such
 * parts a cell looks like a corridor, but a door on it would stand in open floor. */
static void reserve_narrowed_cells(wr_passage_finder *finder, const wr_wide_passage *wide) {
    const wr_level *level = finder->context->level;
    for (size_t i = 0; i < WR_COUNT_OF(wide->ends); i++) {
        wr_passage_end end = wide->ends[i];
        wr_cell cell = wr_step_cell(end.cell, end.direction, 1 + level->is_thick);
        for (int32_t lane = 1; lane < wide->width; lane++) {
            cell = wr_step_cell(cell, end.direction & 1 ? WR_TO_EAST : WR_TO_SOUTH, 1);
            if (wr_level_is_floor(level, cell.x, cell.y)) {
                wr_set_cell(&finder->room_cells, cell);
            }
        }
    }
}

bool wr_init_passage_finder(wr_passage_finder *finder, const wr_level_context *context,
                            wr_cell_masks *masks, const wr_level_analysis *analysis,
                            bool are_doors_usual) {
    const wr_level *level = context->level;
    wr_arena *scratch = wr_get_pass_scratch(context);
    *finder = (wr_passage_finder){
        .context = context,
        .masks = masks,
        .analysis = analysis,
        .visible_exits = wr_copy_items(scratch, analysis->exits, wr_get_level_area(level), 1),
        .are_doors_usual = are_doors_usual,
        .are_dead_ends_common =
            (!level->is_thick || wr_is_connected_by_maze(context)) &&
            wr_get_kept_dead_end_fraction(context) >= MIN_COMMON_DEAD_END_FRACTION};
    if (!finder->visible_exits ||
        !wr_bitmap_init(&finder->room_cells, scratch, level->width, level->height)) {
        return false;
    }
    for (size_t i = 0; i < analysis->doorways.count; i++) {
        wr_set_cell(&finder->room_cells, analysis->doorways.items[i].inside);
    }
    for (size_t i = 0; masks->wide_passages && i < masks->wide_passages->list.count; i++) {
        reserve_narrowed_cells(finder, &masks->wide_passages->list.items[i]);
    }
    for (size_t i = 0; i < level->doors.count; i++) {
        wr_door door = level->doors.items[i];
        if (door.kind == WR_DOOR_SECRET) {
            close_door_exits(finder, (wr_edge){door.cell, door.side});
        }
    }
    return true;
}

void wr_exclude_all_room_cells(wr_passage_finder *finder) {
    const wr_level *level = finder->context->level;
    for (size_t i = 0; i < level->rooms.count; i++) {
        wr_set_shape_cells(&finder->room_cells, &level->rooms.items[i].shape);
    }
}

/* Returns whether `cell` must stay visible even if it has the shape of a corridor: it is in a room,
 * holds a feature or is the entrance. */
static bool is_cell_reserved(const wr_passage_finder *finder, wr_cell cell) {
    return wr_is_cell_set(&finder->room_cells, cell) ||
           wr_is_cell_set(&finder->masks->features, cell) ||
           wr_are_cells_equal(cell, finder->analysis->tree->entrance);
}

/* Follows the corridor from `start` until it widens, branches, ends, or meets a reserved or
 * authored cell, and stores that end in `*end`. Returns the number of cells between the two ends,
 * or -1 if it exceeds `max_length`. */
static int32_t follow_corridor(const wr_passage_finder *finder, wr_passage_end start,
                               int32_t max_length, wr_passage_end *end) {
    for (int32_t length = 0; length <= max_length; length++) {
        *end = get_opposite_end(start);
        unsigned onward_exits = get_other_exits(finder, *end);
        bool is_wide = *get_visible_exits(finder, end->cell) > WR_EXIT_BITS;
        if (is_wide || !wr_has_single_exit(onward_exits) || is_cell_reserved(finder, end->cell) ||
            wr_is_cell_set(&finder->masks->authored, end->cell)) {
            return length;
        }
        start = (wr_passage_end){end->cell, (wr_direction)wr_find_lowest_bit(onward_exits)};
    }
    return -1;
}

static bool can_place_door(const wr_passage_finder *finder, wr_passage_end end) {
    return wr_can_place_door(finder->context->level, finder->masks, finder->analysis->exits,
                             wr_get_passage_door_edge(finder->context->level, end));
}

/* Returns whether `edge` is a doorway of a room in which an ordinary door fits. */
static bool is_free_doorway(const wr_passage_finder *finder, wr_edge edge) {
    const wr_level *level = finder->context->level;
    wr_cell after = wr_step_cell(edge.cell, (wr_direction)edge.side, -(int32_t)level->is_thick);
    return wr_level_is_floor(level, edge.cell.x, edge.cell.y) &&
           (wr_is_cell_set(&finder->room_cells, after) ||
            wr_is_cell_set(&finder->room_cells, wr_get_cell_before_edge(edge))) &&
           wr_can_place_door(level, finder->masks, finder->analysis->exits, edge);
}

/* Returns whether a secret door at `end` would keep an ordinary door out of a doorway on the side
 * of `end.cell`, so that the missing door would reveal it. */
static bool would_displace_door(const wr_passage_finder *finder, wr_passage_end end) {
    const wr_level *level = finder->context->level;
    wr_edge edge = wr_get_passage_door_edge(level, end);
    int32_t width = wr_get_doorway_width(level, finder->masks, edge);
    wr_direction forward = edge.side == WR_WEST ? WR_TO_SOUTH : WR_TO_EAST;
    wr_passage_end last = {wr_step_cell(end.cell, forward, width - 1), end.direction};
    int32_t gap = level->is_thick;
    /* The first cells of the doorways beside it in the same wall, and in the walls at its corners.
     */
    const wr_passage_end neighbors[] = {
        {wr_step_cell(end.cell, forward, -width - gap), end.direction},
        {wr_step_cell(last.cell, forward, 1 + gap), end.direction},
        {wr_step_cell(end.cell, end.direction, end.direction >= WR_TO_EAST ? 1 - width : 0),
         wr_rotate_clockwise(forward, 2)},
        {wr_step_cell(last.cell, end.direction, end.direction >= WR_TO_EAST ? 1 - width : 0),
         forward}};
    /* Where many doorways have no door, one more stands out only directly beside the secret door.
     */
    size_t neighbor_count = finder->are_doors_usual ? WR_COUNT_OF(neighbors)
                            : level->is_thick       ? 0
                                                    : 2;
    for (size_t i = 0; i < neighbor_count; i++) {
        if (is_free_doorway(finder, wr_get_passage_door_edge(level, neighbors[i]))) {
            return true;
        }
    }
    return false;
}

/* Returns whether `end.cell` would look like any other cell along a wall once `end` is closed. In a
 * corridor that means a straight stretch: a bend or a fork, above all one next to a door, often
 * exists only because of the closed branch. */
static bool is_on_ordinary_wall(const wr_passage_finder *finder, wr_passage_end end) {
    const wr_level *level = finder->context->level;
    unsigned exits = get_other_exits(finder, end);
    if (*get_visible_exits(finder, end.cell) > WR_EXIT_BITS) {
        return true; /* It is part of an open area, so it keeps two exits. */
    }
    wr_direction along_wall = wr_rotate_clockwise(end.direction, 1);
    if (exits != (1U << along_wall | 1U << wr_rotate_clockwise(along_wall, 2))) {
        return false;
    }
    /* A junction next to a room of a thick level gets no door, yet would look like a doorway. */
    return !level->is_thick ||
           !(wr_is_cell_set(&finder->room_cells, wr_step_cell(end.cell, along_wall, -1)) ||
             wr_is_cell_set(&finder->room_cells, wr_step_cell(end.cell, along_wall, 1)));
}

/* Returns whether the one-tile passage at `start` of a thick level is in a wall that has the same
 * thickness on both sides of it. Passages are dug where the rock is thinnest, so an
 * isolated thin spot without a visible door would mark a secret one. */
static bool is_in_uniform_wall(const wr_passage_finder *finder, wr_passage_end start) {
    const wr_level *level = finder->context->level;
    wr_direction along_wall = wr_rotate_clockwise(start.direction, 1);
    for (int32_t offset = -MIN_WALL_EXTENT; offset <= MIN_WALL_EXTENT; offset++) {
        wr_cell near = wr_step_cell(start.cell, along_wall, offset);
        if (!wr_is_cell_set(&level->floor, near) ||
            !wr_is_cell_set(&level->floor, wr_step_cell(near, start.direction, 2))) {
            return false;
        }
    }
    return true;
}

/* Returns whether closing `end` leaves `end.cell` on an ordinary wall or, if `allows_bends`, with
 * any two exits. */
static bool can_conceal_end(const wr_passage_finder *finder, wr_passage_end end,
                            bool allows_bends) {
    unsigned exits = get_other_exits(finder, end);
    return allows_bends ? (exits & (exits - 1)) != 0 : is_on_ordinary_wall(finder, end);
}

/* Returns whether a secret door fits at `end` without keeping out an ordinary door. */
static bool can_place_secret_door(const wr_passage_finder *finder, wr_passage_end end) {
    return can_place_door(finder, end) && !would_displace_door(finder, end);
}

/* Returns the passage that consists of one door at `end`. */
static wr_secret_passage make_single_door_passage(const wr_passage_finder *finder,
                                                  wr_passage_end end) {
    return (wr_secret_passage){
        .doors = {end}, .door_count = 1, .length = finder->context->level->is_thick};
}

/* Returns whether a single door at `start` would leave behind it a dead end like those of the maze.
 * In a thick level they have an even number of tiles. */
static bool leaves_ordinary_dead_end(const wr_passage_finder *finder, wr_passage_end start) {
    wr_passage_end end;
    return !finder->context->level->is_thick ||
           follow_corridor(finder, start, MAX_PASSAGE_LENGTH, &end) % 2 == 1;
}

/* Returns the end of `wide` other than `start`. */
static wr_passage_end get_far_end(const wr_wide_passage *wide, wr_passage_end start) {
    return wide->ends[wr_are_cells_equal(wide->ends[0].cell, start.cell) &&
                      wide->ends[0].direction == start.direction];
}

/* Returns the wide passage that has a doorway at `start`, or NULL. */
static const wr_wide_passage *find_wide_passage(const wr_passage_finder *finder,
                                                wr_passage_end start) {
    const wr_level *level = finder->context->level;
    return finder->masks->wide_passages
               ? wr_find_wide_passage(level, finder->masks, wr_get_passage_door_edge(level, start))
               : NULL;
}

/* Returns whether `wide` can be hidden whole, and has an end at `start` that is still open. */
static bool can_conceal_wide_passage(const wr_passage_finder *finder, const wr_wide_passage *wide,
                                     wr_passage_end start) {
    wr_passage_end near = get_far_end(wide, get_far_end(wide, start));
    return wide->is_concealable && wr_are_cells_equal(near.cell, start.cell) &&
           *get_visible_exits(finder, start.cell) >> start.direction & 1;
}

/* Returns whether secret doors fit at both `start` and `end`, which are the two sides of one door
 * if `is_single`. */
static bool can_close_both_ends(const wr_passage_finder *finder, wr_passage_end start,
                                wr_passage_end end, bool is_single) {
    const wr_level *level = finder->context->level;
    wr_edge edge = wr_get_passage_door_edge(level, start);
    return (is_single ||
            !wr_are_doors_too_close(level, edge, wr_get_passage_door_edge(level, end),
                                    wr_get_doorway_width(level, finder->masks, edge))) &&
           can_place_secret_door(finder, start) && can_place_secret_door(finder, end);
}

/* Implements wr_find_shortcut_passage for `wide`, which has a doorway at `start`. */
static bool find_wide_shortcut(const wr_passage_finder *finder, const wr_wide_passage *wide,
                               wr_passage_end start, wr_secret_passage *passage) {
    wr_passage_end end = get_far_end(wide, start);
    bool is_single = wide->length <= finder->context->level->is_thick;
    *passage = (wr_secret_passage){.doors = {start, end},
                                   .door_count = is_single ? 1 : 2,
                                   .length = wide->length * wide->width};
    return can_conceal_wide_passage(finder, wide, start) &&
           can_close_both_ends(finder, start, end, is_single);
}

bool wr_find_shortcut_passage(const wr_passage_finder *finder, wr_passage_end start,
                              bool allows_bends, wr_secret_passage *passage) {
    const wr_wide_passage *wide = find_wide_passage(finder, start);
    if (wide) {
        return find_wide_shortcut(finder, wide, start, passage);
    }
    if (!(*get_visible_exits(finder, start.cell) >> start.direction & 1) ||
        !can_conceal_end(finder, start, allows_bends)) {
        return false;
    }
    *passage = make_single_door_passage(finder, start);
    if (finder->are_dead_ends_common) {
        return can_place_secret_door(finder, start) && leaves_ordinary_dead_end(finder, start);
    }
    wr_passage_end end;
    int32_t length = follow_corridor(finder, start, MAX_PASSAGE_LENGTH, &end);
    bool is_thick = finder->context->level->is_thick;
    int32_t min_length = allows_bends ? MIN_LENGTH_AT_BEND : passage->length;
    if (length < min_length || (is_thick && length == 1 && !is_in_uniform_wall(finder, start))) {
        return false;
    }
    if (length > passage->length) {
        *passage = (wr_secret_passage){.doors = {start, end}, .door_count = 2, .length = length};
    }
    /* A passage that returns to its first cell takes two of that cell's exits. */
    return !wr_are_cells_equal(start.cell, end.cell) &&
           can_conceal_end(finder, end, allows_bends) &&
           can_close_both_ends(finder, start, end, passage->door_count == 1);
}

bool wr_find_access_passage(const wr_passage_finder *finder, wr_passage_end start,
                            wr_secret_passage *passage) {
    *passage = make_single_door_passage(finder, start);
    const wr_wide_passage *wide = find_wide_passage(finder, start);
    if (wide) {
        passage->doors[0] = get_far_end(wide, start);
        passage->length = wide->length * wide->width;
        return !finder->are_dead_ends_common && can_conceal_wide_passage(finder, wide, start) &&
               can_place_secret_door(finder, passage->doors[0]);
    }
    if (finder->are_dead_ends_common) {
        /* Such a thin level has hardly any rock, so a hidden room would stand out as rock. */
        return finder->context->level->is_thick && can_place_secret_door(finder, start) &&
               leaves_ordinary_dead_end(finder, start);
    }
    int32_t min_length = passage->length;
    passage->length = follow_corridor(finder, start, MAX_PASSAGE_LENGTH, &passage->doors[0]);
    return passage->length >= min_length && can_conceal_end(finder, passage->doors[0], false) &&
           can_place_secret_door(finder, passage->doors[0]);
}

wr_passage_end wr_reflect_passage_end(const wr_passage_finder *finder, wr_passage_end end) {
    const wr_level *level = finder->context->level;
    const wr_mirror *mirror = wr_find_mirror(level, finder->masks, end.cell);
    if (!mirror) {
        return end;
    }
    int32_t width =
        wr_get_doorway_width(level, finder->masks, wr_get_passage_door_edge(level, end));
    wr_cell last = wr_step_cell(end.cell, (wr_direction) !(end.direction & 1), 1 - width);
    return (wr_passage_end){wr_reflect_origin(mirror, wr_make_rect_from_cells(end.cell, last)),
                            wr_reflect_direction(mirror, end.direction)};
}

bool wr_are_passages_too_close(const wr_passage_finder *finder, const wr_secret_passage *a,
                               const wr_secret_passage *b) {
    const wr_level *level = finder->context->level;
    bool is_too_close = false;
    for (int i = 0; i < a->door_count * b->door_count; i++) {
        wr_edge edge = wr_get_passage_door_edge(level, a->doors[i % a->door_count]);
        is_too_close |= wr_are_doors_too_close(
            level, edge, wr_get_passage_door_edge(level, b->doors[i / a->door_count]),
            wr_get_doorway_width(level, finder->masks, edge));
    }
    return is_too_close;
}

/* Adds a secret door at `end`. Returns false if allocation fails. */
[[nodiscard]] static bool add_secret_door(const wr_passage_finder *finder, wr_passage_end end) {
    wr_edge edge = wr_get_passage_door_edge(finder->context->level, end);
    close_door_exits(finder, edge);
    return wr_add_door(finder->context, finder->masks, edge, WR_DOOR_SECRET);
}

bool wr_close_passage(const wr_passage_finder *finder, const wr_secret_passage *passage) {
    WR_ASSERT(passage->door_count == 1 || passage->door_count == 2);
    return add_secret_door(finder, passage->doors[0]) &&
           (passage->door_count == 1 || add_secret_door(finder, passage->doors[1]));
}

/* If `tip` is the last cell of a visible dead end, closes that dead end at its other end and
 * subtracts its length from `*cells_left`. Returns false if allocation fails. */
[[nodiscard]] static bool hide_dead_end(const wr_passage_finder *finder, wr_cell tip,
                                        int64_t *cells_left) {
    const wr_level *level = finder->context->level;
    uint32_t tip_index = wr_get_cell_index(level, tip);
    unsigned exits = finder->visible_exits[tip_index] & WR_EXIT_BITS;
    if (!wr_has_single_exit(exits) || wr_is_cell_hidden(finder->analysis, tip_index) ||
        is_cell_reserved(finder, tip)) {
        return true;
    }
    wr_passage_end start = {tip, (wr_direction)wr_find_lowest_bit(exits)};
    wr_passage_end end;
    int32_t length = 1 + follow_corridor(finder, start, (int32_t)wr_get_level_area(level), &end);
    /* The door may stand on a bend or next to another, where an ordinary one would not fit, because
     * the alternative is a dead end that marks the secret. */
    wr_edge edge = wr_get_passage_door_edge(finder->context->level, end);
    const wr_cell_masks *masks = finder->masks;
    bool is_authored_niche = length == 1 && wr_is_cell_set(&masks->authored, tip) &&
                             wr_is_cell_set(&masks->authored, end.cell);
    if (is_authored_niche || get_other_exits(finder, end) == 0 ||
        wr_is_cell_set(&masks->doors[wr_get_door_mask_index(level, edge)], edge.cell)) {
        return true;
    }
    *cells_left -= length;
    return add_secret_door(finder, end);
}

bool wr_hide_authored_door_approaches(const wr_passage_finder *finder, wr_door door,
                                      int64_t *cells_left) {
    if (finder->are_dead_ends_common) {
        return true;
    }
    /* In a thin level the door's own cell lies on one side of it. */
    bool ok = finder->context->level->is_thick || hide_dead_end(finder, door.cell, cells_left);
    for (unsigned exits = get_door_exits(finder, (wr_edge){door.cell, door.side}); ok && exits;
         exits &= exits - 1) {
        wr_cell tip = wr_step_cell(door.cell, (wr_direction)wr_find_lowest_bit(exits), 1);
        ok =
            wr_is_cell_set(&finder->masks->authored, tip) || hide_dead_end(finder, tip, cells_left);
    }
    return ok;
}
