/* What surrounds a building: its street, the path to its door, roofs, and the props of its yard. */
#include "kinds/building/floor.h"
#include "kinds/level/props/placer.h"

/* Stores in `*paving` the street, and the path to it from the front door of `ground`. */
[[nodiscard]] static bool make_paving(const wr_floor *ground, wr_layout *layout, wr_shape *paving) {
    const wr_plot *plot = ground->plan->context->plot;
    wr_bitmap cells;
    if (!wr_bitmap_init(&cells, &layout->scratch, plot->bounds.right, plot->bounds.bottom)) {
        return false;
    }
    wr_set_rect_cells(&cells, plot->street);
    for (wr_cell cell = wr_step_cell(ground->storey->entrance, plot->front, 1);
         !wr_rect_has_cell(plot->street, cell); cell = wr_step_cell(cell, plot->front, 1)) {
        wr_set_cell(&cells, cell);
    }
    return wr_make_shape_from_bitmap(layout->arena, &cells, 0, 0, paving);
}

bool wr_add_surroundings(wr_floor *floor, const wr_floor *ground) {
    wr_layout *layout = floor->builder.context.layout;
    if (floor->elevation < 0) {
        return true;
    }
    floor->storey->paving = ground->storey->paving;
    wr_bitmap roofs = floor->plan->context->plot->neighbors;
    if ((floor == ground && !make_paving(ground, layout, &floor->storey->paving)) ||
        !wr_bitmap_unshare_words(&roofs, &layout->scratch)) {
        return false;
    }
    for (size_t i = 0; i < roofs.stride * (size_t)roofs.height; i++) {
        roofs.words[i] |= ground->outline.cells.words[i] & ~floor->outline.cells.words[i];
    }
    return wr_make_shape_from_bitmap(layout->arena, &roofs, 0, 0, &floor->storey->roofs);
}

/* Keeps props off the cells of `rect` that are in `site`. */
static void reserve_cells(wr_site *site, wr_rect rect) {
    WR_FOR_EACH_CELL(cell, rect) {
        if (!(wr_get_site_cell(site, cell).uses & WR_USE_OUTSIDE)) {
            wr_add_site_uses(site, wr_get_site_index(site, cell), WR_USE_PROP);
        }
    }
}

/* Keeps props off the path, the chimneys, and the cells outside the doors. */
static void reserve_approaches(const wr_floor *floor, wr_site *site) {
    const wr_storey *storey = floor->storey;
    const wr_level *level = floor->builder.context.level;
    reserve_cells(site, wr_make_rect_from_cells(storey->entrance,
                                                wr_step_cell(storey->entrance, storey->front,
                                                             WR_MAX(level->width, level->height))));
    for (size_t i = 0; i < storey->chimneys.count; i++) {
        const wr_chimney *chimney = &storey->chimneys.items[i];
        reserve_cells(site, wr_slice_rect(chimney->rect, chimney->direction, -1));
    }
    for (size_t i = 0; i < level->doors.count; i++) {
        if (level->doors.items[i].is_exterior) {
            reserve_cells(site, wr_inflate_rect(wr_get_door_rect(&level->doors.items[i]), 1));
        }
    }
}

/* Places within `yard` those `props` of `type` that stand against a wall if `is_at_wall`, and
 * otherwise the rest, clear of the building. Returns false after reporting an error. */
[[nodiscard]] static bool place_yard_props(wr_floor *floor, const wr_element *type, wr_rect yard,
                                           bool is_at_wall) {
    wr_level_builder *builder = &floor->builder;
    wr_prop_placer placer = {.analysis = builder->analysis};
    if (!wr_init_corridor_site(&placer.site, &builder->context, &builder->furnishings.plan, yard) ||
        !wr_list_site_walls(&placer.site)) {
        return false;
    }
    reserve_approaches(floor, &placer.site);
    for (size_t i = 0; !is_at_wall && i < builder->context.level->rooms.count; i++) {
        wr_rect room = wr_box_to_rect(builder->context.level->rooms.items[i].shape.box);
        reserve_cells(&placer.site, wr_intersect_rects(wr_inflate_rect(room, 1), yard));
    }
    bool ok = true;
    for (size_t i = 0; ok && i < wr_count_items(type, WR_P_PROPS); i++) {
        wr_element element;
        ok = wr_consume_level_budget(&builder->context, 1) &&
             (!wr_make_listed_element(type, WR_P_PROPS, i, &element) ||
              (wr_get_keyword(&element, WR_P_PLACEMENT) == WR_PLACE_WALL) != is_at_wall ||
              wr_place_prop_group(&placer, &element));
    }
    return ok;
}

bool wr_furnish_yard(wr_floor *floor, const wr_element *type) {
    const wr_plot *plot = floor->plan->context->plot;
    wr_axis axis = wr_get_step_axis(plot->front);
    wr_rect yard = wr_slice_rect(plot->bounds, wr_reverse_direction(plot->front),
                                 wr_get_rect_length(plot->bounds, axis) -
                                     wr_get_rect_length(plot->street, axis));
    /* The border of the level is a wall, but not one that props can stand against. */
    wr_rect inner_yard = wr_intersect_rects(yard, wr_inflate_rect(plot->bounds, -1));
    return !wr_has_value(type, WR_P_PROPS) || (place_yard_props(floor, type, inner_yard, true) &&
                                               place_yard_props(floor, type, yard, false));
}
