#include "kinds/scene/render/bloom.h"

#include "base/math.h"

static constexpr size_t CELL_SIDE = WR_BLOOM_CELL_SIDE;
static constexpr size_t CHANNEL_COUNT = 3;
static constexpr int BLUR_PASS_COUNT = 3;

/* Each pass spreads light by one cell, and so do summing and interpolation. */
static_assert(WR_BLOOM_RADIUS == (BLUR_PASS_COUNT + 2) * CELL_SIDE);

/* The greatest factor by which the light of a pixel grows, in 256ths. */
static constexpr uint32_t MAX_BOOST = 900;

bool wr_init_bloom(wr_bloom *bloom, size_t width, size_t height, wr_arena *arena) {
    *bloom = (wr_bloom){width, height, width / CELL_SIDE + 2, height / CELL_SIDE + 2};
    bloom->cells =
        WR_NEW_ZEROED(arena, uint16_t, CHANNEL_COUNT * bloom->column_count * bloom->row_count);
    return bloom->cells != NULL;
}

static uint16_t *get_cell(const wr_bloom *bloom, size_t column, size_t row) {
    return &bloom->cells[CHANNEL_COUNT * (row * bloom->column_count + column)];
}

void wr_add_bloom_source(wr_bloom *bloom, wr_pixel_position position, const uint8_t *pixel) {
    uint16_t *cell = get_cell(bloom, (position.x + CELL_SIDE / 2) / CELL_SIDE,
                              (position.y + CELL_SIDE / 2) / CELL_SIDE);
    for (size_t channel = 0; channel < CHANNEL_COUNT; channel++) {
        /* Squaring saturates the colour, so that warm light stays warm on blue shade. */
        cell[channel] += (uint16_t)(pixel[channel] * pixel[channel] / 255);
    }
}

/* Convolves the `count` `values`, which are `stride` apart, with the kernel (1, 2, 1) / 4. */
static void blur_line(uint16_t *values, size_t count, size_t stride) {
    uint32_t previous = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t current = values[i * stride], next = i + 1 < count ? values[(i + 1) * stride] : 0;
        values[i * stride] = (uint16_t)((previous + 2 * current + next) / 4);
        previous = current;
    }
}

static void blur_cells(wr_bloom *bloom) {
    size_t row_length = CHANNEL_COUNT * bloom->column_count;
    for (size_t row = 0; row < bloom->row_count; row++) {
        for (size_t channel = 0; channel < CHANNEL_COUNT; channel++) {
            blur_line(get_cell(bloom, 0, row) + channel, bloom->column_count, CHANNEL_COUNT);
        }
    }
    for (size_t i = 0; i < row_length; i++) {
        blur_line(bloom->cells + i, bloom->row_count, row_length);
    }
}

/* Brightens the `pixel` at `position` by the light that is interpolated from four cells. */
static void brighten_pixel(const wr_bloom *bloom, uint32_t gain, wr_pixel_position position,
                           uint8_t *pixel) {
    constexpr size_t CELL_AREA = CELL_SIDE * CELL_SIDE;
    size_t right = position.x % CELL_SIDE, down = position.y % CELL_SIDE;
    const uint16_t *upper = get_cell(bloom, position.x / CELL_SIDE, position.y / CELL_SIDE);
    const uint16_t *lower = upper + CHANNEL_COUNT * bloom->column_count;
    for (size_t i = 0; i < CHANNEL_COUNT; i++) {
        size_t top = upper[i] * (CELL_SIDE - right) + upper[i + CHANNEL_COUNT] * right;
        size_t bottom = lower[i] * (CELL_SIDE - right) + lower[i + CHANNEL_COUNT] * right;
        size_t light = (top * (CELL_SIDE - down) + bottom * down) * gain / (CELL_AREA * CELL_AREA);
        size_t boosted = pixel[i] * (256 + WR_MIN(light, MAX_BOOST));
        /* The result approaches white and never passes it. */
        pixel[i] = (uint8_t)(255 * boosted / (boosted + (size_t)256 * (255 - pixel[i])));
    }
}

void wr_apply_bloom(wr_bloom *bloom, uint32_t gain, uint8_t *pixels) {
    for (int pass = 0; pass < BLUR_PASS_COUNT; pass++) {
        blur_cells(bloom);
    }
    for (size_t y = 0; y < bloom->height; y++) {
        for (size_t x = 0; x < bloom->width; x++, pixels += 4) {
            if (pixels[3] > 0) {
                brighten_pixel(bloom, gain, (wr_pixel_position){x, y}, pixels);
            }
        }
    }
}
