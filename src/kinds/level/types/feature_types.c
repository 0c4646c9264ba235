#include "kinds/level/types/feature_types.h"

#include <warren/level.h>

/* In cells. */
static constexpr double STAIRS_HALF_SIZE = 0.46;
static constexpr double PILLAR_RADIUS = 0.23;

/* Draws the square that encloses a flight of stairs. */
static void draw_stairwell(wr_symbol_frame frame) {
    wr_set_symbol_paint(frame, WR_FLOOR, WR_INK, WR_SYMBOL_LINE_WIDTH * 0.7);
    wr_draw_symbol_box(frame, STAIRS_HALF_SIZE, STAIRS_HALF_SIZE);
}

/* Draws treads of constant width, interrupted by an arrow along the y axis of `frame`. */
static void draw_stairs_up(wr_symbol_frame frame) {
    constexpr int TREAD_COUNT = 4;
    draw_stairwell(frame);
    for (int i = 0; i < TREAD_COUNT; i++) {
        double y = 0.184 * (i - 1.5), arrow_half_width = 0.2 * (0.3 - y) / 0.58;
        wr_draw_symbol_line(frame, -STAIRS_HALF_SIZE, y, -arrow_half_width, y);
        wr_draw_symbol_line(frame, arrow_half_width, y, STAIRS_HALF_SIZE, y);
    }
    wr_point arrow[] = {wr_get_symbol_point(frame, 0, 0.3), wr_get_symbol_point(frame, -0.2, -0.28),
                        wr_get_symbol_point(frame, 0.2, -0.28)};
    wr_set_symbol_paint(frame, WR_INK, WR_INK, WR_SYMBOL_LINE_WIDTH / 3);
    wr_draw_ring(frame.context, arrow, WR_COUNT_OF(arrow));
}

/* Draws treads that narrow along the y axis of `frame`. */
static void draw_stairs_down(wr_symbol_frame frame) {
    constexpr int TREAD_COUNT = 5;
    draw_stairwell(frame);
    wr_set_symbol_paint(frame, WR_NO_FILL, WR_INK, WR_SYMBOL_LINE_WIDTH * 1.15);
    for (int i = 0; i < TREAD_COUNT; i++) {
        double y = 0.16 * (i - 2), half_width = 0.32 - 0.075 * i;
        wr_draw_symbol_line(frame, -half_width, y, half_width, y);
    }
}

static void draw_pillar(wr_symbol_frame frame) {
    bool is_solid = frame.context->theme->style == WR_STYLE_CLASSIC;
    wr_set_symbol_paint(frame, WR_ROCK, WR_INK,
                        is_solid ? WR_SYMBOL_LINE_WIDTH / 2 : WR_SYMBOL_LINE_WIDTH * 1.3);
    wr_draw_circle(frame.context, frame.center, PILLAR_RADIUS);
}

/* Draws a key that points to the upper right: a ring, a shaft and two teeth. */
static void draw_key(wr_symbol_frame frame) {
    frame.axis = (wr_point){0.8, -0.6};
    wr_point shaft[] = {wr_get_symbol_point(frame, -0.09, 0), wr_get_symbol_point(frame, 0.38, 0),
                        wr_get_symbol_point(frame, 0.38, 0.16)};
    wr_set_symbol_paint(frame, WR_NO_FILL, WR_ACCENT, 0.09);
    wr_draw_circle(frame.context, wr_get_symbol_point(frame, -0.24, 0), 0.15);
    wr_draw_polyline(frame.context, shaft, WR_COUNT_OF(shaft));
    wr_draw_symbol_line(frame, 0.21, 0, 0.21, 0.13);
}

static void draw_stairs_up_legend(wr_draw_context *context) {
    wr_symbol_frame frame = wr_begin_legend_symbol(context);
    frame.axis = (wr_point){-1, 0}; /* The arrow points up the page. */
    draw_stairs_up(frame);
}

static void draw_stairs_down_legend(wr_draw_context *context) {
    draw_stairs_down(wr_begin_legend_symbol(context));
}

static void draw_pillar_legend(wr_draw_context *context) {
    draw_pillar(wr_begin_legend_symbol(context));
}

static void draw_key_legend(wr_draw_context *context) {
    draw_key(wr_begin_legend_symbol(context));
}

