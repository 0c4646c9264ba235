/* Recipes: compile one once, then make any number of maps from it.
 *
 * A compiled recipe never changes, so any number of threads can use it at once.
 */
#ifndef WARREN_RECIPE_H
#define WARREN_RECIPE_H

#include <warren/data.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct warren_recipe warren_recipe;

/* A value for one of a recipe's variables, such as {"size", "80x50"}. */
typedef struct warren_setting {
    const char *name;
    const char *value;
} warren_setting;

/* All zeros, or a NULL pointer, gives the defaults. */
typedef struct warren_recipe_options {
    const warren_setting *settings; /* For a repeated name, the last applies. */
    size_t setting_count;
    warren_loader loader; /* Without one, a recipe that names a file is an error. */
    /* Treats every file but imports as `none` and accepts settings that have no effect, to inspect
     * a recipe's variables. */
    bool without_files;
    warren_allocator allocator; /* Also used for the recipe's maps. */
    /* The units of work that generating one map may consume; 0 for the default, 1,400,000,000. A
     * unit is about ten nanoseconds or one byte of memory, and is the same on every platform. */
    uint64_t budget;
    warren_task_runner task_runner; /* For generating one large map on several threads. */
    /* Stops once the variables have their types, which takes a fraction of the time. The recipe
     * then has no warnings and no `inactive_reason`, and it must be recompiled to make a map. */
    bool only_variables;
} warren_recipe_options;

/** Compiles a recipe, loading the files that it names.
 *
 * @param text The recipe, in UTF-8; it is copied.
 * @param length The length of `text` in bytes.
 * @param file_name The name that error messages use.
 * @param options The options, or NULL for the defaults.
 * @param error WARREN_ERROR_INPUT for a fault in the text, a setting's value or a file;
 *     WARREN_ERROR_USAGE for a setting that is unknown or has no effect;
 *     WARREN_ERROR_LIMIT for an oversize recipe.
 * @return The recipe, to be freed with warren_recipe_free, or NULL on failure. */
WARREN_NODISCARD WARREN_API warren_recipe *
warren_recipe_compile(const char *text, size_t length, const char *file_name,
                      const warren_recipe_options *options, warren_error *error);

/** Compiles a built-in recipe.
 *
 * @param name The name of one of warren_builtin_at.
 * @param options The options, or NULL for the defaults.
 * @param error As for warren_builtin_find and warren_recipe_compile.
 * @return The recipe, to be freed with warren_recipe_free, or NULL on failure. */
WARREN_NODISCARD WARREN_API warren_recipe *
warren_recipe_builtin(const char *name, const warren_recipe_options *options, warren_error *error);

/** Compiles the text of a recipe again with other options.
 *
 * @param recipe The recipe whose text is used; it is unchanged.
 * @param options Replaces all of the recipe's options; NULL for the defaults.
 * @param error As for warren_recipe_compile.
 * @return The recipe, to be freed with warren_recipe_free, or NULL on failure. */
WARREN_NODISCARD WARREN_API warren_recipe *
warren_recipe_recompile(const warren_recipe *recipe, const warren_recipe_options *options,
                        warren_error *error);

/** Frees `recipe`, which may be NULL. Maps generated from it stay valid. */
WARREN_API void warren_recipe_free(warren_recipe *recipe);

typedef struct warren_builtin {
    const char *name;
    const char *text;
} warren_builtin;

/** Returns the built-in recipe at `index` in order of name, or NULL past the last. */
WARREN_API const warren_builtin *warren_builtin_at(size_t index);

/** Looks up a built-in recipe.
 *
 * @param name The recipe's name.
 * @param error WARREN_ERROR_USAGE for an unknown name; the message suggests the nearest.
 * @return The static entry, or NULL on failure. */
WARREN_NODISCARD WARREN_API const warren_builtin *warren_builtin_find(const char *name,
                                                                      warren_error *error);

/** Returns the built-in library at `index`, or NULL past the last. A library, such as
 * "library/props" or "themes/tomb", is recipe text that can be imported but not compiled alone. */
