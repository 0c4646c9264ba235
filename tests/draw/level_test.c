/* Compares the draw commands of a level's drawing with the level itself. */
#include "draw/record.h"
#include "kinds/level/level.h"
#include "map/map.h"
#include "render/font.h"
#include "support/test.h"

static const struct {
    const char *recipe, *settings;
} samples[] = {
    {"dungeon", "size=40x30"},
    {"dungeon", "size=40x30 split=growth"},
    {"dungeon", "size=40x30 split=slice"},
    {"dungeon", "size=70x21 split=voronoi"},
    {"undercity", "size=30x24"},
    {"l { display: level; walls: thick; size: 60x40; body: q; }"
     "q { display: grid; columns: 3; rows: 2; body: r; }"
     "r { display: room; shape: round; size: choice(7, 9, 10, 12, 15, 16); }",
     ""},
    {"maze", "size=66x5"},
};

static constexpr int SEED_COUNT = 10;
static constexpr int CASE_COUNT = SEED_COUNT * WR_COUNT_OF(samples);

/* Generates test case `index`: SEED_COUNT consecutive cases share a recipe. */
static warren_map *generate_sample(int index) {
    return test_compile_and_generate(samples[index / SEED_COUNT].recipe, index, "%s",
                                     samples[index / SEED_COUNT].settings);
}

static bool is_in_layer(const test_line *line, const char *layer) {
    return strcmp(line->layer, layer) == 0;
}

/* Returns true if a line of `layer` crosses the segment `step`. */
static bool does_layer_cross(const test_record *record, const char *layer, wr_segment step) {
    for (size_t i = 0; i < record->lines.count; i++) {
        const test_line *line = &record->lines.items[i];
        if (wr_do_boxes_intersect(wr_get_segment_bounds(line->line), wr_get_segment_bounds(step)) &&
            is_in_layer(line, layer) && wr_do_segments_cross(line->line, step)) {
            return true;
        }
    }
    return false;
}

/* Returns true if a secret door closes the edge on `side` of cell (`x`, `y`). */
static bool is_secret_edge(const wr_level *level, int32_t x, int32_t y, wr_side side) {
    for (size_t i = 0; i < level->doors.count; i++) {
        wr_door door = level->doors.items[i];
        bool is_here =
            door.cell.x == x && door.cell.y == y && (level->is_thick || door.side == side);
        bool is_before = level->is_thick && door.cell.x == x - (side == WR_WEST) &&
                         door.cell.y == y - (side == WR_NORTH);
        if (door.kind == WR_DOOR_SECRET && (is_here || is_before)) {
            return true;
        }
    }
    return false;
}

/* Asserts that a wall is drawn on `side` of cell `to` if and only if that edge is impassable or
 * hides a secret door. */
static void check_edge(const test_record *record, const wr_level *level, wr_cell to, wr_side side,
                       bool hides_secrets) {
    wr_cell from = {to.x - (side == WR_WEST), to.y - (side == WR_NORTH)};
    /* The offset from the cell centers avoids passing through the end point of a wall. */
    wr_segment step = {{from.x + 0.5011, from.y + 0.5007}, {to.x + 0.5011, to.y + 0.5007}};
    bool is_open = wr_level_is_passable(level, to.x, to.y, side);
    if (hides_secrets && is_secret_edge(level, to.x, to.y, side)) {
        assert_true(!is_open || does_layer_cross(record, "walls", step));
    } else if (wr_level_is_floor(level, to.x, to.y) || wr_level_is_floor(level, from.x, from.y)) {
        assert_int_equal(does_layer_cross(record, "walls", step), !is_open);
    }
}

static void test_walls_match_impassable_edges([[maybe_unused]] void **state) {
    for (int i = 0; i < CASE_COUNT; i++) {
        warren_map *map = generate_sample(i);
        const wr_level *level = wr_get_levels(map);
        bool is_tabletop = i % 2;
        test_record record = test_record_map(
            map, is_tabletop ? WARREN_MEDIUM_TABLETOP : WARREN_MEDIUM_VECTOR,
            (warren_write_options){.style = "print", .scale = 400.0 / (1 + 3 * is_tabletop)});
        for (int32_t y = 1; y < level->height; y++) {
            for (int32_t x = 1; x < level->width; x++) {
                check_edge(&record, level, (wr_cell){x, y}, WR_WEST, is_tabletop);
                check_edge(&record, level, (wr_cell){x, y}, WR_NORTH, is_tabletop);
            }
        }
        assert_true(!is_tabletop || record.texts.count == 0);
        wr_arena_free(&record.arena);
        warren_map_free(map);
    }
}

static bool is_floor_at(const wr_level *level, double x, double y) {
    return wr_level_is_floor(level, (int32_t)floor(x), (int32_t)floor(y));
}

