/* The table of feature types. Every drawing, writer and statistic reads a feature's properties
 * here, so a new type is one value of wr_feature_kind and one row. */
#ifndef WR_KINDS_LEVEL_TYPES_FEATURE_TYPES_H
#define WR_KINDS_LEVEL_TYPES_FEATURE_TYPES_H

#include "base/assert.h"
#include "kinds/level/draw/symbol_frame.h"
#include "kinds/level/level.h"
#include "kinds/level/output/tiled/tile_pixels.h"
#include "kinds/level/types/type_fields.h"
#include "render/drawable.h"

/* What a feature means for the routes through a level. */
typedef enum wr_feature_role : uint8_t {
    WR_FEATURE_ROLE_NONE,
    WR_FEATURE_ROLE_ENTRANCE, /* Players can arrive on its cell. */
    WR_FEATURE_ROLE_EXIT,     /* The level's solution ends on its cell. */
    WR_FEATURE_ROLE_KEY       /* It opens the doors that share its lock number. */
} wr_feature_role;

/* How a feature's symbol is rotated. A directional symbol leads along its y axis, away from open
 * floor and if possible into a wall. */
typedef enum wr_symbol_orientation : uint8_t {
    WR_ORIENTATION_FIXED,
    WR_ORIENTATION_PREFER_SOUTH,
    WR_ORIENTATION_PREFER_NORTH
} wr_symbol_orientation;

/* A block that stands on the floor of a 3D model. Lengths are in cells. */
typedef struct wr_mesh_block {
    wr_box insets; /* The distance from each side of the cell to that side of the block. */
    double height;
} wr_mesh_block;

constexpr size_t WR_MAX_FEATURE_BLOCK_COUNT = 4;

typedef struct wr_feature_type {
    const char *name;          /* In saved maps, GeoJSON and Tiled. */
    const char *room_key_name; /* In the room key's list of contents. */
    /* If not NULL, the room key gives a count ("4 pillars") instead of listing each feature. */
    const char *room_key_plural;

    wr_feature_role role;
    /* If false, it is omitted from the player view and from virtual tabletop images. */
    bool is_visible_to_players;

    char text_tile; /* Its character in the text format, or 0 if that shows the floor. */
    wr_symbol_orientation orientation;
    bool fills_cell; /* Its symbol reaches the cell's corners, so walls there are not displaced. */

    /* Draws its symbol within the unit square that is centered on `frame`. */
    void (*draw)(wr_symbol_frame frame);
    wr_legend_entry legend;
    wr_terminal_glyph glyph;

    struct {
        wr_mesh_material material;
        wr_mesh_block blocks[WR_MAX_FEATURE_BLOCK_COUNT]; /* Unused entries have a height of 0. */
    } mesh;

    struct {
        unsigned tile_id;
        const wr_sprite *sprite;
    } tiled;

    struct {
        /* If positive, a virtual tabletop blocks sight and movement within this many cells of its
         * center. It is less than the symbol's radius, so that players see the outline. */
        double obstacle_radius;
    } vtt;
} wr_feature_type;

/* Indexed by wr_feature_kind. */
extern const wr_feature_type wr_feature_types[WR_FEATURE_KIND_COUNT];

/* Returns the row of wr_feature_types that describes `feature`. */
static inline const wr_feature_type *wr_get_feature_type(const wr_feature *feature) {
    WR_ASSERT(feature->kind < WR_FEATURE_KIND_COUNT);
    return &wr_feature_types[feature->kind];
}

#endif
