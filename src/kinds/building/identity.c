#include "kinds/building/identity.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "kinds/level/text/building_facts.h"
#include "map/appearance.h"

/* Stores in `*type` item `index` of the `building-types` of `root`. Returns false if it is null.
 * A town's `request`, which may be NULL, takes the first variant of a choice(), since the others
 * suit only their own ground plans. */
static bool make_type(const wr_element *root, const wr_building_request *request, size_t index,
                      wr_element *type) {
    const wr_value *item = wr_get_item(root, WR_P_BUILDING_TYPES, index);
    item = request && item->kind == WR_VALUE_CHOICE ? item->items : item;
    return wr_make_child_from_value(root, wr_resolve_choice(item, root->seed), root->seed, NULL,
                                    type);
}

/* As make_type, for the one of the `building-types` that is called `name`, if any. */
static bool find_type(const wr_element *root, const wr_building_request *request, const char *name,
                      wr_element *type) {
    for (size_t i = 0; i < wr_count_items(root, WR_P_BUILDING_TYPES); i++) {
        if (make_type(root, request, i, type) &&
            wr_is_equal_ignoring_case(name, strlen(name), type->style->kind.name)) {
            return true;
        }
    }
    return false;
}

/* Reports that `root` has no type called `name`, and lists those that it has. Returns false. */
[[nodiscard]] static bool fail_unknown_type(wr_layout *layout, const wr_element *root,
                                            const char *name) {
    char list[256] = "";
    size_t length = 0;
    for (size_t i = 0; i < wr_count_items(root, WR_P_BUILDING_TYPES) && length < sizeof list; i++) {
        wr_element type;
        if (make_type(root, NULL, i, &type)) {
            length += (size_t)snprintf(list + length, sizeof list - length, "%s%s",
                                       length > 0 ? ", " : "", type.style->kind.name);
        }
    }
    return wr_fail_at(layout->error, WARREN_ERROR_INPUT,
                      wr_get_property_span(root, WR_P_BUILDING_TYPE),
                      "there is no building type '%.60s'; the types are %s", name, list);
}

bool wr_choose_building_type(wr_layout *layout, const wr_element *root,
                             const wr_building_request *request, wr_element *type) {
    uint32_t type_count = (uint32_t)wr_count_items(root, WR_P_BUILDING_TYPES);
    const char *name = request ? NULL : wr_get_text_at(root, WR_P_BUILDING_TYPE, 0);
    if (request && (find_type(root, request, request->building.type, type) ||
                    find_type(root, request, request->fallback_type, type))) {
        return true;
    }
    if (name && type_count > 0) {
        return find_type(root, NULL, name, type) || fail_unknown_type(layout, root, name);
    }
    size_t index =
        request ? 0 : wr_random_index(WR_DERIVE_NAMED_SEED(root->seed, "type"), type_count);
    return make_type(root, request, index, type) ||
           wr_fail_at(layout->error, WARREN_ERROR_INPUT,
                      wr_get_property_span(root, WR_P_BUILDING_TYPES),
                      "'%s' needs 'building-types', a list of elements that are not null",
                      root->style->kind.name);
}

static bool get_fact(const void *state, wr_fact fact, wr_fact_value *value) {
    return wr_get_building_fact(state, fact, value);
}

/* Stores in `*text`, in the map's arena, a copy of `given`, or if that is NULL the text of
 * `property` of `type`. Returns false on error. */
[[nodiscard]] static bool choose_text(wr_layout *layout, wr_text_subject *subject,
                                      const wr_element *type, wr_property property,
                                      const char *given, const char **text) {
    if (!given) {
        return wr_compose_text(layout, subject, type, property, text);
    }
    *text = wr_copy_text(layout->arena, given, strlen(given));
    return *text != NULL;
}

/* Makes `name` the title of the map, unless it has one. Returns false if allocation fails. */
[[nodiscard]] static bool set_default_title(warren_map *map, const char *name) {
    wr_appearance appearance = map->appearance ? *map->appearance : (wr_appearance){};
    appearance.title = appearance.title ? appearance.title : name;
    map->appearance = wr_copy_items(&map->arena, &appearance, 1, sizeof appearance);
    return map->appearance != NULL;
}

/* Replaces the game master's part of the map's hook by `text`. Returns false if allocation fails.
 */
[[nodiscard]] static bool replace_hook(warren_map *map, const char *text) {
    const char *parts[] = {map->player_hook, text};
    size_t count = map->player_hook ? 2 : 1;
    const char **first = parts + 2 - count;
    map->hook = wr_join_texts(&map->arena, first, count, wr_get_joined_size(first, count));
    return map->hook != NULL;
}

const warren_building *wr_identify_building(wr_layout *layout, const wr_element *root,
                                            const wr_element *type,
                                            const wr_building_request *request) {
    warren_building given = request ? request->building : (warren_building){type->style->kind.name};
    warren_building *building = WR_NEW_ZEROED(layout->arena, warren_building, 1);
    wr_text_subject subject = {WR_DERIVE_NAMED_SEED(type->seed, "identity"), get_fact, building};
    bool has_own_hook = wr_has_value(root, WR_P_HOOK) || wr_has_value(root, WR_P_PLAYER_HOOK);
    bool ok = building &&
              (building->type = wr_copy_text(layout->arena, given.type, strlen(given.type))) &&
              choose_text(layout, &subject, type, WR_P_OWNER, given.owner, &building->owner) &&
              choose_text(layout, &subject, type, WR_P_NAME, given.name, &building->name) &&
              set_default_title(layout->map, building->name) &&
              wr_compose_hook(layout, &subject, has_own_hook ? root : type) &&
              (!request || !request->hook || replace_hook(layout->map, request->hook));
    return ok ? building : NULL;
}
