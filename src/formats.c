/* The public functions that look up an output format and write a map in it. */
#include "base/levels_only.h"
#include "registry.h"

#include <stdio.h>

#include "base/text.h"
#include "layout/display.h"
#include "layout/summarize.h"
#include "map/view.h"
#include "recipe/recipe.h"

/* Returns the format called `name`, ignoring case, or NULL after an error that suggests the
 * nearest. */
[[nodiscard]] static const wr_format *find_format(const char *name, warren_error *error) {
    warren_suggestion suggestion = warren_suggestion_make(name, strlen(name));
    for (const wr_format *row = wr_formats; row < wr_formats + wr_format_count; row++) {
        if (wr_is_equal_ignoring_case(name, strlen(name), row->info.name)) {
            return row;
        }
        warren_suggestion_offer(&suggestion, row->info.name, strlen(row->info.name));
    }
    wr_report_error(error, WARREN_ERROR_USAGE, (wr_span){0},
                    "unknown format '%s'%s" WR_OMISSION_HINT, name, suggestion.hint);
    return NULL;
}

const warren_format *warren_format_find(const char *name, warren_error *error) {
    warren_error fallback_error;
    const wr_format *row = find_format(name, wr_error_begin(error, &fallback_error));
    return row ? &row->info : NULL;
}

/* Returns the format with the longest extension that ends `path`, or NULL. Stores the offset of
 * that extension's dot in `*dot`, or else the length of `path`. */
static const warren_format *match_extension(const char *path, size_t *dot) {
    const warren_format *best = NULL;
    size_t length = strlen(path);
    *dot = length;
    for (size_t i = 0; i < wr_format_count; i++) {
        for (const char *const *extension = wr_formats[i].info.extensions; *extension;
             extension++) {
            size_t size = strlen(*extension);
            if (size < length && length - size - 1 < *dot && path[length - size - 1] == '.' &&
                wr_is_equal_ignoring_case(path + length - size, size, *extension)) {
                best = &wr_formats[i].info;
                *dot = length - size - 1;
            }
        }
    }
    return best;
}

size_t warren_path_stem_length(const char *path) {
    size_t known = 0;
    if (match_extension(path, &known)) {
        return known;
    }
    const char *dot = strrchr(path, '.');
    return dot && dot > path && dot[-1] != '/' && !strchr(dot, '/') ? (size_t)(dot - path) : known;
}

const warren_format *warren_format_of_path(const char *path, warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    size_t dot = 0;
    const warren_format *format = match_extension(path, &dot);
    if (format) {
        return format;
    }
    const char *typed = path + warren_path_stem_length(path);
    typed += *typed == '.';
    warren_suggestion suggestion = warren_suggestion_make(typed, strlen(typed));
    for (size_t i = 0; *typed && i < wr_format_count; i++) {
        const char *extension = wr_formats[i].info.extensions[0];
        warren_suggestion_offer(&suggestion, extension, strlen(extension));
    }
    wr_report_error(
        error, WARREN_ERROR_USAGE, (wr_span){0}, "cannot tell the format of '%s' from its %s%s",
        path, *typed ? "extension" : "name",
        *suggestion.hint ? suggestion.hint
                         : "; end it in .png, .svg, .pdf or .json, say, or name a format");
    return NULL;
}

/* Reports that `format` does not support `kind`, listing the formats that do. Returns false. */
static bool fail_unsupported_kind(const warren_format *format, const wr_map_kind_ops *kind,
                                  warren_error *error) {
    char supported[128] = "";
    for (size_t i = 0; i < wr_format_count; i++) {
        if (wr_formats[i].info.map_kinds >> kind->public_kind & 1) {
            size_t length = strlen(supported);
            snprintf(supported + length, sizeof supported - length, "%s%s", length > 0 ? ", " : "",
                     wr_formats[i].info.name);
        }
    }
    return wr_fail(error, WARREN_ERROR_USAGE, "a %s cannot be written as %s; its formats are %s",
                   kind->noun, format->name, supported);
}

/* Checks that the format `row`, which is NULL if its lookup failed, and `options`, which may be
 * NULL, suit the maps of `summary`. */
