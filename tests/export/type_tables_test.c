/* Tests that each row of the door and feature tables is complete and appears in every format. */
#include "kinds/level/types/door_types.h"
#include "kinds/level/types/feature_types.h"
#include "support/formats.h"

/* Loads a level of two rooms that are joined at cell (4, 2). It has `door_type` there, or
 * `feature_type` at cell (2, 2); either may be NULL. */
static warren_map *load_level(const wr_door_type *door_type, const wr_feature_type *feature_type) {
    char door[128] = "", feature[128] = "", text[1024];
    if (door_type) {
        snprintf(door, sizeof door, "{'kind':'%s','x':4,'y':2,'side':'west'}", door_type->name);
    }
    if (feature_type) {
        snprintf(feature, sizeof feature, "{'kind':'%s','x':2,'y':2}", feature_type->name);
    }
    snprintf(text, sizeof text,
             "{'format':'warren-map','version':1,'kind':'levels','bounds':[0,0,9,5],"
             "'elements':[{'name':'a','line':1}],'regions':[{'element':0,'box':[0,0,9,5]}],"
             "'levels':[{'width':9,'height':5,'walls':'thick',"
             "'tiles':['#########','#...#...#','..%c.%c...#','#...#...#','#########'],"
             "'rooms':[{'number':1,'element':0,'box':[1,1,4,4]},"
             "{'number':2,'element':0,'box':[5,1,8,4]}],'doors':[%s],'features':[%s]}]}",
             feature_type && feature_type->text_tile ? feature_type->text_tile : '.',
             door_type ? door_type->text_tile : '.', door, feature);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    warren_error error;
    warren_map *map = test_load_map(text, &error);
    if (!map) {
        fail_msg("%s", error.message);
    }
    return map;
}

/* Returns true if `first` and `second` give different bytes in `format`. Both must be writable. */
static bool do_outputs_differ(const warren_map *first, const warren_map *second, const char *format,
                              warren_view view) {
    warren_write_options options = {
        .view = view, .picture = (const uint8_t *)"image", .picture_size = 5};
    test_buffer outputs[2] = {};
    assert_true(warren_write(first, format, &options, test_make_buffer_sink(&outputs[0]), NULL));
    assert_true(warren_write(second, format, &options, test_make_buffer_sink(&outputs[1]), NULL));
    bool differ = outputs[0].size != outputs[1].size ||
                  memcmp(outputs[0].bytes, outputs[1].bytes, outputs[0].size) != 0;
    free(outputs[0].bytes);
    free(outputs[1].bytes);
    return differ;
}

/* Asserts that the output of `map` in `format` contains `expected`. */
static void assert_output_contains(const warren_map *map, const char *format,
                                   const char *expected) {
    test_buffer output = {};
    assert_true(warren_write(map, format, NULL, test_make_buffer_sink(&output), NULL));
    for (size_t i = 0; i < output.size; i++) { /* A binary format may contain null bytes. */
        output.bytes[i] = (char)(output.bytes[i] ? output.bytes[i] : ' ');
    }
    assert_contains(output.bytes, expected);
    free(output.bytes);
}

static void assert_terminal_contains(const warren_map *map, const char *expected) {
    test_buffer output = {};
    assert_true(warren_write_terminal(map, NULL, (warren_terminal){.columns = 80},
                                      test_make_buffer_sink(&output), NULL));
    assert_contains(output.bytes, expected);
    free(output.bytes);
}

/* Asserts that both Tiled formats of `map` have an object of `type_name`, and that the feature
 * layer has `tile_id` at (`x`, 2). */
static void assert_tiled_contains(const warren_map *map, const char *type_name, unsigned tile_id,
                                  size_t x) {
    json_t *tmj = test_write_json(map, "tmj", (warren_write_options){});
    const json_t *layers = json_object_get(tmj, "layers");
    const json_t *gids = json_object_get(json_array_get(layers, 2), "data");
    const json_t *object = json_array_get(json_object_get(json_array_get(layers, 3), "objects"), 2);
    assert_int_equal(json_integer_value(json_array_get(gids, (size_t)2 * 9 + x)), tile_id + 1);
    assert_string_equal(json_string_value(json_object_get(object, "type")), type_name);
    json_decref(tmj);
    char element[64];
    snprintf(element, sizeof element, "<object id=\"3\" type=\"%s\"", type_name);
    assert_output_contains(map, "tmx", element);
}

/* Asserts that `tile_id` is in the tileset, belongs to `type_name` alone, and is not blank. */
static void assert_owns_tile(const char *type_name, unsigned tile_id) {
    static uint8_t pixels[WARREN_TILESET_HEIGHT][WARREN_TILESET_WIDTH][4];
    assert_true(tile_id < WR_TILESET_TILE_COUNT);
    assert_string_equal(wr_get_tile_type_name(tile_id), type_name);
    warren_tileset_draw((uint8_t *)pixels);
    unsigned left = tile_id % WR_TILESET_COLUMNS * WR_TILE_SIZE,
             top = tile_id / WR_TILESET_COLUMNS * WR_TILE_SIZE;
    unsigned alpha = 0;
    for (unsigned i = 0; i < WR_TILE_SIZE * WR_TILE_SIZE; i++) {
        alpha |= pixels[top + i / WR_TILE_SIZE][left + i % WR_TILE_SIZE][3];
    }
    assert_int_equal(alpha, UINT8_MAX);
}

