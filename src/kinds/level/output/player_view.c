#include "kinds/level/output/player_view.h"

#include "base/sort.h"
#include "geometry/cells.h"
#include "kinds/level/graph.h"
#include "kinds/level/grid/flood.h"
#include "kinds/level/output/visible_props.h"
#include "kinds/level/types/door_types.h"
#include "kinds/level/types/feature_types.h"

/* Replaces each secret door of `original` with wall, in private copies of the bitmaps of `level`.
 * Returns false if allocation fails. */
[[nodiscard]] static bool close_secret_doors(const wr_level *original, wr_level *level,
                                             wr_arena *arena) {
    if (level->is_thick ? !wr_bitmap_unshare_words(&level->floor, arena)
                        : !wr_bitmap_unshare_words(&level->west, arena) ||
                              !wr_bitmap_unshare_words(&level->north, arena)) {
        return false;
    }
    for (size_t i = 0; i < original->doors.count; i++) {
        const wr_door *door = &original->doors.items[i];
        if (!wr_get_door_type(door)->is_secret) {
            continue;
        }
        wr_bitmap bitmap = level->is_thick ? level->floor : *wr_get_edge_bitmap(level, door->side);
        wr_rect rect = wr_get_door_rect(door);
        wr_bitmap_fill_rect(&bitmap, rect.left, rect.top, rect.right, rect.bottom, false);
    }
    return true;
}

/* Floods from `start`, unless it is rock or already flooded. Returns false if allocation fails. */
[[nodiscard]] static bool flood_if_unvisited(wr_flood *flood, wr_cell start) {
    return !wr_level_is_floor(flood->level, start.x, start.y) || wr_was_flooded(flood, start) ||
           wr_flood_from(flood, start);
}

/* Floods from every opening in the border, because players can enter a window of a world from any
 * side. Returns false if allocation fails. */
[[nodiscard]] static bool flood_from_border(wr_flood *flood) {
    const wr_level *level = flood->level;
    bool ok = true;
    for (wr_direction direction = 0; direction < 4; direction++) {
        wr_cell cell = {direction == WR_TO_EAST ? level->width - 1 : 0,
                        direction == WR_TO_SOUTH ? level->height - 1 : 0};
        for (; ok && cell.x < level->width && cell.y < level->height;
             cell = wr_step_cell(cell, direction & 1 ? WR_TO_EAST : WR_TO_SOUTH, 1)) {
            ok = !wr_can_step(level, cell, direction) || flood_if_unvisited(flood, cell);
        }
    }
    return ok;
}

/* Allocates `reachable` and sets the cells of `level` that players can reach from an entrance of
 * `original`, or from the border if `is_window`. Returns false if allocation fails. */
[[nodiscard]] static bool find_reachable_cells(const wr_level *original, const wr_level *level,
                                               bool is_window, wr_bitmap *reachable,
                                               wr_arena *arena) {
    wr_flood flood;
    wr_cell entrance;
    bool ok = wr_bitmap_init(reachable, arena, level->width, level->height) &&
              wr_flood_init(&flood, level, arena) &&
              (!wr_find_entrance(original, &entrance) || flood_if_unvisited(&flood, entrance)) &&
              (!is_window || flood_from_border(&flood));
    for (size_t i = 0; ok && i < original->features.count; i++) {
        const wr_feature *feature = &original->features.items[i];
        ok = wr_get_feature_type(feature)->role != WR_FEATURE_ROLE_ENTRANCE ||
             flood_if_unvisited(&flood, feature->cell);
    }
    for (wr_cell cell = {0, 0}; ok && cell.y < level->height; cell.y++) {
        for (cell.x = 0; cell.x < level->width; cell.x++) {
            if (wr_was_flooded(&flood, cell)) {
                wr_bitmap_set_bit(reachable, cell.x, cell.y);
            }
        }
    }
    return ok;
}

/* Closes the four edges of each rock cell of a thin `level`. The cells on both sides of an open
 * edge are in the same component, so no edge of a floor cell changes. */