[[nodiscard]] static bool check_output(const wr_map_summary *summary, const wr_format *row,
                                       const warren_write_options *options, warren_error *error) {
    const warren_write_options defaults = {};
    options = options ? options : &defaults;
    if (!row || !wr_check_write_options(summary->level_count, options, error)) {
        return false;
    }
    if (!(row->info.map_kinds >> summary->ops->public_kind & 1)) {
        return fail_unsupported_kind(&row->info, summary->ops, error);
    }
    return !row->check_size || row->check_size(summary, options, error);
}

bool warren_recipe_get_traits(const warren_recipe *recipe, warren_map_traits *traits) {
    wr_map_summary summary;
    if (!wr_summarize_recipe(recipe, wr_map_kinds[0], &summary)) {
        return false;
    }
    *traits = (warren_map_traits){summary.ops->public_kind, summary.level_count};
    return true;
}

bool warren_recipe_uses_seed(const warren_recipe *recipe) {
    wr_map_summary summary;
    bool is_random = recipe->variants || recipe->has_random_values || recipe->grammar;
    for (size_t i = 0; i < recipe->displays.count; i++) {
        is_random |= ((const wr_display *)recipe->displays.items[i])->splitter != NULL;
    }
    return is_random || !wr_summarize_recipe(recipe, wr_map_kinds[0], &summary) ||
           !summary.ops->is_deterministic;
}

bool warren_recipe_check_output(const warren_recipe *recipe, const char *format,
                                const warren_write_options *options, warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    const wr_format *row = find_format(format, error);
    wr_map_summary summary;
    return row && (!wr_summarize_recipe(recipe, wr_map_kinds[0], &summary) ||
                   check_output(&summary, row, options, error));
}

/* As warren_file_count, for the format `row`, which is NULL if its lookup failed. */
[[nodiscard]] static size_t count_files(const warren_map *map, const wr_format *row,
                                        const warren_write_options *options, warren_error *error) {
    wr_map_summary summary = wr_summarize_map(map);
    if (!check_output(&summary, row, options, error)) {
        return 0;
    }
    bool is_one_file = options && options->level > 0;
    return row->info.holds_one_level && !is_one_file && map->level_count > 1 ? map->level_count : 1;
}

size_t warren_file_count(const warren_map *map, const char *format,
                         const warren_write_options *options, warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    return count_files(map, find_format(format, error), options, error);
}

/* Returns the format called `format` if `map` can be written in it to one sink, or NULL after an
 * error. */
[[nodiscard]] static const wr_format *find_single_file_format(const warren_map *map,
                                                              const char *format,
                                                              const warren_write_options *options,
                                                              warren_error *error) {
    const wr_format *row = find_format(format, error);
    size_t count = count_files(map, row, options, error);
    bool can_share_page = count > 1 && row->info.picture == WARREN_PICTURE_NONE;
    if (count > 1 && !can_share_page) {
        wr_report_error(error, WARREN_ERROR_USAGE, (wr_span){0},
                        "%s holds one level and the map has %zu; choose a level, or save to files",
                        row->info.name, count);
    }
    return count == 1 || can_share_page ? row : NULL;
}

bool warren_write(const warren_map *map, const char *format, const warren_write_options *options,
                  warren_sink sink, warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    const wr_format *row = find_single_file_format(map, format, options, error);
    warren_write_options effective_options = options ? *options : (warren_write_options){0};
    char default_name[32];
    if (row && row->info.picture_suffix && !effective_options.picture_name) {
        snprintf(default_name, sizeof default_name, "map%s", row->info.picture_suffix);
        bool has_tileset =
            options && options->tileset && row->info.picture == WARREN_PICTURE_TILESET;
        effective_options.picture_name =
            has_tileset ? warren_tileset_get_path(options->tileset) : default_name;
    }
    if (row && !row->write) {
        return wr_fail(error, WARREN_ERROR_USAGE,
                       "the core cannot encode %s; use the io library, or draw the svg",
                       row->info.name);
    }
    return wr_error_end(
        error, row && wr_run_writer(row->write, NULL, map, &effective_options, sink, error));
}
