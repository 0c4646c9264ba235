#include "kinds/level/furnish/names.h"

#include "base/text.h"
#include "layout/text.h"
#include "recipe/custom_data.h"
#include "recipe/recipe.h"

static constexpr int64_t COST_PER_ITEM = 2;

/* The state of sampling one choice() without replacement. */
struct wr_shuffle_bag {
    uint32_t *indices; /* Of the choice's items, unused ones first. NULL until the first sample. */
    uint32_t unused_count;
    uint32_t level_use_count; /* Samples on this level since it last had used every item. */
};

/* The state of the pass. */
typedef struct text_sampler {
    const wr_level_context *context;
    wr_shuffle_bag *bags; /* One for each unweighted choice() of the recipe. */
    wr_arena *bag_arena;
    WR_ARRAY(const char *) fragments; /* Of the text being composed. */
    bool has_templates;
} text_sampler;

/* Fills `bag` with the indices below `item_count`. */
[[nodiscard]] static bool init_bag(wr_shuffle_bag *bag, uint32_t item_count, wr_arena *arena) {
    bag->indices = WR_NEW(arena, uint32_t, item_count);
    bag->unused_count = item_count;
    for (uint32_t i = 0; bag->indices && i < item_count; i++) {
        bag->indices[i] = i;
    }
    return bag->indices != NULL;
}

/* Returns the items to the empty `bag`, except those used on this level. The most recently used
 * come first, so reversing the array keeps them in its used part. */
static void refill_bag(wr_shuffle_bag *bag, uint32_t item_count) {
    WR_ASSERT(bag->unused_count == 0);
    bag->level_use_count %= item_count;
    bag->unused_count = item_count - bag->level_use_count;
    for (uint32_t i = 0; bag->level_use_count > 0 && i < item_count / 2; i++) {
        uint32_t index = bag->indices[i];
        bag->indices[i] = bag->indices[item_count - 1 - i];
        bag->indices[item_count - 1 - i] = index;
    }
}

/* Resolves nested choices in `value` to a value that is not a choice. Returns NULL if allocation
 * fails. */
[[nodiscard]] static const wr_value *sample_value(text_sampler *sampler, const wr_value *value,
                                                  wr_seed seed) {
    while (value->kind == WR_VALUE_CHOICE) {
        if (value->shuffle_bag == 0) {
            return wr_resolve_choice(value, seed);
        }
        wr_shuffle_bag *bag = &sampler->bags[value->shuffle_bag - 1];
        if (!bag->indices && !init_bag(bag, value->count, sampler->bag_arena)) {
            return NULL;
        }
        if (bag->unused_count == 0) {
            refill_bag(bag, value->count);
        }
        bag->level_use_count++;
        uint32_t *slot =
            &bag->indices[wr_random_index(wr_mix_bits(seed ^ value->salt), bag->unused_count--)];
        uint32_t index = *slot;
        *slot = bag->indices[bag->unused_count];
        bag->indices[bag->unused_count] = index;
        value = &value->items[index];
    }
    return value;
}

/* Samples each item of `property` of `element`, and appends the nonempty texts to the fragments. */
[[nodiscard]] static inline bool append_fragments(text_sampler *sampler, const wr_element *element,
                                                  wr_property property) {
    const wr_value *value = element->style->values[property];
    size_t item_count = wr_count_items(element, property);
    if (!WR_RESERVE(wr_get_pass_scratch(sampler->context), &sampler->fragments,
                    sampler->fragments.count + item_count)) {
        return false;
    }
    const wr_value *items = value->kind == WR_VALUE_LIST ? value->items : value;
    for (size_t i = 0; i < item_count; i++) {
        const wr_value *sample = sample_value(sampler, &items[i], element->seed);
        if (!sample) {
            return false;
        }
        if (sample->kind == WR_VALUE_TEXT && sample->text[0]) {
            sampler->fragments.items[sampler->fragments.count++] = sample->text;
        }
    }
    return wr_consume_budget(sampler->context->layout, element,
                             COST_PER_ITEM * (int64_t)item_count);
}

