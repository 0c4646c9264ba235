#include "kinds/level/types/door_types.h"

#include <warren/level.h>

#include "kinds/level/output/tiled/door_sprites.h"

/* In cells. */
static constexpr double LEGEND_WALL_WIDTH = 0.12;
static constexpr double MESH_LEAF_HEIGHT = 1.25;
static constexpr double MESH_LEAF_HALF_THICKNESS = 0.06;

static constexpr warren_color MESH_WOOD_COLOR = 0x8a5a30ff;
static constexpr warren_color MESH_IRON_COLOR = 0x3c3f46ff;

/* Fills the unit square of a legend entry, and returns the frame of a door across it. */
static wr_door_frame begin_door_legend(wr_draw_context *context) {
    return (wr_door_frame){wr_begin_legend_symbol(context), 0.5, LEGEND_WALL_WIDTH};
}

static void draw_plain_door_legend(wr_draw_context *context) {
    wr_draw_plain_door(begin_door_legend(context));
}

static void draw_locked_door_legend(wr_draw_context *context) {
    wr_draw_locked_door(begin_door_legend(context));
}

static void draw_secret_door_legend(wr_draw_context *context) {
    wr_draw_secret_door(begin_door_legend(context));
}

static void draw_arch_legend(wr_draw_context *context) {
    wr_draw_arch(begin_door_legend(context));
}

static void draw_double_door_legend(wr_draw_context *context) {
    wr_draw_double_door(begin_door_legend(context));
}

static void draw_portcullis_legend(wr_draw_context *context) {
    wr_draw_portcullis(begin_door_legend(context));
}

static void draw_steps_legend(wr_draw_context *context) {
    wr_draw_steps(begin_door_legend(context));
}

const wr_door_type wr_door_types[] = {
    [WR_DOOR_PLAIN] =
        {
            .name = "plain",
            .room_key_name = "door",
            .player_kind = WR_DOOR_PLAIN,
            .text_tile = WARREN_TILE_DOOR,
            .glyph = {"+", WR_TERMINAL_YELLOW},
            .draw = wr_draw_plain_door,
            .legend = {"Door", draw_plain_door_legend},
            .mesh = {{"doors", MESH_WOOD_COLOR}, MESH_LEAF_HEIGHT, MESH_LEAF_HALF_THICKNESS},
            .tiled = {"door", .first_tile_id = 70, .get_pixel = wr_get_plain_door_pixel},
            .vtt = {.blocks_movement = true, .blocks_sight = true},
        },
    [WR_DOOR_LOCKED] =
        {
            .name = "locked",
            .room_key_name = "locked door",
            .has_lock = true,
            .player_kind = WR_DOOR_PLAIN,
            .text_tile = WARREN_TILE_DOOR,
            .glyph = {"+", WR_TERMINAL_YELLOW},
            .draw = wr_draw_locked_door,
            .legend = {"Locked door", draw_locked_door_legend},
            .mesh = {{"doors", MESH_WOOD_COLOR}, MESH_LEAF_HEIGHT, MESH_LEAF_HALF_THICKNESS},
            .tiled = {"locked-door", .first_tile_id = 72, .get_pixel = wr_get_locked_door_pixel},
            .vtt = {.blocks_movement = true, .blocks_sight = true},
        },
    [WR_DOOR_SECRET] =
        {
            .name = "secret",
            .room_key_name = "secret door",
            .is_secret = true,
            .text_tile = WARREN_TILE_SECRET_DOOR,
            .glyph = {"s", WR_TERMINAL_MAGENTA},
            .draw = wr_draw_secret_door,
            .legend = {"Secret door", draw_secret_door_legend},
            .mesh = {{"secret doors", WR_MESH_WALL_COLOR}, WR_MESH_WALL_HEIGHT},
            .tiled = {"secret-door", .first_tile_id = 74, .get_pixel = wr_get_cracked_wall_pixel},
            .vtt = {.blocks_movement = true, .blocks_sight = true},
        },
    [WR_DOOR_ARCH] =
        {
            .name = "arch",
            .room_key_name = "arch",
            .player_kind = WR_DOOR_ARCH,
            .text_tile = WARREN_TILE_DOOR,
            .glyph = {"∩", WR_TERMINAL_DEFAULT},
            .draw = wr_draw_arch,
            .legend = {"Arch", draw_arch_legend},
            .mesh = {{"arches", WR_MESH_WALL_COLOR},
                     WR_MESH_WALL_HEIGHT,
                     .half_thickness = 0.2,
                     .bottom = MESH_LEAF_HEIGHT},
            .tiled = {"arch", .first_tile_id = 86, .get_pixel = wr_get_arch_pixel},
        },
    [WR_DOOR_DOUBLE] =
        {
            .name = "double",
            .room_key_name = "double door",
            .player_kind = WR_DOOR_DOUBLE,
            .text_tile = WARREN_TILE_DOOR,
            .glyph = {"+", WR_TERMINAL_YELLOW},
            .draw = wr_draw_double_door,
            .legend = {"Double door", draw_double_door_legend},
            .mesh = {{"doors", MESH_WOOD_COLOR}, MESH_LEAF_HEIGHT, MESH_LEAF_HALF_THICKNESS},
            .tiled = {"double-door", .first_tile_id = 88, .get_pixel = wr_get_double_door_pixel},
            .vtt = {.blocks_movement = true, .blocks_sight = true},
        },
    [WR_DOOR_PORTCULLIS] =
        {
            .name = "portcullis",
            .room_key_name = "portcullis",
            .player_kind = WR_DOOR_PORTCULLIS,
            .text_tile = WARREN_TILE_DOOR,
            .glyph = {"‡", WR_TERMINAL_YELLOW},
            .draw = wr_draw_portcullis,
            .legend = {"Portcullis", draw_portcullis_legend},
            .mesh = {{"portcullises", MESH_IRON_COLOR},
                     WR_MESH_WALL_HEIGHT,
                     .half_thickness = 0.03,
                     .bars_per_cell = 4},
            .tiled = {"portcullis", .first_tile_id = 90, .get_pixel = wr_get_portcullis_pixel},
            .vtt = {.blocks_movement = true},
        },
    [WR_DOOR_STEPS] =
        {
            .name = "steps",
            .room_key_name = "steps",
            .player_kind = WR_DOOR_STEPS,
            .text_tile = WARREN_TILE_DOOR,
            .glyph = {"≡", WR_TERMINAL_DEFAULT},
            .draw = wr_draw_steps,
            .legend = {"Steps", draw_steps_legend},
            .mesh = {{"steps", WR_MESH_WALL_COLOR}, .height = 0.1, .half_thickness = 0.36},
            .tiled = {"steps", .first_tile_id = 92, .get_pixel = wr_get_steps_pixel},
        },
};
