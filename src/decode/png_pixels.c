/* Converts the decompressed scanlines of a PNG file to RGBA pixels. */
#include <stdlib.h>
#include <string.h>

#include "decode/png.h"

typedef enum filter_type : uint8_t {
    FILTER_NONE,
    FILTER_SUB,
    FILTER_UP,
    FILTER_AVERAGE,
    FILTER_PAETH
} filter_type;

/* The pixels that one interlace pass holds: a grid with an origin and a step. */
typedef struct interlace_pass {
    uint8_t left, top, step_x, step_y;
} interlace_pass;

/* The only pass of a file that is not interlaced, and then the seven passes of Adam7. */
static const interlace_pass passes[] = {{0, 0, 1, 1}, {0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8},
                                        {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};

typedef struct pass_size {
    size_t column_count, row_count;
    size_t row_size; /* In bytes, without the filter byte. */
} pass_size;

static size_t get_channel_count(const wr_png *png) {
    bool is_rgb = (png->color_type & (WR_PNG_HAS_COLOR | WR_PNG_HAS_PALETTE)) == WR_PNG_HAS_COLOR;
    return (is_rgb ? 3U : 1U) + ((png->color_type & WR_PNG_HAS_ALPHA) != 0);
}

/* Returns the size of `passes[index]`, which has no rows if `png` does not use it. */
static pass_size measure_pass(const wr_png *png, size_t index) {
    interlace_pass pass = passes[index];
    size_t column_count = (png->width + pass.step_x - 1 - pass.left) / pass.step_x;
    size_t row_count = (png->height + pass.step_y - 1 - pass.top) / pass.step_y;
    bool is_used = column_count > 0 && png->is_interlaced == (index > 0);
    return (pass_size){column_count, is_used ? row_count : 0,
                       (column_count * get_channel_count(png) * png->bit_depth + 7) / 8};
}

size_t wr_get_png_scanlines_size(const wr_png *png) {
    size_t total = 0;
    for (size_t i = 0; i < WR_COUNT_OF(passes); i++) {
        pass_size size = measure_pass(png, i);
        total += size.row_count * (1 + size.row_size);
    }
    return total;
}

/* Returns the value that `filter` predicts for a byte from its three neighbours. */
static int predict_byte(filter_type filter, int left, int above, int above_left) {
    switch (filter) {
    case FILTER_SUB:
        return left;
    case FILTER_UP:
        return above;
    case FILTER_AVERAGE:
        return (left + above) / 2;
    case FILTER_PAETH: {
        int estimate = left + above - above_left;
        int nearest = abs(estimate - left) <= abs(estimate - above) ? left : above;
        return abs(estimate - nearest) <= abs(estimate - above_left) ? nearest : above_left;
    }
    default:
        return 0;
    }
}

/* Reverses `filter` on the `size` bytes of `row`. `previous_row` is NULL at the top of a pass. */
static void unfilter_row(const wr_png *png, filter_type filter, uint8_t *row,
                         const uint8_t *previous_row, size_t size) {
    size_t stride = (get_channel_count(png) * png->bit_depth + 7) / 8;
    for (size_t i = 0; i < size; i++) {
        int left = i >= stride ? row[i - stride] : 0;
        int above = previous_row ? previous_row[i] : 0;
        int above_left = previous_row && i >= stride ? previous_row[i - stride] : 0;
        row[i] = (uint8_t)(row[i] + predict_byte(filter, left, above, above_left));
    }
}

/* Returns item `index` of the big-endian samples of `bit_depth` bits that start at `bytes`. */
static unsigned read_sample(const uint8_t *bytes, size_t index, unsigned bit_depth) {
    if (bit_depth == 16) {
        return (unsigned)bytes[2 * index] << 8 | bytes[2 * index + 1];
    }
    size_t bit = index * bit_depth;
    return (unsigned)bytes[bit / 8] >> (8 - bit_depth - bit % 8) & ((1U << bit_depth) - 1);
}

/* Stores in `rgba` the pixel at `column` of the unfiltered `row`. Returns false if it refers to a
 * colour that the palette lacks. */
[[nodiscard]] static bool convert_pixel(const wr_png *png, const uint8_t *row, size_t column,
                                        uint8_t rgba[static 4]) {
    wr_byte_range transparency = png->transparency;
    if (png->color_type & WR_PNG_HAS_PALETTE) {
        size_t index = read_sample(row, column, png->bit_depth);
        if (index >= png->palette.size / 3) {
            return false;
        }
        memcpy(rgba, png->palette.bytes + 3 * index, 3);
        rgba[3] = index < transparency.size ? transparency.bytes[index] : UINT8_MAX;
        return true;
    }
    size_t channel_count = get_channel_count(png);
    unsigned max_sample = (1U << png->bit_depth) - 1;
    bool is_color_key = transparency.size == 2 * channel_count;
    uint8_t channels[4] = {};
    for (size_t i = 0; i < channel_count; i++) {
        unsigned sample = read_sample(row, column * channel_count + i, png->bit_depth);
        is_color_key = is_color_key && sample == read_sample(transparency.bytes, i, 16);
        channels[i] = (uint8_t)((sample * UINT8_MAX + max_sample / 2) / max_sample);
    }
    for (size_t i = 0; i < 3; i++) {
        rgba[i] = channels[png->color_type & WR_PNG_HAS_COLOR ? i : 0];
    }
    uint8_t keyed_alpha = is_color_key ? 0 : UINT8_MAX;
    rgba[3] = png->color_type & WR_PNG_HAS_ALPHA ? channels[channel_count - 1] : keyed_alpha;
    return true;
}

bool wr_expand_png_scanlines(const wr_png *png, uint8_t *scanlines, uint8_t *pixels) {
    for (size_t i = 0; i < WR_COUNT_OF(passes); i++) {
        interlace_pass pass = passes[i];
        pass_size size = measure_pass(png, i);
        const uint8_t *previous_row = NULL;
        for (size_t y = 0; y < size.row_count; y++) {
            if (scanlines[0] > FILTER_PAETH) {
                return false;
            }
            uint8_t *row = scanlines + 1;
            unfilter_row(png, scanlines[0], row, previous_row, size.row_size);
            size_t first_pixel = (pass.top + y * pass.step_y) * png->width + pass.left;
            for (size_t x = 0; x < size.column_count; x++) {
                if (!convert_pixel(png, row, x, pixels + 4 * (first_pixel + x * pass.step_x))) {
                    return false;
                }
            }
            previous_row = row;
            scanlines = row + size.row_size;
        }
    }
    return true;
}
