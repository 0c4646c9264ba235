#include "map/map.h"

#include <stdio.h>
#include <string.h>

warren_map *wr_create_map(const warren_allocator *allocator) {
    wr_arena arena = wr_make_arena(allocator);
    warren_map *map = WR_NEW_ZEROED(&arena, warren_map, 1);
    if (map) {
        map->arena = arena;
    }
    return map;
}

bool wr_set_region_color(warren_map *map, uint32_t region, warren_color color) {
    while (map->colors.count <= region) {
        if (!WR_PUSH(&map->arena, &map->colors, 0)) {
            return false;
        }
    }
    /* 0 means no colour, so transparent black is stored as transparent white. */
    map->colors.items[region] = color == 0 ? 0xffffff00 : color;
    return true;
}

bool wr_add_map_notice(warren_map *map, const char *format, ...) {
    warren_error notice;
    char text[sizeof notice.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    /* A notice quotes users' text, so it is sanitized as an error message is. */
    warren_error_set(&notice, WARREN_OK, text);
    const char *copy = wr_copy_text(&map->arena, notice.message, strlen(notice.message));
    return copy && WR_PUSH(&map->arena, &map->notices, copy);
}

const char *warren_map_notice_at(const warren_map *map, size_t index) {
    return index < map->notices.count ? map->notices.items[index] : NULL;
}

void warren_map_free(warren_map *map) {
    if (map) {
        warren_recipe_free(map->recipe);
        wr_arena_free(&map->arena);
    }
}

warren_map_kind warren_map_get_kind(const warren_map *map) {
    return map->ops->public_kind;
}

const char *warren_map_hook(const warren_map *map) {
    return map->hook;
}

const char *warren_map_player_hook(const warren_map *map) {
    return map->player_hook;
}

const char *warren_map_seed(const warren_map *map) {
    return map->seed;
}

warren_box warren_map_bounds(const warren_map *map) {
    return map->bounds;
}

const char *warren_map_pass_at(const warren_map *map, size_t index) {
    return index < map->passes.count ? map->passes.items[index] : NULL;
}
