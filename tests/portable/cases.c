#include "cases.h"

#include <string.h>

static const uint64_t FNV_OFFSET_BASIS = 0xcbf29ce484222325U;
static const uint64_t FNV_PRIME = 0x100000001b3U;

#define WITH_EACH_SPLITTER(recipe, ...)                                                            \
    {recipe, {{"split", "bsp-tree"}, __VA_ARGS__}}, {recipe, {{"split", "slice"}, __VA_ARGS__}},   \
        {recipe, {{"split", "bent"}, __VA_ARGS__}}, {recipe, {{"split", "growth"}, __VA_ARGS__}},  \
        {recipe, {{"split", "whirl"}, __VA_ARGS__}}, {recipe, {{"split", "grid"}, __VA_ARGS__}},   \
        {recipe, {{"split", "offgrid"}, __VA_ARGS__}}, {                                           \
        recipe, {                                                                                  \
            {"split", "voronoi"}, __VA_ARGS__                                                      \
        }                                                                                          \
    }

static const map_case cases[] = {
    WITH_EACH_SPLITTER("maze", {"size", "13x9"}, {"solution", "yes"}),
    WITH_EACH_SPLITTER("dungeon", {"size", "41x30"}),
    WITH_EACH_SPLITTER("partition", {"boundary", "island"}, {"iterations", "4"}),
    {"maze", {{"split", "none"}, {"size", "140x20"}, {"loops", "3"}}},
    {"maze", {{"from", "sketch"}}},
    {"maze", {{"lattice", "hex"}, {"size", "13x9"}, {"loops", "3"}}},
    {"maze", {{"lattice", "polar"}, {"size", "13x9"}, {"solution", "yes"}}},
    {"maze", {{"lattice", "triangle"}, {"size", "13x9"}, {"algorithm", "backtracker"}}},
    {"maze", {{"lattice", "growth"}, {"size", "7x5"}, {"algorithm", "wilson"}}},
    {"dungeon", {{"from", "sketch"}}},
    {"dungeon", {{"size", "30x24"}, {"levels", "2"}, {"highlight-loops", "yes"}}},
    {"undercity", {{"size", "24x18"}, {"levels", "2"}}},
    {"undercity", {{"from", "sketch"}}},
    {"world", {{"size", "12x10"}, {"tiers", "20"}, {"at", "1000000,77"}, {"window", "2x1"}}},
    {"building", {{"type", "inn"}}},
    {"building", {{"type", "keep"}}},
    {"town", {{"size", "300x260"}}},
    {"town", {{"boundary", "island"}, {"split", "bent"}}},
    {"treemap", {{"data", "table"}}},
    {"treemap", {{"data", "table"}, {"split", "slice"}, {"boundary", "island"}}},
    {"village", {{"size", "200x200"}}},
    {"village", {{"size", "200x200"}, {"split", "voronoi"}, {"projection", "oblique"}}},
};

const map_case *get_map_case(size_t index) {
    return index < sizeof cases / sizeof *cases ? &cases[index] : NULL;
}

static void add_text(warren_data *data, const char *key, const char *text) {
    warren_data_add_text(data, key, text, strlen(text));
}

/* Adds a concave GeoJSON polygon a few hundred metres wide, in longitude and latitude. */
static void add_island(warren_data *data) {
    static const double ring[][2] = {{13.400, 52.500},  {13.405, 52.5002}, {13.4046, 52.503},
                                     {13.403, 52.5021}, {13.4005, 52.503}, {13.400, 52.500}};
    warren_data_open_object(data, NULL);
    add_text(data, "type", "Polygon");
    warren_data_open_array(data, "coordinates");
    warren_data_open_array(data, NULL);
    for (size_t i = 0; i < sizeof ring / sizeof *ring; i++) {
        warren_data_open_array(data, NULL);
        warren_data_add_number(data, NULL, ring[i][0]);
        warren_data_add_number(data, NULL, ring[i][1]);
        warren_data_close(data);
    }
    for (int i = 0; i < 3; i++) {
        warren_data_close(data);
    }
}

