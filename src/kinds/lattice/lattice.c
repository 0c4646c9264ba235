#include "kinds/lattice/lattice.h"

#include "base/sort.h"

const char *const wr_lattice_type_names[WR_LATTICE_TYPE_COUNT] = {"square", "hex", "triangle",
                                                                  "polar", "leaves"};

bool wr_allocate_lattice(wr_lattice *lattice, wr_arena *arena, uint32_t side_count) {
    lattice->sides = WR_NEW(arena, wr_cell_side, side_count);
    lattice->corners = WR_NEW(arena, wr_point, lattice->corner_count);
    lattice->first_sides = WR_NEW(arena, uint32_t, (size_t)lattice->cell_count + 1);
    if (!lattice->sides || !lattice->corners || !lattice->first_sides) {
        return false;
    }
    lattice->first_sides[lattice->cell_count] = side_count;
    return true;
}

/* Opens the sides of `cell` on its link to `neighbor`. */
static void open_link_sides(wr_lattice *lattice, uint32_t cell, uint32_t neighbor) {
    uint32_t first = wr_find_link(lattice, cell, neighbor);
    uint32_t end = first + wr_count_border_sides(lattice, first);
    for (uint32_t side = first; side < end; side++) {
        lattice->sides[side].is_open = true;
    }
}

/* Like open_link_sides for a regular cell, which shares one side with `neighbor`. Testing every
 * side is faster than a search whose end cannot be predicted. */
static inline void open_regular_side(wr_lattice *lattice, uint32_t cell, uint32_t neighbor) {
    uint32_t first = lattice->first_sides[cell], match = first;
    for (uint32_t side = first; side < wr_get_end_side(lattice, cell); side++) {
        match += (side - match) & (0 - (uint32_t)(lattice->sides[side].neighbor == neighbor));
    }
    lattice->sides[match].is_open = true;
}

void wr_open_passage(wr_lattice *lattice, uint32_t cell, uint32_t neighbor) {
    WR_ASSERT(wr_find_link(lattice, cell, neighbor) != WR_NO_SIDE);
    if (!lattice->has_long_borders) {
        open_regular_side(lattice, cell, neighbor);
        open_regular_side(lattice, neighbor, cell);
    } else {
        open_link_sides(lattice, cell, neighbor);
        open_link_sides(lattice, neighbor, cell);
    }
}

/* Removes the corners that no side uses. Returns false if allocation fails. */
[[nodiscard]] static bool remove_unused_corners(wr_lattice *lattice, wr_arena *scratch) {
    uint32_t *new_indices = WR_NEW_ZEROED(scratch, uint32_t, lattice->corner_count);
    if (!new_indices) {
        return false;
    }
    for (uint32_t side = 0; side < wr_count_sides(lattice); side++) {
        new_indices[lattice->sides[side].corner] = 1;
    }
    uint32_t count = 0;
    for (uint32_t corner = 0; corner < lattice->corner_count; corner++) {
        if (new_indices[corner]) {
            lattice->corners[count] = lattice->corners[corner];
            new_indices[corner] = count++;
        }
    }
    lattice->corner_count = count;
    for (uint32_t side = 0; side < wr_count_sides(lattice); side++) {
        lattice->sides[side].corner = new_indices[lattice->sides[side].corner];
    }
    return true;
}

bool wr_keep_cells(wr_lattice *lattice, const bool *is_kept, wr_arena *scratch) {
    uint32_t *new_indices = WR_NEW(scratch, uint32_t, lattice->cell_count);
    if (!new_indices) {
        return false;
    }
    uint32_t cell_count = 0;
    for (uint32_t cell = 0; cell < lattice->cell_count; cell++) {
        new_indices[cell] = is_kept[cell] ? cell_count++ : WR_NO_CELL;
    }
    uint32_t side_count = 0;
    for (uint32_t cell = 0; cell < lattice->cell_count; cell++) {
        if (!is_kept[cell]) {
            continue;
        }
        uint32_t index = lattice->first_sides[cell];
        lattice->first_sides[new_indices[cell]] = side_count;
        for (; index < wr_get_end_side(lattice, cell); index++) {
            wr_cell_side side = lattice->sides[index];
            side.neighbor = side.neighbor == WR_NO_CELL ? WR_NO_CELL
                                                        : new_indices[side.neighbor] & WR_CELL_MASK;
            side.is_link &= side.neighbor != WR_NO_CELL;
            side.continues_border &= side.neighbor != WR_NO_CELL;
            lattice->sides[side_count++] = side;
        }
    }
    lattice->cell_count = cell_count;
    lattice->first_sides[cell_count] = side_count;
    return remove_unused_corners(lattice, scratch);
}

