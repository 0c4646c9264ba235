#include "map/adjacency.h"

#include "base/sort.h"
#include "geometry/borders.h"

/* Returns the leaves of `tree` sorted by layer and stores their number in `*count`, or returns
 * NULL if allocation fails. Sibling bodies, such as the levels of a dungeon, may overlap, so
 * each starts a layer, and only leaves of one layer can be adjacent. */
[[nodiscard]] static wr_sort_entry *list_leaves_by_layer(const wr_tree *tree, wr_arena *scratch,
                                                         size_t *count) {
    const wr_region *regions = tree->items;
    bool *is_divided = WR_NEW_ZEROED(scratch, bool, tree->count);
    uint32_t *layers = WR_NEW_ZEROED(scratch, uint32_t, tree->count);
    wr_sort_entry *leaves = WR_NEW(scratch, wr_sort_entry, tree->count);
    if (!is_divided || !layers || !leaves) {
        return NULL;
    }
    for (size_t i = tree->count; i-- > 1;) {
        is_divided[regions[i].parent] |= is_divided[i] || (regions[i].flags & WR_REGION_PIECE);
    }
    for (uint32_t i = 1; i < tree->count; i++) {
        bool is_piece = regions[i].flags & WR_REGION_PIECE;
        bool starts_layer = !is_piece && regions[regions[i].parent].child_count > 1;
        layers[i] = starts_layer ? i : layers[regions[i].parent];
        if (is_piece && !is_divided[i]) {
            leaves[(*count)++] = (wr_sort_entry){layers[i], i};
        }
    }
    return wr_sort_entries(leaves, *count, scratch) ? leaves : NULL;
}

/* Appends to `contacts` those among the `count` `leaves` of one layer, by region index. */
[[nodiscard]] static bool append_layer_contacts(const wr_workspace *workspace, const wr_tree *tree,
                                                const wr_sort_entry *leaves, size_t count,
                                                wr_contacts *contacts) {
    wr_arena_mark mark = wr_arena_get_mark(workspace->scratch);
    wr_shape *shapes = WR_NEW(workspace->scratch, wr_shape, count);
    for (size_t i = 0; shapes && i < count; i++) {
        shapes[i] = wr_get_region_shape(&tree->items[leaves[i].index]);
    }
    size_t first = contacts->count;
    if (!shapes || !wr_find_contacts(workspace, shapes, count, contacts)) {
        return false;
    }
    for (size_t i = first; i < contacts->count; i++) {
        contacts->items[i].first = leaves[contacts->items[i].first].index;
        contacts->items[i].second = leaves[contacts->items[i].second].index;
    }
    return wr_release_scratch(workspace, mark, true);
}

/* Sorts `contacts` by their first region. Each layer's are already in order, and the sort is
 * stable. */
[[nodiscard]] static bool sort_contacts(wr_arena *scratch, wr_contacts *contacts) {
    wr_sort_entry *order = WR_NEW(scratch, wr_sort_entry, contacts->count);
    warren_contact *unsorted =
        wr_copy_items(scratch, contacts->items, contacts->count, sizeof *unsorted);
    if (!order || !unsorted) {
        return false;
    }
    for (uint32_t i = 0; i < contacts->count; i++) {
        order[i] = (wr_sort_entry){unsorted[i].first, i};
    }
    bool ok = wr_sort_entries(order, contacts->count, scratch);
    for (size_t i = 0; ok && i < contacts->count; i++) {
        contacts->items[i] = unsorted[order[i].index];
    }
    return ok;
}

bool wr_find_leaf_adjacency(const wr_tree *tree, wr_arena *arena, warren_adjacency *adjacency) {
    wr_arena scratch = wr_make_arena(&arena->allocator);
    wr_workspace workspace = {arena, &scratch, NULL};
    wr_contacts contacts = {0};
    size_t count = 0;
    const wr_sort_entry *leaves = list_leaves_by_layer(tree, &scratch, &count);
    bool ok = leaves != NULL;
    for (size_t first = 0, end = 0; ok && first < count; first = end) {
        while (end < count && leaves[end].key == leaves[first].key) {
            end++;
        }
        ok = append_layer_contacts(&workspace, tree, leaves + first, end - first, &contacts);
    }
    if (ok && count > 0 && leaves[0].key != leaves[count - 1].key) {
        ok = sort_contacts(&scratch, &contacts);
    }
    *adjacency = (warren_adjacency){contacts.items, contacts.count};
    wr_arena_free(&scratch);
    return ok;
}
