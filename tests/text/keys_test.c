/* Tests the text of the built-in recipes: that it is true of its map, and that it varies. */
#include <ctype.h>

#include "base/interner.h"
#include "text/oracle.h"

static const char *const themes[] = {"tomb", "temple", "fortress", "prison",
                                     "mine", "cave",   "sewer",    "laboratory"};

/* Checks `seed_count` maps of `recipe`, which it frees, and adds to `*counts`. */
static void check_maps(warren_recipe *recipe, long seed_count, text_oracle_counts *counts) {
    for (long seed = 1; seed <= test_scale_iterations(seed_count); seed++) {
        warren_map *map = test_generate_map(recipe, seed);
        assert_non_null(warren_map_hook(map));
        text_oracle_check_map(map, counts);
        warren_map_free(map);
    }
    warren_recipe_free(recipe);
}

static void test_notes_are_true_of_their_maps(void **) {
    text_oracle_counts counts = {};
    for (size_t i = 0; i < WR_COUNT_OF(themes); i++) {
        check_maps(test_compile_recipe("dungeon", "theme=%s levels=3", themes[i]), 15, &counts);
    }
    assert_true(counts.unclued_secret_count * 50 <= counts.secret_count);
    check_maps(test_compile_recipe("dungeon", "rooms=6"), 30, &counts);
    check_maps(test_compile_recipe("undercity", ""), 30, &counts);
    check_maps(test_compile_recipe("world", ""), 30, &counts);
    assert_true(counts.furniture_count > 4000 && counts.secret_count > 300);
    assert_true(counts.keyed_prop_count > 1000);
    assert_true(counts.key_count > 200 && counts.goal_count > 30);
}

/* Returns whether `note` mentions anything that a reroll of another room can change. */
static bool mentions_other_room(const char *note) {
    return strstr(note, "room ") != NULL;
}

static void test_notes_stay_true_after_rerolls(void **) {
    static const char *const paths[] = {"\"0.0.0\"", "\"0.0.1\"", "\"0.0.1.0\", \"0.0.0\""};
    text_oracle_counts counts = {};
    long kept_count = 0;
    for (long seed = 0; seed < test_scale_iterations(48); seed++) {
        char text[128];
        snprintf(text, sizeof text, "@import \"dungeon\"; :root { reroll: %s; }", paths[seed % 3]);
        warren_map *before =
            test_compile_and_generate("dungeon", seed, "theme=tomb split=bsp-tree");
        warren_map *after = test_compile_and_generate(text, seed, "theme=tomb split=bsp-tree");
        text_oracle_check_map(after, &counts);
        warren_room old;
        warren_room room;
        for (size_t i = 0; seed % 3 < 2 &&
                           warren_level_room_at(before, warren_map_level_at(before, 0), i, &old) &&
                           warren_level_room_at(after, warren_map_level_at(after, 0), i, &room);
             i++) {
            char path[64];
            warren_region_path(before, old.region, path, sizeof path);
            if (strncmp(path, paths[seed % 3] + 1, strlen("0.0.0")) != 0 &&
                !mentions_other_room(old.note)) {
                assert_string_equal(room.note, old.note);
                kept_count++;
            }
        }
        warren_map_free(after);
        warren_map_free(before);
    }
    assert_true(kept_count > 100 && counts.secret_count > 48);
}

/* Adds `length` bytes of `text` to `set`, and returns their id. Sets `*is_new`. */
static uint32_t add_text(wr_interner *set, wr_arena *arena, const char *text, size_t length,
                         bool *is_new) {
    size_t previous_count = set->list.count;
    uint32_t id = wr_intern_string(set, arena, text, length);
    *is_new = set->list.count > previous_count;
    return id;
}

static void test_no_note_repeats_within_three_levels(void **) {
    warren_recipe *recipe = test_compile_recipe("dungeon", "levels=3");
    for (long seed = 1; seed <= 99; seed++) {
        warren_map *map = test_generate_map(recipe, seed);
        wr_arena arena = wr_make_arena(NULL);
        wr_interner notes = {};
        warren_room room;
        for (size_t level = 0; level < 3; level++) {
            for (size_t i = 0; warren_level_room_at(map, warren_map_level_at(map, level), i, &room);
                 i++) {
                bool is_new = false;
                add_text(&notes, &arena, room.note, strlen(room.note), &is_new);
                assert_true(is_new);
            }
        }
        wr_arena_free(&arena);
        warren_map_free(map);
    }
    warren_recipe_free(recipe);
}

/* Copies the sentence at `*text` to `masked`, without its names, numbers and directions, advances
 * `*text` past it, and returns the length of the copy. */
static size_t mask_sentence(const char **text, char *masked) {
    static const char variable_words[] = " one two three four five six seven eight nine ten eleven "
                                         "twelve north south east west ";
    size_t masked_length = 0;
    for (bool is_first = true, is_last = false; !is_last && **text; is_first = false) {
        char word[64] = " ";
        size_t length = strcspn(*text, " ");
        size_t letter_count = strcspn(*text, " .,;:");
        bool is_name =
            (!is_first && isupper((unsigned char)**text)) || isdigit((unsigned char)**text);
        for (size_t i = 0; i < letter_count; i++) {
            word[1 + i] = (char)tolower((*text)[i]);
        }
        word[1 + letter_count] = ' ';
        if (!is_name && !strstr(variable_words, word)) {
            memcpy(masked + masked_length, word, letter_count + 1);
            masked_length += letter_count + 1;
        }
        is_last = (*text)[length - 1] == '.';
        *text += length + ((*text)[length] == ' ');
    }
    return masked_length;
}

