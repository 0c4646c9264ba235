/* The content of a drawing. Each kind of map fills in a drawable; the drawing adds the margin,
 * title, scale bar and legend, and fits it to the page. */
#ifndef WR_RENDER_DRAWABLE_H
#define WR_RENDER_DRAWABLE_H

#include "render/draw_context.h"
#include "render/key.h"

constexpr size_t WR_MAX_UNIT_BYTES = 16;
constexpr size_t WR_MAX_LEVEL_NAME_BYTES = 80; /* A longer one is left out of the caption. */

/* A line of the legend. */
typedef struct wr_legend_entry {
    const char *label;
    /* Draws the symbol in the unit square. If NULL, the square is filled with `color`. */
    void (*draw)(wr_draw_context *context);
    warren_color color;
    /* If not NULL, this draws the symbol instead, from `item`, which lasts as long as the drawing.
     */
    void (*draw_item)(wr_draw_context *pen, const void *item);
    const void *item;
} wr_legend_entry;

struct wr_battle_areas;

struct wr_drawable {
    /* Input to wr_map_kind_ops.init_drawable. */
    const warren_map *map;
    const wr_theme *theme;
    warren_medium medium;
    double requested_scale; /* 0 for none. */
    bool is_layout_only;    /* It is never drawn, so only `box` and `scale` are needed. */
    bool defers_image;      /* Pixel art is to be rendered by `draw`, as it is needed. */
    warren_task_runner task_runner;
    size_t index, count; /* The level's index, and the number of levels drawn. */
    wr_arena *arena;     /* Lasts as long as the drawing. */
    warren_error *error;

    /* Output; only `draw` is required. It may be called many times with different windows, must not
     * modify the drawable, and returns false if allocation fails. */
    bool (*draw)(wr_draw_context *context, const struct wr_drawable *drawable);
    const void *state;
    wr_box box;             /* The bounds of the content, in map units; initially the map's. */
    double scale;           /* The preferred pixels per map unit; 0 for a default image size. */
    const char *title;      /* Used if the recipe gives none. */
    const char *premise;    /* Stands under the title; initially the map's hook. */
    const char *level_name; /* Follows the level's number in its caption; may be NULL. */
    const char *unit;       /* The scale bar's unit, such as "m"; NULL for no bar. */
    double unit_length;     /* The length of a map unit in `unit`; initially 1. */
    double cell_size;       /* The width of a maze's cells, in map units; initially 1. */
    bool is_frameless;      /* No margin or background, unless it has a title. */
    /* If it has a size, the content is pixel art, at one pixel per map unit. If it also has pixels,
     * they replace `draw`. */
    warren_image image;
    warren_color image_background; /* Of deferred pixel art, which has no pixel more transparent. */
    WR_ARRAY(wr_legend_entry) legend;

    /* Appends the entries of the key that is printed with the map, if not NULL. Returns false if
     * allocation fails. */
    bool (*describe_key)(const wr_drawable *drawable, wr_key *key);
    /* Appends the areas of the rooms numbered `room_number` in `full_map`, of which `map` is a
     * view, or the area of all the floor if it is 0. Returns false after an error. It is required
     * of a map with a cell grid. */
    bool (*find_battle_areas)(const wr_drawable *drawable, const warren_map *full_map,
                              uint32_t room_number, struct wr_battle_areas *areas);
};

/* Fills in the output fields of `drawable` through its map's kind. Returns false after an error. */
[[nodiscard]] bool wr_init_drawable(wr_drawable *drawable);

/* Returns the recipe's title, or else that of `drawable`, or NULL if that is empty. */
const char *wr_get_drawable_title(const wr_drawable *drawable);

/* Appends the key of `drawable`, if it has one, to `key`. Returns false if allocation fails. */
[[nodiscard]] static inline bool wr_describe_key(const wr_drawable *drawable, wr_key *key) {
    return !drawable->describe_key || drawable->describe_key(drawable, key);
}

/* Draws the content of `drawable` with the current transform of `context`. */
void wr_draw_drawable(const wr_drawable *drawable, wr_draw_context *context);

#endif
