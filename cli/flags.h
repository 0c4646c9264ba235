/* Parses the command's built-in flags and those that a recipe's variables add. */
#ifndef CLI_FLAGS_H
#define CLI_FLAGS_H

#include "command.h"

typedef enum flag_id {
    FLAG_HELP,
    FLAG_OUTPUT,
    FLAG_FORMAT,
    FLAG_SEED, /* A recipe's variable overrides any later flag of the same name. */
    FLAG_COUNT,
    FLAG_PER_PAGE,
    FLAG_JOBS,
    FLAG_REQUIRE,
    FLAG_TRIES,
    FLAG_BUDGET,
    FLAG_ASSETS,
    FLAG_ENTER,
    FLAG_EDITS,
    FLAG_STYLE,
    FLAG_SCALE,
    FLAG_VIEW,
    FLAG_LEVEL,
    FLAG_PAPER,
    FLAG_BATTLE_MAP,
    FLAG_BATTLE_ROOMS,
    FLAG_TILESET,
    FLAG_TILE_SIZE,
    FLAG_SOLUTION,
    FLAG_NO_SOLUTION,
    COMMAND_FLAG_COUNT
} flag_id;

typedef struct flag_info {
    const char *name;
    const char *argument; /* The value's placeholder in help, or NULL if it takes no value. */
    const char *help;
    bool needs_recipe;
    bool needs_saved_map;
} flag_info;

extern const flag_info command_flags[COMMAND_FLAG_COUNT];

/* Returns whether flag `id` applies to a recipe if `has_recipe`, and otherwise to a saved map. */
static inline bool is_flag_available(flag_id id, bool has_recipe) {
    return has_recipe ? !command_flags[id].needs_saved_map : !command_flags[id].needs_recipe;
}

/* Returns whether `variable` is a boolean, which `--name` and `--no-name` set without a value. */
bool is_switch(const warren_variable *variable);

/* Parses `arguments`, from index 2, into `request`. `recipe` is NULL for a saved map. The caller
 * frees the request's arrays, even after a failure. */
[[nodiscard]] exit_status parse_flags(int argument_count, char **arguments,
                                      const warren_recipe *recipe, command_request *request);

#endif