/* The counts over consecutive seeds of one recipe. */
typedef struct variety {
    wr_arena arena;
    wr_interner notes, sentences;
    WR_ARRAY(long) last_seeds; /* By sentence: the latest seed that had it. */
    long note_count, sentence_count, recent_sentence_count;
} variety;

static void count_note(variety *counts, const char *note, long seed) {
    bool is_new = false;
    add_text(&counts->notes, &counts->arena, note, strlen(note), &is_new);
    counts->note_count++;
    while (*note) {
        char masked[1024];
        size_t length = mask_sentence(&note, masked);
        uint32_t id = add_text(&counts->sentences, &counts->arena, masked, length, &is_new);
        assert_true(!is_new || WR_PUSH(&counts->arena, &counts->last_seeds, seed));
        counts->recent_sentence_count += !is_new && seed - counts->last_seeds.items[id] <= 3;
        counts->last_seeds.items[id] = seed;
        counts->sentence_count++;
    }
}

/* Asserts the variety of the notes of seeds 1 to 99 of `name` with `settings`. */
static void assert_variety(const char *name, const char *settings) {
    warren_recipe *recipe = test_compile_recipe(name, "%s", settings);
    variety counts = {.arena = wr_make_arena(NULL)};
    for (long seed = 1; seed <= 99; seed++) {
        warren_map *map = test_generate_map(recipe, seed);
        warren_room room;
        for (size_t i = 0; warren_level_room_at(map, warren_map_level_at(map, 0), i, &room); i++) {
            count_note(&counts, room.note, seed);
        }
        warren_map_free(map);
    }
    double distinct = 100.0 * (double)counts.notes.list.count / (double)counts.note_count;
    double recent = 100.0 * (double)counts.recent_sentence_count / (double)counts.sentence_count;
    print_message("%s %s: %.1f%% of notes distinct, %.1f%% of sentences recent\n", name, settings,
                  distinct, recent);
    assert_true(distinct >= 95 && recent < 10);
    wr_arena_free(&counts.arena);
    warren_recipe_free(recipe);
}

static void test_notes_and_sentences_vary_between_seeds(void **) {
    assert_variety("dungeon", "");
    assert_variety("undercity", "");
    for (size_t i = 0; i < WR_COUNT_OF(themes); i++) {
        char settings[32];
        snprintf(settings, sizeof settings, "theme=%s", themes[i]);
        assert_variety("dungeon", settings);
    }
}

/* Asserts that the exit `line` of a key, which names a street, leads from `room` onto it. */
static void assert_exit_reaches_street(const warren_level *level, warren_box room,
                                       const char *line) {
    warren_street street;
    bool is_found = false;
    for (size_t i = 0; warren_level_street_at(level, i, &street); i++) {
        warren_box box = street.bounds;
        bool is_beside = strstr(line, "North:")   ? box.top < room.bottom && box.bottom >= room.top
                         : strstr(line, "South:") ? box.bottom > room.top && box.top <= room.bottom
                         : strstr(line, "West:")  ? box.left < room.right && box.right >= room.left
                                                  : box.right > room.left && box.left <= room.right;
        is_found |= strstr(line, street.name) && is_beside;
    }
    assert_true(is_found);
}

static void test_undercity_key_names_its_streets(void **) {
    long exit_count = 0;
    for (long seed = 1; seed <= 6; seed++) {
        warren_map *map = test_compile_and_generate("undercity", seed, "");
        const warren_level *level = warren_map_level_at(map, 0);
        char *key = test_write_map(map, "md", NULL);
        char *picture = test_write_map(map, "svg", NULL);
        warren_street street;
        for (size_t i = 0; warren_level_street_at(level, i, &street); i++) {
            assert_contains(picture, strrchr(street.name, ' '));
        }
        assert_null(strstr(key, " more\n"));
        warren_room room = {};
        for (char *line = strtok(key, "\n"); line; line = strtok(NULL, "\n")) {
            const char *target = strstr(line, " to ");
            if (strncmp(line, "## ", 3) == 0) {
                assert_true(
                    warren_level_room_at(map, level, strtoul(line + 3, NULL, 10) - 1, &room));
            } else if (line[0] == ' ' && target && isupper((unsigned char)target[4])) {
                assert_exit_reaches_street(level, room.bounds, line);
                exit_count++;
            }
        }
        free(picture);
        free(key);
        warren_map_free(map);
    }
    assert_true(exit_count > 60);
}

static void test_theme_none_has_no_text(void **) {
    warren_map *map = test_compile_and_generate("dungeon", 1, "theme=none");
    const char *pass = NULL;
    for (size_t i = 0; (pass = warren_map_pass_at(map, i)); i++) {
        assert_string_not_equal(pass, "text");
    }
    assert_null(warren_map_hook(map));
    assert_null(warren_level_wandering_at(warren_map_level_at(map, 0), 0));
    warren_map_free(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_notes_are_true_of_their_maps),
        cmocka_unit_test(test_notes_stay_true_after_rerolls),
        cmocka_unit_test(test_no_note_repeats_within_three_levels),
        cmocka_unit_test(test_notes_and_sentences_vary_between_seeds),
        cmocka_unit_test(test_undercity_key_names_its_streets),
        cmocka_unit_test(test_theme_none_has_no_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