static void close_rock_edges(wr_level *level) {
    for (int32_t y = 0; y < level->height; y++) {
        for (int32_t x = 0; x < level->width; x++) {
            for (wr_direction direction = 0;
                 direction < 4 && !wr_bitmap_get_bit(&level->floor, x, y); direction++) {
                wr_close_edge(level, wr_get_cell_edge((wr_cell){x, y}, direction));
            }
        }
    }
}

/* Replaces the floor of `level` with `floor`, which must consist of whole components of it. */
static void restrict_floor(wr_level *level, wr_bitmap floor) {
    level->floor = floor;
    if (!level->is_thick) {
        close_rock_edges(level);
    }
}

/* Replaces `shape` with its intersection with the floor of `level`, which may be empty. Returns
 * false if allocation fails. */
[[nodiscard]] static bool clip_shape_to_floor(const wr_level *level, wr_shape *shape,
                                              wr_arena *arena) {
    wr_rect rect = wr_box_to_rect(shape->box);
    wr_bitmap cells;
    if (!wr_bitmap_init(&cells, arena, rect.right - rect.left, rect.bottom - rect.top)) {
        return false;
    }
    for (int32_t y = rect.top; y < rect.bottom; y++) {
        for (int32_t x = rect.left; x < rect.right; x++) {
            if (wr_shape_has_cell(shape, x, y) && wr_level_is_floor(level, x, y)) {
                wr_bitmap_set_bit(&cells, x - rect.left, y - rect.top);
            }
        }
    }
    return wr_make_shape_from_bitmap(arena, &cells, rect.left, rect.top, shape);
}

/* Copies the shapes of the rooms that still have floor. They are sorted by position, because the
 * order of room numbers would reveal secret doors. Stores the new index of each room in
 * `room_indices`. Returns false if allocation fails. */
[[nodiscard]] static bool copy_visible_rooms(const wr_level *original, wr_level *level,
                                             uint32_t *room_indices, wr_arena *arena) {
    size_t count = original->rooms.count;
    wr_shape *shapes = WR_NEW(arena, wr_shape, count);
    wr_sort_entry *order = WR_NEW(arena, wr_sort_entry, count);
    bool ok = shapes && order;
    for (uint32_t i = 0; ok && i < count; i++) {
        shapes[i] = original->rooms.items[i].shape;
        ok = clip_shape_to_floor(level, &shapes[i], arena);
        order[i] =
            (wr_sort_entry){(uint64_t)shapes[i].box.top << 32 | (uint64_t)shapes[i].box.left, i};
    }
    ok = ok && wr_sort_entries(order, count, arena);
    for (size_t i = 0; ok && i < count; i++) {
        wr_room room = {shapes[order[i].index], .region = WR_NO_REGION,
                        .is_cave = original->rooms.items[order[i].index].is_cave,
                        .is_round = original->rooms.items[order[i].index].is_round};
        room_indices[order[i].index] =
            wr_shape_is_empty(&room.shape) ? WR_NO_ROOM_INDEX : (uint32_t)level->rooms.count;
        ok = wr_shape_is_empty(&room.shape) || WR_PUSH(arena, &level->rooms, room);
    }
    return ok;
}

/* Copies each door that is still passable as the type that players see, with no lock. Returns false
 * if allocation fails. */
[[nodiscard]] static bool copy_visible_doors(const wr_level *original, wr_level *level,
                                             wr_arena *arena) {
    bool ok = true;
    for (size_t i = 0; ok && i < original->doors.count; i++) {
        const wr_door *source = &original->doors.items[i];
        wr_door door = {.cell = source->cell,
                        .side = source->side,
                        .kind = wr_get_door_type(source)->player_kind,
                        .extra_width = source->extra_width,
                        .is_exterior = source->is_exterior};
        bool is_reachable = level->is_thick
                                ? wr_level_is_floor(level, door.cell.x, door.cell.y)
                                : wr_level_is_passable(level, door.cell.x, door.cell.y, door.side);
        ok = !is_reachable || WR_PUSH(arena, &level->doors, door);
    }
    return ok;
}

