/* Compiles and describes recipes. */
#include <stdlib.h>
#include <string.h>

#include "glue.h"
#include "value.h"

IMPORT(host, loadFile)
bool host_load_file(warren_file_kind kind, const char *path, const char *encoding,
                    warren_data *data);
IMPORT(host, inflate)
bool host_inflate(void *user, const void *input, size_t input_size, void *output,
                  size_t output_size);

/* The load function of js_loader. If the host fails, js_error holds the cause. */
static bool load_file([[maybe_unused]] void *user, const warren_file_request *request,
                      warren_data *data, warren_error *error) {
    if (host_load_file(request->kind, request->path, request->encoding, data)) {
        return true;
    }
    *error = js_error;
    return false;
}

const warren_loader js_loader = {load_file, NULL};

/* Called by the host with the contents of a requested file. */
EXPORT(bool, js_decode_file, warren_data *data, warren_file_kind kind, const void *bytes,
       size_t size) {
    return warren_data_decode(data, kind, bytes, size, (warren_inflater){host_inflate, NULL},
                              &js_error);
}

/* Called by the host when it cannot supply a file. The core adds the location at which the recipe
 * refers to the file. */
EXPORT(void, js_set_load_error, const char *message) {
    warren_error_set(&js_error, WARREN_ERROR_INPUT, message);
}

/* Returns the string at *cursor, and advances *cursor past its NUL. */
static const char *read_next_string(const char **cursor) {
    const char *text = *cursor;
    *cursor += strlen(text) + 1;
    return text;
}

/* Compiles `text`, or the built-in recipe `name` if `text` is NULL. `pairs` holds the name and the
 * value of each setting as consecutive NUL-terminated strings. */
EXPORT(warren_recipe *, js_compile, const char *name, const char *text, size_t length,
       const char *pairs, size_t setting_count, bool without_files, double budget) {
    warren_setting *settings = calloc(setting_count, sizeof *settings);
    if (!settings && setting_count > 0) {
        js_report_out_of_memory();
        return NULL;
    }
    for (size_t i = 0; i < setting_count; i++) {
        settings[i].name = read_next_string(&pairs);
        settings[i].value = read_next_string(&pairs);
    }
    warren_recipe_options options = {.settings = settings,
                                     .setting_count = setting_count,
                                     .loader = js_loader,
                                     .without_files = without_files,
                                     .allocator = js_allocator,
                                     .budget = (uint64_t)budget};
    /* Not js_error, which the loader overwrites during compilation. */
    warren_error error;
    warren_recipe *recipe = text ? warren_recipe_compile(text, length, name, &options, &error)
                                 : warren_recipe_builtin(name, &options, &error);
    js_error = error;
    free(settings);
    return recipe;
}

/* Builds a `Description`, except that each variable's property is given by name. */
EXPORT(bool, js_describe_recipe, const warren_recipe *recipe) {
    js_open_object(NULL);
    js_add_string("summary", warren_recipe_summary(recipe));
    js_open_array("variables");
    const warren_variable *variable;
    for (size_t i = 0; (variable = warren_recipe_variable_at(recipe, i)); i++) {
        js_open_object(NULL);
        js_add_string("name", variable->name);
        js_add_string("initial", variable->initial);
        js_add_string("value", variable->value);
        js_add_string("help", variable->help);
        js_add_property("property", variable->property);
        js_add_boolean("hasVaryingDefault", variable->has_varying_default);
        js_add_string("inactiveReason", variable->inactive_reason);
        js_close();
    }
    js_close();
    js_open_array("warnings");
    const warren_error *warning;
    for (size_t i = 0; (warning = warren_recipe_warning_at(recipe, i)); i++) {
        js_open_object(NULL);
        js_add_diagnostic(warning);
        js_close();
    }
    js_close();
    js_close();
    return true;
}
