#include "kinds/town/context.h"

#include <string.h>

#include "geometry/clip.h"
#include "kinds/town/facts.h"
#include "kinds/town/serialize.h"

constexpr int MAX_NAME_ATTEMPTS = 16;

bool wr_add_only_child(wr_layout *layout, uint32_t parent, const wr_element *element,
                       const wr_shape *shape, wr_layout_node *child) {
    *child = (wr_layout_node){*element, wr_add_regions(layout, element, parent, 1), *shape};
    return child->region != WR_NO_REGION &&
           wr_set_region_shape(&layout->map->tree.items[child->region], shape, layout->arena);
}

bool wr_make_first_body(const wr_layout *layout, const wr_element *element, wr_element *body) {
    return wr_make_child(element, WR_P_BODY, 0, wr_derive_child_seed(layout, element->seed, 0),
                         NULL, body);
}

bool wr_make_outline_shape(const wr_town_context *context, const wr_polyline *outline,
                           wr_shape *shape) {
    wr_ring ring = {outline->items, (uint32_t)outline->count, false};
    return wr_repair_polygon(&context->temporary, &(wr_polygon){&ring, 1}, shape);
}

bool wr_add_pending_poi(wr_town_context *context, const wr_element *element, uint32_t building) {
    wr_shape footprint =
        wr_get_town_shape(context->layout->map, context->town->buildings.items[building].region);
    return WR_PUSH(context->temporary.arena, &context->pois,
                   (wr_pending_poi){*element, building, wr_get_box_center(footprint.box)});
}

wr_building_use wr_get_building_use(const wr_element *element) {
    return wr_has_value(element, WR_P_USE) ? (wr_building_use)wr_get_keyword(element, WR_P_USE)
                                           : wr_get_default_use(element->style->kind.name);
}

/* Returns a copy of `text` without any " +", so that "Ash +ford" becomes "Ashford". Returns NULL
 * if out of memory. */
[[nodiscard]] static char *copy_joined_name(wr_arena *arena, const char *text) {
    char *copy = wr_copy_text(arena, text, strlen(text));
    char *end = copy;
    for (const char *cursor = text; copy && *cursor; cursor++) {
        if (cursor[0] == ' ' && cursor[1] == '+') {
            cursor++;
        } else {
            *end++ = *cursor;
        }
    }
    if (copy) {
        *end = '\0';
    }
    return copy;
}

bool wr_sample_unique_name(wr_town_context *context, const wr_element *element,
                           wr_property property, const char **name) {
    wr_layout *layout = context->layout;
    *name = NULL;
    for (int attempt = 0; !*name && attempt < MAX_NAME_ATTEMPTS && wr_has_value(element, property);
         attempt++) {
        wr_element reseeded =
            wr_reseed_element(element, wr_derive_seed(WR_DERIVE_NAMED_SEED(element->seed, "name"),
                                                      (uint64_t)attempt));
        wr_arena_mark mark = wr_arena_get_mark(&layout->scratch);
        const char *text = NULL;
        bool has_template = wr_has_template(element, property);
        wr_text_subject subject = {reseeded.seed, wr_get_town_fact, &(wr_town_facts){context}};
        bool ok = has_template ? wr_compose_text(layout, &subject, &reseeded, property, &text)
                               : wr_get_joined_text(&reseeded, property, &layout->scratch, &text);
        size_t length = text ? strlen(text) : 0;
        const char *stem = has_template ? text : wr_get_text_at(&reseeded, property, 0);
        if (length > 0 && stem &&
            wr_find_interned_string(&context->names, stem, strlen(stem)) == WR_NO_STRING_ID) {
            *name = copy_joined_name(layout->arena, text);
            ok = *name && wr_intern_string(&context->names, &layout->temporary, stem,
                                           strlen(stem)) != WR_NO_STRING_ID;
        }
        wr_arena_rewind(&layout->scratch, mark);
        if (!ok || !wr_consume_budget(layout, element, (int64_t)length)) {
            return false;
        }
    }
    return true;
}
