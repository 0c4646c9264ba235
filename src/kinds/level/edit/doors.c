/* The edit that changes the type of a door. */
#include "kinds/level/edit/edits.h"
#include "kinds/level/edit/occupancy.h"
#include "kinds/level/roles.h"
#include "kinds/level/types/door_types.h"

/* Returns the door that `edit` names, or NULL after failing its reader. */
static wr_door *find_door(const wr_edit *edit) {
    static const char *const side_names[] = {[WR_WEST] = "west", [WR_NORTH] = "north"};
    wr_deserializer *reader = edit->reader;
    wr_cell cell = wr_read_edit_cell(edit, "at");
    bool has_side = wr_has_member(edit->object, "side");
    size_t side = has_side ? wr_read_keyword(reader, edit->object, "side", side_names, 2) : 0;
    wr_door *found = NULL;
    for (size_t i = 0; i < edit->level->doors.count; i++) {
        wr_door *door = &edit->level->doors.items[i];
        if (wr_rect_has_cell(wr_get_door_rect(door), cell) && (!has_side || door->side == side)) {
            wr_check_member(reader, !found, edit->object, "side",
                            "is missing, and that cell has a door on two sides");
            found = door;
        }
    }
    return wr_check_member(reader, found, edit->object, "at",
                           "must be the cell of a door; got x %d, y %d", (int)cell.x, (int)cell.y)
               ? found
               : NULL;
}

/* Removes the key of `door` from `level`, unless another door has the same lock. */
static void remove_lock(wr_level *level, wr_door *door) {
    uint32_t lock = door->lock;
    door->lock = 0;
    for (size_t i = 0; i < level->doors.count; i++) {
        if (level->doors.items[i].lock == lock) {
            return;
        }
    }
    size_t count = 0;
    for (size_t i = 0; i < level->features.count; i++) {
        level->features.items[count] = level->features.items[i];
        count += level->features.items[i].lock != lock;
    }
    level->features.count = count;
}

/* Stores in `*cell` a free cell of the first room of `level`. Returns false if there is none. */
static bool find_key_cell(const wr_level *level, wr_cell *cell) {
    wr_rect rect =
        level->rooms.count > 0 ? wr_box_to_rect(level->rooms.items[0].shape.box) : (wr_rect){};
    for (cell->y = rect.top; cell->y < rect.bottom; cell->y++) {
        for (cell->x = rect.left; cell->x < rect.right; cell->x++) {
            wr_prop key = {.rect = {cell->x, cell->y, cell->x + 1, cell->y + 1},
                           .blocks_movement = true};
            if (wr_shape_has_cell(&level->rooms.items[0].shape, cell->x, cell->y) &&
                !wr_find_prop_conflict(level, &key, NULL)) {
                return true;
            }
        }
    }
    return false;
}

/* Gives `door` a new lock, with its key in the first room, which is before every door. */
static void add_lock(const wr_edit *edit, wr_door *door) {
    wr_level *level = edit->level;
    wr_feature key = {.kind = WR_KEY, .lock = 1};
    for (size_t i = 0; i < level->doors.count; i++) {
        key.lock = WR_MAX(key.lock, level->doors.items[i].lock + 1);
    }
    if (wr_check_member(edit->reader, find_key_cell(level, &key.cell), edit->object, "kind",
                        "needs a free cell in the first room for a key, and there is none")) {
        edit->reader->failed = !WR_PUSH(edit->reader->arena, &level->features, key);
        door->lock = edit->reader->failed ? 0 : key.lock;
    }
}

/* Derives the stored roles of the rooms of `level` again, keeping its goal. Returns false if
 * allocation from `scratch` fails. */
[[nodiscard]] static bool update_roles(wr_level *level, wr_arena *scratch) {
    uint32_t goal = WR_NO_ROOM_INDEX;
    bool has_roles = false;
    for (uint32_t i = 0; i < level->rooms.count; i++) {
        wr_room_roles *roles = &level->rooms.items[i].roles;
        goal = roles->mask & WARREN_ROLE_GOAL ? i : goal;
        has_roles |= roles->is_known;
        *roles = (wr_room_roles){};
    }
    return !has_roles || wr_store_room_roles(level, goal, scratch);
}

void wr_apply_door_edit(const wr_edit *edit) {
    wr_deserializer *reader = edit->reader;
    const char *names[WR_DOOR_KIND_COUNT];
    for (size_t i = 0; i < WR_DOOR_KIND_COUNT; i++) {
        names[i] = wr_door_types[i].name;
    }
    size_t kind = wr_read_keyword(reader, edit->object, "kind", names, WR_DOOR_KIND_COUNT);
    wr_door *door = find_door(edit);
    if (door && wr_door_types[kind].has_lock && door->lock == 0) {
        add_lock(edit, door);
    } else if (door && !wr_door_types[kind].has_lock && door->lock > 0) {
        remove_lock(edit->level, door);
    }
    if (door && !reader->failed) {
        door->kind = (wr_door_kind)kind;
        /* The roles in a window on a world belong to its levels, and cannot be derived from it. */
        reader->failed = !wr_get_level_set(reader->map)->world_part &&
                         !update_roles(edit->level, reader->scratch);
    }
}