bool wr_match_sides(wr_lattice *lattice, wr_arena *scratch) {
    uint32_t side_count = wr_count_sides(lattice);
    wr_cell_side *sides = lattice->sides;
    wr_sort_entry *order = WR_NEW(scratch, wr_sort_entry, side_count);
    uint32_t *owners = WR_NEW(scratch, uint32_t, side_count);
    if (!order || !owners) {
        return false;
    }
    for (uint32_t side = 0, cell = 0; side < side_count; side++) {
        cell += side == wr_get_end_side(lattice, cell);
        uint64_t from = sides[side].corner, to = sides[wr_get_next_side(lattice, side)].corner;
        order[side] =
            (wr_sort_entry){WR_MIN(from, to) * lattice->corner_count + WR_MAX(from, to), side};
        owners[side] = cell;
        sides[side].neighbor = WR_NO_CELL;
    }
    if (!wr_sort_entries(order, side_count, scratch)) {
        return false;
    }
    for (uint32_t i = 0; i + 1 < side_count; i++) {
        uint32_t side = order[i].index, twin = order[i + 1].index;
        if (order[i].key == order[i + 1].key && sides[side].corner != sides[twin].corner &&
            owners[side] != owners[twin]) {
            sides[side].neighbor = owners[twin] & WR_CELL_MASK;
            sides[twin].neighbor = owners[side] & WR_CELL_MASK;
            i++;
        }
    }
    return true;
}

/* Returns whether the chord `a` is wider than `b`. Ties are broken by position, in a way that does
 * not depend on the chords' direction, so both cells of a border agree. */
static bool is_wider_chord(wr_segment a, wr_segment b) {
    double difference =
        wr_get_squared_distance(a.from, a.to) - wr_get_squared_distance(b.from, b.to);
    wr_point offset = wr_subtract_points(wr_add_points(a.from, a.to), wr_add_points(b.from, b.to));
    return (difference != 0 ? difference : offset.x != 0 ? offset.x : offset.y) > 0;
}

/* Implements wr_mark_links for the sides of `cell`. `last_links` holds, by neighbor, the last side
 * that was made a link to it, or WR_NO_SIDE. */
static void mark_cell_links(wr_lattice *lattice, uint32_t cell, double min_width,
                            uint32_t *last_links) {
    wr_cell_side *sides = lattice->sides;
    uint32_t first = lattice->first_sides[cell], end = wr_get_end_side(lattice, cell);
    for (uint32_t side = first; side < end; side++) {
        sides[side].is_link = false;
        sides[side].continues_border = side > first && !sides[side - 1].ends_ring &&
                                       sides[side].neighbor != WR_NO_CELL &&
                                       sides[side].neighbor == sides[side - 1].neighbor;
    }
    for (uint32_t side = first; side < end; side += wr_count_border_sides(lattice, side)) {
        wr_segment chord = wr_get_chord(lattice, side, wr_count_border_sides(lattice, side));
        if (sides[side].neighbor == WR_NO_CELL || wr_get_segment_length(chord) < min_width) {
            continue;
        }
        uint32_t *previous_link = &last_links[sides[side].neighbor];
        if (*previous_link != WR_NO_SIDE && *previous_link >= first) {
            uint32_t previous_side_count = wr_count_border_sides(lattice, *previous_link);
            if (!is_wider_chord(chord,
                                wr_get_chord(lattice, *previous_link, previous_side_count))) {
                continue;
            }
            sides[*previous_link].is_link = false;
        }
        sides[side].is_link = true;
        *previous_link = side;
    }
}

bool wr_mark_links(wr_lattice *lattice, double min_width, wr_arena *scratch) {
    uint32_t *last_links = WR_NEW(scratch, uint32_t, lattice->cell_count);
    if (!last_links) {
        return false;
    }
    lattice->has_long_borders = true;
    memset(last_links, 0xff, lattice->cell_count * sizeof *last_links);
    for (uint32_t cell = 0; cell < lattice->cell_count; cell++) {
        mark_cell_links(lattice, cell, min_width, last_links);
    }
    /* Where a cell touches itself, its neighbor can see one border in place of two. */
    for (uint32_t cell = 0; cell < lattice->cell_count; cell++) {
        for (uint32_t i = lattice->first_sides[cell]; i < wr_get_end_side(lattice, cell); i++) {
            wr_cell_side *side = &lattice->sides[i];
            side->is_link =
                side->is_link && wr_find_link(lattice, side->neighbor, cell) != WR_NO_SIDE;
        }
    }
    return true;
}

bool wr_unite_linked_cells(const wr_lattice *lattice, bool only_open, wr_arena *arena,
                           wr_union_find *sets) {
    if (!wr_union_find_init(sets, arena, lattice->cell_count)) {
        return false;
    }
    for (uint32_t cell = 0; cell < lattice->cell_count; cell++) {
        for (uint32_t i = lattice->first_sides[cell]; i < wr_get_end_side(lattice, cell); i++) {
            wr_cell_side side = lattice->sides[i];
            if (side.is_link && (side.is_open || !only_open) && side.neighbor < cell) {
                wr_unite_sets(sets, cell, side.neighbor);
            }
        }
    }
    return true;
}

size_t wr_count_links(const wr_lattice *lattice, bool only_open) {
    size_t count = 0;
    for (uint32_t side = 0; side < wr_count_sides(lattice); side++) {
        count += lattice->sides[side].is_link & (lattice->sides[side].is_open | !only_open);
    }
    return count / 2;
}
