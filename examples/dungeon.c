/* Generates a dungeon, prints it, and lists its rooms.
 *
 *     cc dungeon.c $(pkg-config --cflags --libs warren) -o dungeon && ./dungeon "any seed"
 */
#include <stdio.h>

#include <warren/warren.h>

static bool write_to_file(void *file, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size;
}

int main(int argc, char **argv) {
    const warren_setting settings[] = {{"size", "60x24"}, {"loops", "2"}};
    const warren_recipe_options options = {.settings = settings, .setting_count = 2};

    /* Compile once; then each seed is one call. */
    warren_error error;
    warren_recipe *recipe = warren_recipe_builtin("dungeon", &options, &error);
    warren_map *map = recipe ? warren_generate(recipe, argc > 1 ? argv[1] : "1", &error) : NULL;

    bool ok = map && warren_write(map, "text", NULL, (warren_sink){write_to_file, stdout}, &error);
    if (ok) {
        const warren_level *level = warren_map_level_at(map, 0);
        warren_room room;
        for (size_t i = 0; warren_level_room_at(map, level, i, &room); i++) {
            printf("%2u. %s\n", (unsigned)room.number, room.name ? room.name : "");
        }
    } else {
        char text[WARREN_ERROR_TEXT_SIZE];
        fputs(warren_error_format(&error, text), stderr);
    }
    warren_map_free(map);
    warren_recipe_free(recipe);
    return ok ? 0 : 1;
}
