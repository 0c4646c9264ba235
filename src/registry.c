#include "registry.h"

#include "base/levels_only.h"
#include "export/formats.h"
#include "kinds/building/ops.h"
#include "kinds/lattice/ops.h"
#include "kinds/level/ops.h"
#include "kinds/level/output/formats.h"
#include "kinds/maze/ops.h"
#include "kinds/maze/shaped.h"
#include "kinds/partition/ops.h"
#include "kinds/scene/ops.h"
#include "kinds/town/key.h"
#include "kinds/town/ops.h"
#include "kinds/treemap/ops.h"
#include "kinds/world/ops.h"

#ifndef WR_LEVELS_ONLY
const wr_map_kind_ops *const wr_map_kinds[] = {
    &wr_partition_ops,     &wr_level_ops, &wr_maze_ops,
    &wr_shaped_maze_ops,   &wr_world_ops, &wr_town_ops,
    &wr_treemap_ops,       &wr_scene_ops, &wr_lattice_ops,
    &wr_building_plan_ops, NULL,
};
#else
/* The wr_layout_function of every display whose kind is omitted. */
[[nodiscard]] static bool fail_omitted_display(wr_layout *layout, const wr_layout_node *node) {
    return wr_fail_at(layout->error, WARREN_ERROR_USAGE,
                      wr_get_property_span(&node->element, WR_P_DISPLAY),
                      "the display '%s' is not available" WR_OMISSION_HINT,
                      wr_get_display(&node->element)->info.name);
}

#define OMITTED(name) {{name, "Not available in this build."}, fail_omitted_display}

/* These names must stay known: an element that is called `cube` has that display, and would
 * otherwise become a plain area without an error. */
static const wr_display omitted_displays[] = {
    OMITTED("town"),         OMITTED("ward"),     OMITTED("block"),         OMITTED("terrace"),
    OMITTED("building"),     OMITTED("treemap"),  OMITTED("x-series"),      OMITTED("y-series"),
    OMITTED("z-series"),     OMITTED("x-filler"), OMITTED("y-filler"),      OMITTED("z-filler"),
    OMITTED("square-fence"), OMITTED("union"),    OMITTED("void"),          OMITTED("cube"),
    OMITTED("triangle"),     OMITTED("pyramid"),  OMITTED("cylinder"),      OMITTED("cone"),
    OMITTED("dome"),         OMITTED("v-tex"),    OMITTED("h-tex"),         OMITTED("v-series-tex"),
    OMITTED("h-series-tex"), OMITTED("tile"),     OMITTED("building-plan"), {},
};

static const wr_map_kind_ops omitted_kinds_ops = {
    .public_kind = WARREN_MAP_REGIONS, .saved_name = "regions", .displays = omitted_displays};

const wr_map_kind_ops *const wr_map_kinds[] = {
    &wr_partition_ops, &wr_level_ops,   &wr_maze_ops,       &wr_shaped_maze_ops,
    &wr_world_ops,     &wr_lattice_ops, &omitted_kinds_ops, NULL,
};
#endif

/* Masks for warren_format.map_kinds. */
enum {
    REGIONS = 1 << WARREN_MAP_REGIONS,
    LEVELS = 1 << WARREN_MAP_LEVELS,
    TOWN = 1 << WARREN_MAP_TOWN,
    TREEMAP = 1 << WARREN_MAP_TREEMAP,
    SCENE = 1 << WARREN_MAP_SCENE,
    MAZE = 1 << WARREN_MAP_MAZE,
    ANY_MAP = REGIONS | LEVELS | TOWN | TREEMAP | SCENE | MAZE
};

[[nodiscard, maybe_unused]] static bool write_key(const wr_writer *writer) {
    return (wr_get_town(writer->view.map) ? wr_write_town_markdown : wr_write_markdown)(writer);
}

