/* The `@import` rule, and the paths and lines of what an imported file declares. */
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "recipe/variants.h"

static constexpr size_t MAX_IMPORT_COUNT = 256;

const wr_import *wr_find_import(const wr_compiler *compiler, const wr_source *source) {
    for (size_t i = 0; i < compiler->imports.count; i++) {
        if (compiler->imports.items[i].source == source) {
            return &compiler->imports.items[i];
        }
    }
    return NULL;
}

bool wr_is_in_library(const wr_compiler *compiler, wr_span span) {
    const wr_import *import = wr_find_import(compiler, span.source);
    return import && import->is_builtin && strchr(import->source->name, '/');
}

uint32_t wr_get_recipe_line(const wr_compiler *compiler, const wr_token *token) {
    const wr_import *import = wr_find_import(compiler, token->span.source);
    return import ? import->recipe_line : token->line;
}

/* Removes each `./` from `path`, and each `../` together with the directory before it, in place. */
static void normalize_path(char *path) {
    char *end = path;
    char *fixed_end = path; /* The end of the leading `/` and `../`, which must stay. */
    for (const char *next = path; *next;) {
        size_t length = strcspn(next, "/");
        length += next[length] == '/';
        bool is_parent = strncmp(next, "../", strlen("../")) == 0;
        if (is_parent && end > fixed_end) {
            for (end--; end > fixed_end && end[-1] != '/';) {
                end--;
            }
        } else if (strncmp(next, "./", strlen("./")) != 0 && (*next != '/' || next == path)) {
            bool is_fixed = is_parent || *next == '/';
            end = (char *)memmove(end, next, length) + length;
            fixed_end = is_fixed ? end : fixed_end;
        }
        next += length;
    }
    *end = '\0';
}

/* Returns the normalized path of the file that `importer` calls `path`, relative to the recipe.
 * `importer` is NULL for the recipe itself. Returns NULL if allocation fails. */
[[nodiscard]] static const char *join_path(wr_compiler *compiler, const wr_import *importer,
                                           const char *path) {
    const char *base = importer && path[0] != '/' ? importer->source->name : "";
    const char *slash = strrchr(base, '/');
    size_t directory_length = slash ? (size_t)(slash + 1 - base) : 0;
    size_t size = strlen(path) + 1;
    char *joined = WR_NEW(compiler->arena, char, directory_length + size);
    if (joined) {
        memcpy(joined, base, directory_length);
        memcpy(joined + directory_length, path, size);
        normalize_path(joined);
    }
    return joined;
}

const char *wr_resolve_path(wr_compiler *compiler, const wr_source *source, const char *path) {
    const wr_import *importer = wr_find_import(compiler, source);
    return importer ? join_path(compiler, importer, path) : path;
}

/* Stores in `*source` the text of the built-in recipe or the file `source->name`, which is written
 * at `span`. Returns false on error. */
[[nodiscard]] static bool load_text(wr_compiler *compiler, wr_span span, bool is_builtin,
                                    wr_source *source) {
    if (is_builtin) {
        warren_error error;
        const warren_builtin *builtin = warren_import_find(source->name, &error);
        if (!builtin) {
            return wr_fail_at(compiler->error, WARREN_ERROR_INPUT, span,
                              "a name without an extension imports a built-in recipe, but %s",
                              error.message);
        }
        source->text = builtin->text;
        source->length = strlen(builtin->text);
        return true;
    }
    const wr_file *file = wr_request_file(compiler, WARREN_TYPE_TEXT_FILE, source->name, span);
    if (file) {
        source->text = file->root->text;
        source->length = file->root->count;
    }
    return file != NULL;
}

/* Reports an error at `span` and returns false if adding `source` would exceed a limit. */
[[nodiscard]] static bool check_limits(wr_compiler *compiler, const wr_source *source,
                                       wr_span span) {
    size_t length = compiler->recipe->source.length + source->length;
    size_t depth = 0;
    for (size_t i = 0; i < compiler->imports.count; i++) {
        length += compiler->imports.items[i].source->length;
        depth += compiler->imports.items[i].is_being_parsed;
    }
    if (compiler->imports.count == MAX_IMPORT_COUNT || depth == WR_MAX_NESTING_DEPTH) {
        return wr_fail_at(compiler->error, WARREN_ERROR_LIMIT, span,
                          "a recipe can import at most %zu files, nested at most %d deep",
                          MAX_IMPORT_COUNT, WR_MAX_NESTING_DEPTH);
    }
    return length <= WR_MAX_RECIPE_BYTES ||
           wr_fail_at(compiler->error, WARREN_ERROR_LIMIT, span,
                      "with its imports, a recipe can be at most %d bytes long",
                      WR_MAX_RECIPE_BYTES);
}

