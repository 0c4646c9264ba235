/* Collects a batch in one PDF: each PDF output without {seed} in its name is a book. */
#include <string.h>

#include "command.h"

bool is_book_path(const command_request *request, const char *path, const warren_format *format) {
    return request->count > 0 && strcmp(format->name, "pdf") == 0 &&
           !strstr(path, SEED_PLACEHOLDER);
}

bool is_book_output(const command_request *request, size_t index) {
    return is_book_path(request, get_output_pattern(request, index),
                        get_output_format(request, index, WARREN_MAP_LEVELS));
}

bool writes_book(const command_request *request) {
    bool is_found = false;
    for (size_t i = 0; i < count_outputs(request); i++) {
        is_found |= is_book_output(request, i);
    }
    return is_found;
}

/* Returns the write options of a book. The recipe's own --no-solution omits the solutions. */
static warren_write_options get_book_options(const command_request *request) {
    warren_write_options options = request->write_options;
    for (size_t i = 0; i < request->setting_count; i++) {
        if (strcmp(request->settings[i].name, "solution") == 0) {
            options.solution = strcmp(request->settings[i].value, "no") == 0
                                   ? WARREN_SOLUTION_HIDDEN
                                   : WARREN_SOLUTION_AS_GENERATED;
        }
    }
    return options;
}

/* Returns the book of `request` with the given `maps`. */
static warren_book make_book(const command_request *request, warren_map *const *maps) {
    return (warren_book){(const warren_map *const *)maps, request->count, request->maps_per_page};
}

bool reserve_books(const command_request *request, warren_error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < request->output_count; i++) {
        ok = !is_book_output(request, i) ||
             warren_io_transaction_reserve(request->transaction, 0, request->output_paths[i], "pdf",
                                           NULL, error);
    }
    return ok;
}

bool check_book(const command_request *request, warren_map *first_map, warren_error *error) {
    warren_book book = make_book(request, &first_map);
    warren_write_options options = get_book_options(request);
    return warren_book_check(&book, &options, error);
}

bool write_books(const command_request *request, warren_map *const *maps, warren_error *error) {
    warren_book book = make_book(request, maps);
    warren_write_options options = get_book_options(request);
    bool ok = true;
    for (size_t i = 0; ok && i < count_outputs(request); i++) {
        ok = !is_book_output(request, i) ||
             warren_io_transaction_save_book(request->transaction, &book,
                                             get_output_pattern(request, i), &options, error);
    }
    return ok;
}
