/* Fuzzes edits, on a level so small that most cells that an input names exist. */
#include <string.h>

#include "fuzz.h"

static const char recipe_text[] =
    "@import \"library/props\";"
    "a { display: level; size: 16x10; doors: 100%; locks: 1; body: b; }"
    "b { display: bsp-tree; leaf-count: 3; body: room; }"
    "room { props: crate, table; }";

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static warren_recipe *recipe;
    warren_error error = {};
    recipe = recipe ? recipe
                    : warren_recipe_compile(recipe_text, strlen(recipe_text), "a.css", NULL, NULL);
    warren_data *edits = fuzz_decode_json(bytes, size, &error);
    warren_map *map = edits ? warren_generate(recipe, "1", &error) : NULL;
    if (map && !warren_map_apply_edits(map, edits, &error)) {
        fuzz_check_error(&error);
    }
    warren_data_free(edits);
    fuzz_check_map(map, size, &error);
    return 0;
}
