#include "kinds/lattice/cells/links.h"

#include "geometry/clip.h"
#include "kinds/lattice/cells/smooth.h"
#include "kinds/lattice/cells/weld.h"
#include "kinds/lattice/geometry.h"

/* A point on a cell's outline is reachable within this distance of its core, in cell sizes. */
constexpr double MAX_CORE_DISTANCE = 1.6 * WR_CORE_MARGIN;

constexpr int MAX_MERGE_ROUND_COUNT = 5;

/* A group of fewer cells that touches others only at borders too narrow to open becomes wall. */
constexpr size_t MIN_GROUP_CELL_COUNT = 8;

/* Returns whether `core`, the core of a cell, reaches `point` on the cell's outline. */
static bool does_core_reach(const wr_lattice *lattice, const wr_shape *core, wr_point point) {
    return !wr_shape_is_empty(core) && wr_find_nearest_outline_point(core, point).distance <=
                                           MAX_CORE_DISTANCE * lattice->cell_size;
}

/* Returns whether the middle of the link that starts with `first_side` is within reach of `core`,
 * the core of `cell`, and clear of the cell's other sides. */
static bool is_link_clear(const wr_lattice *lattice, uint32_t cell, const wr_shape *core,
                          uint32_t first_side) {
    uint32_t count = wr_count_border_sides(lattice, first_side);
    wr_point middle = wr_get_opening(lattice, first_side, count).position;
    bool is_clear = does_core_reach(lattice, core, middle);
    for (uint32_t side = lattice->first_sides[cell];
         is_clear && side < wr_get_end_side(lattice, cell); side++) {
        is_clear = (side >= first_side && side < first_side + count) ||
                   !wr_is_near_segment(wr_get_chord(lattice, side, 1), middle,
                                       WR_CORE_MARGIN * lattice->cell_size);
    }
    return is_clear;
}

/* Removes the links of `cell` that its core does not reach, and marks such outer sides. A path to
 * them would pass a neck that looks like a wall. Returns false if allocation fails or the budget is
 * exhausted. */
[[nodiscard]] static bool close_cramped_sides(const wr_workspace *workspace, wr_lattice *lattice,
                                              uint32_t cell) {
    wr_shape shape, core;
    if (!wr_make_cell_shape(lattice, cell, workspace->arena, &shape) ||
        !wr_find_cell_core(workspace, lattice, &shape, &core)) {
        return false;
    }
    for (uint32_t i = lattice->first_sides[cell]; i < wr_get_end_side(lattice, cell); i++) {
        wr_cell_side *side = &lattice->sides[i];
        if (side->neighbor == WR_NO_CELL) {
            side->is_cramped =
                !does_core_reach(lattice, &core, wr_get_opening(lattice, i, 1).position);
        } else if (side->is_link && !is_link_clear(lattice, cell, &core, i)) {
            side->is_link = false;
            lattice->sides[wr_find_link(lattice, side->neighbor, cell)].is_link = false;
        }
    }
    return true;
}

/* Makes a link of each border that is wide enough to see and to reach. */
[[nodiscard]] static bool mark_visible_links(const wr_workspace *workspace, wr_lattice *lattice) {
    wr_workspace temporary = wr_get_scratch_workspace(workspace);
    bool ok = wr_mark_links(lattice, WR_MIN_LINK_WIDTH * lattice->cell_size, temporary.arena);
    for (uint32_t cell = 0; ok && cell < lattice->cell_count; cell++) {
        wr_arena_mark mark = wr_arena_get_mark(temporary.arena);
        ok = close_cramped_sides(&temporary, lattice, cell);
        wr_arena_rewind(temporary.arena, mark);
    }
    return ok;
}

/* Returns whether the group of cell `a` is larger than that of `b`, or as large and earlier. */
static bool is_group_preferred(wr_union_find *groups, uint32_t a, uint32_t b) {
    size_t size = wr_get_set_size(groups, a), other_size = wr_get_set_size(groups, b);
    return size != other_size ? size > other_size : wr_find_set(groups, a) < wr_find_set(groups, b);
}

/* Removes the small groups of linked cells that touch a larger group without a link to it. Returns
 * false if allocation fails. */
