/* The entry point: dispatches the subcommands. */
#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "flags.h"

static bool is_help_flag(const char *argument) {
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

/* Returns the first variable of `recipe` that names a table file, or NULL. */
static const warren_variable *find_table_variable(const warren_recipe *recipe) {
    const warren_variable *variable = NULL;
    for (size_t i = 0; (variable = warren_recipe_variable_at(recipe, i)); i++) {
        if (variable->property && variable->property->type == WARREN_TYPE_TABLE_FILE) {
            break;
        }
    }
    return variable;
}

/* Sets the defaults for a recipe that reads `table`: a fixed seed, since the data determines the
 * chart, and standard input as the table if that is redirected, as in `du | warren treemap`. */
static void set_chart_defaults(command_request *request, const warren_variable *table) {
    request->seed = request->seed ? request->seed : "1";
    if (strcmp(table->initial, "none") == 0 && !isatty(STDIN_FILENO)) {
        memmove(request->settings + 1, request->settings,
                request->setting_count++ * sizeof *request->settings);
        request->settings[0] = (warren_setting){table->name, "-"}; /* A later setting wins. */
    }
}

/* Reports a usage error if the outputs or flags of `request` are invalid for every map, and
 * otherwise sets its task runner and loads its edits and its tileset. */
[[nodiscard]] static exit_status prepare_request(command_request *request) {
    request->write_options.task_runner = create_task_runner(request->thread_count);
    exit_status status = check_output_formats(request);
    status = status == STATUS_SUCCESS ? check_flag_dependencies(request) : status;
    status = status == STATUS_SUCCESS ? load_edits(request) : status;
    return status == STATUS_SUCCESS ? load_tileset(request) : status;
}

/* Recompiles `schema_recipe` with the request's settings and files, and generates the maps. */
[[nodiscard]] static exit_status compile_and_generate(command_request *request,
                                                      const warren_recipe *schema_recipe) {
    exit_status status = prepare_request(request);
    if (status != STATUS_SUCCESS) {
        return status;
    }
    const warren_variable *table = find_table_variable(schema_recipe);
    if (table) {
        set_chart_defaults(request, table);
    }
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", request->input_name);
    input_loader loader = {request->transaction,
                           request->assets_directory ? request->assets_directory : dirname(path)};
    warren_recipe_options options = {request->settings, request->setting_count,
                                     get_protecting_loader(&loader), .budget = request->budget,
                                     .task_runner = request->write_options.task_runner};
    warren_error error;
    if (!warren_builtin_find(request->input_name, NULL) &&
        !warren_io_transaction_protect(request->transaction, request->input_name, &error)) {
        return report_error(&error);
    }
    warren_recipe *recipe = warren_recipe_recompile(schema_recipe, &options, &error);
    if (!recipe) {
        return report_error(&error);
    }
    report_warnings(recipe);
    status = check_recipe_flags(request, recipe, loader.has_loaded_asset);
    status = status == STATUS_SUCCESS ? generate_maps(request, recipe) : status;
    warren_recipe_free(recipe);
    return status;
}

/* Returns the value of the last --assets in `arguments`, or NULL. A recipe's imports declare flags,
 * so it is needed before the flags can be parsed. */
static const char *find_assets_directory(int argument_count, char **arguments) {
    const char *directory = NULL;
    for (int i = 2; i < argument_count; i++) {
        if (strcmp(arguments[i], "--assets") == 0 && i + 1 < argument_count) {
            directory = arguments[++i];
        } else if (strncmp(arguments[i], "--assets=", strlen("--assets=")) == 0) {
            directory = arguments[i] + strlen("--assets=");
        }
    }
    return directory;
}

/* Runs `warren RECIPE`. The flags depend on the recipe's variables, so those are compiled
 * first. */
[[nodiscard]] static exit_status run_recipe(int argument_count, char **arguments,
                                            command_request *request) {
    warren_error error;
    request->input_name = arguments[1];
    const char *assets_directory = find_assets_directory(argument_count, arguments);
    const warren_recipe_options options = {
        .loader = assets_directory ? warren_io_loader(assets_directory) : (warren_loader){},
        .without_files = true,
        .only_variables = true};
    warren_recipe *schema_recipe = warren_io_open_recipe(request->input_name, &options, &error);
    if (!schema_recipe) {
        const warren_format *format = warren_format_of_path(request->input_name, NULL);
        return format && strcmp(format->name, "json") == 0
                   ? report_usage_error(
                         "'%s' is not a recipe; for a saved map, write 'warren convert %s'",
                         request->input_name, request->input_name)
                   : report_error(&error);
    }
    exit_status status = parse_flags(argument_count, arguments, schema_recipe, request);
    if (status == STATUS_SUCCESS && request->shows_help) {
        print_recipe_help(request->input_name, schema_recipe);
    } else if (status == STATUS_SUCCESS) {
        status = compile_and_generate(request, schema_recipe);
    }
    warren_recipe_free(schema_recipe);
    return status;
}

/* Runs `warren convert`: loads a saved map and writes it to the outputs. */
[[nodiscard]] static exit_status run_convert(int argument_count, char **arguments,
                                             command_request *request) {
    if (argument_count < 3 ||
        (arguments[2][0] == '-' && arguments[2][1] && !is_help_flag(arguments[2]))) {
        return report_usage_error(
            "convert takes a saved map first: warren convert MAP.json -o FILE");
    }
    request->input_name = arguments[2];
    exit_status status = parse_flags(argument_count - 1, arguments + 1, NULL, request);
    if (status == STATUS_SUCCESS && (request->shows_help || is_help_flag(request->input_name))) {
        print_convert_help();
        return STATUS_SUCCESS;
    }
    status = status == STATUS_SUCCESS ? prepare_request(request) : status;
    if (status != STATUS_SUCCESS) {
        return status;
    }
    warren_error error;
    warren_map *map =
        enter_building(request, warren_io_open_map(request->input_name, &error), &error);
    bool ok = map && check_saved_view(request, map, &error) &&
              (request->building_selector || apply_edits(request, map, &error)) &&
              warren_io_transaction_protect(request->transaction, request->input_name, &error) &&
              watch_output_files(request, &(warren_map_traits){.kind = warren_map_get_kind(map)},
                                 &error) &&
              write_outputs(request, map, false, &error) && commit_outputs(request, map, &error);
    warren_map_free(map);
    return ok ? STATUS_SUCCESS : report_error(&error);
}

/* Runs `warren show`: prints the text of a built-in recipe or library. */
[[nodiscard]] static exit_status run_show(int argument_count, char **arguments) {
    if (argument_count != 3) {
        return report_usage_error("show takes the name of one built-in recipe; --help lists them");
    }
    if (is_help_flag(arguments[2])) {
        print_help();
        return STATUS_SUCCESS;
    }
    warren_error error;
    const warren_builtin *builtin = warren_import_find(arguments[2], &error);
    if (!builtin) {
        return report_error(&error);
    }
    fputs(builtin->text, stdout);
    return STATUS_SUCCESS;
}

/* Runs the subcommand or recipe that the first argument names. */
[[nodiscard]] static exit_status run_command(int argument_count, char **arguments,
                                             command_request *request) {
    if (argument_count < 2) {
        return report_usage_error("name a recipe, as in 'warren dungeon'; --help lists them");
    }
    const char *first_argument = arguments[1];
    bool takes_no_arguments =
        strcmp(first_argument, "--version") == 0 || strcmp(first_argument, "properties") == 0;
    if (takes_no_arguments && argument_count > 2 && !is_help_flag(arguments[2])) {
        return report_usage_error("'%s' takes no arguments; got '%s'", first_argument,
                                  arguments[2]);
    }
    if (is_help_flag(first_argument) || strcmp(first_argument, "help") == 0) {
        print_help();
    } else if (strcmp(first_argument, "--version") == 0) {
        printf("warren %s\n", warren_version());
    } else if (strcmp(first_argument, "--complete") == 0) {
        print_completions(argument_count - 2, arguments + 2);
    } else if (strcmp(first_argument, "properties") == 0) {
        print_reference();
    } else if (strcmp(first_argument, "show") == 0) {
        return run_show(argument_count, arguments);
    } else if (strcmp(first_argument, "convert") == 0) {
        return run_convert(argument_count, arguments, request);
    } else if (first_argument[0] == '-') {
        return report_usage_error("the recipe comes before '%s', as in 'warren dungeon --seed 1'",
                                  first_argument);
    } else {
        return run_recipe(argument_count, arguments, request);
    }
    return STATUS_SUCCESS;
}

int main(int argument_count, char **arguments) {
    configure_heap();
    signal(SIGXFSZ, SIG_IGN); /* A limit on file size is then an error like a full disk. */
    if (argument_count == 3 && strcmp(arguments[1], "help") == 0) {
        arguments[1] = arguments[2];
        arguments[2] = "--help";
    }
    command_request request = {.transaction = warren_io_transaction_create(NULL)};
    exit_status status = request.transaction ? run_command(argument_count, arguments, &request)
                                             : report_out_of_memory();
    free_watched_transaction(request.transaction);
    warren_data_free(request.edits);
    warren_tileset_free(request.tileset);
    free(request.settings);
    free(request.output_paths);
    if (status == STATUS_SUCCESS && (fflush(stdout) != 0 || ferror(stdout))) {
        fprintf(stderr, "warren: error: cannot write to standard output: %s\n", strerror(errno));
        status = STATUS_FAILED;
    }
    return (int)status;
}
