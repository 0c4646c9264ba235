/* Rejects a built-in flag that was given and cannot affect any output of the run. The core's table,
 * warren_explain_unused_option, decides for the write options. */
#include "flags.h"

/* The flags that set a write option. */
static const struct {
    flag_id flag;
    warren_write_option option;
} option_flags[] = {
    {FLAG_STYLE, WARREN_OPTION_STYLE},
    {FLAG_SCALE, WARREN_OPTION_SCALE},
    {FLAG_VIEW, WARREN_OPTION_VIEW},
    {FLAG_LEVEL, WARREN_OPTION_LEVEL},
    {FLAG_PAPER, WARREN_OPTION_PAPER},
    {FLAG_BATTLE_MAP, WARREN_OPTION_BATTLE_MAP},
    {FLAG_BATTLE_ROOMS, WARREN_OPTION_BATTLE_ROOMS},
    {FLAG_SOLUTION, WARREN_OPTION_SOLUTION},
    {FLAG_NO_SOLUTION, WARREN_OPTION_SOLUTION},
    {FLAG_TILESET, WARREN_OPTION_TILESET},
    {FLAG_TILE_SIZE, WARREN_OPTION_TILE_SIZE},
};

static bool is_given(const command_request *request, flag_id flag) {
    return request->given_flags >> flag & 1;
}

/* Returns why `flag` cannot affect the run of `request` for any kind of map, or NULL if it can. */
static const char *explain_unused_flag(const command_request *request, flag_id flag) {
    switch (flag) {
    case FLAG_TRIES:
        return is_given(request, FLAG_REQUIRE) ? NULL : "it needs --require";
    case FLAG_PER_PAGE:
        return writes_book(request) ? NULL : "it needs a book, as in '--count 12 -o book.pdf'";
    case FLAG_FORMAT:
        return uses_format_flag(request) ? NULL
                                         : "the extension of each -o file selects its format; add "
                                           "'-o -' to write to standard output too";
    default:
        return NULL;
    }
}

exit_status check_flag_dependencies(const command_request *request) {
    for (flag_id flag = 0; flag < COMMAND_FLAG_COUNT; flag++) {
        const char *reason = is_given(request, flag) ? explain_unused_flag(request, flag) : NULL;
        if (reason) {
            return report_usage_error("--%s has no effect: %s", command_flags[flag].name, reason);
        }
    }
    return STATUS_SUCCESS;
}

exit_status check_recipe_flags(const command_request *request, const warren_recipe *recipe,
                               bool has_loaded_asset) {
    static const flag_id seed_flags[] = {FLAG_SEED, FLAG_COUNT, FLAG_TRIES};
    for (size_t i = 0; i < sizeof seed_flags / sizeof *seed_flags; i++) {
        bool is_recorded = seed_flags[i] == FLAG_SEED && records_seed(request);
        if (is_given(request, seed_flags[i]) && !is_recorded && !warren_recipe_uses_seed(recipe)) {
            return report_usage_error("--%s has no effect: every seed gives '%s' the same map",
                                      command_flags[seed_flags[i]].name, request->input_name);
        }
    }
    return is_given(request, FLAG_ASSETS) && !has_loaded_asset
               ? report_usage_error("--assets has no effect: '%s' names no files, and a path in a "
                                    "flag is opened as given",
                                    request->input_name)
               : STATUS_SUCCESS;
}

/* Fails, naming `flag`, unless an output of `request` uses `option` for a map of `kind`. */
[[nodiscard]] static bool check_option_is_used(const command_request *request, warren_map_kind kind,
                                               flag_id flag, warren_write_option option,
                                               warren_error *error) {
    const char *reason = NULL;
    size_t output_count = count_outputs(request);
    for (size_t i = 0; i < output_count; i++) {
        reason = warren_explain_unused_option(get_output_format(request, i, kind), kind, option);
        if (!reason) {
            return true;
        }
    }
    return set_error(error, WARREN_ERROR_USAGE, "--%s has no effect on %s output: %s",
                     command_flags[flag].name,
                     output_count > 1 ? "any" : get_output_format(request, 0, kind)->name, reason);
}

bool check_write_flags(const command_request *request, warren_map_kind kind, warren_error *error) {
    for (size_t i = 0; i < sizeof option_flags / sizeof *option_flags; i++) {
        if (is_given(request, option_flags[i].flag) &&
            !check_option_is_used(request, kind, option_flags[i].flag, option_flags[i].option,
                                  error)) {
            return false;
        }
    }
    return true;
}

bool check_saved_view(const command_request *request, const warren_map *map, warren_error *error) {
    /* Only the player view of a map has no seed. */
    return warren_map_seed(map) || !is_given(request, FLAG_VIEW) ||
           request->write_options.view == WARREN_VIEW_PLAYER ||
           set_error(
               error, WARREN_ERROR_USAGE,
               "--view gm has no effect: '%s' was saved with --view player, which removed its "
               "secrets",
               request->input_name);
}