WARREN_API const warren_builtin *warren_library_at(size_t index);

/** Looks up what `@import` reads for a name: a built-in recipe or library.
 *
 * @param name The name of the recipe or library.
 * @param error As for warren_builtin_find.
 * @return The static entry, or NULL on failure. */
WARREN_NODISCARD WARREN_API const warren_builtin *warren_import_find(const char *name,
                                                                     warren_error *error);

typedef enum warren_type {
    WARREN_TYPE_NUMBER,
    WARREN_TYPE_WHOLE,  /* An integer, exact to 64 bits. */
    WARREN_TYPE_LENGTH, /* A number, or a percentage of the parent's size. */
    WARREN_TYPE_SHARE,  /* A fraction: 25% or 0.25. */
    WARREN_TYPE_WORD,   /* One of the property's keywords. */
    WARREN_TYPE_TEXT,
    WARREN_TYPE_COLOR,
    WARREN_TYPE_DISPLAY, /* The name of a warren_display. */
    WARREN_TYPE_ELEMENT, /* name.class.class, or null. */
    WARREN_TYPE_TEXTURE, /* An element, or the path of an image. */
    WARREN_TYPE_TEXT_FILE,
    WARREN_TYPE_JSON_FILE,
    WARREN_TYPE_TABLE_FILE,
    WARREN_TYPE_IMAGE_FILE
} warren_type;

typedef enum warren_arity {
    WARREN_ARITY_ONE,
    WARREN_ARITY_PAIR, /* `a, b` or `AxB`; a single value applies to both. */
    WARREN_ARITY_LIST
} warren_arity;

/* A row of the property table. */
typedef struct warren_property {
    const char *name;
    const char *group; /* Its section in the reference page. */
    warren_type type;
    warren_arity arity;
    double minimum, maximum; /* For the numeric types. */
    const char *words;       /* Keywords, separated by spaces, with `|` between synonyms. */
    const char *initial;     /* The default, as a recipe would write it. */
    const char *help;
    const char *applies_to; /* The elements that read it, such as "a level or a maze". */
} warren_property;

/** Returns row `index` of the property table, or NULL past the last. */
WARREN_API const warren_property *warren_property_at(size_t index);

/* A value of `display`. */
typedef struct warren_display {
    const char *name;
    const char *help;
    bool is_splitter;
} warren_display;

/** Returns the value of `display` at `index`, or NULL past the last. */
WARREN_API const warren_display *warren_display_at(size_t index);

/* A variable of `:root`: a flag of the command and a control of the playground. */
typedef struct warren_variable {
    const char *name;    /* Without the dashes. */
    const char *initial; /* As written in the recipe. */
    const char *value;   /* The caller's setting, or else `initial`. */
    const char *help;    /* The comment above it. */
    /* The first property whose entire value is this variable, which gives its type; NULL if there
     * is none. */
    const warren_property *property;
    /* NULL if the variable can affect a map, given the other settings. Otherwise the reason, such
     * as "has no effect with --doors 0, because there is no door to lock". Setting such a variable
     * is an error, unless the value is its default (other than a number of locks) or turns off what
     * is already absent. */
    const char *inactive_reason;
    bool has_varying_default; /* A conditional import, such as a theme, can replace `initial`. */
} warren_variable;

/** Returns the variable of `recipe` at `index` in source order, or NULL past the last. It is
 * valid until the recipe is freed. */
WARREN_API const warren_variable *warren_recipe_variable_at(const warren_recipe *recipe,
                                                            size_t index);

/** Returns the warning of `recipe` at `index` in source order, or NULL past the last. A warning
 * is about text that compiles but may not do what it seems to, such as a selector that can never
 * match. Its `status` is WARREN_OK, and warren_error_format prints it. It is valid until the recipe
 * is freed. A recipe has at most 100. */
WARREN_API const warren_error *warren_recipe_warning_at(const warren_recipe *recipe, size_t index);

/** Returns the comment at the start of `recipe`, or "" if there is none. */
WARREN_API const char *warren_recipe_summary(const warren_recipe *recipe);

#ifdef __cplusplus
}
#endif

#endif
