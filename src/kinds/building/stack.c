#include "kinds/building/stack.h"

#include "kinds/building/plan/planner.h"
#include "kinds/building/plan/stairs.h"

/* A floor of fewer cells has no space for stairs and furniture. */
static constexpr int32_t MIN_AREA_FOR_STAIRS = 12;

/* Returns item `index` of the `storeys` of `type`, with any choice() resolved. */
static const wr_value *choose_storey(const wr_element *type, size_t index) {
    return wr_choose_item(type, WR_P_STOREYS, index);
}

size_t wr_count_listed_storeys(const wr_element *type) {
    size_t count = 0;
    for (size_t i = 0; i < wr_count_items(type, WR_P_STOREYS); i++) {
        count += choose_storey(type, i)->kind == WR_VALUE_ELEMENT;
    }
    return count;
}

/* Returns the element of floor `index` of the `count` above ground. If that is more than `type`
 * lists, the top floor is still the last listed, and the one before is repeated. */
static wr_element make_storey_element(const wr_layout *layout, const wr_element *type, size_t index,
                                      size_t count) {
    size_t listed_count = wr_count_listed_storeys(type);
    size_t repeated = listed_count - (listed_count > 2 ? 2 : 1);
    size_t rank = count <= listed_count ? index
                  : index + 1 == count  ? listed_count - 1
                                        : WR_MIN(index, repeated);
    size_t item = 0;
    while (choose_storey(type, item)->kind != WR_VALUE_ELEMENT || rank-- > 0) {
        item++;
    }
    wr_element storey;
    (void)wr_make_child_from_value(type, choose_storey(type, item),
                                   wr_derive_child_seed(layout, type->seed, index),
                                   &(wr_position){.index = index, .count = count}, &storey);
    return storey;
}

/* Stores in `sites` the cells of the blocks of `base` that can take the stairs to `next`, in the
 * room that it names if there are any there. Returns their count. */
static size_t find_landings(const wr_floor *base, const wr_element *next, wr_cell *sites) {
    const char *room_name = wr_get_referenced_name(next, WR_P_STAIRS_IN);
    size_t capacity = (size_t)base->outline.area;
    size_t count = wr_find_stair_sites(base->plan, room_name, false, sites, capacity);
    return count > 0 ? count : wr_find_stair_sites(base->plan, NULL, true, sites, capacity);
}

/* Sets the outline of `floor` from that of `base`, around one of the `*count` `sites` of stairs,
 * and removes the sites that it does not contain. Returns false if allocation fails. */
[[nodiscard]] static bool choose_outline(wr_layout *layout, const wr_floor *base, wr_floor *floor,
                                         wr_cell *sites, size_t *count) {
    floor->outline = base->outline;
    if (!wr_has_value(&floor->element, WR_P_FLOOR_AREA)) {
        return true;
    }
    wr_cell site = sites[wr_random_index(WR_DERIVE_NAMED_SEED(floor->element.seed, "outline"),
                                         (uint32_t)*count)];
    if (!wr_reduce_outline(&base->outline, site,
                           base->plan->rooms[wr_get_label(base->plan, site)].rect,
                           wr_get_length(&floor->element, WR_P_FLOOR_AREA, base->outline.area),
                           &layout->scratch, &floor->outline)) {
        return false;
    }
    size_t kept_count = 0;
    for (size_t i = 0; i < *count; i++) {
        if (wr_find_block(&floor->outline, sites[i]) < floor->outline.blocks.count) {
            sites[kept_count++] = sites[i];
        }
    }
    *count = kept_count;
    return true;
}

/* Plans `floor`, whose element and elevation are set, and joins it to `base` by stairs. It stays
 * without a plan if none fit. `next` is the floor that will follow it, or NULL. Returns false after
 * reporting an error. */
[[nodiscard]] static bool plan_adjacent_floor(wr_layout *layout, wr_floor *base, wr_floor *floor,
                                              const wr_element *next) {
    wr_cell *sites = WR_NEW(&layout->scratch, wr_cell, (size_t)base->outline.area);
    if (!sites) {
        return false;
    }
    size_t site_count =
        base->outline.area < MIN_AREA_FOR_STAIRS ? 0 : find_landings(base, &floor->element, sites);
    if (site_count == 0) {
        return true;
    }
    if (!choose_outline(layout, base, floor, sites, &site_count)) {
        return false;
    }
    floor->plan =
        wr_plan_storey(layout, &(wr_storey_request){&floor->element, base->plan->context->plot,
                                                    &floor->outline, sites, site_count, next});
    if (!floor->plan) {
        return false;
    }
    wr_cell cell = floor->plan->rooms[WR_HUB].door;
    bool is_above = floor->elevation > base->elevation;
    wr_get_draft_cell(base->plan, cell)->flags |= WR_CELL_HAS_STAIRS;
    base->stairs[base->stair_count++] =
        (wr_feature){cell, is_above ? WR_STAIRS_UP : WR_STAIRS_DOWN};
    floor->stairs[floor->stair_count++] =
        (wr_feature){cell, is_above ? WR_STAIRS_DOWN : WR_STAIRS_UP};
    return true;
}

/* Appends the `cellar` of `type` to `stack`, if it has one and stairs to it fit. */
[[nodiscard]] static bool plan_cellar(wr_layout *layout, const wr_element *type,
                                      wr_floor_stack *stack) {
    wr_floor *cellar = &stack->floors[stack->count];
    *cellar = (wr_floor){.elevation = -1};
    if (!wr_make_child_from_value(type, wr_choose_item(type, WR_P_CELLAR, 0),
                                  wr_derive_child_seed(layout, type->seed, stack->count), NULL,
                                  &cellar->element)) {
        return true;
    }
    bool ok = plan_adjacent_floor(layout, stack->floors, cellar, NULL);
    stack->count += cellar->plan != NULL;
    return ok;
}

bool wr_plan_floors(wr_layout *layout, const wr_element *type, const wr_plot *plot,
                    size_t storey_count, wr_floor_stack *stack) {
    wr_floor *floors = WR_NEW_ZEROED(&layout->scratch, wr_floor, storey_count + 1);
    if (!floors) {
        return false;
    }
    for (size_t i = 0; i < storey_count; i++) {
        floors[i].element = make_storey_element(layout, type, i, storey_count);
        floors[i].elevation = (int32_t)i;
    }
    floors->outline = plot->ground;
    floors->plan = wr_plan_storey(
        layout, &(wr_storey_request){&floors->element, plot, &floors->outline,
                                     .next_storey = storey_count > 1 ? &floors[1].element : NULL});
    *stack = (wr_floor_stack){floors, 1};
    bool ok = floors->plan != NULL;
    for (size_t i = 1; ok && i < storey_count && stack->count == i; i++) {
        ok = plan_adjacent_floor(layout, &floors[i - 1], &floors[i],
                                 i + 1 < storey_count ? &floors[i + 1].element : NULL);
        stack->count += floors[i].plan != NULL;
    }
    return ok && plan_cellar(layout, type, stack);
}
