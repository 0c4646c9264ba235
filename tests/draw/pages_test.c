/* Tests the pages of a printed map: the key's layout, and the sheets of a battle map. */
#include <stdio.h>

#include <warren/drawing.h>

#include "kinds/level/level.h"
#include "render/battle_map.h"
#include "render/drawing.h"
#include "render/font.h"
#include "support/allocator.h"
#include "support/test.h"

constexpr size_t MAX_TEXT_COUNT = 1024;
constexpr double POINTS_PER_CELL = 72;

/* What one page has, in points. */
typedef struct page_record {
    wr_box text_boxes[MAX_TEXT_COUNT]; /* Of all text that is not on the map. */
    size_t text_count;
    char text[1 << 15]; /* Every text, each followed by a space. */
    char layer[64];
    wr_box floor_box, clip_box;
} page_record;

static bool record_layer(void *user, const char *name) {
    page_record *page = user;
    snprintf(page->layer, sizeof page->layer, "%s", name);
    return true;
}

static bool record_path(void *user, const warren_path_mark *path) {
    page_record *page = user;
    for (size_t i = 0; strcmp(page->layer, "floor") == 0 && i < path->point_count; i++) {
        page->floor_box = wr_extend_box(page->floor_box, path->points[i]);
    }
    return true;
}

static bool record_text(void *user, const warren_text_mark *mark) {
    page_record *page = user;
    size_t length = strlen(page->text);
    snprintf(page->text + length, sizeof page->text - length, "%s ", mark->text);
    if (strstr("heading title key legend", page->layer)) {
        double width = wr_measure_string_width(mark->text, mark->font);
        double left = mark->at.x - warren_anchor_share(mark->anchor) * width;
        if (page->text_count >= MAX_TEXT_COUNT) {
            return false;
        }
        page->text_boxes[page->text_count++] =
            (wr_box){left, mark->at.y - 0.7 * mark->font.size, left + width,
                     mark->at.y + 0.2 * mark->font.size};
    }
    return true;
}

static bool record_clip(void *user, const warren_box *box) {
    page_record *page = user;
    page->clip_box = box ? *box : page->clip_box;
    return true;
}

/* Returns the record of the page of `drawing` at `index`, valid until the next call. */
static const page_record *record_page(const warren_drawing *drawing, size_t index) {
    static page_record page;
    page = (page_record){.floor_box = WR_EMPTY_BOX};
    warren_canvas canvas = {record_path, record_text, NULL, record_layer, record_clip, &page};
    assert_true(warren_drawing_play(drawing, index, NULL, &canvas, NULL));
    return &page;
}

static warren_drawing *create_document(const warren_map *map, warren_write_options options) {
    warren_error error;
    warren_drawing *drawing = warren_drawing_create(map, WARREN_MEDIUM_PAPER, &options, &error);
    if (!drawing) {
        fail_msg("%s", error.message);
    }
    return drawing;
}

/* Asserts that each text of `page` is within the margins of `sheet`, and overlaps neither another
 * text nor the floor. */
static void assert_no_overlap(const page_record *page, const warren_sheet *sheet) {
    for (size_t i = 0; i < page->text_count; i++) {
        wr_box box = page->text_boxes[i];
        assert_true(box.left >= 22 && box.right <= sheet->width - 22);
        assert_true(box.top >= 22 && box.bottom <= sheet->height - 22);
        assert_false(wr_do_boxes_intersect(box, page->floor_box));
        for (size_t j = 0; j < i; j++) {
            assert_false(wr_do_boxes_intersect(box, page->text_boxes[j]));
        }
    }
}

/* Asserts that `text` has the premise of `map`, and the notes and the table of its first level. */
static void assert_has_story(const char *text, const warren_map *map) {
    const wr_level *level = wr_get_levels(map);
    assert_contains(text, map->hook ? map->hook : "");
    for (size_t i = 0; i < level->rooms.count; i++) {
        const wr_room *room = &level->rooms.items[i];
        assert_contains(text, room->name);
        assert_contains(text, room->note ? room->note : "");
    }
    for (size_t i = 0; i < level->wandering.count; i++) {
        assert_contains(text, level->wandering.items[i]);
    }
}

