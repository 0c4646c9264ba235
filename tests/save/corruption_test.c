/* Every writer and drawing handles any saved map that the loader accepts. */
#include "support/formats.h"

#include <math.h>

#include <warren/drawing.h>

#include "base/seed.h"
#include "kinds/level/grid/bfs.h"
#include "map/map.h"
#include "support/random_bitmap.h"

static json_t *make_mutated_value(const json_t *original, wr_seed *random_state) {
    static const char *const values[] = {
        "0",
        "-1",
        "1",
        "2",
        "0.5",
        "1e-300",
        "65536",
        "2147483647",
        "-999999999999",
        "999999999999",
        "\"\"",
        "[]",
        "{}",
        "null",
        "true",
        "\"<&\\u001b\\n\"",
    };
    wr_seed seed = wr_advance_seed(random_state);
    if (json_is_number(original) && seed % 2 == 0) {
        return json_real(json_number_value(original) + (double)wr_random_int(seed, -4, 4));
    }
    return json_loads(values[wr_random_index(seed, WR_COUNT_OF(values))], JSON_DECODE_ANY, NULL);
}

/* Descends from `container` by a random path, and replaces, removes, moves or duplicates the
 * value at its end. */
static void mutate_document(json_t *container, wr_seed *random_state) {
    for (;;) {
        size_t count = json_array_size(container) + json_object_size(container);
        size_t index = wr_random_index(wr_advance_seed(random_state), (uint32_t)count);
        void *member = json_object_iter(container);
        for (size_t i = 0; member && i < index; i++) {
            member = json_object_iter_next(container, member);
        }
        json_t *value = member ? json_object_iter_value(member) : json_array_get(container, index);
        uint32_t action = wr_random_index(wr_advance_seed(random_state), 18);
        if (json_array_size(value) + json_object_size(value) > 0 && action > 2) {
            container = value;
            continue;
        }
        if (member) {
            json_object_iter_set_new(container, member, make_mutated_value(value, random_state));
        } else if (action == 0) {
            json_array_remove(container, index);
        } else if (action == 2) {
            json_array_insert_new(container, 0, json_deep_copy(value));
            json_array_remove(container, index + 1);
        } else if (action == 1) {
            json_array_insert_new(container, index, json_deep_copy(value));
        } else {
            json_array_set_new(container, index, make_mutated_value(value, random_state));
        }
        return;
    }
}

static bool accept_path(void *, const warren_path_mark *path) {
    for (size_t i = 0; i < path->point_count; i++) {
        assert_true(isfinite(path->points[i].x) && isfinite(path->points[i].y));
    }
    return true;
}

static bool accept_text(void *, const warren_text_mark *text) {
    assert_true(isfinite(text->at.x) && isfinite(text->at.y) && isfinite(text->font.size));
    return true;
}

static bool accept_image(void *, const warren_image *image, warren_box) {
    return image->pixels != NULL;
}

static void draw_every_medium(const warren_map *map, const warren_write_options *options) {
    for (warren_medium medium = WARREN_MEDIUM_PIXELS; medium <= WARREN_MEDIUM_TABLETOP; medium++) {
        warren_drawing *drawing = warren_drawing_create(map, medium, options, NULL);
        for (size_t page = 0; drawing && page < warren_drawing_sheet(drawing)->page_count; page++) {
            (void)warren_drawing_play(drawing, page, NULL,
                                      &(warren_canvas){accept_path, accept_text, accept_image},
                                      NULL);
        }
        warren_drawing_free(drawing);
    }
}

/* Writes `map` in every format and draws it in every medium, in a style and view chosen by
 * `iteration`. */
static void write_and_draw_all(const warren_map *map, int iteration) {
    warren_write_options options = {.style = warren_style_at((size_t)iteration / 2 % 4)->name,
                                    .view = (warren_view)(iteration % 2),
                                    .level = warren_map_level_count(map) > 0};
    const warren_format *format = NULL;
    for (size_t i = 0; (format = warren_format_at(i)); i++) {
        free(test_try_write(map, format->name, options).bytes);
    }
    test_buffer buffer = {0};
    (void)warren_write_terminal(map, &options, (warren_terminal){true, 20},
                                test_make_buffer_sink(&buffer), NULL);
    free(buffer.bytes);
    draw_every_medium(map, &options);
}

static void load_mutated_copies(const char *path) {
    int count = (int)test_scale_iterations(60);
    json_t *original = json_load_file(path, 0, NULL);
    assert_non_null(original);
    wr_seed random_state = wr_hash_text(path, strlen(path));
    int accepted_count = 0;
    for (int i = 0; i < count; i++) {
        json_t *copy = json_deep_copy(original);
        mutate_document(copy, &random_state);
        warren_error error;
        warren_map *map = test_load_json_map(copy, &error);
        if (map) {
            write_and_draw_all(map, i);
            accepted_count++;
        } else {
            assert_int_equal(error.status, WARREN_ERROR_INPUT);
        }
        warren_map_free(map);
        json_decref(copy);
    }
    json_decref(original);
    assert_in_range(accepted_count, 1, count - 1);
}

