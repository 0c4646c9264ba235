#include "kinds/level/output/tiled/tile_pixels.h"

#include "base/assert.h"
#include "base/math.h"
#include "base/seed.h"
#include "kinds/level/output/tile_rows.h"
#include "kinds/level/types/materials.h"

static constexpr int LAST_PIXEL = WR_TILE_SIZE - 1;
static constexpr int FACE_TOP = 8; /* The first pixel row of a wall's south face. */

/* In 0xRRGGBB form. */
static constexpr uint32_t OUTLINE = 0x1c1720;
static constexpr uint32_t ROCK = 0x2b2533;
static constexpr uint32_t COPING = 0x9a94a6;
static constexpr uint32_t BRICK = 0x645c76;
static constexpr uint32_t FLAGSTONE = 0xc4a986;

/* Converts `color` from 0xRRGGBB to an opaque warren_color. */
static warren_color make_opaque(uint32_t color) {
    return color << 8 | 0xff;
}

/* Changes the brightness of `color` by about `percent`. Red changes most, so shadows are bluer and
 * highlights warmer. */
static uint32_t adjust_brightness(uint32_t color, int percent) {
    uint32_t result = 0;
    for (int channel = 0; channel < 3; channel++) {
        int change = percent * (8 + 2 * channel) / 10;
        int value = (int)(color >> 8 * channel & 255) * (100 + change) / 100;
        result |= (uint32_t)WR_MIN(value, 255) << 8 * channel;
    }
    return result;
}

/* Returns a pseudorandom integer in [0, `count`) that depends only on the arguments. */
static int sample_noise(int channel, int x, int y, uint32_t count) {
    return (int)wr_random_index(
        wr_derive_seed(WR_SEED_INCREMENT, (uint64_t)(channel << 16 | x << 8 | y)), count);
}

/* Returns pixel (`x`, `y`) of the brick south face of a wall. */
static uint32_t get_face_rgb(unsigned open_mask, int x, int y) {
    int course = (y - FACE_TOP) / 4;
    int row = (y - FACE_TOP) % 4;
    int along = (x + 4 * course + 2) % WR_TILE_SIZE;
    if (y == LAST_PIXEL || (x == 0 && open_mask & WR_OPEN_WEST) ||
        (x == LAST_PIXEL && open_mask & WR_OPEN_EAST)) {
        return OUTLINE;
    }
    if (row == 3 || along % 8 == 7) {
        return adjust_brightness(BRICK, -38);
    }
    return adjust_brightness(BRICK, (row == 0 ? 12 : 0) - 12 * course +
                                        7 * sample_noise(1, course, along / 8, 3) - 7);
}

/* Returns the distance in pixels from (`x`, `y`), on the top of a wall, to the nearest open side or
 * corner. */
static int get_edge_distance(unsigned open_mask, int x, int y) {
    int to_face = FACE_TOP - 1 - y;
    const int depths[] = {y,
                          WR_MAX(LAST_PIXEL - x, y),
                          LAST_PIXEL - x,
                          WR_MAX(LAST_PIXEL - x, to_face),
                          to_face,
                          WR_MAX(x, to_face),
                          x,
                          WR_MAX(x, y)};
    int min_depth = WR_TILE_SIZE;
    for (int i = 0; i < 8; i++) {
        min_depth = open_mask >> i & 1 ? WR_MIN(min_depth, depths[i]) : min_depth;
    }
    return min_depth;
}

/* Returns pixel (`x`, `y`) of a wall: its south face, the coping along its edges, or the rock
 * within. */
static uint32_t get_wall_rgb(unsigned open_mask, int x, int y) {
    if (open_mask & WR_OPEN_SOUTH && y >= FACE_TOP) {
        return get_face_rgb(open_mask, x, y);
    }
    int depth = get_edge_distance(open_mask, x, y);
    bool is_above_face =
        get_edge_distance(open_mask & (WR_OPEN_SOUTH | WR_OPEN_SOUTH_EAST | WR_OPEN_SOUTH_WEST), x,
                          y) == 0 &&
        y == FACE_TOP - 1;
    if (depth == 0) {
        bool is_end =
            (x == 0 && open_mask & WR_OPEN_WEST) || (x == LAST_PIXEL && open_mask & WR_OPEN_EAST);
        return is_above_face && !is_end ? adjust_brightness(COPING, 22) : OUTLINE;
    }
    if (depth <= 3) {
        bool is_horizontal = get_edge_distance(open_mask, WR_MIN(x + 1, LAST_PIXEL), y) == depth &&
                             get_edge_distance(open_mask, WR_MAX(x - 1, 0), y) == depth;
        bool is_joint = (is_horizontal ? x : y) % 8 == 4;
        return adjust_brightness(COPING, is_joint ? -22 : 8 - 7 * depth);
    }
    return depth == 4 ? OUTLINE : adjust_brightness(ROCK, sample_noise(2, x, y, 24) == 0 ? 22 : 0);
}

