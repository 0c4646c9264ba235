/* Adds maps to the run's transaction: at the -o paths, on standard output, or as an automatically
 * named PNG. */
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "command.h"

/* Copies `pattern` to `path` with each {seed} replaced by `seed`, in which ASCII characters
 * other than letters, digits and '-' become '_'. Fails if the result is too long. */
[[nodiscard]] static bool expand_seed_placeholder(const char *pattern, const char *seed,
                                                  char path[PATH_MAX], warren_error *error) {
    size_t length = 0;
    while (*pattern && length < PATH_MAX) {
        if (strncmp(pattern, SEED_PLACEHOLDER, strlen(SEED_PLACEHOLDER)) != 0) {
            path[length++] = *pattern++;
            continue;
        }
        pattern += strlen(SEED_PLACEHOLDER);
        for (const char *cursor = seed; *cursor && length < PATH_MAX; cursor++) {
            bool is_safe =
                isalnum((unsigned char)*cursor) || *cursor == '-' || (unsigned char)*cursor >= 0x80;
            path[length++] = (char)(is_safe ? *cursor : '_');
        }
    }
    if (length == PATH_MAX) {
        return set_error(error, WARREN_ERROR_OUTPUT, "cannot name the file: %s",
                         strerror(ENAMETOOLONG));
    }
    path[length] = '\0';
    return true;
}

/* Returns the write options for the output at `index`. The Tiled maps of a batch share one tileset
 * image, whose path is stored in `image_path`: level-{seed}.tmj and level/{seed}.tmj give
 * level-tiles.png and level/tiles.png. */
static warren_write_options get_output_options(const command_request *request, size_t index,
                                               char image_path[PATH_MAX]) {
    warren_write_options options = request->write_options;
    const char *pattern = get_output_pattern(request, index);
    const char *seed = strstr(pattern, SEED_PLACEHOLDER);
    if (request->count > 0 && seed) {
        const char *level = strstr(pattern, "{level}");
        const char *end = level && level < seed ? level : seed;
        while (end > pattern && strchr("-_. ", end[-1])) {
            end--;
        }
        snprintf(image_path, PATH_MAX, "%.*s%stiles.png", (int)(end - pattern), pattern,
                 end > pattern && end[-1] != '/' ? "-" : "");
        options.tileset_image_path = image_path;
    }
    return options;
}

/* A sink that writes to standard output. */
static bool write_to_terminal(void *, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, stdout) == size;
}

/* Prints the levels of `map` with box drawing, to a standard output that is a terminal. */
[[nodiscard]] static bool print_to_terminal(const command_request *request, const warren_map *map,
                                            warren_error *error) {
    const char *no_color = getenv("NO_COLOR");
    const char *terminal_type = getenv("TERM");
    struct winsize window = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
    warren_terminal terminal = {
        .has_color =
            !(no_color && no_color[0]) && !(terminal_type && strcmp(terminal_type, "dumb") == 0),
        .columns = window.ws_col,
    };
    return warren_write_terminal(map, &request->write_options, terminal,
                                 (warren_sink){write_to_terminal}, error);
}

/* Returns the text that replaces {seed} for `map`. A player's map has no seed. */
static const char *get_path_seed(const warren_map *map) {
    return warren_map_seed(map) ? warren_map_seed(map) : "map";
}

/* Saves NAME-SEED.png, or NAME.png for a treemap, in the working directory. A numeric suffix avoids
 * existing files and the earlier maps of a batch. */
[[nodiscard]] static bool save_default_image(const command_request *request, const warren_map *map,
                                             warren_error *error) {
    const char *slash = strrchr(request->input_name, '/');
    const char *name = slash                                   ? slash + 1
                       : strcmp(request->input_name, "-") == 0 ? "map"
                                                               : request->input_name;
    bool has_seed = warren_map_get_kind(map) != WARREN_MAP_TREEMAP;
    for (unsigned copy_number = 1;; copy_number++) {
        char suffix[16] = "";
        if (copy_number > 1) {
            snprintf(suffix, sizeof suffix, "_%u", copy_number);
        }
        char pattern[NAME_MAX + 32];
        char path[PATH_MAX];
        snprintf(pattern, sizeof pattern, "%.*s%s%s%s.png", (int)strcspn(name, "."), name,
                 has_seed ? "-" : "", has_seed ? SEED_PLACEHOLDER : "", suffix);
        if (!expand_seed_placeholder(pattern, get_path_seed(map), path, error)) {
            return false;
        }
        if (access(path, F_OK) == 0) {
            continue;
        }
        if (warren_io_transaction_reserve(request->transaction, 0, path, NULL, NULL, error)) {
            return warren_io_transaction_save(request->transaction, map, path, NULL,
                                              &request->write_options, error);
        }
        if (error->status != WARREN_ERROR_USAGE) {
            return false;
        }
    }
}

