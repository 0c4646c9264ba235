/* Loads the files that a recipe names, through the host's loader. */
#include <string.h>

#include "base/text.h"
#include "recipe/compiler.h"

/* Returns the kind of file to request for a property of `type`. */
static warren_file_kind get_file_kind(warren_type type) {
    switch (type) {
    case WARREN_TYPE_TEXT_FILE:
        return WARREN_FILE_TEXT;
    case WARREN_TYPE_JSON_FILE:
        return WARREN_FILE_JSON;
    case WARREN_TYPE_TABLE_FILE:
        return WARREN_FILE_TABLE;
    default:
        return WARREN_FILE_IMAGE;
    }
}

/* Loads the file of `request` and checks that it is of the requested kind. Returns NULL on
 * error. */
[[nodiscard]] static const wr_file *call_loader(wr_compiler *compiler,
                                                const warren_file_request *request) {
    warren_error *error = compiler->error;
    warren_loader loader = compiler->options->loader;
    if (!loader.load) {
        wr_report_error(error, WARREN_ERROR_INPUT, (wr_span){0},
                        "cannot read '%s': the recipe was compiled with no loader", request->path);
        return NULL;
    }
    const char *name = strcmp(request->path, "-") == 0 ? "<stdin>" : request->path;
    warren_data *data = warren_data_create(name, &compiler->options->allocator);
    if (!data || !WR_PUSH(compiler->arena, &compiler->recipe->files, data)) {
        warren_data_free(data);
        return NULL;
    }
    if (!loader.load(loader.user, request, data, error) && error->status != WARREN_OK) {
        return NULL;
    }
    wr_file file = {wr_data_get_file_name(data), wr_data_get_root(data, error)};
    if (!file.root) {
        return NULL;
    }
    if ((request->kind == WARREN_FILE_TEXT && file.root->type != WR_DATA_TEXT) ||
        (request->kind == WARREN_FILE_IMAGE &&
         (file.root->type != WR_DATA_IMAGE || file.root->image->width == 0 ||
          file.root->image->height == 0))) {
        wr_report_error(error, WARREN_ERROR_USAGE, (wr_span){0},
                        "the loader gave the wrong kind of value for '%s'", request->path);
        return NULL;
    }
    return wr_copy_items(compiler->arena, &file, 1, sizeof file);
}

/* Returns an id that equal requests share, or WR_NO_STRING_ID if allocation fails. */
[[nodiscard]] static uint32_t intern_request(wr_compiler *compiler,
                                             const warren_file_request *request) {
    size_t length = strlen(request->path);
    const char *encoding = request->encoding ? request->encoding : "";
    size_t encoding_length = strlen(encoding);
    char *key = WR_NEW(&compiler->temporary, char, length + 2 + encoding_length + 1);
    if (!key) {
        return WR_NO_STRING_ID;
    }
    memcpy(key, request->path, length + 1);
    key[length + 1] = (char)(request->kind * 2 + request->from_caller);
    memcpy(key + length + 2, encoding, encoding_length + 1);
    return wr_intern_string(&compiler->file_names, &compiler->temporary, key,
                            length + 2 + encoding_length);
}

/* Sets the encoding of `request` to the text `encoding`, unless that is UTF-8. Fails if it is any
 * other kind of value. */
[[nodiscard]] static bool set_encoding(const wr_compiler *compiler, const wr_value *encoding,
                                       warren_file_request *request) {
    if (encoding->kind != WR_VALUE_TEXT || !encoding->text[0]) {
        return wr_fail_at(compiler->error, WARREN_ERROR_INPUT, encoding->span,
                          "'encoding' must be one name, such as windows-1252; it is not detected");
    }
    bool is_utf8 = wr_is_equal_ignoring_case(encoding->text, strlen(encoding->text), "utf-8");
    request->encoding = is_utf8 ? NULL : encoding->text;
    return true;
}

/* Returns the file of `request`, which is named at `span`, loading it unless an equal request has.
 * Returns NULL on error. */
[[nodiscard]] static const wr_file *load_once(wr_compiler *compiler,
                                              const warren_file_request *request, wr_span span) {
    compiler = compiler->outer ? compiler->outer : compiler; /* Variants share their files. */
    uint32_t file_id = intern_request(compiler, request);
    if (file_id == WR_NO_STRING_ID) {
        return NULL;
    }
    if (file_id == compiler->files.count) {
        const wr_file *file = call_loader(compiler, request);
        warren_error *error = compiler->error;
        if (!file && error->status != WARREN_OK && !error->file[0] && !request->from_caller) {
            wr_error_set_span(error, span);
        }
        if (!file || !WR_PUSH(&compiler->temporary, &compiler->files, file)) {
            return NULL;
        }
    }
    return compiler->files.items[file_id];
}

const wr_file *wr_request_file(wr_compiler *compiler, warren_type type, const char *path,
                               wr_span span) {
    return load_once(compiler, &(warren_file_request){.kind = get_file_kind(type), .path = path},
                     span);
}

bool wr_load_file(wr_compiler *compiler, warren_type type, const wr_value *encoding,
                  wr_value *value) {
    if (compiler->options->without_files) {
        *value = (wr_value){.threshold = value->threshold, .span = value->span};
        return true;
    }
    warren_file_request request = {get_file_kind(type),
                                   wr_resolve_path(compiler, value->span.source, value->text),
                                   value->span.source->is_setting};
    if (!request.path ||
        (request.kind == WARREN_FILE_TABLE && !set_encoding(compiler, encoding, &request))) {
        return false;
    }
    value->file = load_once(compiler, &request, value->span);
    return value->file != NULL;
}
