#include "kinds/town/key.h"

#include <string.h>

#include "base/number.h"
#include "export/markdown.h"
#include "kinds/town/serialize.h"
#include "map/appearance.h"

/* For each use: its name in a key, and the title of its owner. */
static const struct {
    const char *noun, *owner_prefix;
} use_labels[WR_USE_COUNT] = {
    [WR_USE_HOUSE] = {"House", "Home of "},        [WR_USE_INN] = {"Inn", "Kept by "},
    [WR_USE_SHOP] = {"Shop", "Kept by "},          [WR_USE_SMITHY] = {"Smithy", "Worked by "},
    [WR_USE_TEMPLE] = {"Temple", "Tended by "},    [WR_USE_MANOR] = {"Manor", "Home of "},
    [WR_USE_TOWER] = {"Tower", "Home of "},        [WR_USE_KEEP] = {"Keep", "Held by "},
    [WR_USE_GUILDHALL] = {"Guildhall", "Led by "},
};

/* Returns the concatenation of the `count` `parts`, or NULL if out of memory. */
[[nodiscard]] static const char *concatenate(wr_arena *arena, const char *const *parts,
                                             size_t count) {
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        length += strlen(parts[i]);
    }
    char *text = WR_NEW(arena, char, length + 1);
    char *end = text;
    for (size_t i = 0; text && i < count; i++) {
        size_t part_length = strlen(parts[i]);
        memcpy(end, parts[i], part_length + 1);
        end += part_length;
    }
    return text;
}

#define CONCATENATE(arena, ...)                                                                    \
    concatenate(arena, (const char *const[]){__VA_ARGS__},                                         \
                WR_COUNT_OF(((const char *const[]){__VA_ARGS__})))

bool wr_describe_town_key(const warren_map *map, wr_arena *arena, wr_key *key) {
    const wr_town *town = wr_get_town(map);
    bool ok = true;
    for (size_t i = 0; ok && i < town->pois.count; i++) {
        const wr_poi *poi = &town->pois.items[i];
        wr_building_use use = town->buildings.items[poi->building].use;
        const char *name = poi->name ? poi->name : use_labels[use].noun;
        bool has_ward = poi->ward && strcmp(poi->ward, name) != 0;
        wr_key_entry entry = {
            .heading = CONCATENATE(arena, wr_format_number((double)i + 1).text, ". ", name),
            .aside = CONCATENATE(arena, use_labels[use].noun, has_ward ? ", " : "",
                                 has_ward ? poi->ward : ""),
            .text = poi->owner ? CONCATENATE(arena, use_labels[use].owner_prefix, poi->owner,
                                             poi->note ? ". " : ".", poi->note ? poi->note : "")
                               : poi->note};
        ok = entry.heading && entry.aside && (entry.text || !poi->owner) &&
             WR_PUSH(arena, key, entry);
    }
    return ok;
}

bool wr_write_town_markdown(const wr_writer *writer) {
    const warren_map *map = writer->view.map;
    const char *title = map->appearance ? map->appearance->title : NULL;
    title = title ? title : wr_get_town(map)->name;
    wr_key key = {};
    if (!wr_describe_town_key(map, writer->scratch, &key)) {
        return false;
    }
    wr_put_markdown_heading(writer->out, "# ", title ? title : "Town");
    if (map->hook) {
        wr_put_markdown_line(writer->out, "\n", map->hook);
    }
    for (const wr_key_entry *entry = key.items; entry < key.items + key.count; entry++) {
        wr_put_markdown_heading(writer->out, "\n## ", entry->heading);
        wr_put_markdown_line(writer->out, "\n", entry->aside);
        if (entry->text) {
            wr_put_markdown_line(writer->out, "\n", entry->text);
        }
    }
    return true;
}
