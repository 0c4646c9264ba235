/* The public function that edits a map, and the lookup of props in the built-in library. */
#include <stdio.h>
#include <string.h>

#include <warren/edit.h>
#include <warren/recipe.h>

#include "kinds/level/edit/edits.h"

/* A wr_prop_generator. The room is large enough for any prop of the library. */
[[nodiscard]] static warren_map *
generate_library_prop(const char *kind, const warren_allocator *allocator, warren_error *error) {
    static const char format[] = "@import \"library/props\";"
                                 "sample { display: level; size: 15; stairs: no; body: room; }"
                                 "room { props: %s.center.one; }"
                                 "room * { props: none; }";
    char text[sizeof format + WR_MAX_PROP_KIND_LENGTH];
    snprintf(text, sizeof text, format, kind);
    warren_recipe *recipe = warren_recipe_compile(
        text, strlen(text), NULL, &(warren_recipe_options){.allocator = *allocator}, error);
    warren_map *map = recipe ? warren_generate(recipe, "", error) : NULL;
    warren_recipe_free(recipe);
    return map;
}

bool warren_map_apply_edits(warren_map *map, const warren_data *edits, warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    return wr_error_end(error, wr_apply_edits(map, edits, generate_library_prop, error));
}