const wr_format wr_formats[] = {
    {{"text", {"txt", "text"}, "text/plain", "One character a tile", LEVELS}, wr_write_text},
#ifndef WR_LEVELS_ONLY
    {{"json", {"json"}, "application/json", "Warren's own saved map", ANY_MAP},
     wr_write_saved_map,
     wr_check_saved_map_size},
    {{"stats", {"stats", "stats.json"}, "application/json", "Counts and shares, as JSON", ANY_MAP},
     wr_write_stats},
    {{"svg", {"svg"}, "image/svg+xml", "A vector picture", ANY_MAP, .holds_one_level = true},
     wr_write_svg},
    {{"png",
      {"png"},
      "image/png",
      "A picture",
      ANY_MAP,
      .holds_one_level = true,
      .is_binary = true,
      .needs_host = true},
     NULL,
     wr_check_png_size},
    {{"pdf",
      {"pdf"},
      "application/pdf",
      "Pages to print: the map and its key, or a battle map",
      ANY_MAP,
      .is_binary = true,
      .needs_host = true},
     NULL,
     wr_check_pdf_size},
    {{"geojson", {"geojson"}, "application/geo+json", "Polygons and lines for a GIS", ANY_MAP},
     wr_write_geojson},
    {{"tmj",
      {"tmj"},
      "application/json",
      "A Tiled map in JSON, with its tileset",
      LEVELS,
      .holds_one_level = true,
      .picture = WARREN_PICTURE_TILESET,
      .picture_suffix = "-tiles.png"},
     wr_write_tmj},
    {{"tmx",
      {"tmx"},
      "application/xml",
      "A Tiled map in XML, with its tileset",
      LEVELS,
      .holds_one_level = true,
      .picture = WARREN_PICTURE_TILESET,
      .picture_suffix = "-tiles.png"},
     wr_write_tmx},
    {{"uvtt",
      {"uvtt", "dd2vtt"},
      "application/json",
      "Universal VTT: picture, walls and doors in one file",
      LEVELS,
      .holds_one_level = true,
      .picture = WARREN_PICTURE_TABLETOP},
     wr_write_uvtt,
     wr_check_tabletop_size},
    {{"foundry",
      {"foundry.json", "foundry"},
      "application/json",
      "A Foundry scene, with its picture",
      LEVELS,
      .holds_one_level = true,
      .picture = WARREN_PICTURE_TABLETOP,
      .picture_suffix = "-foundry.png"},
     wr_write_foundry,
     wr_check_tabletop_size},
    {{"roll20",
      {"roll20.json", "roll20"},
      "application/json",
      "Walls and doors to paste into Roll20, with the picture to upload",
      LEVELS,
      .holds_one_level = true,
      .picture = WARREN_PICTURE_TABLETOP,
      .picture_suffix = "-roll20.png"},
     wr_write_roll20,
     wr_check_tabletop_size},
    {{"md",
      {"md"},
      "text/markdown",
      "The key to the rooms or the points of interest",
      LEVELS | TOWN},
     write_key},
    {{"glb",
      {"glb"},
      "model/gltf-binary",
      "A 3D model",
      LEVELS | TOWN | SCENE | MAZE,
      .is_binary = true},
     wr_write_glb,
     wr_check_glb_size},
#endif
};

const size_t wr_format_count = WR_COUNT_OF(wr_formats);

const warren_format *warren_format_at(size_t index) {
    return index < wr_format_count ? &wr_formats[index].info : NULL;
}

/* Returns row `*index` of `displays`, or else NULL with `*index` reduced by the number of rows. */
static const warren_display *find_display(const wr_display *displays, size_t *index) {
    for (const wr_display *display = displays; display->info.name; display++) {
        if ((*index)-- == 0) {
            return &display->info;
        }
    }
    return NULL;
}

const warren_display *warren_display_at(size_t index) {
    const warren_display *display = find_display(wr_plain_displays, &index);
    for (const wr_map_kind_ops *const *kind = wr_map_kinds; !display && *kind; kind++) {
        display = find_display((*kind)->displays, &index);
    }
    return display;
}

const char *warren_map_kind_name(warren_map_kind kind) {
    for (const wr_map_kind_ops *const *ops = wr_map_kinds; *ops; ops++) {
        if ((*ops)->public_kind == kind) {
            return (*ops)->saved_name;
        }
    }
    return NULL;
}
