// Prints the built-in maze with seed 1 as text.
#include <cstdio>

#include <warren/warren.h>

static bool write_to_file(void *file, const void *bytes, size_t size) {
    return std::fwrite(bytes, 1, size, static_cast<std::FILE *>(file)) == size;
}

int main() {
    warren_recipe *recipe = warren_recipe_builtin("maze", nullptr, nullptr);
    warren_map *map = recipe ? warren_generate(recipe, "1", nullptr) : nullptr;
    bool ok = map && warren_write(map, "text", nullptr, {write_to_file, stdout}, nullptr);
    warren_map_free(map);
    warren_recipe_free(recipe);
    return ok ? 0 : 1;
}