static void test_corrupt_map_is_rejected_or_safe(void **) {
    test_for_each_released_map(load_mutated_copies);
}

static int32_t random_below(wr_seed *random_state, int32_t count) {
    return (int32_t)wr_random_index(wr_advance_seed(random_state), (uint32_t)count);
}

/* Gives `cell` random open edges, doors and features. */
static void randomize_cell(wr_level *level, wr_arena *arena, wr_cell cell, wr_seed *random_state) {
    for (wr_side side = WR_WEST; side <= WR_NORTH; side++) {
        wr_cell before = wr_get_cell_before_edge((wr_edge){cell, side});
        int floor_count =
            wr_level_is_floor(level, cell.x, cell.y) + wr_level_is_floor(level, before.x, before.y);
        int cells = wr_bitmap_is_in_bounds(&level->floor, cell.x, cell.y) +
                    wr_bitmap_is_in_bounds(&level->floor, before.x, before.y);
        bool is_open =
            level->is_thick
                ? side == (wr_side)(cell.x % 2) && wr_level_is_floor(level, cell.x, cell.y)
                : floor_count > 0 && floor_count == cells && random_below(random_state, 4) > 0;
        if (is_open && !level->is_thick) {
            wr_bitmap_set_bit(side == WR_WEST ? &level->west : &level->north, cell.x, cell.y);
        }
        if (is_open && random_below(random_state, 6) == 0) {
            wr_door door = {cell, side, (wr_door_kind)random_below(random_state, 3)};
            door.lock = (uint32_t)random_below(random_state, 3);
            assert_true(WR_PUSH(arena, &level->doors, door));
        }
    }
    while (wr_level_is_floor(level, cell.x, cell.y) && random_below(random_state, 8) == 0) {
        wr_feature feature = {cell, (wr_feature_kind)random_below(random_state, 4)};
        feature.lock = (uint32_t)random_below(random_state, 3);
        assert_true(WR_PUSH(arena, &level->features, feature));
    }
}

/* Initializes `bitmap` with a random density, from empty to full. */
static void randomize_bitmap(wr_bitmap *bitmap, wr_arena *arena, wr_cell size,
                             wr_seed *random_state) {
    double density = random_below(random_state, 8) / 6.0;
    *bitmap =
        test_make_random_bitmap(arena, size.x, size.y, density, wr_advance_seed(random_state));
}

static void add_random_room(wr_level *level, wr_arena *arena, wr_seed *random_state) {
    wr_cell first = wr_get_cell_at_index(
        level, (uint32_t)random_below(random_state, level->width * level->height));
    wr_cell size = {1 + random_below(random_state, level->width - first.x)};
    size.y = 1 + random_below(random_state, level->height - first.y);
    wr_room room = {{.box = {first.x, first.y, first.x + size.x, first.y + size.y}},
                    (uint32_t)random_below(random_state, 1200),
                    WR_NO_REGION};
    room.is_cave = random_below(random_state, 2);
    if (random_below(random_state, 2)) {
        wr_bitmap *cells = WR_NEW(arena, wr_bitmap, 1);
        randomize_bitmap(cells, arena, size, random_state);
        wr_bitmap_set_bit(cells, 0, 0);
        room.shape.cells = cells;
    }
    assert_true(WR_PUSH(arena, &level->rooms, room));
}

/* Replaces the level of `map` by one that no generator makes but a user could write: it may have
 * no floor, doors with no walls, and rooms that overlap or lie in rock. */
static void randomize_level(warren_map *map, wr_seed random_state) {
    wr_level *level = wr_get_levels(map);
    *level = (wr_level){1 + random_below(&random_state, 9)};
    level->height = 1 + random_below(&random_state, 9);
    level->is_thick = random_below(&random_state, 2);
    map->bounds = (wr_box){0, 0, level->width, level->height};
    randomize_bitmap(&level->floor, &map->arena, (wr_cell){level->width, level->height},
                     &random_state);
    assert_true(wr_bitmap_init(&level->west, &map->arena, level->width + 1, level->height) &&
                wr_bitmap_init(&level->north, &map->arena, level->width, level->height + 1));
    for (int32_t y = 0; y <= level->height; y++) {
        for (int32_t x = 0; x <= level->width; x++) {
            randomize_cell(level, &map->arena, (wr_cell){x, y}, &random_state);
        }
    }
    for (int32_t count = random_below(&random_state, 5); count > 0; count--) {
        add_random_room(level, &map->arena, &random_state);
    }
}

static void test_arbitrary_level_is_safe(void **) {
    warren_map *map = test_compile_and_generate("maze", 1, "size=1x1");
    for (int i = 0; i < test_scale_iterations(240); i++) {
        randomize_level(map, wr_mix_bits((wr_seed)i));
        warren_map *loaded = test_round_trip_map(map, WARREN_VIEW_GM);
        write_and_draw_all(loaded, i);
        warren_map_free(loaded);
    }
    warren_map_free(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_arbitrary_level_is_safe),
        cmocka_unit_test(test_corrupt_map_is_rejected_or_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
