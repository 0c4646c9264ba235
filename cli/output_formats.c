/* Decides the format of each output from its path, --format and the kind of map. */
#include <string.h>
#include <unistd.h>

#include "command.h"

/* Returns whether --format, if it is given, applies to the output `path`. It overrides a known
 * extension only if there is a single output. */
static bool takes_format_flag(const command_request *request, const char *path) {
    return request->output_count == 1 || !warren_format_of_path(path, NULL);
}

/* Returns the format of the -o argument `path`, or NULL after setting `*error`. */
static const warren_format *find_path_format(const command_request *request, const char *path,
                                             warren_error *error) {
    if (request->format && takes_format_flag(request, path)) {
        return warren_format_find(request->format, error);
    }
    return strcmp(path, "-") == 0 ? warren_format_find("text", error)
                                  : warren_format_of_path(path, error);
}

size_t count_outputs(const command_request *request) {
    return request->output_count > 0 ? request->output_count : 1;
}

const warren_format *get_output_format(const command_request *request, size_t index,
                                       warren_map_kind kind) {
    if (saves_default_image(request, kind)) {
        return warren_format_find("png", NULL);
    }
    return find_path_format(request, get_output_pattern(request, index), NULL);
}

const char *get_output_pattern(const command_request *request, size_t index) {
    return request->output_count > 0 ? request->output_paths[index] : "-";
}

bool saves_default_image(const command_request *request, warren_map_kind kind) {
    return request->output_count == 0 && !request->format && kind != WARREN_MAP_LEVELS;
}

bool uses_format_flag(const command_request *request) {
    bool is_used = false;
    for (size_t i = 0; i < count_outputs(request); i++) {
        is_used |= takes_format_flag(request, get_output_pattern(request, i));
    }
    return is_used;
}

bool uses_standard_output(const command_request *request) {
    bool is_used = false;
    for (size_t i = 0; i < count_outputs(request); i++) {
        is_used |= strcmp(get_output_pattern(request, i), "-") == 0;
    }
    return is_used;
}

bool has_output_files(const command_request *request) {
    bool is_found = false;
    for (size_t i = 0; i < request->output_count; i++) {
        is_found |= strcmp(request->output_paths[i], "-") != 0;
    }
    return is_found;
}

bool records_seed(const command_request *request) {
    bool is_found = false;
    for (size_t i = 0; i < count_outputs(request); i++) {
        const char *path = get_output_pattern(request, i);
        is_found |= strstr(path, "{seed}") ||
                    strcmp(find_path_format(request, path, NULL)->name, "json") == 0;
    }
    return is_found;
}

bool prints_text(const command_request *request, const warren_map *map) {
    return uses_standard_output(request) && warren_map_get_kind(map) == WARREN_MAP_LEVELS &&
           strcmp(find_path_format(request, "-", NULL)->name, "text") == 0;
}

exit_status check_output_formats(const command_request *request) {
    warren_error error;
    if (request->format && !warren_format_find(request->format, &error)) {
        return report_error(&error);
    }
    for (size_t i = 0; i < count_outputs(request); i++) {
        const char *path = get_output_pattern(request, i);
        const warren_format *format = find_path_format(request, path, &error);
        bool is_standard_output = strcmp(path, "-") == 0;
        if (!format) {
            return report_error(&error);
        }
        if (is_standard_output && format->is_binary && isatty(STDOUT_FILENO)) {
            return report_usage_error("%s is not text; save it with -o FILE", format->name);
        }
        bool is_book = is_book_path(request, path, format);
        if (is_book && request->count > WARREN_MAX_BOOK_MAP_COUNT) {
            set_error(&error, WARREN_ERROR_LIMIT,
                      "a book has at most %d maps, and --count is %u; reduce it, or put %s in '%s'",
                      WARREN_MAX_BOOK_MAP_COUNT, request->count, SEED_PLACEHOLDER, path);
            return report_error(&error);
        }
        if (request->count > 1 && !is_book && !is_standard_output &&
            !strstr(path, SEED_PLACEHOLDER)) {
            return report_usage_error(
                "each map of a batch needs a file of its own; put %s in '%s', "
                "or save one PDF of them all",
                SEED_PLACEHOLDER, path);
        }
    }
    return STATUS_SUCCESS;
}