/* clang-format off */
static const wr_sprite stairs_up_sprite = {{
    "           #####",
    "           #LLL#",
    "       #####LLL#",
    "       #LLL#LLL#",
    "   #####LLL#LLL#",
    "   #LLL#LLL#LLL#",
    "####LLL#LLL#LLL#",
    "#SS#LLL#LLL#LLL#",
    "#SS#LLL#LLL#sss#",
    "#SS#LLL#LLL#sss#",
    "#SS#LLL#sssdsss#",
    "#SS#LLL#sssdsss#",
    "#SS#sssdsssdsss#",
    "#SS#sssdsssdsss#",
    "#ssdsssdsssdsss#",
    "################",
}};
static const wr_sprite stairs_down_sprite = {{
    "################",
    "#LLLdddddddddd##",
    "#LLL#ddddddddd##",
    "#LLL#SSSdddddd##",
    "#LLL#SSS#ddddd##",
    "#LLL#SSS#sssdd##",
    "#LLL#SSS#sss#d##",
    "#LLL#SSS#sss#d##",
    "#LLL#SSS#sss#d##",
    "#LLL#SSS#sss#d##",
    "#LLL#SSS#sss#d##",
    "#LLL#SSS#sss#d##",
    "#LLL#SSS#sss#d##",
    "#LLL#SSS#sss#d##",
    "#LLL#SSS#sss#d##",
    "################",
}};
static const wr_sprite pillar_sprite = {{
    "     ######     ",
    "    #LLLLLL#    ",
    "   #LLLLLLLS#   ",
    "   #SLLLLLSs#   ",
    "    #ssssss#    ",
    "    #LSSSsd#    ",
    "    #LSLSsd#    ",
    "    #LSLSsd#    ",
    "    #LSLSsd#    ",
    "    #LSLSsd#    ",
    "    #LSLSsd#..  ",
    "   ##LSSSsd##.. ",
    "   #LSSSSSsd#...",
    "   #SSSSSssd#...",
    "    ########... ",
    "      .......   ",
}};
static const wr_sprite key_sprite = {{
    "                ",
    "                ",
    "                ",
    "                ",
    "  ####          ",
    " #GGGG#         ",
    " #G##G########  ",
    " #G##GGGGGGGGG# ",
    " #g##g####g#gg# ",
    " #gggg#..#g#gg# ",
    "  ####.   #.##. ",
    "   ...          ",
    "                ",
    "                ",
    "                ",
    "                ",
}};
/* clang-format on */

const wr_feature_type wr_feature_types[] =
    {
        [WR_STAIRS_UP] =
            {
                .name = "stairs-up",
                .room_key_name = "stairs up",
                .role = WR_FEATURE_ROLE_ENTRANCE,
                .is_visible_to_players = true,
                .text_tile = WARREN_TILE_STAIRS_UP,
                .glyph = {"<", WR_TERMINAL_GREEN},
                .draw = draw_stairs_up,
                .orientation = WR_ORIENTATION_PREFER_NORTH,
                .fills_cell = true,
                .legend = {"Stairs up", draw_stairs_up_legend},
                .mesh.material = {"stairs up", 0xb9b3a4ff},
                .mesh.blocks = {{.insets = {0, 0.75, 0, 0}, .height = 0.25},
                                {.insets = {0, 0.5, 0, 0.25}, .height = 0.5},
                                {.insets = {0, 0.25, 0, 0.5}, .height = 0.75},
                                {.insets = {0, 0, 0, 0.75}, .height = 1}},
                .tiled = {.tile_id = 76, .sprite = &stairs_up_sprite},
            },
        [WR_STAIRS_DOWN] =
            {
                .name = "stairs-down",
                .room_key_name = "stairs down",
                .role = WR_FEATURE_ROLE_EXIT,
                .is_visible_to_players = true,
                .text_tile = WARREN_TILE_STAIRS_DOWN,
                .glyph = {">", WR_TERMINAL_GREEN},
                .draw = draw_stairs_down,
                .orientation = WR_ORIENTATION_PREFER_SOUTH,
                .fills_cell = true,
                .legend = {"Stairs down", draw_stairs_down_legend},
                .mesh.material = {"stairs down", 0x4a4650ff},
                .mesh.blocks = {{.insets = {0.1, 0.1, 0.1, 0.1}, .height = 0.05}},
                .tiled = {.tile_id = 77, .sprite = &stairs_down_sprite},
            },
        [WR_PILLAR] =
            {
                .name = "pillar",
                .room_key_name = "pillar",
                .room_key_plural = "pillars",
                .is_visible_to_players = true,
                .glyph = {"o", WR_TERMINAL_DEFAULT},
                .draw = draw_pillar,
                .legend = {"Pillar", draw_pillar_legend},
                .mesh.material = {"walls", WR_MESH_WALL_COLOR},
                .mesh.blocks = {{.insets = {0.3, 0.3, 0.3, 0.3}, .height = WR_MESH_WALL_HEIGHT}},
                .tiled = {.tile_id = 78, .sprite = &pillar_sprite},
                .vtt.obstacle_radius = 0.2,
            },
        [WR_KEY] =
            {
                .name = "key",
                .room_key_name = "key",
                .role = WR_FEATURE_ROLE_KEY,
                .is_visible_to_players = false,
                .glyph = {"k", WR_TERMINAL_RED},
                .draw = draw_key,
                .legend = {"Key", draw_key_legend},
                .mesh.material = {"keys", 0xe2b93bff},
                .mesh.blocks = {{.insets = {0.4, 0.4, 0.4, 0.4}, .height = 0.2}},
                .tiled = {.tile_id = 79, .sprite = &key_sprite},
            },
};
