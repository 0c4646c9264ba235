#include "layout/regions.h"

#include "base/assert.h"
#include "base/limits.h"
#include "layout/budget.h"

bool wr_require_regions(wr_layout *layout, const wr_element *element, double count) {
    return count <= (double)(WR_MAX_REGION_COUNT - layout->map->tree.count) ||
           wr_fail_at(layout->error, WARREN_ERROR_LIMIT, element->style->span,
                      "'%s' exceeds the limit of %d regions; %s", element->style->kind.name,
                      WR_MAX_REGION_COUNT, wr_get_limit_remedy(element));
}

bool wr_reserve_regions(wr_layout *layout, const wr_element *element, size_t count) {
    wr_tree *tree = &layout->map->tree;
    return wr_require_regions(layout, element, (double)count) &&
           wr_consume_budget(layout, element, (int64_t)count * WR_REGION_COST) &&
           WR_RESERVE(layout->arena, tree, tree->count + count);
}

uint32_t wr_add_regions(wr_layout *layout, const wr_element *element, uint32_t parent,
                        size_t count) {
    wr_tree *tree = &layout->map->tree;
    WR_ASSERT(parent == WR_NO_REGION || parent < tree->count);
    if (!wr_reserve_regions(layout, element, count)) {
        return WR_NO_REGION;
    }
    uint32_t first = (uint32_t)tree->count;
    for (size_t i = 0; i < count; i++) {
        tree->items[first + i] = (wr_region){.parent = parent, .kind = element->style->kind_index};
    }
    tree->count += count;
    if (parent != WR_NO_REGION && count > 0) {
        tree->items[parent].first_child = first;
        tree->items[parent].child_count = (uint32_t)count;
    }
    return first;
}
