#include "recipe/element.h"

#include "base/text.h"
#include "recipe/selector.h"

wr_range wr_get_range(const wr_element *element, wr_property property, double parent) {
    const wr_value *value = element->style->values[property];
    double ends[2];
    for (size_t i = 0; i < 2; i++) {
        const wr_value *end =
            value->kind == WR_VALUE_RANDOM ? &value->items[i] : wr_get_item(element, property, i);
        wr_quantity quantity = wr_evaluate_quantity(end, element->seed, element->drift);
        ends[i] = wr_clamp(quantity.number + quantity.fraction * parent,
                           wr_properties[property].minimum, wr_properties[property].maximum);
    }
    return (wr_range){WR_MIN(ends[0], ends[1]), WR_MAX(ends[0], ends[1])};
}

bool wr_get_joined_text(const wr_element *element, wr_property property, wr_arena *arena,
                        const char **text) {
    size_t count = wr_count_items(element, property);
    *text = count == 1 ? wr_get_text_at(element, property, 0) : NULL;
    if (count < 2) {
        return true;
    }
    const char **parts = WR_NEW(arena, const char *, count);
    size_t part_count = 0;
    for (size_t i = 0; parts && i < count; i++) {
        parts[part_count] = wr_get_text_at(element, property, i);
        part_count += parts[part_count] && parts[part_count][0];
    }
    return parts &&
           (part_count == 0 || (*text = wr_join_texts(arena, parts, part_count,
                                                      wr_get_joined_size(parts, part_count))));
}

bool wr_is_condition_true(const wr_condition *condition, const wr_position *position) {
    int64_t steps = (int64_t)position->index + 1 - condition->first;
    switch (condition->kind) {
    case WR_IS_NTH_CHILD:
        return condition->step == 0 ? steps == 0
                                    : steps % condition->step == 0 && steps / condition->step >= 0;
    case WR_IS_LAST_CHILD:
        return position->index + 1 == position->count;
    case WR_IS_CENTER:
        return position->is_center;
    case WR_IS_ON_BORDER:
        return position->on_border;
    case WR_HAS_MIN_AREA:
        return position->area >= condition->area;
    case WR_HAS_MAX_AREA:
        return position->area <= condition->area;
    case WR_HAS_ROLE:
        return (position->roles.mask & condition->role_mask) != 0;
    case WR_HAS_MIN_DEPTH:
        return position->roles.depth >= condition->depth;
    default:
        return position->roles.depth <= condition->depth;
    }
}

uint64_t wr_match_link_conditions(const wr_link *link, const wr_position *position) {
    uint64_t matched_conditions = 0;
    for (size_t i = 0; i < link->condition_count; i++) {
        const wr_condition *condition = link->conditions[i];
        while (condition && wr_is_condition_true(condition, position) != condition->is_negated) {
            condition = condition->next;
        }
        matched_conditions |= (uint64_t)(condition == NULL) << i;
    }
    return matched_conditions;
}

bool wr_make_child_from_value(const wr_element *parent, const wr_value *value, wr_seed seed,
                              const wr_position *position, wr_element *child) {
    if (value->kind != WR_VALUE_ELEMENT) {
        return false;
    }
    if (value->only_style) {
        *child = (wr_element){value->only_style, seed, parent->drift};
        return true;
    }
    const wr_link *link = value->link;
    const wr_style_variant *variant = link->variants.items;
    if (link->variants.count > 1) {
        const wr_position only_child = {.count = 1, .on_border = true};
        uint64_t matched_conditions =
            wr_match_link_conditions(link, position ? position : &only_child);
        const wr_style_variant *last = variant + link->variants.count - 1;
        while (variant < last && variant->matched_conditions != matched_conditions) {
            variant++;
        }
    }
    *child = (wr_element){variant->style, seed, parent->drift};
    return true;
}

wr_element wr_apply_room_roles(const wr_element *room, wr_room_roles roles) {
    wr_element restyled = *room;
    if (room->style->role_link) {
        const wr_value reference = {.kind = WR_VALUE_ELEMENT, .link = room->style->role_link};
        wr_make_child_from_value(room, &reference, room->seed, &(wr_position){.roles = roles},
                                 &restyled);
    }
    return restyled;
}

bool wr_can_depend_on_roles(wr_property property) {
    return property == WR_P_NAME || property == WR_P_NOTE || property == WR_P_PURPOSE ||
           property == WR_P_PROPS || property == WR_P_TERRAIN || property == WR_P_DOOR_TYPE;
}
