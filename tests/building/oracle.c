#include "building/oracle.h"

static const warren_cell steps[] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};

static warren_cell step_cell(warren_cell cell, int heading) {
    return (warren_cell){cell.x + steps[heading].x, cell.y + steps[heading].y};
}

int find_room_index(const warren_level *level, warren_cell cell) {
    size_t room_count = warren_level_describe(level).room_count;
    for (size_t i = 0; i < room_count; i++) {
        if (warren_level_room_has_cell(level, i, cell)) {
            return (int)i;
        }
    }
    return -1;
}

int count_indoor_cells(const warren_level *level) {
    warren_level_info info = warren_level_describe(level);
    int count = 0;
    for (int i = 0; i < info.width * info.height; i++) {
        count += find_room_index(level, (warren_cell){i % info.width, i / info.width}) >= 0;
    }
    return count;
}

/* One floor as its text tiles, in which cell (x, y) is tile (2x + 1, 2y + 1). */
typedef struct floor_tiles {
    const warren_map *map;
    const warren_level *level;
    warren_level_info info;
    warren_storey storey;
    uint8_t *tiles;
} floor_tiles;

static uint8_t *get_tile(const floor_tiles *floor, warren_cell cell) {
    return &floor->tiles[(2 * cell.y + 1) * floor->info.columns + 2 * cell.x + 1];
}

static floor_tiles read_floor(const warren_map *map, size_t index) {
    floor_tiles floor = {map, warren_map_level_at(map, index)};
    floor.info = warren_level_describe(floor.level);
    floor.tiles = malloc((size_t)floor.info.columns * (size_t)floor.info.rows);
    assert_false(floor.info.is_thick);
    assert_true(warren_level_storey(floor.level, &floor.storey));
    assert_true(warren_level_tiles(map, floor.level, floor.tiles, NULL));
    return floor;
}

/* Replaces by `~` the tiles that are connected to the entrance of `floor` without a wall. */
static void flood_from_entrance(const floor_tiles *floor) {
    int columns = floor->info.columns;
    int *stack = malloc((size_t)columns * (size_t)floor->info.rows * sizeof *stack);
    int count = 0;
    stack[count++] = (int)(get_tile(floor, floor->storey.entrance) - floor->tiles);
    floor->tiles[stack[0]] = '~';
    while (count > 0) {
        int tile = stack[--count];
        for (int heading = 0; heading < 4; heading++) {
            int offset = steps[heading].x + steps[heading].y * columns;
            if (floor->tiles[tile + offset] != '#' &&
                !strchr("#~", floor->tiles[tile + 2 * offset])) {
                floor->tiles[tile + 2 * offset] = '~';
                stack[count++] = tile + 2 * offset;
            }
        }
    }
    free(stack);
}

static void assert_all_reached(const floor_tiles *floor, const char *obstacle) {
    for (int i = 0; i < floor->info.width * floor->info.height; i++) {
        warren_cell cell = {i % floor->info.width, i / floor->info.width};
        if (!strchr("#~", *get_tile(floor, cell))) {
            fail_msg("seed %s, elevation %d: %s cuts off cell %d, %d", warren_map_seed(floor->map),
                     floor->storey.elevation, obstacle, cell.x, cell.y);
        }
    }
}

static void assert_walkable_around_props(const warren_map *map, size_t index) {
    floor_tiles floor = read_floor(map, index);
    warren_prop prop;
    for (size_t i = 0; warren_level_prop_at(floor.level, i, &prop); i++) {
        for (int j = 0; prop.blocks_movement && j < prop.width * prop.height; j++) {
            uint8_t *tile = get_tile(
                &floor, (warren_cell){prop.cell.x + j % prop.width, prop.cell.y + j / prop.width});
            assert_int_equal(*tile, WARREN_TILE_FLOOR);
            *tile = '#';
        }
    }
    assert_int_not_equal(*get_tile(&floor, floor.storey.entrance), '#');
    flood_from_entrance(&floor);
    assert_all_reached(&floor, "furniture");
    free(floor.tiles);
}

bool is_bedroom(const warren_room *room) {
    static const char *const names[] = {"bedroom",   "master-bedroom", "guest-room", "suite",
                                        "dormitory", "nursery",        "cell",       "barracks"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strcmp(room->element, names[i]) == 0) {
            return true;
        }
    }
    return false;
}

/* Asserts that each bedroom has no stairs, and one door apart from those of turrets. Then no route
 * leads through it. */