static void add_table(warren_data *data) {
    static const char *const rows[][2] = {{"path", "size"},     {"src/a.c", "61.5"},
                                          {"src/b.c", "23"},    {"src/io/c.c", "23"},
                                          {"docs/é<.md", "40"}, {"empty", "0"}};
    warren_data_open_array(data, NULL);
    for (uint32_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        warren_data_set_line(data, i + 1);
        warren_data_open_array(data, NULL);
        add_text(data, NULL, rows[i][0]);
        add_text(data, NULL, rows[i][1]);
        warren_data_close(data);
    }
    warren_data_close(data);
}

/* A loader callback that supplies one fixed boundary, table or sketch, whatever the file name. */
static bool load_fixture(void *user, const warren_file_request *request, warren_data *data,
                         warren_error *error) {
    (void)user;
    (void)error;
    if (request->kind == WARREN_FILE_JSON) {
        add_island(data);
    } else if (request->kind == WARREN_FILE_TABLE) {
        add_table(data);
    } else {
        add_text(data, NULL,
                 "#######################\n"
                 "#?????????????????????#\n"
                 "#?#####???????????????#\n"
                 "#?#...+?????????...???#\n"
                 "#?#####?????????.<.???#\n"
                 "#???????????????...???#\n"
                 "#?????????????????????#\n"
                 "#?????????????????????#\n"
                 "#######################\n");
    }
    return true;
}

warren_recipe *compile_case(const map_case *test_case, const warren_allocator *allocator,
                            warren_error *error) {
    warren_recipe_options options = {.settings = test_case->settings,
                                     .loader = {load_fixture, NULL}};
    while (test_case->settings[options.setting_count].name) {
        options.setting_count++;
    }
    if (allocator) {
        options.allocator = *allocator;
    }
    return warren_recipe_builtin(test_case->recipe, &options, error);
}

bool is_core_format(const warren_format *format, const warren_map *map) {
    return !format->needs_host && format->map_kinds >> warren_map_get_kind(map) & 1;
}

static bool update_hash(void *user, const void *bytes, size_t size) {
    uint64_t hash = *(uint64_t *)user;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * FNV_PRIME;
    }
    *(uint64_t *)user = hash;
    return true;
}

bool hash_format(const warren_map *map, const warren_format *format, warren_view view,
                 uint64_t *hash, warren_error *error) {
    warren_write_options options = {.view = view, .picture = "png", .picture_size = 3};
    options.level = format->holds_one_level ? warren_map_level_count(map) : 0;
    return warren_write(map, format->name, &options, (warren_sink){update_hash, hash}, error);
}

bool hash_map(const warren_map *map, uint64_t *hash, warren_error *error) {
    *hash = FNV_OFFSET_BASIS;
    const warren_format *format = NULL;
    for (size_t i = 0; (format = warren_format_at(i)); i++) {
        if (is_core_format(format, map) &&
            !(hash_format(map, format, WARREN_VIEW_GM, hash, error) &&
              hash_format(map, format, WARREN_VIEW_PLAYER, hash, error))) {
            return false;
        }
    }
    return true;
}

bool hash_pixels(const warren_map *map, uint64_t *hash, warren_error *error) {
    enum { WIDTH = 203, HEIGHT = 151 };
    static uint32_t words[WIDTH * HEIGHT];
    bool is_scene = warren_map_get_kind(map) == WARREN_MAP_SCENE;
    warren_drawing *drawing = warren_drawing_create(
        map, is_scene ? WARREN_MEDIUM_PIXELS : WARREN_MEDIUM_VECTOR, NULL, error);
    if (!drawing) {
        return false;
    }
    const warren_sheet *sheet = warren_drawing_sheet(drawing);
    double x = sheet->width / 2, y = sheet->height / 2;
    warren_raster raster = {words, WIDTH, HEIGHT, {x - WIDTH, y - HEIGHT, x + WIDTH, y + HEIGHT}};
    bool ok = warren_drawing_paint(drawing, &raster, NULL, error);
    update_hash(hash, words, sizeof words);
    update_hash(hash, sheet->image.pixels, 4 * (size_t)sheet->image.width * sheet->image.height);
    warren_drawing_free(drawing);
    return ok;
}
