#include "palette.h"

#include <math.h>
#include <string.h>

/* The range of distances between consecutive blends. The largest affects edge pixels only, with
 * an error of at most 5% of the distance from black to white. */
constexpr int MAX_BLEND_STEP = 44;
constexpr int MIN_BLEND_STEP = 8;

/* Returns byte `index` of `color`: 0 is opacity, 1 blue, 2 green and 3 red. */
static int get_channel(warren_color color, int index) {
    return (int)(color >> 8 * index & 0xff);
}

static int get_squared_distance(warren_color a, warren_color b) {
    int sum = 0;
    for (int i = 0; i < 4; i++) {
        int16_t difference = (int16_t)(get_channel(a, i) - get_channel(b, i));
        sum += difference * difference;
    }
    return sum;
}

static size_t get_cache_slot(warren_color color) {
    return color * 0x9e3779b1U >> (32 - WR_PALETTE_CACHE_BITS);
}

/* Returns the index of the colour nearest to `color`. The index is packed below the distance, so
 * that the loop is a minimum that vectorizes. */
[[gnu::noinline]] static int find_nearest(const wr_palette *palette, warren_color color) {
    int min_score = INT32_MAX;
    for (int i = 0; i < (int)palette->count; i++) {
        int score = get_squared_distance(palette->colors[i], color) * WR_PALETTE_SIZE + i;
        min_score = score < min_score ? score : min_score;
    }
    return min_score % WR_PALETTE_SIZE;
}

static inline uint8_t find_index(wr_palette *palette, warren_color color) {
    size_t slot = get_cache_slot(color);
    if (palette->cache[slot].color != color || palette->cache[slot].index_plus_one == 0) {
        palette->cache[slot].index_plus_one = (uint16_t)(find_nearest(palette, color) + 1);
        palette->cache[slot].color = color;
    }
    return (uint8_t)(palette->cache[slot].index_plus_one - 1);
}

uint8_t wr_palette_find_index(wr_palette *palette, warren_color color) {
    return find_index(palette, color);
}

/* Most pixels of a map are in flat areas, so a group of equal pixels takes one lookup. */
void wr_palette_find_indexes(wr_palette *palette, const uint32_t *words, size_t count,
                             uint8_t *indexes) {
    constexpr size_t GROUP_SIZE = 8;
    size_t x = 0;
    for (; x + GROUP_SIZE <= count; x += GROUP_SIZE) {
        uint32_t differences = 0;
        for (size_t i = 0; i < GROUP_SIZE; i++) {
            differences |= words[x + i] ^ words[x];
        }
        memset(indexes + x, find_index(palette, words[x] << 8 | 0xff), GROUP_SIZE);
        for (size_t i = 1; differences && i < GROUP_SIZE; i++) {
            indexes[x + i] = find_index(palette, words[x + i] << 8 | 0xff);
        }
    }
    for (; x < count; x++) {
        indexes[x] = find_index(palette, words[x] << 8 | 0xff);
    }
}

void wr_palette_copy_colors(wr_palette *palette, const wr_palette *source) {
    memcpy(palette->colors, source->colors, sizeof palette->colors);
    palette->count = source->count;
}

bool wr_palette_add(wr_palette *palette, warren_color color) {
    if (palette->count > 0 && palette->colors[wr_palette_find_index(palette, color)] == color) {
        return true;
    }
    if (palette->count == WR_PALETTE_SIZE) {
        return false;
    }
    palette->colors[palette->count++] = color;
    palette->cache[get_cache_slot(color)].index_plus_one = 0;
    return true;
}

/* Returns the colour at `step` / `steps` of the way from `from` to `to`. */
static warren_color blend_colors(warren_color from, warren_color to, int step, int steps) {
    warren_color color = 0;
    for (int i = 0; i < 4; i++) {
        int value = (get_channel(from, i) * (steps - step) + get_channel(to, i) * step) / steps;
        color |= (warren_color)value << 8 * i;
    }
    return color;
}

bool wr_palette_add_blends(wr_palette *palette) {
    warren_color *colors = palette->colors;
    size_t count = palette->count;
    double length = 0;
    for (size_t a = 0; a < count; a++) {
        for (size_t b = 0; b < a; b++) {
            length += sqrt(get_squared_distance(colors[a], colors[b]));
        }
    }
    double spacing = fmax(length / ((double)(WR_PALETTE_SIZE - count) + 0.5), MIN_BLEND_STEP);
    if (spacing > MAX_BLEND_STEP) {
        return false;
    }
    for (size_t a = 0; a < count; a++) {
        for (size_t b = 0; b < a; b++) {
            int steps = (int)(sqrt(get_squared_distance(colors[a], colors[b])) / spacing) + 1;
            for (int step = 1; step < steps; step++) {
                colors[palette->count++] = blend_colors(colors[a], colors[b], step, steps);
            }
        }
    }
    return true;
}
