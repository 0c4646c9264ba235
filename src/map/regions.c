/* The public functions that read the region tree. */
#include <warren/regions.h>

#include <string.h>

#include "base/error.h"
#include "base/number.h"
#include "base/text.h"
#include "geometry/cells.h"
#include "geometry/measure.h"
#include "geometry/projection.h"
#include "map/adjacency.h"
#include "map/custom_data.h"
#include "map/map.h"

uint32_t warren_region_count(const warren_map *map) {
    return (uint32_t)map->tree.count;
}

bool warren_region_get(const warren_map *map, uint32_t number, warren_region *region) {
    if (number >= map->tree.count) {
        return false;
    }
    const wr_region *internal = &map->tree.items[number];
    const wr_element_kind *kind = &map->element_kinds[internal->kind];
    wr_shape shape = wr_get_region_shape(internal);
    *region = (warren_region){.parent = internal->parent,
                              .first_child = internal->first_child,
                              .child_count = internal->child_count,
                              .name = kind->name,
                              .classes = kind->classes,
                              .line = kind->line,
                              .box = shape.box,
                              .area = wr_get_shape_area(&shape),
                              .is_box = wr_shape_is_box(&shape),
                              .is_piece = (internal->flags & WR_REGION_PIECE) != 0,
                              .is_center = (internal->flags & WR_REGION_CENTER) != 0,
                              .is_empty = (internal->flags & WR_REGION_EMPTY) != 0};
    const warren_custom_data *data =
        wr_get_region_data(map, (uint32_t)(internal - map->tree.items));
    region->data = data ? *data : region->data;
    return true;
}

/* Returns the length of the path of the region at index `number`. Unless `end` is NULL, also
 * writes the path so that it ends just before `end`. */
static size_t format_path(const wr_region *regions, uint32_t number, char *end) {
    size_t length = 1;
    for (; regions[number].parent != WR_NO_REGION; number = regions[number].parent) {
        char step[WR_MAX_NUMBER_LENGTH + 1] = ".";
        uint32_t child_index = number - regions[regions[number].parent].first_child;
        size_t size = (size_t)(wr_append_integer(step + 1, child_index) - step);
        length += size;
        end = end ? memcpy(end - size, step, size) : NULL;
    }
    if (end) {
        end[-1] = '0';
    }
    return length;
}

size_t warren_region_path(const warren_map *map, uint32_t number, char *text, size_t size) {
    if (number >= map->tree.count) {
        return 0;
    }
    size_t length = format_path(map->tree.items, number, NULL);
    if (length < size) {
        format_path(map->tree.items, number, text + length);
        text[length] = '\0';
    }
    return length;
}

uint32_t warren_region_find(const warren_map *map, const char *path) {
    if (map->tree.count == 0 || *path++ != '0') {
        return WARREN_NO_REGION;
    }
    uint32_t number = 0;
    while (path[0] == '.' && wr_is_digit(path[1])) {
        const wr_region *region = &map->tree.items[number];
        uint64_t child_index = 0;
        for (path++; wr_is_digit(*path); path++) {
            child_index = child_index * 10 + (uint64_t)(*path - '0');
            if (child_index >= region->child_count) {
                return WARREN_NO_REGION;
            }
        }
        number = region->first_child + (uint32_t)child_index;
    }
    return *path == '\0' ? number : WARREN_NO_REGION;
}

uint32_t warren_region_at(const warren_map *map, warren_point point) {
    return warren_region_under(map, 0, point);
}

uint32_t warren_region_under(const warren_map *map, uint32_t number, warren_point point) {
    uint32_t deepest = WARREN_NO_REGION;
    /* Where children overlap the last lies on top, so the search runs backwards. */
    for (uint32_t first = number, end = number + (number < map->tree.count); first < end;) {
        const wr_region *region = &map->tree.items[--end];
        wr_shape shape = wr_get_region_shape(region);
        if (wr_shape_contains(&shape, point)) {
            deepest = end;
            first = region->first_child;
            end = first + region->child_count;
        }
    }
    return deepest;
}

/* A result that the caller frees, stored in the arena that it owns. */
typedef struct owned_result {
    union {
        warren_outline outline;
        warren_adjacency adjacency;
    };
    wr_arena arena;
} owned_result;

/* If `ok`, moves `*result` into its own arena and returns it. Otherwise, or if that fails, frees
 * the arena, reports WARREN_ERROR_MEMORY and returns NULL. */
[[nodiscard]] static void *finish_owned_result(owned_result *result, bool ok, warren_error *error) {
    owned_result *copy = ok ? WR_NEW(&result->arena, owned_result, 1) : NULL;
    if (copy) {
        *copy = *result;
    } else {
        wr_arena_free(&result->arena);
    }
    warren_error fallback_error;
    wr_error_end(wr_error_begin(error, &fallback_error), copy != NULL);
    return copy;
}

static void free_owned_result(void *result) {
    if (result) {
        wr_arena_free(&((owned_result *)result)->arena);
    }
}

/* Stores in `*outline` the rings of `shape`, copied to `arena`. Returns false if allocation
 * fails. */
[[nodiscard]] static bool copy_outline(wr_shape shape, wr_arena *arena, warren_outline *outline) {
    if (!wr_trace_outline(&(wr_workspace){arena, arena, NULL}, &shape, &shape)) {
        return false;
    }
    wr_box_outline box_outline;
    const wr_polygon *polygon = wr_get_outline(&shape, &box_outline);
    warren_ring *rings = WR_NEW(arena, warren_ring, polygon->ring_count);
    for (uint32_t i = 0; rings && i < polygon->ring_count; i++) {
        const wr_ring *ring = &polygon->rings[i];
        const wr_point *points = wr_copy_items(arena, ring->points, ring->count, sizeof *points);
        if (!points) {
            return false;
        }
        rings[i] = (warren_ring){points, ring->count, ring->is_hole};
    }
    *outline = (warren_outline){rings, polygon->ring_count};
    return rings != NULL;
}

warren_outline *warren_region_outline(const warren_map *map, uint32_t number, warren_error *error) {
    if (number >= map->tree.count) {
        warren_error fallback_error;
        wr_report_error(wr_error_begin(error, &fallback_error), WARREN_ERROR_USAGE, (wr_span){0},
                        "there is no region %lu; the map has %lu", (unsigned long)number,
                        (unsigned long)map->tree.count);
        return NULL;
    }
    owned_result result = {.arena = wr_make_arena(&map->arena.allocator)};
    bool ok =
        copy_outline(wr_get_region_shape(&map->tree.items[number]), &result.arena, &result.outline);
    return finish_owned_result(&result, ok, error);
}

void warren_outline_free(warren_outline *outline) {
    free_owned_result(outline);
}

warren_adjacency *warren_map_adjacency(const warren_map *map, warren_error *error) {
    owned_result result = {.arena = wr_make_arena(&map->arena.allocator)};
    bool ok = wr_find_leaf_adjacency(&map->tree, &result.arena, &result.adjacency);
    return finish_owned_result(&result, ok, error);
}

void warren_adjacency_free(warren_adjacency *adjacency) {
    free_owned_result(adjacency);
}

warren_point warren_map_unproject(const warren_map *map, warren_point point) {
    if (!map->projection) {
        return point;
    }
    point = wr_project_from_map(map->projection, point);
    point.x -=
        map->projection->wraps_longitude && point.x > WR_ANTIMERIDIAN ? 2 * WR_ANTIMERIDIAN : 0;
    return point;
}
