/* Writing a map in the formats that need no outside library. <warren/io.h> adds the rest. */
#ifndef WARREN_WRITE_H
#define WARREN_WRITE_H

#include <warren/map.h>
#include <warren/tileset.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum warren_view {
    WARREN_VIEW_GM,
    WARREN_VIEW_PLAYER /* No numbers, notes, secrets, seed or recipe. */
} warren_view;

/* Whether the path from the entrance to the exit is drawn and saved. */
typedef enum warren_solution {
    WARREN_SOLUTION_AS_GENERATED,
    WARREN_SOLUTION_SHOWN,
    WARREN_SOLUTION_HIDDEN
} warren_solution;

/* All zeros, or a NULL pointer, gives the defaults. A format ignores the options that it does not
 * use, so one value can serve several formats; see warren_explain_unused_option. */
typedef struct warren_write_options {
    const char *style; /* NULL for the recipe's own. */
    double scale;      /* Pixels per cell or map unit; 0 for automatic. */
    warren_view view;
    size_t level; /* The one level to write, from 1; 0 for all. */

    /* "a4" or "letter". If NULL, a PDF is A4 and an SVG is as large as its content. */
    const char *paper;
    bool battle_map; /* For PDF: an overview, then sheets at one inch per cell. */

    /* For a format that needs an image: see warren_picture. */
    const void *picture; /* The PNG to embed. */
    size_t picture_size;
    const char *picture_name; /* The file to refer to; NULL for "map" and the format's suffix. */

    warren_solution solution;

    /* For the Tiled formats: the tileset to use in place of Warren's. The map refers to it by
     * `picture_name`, or else by its own path. */
    const warren_tileset *tileset;
    uint32_t tile_size; /* In pixels, up to WARREN_MAX_TILE_SIZE; 0 for that of the tileset. */
    /* Where warren_io_save puts the image of Warren's tileset, so that maps can share it; NULL for
     * beside each map. */
    const char *tileset_image_path;

    /* For PDF: the numbers of the rooms of a battle map, such as "3,5,7-9". Each gets its own
     * sheets. It implies `battle_map`. If NULL, a battle map is of all the floor. */
    const char *battle_rooms;

    warren_task_runner task_runner; /* For encoding one large output on several threads. */
} warren_write_options;

/* The image that a format requires. The host encodes it as a PNG, from the same options. */
typedef enum warren_picture {
    WARREN_PICTURE_NONE,
    WARREN_PICTURE_TABLETOP, /* The map's drawing in WARREN_MEDIUM_TABLETOP. */
    WARREN_PICTURE_TILESET   /* The pixels that warren_tileset_draw gives. */
} warren_picture;

typedef struct warren_format {
    const char *name;
    const char *extensions[3]; /* Without the first dot, the default first, then NULL. */
    const char *media_type;
    const char *help;
    unsigned map_kinds; /* Bit `1 << kind` is set for each warren_map_kind that it suits. */
    /* Several levels are saved as several files. Written to one sink, images share a page, and the
     * other formats need a level to be selected. */
    bool holds_one_level;
    bool is_binary;
    bool needs_host; /* Only a host can encode it: warren_write rejects it. */

    /* With a suffix, such as "-tiles.png", the image is a file beside the map, and the options
     * name it. Without one it is embedded, and the options hold its bytes. */
    warren_picture picture;
    const char *picture_suffix;
} warren_format;

/** Returns the output format at `index`, or NULL past the last. */
WARREN_API const warren_format *warren_format_at(size_t index);

/** Looks up an output format by name, ignoring case.
 *
 * @param name The format's name.
 * @param error WARREN_ERROR_USAGE for an unknown name; the message suggests the nearest.
 * @return The static entry, or NULL on failure. */
WARREN_NODISCARD WARREN_API const warren_format *warren_format_find(const char *name,
                                                                    warren_error *error);

/** Looks up an output format by a file's extension, ignoring case.
 *
 * @param path The file's path.
 * @param error WARREN_ERROR_USAGE if the extension is missing or unknown.
 * @return The static entry, or NULL on failure. */
WARREN_NODISCARD WARREN_API const warren_format *warren_format_of_path(const char *path,
                                                                       warren_error *error);

/** Returns the length of `path` without its extension, which may have two parts, as
 * ".foundry.json" does. */
WARREN_API size_t warren_path_stem_length(const char *path);

/* A member of warren_write_options that a user chooses. */
typedef enum warren_write_option {
    WARREN_OPTION_STYLE,
    WARREN_OPTION_SCALE,
    WARREN_OPTION_VIEW,
    WARREN_OPTION_LEVEL,
    WARREN_OPTION_PAPER,
    WARREN_OPTION_BATTLE_MAP,
    WARREN_OPTION_SOLUTION,
    WARREN_OPTION_TILESET,
    WARREN_OPTION_TILE_SIZE,
    WARREN_OPTION_BATTLE_ROOMS
} warren_write_option;

