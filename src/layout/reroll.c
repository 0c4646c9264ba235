/* A reroll changes every seed in the region's subtree, so it cancels any earlier reroll there. */
#include "layout/reroll.h"

#include <string.h>

#include "base/assert.h"
#include "base/number.h"
#include "layout/budget.h"
#include "layout/traversal.h"
#include "layout/traversal_state.h"

wr_seed wr_apply_rerolls(const wr_layout *layout, wr_seed seed) {
    WR_ASSERT(layout->has_rerolls);
    const wr_traversal *traversal = layout->traversal;
    uint32_t id = wr_find_interned_string(&traversal->rerolled_seeds, &seed, sizeof seed);
    return id == WR_NO_STRING_ID || traversal->reroll_counts.items[id] == 0
               ? seed
               : wr_derive_seed(WR_DERIVE_NAMED_SEED(seed, "reroll"),
                                traversal->reroll_counts.items[id]);
}

/* Replaces `*seed` with the seed of the descendant at the relative `path`, such as ".1.1", before
 * that region's own rerolls. Returns false if `path` is malformed. */
[[nodiscard]] static bool derive_path_seed(const wr_layout *layout, const char *path,
                                           wr_seed *seed) {
    while (*path == '.') {
        wr_parsed_number index = wr_parse_number(path + 1, strcspn(path + 1, "."));
        if (!index.is_integer) {
            return false;
        }
        *seed = wr_derive_seed(wr_apply_rerolls(layout, *seed), (uint64_t)index.integer);
        path += 1 + index.length;
    }
    return *path == '\0';
}

bool wr_add_rerolls(wr_layout *layout, wr_seed seed, int count) {
    wr_traversal *traversal = layout->traversal;
    wr_arena *arena = &layout->temporary;
    uint32_t id = wr_intern_string(&traversal->rerolled_seeds, arena, &seed, sizeof seed);
    if (id == WR_NO_STRING_ID ||
        (id == traversal->reroll_counts.count && !WR_PUSH(arena, &traversal->reroll_counts, 0))) {
        return false;
    }
    traversal->reroll_counts.items[id] += (uint32_t)count;
    return true;
}

bool wr_read_rerolls(wr_layout *layout, wr_element *root) {
    if (!wr_has_value(root, WR_P_REROLL)) {
        return true;
    }
    layout->has_rerolls = true;
    layout->traversal->root = *root;
    for (size_t i = 0; i < wr_count_items(root, WR_P_REROLL); i++) {
        const char *path = wr_get_text_at(root, WR_P_REROLL, i);
        wr_seed seed = root->seed;
        if (!path || *path != '0' || !derive_path_seed(layout, path + 1, &seed)) {
            return wr_fail_at(layout->error, WARREN_ERROR_INPUT,
                              wr_get_item(root, WR_P_REROLL, i)->span,
                              "'reroll' expects the path of a region, such as \"0.1.1\"; got '%s'",
                              path ? path : "none");
        }
        if (!wr_add_rerolls(layout, seed, 1)) {
            return false;
        }
    }
    root->seed = wr_apply_rerolls(layout, root->seed);
    return true;
}

size_t wr_count_rerolls(const wr_layout *layout) {
    return wr_count_items(&layout->traversal->root, WR_P_REROLL);
}

/* Follows the path of item `index` of the list from the root, until it reaches the region `last` or
 * one that lacks the next child. Stores that region in `*region`, and returns the rest of the path.
 */
static const char *follow_path(const wr_layout *layout, size_t index, uint32_t last,
                               uint32_t *region) {
    const wr_region *regions = layout->map->tree.items;
    const char *path = wr_get_text_at(&layout->traversal->root, WR_P_REROLL, index) + 1;
    for (*region = 0; *path == '.' && *region != last;) {
        wr_parsed_number child = wr_parse_number(path + 1, strcspn(path + 1, "."));
        if (child.integer >= regions[*region].child_count) {
            break;
        }
        *region = regions[*region].first_child + (uint32_t)child.integer;
        path += 1 + child.length;
    }
    return path;
}

uint32_t wr_find_rerolled_region(const wr_layout *layout, size_t index) {
    uint32_t region;
    return *follow_path(layout, index, WR_NO_REGION, &region) ? WR_NO_REGION : region;
}

wr_seed wr_derive_rerolled_seed(const wr_layout *layout, size_t index, uint32_t ancestor,
                                wr_seed seed) {
    [[maybe_unused]] bool is_well_formed =
        derive_path_seed(layout, follow_path(layout, index, ancestor, &(uint32_t){0}), &seed);
    WR_ASSERT(is_well_formed);
    return seed;
}

size_t wr_defer_rerolls(wr_layout *layout, uint32_t container) {
    wr_traversal *traversal = layout->traversal;
    for (size_t i = 0; i < traversal->reroll_counts.count; i++) {
        traversal->reroll_counts.items[i] = 0;
    }
    for (size_t end = wr_count_rerolls(layout); end > 0; end--) {
        uint32_t region = wr_find_rerolled_region(layout, end - 1);
        for (uint32_t i = container; i != WR_NO_REGION; i = layout->map->tree.items[i].parent) {
            if (i == region) {
                return end;
            }
        }
    }
    return 0;
}

/* Returns whether the list of `root` has an ancestor of its item `index` after that item. */
static bool is_cancelled(const wr_element *root, size_t index) {
    const char *path = wr_get_text_at(root, WR_P_REROLL, index);
    for (size_t i = wr_count_items(root, WR_P_REROLL) - 1; i > index; i--) {
        const char *later = wr_get_text_at(root, WR_P_REROLL, i);
        size_t length = strlen(later);
        if (strncmp(path, later, length) == 0 && path[length] == '.') {
            return true;
        }
    }
    return false;
}

bool wr_validate_rerolls(wr_layout *layout, const wr_element *root) {
    size_t count = wr_count_items(root, WR_P_REROLL);
    for (size_t i = 0; i < count; i++) {
        const char *path = wr_get_text_at(root, WR_P_REROLL, i);
        if (wr_find_rerolled_region(layout, i) != WR_NO_REGION) {
            continue;
        }
        if (!wr_consume_budget(layout, root, (int64_t)(count - i))) {
            return false;
        }
        if (!is_cancelled(root, i)) {
            return wr_fail_at(layout->error, WARREN_ERROR_IMPOSSIBLE,
                              wr_get_item(root, WR_P_REROLL, i)->span,
                              "'reroll' lists the region \"%.100s\", which this map does not have; "
                              "remove it from the list",
                              path);
        }
    }
    return true;
}
