/* Generates, describes and writes maps. */
#include <warren/stats.h>

#include "glue.h"
#include "value.h"

/* Runs the first `pass_count` passes, or all of them if it is negative. */
EXPORT(warren_map *, js_generate, const warren_recipe *recipe, const char *seed,
       int32_t pass_count) {
    return pass_count < 0 ? warren_generate(recipe, seed, &js_error)
                          : warren_generate_until(recipe, seed, (size_t)pass_count, &js_error);
}

EXPORT(warren_map *, js_generate_requiring, const warren_recipe *recipe, const char *seed,
       const char *conditions, uint32_t tries) {
    return warren_generate_requiring(recipe, seed, conditions, tries, &js_error);
}

/* Builds an object with the map's statistics. */
EXPORT(bool, js_describe_stats, const warren_map *map) {
    warren_stat stats[WARREN_MAX_STAT_COUNT];
    size_t count = warren_map_list_stats(map, stats, &js_error);
    if (count == 0) {
        return false;
    }
    js_open_object(NULL);
    for (size_t i = 0; i < count; i++) {
        js_add_number(stats[i].name, stats[i].value);
    }
    js_close();
    return true;
}

/* Builds an object with the map's kind, seed, hooks, bounds and pass names. */
EXPORT(bool, js_describe_map, const warren_map *map) {
    js_open_object(NULL);
    js_add_string("kind", warren_map_kind_name(warren_map_get_kind(map)));
    js_add_string("seed", warren_map_seed(map));
    js_add_string("hook", warren_map_hook(map));
    js_add_string("playerHook", warren_map_player_hook(map));
    js_add_box("bounds", warren_map_bounds(map));
    js_open_array("passes");
    const char *pass;
    for (size_t i = 0; (pass = warren_map_pass_at(map, i)); i++) {
        js_add_string(NULL, pass);
    }
    js_close();
    js_open_array("notices");
    const char *notice;
    for (size_t i = 0; (notice = warren_map_notice_at(map, i)); i++) {
        js_add_string(NULL, notice);
    }
    js_close();
    js_close();
    return true;
}

/* Fills and returns a static options struct, which the next call overwrites. The strings and
 * `picture` are not copied. */
EXPORT(const warren_write_options *, js_set_write_options, const char *style, double scale,
       bool is_player_view, size_t level, const void *picture, size_t picture_size,
       const char *picture_name, const char *paper, warren_solution solution) {
    static warren_write_options options;
    options = (warren_write_options){.style = style,
                                     .scale = scale,
                                     .view = is_player_view ? WARREN_VIEW_PLAYER : WARREN_VIEW_GM,
                                     .level = level,
                                     .paper = paper,
                                     .picture = picture,
                                     .picture_size = picture_size,
                                     .picture_name = picture_name,
                                     .solution = solution};
    return &options;
}

EXPORT(bool, js_write, const warren_map *map, const char *format,
       const warren_write_options *options, const warren_tileset *tileset, uint32_t tile_size) {
    warren_write_options all_options = *options;
    all_options.tileset = tileset;
    all_options.tile_size = tile_size;
    return warren_write(map, format, &all_options, js_sink, &js_error);
}