/** Checks whether a write option can affect an output, for a program that rejects or hides the
 * options that cannot.
 *
 * @param format One of warren_format_at.
 * @param kind The kind of the map.
 * @param option The option.
 * @return NULL if `option` can affect that kind of map in `format`, and otherwise a static clause
 *     that gives the reason. */
WARREN_API const char *warren_explain_unused_option(const warren_format *format,
                                                    warren_map_kind kind,
                                                    warren_write_option option);

/** Counts the files that a map takes in a format.
 *
 * @param map The map.
 * @param format The name of one of warren_format_at, such as "svg".
 * @param options The write options, or NULL for the defaults.
 * @param error WARREN_ERROR_USAGE if the format or options do not suit the map;
 *     WARREN_ERROR_LIMIT if it is too large for the format.
 * @return The number of levels if the format holds only one and the options select none, and
 *     otherwise 1; 0 on failure. */
WARREN_NODISCARD WARREN_API size_t warren_file_count(const warren_map *map, const char *format,
                                                     const warren_write_options *options,
                                                     warren_error *error);

/* The kind and level count of a map. */
typedef struct warren_map_traits {
    warren_map_kind kind;
    size_t level_count; /* 0 unless the kind is WARREN_MAP_LEVELS. */
} warren_map_traits;

/** Reads the traits that all maps of a recipe share, without generating one.
 *
 * @param recipe The recipe.
 * @param traits Receives the traits.
 * @return False, leaving `*traits` unchanged, if they are only known after generation, as with a
 *     random number of levels. */
WARREN_NODISCARD WARREN_API bool warren_recipe_get_traits(const warren_recipe *recipe,
                                                          warren_map_traits *traits);

/** Returns false if every seed gives `recipe` the same map, as it does a treemap that has no random
 * values. */
WARREN_API bool warren_recipe_uses_seed(const warren_recipe *recipe);

/** Checks an output before generation, by arithmetic on the sizes that a recipe sets. Writing can
 * still fail after a success, if the size depends on the seed or is near a limit.
 *
 * @param recipe The recipe.
 * @param format The name of one of warren_format_at, such as "svg".
 * @param options The write options, or NULL for the defaults.
 * @param error As for warren_file_count.
 * @return False if no map of the recipe can be written with this format and these options. */
WARREN_NODISCARD WARREN_API bool warren_recipe_check_output(const warren_recipe *recipe,
                                                            const char *format,
                                                            const warren_write_options *options,
                                                            warren_error *error);

/** Streams a map in one of the core's formats.
 *
 * @param map The map.
 * @param format The name of one of warren_format_at, such as "svg".
 * @param options The write options, or NULL for the defaults.
 * @param sink Receives the bytes.
 * @param error WARREN_ERROR_USAGE if the format or options do not suit the map;
 *     WARREN_ERROR_LIMIT if it is too large for the format; WARREN_ERROR_OUTPUT if the sink
 *     fails.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool warren_write(const warren_map *map, const char *format,
                                              const warren_write_options *options, warren_sink sink,
                                              warren_error *error);

/* The capabilities of a terminal. */
typedef struct warren_terminal {
    bool has_color; /* Use ANSI colours. */
    size_t columns; /* If a level fits, each tile takes two columns, so it looks square. */
} warren_terminal;

/** Writes a map's levels for a person to read: UTF-8 with box-drawing characters and room
 * numbers. Programs should read the format "text" instead.
 *
 * @param map The map.
 * @param options The write options, or NULL for the defaults.
 * @param terminal The terminal's capabilities.
 * @param sink Receives the bytes.
 * @param error As for warren_write.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool warren_write_terminal(const warren_map *map,
                                                       const warren_write_options *options,
                                                       warren_terminal terminal, warren_sink sink,
                                                       warren_error *error);

enum { WARREN_TILESET_WIDTH = 160, WARREN_TILESET_HEIGHT = 160 };

/** Paints Warren's tileset for Tiled maps, at the default tile size.
 *
 * @param pixels Receives four bytes per pixel (red, green, blue, opacity), row by row from the
 *     top. */
WARREN_API void
warren_tileset_draw(uint8_t pixels[WARREN_TILESET_WIDTH * WARREN_TILESET_HEIGHT * 4]);

/** Loads a saved map, the format "json", from its decoded values.
 *
 * @param data The decoded file; the map does not depend on it.
 * @param allocator The map's allocator, or NULL for realloc and free.
 * @param error WARREN_ERROR_INPUT, with the member's path, if anything is invalid or missing.
 * @return The map, to be freed with warren_map_free, or NULL on failure. */
WARREN_NODISCARD WARREN_API warren_map *
warren_map_open(const warren_data *data, const warren_allocator *allocator, warren_error *error);

#ifdef __cplusplus
}
#endif

#endif