bool check_recipe_outputs(const command_request *request, const warren_recipe *recipe,
                          warren_map_kind kind, warren_error *error) {
    bool ok = check_write_flags(request, kind, error);
    for (size_t i = 0; ok && i < count_outputs(request); i++) {
        ok = warren_recipe_check_output(recipe, get_output_format(request, i, kind)->name,
                                        &request->write_options, error);
    }
    return ok;
}

bool reserve_outputs(const command_request *request, warren_map_traits traits, const char *seed,
                     warren_error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < request->output_count; i++) {
        if (is_book_output(request, i)) {
            continue;
        }
        char path[PATH_MAX];
        char image_path[PATH_MAX];
        warren_write_options options = get_output_options(request, i, image_path);
        ok = expand_seed_placeholder(request->output_paths[i], seed, path, error) &&
             warren_io_transaction_reserve(request->transaction, traits.level_count, path,
                                           get_output_format(request, i, traits.kind)->name,
                                           &options, error);
    }
    return ok;
}

bool write_outputs(const command_request *request, const warren_map *map, bool is_reserved,
                   warren_error *error) {
    warren_map_traits traits = {warren_map_get_kind(map), warren_map_level_count(map)};
    const warren_write_options *options = &request->write_options;
    bool ok = check_write_flags(request, traits.kind, error);
    for (size_t i = 0; ok && i < count_outputs(request); i++) {
        ok = warren_file_count(map, get_output_format(request, i, traits.kind)->name, options,
                               error) > 0;
    }
    if (!ok || (!is_reserved && !reserve_outputs(request, traits, get_path_seed(map), error))) {
        return false;
    }
    if (saves_default_image(request, traits.kind)) {
        return save_default_image(request, map, error);
    }
    if (request->output_count == 0 && !request->format && isatty(STDOUT_FILENO)) {
        return print_to_terminal(request, map, error);
    }
    for (size_t i = 0; ok && i < count_outputs(request); i++) {
        if (is_book_output(request, i)) {
            continue;
        }
        char path[PATH_MAX];
        char image_path[PATH_MAX];
        warren_write_options output_options = get_output_options(request, i, image_path);
        ok = expand_seed_placeholder(get_output_pattern(request, i), get_path_seed(map), path,
                                     error) &&
             warren_io_transaction_save(request->transaction, map, path,
                                        get_output_format(request, i, traits.kind)->name,
                                        &output_options, error);
    }
    return ok;
}

/* The arguments of commit_outputs, for its listener. */
typedef struct commit_context {
    const command_request *request;
    const warren_map *map;
} commit_context;

/* The listener of a commit. It prints the saved `path` if the user did not name it: a default image
 * to standard output, and a per-level file or companion image of a single map to standard error. */
static void print_derived_path(void *user, const char *path) {
    const commit_context *context = user;
    const command_request *request = context->request;
    for (size_t i = 0; i < count_outputs(request); i++) {
        char requested_path[PATH_MAX];
        warren_error error;
        if (expand_seed_placeholder(get_output_pattern(request, i),
                                    context->map ? get_path_seed(context->map) : "", requested_path,
                                    &error) &&
            strcmp(path, requested_path) == 0) {
            return;
        }
    }
    if (request->output_count == 0) {
        puts(path);
    } else if (context->map) {
        fprintf(stderr, "wrote %s\n", path);
    }
}

bool commit_outputs(const command_request *request, const warren_map *map, warren_error *error) {
    commit_context context = {request, map};
    return warren_io_transaction_commit(request->transaction,
                                        (warren_listener){print_derived_path, &context}, error);
}

bool watch_output_files(const command_request *request, const warren_map_traits *traits,
                        warren_error *error) {
    /* Without files to remove, signals keep their defaults: a closed pipe ends the run silently. */
    bool may_save_files = has_output_files(request) ||
                          saves_default_image(request, traits ? traits->kind : WARREN_MAP_REGIONS);
    return !may_save_files || cancel_on_signal(request->transaction, error);
}