static void assert_bedrooms_are_private(const floor_tiles *floor) {
    warren_graph *graph = warren_graph_create(floor->map, floor->level, NULL);
    warren_room room;
    for (size_t i = 0; warren_level_room_at(floor->map, floor->level, i, &room); i++) {
        int exit_count = 0;
        warren_exit exit;
        for (size_t j = 0; is_bedroom(&room) && warren_graph_exit_at(graph, i, j, &exit); j++) {
            warren_room other;
            assert_true(warren_level_room_at(floor->map, floor->level, exit.to, &other));
            assert_false(is_bedroom(&other));
            exit_count +=
                strcmp(other.element, "watch-room") != 0 && strcmp(other.classes, "round") != 0;
        }
        assert_true(exit_count <= 1);
    }
    warren_feature stairs;
    for (size_t i = 0; warren_level_feature_at(floor->level, i, &stairs); i++) {
        assert_true(warren_level_room_at(
            floor->map, floor->level, (size_t)find_room_index(floor->level, stairs.cell), &room));
        assert_false(is_bedroom(&room));
    }
    warren_graph_free(graph);
}

/* Returns whether the edge `side` of `cell` has a room on exactly one side. */
static bool is_outer_edge(const warren_level *level, warren_cell cell, warren_heading side) {
    return (find_room_index(level, cell) < 0) !=
           (find_room_index(level, step_cell(cell, (int)side)) < 0);
}

static void assert_valid_openings(const floor_tiles *floor) {
    warren_window window;
    for (size_t i = 0; warren_level_window_at(floor->level, i, &window); i++) {
        assert_true(floor->storey.elevation >= 0);
        assert_true(is_outer_edge(floor->level, window.cell, window.side));
        assert_false(warren_level_can_step(floor->level, window.cell, window.side));
    }
    warren_door door;
    for (size_t i = 0; warren_level_door_at(floor->level, i, &door); i++) {
        assert_int_equal(door.is_exterior, is_outer_edge(floor->level, door.cell, door.side));
        assert_true(!door.is_exterior || floor->storey.elevation == 0);
    }
}

/* Asserts that a straight, free path leads from the front door to the edge of the map. */
static void assert_front_door_faces_street(const floor_tiles *floor) {
    int heading = (int)floor->storey.front;
    warren_cell cell = floor->storey.entrance;
    assert_int_equal(
        get_tile(floor, cell)[steps[heading].x + steps[heading].y * floor->info.columns],
        WARREN_TILE_DOOR);
    while (warren_level_can_step(floor->level, cell, floor->storey.front)) {
        cell = step_cell(cell, heading);
        assert_int_equal(find_room_index(floor->level, cell), -1);
    }
    cell = step_cell(cell, heading);
    assert_true(cell.x < 0 || cell.y < 0 || cell.x == floor->info.width ||
                cell.y == floor->info.height);
}

/* Asserts that `upper` has stairs down in the cells in which `lower` has stairs up, which are one.
 */
static void assert_stairs_line_up(const floor_tiles *lower, const floor_tiles *upper) {
    int flight_count = 0;
    for (int i = 0; i < lower->info.columns * lower->info.rows; i++) {
        assert_int_equal(lower->tiles[i] == '<', upper->tiles[i] == '>');
        flight_count += lower->tiles[i] == '<';
    }
    assert_int_equal(flight_count, 1);
}

/* Asserts that every room cell of `floor` is one of `base` too. */
static void assert_within_floor(const floor_tiles *floor, const floor_tiles *base) {
    for (int i = 0; i < floor->info.width * floor->info.height; i++) {
        warren_cell cell = {i % floor->info.width, i / floor->info.width};
        assert_true(*get_tile(floor, cell) == '#' || find_room_index(base->level, cell) >= 0);
    }
}

void assert_valid_building(const warren_map *map) {
    assert_non_null(warren_map_building(map));
    size_t level_count = warren_map_level_count(map);
    size_t stair_count = 0;
    for (size_t i = 0; i < level_count; i++) {
        floor_tiles floor = read_floor(map, i);
        bool is_cellar = floor.storey.elevation < 0;
        assert_int_equal(floor.storey.elevation, is_cellar && i + 1 == level_count ? -1 : (int)i);
        stair_count += floor.info.feature_count;
        assert_walkable_around_props(map, i);
        assert_bedrooms_are_private(&floor);
        assert_valid_openings(&floor);
        if (i == 0) {
            assert_front_door_faces_street(&floor);
        } else {
            floor_tiles base = read_floor(map, is_cellar ? 0 : i - 1);
            assert_stairs_line_up(is_cellar ? &floor : &base, is_cellar ? &base : &floor);
            assert_within_floor(&floor, &base);
            free(base.tiles);
        }
        free(floor.tiles);
    }
    assert_int_equal(stair_count, 2 * (level_count - 1));
}
