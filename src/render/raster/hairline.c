#include "render/raster/hairline.h"

/* A raster's dimensions along the major and minor axes of a line. */
typedef struct raster_axes {
    uint32_t major_size, minor_size;
    size_t major_stride, minor_stride; /* In pixels. */
} raster_axes;

constexpr int FRACTION_BITS = 24;

/* Paints a line by Wu's method: each step divides its coverage between the two nearest pixels. x
 * is the major axis, and `from.x` is less than `to.x`. */
static inline void paint_wu_line(uint32_t *words, raster_axes axes, wr_point from, wr_point to,
                                 double width, wr_packed_color packed_color) {
    double slope = (to.y - from.y) / (to.x - from.x);
    double left = WR_MAX(from.x, 0), right = WR_MIN(to.x, axes.major_size);
    if (!(left < right)) {
        return;
    }
    int32_t start = wr_round_to_int(left * WR_FULL_COVERAGE);
    int32_t end = wr_round_to_int(right * WR_FULL_COVERAGE), x = start >> WR_COVERAGE_BITS;
    /* From the middle of the pixel before the first, so that it is not negative on the raster. */
    double height = wr_clamp(from.y + slope * (x + 0.5 - from.x) + 0.5, -1e6, 1e6);
    int64_t y = wr_round_to_int64(height * (1 << FRACTION_BITS));
    int64_t step = wr_round_to_int64(slope * (1 << FRACTION_BITS));
    uint32_t opacity =
        (uint32_t)wr_round_to_int((int32_t)packed_color.opacity * width * sqrt(1 + slope * slope));
    uint32_t discarded = 0; /* It receives the writes that are outside the raster. */
    for (; start < end; x++, start = x * WR_FULL_COVERAGE, y += step) {
        uint32_t run = (uint32_t)(WR_MIN(end, (x + 1) * WR_FULL_COVERAGE) - start);
        uint32_t total = (opacity * run + WR_FULL_COVERAGE / 2) / WR_FULL_COVERAGE;
        uint32_t second_alpha =
            total * ((uint32_t)y >> (FRACTION_BITS - WR_COVERAGE_BITS) & (WR_FULL_COVERAGE - 1)) /
            WR_FULL_COVERAGE;
        uint32_t row = (uint32_t)((uint64_t)y >> FRACTION_BITS);
        size_t index = (size_t)x * axes.major_stride + row * axes.minor_stride;
        uint32_t *first =
            row - 1 < axes.minor_size ? &words[index - axes.minor_stride] : &discarded;
        uint32_t *second = row < axes.minor_size ? &words[index] : &discarded;
        wr_word_lanes blended =
            wr_blend_pixels((wr_word_lanes){*first, *second}, packed_color.word,
                            (wr_word_lanes){WR_MIN(total - second_alpha, packed_color.opacity),
                                            WR_MIN(second_alpha, packed_color.opacity)});
        *first = blended[0];
        *second = blended[1];
    }
}

void wr_paint_hairline(const warren_raster *raster, wr_polyline polyline, double width,
                       wr_packed_color packed_color) {
    const raster_axes axes[] = {{raster->width, raster->height, 1, raster->width},
                                {raster->height, raster->width, raster->width, 1}};
    size_t previous = polyline.is_closed ? polyline.count - 1 : 0;
    for (size_t i = !polyline.is_closed; i < polyline.count; previous = i++) {
        wr_point a = polyline.points[previous], b = polyline.points[i];
        /* The direction is unpredictable, so it selects by index and not by branch. */
        const double ends[2][2] = {{a.x, a.y}, {b.x, b.y}};
        bool is_steep = fabs(b.y - a.y) > fabs(b.x - a.x);
        bool is_reversed = ends[1][is_steep] < ends[0][is_steep];
        const double *from = ends[is_reversed], *to = ends[!is_reversed];
        paint_wu_line(raster->words, axes[is_steep], (wr_point){from[is_steep], from[!is_steep]},
                      (wr_point){to[is_steep], to[!is_steep]}, width, packed_color);
    }
}

/* Coverage falls linearly with the squared distance, across a band at least one pixel wide that
 * is centred on the disc's edge. That preserves the area. */
void wr_paint_dot(const warren_raster *raster, wr_point center, double radius,
                  wr_packed_color packed_color) {
    double band = WR_MAX(2 * radius, 1), squared_radius = radius * radius;
    double outer = squared_radius + band / 2, outer_radius = sqrt(outer);
    /* A disc that lies wholly within the band peaks below full coverage. */
    double falloff =
        packed_color.opacity * (outer < band ? 2 * squared_radius / (outer * outer) : 1 / band);
    int32_t left = wr_round_within(center.x - outer_radius, 0, (int32_t)raster->width);
    int32_t right = wr_round_within(center.x + outer_radius, 0, (int32_t)raster->width);
    int32_t top = wr_round_within(center.y - outer_radius, 0, (int32_t)raster->height);
    int32_t bottom = wr_round_within(center.y + outer_radius, 0, (int32_t)raster->height);
    size_t width = raster->width;
    for (int32_t x = left; x < right; x += WR_LANE_COUNT) {
        wr_float_lanes dx = (float)(x + 0.5 - center.x) + WR_LANE_INDICES;
        wr_float_lanes peaks = ((float)outer - dx * dx) * (float)falloff;
        uint32_t *words = raster->words + (size_t)top * width + x;
        float dy = (float)(top + 0.5 - center.y);
        for (int32_t y = top; y < bottom; y++, dy++, words += width) {
            wr_float_lanes alphas =
                wr_min_floats(wr_max_floats((wr_float_lanes){0}, peaks - dy * dy * (float)falloff),
                              wr_broadcast_float((float)packed_color.opacity));
            wr_blend_into(words, width - (size_t)x, packed_color.word, wr_round_to_words(alphas));
        }
    }
}