static void test_twelve_rooms_take_one_page(void **) {
    for (long seed = 0; seed < test_scale_iterations(24); seed++) {
        warren_map *map =
            test_compile_and_generate("dungeon", seed, "rooms=%ld", 12 - seed % 3 * 4);
        warren_drawing *drawing =
            create_document(map, (warren_write_options){.paper = seed % 2 ? "letter" : "a4"});
        const warren_sheet *sheet = warren_drawing_sheet(drawing);
        assert_int_equal(sheet->page_count, 1);
        const page_record *page = record_page(drawing, 0);
        assert_true(page->floor_box.right - page->floor_box.left > 100);
        assert_no_overlap(page, sheet);
        assert_has_story(page->text, map);
        warren_drawing_free(drawing);
        warren_map_free(map);
    }
}

static void test_long_key_continues_on_later_pages(void **) {
    static char text[1 << 17];
    warren_map *map = test_compile_and_generate("dungeon", 1, "rooms=70");
    warren_drawing *drawing = create_document(map, (warren_write_options){});
    const warren_sheet *sheet = warren_drawing_sheet(drawing);
    assert_true(sheet->page_count > 2);
    for (size_t i = 0; i < sheet->page_count; i++) {
        const page_record *page = record_page(drawing, i);
        assert_true(page->text_count > 2);
        assert_no_overlap(page, sheet);
        size_t length = strlen(text);
        snprintf(text + length, sizeof text - length, "%s", page->text);
    }
    assert_has_story(text, map);
    warren_drawing_free(drawing);
    warren_map_free(map);
}

/* Returns the number of sheets of `battle_map` that have the cell (`x`, `y`). */
static size_t count_sheets_at(const wr_battle_map *battle_map, int32_t x, int32_t y) {
    size_t sheet_count = 0;
    for (size_t i = 0; i < battle_map->sheets.count; i++) {
        wr_rect rect = battle_map->sheets.items[i].rect;
        sheet_count += x >= rect.left && x < rect.right && y >= rect.top && y < rect.bottom;
    }
    return sheet_count;
}

static bool has_floor_in_rect(const wr_level *level, wr_rect rect) {
    bool has_floor = false;
    for (int32_t y = rect.top; y < rect.bottom; y++) {
        for (int32_t x = rect.left; x < rect.right; x++) {
            has_floor |= wr_level_is_floor(level, x, y);
        }
    }
    return has_floor;
}

static void test_battle_sheets_cover_floor_once_and_none_is_blank(void **) {
    for (long seed = 0; seed < test_scale_iterations(8); seed++) {
        warren_map *map = test_compile_and_generate("dungeon", seed, "rooms=9");
        warren_write_options options = {.paper = seed % 2 ? "letter" : "a4", .battle_map = true};
        warren_drawing *drawing = create_document(map, options);
        const wr_level *level = wr_get_levels(map);
        wr_battle_map battle_map = {drawing->drawables};
        assert_true(
            wr_lay_out_battle_map(&battle_map, map, NULL, wr_find_paper_size(options.paper, NULL)));
        assert_int_equal(warren_drawing_sheet(drawing)->page_count, battle_map.sheets.count + 1);
        assert_contains(record_page(drawing, 0)->text, "Overview");
        for (size_t i = 0; i < battle_map.sheets.count; i++) {
            assert_true(has_floor_in_rect(level, battle_map.sheets.items[i].rect));
            const page_record *page = record_page(drawing, i + 1);
            assert_true(wr_do_boxes_intersect(page->floor_box, page->clip_box));
        }
        for (int32_t y = 0; y < level->height; y++) {
            for (int32_t x = 0; x < level->width; x++) {
                assert_true(!wr_level_is_floor(level, x, y) ||
                            count_sheets_at(&battle_map, x, y) == 1);
            }
        }
        warren_drawing_free(drawing);
        warren_map_free(map);
    }
}

