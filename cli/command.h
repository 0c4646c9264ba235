/* Declarations shared by the files of the warren command, which uses the public API only. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include <warren/io.h>
#include <warren/warren.h>

constexpr char SEED_PLACEHOLDER[] = "{seed}";

typedef enum exit_status { STATUS_SUCCESS, STATUS_FAILED, STATUS_BAD_USAGE } exit_status;

/* The parsed command line, and the transaction that holds its outputs. */
typedef struct command_request {
    const char *input_name; /* The recipe's name or path, or the saved map's path. */
    bool shows_help;
    uint32_t given_flags; /* Bit `1 << id` is set for each flag_id on the command line. */

    warren_setting *settings;
    size_t setting_count;
    const char *assets_directory;
    const char *seed;
    const char *conditions;
    const char *building_selector; /* The value of --enter, or NULL. */
    uint32_t max_tries;
    uint64_t budget; /* 0 for the default. */
    uint32_t count;  /* The number of maps, or 0 if --count was not given. */
    uint32_t thread_count;
    uint32_t maps_per_page; /* In a book; 0 for the default. */

    const char **output_paths;
    size_t output_count;
    const char *format;
    const char *edits_path;
    warren_data *edits; /* Loaded from `edits_path`. */
    const char *tileset_path;
    warren_tileset *tileset; /* Loaded from `tileset_path`; `write_options` refer to it. */
    warren_write_options write_options;
    warren_transaction *transaction;
} command_request;

/* report.c */

/* Sets `*error` to `status` and a message formatted as by printf. Returns false. */
[[gnu::format(printf, 3, 4)]] bool set_error(warren_error *error, warren_status status,
                                             const char *format, ...);

/* Prints `error` to standard error. Returns the exit status for its category. */
[[nodiscard]] exit_status report_error(const warren_error *error);

/* Prints the warnings of `recipe` to standard error. */
void report_warnings(const warren_recipe *recipe);

/* Prints a usage error, formatted as by printf. Returns STATUS_BAD_USAGE. */
[[nodiscard, gnu::format(printf, 1, 2)]] exit_status report_usage_error(const char *format, ...);

/* Prints an out-of-memory error. Returns STATUS_FAILED. */
[[nodiscard]] exit_status report_out_of_memory(void);

/* help.c, reference.c and completion.c */

/* Prints the text of `warren --help`. */
void print_help(void);

/* Prints the usage, variables and flags of `recipe`, which the user called `name`. */
void print_recipe_help(const char *name, const warren_recipe *recipe);

/* Prints the text of `warren convert --help`. */
void print_convert_help(void);

/* Prints the reference page of displays and properties as Markdown. */
void print_reference(void);

/* Prints, one per line, the arguments that may follow `arguments`. */
void print_completions(int argument_count, char **arguments);

/* output_formats.c */

/* Reports a usage error unless every output of `request` has a format and, in a batch, a path for
 * each seed. The functions below require its success. */
[[nodiscard]] exit_status check_output_formats(const command_request *request);

/* Returns the number of -o arguments, or 1 for the default output if there is none. */
size_t count_outputs(const command_request *request);

/* Returns the path of the output at `index`, with its placeholders; "-" for the default output. */
const char *get_output_pattern(const command_request *request, size_t index);

/* Returns the format of the output at `index` for a map of `kind`. */
const warren_format *get_output_format(const command_request *request, size_t index,
                                       warren_map_kind kind);

/* Returns whether a map of `kind` is saved as an automatically named PNG. */
bool saves_default_image(const command_request *request, warren_map_kind kind);

/* Returns whether --format would apply to any output of `request`. */
bool uses_format_flag(const command_request *request);

/* Returns whether an output of `request` may go to standard output. */
bool uses_standard_output(const command_request *request);

/* Returns whether an -o argument of `request` is not standard output. */
bool has_output_files(const command_request *request);

/* Returns whether an output has the seed in its path, or is a saved map, which stores it. */
bool records_seed(const command_request *request);

/* Returns whether `request` writes `map` to standard output in the text format. */
bool prints_text(const command_request *request, const warren_map *map);

/* Each function below that takes an `error` returns false after setting it. */

/* enter.c */

/* Returns `map`, which may be NULL, unless `request` has --enter. Then frees it and returns the
 * interior of its building, or NULL after setting `*error`. */
[[nodiscard]] warren_map *enter_building(const command_request *request, warren_map *map,
                                         warren_error *error);

/* flag_usage.c */

/* Reports a usage error for a flag that the rest of the command line leaves without effect. */
[[nodiscard]] exit_status check_flag_dependencies(const command_request *request);