warren_color wr_get_floor_pixel(int pattern, int shade, int x, int y) {
    /* Pattern 3 is four small stones, and pattern 2 is cracked. */
    int size = pattern == 3 ? 8 : 16;
    int brightness = 3 * sample_noise(pattern, x / size, y / size, 3) - 3;
    if (x % size == size - 1 || y % size == size - 1) {
        brightness = -20;
    } else if (x % size == 0 || y % size == 0) {
        brightness += 6;
    } else if (pattern == 2 && y > 1 && y < 8 && x == 7 + y - (y > 4)) {
        brightness = -16;
    } else if (sample_noise(4 + pattern, x, y, 22) == 0) {
        brightness -= 7;
    }
    if ((shade & WR_SHADE_NORTH && y < 3) || (shade & WR_SHADE_WEST && x < 3) ||
        (shade & WR_SHADE_CORNER && x < 3 && y < 3)) {
        brightness -= 24;
    }
    return make_opaque(adjust_brightness(FLAGSTONE, brightness));
}

warren_color wr_get_terrain_pixel(wr_material material, int x, int y) {
    int brightness = 0;
    if (material == WR_MATERIAL_RUBBLE) {
        /* Staggered stones of four pixels, each shaded at its bottom and right. */
        int column = (x + y / 4 * 2) % WR_TILE_SIZE;
        bool is_shaded = column % 4 == 3 || y % 4 == 3;
        bool is_stone = sample_noise(8, column / 4, y / 4, 3) > 0;
        brightness = !is_stone ? -18 : is_shaded ? -42 : 6 * sample_noise(9, column / 4, y / 4, 3);
    } else if (material == WR_MATERIAL_CHASM) {
        brightness = sample_noise(10, x, y, 16) == 0 ? -10 : -45;
    } else {
        /* Staggered ripples. */
        int phase = (x + y / 4 * 6) % WR_TILE_SIZE;
        bool is_ripple = phase < 6 && y % 4 == 1 + (phase < 2 || phase > 3);
        brightness = is_ripple ? 30 : -12;
    }
    return make_opaque(adjust_brightness(wr_materials[material].color >> 8, brightness));
}

warren_color wr_get_bridge_pixel(wr_axis axis, int x, int y) {
    int along = axis == WR_X ? x : y;
    int across = axis == WR_X ? y : x;
    bool is_nail = along % 4 == 1 && (across == 2 || across == LAST_PIXEL - 2);
    return wr_get_sprite_color((char)(is_nail ? 'i' : along % 4 == 3 ? 'w' : 'W'));
}

warren_color wr_get_sprite_color(char letter) {
    static const char letters[] = "#LSsdWwiGg.";
    static const warren_color colors[] = {0x1c1720ff, 0xc9c4d0ff, 0x9a94a6ff, 0x6b6380ff,
                                          0x40394eff, 0xa8672fff, 0x7a4522ff, 0x45404fff,
                                          0xffd54aff, 0xd6922bff, 0x1c172048};
    static_assert(WR_COUNT_OF(colors) == sizeof letters - 1);
    WR_ASSERT(letter != '\0');
    const char *found = strchr(letters, letter);
    return found ? colors[found - letters] : 0;
}

warren_color wr_get_wall_pixel(unsigned open_mask, int x, int y) {
    return make_opaque(get_wall_rgb(open_mask, x, y));
}

warren_color wr_get_cracked_wall_pixel(wr_side side, int x, int y) {
    unsigned closed_mask =
        side == WR_WEST ? WR_OPEN_NORTH | WR_OPEN_SOUTH : WR_OPEN_WEST | WR_OPEN_EAST;
    uint32_t wall = get_wall_rgb(UINT8_MAX & ~closed_mask, x, y);
    bool is_crack = side == WR_WEST ? y == 7 + x / 2 % 2 : x == 7 + y / 2 % 2;
    return make_opaque(is_crack ? adjust_brightness(wall, -35) : wall);
}
