/* Saves a dungeon to the path given as the only argument, using warren-io. */
#include <warren/io.h>

int main(int argc, char **argv) {
    warren_recipe *recipe = warren_io_open_recipe("dungeon", NULL, NULL);
    warren_map *map = warren_generate(recipe, "1", NULL);
    bool ok = map && argc == 2 && warren_io_save(map, argv[1], NULL, NULL, NULL);
    warren_map_free(map);
    warren_recipe_free(recipe);
    return ok ? 0 : 1;
}