static void test_hatching_stays_on_rock_and_grid_on_floor([[maybe_unused]] void **state) {
    for (int seed = 0; seed < SEED_COUNT; seed++) {
        warren_map *map =
            test_compile_and_generate("l { display: level; walls: thick; size: 40x30; body: q; }"
                                      "q { display: bsp-tree; iterations-count: 4; min-width: 7;"
                                      "    min-height: 7; padding: 1; body: room; }",
                                      seed, "");
        test_record record = test_record_map(map, WARREN_MEDIUM_VECTOR, (warren_write_options){0});
        size_t hatch_count = 0, grid_line_count = 0;
        for (size_t i = 0; i < record.lines.count; i++) {
            const test_line *line = &record.lines.items[i];
            for (int tenth = 1;
                 tenth < 10 && (is_in_layer(line, "hatching") || is_in_layer(line, "grid"));
                 tenth++) {
                wr_point position = wr_lerp_points(line->line.from, line->line.to, tenth / 10.0);
                assert_int_equal(is_floor_at(wr_get_levels(map), position.x, position.y),
                                 is_in_layer(line, "grid"));
            }
            hatch_count += is_in_layer(line, "hatching");
            grid_line_count += is_in_layer(line, "grid");
        }
        assert_true(hatch_count > 500 && grid_line_count > 20);
        wr_arena_free(&record.arena);
        warren_map_free(map);
    }
}

static void test_room_numbers_avoid_symbols([[maybe_unused]] void **state) {
    for (int i = 0; i < CASE_COUNT; i++) {
        warren_map *map = generate_sample(i);
        const wr_level *level = wr_get_levels(map);
        test_record record =
            test_record_map(map, WARREN_MEDIUM_VECTOR, (warren_write_options){.style = "print"});
        size_t count = 0;
        for (size_t text_index = 0; text_index < record.texts.count; text_index++) {
            const test_text *text = &record.texts.items[text_index];
            /* The layer also holds street names. */
            if (strcmp(text->layer, "numbers") != 0 || strtol(text->text, NULL, 10) == 0) {
                continue;
            }
            const wr_room *room = &level->rooms.items[count++];
            wr_point position = text->mark.at;
            double half =
                wr_measure_text_width(text->text, strlen(text->text), text->mark.font) / 2;
            wr_box box = {position.x - half, position.y - text->mark.font.size * WR_CAPITAL_HEIGHT,
                          position.x + half, position.y};
            assert_int_equal(strtol(text->text, NULL, 10), room->number);
            assert_true(wr_shape_has_cell(&room->shape, (int32_t)box.left, (int32_t)box.top));
            assert_true(wr_shape_has_cell(&room->shape, (int32_t)box.right, (int32_t)box.bottom));
            for (size_t k = 0; k < level->features.count; k++) {
                wr_cell cell = level->features.items[k].cell;
                bool is_single_cell =
                    wr_get_box_width(room->shape.box) * wr_get_box_depth(room->shape.box) == 1;
                assert_true(
                    is_single_cell ||
                    !wr_do_boxes_intersect(box, (wr_box){cell.x, cell.y, cell.x + 1, cell.y + 1}));
            }
        }
        assert_int_equal(count, level->rooms.count);
        wr_arena_free(&record.arena);
        warren_map_free(map);
    }
}

static void test_drawing_is_independent_of_seed([[maybe_unused]] void **state) {
    warren_map *map = generate_sample(SEED_COUNT);
    char *before = test_write_map(map, "svg", NULL);
    map->seed = "another";
    char *after = test_write_map(map, "svg", NULL);
    assert_string_equal(before, after);
    free(before);
    free(after);
    warren_map_free(map);
}

static void test_seams_separate_world_levels([[maybe_unused]] void **state) {
    for (int columns = 1; columns <= 3; columns++) {
        warren_map *map = test_compile_and_generate("world", 1, "size=20x12 window=%dx1", columns);
        test_record record = test_record_map(map, WARREN_MEDIUM_VECTOR, (warren_write_options){0});
        unsigned seams = 0;
        for (size_t i = 0; i < record.lines.count; i++) {
            double x = record.lines.items[i].line.from.x;
            if (is_in_layer(&record.lines.items[i], "seams")) {
                assert_true(fabs(x - 20 * round(x / 20)) < 0.2);
                seams |= 1U << (int)round(x / 20);
            }
        }
        assert_int_equal(seams, (1U << columns) - 2);
        wr_arena_free(&record.arena);
        warren_map_free(map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_walls_match_impassable_edges),
        cmocka_unit_test(test_hatching_stays_on_rock_and_grid_on_floor),
        cmocka_unit_test(test_room_numbers_avoid_symbols),
        cmocka_unit_test(test_seams_separate_world_levels),
        cmocka_unit_test(test_drawing_is_independent_of_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
