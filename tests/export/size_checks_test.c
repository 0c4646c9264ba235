/* An output that must exceed its format's limits is rejected from the recipe alone, and one that
 * fits never is. */
#include <warren/drawing.h>
#include <warren/io.h>

#include "layout/summarize.h"
#include "registry.h"
#include "render/model.h"
#include "support/test.h"

/* Returns the status of checking `format` and `options` for the recipe `name` with `settings`. */
static warren_status check_output(const char *name, const char *settings, const char *format,
                                  warren_write_options options) {
    warren_recipe *recipe = test_compile_recipe(name, "%s", settings);
    warren_error error;
    bool ok = warren_recipe_check_output(recipe, format, &options, &error);
    warren_recipe_free(recipe);
    return ok ? WARREN_OK : error.status;
}

static void test_oversize_output_is_rejected_and_smaller_is_accepted(void **) {
    static const struct {
        const char *recipe, *oversize, *fitting, *format;
        warren_write_options options;
    } rows[] = {
        {"maze", "size=2049x2048", "size=2048x2048", "uvtt"},
        {"maze", "size=16001x2", "size=16000x2", "foundry"},
        {"dungeon", "size=81x80", "size=80x80", "uvtt", {.scale = 100}},
        {"world", "size=40x40 window=60x60", "size=40x40 window=50x50", "uvtt"},
        {"maze", "size=15500x15500", "size=15000x15000", "png"},
        {"maze", "size=16000x2", "size=15000x2", "png"},
        {"undercity", "size=16000x20", "size=15000x20", "png"},
        {"town", "size=4000x400", "size=3000x400", "png", {.scale = 10}},
        {"partition", "size=400x4000", "size=400x3000", "png", {.scale = 10}},
        {"village", "size=8300x8300", "size=8000x8000", "png"},
        {"village", "size=12000x12000 projection=plan", "size=11000x11000 projection=plan", "png"},
        {"village", "size=900x900", "size=640x640", "png", {.scale = 20}},
        {"maze", "size=16384x16384", "size=10000x10000", "pdf"},
        {"maze", "size=351x400", "size=350x400", "pdf", {.battle_map = true}},
        {"dungeon", "size=70x100 levels=21", "size=70x100 levels=20", "pdf", {.battle_map = true}},
        {"maze", "size=16384x16383", "size=16000x16000", "json"},
        {"maze", "size=4000x4000", "size=2000x2000", "glb"},
        {"maze", "size=9000x9000 split=none", "size=9000x9000 axis=random", "glb"},
    };
    for (size_t i = 0; i < WR_COUNT_OF(rows); i++) {
        auto row = rows[i];
        if (check_output(row.recipe, row.oversize, row.format, row.options) != WARREN_ERROR_LIMIT ||
            check_output(row.recipe, row.fitting, row.format, row.options) != WARREN_OK) {
            fail_msg("%s %s to %s", row.recipe, row.oversize, row.format);
        }
    }
}

static void test_size_that_depends_on_the_seed_is_not_checked(void **) {
    static const char *const recipes[] = {
        "maze { size: choice(10, 9000); }",
        "maze { width: random(2, 9000); depth: 9000; }",
        "a { display: choice(maze, level); size: 3000x3000; }",
    };
    for (size_t i = 0; i < WR_COUNT_OF(recipes); i++) {
        assert_int_equal(check_output(recipes[i], "", "uvtt", (warren_write_options){}), WARREN_OK);
    }
}

/* Asserts that the early check accepts the largest scale at which `map` can be drawn as a PNG. */
static void check_largest_scale(const warren_recipe *recipe, const warren_map *map) {
    double low = 2;
    double high = 4096;
    while (high - low > 1) {
        warren_write_options options = {.scale = floor((low + high) / 2)};
        warren_drawing *drawing = warren_drawing_create(map, WARREN_MEDIUM_PIXELS, &options, NULL);
        *(drawing ? &low : &high) = options.scale;
        warren_drawing_free(drawing);
    }
    assert_true(
        warren_recipe_check_output(recipe, "png", &(warren_write_options){.scale = low}, NULL));
    assert_false(warren_recipe_check_output(recipe, "png",
                                            &(warren_write_options){.scale = 2 * high}, NULL));
}

static void test_summary_bounds_the_generated_map(void **) {
    static const char *const requests[][2] = {
        {"maze", "size=200x150"},
        {"maze", "size=13x2000 axis=longer"},
        {"maze", "size=13x2000 loops=3000"},
        {"maze", "size=13x2000 split=none straightness=100%"},
        {"dungeon", "size=120x20"},
        {"undercity", "size=60x60"},
        {"world", "window=3x2"},
        {"town", "size=400x300"},
        {"partition", ""},
        {"treemap", "data=examples/pantry.csv"},
        {"village", "size=300x200"},
        {"village", "size=200x300 projection=oblique"},
    };
    for (size_t i = 0; i < WR_COUNT_OF(requests); i++) {
        warren_recipe *recipe = test_compile_recipe(requests[i][0], "%s", requests[i][1]);
        warren_map *map = test_generate_map(recipe, 1);
        wr_map_summary summary;
        assert_true(wr_summarize_recipe(recipe, wr_map_kinds[0], &summary));
        assert_ptr_equal(summary.ops, map->ops);
        assert_int_equal(summary.level_count, map->level_count);
        check_largest_scale(recipe, map);

        char *saved = test_write_map(map, "json", NULL);
        assert_true(summary.level_saved_bytes <= (double)strlen(saved));
        free(saved);

        wr_arena arena = wr_make_arena(NULL);
        wr_model model = {.arena = &arena};
        wr_view view = wr_get_full_view(map);
        assert_true(summary.vertex_count <= 0 || map->ops->build_mesh(&model, &view));
        assert_true(summary.vertex_count <= (double)model.vertex_count);
        wr_arena_free(&arena);
        warren_map_free(map);
        warren_recipe_free(recipe);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_oversize_output_is_rejected_and_smaller_is_accepted),
        cmocka_unit_test(test_size_that_depends_on_the_seed_is_not_checked),
        cmocka_unit_test(test_summary_bounds_the_generated_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
