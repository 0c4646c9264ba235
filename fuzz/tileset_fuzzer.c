/* Fuzzes the loaders of Tiled tilesets, and the Tiled writers with every tileset that loads. */
#include <stdio.h>
#include <stdlib.h>

#include <warren/io.h>

#include "fuzz.h"

static warren_tileset *load_json_tileset(const uint8_t *bytes, size_t size, warren_error *error) {
    warren_data *data = fuzz_decode_json(bytes, size, error);
    warren_tileset *tileset = data ? warren_tileset_open(data, NULL, error) : NULL;
    warren_data_free(data);
    return tileset;
}

/* XML is read only from a path, so `bytes` go through a temporary file. */
static warren_tileset *load_xml_tileset(const uint8_t *bytes, size_t size, warren_error *error) {
    FILE *file = tmpfile();
    if (!file || fwrite(bytes, 1, size, file) != size || fseek(file, 0, SEEK_SET) != 0) {
        abort();
    }
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    warren_tileset *tileset = warren_io_open_tileset(path, error);
    fclose(file);
    return tileset;
}

static bool discard_bytes(void *, const void *, size_t) {
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static warren_map *map;
    if (!map) {
        const warren_setting settings[] = {{"theme", "none"}, {"size", "20x12"}};
        warren_recipe *recipe =
            warren_recipe_builtin("dungeon", &(warren_recipe_options){settings, 2}, NULL);
        map = warren_generate(recipe, "1", NULL);
        warren_recipe_free(recipe);
    }
    warren_error error;
    warren_tileset *tileset = size > 0 && bytes[0] == '<' ? load_xml_tileset(bytes, size, &error)
                                                          : load_json_tileset(bytes, size, &error);
    if (!tileset ||
        !warren_write(map, size % 2 ? "tmx" : "tmj", &(warren_write_options){.tileset = tileset},
                      (warren_sink){discard_bytes, NULL}, &error)) {
        fuzz_check_error(&error);
    }
    warren_tileset_free(tileset);
    return 0;
}
