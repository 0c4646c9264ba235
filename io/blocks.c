#include "blocks.h"

#include <math.h>
#include <string.h>

constexpr int MAX_COORDINATE = 1 << 20; /* Larger than any image. */

static int64_t clamp_integer(int64_t value, int64_t low, int64_t high) {
    return value < low ? low : value > high ? high : value;
}

/* Paints the box with corners `a` and `b`, expanded by `margin`. Returns false if a side is not
 * on a pixel boundary. */
static bool paint_block(warren_point a, warren_point b, double margin, const wr_block_strip *strip,
                        uint8_t index) {
    double sides[] = {(a.x < b.x ? a.x : b.x) - margin, (a.y < b.y ? a.y : b.y) - margin,
                      (a.x < b.x ? b.x : a.x) + margin, (a.y < b.y ? b.y : a.y) + margin};
    int64_t rounded[4];
    for (int i = 0; i < 4; i++) {
        if (!(fabs(sides[i]) < MAX_COORDINATE)) {
            return false;
        }
        rounded[i] = (int64_t)(sides[i] + MAX_COORDINATE + 0.5) -
                     MAX_COORDINATE; /* Truncation rounds down only above 0. */
        if (fabs(sides[i] - (double)rounded[i]) > 1e-6) {
            return false;
        }
    }
    int64_t left = clamp_integer(rounded[0], 0, strip->width),
            right = clamp_integer(rounded[2], 0, strip->width);
    int64_t bottom = clamp_integer(rounded[3] - strip->top, 0, strip->height);
    for (int64_t y = clamp_integer(rounded[1] - strip->top, 0, strip->height); y < bottom; y++) {
        memset(strip->pixels + y * strip->width + left, index, (size_t)(right - left));
    }
    return true;
}

/* Paints a fill that consists of axis-aligned rectangles of one winding, so that none is a hole.
 * Returns false for any other path. */
static bool paint_boxes(const warren_path_mark *path, const wr_block_strip *strip, uint8_t index) {
    static const uint8_t box_verbs[] = {WARREN_VERB_MOVE, WARREN_VERB_LINE, WARREN_VERB_LINE,
                                        WARREN_VERB_LINE, WARREN_VERB_CLOSE};
    bool ok = path->verb_count % sizeof box_verbs == 0;
    for (size_t i = 0; ok && i < path->verb_count / sizeof box_verbs; i++) {
        const warren_point *points = path->points + 4 * i;
        ok = memcmp(path->verbs + i * sizeof box_verbs, box_verbs, sizeof box_verbs) == 0 &&
             points[0].y == points[1].y && points[1].x == points[2].x &&
             points[2].y == points[3].y && points[3].x == points[0].x &&
             points[0].x <= points[2].x && points[0].y <= points[2].y &&
             paint_block(points[0], points[2], 0, strip, index);
    }
    return ok;
}

/* Paints a stroke of axis-aligned lines with square caps and mitred joins as one box per line.
 * Returns false for any other path. */
static bool paint_lines(const warren_path_mark *path, const wr_block_strip *strip, uint8_t index) {
    const warren_point *points = path->points;
    bool ok = path->paint.is_sharp;
    for (size_t i = 0; ok && i < path->verb_count; i++) {
        ok = path->verbs[i] == WARREN_VERB_MOVE ||
             (path->verbs[i] == WARREN_VERB_LINE &&
              (points[i - 1].x == points[i].x || points[i - 1].y == points[i].y) &&
              paint_block(points[i - 1], points[i], path->paint.width / 2, strip, index));
    }
    return ok;
}

bool wr_paint_blocks(const warren_path_mark *path, const wr_block_strip *strip, uint8_t index) {
    if (path->paint.fill) {
        return !path->paint.stroke && paint_boxes(path, strip, index);
    }
    return paint_lines(path, strip, index);
}
