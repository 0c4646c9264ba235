#include "kinds/level/props/elements.h"

#include "kinds/level/types/materials.h"
#include "recipe/custom_data.h"
#include "recipe/prop_symbol.h"

static constexpr warren_color FLAME_COLOR = 0xffc078ffU;
static constexpr int64_t COST_PER_PROP = 64;
static constexpr int64_t COST_PER_DATUM = 32;

/* Starts loading the parts of `style` that placing a prop reads. A map uses dozens of styles once
 * each, so they are seldom in the cache. */
static inline void prefetch_prop_style(const wr_style *style) {
    __builtin_prefetch(style);
    __builtin_prefetch(&style->values[WR_P_COLOR]);
    __builtin_prefetch(style->values[WR_P_WIDTH]);
    __builtin_prefetch(style->values[WR_P_PLACEMENT]);
    __builtin_prefetch(style->values[WR_P_COUNT]);
    __builtin_prefetch(style->values[WR_P_BLOCKS]);
    __builtin_prefetch(style->values[WR_P_KIND]);
}

bool wr_make_listed_element(const wr_element *parent, wr_property property, size_t index,
                            wr_element *child) {
    wr_seed seed = property == WR_P_TERRAIN ? WR_DERIVE_NAMED_SEED(parent->seed, "terrain")
                                            : WR_DERIVE_NAMED_SEED(parent->seed, "props");
    wr_position position = {.index = index, .count = wr_count_items(parent, property)};
    if (!wr_make_child(parent, property, index, wr_derive_seed(seed, index), &position, child)) {
        return false;
    }
    prefetch_prop_style(child->style);
    return !wr_is_display_none(child);
}

uint32_t wr_get_copy_count(const wr_element *element, double area, uint32_t fallback) {
    return wr_has_value(element, WR_P_COUNT)
               ? (uint32_t)round(wr_get_length(element, WR_P_COUNT, area))
               : fallback;
}

wr_cell wr_get_prop_size(const wr_element *element, double parent) {
    return (wr_cell){wr_round_to_cells(wr_get_length(element, WR_P_WIDTH, parent)),
                     wr_round_to_cells(wr_get_length(element, WR_P_DEPTH, parent))};
}

/* Stores in `*symbol` the symbol of `element`, or NULL if it has none. Returns false after
 * reporting an error. */
[[nodiscard]] static bool read_symbol(const wr_level_context *context, const wr_element *element,
                                      const wr_symbol **symbol) {
    *symbol = element->style->symbol;
    if (*symbol || !wr_has_value(element, WR_P_SYMBOL)) {
        return true;
    }
    size_t size = wr_count_items(element, WR_P_SYMBOL) * sizeof(wr_symbol_layer);
    return wr_evaluate_symbol(element, context->layout->arena, symbol) &&
           wr_consume_level_budget(context, (int64_t)size);
}

/* Returns the `kind` of `element`, or `fallback` if it has none. */
static const char *get_kind(const wr_element *element, const char *fallback) {
    const char *kind = wr_get_text_at(element, WR_P_KIND, 0);
    return kind && *kind ? kind : fallback;
}

/* Sets the members of `prop` that do not depend on its position. */
[[nodiscard]] static bool read_prop(const wr_level_context *context, const wr_element *element,
                                    wr_prop *prop) {
    prop->kind = get_kind(element, element->style->kind.name);
    prop->blocks_movement = wr_does_prop_block(element);
    prop->blocks_sight = wr_get_keyword(element, WR_P_BLOCKS_SIGHT);
    prop->is_hidden = wr_get_keyword(element, WR_P_HIDDEN);
    prop->color = wr_get_color(element, WR_P_COLOR, 0);
    prop->light.radius = wr_get_number(element, WR_P_LIGHT);
    prop->light.color =
        prop->light.radius > 0 ? wr_get_color(element, WR_P_LIGHT_COLOR, FLAME_COLOR) : 0;
    return read_symbol(context, element, &prop->symbol) &&
           (!wr_has_custom_data(element) ||
            (wr_consume_budget(context->layout, element,
                               COST_PER_DATUM * (int64_t)element->style->custom_property_count) &&
             wr_evaluate_custom_data(element, NULL, context->layout->arena, &prop->data)));
}

bool wr_add_prop(const wr_level_context *context, const wr_element *element, wr_prop prop) {
    if (wr_get_keyword(element, WR_P_UPRIGHT) &&
        prop.rect.right - prop.rect.left == prop.rect.bottom - prop.rect.top) {
        prop.rotation = 0;
    }
    return wr_consume_budget(context->layout, element, COST_PER_PROP) &&
           read_prop(context, element, &prop) &&
           WR_PUSH(context->layout->arena, &context->level->props, prop);
}

/* Returns the `material` of `element`, or else the one that has its name, or else water. */
static wr_material get_material(const wr_element *element) {
    if (wr_has_value(element, WR_P_MATERIAL)) {
        return (wr_material)wr_get_keyword(element, WR_P_MATERIAL);
    }
    for (wr_material material = 0; material < WR_MATERIAL_COUNT; material++) {
        if (strcmp(wr_materials[material].name, element->style->kind.name) == 0) {
            return material;
        }
    }
    return WR_MATERIAL_WATER;
}

wr_terrain wr_read_terrain(const wr_element *element) {
    wr_material material = get_material(element);
    return (wr_terrain){.kind = get_kind(element, wr_materials[material].name),
                        .material = material,
                        .blocks_movement = wr_has_value(element, WR_P_BLOCKS)
                                               ? wr_get_keyword(element, WR_P_BLOCKS)
                                               : wr_materials[material].blocks_movement,
                        .has_straight_banks = wr_get_keyword(element, WR_P_BANKS),
                        .color = wr_get_color(element, WR_P_COLOR, 0)};
}
