/* The recipe's settings for how its map is drawn. */
#ifndef WR_MAP_APPEARANCE_H
#define WR_MAP_APPEARANCE_H

#include "map/json_values.h"
#include "recipe/element.h"

/* The built-in styles, in the order of the keywords of `style`. */
typedef enum wr_render_style {
    WR_STYLE_INK,
    WR_STYLE_CLASSIC,
    WR_STYLE_PRINT,
    WR_STYLE_PLOTTER,
    WR_STYLE_COUNT
} wr_render_style;

/* The uses of a colour, in the order of the colour properties from `paper-color` on. */
typedef enum wr_color_role {
    WR_PAPER,
    WR_INK,
    WR_FLOOR,
    WR_ROCK,
    WR_GRID,
    WR_ACCENT,
    WR_WATER,
    WR_GREEN,
    WR_ROOF,
    WR_COLOR_ROLE_COUNT
} wr_color_role;

/* All zeros gives the defaults. */
typedef struct wr_appearance {
    wr_render_style style;
    const char *title;
    const char *cell_label; /* The length that one cell represents; NULL for the default. */
    bool hides_legend, hides_grid, hides_numbers;
    bool has_color[WR_COLOR_ROLE_COUNT];
    warren_color colors[WR_COLOR_ROLE_COUNT];
} wr_appearance;

/* Sets `map->appearance` from the properties of `root` and from `title`, which may be NULL. Returns
 * false if allocation fails. */
[[nodiscard]] bool wr_read_appearance_properties(warren_map *map, const wr_element *root,
                                                 const char *title);

/* Writes the member "look" of a saved map, unless `map` has the default appearance. */
void wr_serialize_appearance(wr_json_writer *json, const warren_map *map);

/* Sets `reader->map->appearance` from `saved`, the member "look". */
void wr_deserialize_appearance(wr_deserializer *reader, const wr_data_node *saved);

#endif