static void test_door_rows_are_complete([[maybe_unused]] void **state) {
    for (size_t kind = 0; kind < WR_DOOR_KIND_COUNT; kind++) {
        const wr_door_type *type = &wr_door_types[kind];
        assert_true(type->name && type->room_key_name && type->text_tile && type->glyph.text);
        assert_true(type->draw && type->legend.label && type->legend.draw);
        assert_true(type->mesh.material.name && type->mesh.material.color && type->mesh.height > 0);
        assert_true(type->is_secret || type->mesh.half_thickness > 0);
        assert_true(type->tiled.type_name && type->tiled.get_pixel);
        assert_owns_tile(type->tiled.type_name, type->tiled.first_tile_id + WR_WEST);
        assert_owns_tile(type->tiled.type_name, type->tiled.first_tile_id + WR_NORTH);
        assert_int_equal(type->is_secret, type->text_tile == WARREN_TILE_SECRET_DOOR);
        const wr_door_type *player_type = &wr_door_types[type->player_kind];
        assert_false(player_type->is_secret || player_type->has_lock);
        for (size_t other = 0; other < kind; other++) {
            assert_string_not_equal(type->name, wr_door_types[other].name);
            assert_string_not_equal(type->tiled.type_name, wr_door_types[other].tiled.type_name);
        }
    }
}

static void test_feature_rows_are_complete([[maybe_unused]] void **state) {
    for (size_t kind = 0; kind < WR_FEATURE_KIND_COUNT; kind++) {
        const wr_feature_type *type = &wr_feature_types[kind];
        assert_true(type->name && type->room_key_name && type->glyph.text);
        assert_true(type->draw && type->legend.label && type->legend.draw);
        assert_true(type->mesh.material.name && type->mesh.material.color);
        assert_true(type->mesh.blocks[0].height > 0);
        assert_non_null(type->tiled.sprite);
        assert_owns_tile(type->name, type->tiled.tile_id);
        for (size_t other = 0; other < kind; other++) {
            assert_string_not_equal(type->name, wr_feature_types[other].name);
        }
    }
}

/* Asserts that each format that represents every type distinguishes `map` from `empty`. */
static void assert_formats_differ(const warren_map *map, const warren_map *empty) {
    static const char *const formats[] = {"json", "geojson", "md", "svg", "glb", "tmj", "tmx"};
    for (size_t i = 0; i < WR_COUNT_OF(formats); i++) {
        assert_true(do_outputs_differ(map, empty, formats[i], WARREN_VIEW_GM));
    }
}

/* Asserts that each of a type's names appears in the formats of `map` that use it. */
static void assert_names_appear(const warren_map *map, const char *name, const char *room_key_name,
                                wr_legend_entry legend, wr_mesh_material material) {
    assert_output_contains(map, "json", name);
    assert_output_contains(map, "geojson", name);
    assert_output_contains(map, "md", room_key_name);
    assert_output_contains(map, "svg", legend.label);
    assert_output_contains(map, "glb", material.name);
}

static void test_door_types_appear_in_every_format([[maybe_unused]] void **state) {
    warren_map *empty = load_level(NULL, NULL);
    for (size_t kind = 0; kind < WR_DOOR_KIND_COUNT; kind++) {
        const wr_door_type *type = &wr_door_types[kind];
        warren_map *map = load_level(type, NULL);
        assert_formats_differ(map, empty);
        assert_names_appear(map, type->name, type->room_key_name, type->legend,
                            type->mesh.material);
        assert_output_contains(map, "text", (char[]){type->text_tile, '\0'});
        assert_terminal_contains(map, type->glyph.text);
        assert_tiled_contains(map, type->tiled.type_name, type->tiled.first_tile_id + WR_WEST, 4);
        bool is_barrier = type->vtt.blocks_movement || type->vtt.blocks_sight;
        assert_int_equal(do_outputs_differ(map, empty, "uvtt", WARREN_VIEW_GM), is_barrier);
        assert_int_equal(do_outputs_differ(map, empty, "foundry", WARREN_VIEW_GM), is_barrier);
        assert_true(test_get_stat(map, "doors") == 1);
        assert_true(test_get_stat(map, "secret_doors") == type->is_secret);
        assert_true(test_get_stat(map, "locked_doors") == type->has_lock);

        warren_map *player_map = test_round_trip_map(map, WARREN_VIEW_PLAYER);
        const wr_level *level = wr_get_levels(player_map);
        assert_int_equal(level->doors.count, !type->is_secret);
        assert_true(type->is_secret || level->doors.items[0].kind == type->player_kind);
        warren_map_free(player_map);
        warren_map_free(map);
    }
    warren_map_free(empty);
}

static void test_feature_types_appear_in_every_format([[maybe_unused]] void **state) {
    warren_map *empty = load_level(NULL, NULL);
    for (size_t kind = 0; kind < WR_FEATURE_KIND_COUNT; kind++) {
        const wr_feature_type *type = &wr_feature_types[kind];
        warren_map *map = load_level(NULL, type);
        assert_formats_differ(map, empty);
        assert_names_appear(map, type->name, type->room_key_name, type->legend,
                            type->mesh.material);
        assert_int_equal(do_outputs_differ(map, empty, "text", WARREN_VIEW_GM),
                         type->text_tile != 0);
        assert_terminal_contains(map, type->glyph.text);
        assert_tiled_contains(map, type->name, type->tiled.tile_id, 2);
        assert_int_equal(do_outputs_differ(map, empty, "json", WARREN_VIEW_PLAYER),
                         type->is_visible_to_players);
        warren_map_free(map);
    }
    warren_map_free(empty);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_door_rows_are_complete),
        cmocka_unit_test(test_feature_rows_are_complete),
        cmocka_unit_test(test_door_types_appear_in_every_format),
        cmocka_unit_test(test_feature_types_appear_in_every_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
