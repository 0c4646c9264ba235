#include "split/undersized.h"

#include "base/sort.h"
#include "base/union_find.h"
#include "geometry/borders.h"
#include "geometry/box_index.h"
#include "geometry/cells.h"
#include "geometry/clip.h"
#include "geometry/measure.h"
#include "split/padding.h"

constexpr int MAX_MERGE_ROUND_COUNT = 8;

/* Mitered corners extend an inset by at most this multiple of the padding. */
constexpr double MITER_ALLOWANCE = 1.25;

/* Returns whether `box`, which has been inset by `margin`, satisfies the minimum size. */
static bool is_large_enough(const wr_split_settings *settings, wr_box box, double margin) {
    /* The slack accepts a size that equals the minimum except for rounding error. */
    double slack = 2 * margin + wr_get_tolerance(box) / 1024;
    return wr_get_box_width(box) + slack >= settings->min_size[WR_X] &&
           wr_get_box_depth(box) + slack >= settings->min_size[WR_Y];
}

/* Returns whether the oriented box of `piece` is thinner than the minimum size. The axis-aligned
 * bounds of a slanted piece do not show that. */
static bool is_sliver(const wr_split_settings *settings, const wr_shape *piece) {
    wr_box bounds = wr_find_oriented_box(piece).box;
    return wr_get_shorter_side(bounds) + wr_get_tolerance(piece->box) <
           WR_MIN(settings->min_size[WR_X], settings->min_size[WR_Y]);
}

/* Returns whether a polygon `piece` contains a circle so large that padding cannot reduce it
 * below the minimum size. This is much faster than computing the padded shape. */
static bool contains_large_circle(const wr_split_settings *settings, const wr_shape *piece) {
    if (!piece->polygon) {
        return false;
    }
    double radius = WR_MAX(settings->min_size[WR_X], settings->min_size[WR_Y]) / 2 +
                    MITER_ALLOWANCE * settings->padding;
    wr_point center = wr_get_shape_centroid(piece);
    center = wr_shape_contains(piece, center) ? center : wr_find_inner_point(piece);
    return wr_find_nearest_outline_point(piece, center).distance > radius;
}

/* Sets `*fits` to whether `piece` satisfies the minimum size after padding. Returns false if
 * memory or the budget runs out. */
[[nodiscard]] static bool test_piece_size(const wr_split *split, const wr_shape *piece,
                                          bool *fits) {
    const wr_split_settings *settings = split->settings;
    *fits = is_large_enough(settings, piece->box, 0) &&
            !(piece->polygon && settings->has_minimum && is_sliver(settings, piece));
    if (!*fits || settings->padding == 0 || wr_shape_is_box(piece) ||
        contains_large_circle(settings, piece)) {
        return true;
    }
    wr_workspace temporary = wr_get_scratch_workspace(&split->workspace);
    wr_arena_mark mark = wr_arena_get_mark(temporary.scratch);
    wr_shape padded = {0};
    bool ok = wr_pad_shape(&temporary, piece, settings->padding, settings->on_lattice, &padded);
    *fits = !wr_shape_is_empty(&padded) && is_large_enough(settings, padded.box, settings->padding);
    wr_arena_rewind(temporary.scratch, mark);
    return ok;
}

static bool is_undersized(const wr_split *split, size_t piece) {
    return split->flags[piece] & WR_PIECE_UNDERSIZED;
}

/* Sets WR_PIECE_UNDERSIZED on `piece` if it is under the minimum size. Returns false if memory
 * or the budget runs out. */
[[nodiscard]] static bool flag_if_undersized(wr_split *split, size_t piece) {
    bool fits = true;
    if (!test_piece_size(split, &split->pieces.items[piece], &fits)) {
        return false;
    }
    if (!fits && !split->flags) {
        split->flags = WR_NEW_ZEROED(split->workspace.arena, uint16_t, split->pieces.count);
    }
    if (!fits && split->flags) {
        split->flags[piece] |= WR_PIECE_UNDERSIZED;
    }
    return fits || split->flags;
}

static bool has_undersized_piece(const wr_split *split) {
    for (size_t i = 0; split->flags && i < split->pieces.count; i++) {
        if (is_undersized(split, i)) {
            return true;
        }
    }
    return false;
}

/* Sets `*length` to the length of the border that the two shapes of `pair` share. */
[[nodiscard]] static bool measure_contact(const wr_split *split, const wr_shape pair[2],
                                          double *length) {
    if (split->settings->on_lattice) {
        *length = (double)wr_count_shared_cell_sides(&pair[0], &pair[1]);
        wr_box shared = wr_inflate_box(wr_intersect_boxes(pair[0].box, pair[1].box), 1);
        return wr_workspace_consume_budget(&split->workspace,
                                           (int64_t)(wr_get_box_area(shared)) / 4);
    }
    wr_workspace temporary = wr_get_scratch_workspace(&split->workspace);
    wr_arena_mark mark = wr_arena_get_mark(temporary.scratch);
    wr_contacts contacts = {0};
    bool ok = wr_find_contacts(&temporary, pair, 2, &contacts);
    *length = ok && contacts.count > 0 ? contacts.items->length : 0;
    wr_arena_rewind(temporary.scratch, mark);
    return ok;
}