/* Parses the rules of the recipe or file that the string token `name` gives, unless it has been
 * imported before. Returns false on error. */
[[nodiscard]] static bool import_source(wr_compiler *compiler, const wr_token *name) {
    const char *path = wr_decode_string(name, compiler->arena, compiler->error);
    wr_source *source = WR_NEW_ZEROED(compiler->arena, wr_source, 1);
    if (!path || !source) {
        return false;
    }
    bool is_builtin = !strchr(path, '.');
    source->name =
        is_builtin ? path : join_path(compiler, wr_find_import(compiler, name->span.source), path);
    for (size_t i = 0; source->name && i < compiler->imports.count; i++) {
        const wr_import *earlier = &compiler->imports.items[i];
        if (earlier->is_builtin == is_builtin && strcmp(earlier->source->name, source->name) == 0) {
            return !earlier->is_being_parsed ||
                   wr_fail_at(compiler->error, WARREN_ERROR_INPUT, name->span,
                              "the imports form a cycle: '%.200s' imports itself", source->name);
        }
    }
    size_t index = compiler->imports.count;
    if (!source->name || !load_text(compiler, name->span, is_builtin, source) ||
        !check_limits(compiler, source, name->span) ||
        !wr_validate_source(source, compiler->error) ||
        !WR_PUSH(&compiler->temporary, &compiler->imports,
                 (wr_import){source, wr_get_recipe_line(compiler, name), is_builtin, true})) {
        return false;
    }
    const wr_token *tokens = wr_tokenize(source, &compiler->temporary, compiler->error);
    bool ok = tokens && wr_parse_statements(compiler, tokens);
    compiler->imports.items[index].is_being_parsed = false;
    return ok;
}

bool wr_parse_import(wr_compiler *compiler, const wr_token **tokens) {
    const wr_token *name = *tokens + 2;
    bool is_url = wr_is_token_named(name, "url") && name[1].kind == '(';
    name += is_url ? 2 : 0;
    if (name->kind != WR_TOKEN_TEXT) {
        return wr_fail_expected(compiler->error, name, "a path or a built-in name in quotes");
    }
    if (is_url && name[1].kind != ')') {
        return wr_fail_expected(compiler->error, name + 1, "')'");
    }
    *tokens = name + 1 + is_url;
    bool is_selected = true;
    if ((*tokens)->kind == '(' && !wr_parse_import_condition(compiler, tokens, &is_selected)) {
        return false;
    }
    if ((*tokens)->kind != ';' && (*tokens)->kind != WR_TOKEN_END) {
        return wr_fail_expected(compiler->error, *tokens, "';' after the import");
    }
    return !is_selected || import_source(compiler, name);
}

/* Returns whether `part`, the first named selector of a file, describes a whole map: its rule has a
 * `display` or a `body`, and its name is neither a splitter's nor in any value. */
static bool can_be_root(const wr_compiler *compiler, const wr_selector_part *part) {
    for (size_t i = 0; i < compiler->references.count; i++) {
        if (compiler->references.items[i]->name == part->name) {
            return false;
        }
    }
    const warren_display *display = NULL;
    for (size_t i = 0; (display = warren_display_at(i)); i++) {
        if (display->is_splitter &&
            strcmp(display->name, compiler->names.list.items[part->name].text) == 0) {
            return false;
        }
    }
    const wr_rule *rule = &compiler->rules.items[part->rule];
    for (size_t i = 0; i < rule->declarations.count; i++) {
        wr_property property = compiler->declarations.items[rule->declarations.items[i]].property;
        if (property == WR_P_DISPLAY || property == WR_P_BODY) {
            return true;
        }
    }
    return false;
}

/* Returns the first part in `source` that starts a selector with a name, or NULL. */
static const wr_selector_part *find_first_named_part(const wr_compiler *compiler,
                                                     const wr_source *source) {
    for (size_t i = 0; i < compiler->parts.count; i++) {
        const wr_selector_part *part = &compiler->parts.items[i];
        if (part->span.source == source && part->combinator == WR_FIRST_PART &&
            part->name != WR_NO_STRING_ID) {
            return part;
        }
    }
    return NULL;
}

const wr_selector_part *wr_find_root_among_imports(const wr_compiler *compiler) {
    const wr_selector_part *fallback = NULL;
    for (size_t i = 0; i <= compiler->imports.count; i++) {
        const wr_selector_part *part = find_first_named_part(
            compiler, i == 0 ? &compiler->recipe->source : compiler->imports.items[i - 1].source);
        if (part && can_be_root(compiler, part)) {
            return part;
        }
        fallback = fallback ? fallback : part;
    }
    return fallback;
}
