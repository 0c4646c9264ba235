#include "kinds/level/edit/occupancy.h"

#include "kinds/level/grid/clearance.h"

static bool do_rects_overlap(wr_rect a, wr_rect b) {
    return !wr_rect_is_empty(wr_intersect_rects(a, b));
}

/* Returns whether `prop` is in `door` or, if it blocks movement, directly before it. */
static bool obstructs_door(const wr_level *level, const wr_prop *prop, const wr_door *door) {
    wr_rect rect = wr_get_door_rect(door);
    if (!prop->blocks_movement) {
        return level->is_thick && do_rects_overlap(prop->rect, rect);
    }
    bool is_west = door->side == WR_WEST;
    return do_rects_overlap(prop->rect, (wr_rect){rect.left - is_west, rect.top - !is_west,
                                                  rect.right + (is_west && level->is_thick),
                                                  rect.bottom + (!is_west && level->is_thick)});
}

/* Returns whether `rect` covers a bridge of `terrain`, or one of its cells if it blocks movement.
 */
static bool covers_terrain(wr_rect rect, const wr_terrain *terrain) {
    bool is_covered = false;
    for (size_t i = 0; terrain->blocks_movement && i < terrain->cells.count; i++) {
        is_covered |= wr_rect_has_cell(rect, terrain->cells.items[i]);
    }
    for (size_t i = 0; i < terrain->bridges.count; i++) {
        is_covered |= do_rects_overlap(rect, terrain->bridges.items[i].rect);
    }
    return is_covered;
}

const char *wr_find_prop_conflict(const wr_level *level, const wr_prop *prop,
                                  const wr_prop *ignored) {
    const char *conflict = NULL;
    for (size_t i = 0; !prop->is_hidden && i < level->props.count; i++) {
        const wr_prop *other = &level->props.items[i];
        bool collides = other != ignored && !other->is_hidden &&
                        other->blocks_movement == prop->blocks_movement;
        conflict =
            collides && do_rects_overlap(prop->rect, other->rect) ? "another prop" : conflict;
    }
    for (size_t i = 0; i < level->terrain.count; i++) {
        conflict = covers_terrain(prop->rect, &level->terrain.items[i]) ? "terrain" : conflict;
    }
    for (size_t i = 0; i < level->features.count; i++) {
        bool is_covered = wr_rect_has_cell(prop->rect, level->features.items[i].cell);
        conflict = is_covered ? "stairs, a pillar or a key" : conflict;
    }
    for (size_t i = 0; i < level->doors.count; i++) {
        conflict = obstructs_door(level, prop, &level->doors.items[i]) ? "a doorway" : conflict;
    }
    return wr_is_rect_open(level, prop->rect) ? conflict : "a wall";
}

/* Sets in `blocked` the cells of `level` that terrain or a prop other than `ignored` blocks. */
static void mark_blocked_cells(const wr_level *level, const wr_prop *ignored, wr_bitmap *blocked) {
    for (size_t i = 0; i < level->props.count; i++) {
        const wr_prop *prop = &level->props.items[i];
        if (prop != ignored && prop->blocks_movement) {
            wr_set_rect_cells(blocked, prop->rect);
        }
    }
    for (size_t i = 0; i < level->terrain.count; i++) {
        const wr_terrain *terrain = &level->terrain.items[i];
        for (size_t j = 0; terrain->blocks_movement && j < terrain->cells.count; j++) {
            wr_set_cell(blocked, terrain->cells.items[j]);
        }
    }
}

/* Appends to `cells` each floor cell that is one step from `cell` and not in `visited`, and sets it
 * there. Returns false if allocation from `arena` fails. */
[[nodiscard]] static bool visit_neighbors(const wr_level *level, wr_cell cell, wr_bitmap *visited,
                                          wr_arena *arena, wr_cell_list *cells) {
    bool ok = true;
    for (wr_direction direction = 0; ok && direction < 4; direction++) {
        wr_cell next = wr_step_cell(cell, direction, 1);
        if (wr_can_step(level, cell, direction) && wr_level_is_floor(level, next.x, next.y) &&
            !wr_is_cell_set(visited, next)) {
            wr_set_cell(visited, next);
            ok = WR_PUSH(arena, cells, next);
        }
    }
    return ok;
}

bool wr_would_cut_floor(const wr_level *level, wr_rect rect, const wr_prop *ignored,
                        wr_arena *scratch, bool *is_cut) {
    wr_bitmap visited;
    if (!wr_bitmap_init(&visited, scratch, level->width, level->height)) {
        return false;
    }
    mark_blocked_cells(level, ignored, &visited);
    wr_set_rect_cells(&visited, rect);
    wr_bitmap blocked_or_adjacent = visited;
    wr_cell_list adjacent = {}, queue = {};
    bool ok = wr_bitmap_unshare_words(&blocked_or_adjacent, scratch);
    for (wr_cell cell = {0, rect.top}; cell.y < rect.bottom; cell.y++) {
        for (cell.x = rect.left; ok && cell.x < rect.right; cell.x++) {
            ok = visit_neighbors(level, cell, &blocked_or_adjacent, scratch, &adjacent);
        }
    }
    if (ok && adjacent.count > 0) {
        wr_set_cell(&visited, adjacent.items[0]);
        ok = WR_PUSH(scratch, &queue, adjacent.items[0]);
    }
    /* The search ends as soon as it has reached every adjacent cell, which is usually nearby. */
    size_t unreached_count = adjacent.count;
    for (size_t i = 0; ok && i < queue.count && unreached_count > 0; i++) {
        unreached_count -= wr_is_cell_set(&blocked_or_adjacent, queue.items[i]);
        ok = visit_neighbors(level, queue.items[i], &visited, scratch, &queue);
    }
    *is_cut = unreached_count > 0;
    return ok;
}
