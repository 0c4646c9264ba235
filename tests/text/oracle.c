#include "text/oracle.h"

#include <ctype.h>

/* The nouns that a reader expects to find drawn. */
static const char *const drawn_nouns[] = {
    "alembic",     "altar",    "anvil",    "armour",    "ballista", "banner",  "barrel",
    "bed",         "bedroll",  "bell",     "bench",     "boat",     "bones",   "bookcase",
    "boulder",     "brazier",  "bunk",     "cage",      "campfire", "candles", "cart",
    "cask",        "cauldron", "chair",    "chasm",     "chest",    "coffin",  "coil",
    "counter",     "crate",    "crystals", "dais",      "desk",     "dummy",   "font",
    "fountain",    "furnace",  "gears",    "gong",      "grate",    "grave",   "grindstone",
    "hearth",      "hoard",    "idol",     "ladder",    "lava",     "lectern", "litter",
    "loom",        "mirror",   "mosaic",   "mushrooms", "nest",     "niche",   "obelisk",
    "ore",         "orrery",   "oven",     "pedestal",  "pew",      "pipe",    "pit",
    "planter",     "pump",     "rack",     "rails",     "refuse",   "rubble",  "sacks",
    "sarcophagus", "sewage",   "shackles", "shaft",     "shelf",    "skulls",  "slab",
    "stalagmite",  "statue",   "stocks",   "stool",     "straw",    "table",   "target",
    "telescope",   "tent",     "throne",   "timber",    "tools",    "totem",   "trough",
    "tub",         "urn",      "valve",    "vat",       "wardrobe", "water",   "web",
    "well",        "winch",    "workbench"};

/* The props that a room has if and only if its note has their phrase. */
static const struct {
    const char *kind, *phrase;
} keyed_props[] = {{"tripwire", "tripwire"},
                   {"pressure-plate", "pressure plate"},
                   {"pitfall", "pitfall"},
                   {"blade", "blade"},
                   {"darts", "darts"},
                   {"jaws", "jaws"},
                   {"deadfall", "deadfall"},
                   {"rune", "rune"},
                   {"gas-vent", "vent"},
                   {"body", "body of"},
                   {"footprints", "Footprints show"}};

/* Parts of the phrases that refer to the cell of a `treasure` marker. */
static const char *const marker_phrases[] = {"a foot down", "false patch", "hole in the floor",
                                             "crack overhead"};

static const struct {
    const char *name;
    warren_cell step;
} headings[] = {{"west", {-1, 0}}, {"north", {0, -1}}, {"east", {1, 0}}, {"south", {0, 1}}};

typedef struct room_context {
    const warren_map *map;
    const warren_level *level;
    const warren_graph *graph;
    uint32_t index;
    const char *note;
} room_context;

static void assert_statement(const room_context *room, bool holds, const char *subject) {
    if (!holds) {
        fail_msg("seed %s, room %u is wrong about '%s': %s", warren_map_seed(room->map),
                 (unsigned)room->index + 1, subject, room->note);
    }
}

/* Returns whether `text` has `noun`, or its plural in -s, as a whole word. */
static bool has_noun(const char *text, const char *noun) {
    for (const char *found = text; (found = strstr(found, noun)); found++) {
        const char *end = found + strlen(noun);
        end += *end == 's';
        if ((found == text || !isalpha((unsigned char)found[-1])) &&
            !isalpha((unsigned char)*end)) {
            return true;
        }
    }
    return false;
}

/* Returns whether the room has a prop or a terrain cell whose kind includes `noun`. */
static bool has_object(const room_context *room, const char *noun) {
    warren_prop prop;
    for (size_t i = 0; warren_level_prop_at(room->level, i, &prop); i++) {
        if (has_noun(prop.kind, noun) &&
            warren_level_room_has_cell(room->level, room->index, prop.cell)) {
            return true;
        }
    }
    warren_terrain terrain;
    warren_cell cell;
    for (size_t i = 0; warren_level_terrain_at(room->level, i, &terrain); i++) {
        for (size_t j = 0; strcmp(terrain.kind, noun) == 0 &&
                           warren_level_terrain_cell_at(room->level, i, j, &cell);
             j++) {
            if (warren_level_room_has_cell(room->level, room->index, cell)) {
                return true;
            }
        }
    }
    return false;
}

/* Returns whether `door` is in the wall of room `number` that `wall` starts with. */
static bool is_door_in_wall(const warren_level *level, const warren_door *door, long number,
                            const char *wall) {
    size_t heading = 0;
    while (strncmp(wall, headings[heading].name, strlen(headings[heading].name)) != 0) {
        assert_true(++heading < WR_COUNT_OF(headings));
    }
    /* A door in a thin wall is on the west or north edge of its cell. */
    int32_t distance = warren_level_describe(level).is_thick || heading >= WARREN_EAST;
    warren_cell inside = {door->cell.x - distance * headings[heading].step.x,
                          door->cell.y - distance * headings[heading].step.y};
    return heading % 2 == door->side &&
           warren_level_room_has_cell(level, (size_t)number - 1, inside);
}

