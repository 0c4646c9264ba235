/* A reroll changes nothing outside its region, and keeps every guarantee of the level. */
#include "kinds/level/level.h"
#include "support/allocator.h"
#include "support/reroll_oracle.h"

/* Fails unless nearly all rerolls of `counts` changed their region's tiles. */
static void assert_regions_change(reroll_counts counts) {
    assert_true(counts.count > 0 && counts.changed_count >= 0.9 * counts.count);
}

static const char dungeon[] = "@import \"dungeon\";";
static const char undercity[] = "@import \"undercity\";";

static void test_dungeon_rerolls_are_local(void **) {
    static const char *const settings[] = {
        "theme=tomb",
        "theme=sewer levels=3 stairs=2 size=60x40",
        "theme=cave rooms=14",
        "theme=none loops=0 locks=5",
        "theme=none loops=8 secret-doors=100% doors=100% locks=9",
    };
    reroll_counts counts = {};
    for (size_t i = 0; i < WR_COUNT_OF(settings); i++) {
        assert_rerolls_are_local(dungeon, settings[i], 0, test_scale_iterations(6), &counts);
    }
    assert_regions_change(counts);
}

static void test_undercity_rerolls_are_local(void **) {
    static const char *const settings[] = {"", "levels=2 stairs=3 size=40x30 loops=6",
                                           "roads=0 loops=0 dead-ends=0 locks=6"};
    reroll_counts counts = {};
    for (size_t i = 0; i < WR_COUNT_OF(settings); i++) {
        assert_rerolls_are_local(undercity, settings[i], 0, test_scale_iterations(5), &counts);
    }
    assert_regions_change(counts);
    /* With every loop secret, about one region in seven can renew only its contents. */
    counts = (reroll_counts){};
    assert_rerolls_are_local(undercity, "dead-ends=100% secret-doors=100% doors=100%", 0,
                             test_scale_iterations(10), &counts);
    assert_true(counts.count > 0 && counts.changed_count >= 0.7 * counts.count);
}

static void test_rerolls_are_local_with_every_splitter(void **) {
    reroll_counts counts = {};
    const char *splitter = NULL;
    for (size_t i = 0; (splitter = test_get_splitter_name(i)); i++) {
        char settings[64];
        snprintf(settings, sizeof settings, "split=%s size=50x36", splitter);
        assert_rerolls_are_local(undercity, settings, 0, test_scale_iterations(1), &counts);
        snprintf(settings, sizeof settings, "split=%s theme=none", splitter);
        assert_rerolls_are_local(dungeon, settings, 0, test_scale_iterations(2), &counts);
    }
    assert_regions_change(counts);
}

static void test_wide_and_symmetric_rerolls_are_local(void **) {
    reroll_counts counts = {};
    assert_rerolls_are_local(undercity, "split=growth corridor-width=2", 1048,
                             test_scale_iterations(3), &counts);
    assert_rerolls_are_local(undercity, "split=slice corridor-width=2", 4000107, 1, &counts);
    assert_rerolls_are_local(undercity, "split=bent corridor-width=2", 8000198, 1, &counts);
    assert_rerolls_are_local(undercity, "split=voronoi secret-doors=100%", 27000083, 1, &counts);
    assert_rerolls_are_local(undercity, "corridor-width=3", 0, test_scale_iterations(2), &counts);
    assert_rerolls_are_local(dungeon, "corridor-width=2", 0, test_scale_iterations(4), &counts);
    assert_rerolls_are_local(dungeon, "theme=temple", 0, test_scale_iterations(4), &counts);
    assert_true(2 * counts.changed_count > counts.count);
}

