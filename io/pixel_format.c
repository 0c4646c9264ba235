#include "pixel_format.h"

#include "blocks.h"
#include "jobs.h"
#include "text.h"

/* With more colours than this, their blends never fit in a palette. */
constexpr size_t MAX_BLENDED_COLORS = 24;

/* A drawing is analyzed in this many horizontal bands, each of which is a job. */
constexpr size_t BAND_COUNT = 4;

/* What a part of a drawing needs. */
typedef struct color_usage {
    warren_color colors[MAX_BLENDED_COLORS];
    size_t color_count;
    bool needs_full_color, needs_antialiasing;
} color_usage;

typedef struct drawing_analysis {
    const warren_drawing *drawing;
    color_usage usage;
} drawing_analysis;

/* Records `color`, unless it is 0. Returns false, which stops a replay, once a palette is ruled
 * out. */
static bool add_color(color_usage *usage, warren_color color) {
    bool is_new = color != 0;
    for (size_t i = 0; i < usage->color_count; i++) {
        is_new &= usage->colors[i] != color;
    }
    if (is_new && ((color & 0xff) != 0xff || usage->color_count == MAX_BLENDED_COLORS)) {
        usage->needs_full_color = true;
    } else if (is_new) {
        usage->colors[usage->color_count++] = color;
    }
    return !usage->needs_full_color;
}

/* The canvas callback for a path: records its colours and whether it is pixel-aligned. */
static bool analyze_path(void *user, const warren_path_mark *path) {
    color_usage *usage = user;
    usage->needs_antialiasing =
        usage->needs_antialiasing || !wr_paint_blocks(path, &(wr_block_strip){0}, 0);
    return add_color(usage, path->paint.fill) && add_color(usage, path->paint.stroke);
}

/* The canvas callback for text: records its colours. */
static bool analyze_text(void *user, const warren_text_mark *text) {
    color_usage *usage = user;
    usage->needs_antialiasing = true;
    usage->needs_full_color |= wr_may_have_emoji(text->text);
    return add_color(usage, text->color) && add_color(usage, text->halo);
}

/* The canvas callback for an image, which rules out a palette. */
static bool analyze_image(void *user, const warren_image *, warren_box) {
    ((color_usage *)user)->needs_full_color = true;
    return false;
}

/* The job that replays the band at `index`. */
static bool analyze_band(const void *user, size_t index, void *, void *result,
                         warren_error *error) {
    const drawing_analysis *analysis = user;
    const warren_sheet *sheet = warren_drawing_sheet(analysis->drawing);
    color_usage *usage = result;
    double height = sheet->height / BAND_COUNT;
    warren_box window = {0, (double)index * height, sheet->width, (double)(index + 1) * height};
    warren_canvas canvas = {analyze_path, analyze_text, analyze_image, .user = usage,
                            .allocator = &WR_JOB_ALLOCATOR};
    return analysis->usage.needs_full_color ||
           warren_drawing_play(analysis->drawing, 0, &window, &canvas, error) ||
           usage->needs_full_color;
}

/* Adds the usage of a band to that of the drawing. */
static bool merge_band(void *user, size_t, void *result, warren_error *) {
    color_usage *total = &((drawing_analysis *)user)->usage;
    const color_usage *band = result;
    total->needs_full_color |= band->needs_full_color;
    total->needs_antialiasing |= band->needs_antialiasing;
    for (size_t i = 0; i < band->color_count; i++) {
        add_color(total, band->colors[i]);
    }
    return true;
}

bool wr_choose_pixel_format(const warren_drawing *drawing, const warren_task_runner *runner,
                            wr_pixel_format *format, warren_error *error) {
    warren_color background = warren_drawing_sheet(drawing)->background;
    if ((background & 0xff) != 0xff) {
        format->pixels = WR_PNG_RGBA;
        return true;
    }
    drawing_analysis analysis = {drawing, {{background}, 1}};
    wr_jobs jobs = {.count = BAND_COUNT,
                    .result_size = sizeof(color_usage),
                    .run = analyze_band,
                    .commit = merge_band,
                    .user = &analysis};
    if (!wr_run_jobs(&jobs, runner, error)) {
        return false;
    }
    const color_usage *usage = &analysis.usage;
    bool has_palette = !usage->needs_full_color;
    for (size_t i = 0; has_palette && i < usage->color_count; i++) {
        has_palette = wr_palette_add(format->palette, usage->colors[i]);
    }
    format->is_pixel_aligned = has_palette && !usage->needs_antialiasing;
    has_palette =
        format->is_pixel_aligned || (has_palette && wr_palette_add_blends(format->palette));
    format->pixels = has_palette ? WR_PNG_INDEXES : WR_PNG_RGB;
    return true;
}