wr_text_sources wr_get_text_sources(const wr_level_context *context, const wr_element *room,
                                    const wr_element *purpose, wr_property property) {
    /* A room from a sketch has the level's element, but only the text that a selector of roles
     * adds. */
    static const wr_element no_element = {};
    const wr_style *level = context->element->style;
    bool is_level_text = room->style->values[property] == level->values[property] &&
                         room->style->kind.name == level->kind.name;
    const wr_element *own = is_level_text ? &no_element : room;
    bool has_template = (own->style && wr_has_template(own, property)) ||
                        (purpose->style && wr_has_template(purpose, property));
    return property == WR_P_NAME ? (wr_text_sources){own, purpose, has_template}
                                 : (wr_text_sources){purpose, own, has_template};
}

/* Stores in `*text` the texts of `property` of `room` and its `purpose`, joined by spaces, or NULL
 * if there are none. Leaves a value that has a text() to the pass of text/rooms.h. */
[[nodiscard]] static inline bool compose_text(text_sampler *sampler, wr_property property,
                                              const wr_element *room, const wr_element *purpose,
                                              const char **text) {
    wr_text_sources sources = wr_get_text_sources(sampler->context, room, purpose, property);
    if (sources.has_template) {
        sampler->has_templates = true;
        return true;
    }
    sampler->fragments.count = 0;
    if ((sources.first->style && !append_fragments(sampler, sources.first, property)) ||
        (sources.second->style && !append_fragments(sampler, sources.second, property))) {
        return false;
    }
    const char **fragments = sampler->fragments.items;
    size_t count = sampler->fragments.count;
    if (count < 2) {
        *text = count == 1 ? fragments[0] : NULL;
        return true;
    }
    size_t size = wr_get_joined_size(fragments, count);
    return wr_consume_level_budget(sampler->context, (int64_t)size) &&
           (*text = wr_join_texts(sampler->context->layout->arena, fragments, count, size));
}

/* Sets the custom data of `room` from its `element` and its `purpose`, which may be NULL. */
[[nodiscard]] static inline bool attach_data(const text_sampler *sampler, const wr_element *element,
                                             const wr_element *purpose, wr_room *room) {
    if (!wr_has_custom_data(element) && !(purpose && wr_has_custom_data(purpose))) {
        return true;
    }
    return wr_evaluate_custom_data(element, purpose, sampler->context->layout->arena,
                                   &room->data) &&
           (!room->data ||
            wr_consume_level_budget(sampler->context,
                                    (int64_t)(room->data->count * sizeof *room->data->items)));
}

/* Sets the name, note and data of `room` from its `element` and that element's `purpose`, which
 * it stores in `*purpose`. */
[[nodiscard]] static bool name_room(text_sampler *sampler, wr_element element, wr_element *purpose,
                                    wr_room *room) {
    *purpose = (wr_element){};
    const wr_value *value =
        sample_value(sampler, wr_get_item(&element, WR_P_PURPOSE, 0), element.seed);
    if (!value) {
        return false;
    }
    (void)wr_make_child_from_value(&element, value, WR_DERIVE_NAMED_SEED(element.seed, "purpose"),
                                   NULL, purpose);
    if (!attach_data(sampler, &element, purpose->style ? purpose : NULL, room)) {
        return false;
    }
    return compose_text(sampler, WR_P_NAME, &element, purpose, &room->name) &&
           compose_text(sampler, WR_P_NOTE, &element, purpose, &room->note);
}

bool wr_name_rooms(const wr_level_context *context, wr_room_elements *elements,
                   wr_shuffle_bag **bags) {
    wr_layout *layout = context->layout;
    size_t bag_count = layout->recipe->shuffle_bag_count;
    bool is_only_use = !context->has_level_below && !context->level_above && !layout->has_rerolls;
    wr_arena *bag_arena = is_only_use ? &layout->scratch : &layout->temporary;
    if (!*bags) {
        *bags = WR_NEW_ZEROED(bag_arena, wr_shuffle_bag, bag_count);
    }
    elements->purposes = WR_NEW(context->arena, wr_element, elements->by_room.count);
    if (!*bags || !elements->purposes || !wr_consume_level_budget(context, (int64_t)bag_count)) {
        return false;
    }
    text_sampler sampler = {.context = context, .bags = *bags, .bag_arena = bag_arena};
    for (size_t i = 0; i < bag_count; i++) {
        sampler.bags[i].level_use_count = 0;
    }
    WR_ASSERT(elements->by_room.count == context->level->rooms.count);
    for (size_t i = 0; i < elements->by_room.count; i++) {
        if (!name_room(&sampler, *elements->by_room.items[i], &elements->purposes[i],
                       &context->level->rooms.items[i])) {
            return false;
        }
    }
    elements->has_templates = sampler.has_templates;
    return true;
}
