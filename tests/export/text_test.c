/* Compares the text writer, which processes 64 cells at a time, with a per-tile reference
 * implementation. */
#include "support/random_bitmap.h"

#include "base/stream.h"
#include "kinds/level/grid/steps.h"
#include "kinds/level/level.h"
#include "kinds/level/output/tile_rows.h"
#include "map/map.h"

/* Returns a level of `width` cells with random floor and edges, and doors in its last row. */
static wr_level make_random_level(wr_arena *arena, int32_t width, bool is_thick, wr_seed seed) {
    wr_level level = {width, 1 + width % 5, is_thick};
    if (is_thick || width % 2 == 0) {
        level.floor =
            test_make_random_bitmap(arena, width, level.height, 0.75, wr_advance_seed(&seed));
    }
    if (!is_thick) {
        level.west =
            test_make_random_bitmap(arena, width + 1, level.height, 0.75, wr_advance_seed(&seed));
        level.north =
            test_make_random_bitmap(arena, width, level.height + 1, 0.75, wr_advance_seed(&seed));
    }
    for (int32_t x = 0; x < width; x += WR_MAX(7, width / 30)) {
        wr_door door = {{x, level.height - 1}, (wr_side)(x % 2), (wr_door_kind)(x % 3)};
        assert_true(WR_PUSH(arena, &level.doors, door));
    }
    return level;
}

/* Returns the character of the door on `side` of cell (`x`, `y`), or 0 if there is none. */
static char get_door_character(const wr_level *level, int32_t x, int32_t y, wr_side side) {
    for (size_t i = 0; i < level->doors.count; i++) {
        const wr_door *door = &level->doors.items[i];
        if (door->cell.x == x && door->cell.y == y && (level->is_thick || door->side == side)) {
            return door->kind == WR_DOOR_SECRET ? 's' : '+';
        }
    }
    return 0;
}

static char get_edge_character(const wr_level *level, int32_t x, int32_t y, wr_side side) {
    char door = get_door_character(level, x, y, side);
    return (char)(door ? door : wr_level_is_passable(level, x, y, side) ? '.' : '#');
}

/* Returns whether the corner (`x`, `y`) is on the border, between two open border edges, and the
 * next corner inward has no wall. */
static bool is_inside_wide_opening(const wr_level *level, int32_t x, int32_t y) {
    if (x == 0 || x == level->width) {
        return wr_level_is_passable(level, x, y, WR_WEST) &&
               wr_level_is_passable(level, x, y - 1, WR_WEST) &&
               !wr_corner_has_wall(level, (wr_cell){x == 0 ? 1 : x - 1, y});
    }
    return (y == 0 || y == level->height) && wr_level_is_passable(level, x, y, WR_NORTH) &&
           wr_level_is_passable(level, x - 1, y, WR_NORTH) &&
           !wr_corner_has_wall(level, (wr_cell){x, y == 0 ? 1 : y - 1});
}

/* Returns the expected character of the tile at (`column`, `row`). */
static char get_reference_tile(const wr_level *level, int32_t column, int32_t row) {
    if (level->is_thick) {
        char door = get_door_character(level, column, row, WR_WEST);
        return (char)(door ? door : wr_level_is_floor(level, column, row) ? '.' : '#');
    }
    int32_t x = column / 2;
    int32_t y = row / 2;
    if (column % 2 != row % 2) {
        return get_edge_character(level, x, y, row % 2 ? WR_WEST : WR_NORTH);
    }
    bool is_open = row % 2 ? wr_level_is_floor(level, x, y)
                           : get_edge_character(level, x, y, WR_WEST) == '.' &&
                                 get_edge_character(level, x, y - 1, WR_WEST) == '.' &&
                                 get_edge_character(level, x, y, WR_NORTH) == '.' &&
                                 get_edge_character(level, x - 1, y, WR_NORTH) == '.';
    return is_open || (row % 2 == 0 && is_inside_wide_opening(level, x, y)) ? '.' : '#';
}

/* Asserts that `text` starts with the rows of `level`, and returns the remainder. */
static const char *assert_level_text(const char *text, const wr_level *level) {
    int32_t columns = level->is_thick ? level->width : 2 * level->width + 1;
    int32_t rows = level->is_thick ? level->height : 2 * level->height + 1;
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t column = 0; column < columns; column++) {
            assert_int_equal(*text++, get_reference_tile(level, column, row));
        }
        assert_int_equal(*text++, '\n');
    }
    return text;
}

/* Asserts that a thin and a thick level of `width` cells are written as the reference has them. */
static void check_text_at_width(int32_t width) {
    warren_map *map = wr_create_map(NULL);
    wr_level levels[] = {make_random_level(&map->arena, width, false, (wr_seed)width),
                         make_random_level(&map->arena, width, true, (wr_seed)width)};
    map->ops = &wr_level_ops;
    assert_true(wr_set_levels(map, levels, 2));
    char *text = test_write_map(map, "text", NULL);
    const char *rest = assert_level_text(text, &levels[0]);
    assert_int_equal(*rest, '\n');
    assert_string_equal(assert_level_text(rest + 1, &levels[1]), "");
    char *second = test_write_map(map, "text", &(warren_write_options){.level = 2});
    assert_string_equal(second, rest + 1);
    free(second);
    free(text);
    warren_map_free(map);
}

static void test_text_matches_reference_at_every_width(void **) {
    for (int32_t width = 1; width <= 200; width++) {
        check_text_at_width(width);
    }
}

static void test_text_matches_reference_around_the_stream_capacity(void **) {
    constexpr int32_t MAX_COLUMN_COUNT = WR_STREAM_CAPACITY - (int32_t)WR_TILE_ROW_OVERRUN;
    for (int32_t offset = -1; offset <= 1; offset++) {
        check_text_at_width(MAX_COLUMN_COUNT / 2 + offset);
        check_text_at_width(MAX_COLUMN_COUNT + offset);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_text_matches_reference_at_every_width),
        cmocka_unit_test(test_text_matches_reference_around_the_stream_capacity)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