[[nodiscard]] static bool remove_unreachable_cells(wr_lattice *lattice, wr_arena *scratch) {
    wr_union_find groups;
    bool *is_enclosed = WR_NEW_ZEROED(scratch, bool, lattice->cell_count);
    bool *is_kept = WR_NEW(scratch, bool, lattice->cell_count);
    if (!is_enclosed || !is_kept || !wr_unite_linked_cells(lattice, false, scratch, &groups)) {
        return false;
    }
    for (uint32_t cell = 0; cell < lattice->cell_count; cell++) {
        size_t size = wr_get_set_size(&groups, cell);
        for (uint32_t side = lattice->first_sides[cell];
             size < MIN_GROUP_CELL_COUNT && side < wr_get_end_side(lattice, cell); side++) {
            uint32_t neighbor = lattice->sides[side].neighbor;
            is_enclosed[wr_find_set(&groups, cell)] |=
                neighbor != WR_NO_CELL && is_group_preferred(&groups, neighbor, cell);
        }
    }
    for (uint32_t cell = 0; cell < lattice->cell_count; cell++) {
        is_kept[cell] = !is_enclosed[wr_find_set(&groups, cell)];
    }
    return wr_keep_cells(lattice, is_kept, scratch);
}

/* The border at which a group of linked cells is best joined to another group. */
typedef struct group_contact {
    double width; /* 0 for none. */
    uint32_t cell, neighbor;
} group_contact;

/* Unites in `merges` the two cells at the widest border between each group of linked cells and a
 * preferred group, if it is wide enough for a passage. Adds their number to `*merge_count`. Returns
 * false if allocation fails. */
[[nodiscard]] static bool choose_merges(const wr_lattice *lattice, wr_arena *scratch,
                                        wr_union_find *merges, size_t *merge_count) {
    wr_union_find groups;
    group_contact *contacts = WR_NEW_ZEROED(scratch, group_contact, lattice->cell_count);
    if (!contacts || !wr_unite_linked_cells(lattice, false, scratch, &groups)) {
        return false;
    }
    for (uint32_t cell = 0; cell < lattice->cell_count; cell++) {
        group_contact *best = &contacts[wr_find_set(&groups, cell)];
        for (uint32_t side = lattice->first_sides[cell], count = 0;
             side < wr_get_end_side(lattice, cell); side += count) {
            count = wr_count_border_sides(lattice, side);
            uint32_t neighbor = lattice->sides[side].neighbor;
            double width = wr_get_segment_length(wr_get_chord(lattice, side, count));
            if (neighbor != WR_NO_CELL && width > best->width &&
                is_group_preferred(&groups, neighbor, cell)) {
                *best = (group_contact){width, cell, neighbor};
            }
        }
    }
    for (uint32_t i = 0; i < lattice->cell_count; i++) {
        *merge_count += contacts[i].width >= WR_MIN_LINK_WIDTH * lattice->cell_size &&
                        wr_unite_sets(merges, contacts[i].cell, contacts[i].neighbor);
    }
    return true;
}

/* Rebuilds `lattice` with one cell for each set of `merges`. */
[[nodiscard]] static bool merge_cells(const wr_workspace *workspace, wr_union_find *merges,
                                      wr_lattice *lattice) {
    wr_workspace temporary = wr_get_scratch_workspace(workspace);
    wr_shape *unions = WR_NEW_ZEROED(temporary.arena, wr_shape, lattice->cell_count);
    bool ok = unions != NULL;
    for (uint32_t cell = 0; ok && cell < lattice->cell_count; cell++) {
        wr_shape *merged = &unions[wr_find_set(merges, cell)];
        wr_shape pair[2] = {*merged};
        ok = wr_make_cell_shape(lattice, cell, temporary.arena, &pair[1]);
        *merged = pair[1];
        ok = ok && (wr_shape_is_empty(&pair[0]) || wr_unite_shapes(&temporary, pair, 2, merged));
    }
    wr_shapes cells = {};
    for (uint32_t cell = 0; ok && cell < lattice->cell_count; cell++) {
        ok = wr_append_components(temporary.arena, &unions[cell], &cells);
    }
    return ok && wr_weld_shapes(workspace, cells.items, cells.count, lattice);
}

bool wr_link_leaves(const wr_workspace *workspace, wr_lattice *lattice) {
    wr_arena *scratch = workspace->scratch;
    bool ok = wr_mark_links(lattice, 0, scratch) && wr_smooth_borders(workspace, lattice) &&
              mark_visible_links(workspace, lattice);
    size_t merge_count = 1;
    for (int round = 0; ok && merge_count > 0 && round < MAX_MERGE_ROUND_COUNT; round++) {
        wr_arena_mark mark = wr_arena_get_mark(scratch);
        wr_union_find merges;
        merge_count = 0;
        ok = wr_union_find_init(&merges, scratch, lattice->cell_count) &&
             choose_merges(lattice, scratch, &merges, &merge_count) &&
             (merge_count == 0 ||
              (merge_cells(workspace, &merges, lattice) && mark_visible_links(workspace, lattice)));
        wr_arena_rewind(scratch, mark);
    }
    return ok && remove_unreachable_cells(lattice, scratch);
}