static const char quest_recipe[] =
    "quest { display: level; walls: thick; connect: passages; graph: 'gate - hall - crypt'; }"
    "gate { role: entrance; size: 4x4; } hall { size: 9x4; } crypt { secret: yes; size: 3x3; }";

static void test_chosen_rooms_get_their_own_sheets(void **) {
    warren_map *map = test_compile_and_generate(quest_recipe, 1, "");
    warren_drawing *drawing =
        create_document(map, (warren_write_options){.battle_rooms = "3, 1-1,3"});
    assert_int_equal(warren_drawing_sheet(drawing)->page_count, 3);
    assert_contains(record_page(drawing, 1)->text, "room 3,");
    const page_record *page = record_page(drawing, 2);
    assert_contains(page->text, "room 1,");
    assert_true(wr_get_box_depth(page->clip_box) < 8 * POINTS_PER_CELL);
    warren_drawing_free(drawing);

    drawing = create_document(
        map, (warren_write_options){.view = WARREN_VIEW_PLAYER, .battle_rooms = "1"});
    assert_int_equal(warren_drawing_sheet(drawing)->page_count, 2);
    assert_null(strstr(record_page(drawing, 1)->text, "room"));
    warren_drawing_free(drawing);
    warren_map_free(map);
}

static void test_invalid_battle_rooms_name_their_cause(void **) {
    static const char *const rows[][2] = {
        {"", "got ''"},       {"0", "got '0'"},         {"1,", "got '1,'"},
        {"2-1", "ascending"}, {"1;2", "got '1;2'"},     {"99999999999", "room numbers"},
        {"4", "no room 4"},   {"1-99999999", "secret"}, {"3", "room 3 of level 1 is secret"}};
    warren_map *map = test_compile_and_generate(quest_recipe, 1, "");
    for (size_t i = 0; i < WR_COUNT_OF(rows); i++) {
        warren_write_options options = {.view = WARREN_VIEW_PLAYER, .battle_rooms = rows[i][0]};
        warren_error error;
        assert_null(warren_drawing_create(map, WARREN_MEDIUM_PAPER, &options, &error));
        assert_int_equal(error.status, WARREN_ERROR_USAGE);
        assert_contains(error.message, rows[i][1]);
    }
    warren_map_free(map);
}

static bool try_create_documents(const void *map, warren_error *error) {
    warren_drawing *page = warren_drawing_create(map, WARREN_MEDIUM_PAPER, NULL, error);
    warren_drawing *sheets =
        page ? warren_drawing_create(map, WARREN_MEDIUM_PAPER,
                                     &(warren_write_options){.battle_rooms = "1-3"}, error)
             : NULL;
    bool ok = sheets != NULL;
    warren_drawing_free(page);
    warren_drawing_free(sheets);
    return ok;
}

static void test_page_layout_allocation_failure(void **) {
    test_allocation_tracker tracker = {.label = "pages"};
    warren_recipe_options options = {&(warren_setting){"rooms", "5"}, 1,
                                     .allocator = test_make_tracking_allocator(&tracker)};
    warren_recipe *recipe = warren_recipe_builtin("dungeon", &options, NULL);
    warren_map *map = test_generate_map(recipe, 1);
    test_fail_each_allocation(&tracker, try_create_documents, map);
    warren_map_free(map);
    warren_recipe_free(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_twelve_rooms_take_one_page),
        cmocka_unit_test(test_long_key_continues_on_later_pages),
        cmocka_unit_test(test_battle_sheets_cover_floor_once_and_none_is_blank),
        cmocka_unit_test(test_chosen_rooms_get_their_own_sheets),
        cmocka_unit_test(test_invalid_battle_rooms_name_their_cause),
        cmocka_unit_test(test_page_layout_allocation_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