/* Copies the features that are still on floor and whose type is visible to players. Returns false
 * if allocation fails. */
[[nodiscard]] static bool copy_visible_features(const wr_level *original, wr_level *level,
                                                wr_arena *arena) {
    bool ok = true;
    for (size_t i = 0; ok && i < original->features.count; i++) {
        wr_feature feature = original->features.items[i];
        ok = !wr_get_feature_type(&feature)->is_visible_to_players ||
             !wr_level_is_floor(level, feature.cell.x, feature.cell.y) ||
             WR_PUSH(arena, &level->features, feature);
    }
    return ok;
}

/* Returns a level that shares the cells, edges and storey of `original` and has nothing else, so a
 * field added to wr_level is hidden by default. */
static wr_level copy_grid(const wr_level *original) {
    return (wr_level){.width = original->width,
                      .height = original->height,
                      .is_thick = original->is_thick,
                      .floor = original->floor,
                      .west = original->west,
                      .north = original->north,
                      .storey = original->storey};
}

/* Copies the rooms, props, terrain, doors and features of `original` that are on the floor of
 * `level`, as players see them. Returns false if allocation fails. */
[[nodiscard]] static bool copy_visible_contents(const wr_level *original, wr_level *level,
                                                wr_arena *arena) {
    uint32_t *room_indices = WR_NEW(arena, uint32_t, original->rooms.count);
    return room_indices && copy_visible_rooms(original, level, room_indices, arena) &&
           wr_copy_visible_props_and_terrain(original, room_indices, level, arena) &&
           copy_visible_doors(original, level, arena) &&
           copy_visible_features(original, level, arena);
}

bool wr_copy_visible_level(const wr_level *original, bool is_window, wr_arena *arena,
                           wr_level *visible) {
    *visible = copy_grid(original);
    if (wr_has_secret_door(original)) {
        wr_bitmap reachable;
        if (!close_secret_doors(original, visible, arena) ||
            !find_reachable_cells(original, visible, is_window, &reachable, arena)) {
            return false;
        }
        restrict_floor(visible, reachable);
    }
    return copy_visible_contents(original, visible, arena);
}

bool wr_copy_hidden_level(const wr_level *original, const wr_level *visible, wr_arena *arena,
                          wr_level *hidden) {
    *hidden = copy_grid(original);
    wr_bitmap floor;
    if (!close_secret_doors(original, hidden, arena) ||
        !wr_bitmap_init(&floor, arena, original->width, original->height)) {
        return false;
    }
    for (int32_t y = 0; y < original->height; y++) {
        for (int32_t x = 0; x < original->width; x++) {
            if (wr_level_is_floor(hidden, x, y) && !wr_level_is_floor(visible, x, y)) {
                wr_bitmap_set_bit(&floor, x, y);
            }
        }
    }
    restrict_floor(hidden, floor);
    return copy_visible_contents(original, hidden, arena);
}

bool wr_remove_secrets(warren_map *copy, size_t only_level, wr_arena *arena) {
    /* The regions would reveal where hidden rooms are, and the elements their names. */
    static const wr_element_kind only_kind = {"level", ""};
    wr_region root = {.rect = wr_box_to_rect(copy->bounds), .parent = WR_NO_REGION};
    copy->element_kinds = &only_kind;
    copy->element_kind_count = 1;
    copy->tree = (wr_tree){0};
    wr_level *levels = wr_get_levels(copy);
    bool is_window = wr_get_level_set(copy)->world_part != NULL;
    bool ok = WR_PUSH(arena, &copy->tree, root);
    for (size_t i = 0; ok && i < copy->level_count; i++) {
        const wr_level original = levels[only_level > 0 ? only_level - 1 : i];
        if (only_level > 0 && i > 0) {
            levels[i] = levels[0];
        } else {
            ok = wr_copy_visible_level(&original, is_window, arena, &levels[i]);
        }
    }
    return ok;
}