/* Reports a usage error for a flag that `recipe` leaves without effect. `has_loaded_asset` is that
 * of the input_loader with which it was compiled. */
[[nodiscard]] exit_status check_recipe_flags(const command_request *request,
                                             const warren_recipe *recipe, bool has_loaded_asset);

/* Fails if a flag sets a write option that no output uses for a map of `kind`. */
[[nodiscard]] bool check_write_flags(const command_request *request, warren_map_kind kind,
                                     warren_error *error);

/* Fails if `request` selects the game master's view of `map`, a saved player view. */
[[nodiscard]] bool check_saved_view(const command_request *request, const warren_map *map,
                                    warren_error *error);

/* outputs.c */

/* Fails if the flags or an output do not suit the maps of `recipe`, which are of `kind`, or if an
 * output must exceed a limit. */
[[nodiscard]] bool check_recipe_outputs(const command_request *request, const warren_recipe *recipe,
                                        warren_map_kind kind, warren_error *error);

/* Reserves the -o paths of a map with `traits` and `seed`. Fails if one cannot be written, or names
 * an input or another output. */
[[nodiscard]] bool reserve_outputs(const command_request *request, warren_map_traits traits,
                                   const char *seed, warren_error *error);

/* Calls cancel_on_signal if the run may save files. `traits` is NULL if they are unknown. */
[[nodiscard]] bool watch_output_files(const command_request *request,
                                      const warren_map_traits *traits, warren_error *error);

/* Checks every output of `request` for `map`, reserves their paths unless `is_reserved`, and then
 * writes them. Files keep temporary names until commit_outputs. */
[[nodiscard]] bool write_outputs(const command_request *request, const warren_map *map,
                                 bool is_reserved, warren_error *error);

/* Gives all written files their names, and prints those that the user did not choose. `map` is the
 * run's only map, or NULL for a batch. */
[[nodiscard]] bool commit_outputs(const command_request *request, const warren_map *map,
                                  warren_error *error);

/* book.c */

/* Returns whether the output `path`, in `format`, collects the whole batch of `request`. */
bool is_book_path(const command_request *request, const char *path, const warren_format *format);

/* Returns whether the output at `index` collects the whole batch. */
bool is_book_output(const command_request *request, size_t index);

/* Returns whether any output of `request` is a book. */
bool writes_book(const command_request *request);

/* Reserves the path of each book. */
[[nodiscard]] bool reserve_books(const command_request *request, warren_error *error);

/* Fails if a book of maps like `first_map` cannot be written. */
[[nodiscard]] bool check_book(const command_request *request, warren_map *first_map,
                              warren_error *error);

/* Writes the batch's `maps` to each book. Files keep temporary names until commit_outputs. */
[[nodiscard]] bool write_books(const command_request *request, warren_map *const *maps,
                               warren_error *error);

/* interrupts.c */

/* Makes a termination signal cancel `transaction` before it ends the process. Call it at most once,
 * before starting other threads. */
[[nodiscard]] bool cancel_on_signal(warren_transaction *transaction, warren_error *error);

/* Frees `transaction`, which cancel_on_signal may have received. */
void free_watched_transaction(warren_transaction *transaction);

/* heap.c */

/* Makes malloc cause fewer page faults, where the C library allows it. Call it first. */
void configure_heap(void);

/* tasks.c */

/* Sets the number of threads of the process to `thread_count`, or leaves one per core if that is 0.
 * Returns a runner that uses them. */
warren_task_runner create_task_runner(uint32_t thread_count);

/* inputs.c */

/* A loader that reads from disk, and protects each file that it reads from the run's outputs. */
typedef struct input_loader {
    warren_transaction *transaction;
    const char *assets_directory;
    bool has_loaded_asset; /* It has loaded a file that the recipe names. */
} input_loader;

/* Returns the warren_loader for `loader`, which must outlive it. */
warren_loader get_protecting_loader(input_loader *loader);

/* Loads the edits that `request` names, if any, and protects them from the run's outputs. */
[[nodiscard]] exit_status load_edits(command_request *request);

/* Applies the edits of `request`, if it has any, to `map`. */
[[nodiscard]] bool apply_edits(const command_request *request, warren_map *map,
                               warren_error *error);

/* Loads the tileset that `request` names, if any, and protects it from the run's outputs. */
[[nodiscard]] exit_status load_tileset(command_request *request);

/* batch.c */

/* Generates the request's map or batch from `recipe`, writes the outputs and reports any error. */
[[nodiscard]] exit_status generate_maps(const command_request *request,
                                        const warren_recipe *recipe);

#endif