/* Unites `piece` in `sets` with the neighbor that shares its longest border. */
[[nodiscard]] static bool unite_with_best_neighbor(const wr_split *split, const wr_box_index *index,
                                                   uint32_t piece, wr_union_find *sets) {
    const wr_shape *pieces = split->pieces.items;
    wr_box search_box = wr_inflate_box(pieces[piece].box, wr_get_tolerance(split->shape.box));
    wr_box_search search = wr_box_search_start(index, search_box);
    uint32_t chosen = piece;
    double longest = 0;
    for (uint32_t other = 0; wr_box_search_next(&search, &other);) {
        double length = 0;
        if (other != piece &&
            !measure_contact(split, (wr_shape[]){pieces[piece], pieces[other]}, &length)) {
            return false;
        }
        chosen = length > longest ? other : chosen;
        longest = WR_MAX(longest, length);
    }
    wr_unite_sets(sets, piece, chosen);
    return true;
}

/* Initializes `sets` so that each undersized piece is in a set with its best neighbor. */
[[nodiscard]] static bool group_undersized_pieces(const wr_split *split, wr_union_find *sets) {
    wr_arena *scratch = split->workspace.scratch;
    wr_box_index index;
    bool ok = wr_union_find_init(sets, scratch, split->pieces.count) &&
              wr_index_shapes(&index, scratch, split->pieces.items, split->pieces.count);
    for (uint32_t i = 0; ok && i < split->pieces.count; i++) {
        ok = !is_undersized(split, i) || unite_with_best_neighbor(split, &index, i, sets);
    }
    return ok;
}

/* Appends the union of the `count` pieces of `old` that `members` lists, with the flags of the
 * largest. */
[[nodiscard]] static bool append_merged_piece(wr_split *split, const wr_split *old,
                                              const wr_sort_entry *members, size_t count) {
    wr_shape *merged = &split->pieces.items[split->pieces.count];
    uint16_t *flags = &split->flags[split->pieces.count++];
    if (count == 1) {
        *merged = old->pieces.items[members->index];
        *flags = old->flags[members->index];
        return true;
    }
    wr_shape *shapes = WR_NEW(split->workspace.scratch, wr_shape, count);
    double largest_area = -1;
    for (size_t i = 0; shapes && i < count; i++) {
        shapes[i] = old->pieces.items[members[i].index];
        double area = wr_get_shape_area(&shapes[i]);
        if (area > largest_area) {
            largest_area = area;
            *flags = old->flags[members[i].index] & (uint16_t)~WR_PIECE_UNDERSIZED;
        }
    }
    return shapes &&
           (split->settings->on_lattice ? wr_unite_cells : wr_unite_shapes)(
               &split->workspace, shapes, count, merged) &&
           flag_if_undersized(split, split->pieces.count - 1);
}

/* Replaces the pieces with the result of merging each undersized one into its best neighbor. */
[[nodiscard]] static bool run_merge_round(wr_split *split) {
    wr_arena *scratch = split->workspace.scratch;
    size_t count = split->pieces.count;
    split->are_in_result_arena = false;
    wr_split old = *split;
    old.pieces.items = wr_copy_items(scratch, split->pieces.items, count, sizeof(wr_shape));
    old.flags = wr_copy_items(scratch, split->flags, count, sizeof *old.flags);
    wr_sort_entry *order = WR_NEW(scratch, wr_sort_entry, count);
    wr_union_find sets;
    if (!old.pieces.items || !old.flags || !order || !group_undersized_pieces(split, &sets)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        order[i] = (wr_sort_entry){wr_find_set(&sets, i), i};
    }
    bool ok = wr_sort_entries(order, count, scratch);
    split->pieces.count = 0;
    for (size_t first = 0, end = 0; ok && first < count; first = end) {
        while (end < count && order[end].key == order[first].key) {
            end++;
        }
        ok = append_merged_piece(split, &old, order + first, end - first);
    }
    return ok;
}

bool wr_merge_undersized_pieces(wr_split *split) {
    for (size_t i = 0; i < split->pieces.count; i++) {
        if (!flag_if_undersized(split, i)) {
            return false;
        }
    }
    for (int round = 0; has_undersized_piece(split); round++) {
        if (round == MAX_MERGE_ROUND_COUNT || split->pieces.count <= 2) {
            split->pieces.count = 0;
        } else if (!run_merge_round(split)) {
            return false;
        }
    }
    return true;
}