/* Returns the number after the first "room " in `text`. */
static long read_room_number(const char *text) {
    return strtol(strstr(text, "room ") + strlen("room "), NULL, 10);
}

/* Returns whether the level has a door of `kind` and `lock` where `phrase`, such as "east wall of
 * room 4", says. */
static bool has_door(const warren_level *level, warren_door_kind kind, uint32_t lock,
                     const char *phrase) {
    warren_door door;
    for (size_t i = 0; warren_level_door_at(level, i, &door); i++) {
        if (door.kind == kind && door.lock == lock &&
            is_door_in_wall(level, &door, read_room_number(phrase), phrase)) {
            return true;
        }
    }
    return false;
}

/* Returns whether the room has a key to the door that `phrase` locates. */
static bool has_key(const room_context *room, const char *phrase) {
    warren_feature feature;
    for (size_t i = 0; warren_level_feature_at(room->level, i, &feature); i++) {
        if (feature.kind == WARREN_KEY &&
            warren_level_room_has_cell(room->level, room->index, feature.cell) &&
            has_door(room->level, WARREN_DOOR_LOCKED, feature.lock, phrase)) {
            return true;
        }
    }
    return false;
}

static uint32_t get_roles(const room_context *room, size_t index) {
    warren_space space;
    assert_true(warren_graph_space_at(room->graph, index, &space));
    return space.roles;
}

/* Returns the position after `prefix` in `text`, or NULL. */
static const char *find_after(const char *text, const char *prefix) {
    const char *found = strstr(text, prefix);
    return found ? found + strlen(prefix) : NULL;
}

static void check_grammar(const room_context *room) {
    static const char *const defects[] = {
        "  ",   " ,",   " .",   " ;",      "..",       ",.",    "{",     "[",     "|",    " a a",
        " a e", " a i", " a o", " the a ", "the the ", ". A a", ". A e", ". A i", ". A o"};
    const char *note = room->note;
    for (size_t i = 0; i < WR_COUNT_OF(defects); i++) {
        assert_statement(room, !strstr(note, defects[i]), defects[i]);
    }
    assert_statement(room, isupper((unsigned char)note[0]) && note[strlen(note) - 1] == '.',
                     "its capital or full stop");
}

static void check_room(const room_context *room, text_oracle_counts *counts) {
    check_grammar(room);
    for (size_t i = 0; i < WR_COUNT_OF(drawn_nouns); i++) {
        if (has_noun(room->note, drawn_nouns[i])) {
            assert_statement(room, has_object(room, drawn_nouns[i]), drawn_nouns[i]);
            counts->furniture_count++;
        }
    }
    for (size_t i = 0; i < WR_COUNT_OF(keyed_props); i++) {
        bool is_drawn = has_object(room, keyed_props[i].kind);
        assert_statement(room, has_noun(room->note, keyed_props[i].phrase) == is_drawn,
                         keyed_props[i].kind);
        counts->keyed_prop_count += is_drawn;
    }
    for (size_t i = 0; i < WR_COUNT_OF(marker_phrases); i++) {
        assert_statement(room,
                         !strstr(room->note, marker_phrases[i]) || has_object(room, "treasure"),
                         marker_phrases[i]);
    }
    const char *phrase = find_after(room->note, "secret door in the ");
    if (phrase) {
        assert_statement(room, has_door(room->level, WARREN_DOOR_SECRET, 0, phrase), phrase);
        counts->secret_count++;
    }
    if ((phrase = find_after(room->note, "The key to the "))) {
        assert_statement(room, has_key(room, phrase), phrase);
        counts->key_count++;
    }
    if ((phrase = strstr(room->note, " is in room "))) {
        assert_statement(
            room, get_roles(room, (size_t)read_room_number(phrase) - 1) & WARREN_ROLE_GOAL, phrase);
        counts->goal_count++;
    }
}

void text_oracle_check_map(const warren_map *map, text_oracle_counts *counts) {
    const warren_level *level = NULL;
    for (size_t i = 0; (level = warren_map_level_at(map, i)); i++) {
        warren_graph *graph = warren_graph_create(map, level, NULL);
        long excess_count = 0;
        warren_room room;
        for (uint32_t index = 0; warren_level_room_at(map, level, index, &room); index++) {
            assert_non_null(room.name);
            assert_non_null(room.note);
            check_room(&(room_context){map, level, graph, index, room.note}, counts);
            excess_count -= strstr(room.note, "secret door") != NULL;
        }
        warren_door door;
        for (size_t index = 0; warren_level_door_at(level, index, &door); index++) {
            excess_count += door.kind == WARREN_DOOR_SECRET;
        }
        assert_true(excess_count >= 0);
        counts->unclued_secret_count += excess_count;
        warren_graph_free(graph);
    }
}