/* Every display, with terrain that crosses the level. */
static const char mixed_recipe[] =
    ":root { --walls: thick; --connect: maze; --roads: 0; }"
    "ruin { display: level; size: 61x44; walls: var(--walls); connect: var(--connect);"
    "  loop-density: 2; roads: var(--roads); crossing: plaza; dead-ends: 50%; doors: 60%;"
    "  secret-doors: 50%; locks: 3; body: parts; terrain: river; }"
    "river { material: lava; form: stream; }"
    "plaza { display: room; size: 8x8; }"
    "parts { display: bsp-tree; iterations-count: 4; min-width: 8; min-height: 8;"
    "  body: choice(plots, plots, street, vault, maze, null); }"
    "street { display: ring; body: plots; }"
    "plots { display: bsp-tree; iterations-count: 3; min-width: 4; min-height: 4; justify: random;"
    "  body: choice(room 4, null 1); }"
    "room { size: random(60%, 100%), random(60%, 100%); shape: choice(plain, ell, round, cave);"
    "  name: choice(\"A\", \"B\", \"C\"); props: crate; }"
    "crate { blocks: yes; count: 2; }"
    "vault { display: stamp; pattern: \"#####\", \"#.o.#\", \"#...+\", \"#####\"; }";

static void test_rerolls_are_local_with_every_display(void **) {
    reroll_counts counts = {};
    for (int i = 0; i < 8; i++) {
        char settings[64];
        snprintf(settings, sizeof settings, "walls=%s connect=%s roads=%d",
                 i & 1 ? "thin" : "thick", i & 2 ? "maze" : "passages", i & 4 ? 2 : 0);
        assert_rerolls_are_local(mixed_recipe, settings, 0, test_scale_iterations(4), &counts);
    }
    assert_regions_change(counts);
}

static void test_graph_room_reroll_changes_only_its_contents(void **) {
    static const char recipe[] =
        "a { display: level; graph: \"gate - hall.b - vault.b\", \"hall - cell.b\"; }"
        "vault { key-in: cell; } .b { --gold: random(0, 1000000); }";
    assert_rerolls_are_local(recipe, "", 0, test_scale_iterations(4), &(reroll_counts){});
    warren_map *maps[] = {generate_with_rerolls(recipe, "", "", 1),
                          generate_with_rerolls(recipe, "", "\"0.1\"", 1)};
    const wr_level *before = wr_get_levels(maps[0]), *after = wr_get_levels(maps[1]);
    int changed_count = 0;
    for (size_t i = 1; i < before->rooms.count; i++) {
        changed_count += before->rooms.items[i].data->items[0].number !=
                         after->rooms.items[i].data->items[0].number;
    }
    assert_int_equal(changed_count, 1);
    warren_map_free(maps[0]);
    warren_map_free(maps[1]);
}

static void test_root_reroll_cancels_earlier_rerolls(void **) {
    warren_map *maps[] = {generate_with_rerolls(dungeon, "theme=none", "\"0.0.1\", \"0\"", 1),
                          generate_with_rerolls(dungeon, "theme=none", "\"0\"", 1)};
    char *texts[] = {test_write_map(maps[0], "text", NULL), test_write_map(maps[1], "text", NULL)};
    assert_string_equal(texts[0], texts[1]);
    for (int i = 0; i < 2; i++) {
        free(texts[i]);
        warren_map_free(maps[i]);
    }
}

static bool try_generate(const void *recipe, warren_error *error) {
    warren_map *map = warren_generate(recipe, "1", error);
    warren_map_free(map);
    return map != NULL;
}

static void test_reroll_allocation_failure(void **) {
    char text[2048];
    snprintf(text, sizeof text, "%s :root { reroll: \"0.0.1\", \"0.0.0.1\"; }", mixed_recipe);
    test_allocation_tracker tracker = {.sample_size = (size_t)test_scale_iterations(100),
                                       .label = "reroll"};
    warren_recipe_options options = {.allocator = test_make_tracking_allocator(&tracker)};
    warren_recipe *recipe = warren_recipe_compile(text, strlen(text), "a.css", &options, NULL);
    test_fail_each_allocation(&tracker, try_generate, recipe);
    warren_recipe_free(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_dungeon_rerolls_are_local),
        cmocka_unit_test(test_undercity_rerolls_are_local),
        cmocka_unit_test(test_rerolls_are_local_with_every_splitter),
        cmocka_unit_test(test_rerolls_are_local_with_every_display),
        cmocka_unit_test(test_wide_and_symmetric_rerolls_are_local),
        cmocka_unit_test(test_graph_room_reroll_changes_only_its_contents),
        cmocka_unit_test(test_root_reroll_cancels_earlier_rerolls),
        cmocka_unit_test(test_reroll_allocation_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
