/* Drawings: a map as a display list of paths, text and pixels, for any backend to paint.
 *
 * The list is never stored. Each replay generates the draw commands ("marks") again and streams
 * them to a canvas, so a huge map needs little memory, and a backend can paint it a strip at a
 * time.
 */
#ifndef WARREN_DRAWING_H
#define WARREN_DRAWING_H

#include <warren/write.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct warren_style {
    const char *name;
    const char *help;
} warren_style;

/** Returns the drawing style at `index`, or NULL past the last. */
WARREN_API const warren_style *warren_style_at(size_t index);

typedef struct warren_drawing warren_drawing;

typedef enum warren_medium {
    /* One page with the map, its title, scale and legend; fitted to the `paper` option, if set. */
    WARREN_MEDIUM_VECTOR,
    WARREN_MEDIUM_PIXELS, /* The same, within the limits on pixels and never on paper. */
    WARREN_MEDIUM_PAPER,  /* Pages of A4 or Letter, measured in points. */
    /* One level alone, in pixels, with no margin, numbers, keys or secret doors. */
    WARREN_MEDIUM_TABLETOP,
    /* As WARREN_MEDIUM_PIXELS, but pixel art is not rendered in advance. Each replay renders the
     * rows in its window, so a large scene is never whole in memory. */
    WARREN_MEDIUM_STRIPS
} warren_medium;

/** Lays out a map for a medium.
 *
 * @param map The map, which must outlive the drawing.
 * @param medium The kind of page to lay out.
 * @param options The write options, or NULL for the defaults.
 * @param error WARREN_ERROR_USAGE if the options or medium do not suit the map;
 *     WARREN_ERROR_LIMIT for too many pixels or pages.
 * @return The drawing, to be freed with warren_drawing_free, or NULL on failure. */
WARREN_NODISCARD WARREN_API warren_drawing *
warren_drawing_create(const warren_map *map, warren_medium medium,
                      const warren_write_options *options, warren_error *error);

/** Frees `drawing`, which may be NULL. */
WARREN_API void warren_drawing_free(warren_drawing *drawing);

/* Four bytes a pixel (red, green, blue, opacity), row by row from the top. */
typedef struct warren_image {
    const uint8_t *pixels;
    uint32_t width, height;
} warren_image;

/* The properties that all pages of a drawing share. Draw commands use the same units, with y
 * downwards. */
typedef struct warren_sheet {
    double width, height; /* Integer pixels, or points on paper. */
    double units_per_inch;
    double scale; /* Page units per cell or map unit. */
    size_t page_count;
    warren_color background; /* Paint it first; it may be transparent. */
    const char *title;       /* NULL for none. */
    bool is_for_plotter;     /* The background is the paper itself, and is no part of the plot. */
    /* If the drawing is nothing but this image, enlarged `scale` times; else all zeros. In
     * WARREN_MEDIUM_STRIPS it has a size but no pixels. */
    warren_image image;
} warren_sheet;

/** Returns the page size and other properties of `drawing`, valid until it is freed. */
WARREN_API const warren_sheet *warren_drawing_sheet(const warren_drawing *drawing);

/** Locates a map's bounds on a drawing of one page.
 *
 * @param drawing The drawing.
 * @param index The index among the levels shown; 0 for a map without levels.
 * @return The bounds in page units, or an empty box if `index` is out of range. */
WARREN_API warren_box warren_drawing_place(const warren_drawing *drawing, size_t index);

typedef enum warren_verb {
    WARREN_VERB_MOVE,  /* Takes one point. */
    WARREN_VERB_LINE,  /* Takes one point. */
    WARREN_VERB_CURVE, /* A cubic Bezier curve: two controls and its end. */
    WARREN_VERB_CLOSE
} warren_verb;

/* A colour of 0 paints nothing. Filling comes first, by the nonzero rule. */
typedef struct warren_paint {
    warren_color fill, stroke;
    double width;
    bool is_sharp; /* Square ends and mitred corners, not round ones. */
    /* A hint: the subpaths neither overlap nor nest, so they can be painted one at a time. */
    bool is_disjoint;
} warren_paint;

/* A mitre longer than this many widths is bevelled, as in SVG. */
#define WARREN_MITER_LIMIT 4

typedef struct warren_path_mark {
    warren_paint paint;
    const uint8_t *verbs; /* Each a warren_verb. */
    const warren_point *points;
    size_t verb_count, point_count;
    const char *tooltip; /* NULL for none. */
} warren_path_mark;

typedef enum warren_anchor {
    WARREN_ANCHOR_MIDDLE,
    WARREN_ANCHOR_START,
    WARREN_ANCHOR_END
} warren_anchor;

/** Returns the fraction of a text's width that lies before `anchor`. */
static inline double warren_anchor_share(warren_anchor anchor) {
    return anchor == WARREN_ANCHOR_START ? 0 : anchor == WARREN_ANCHOR_END ? 1 : 0.5;
}

/* Text is laid out for Gentium Book Plus, or for DejaVu Sans if `is_sans`. */
typedef struct warren_font {
    double size;
    bool is_sans, is_bold, is_italic;
    double spacing; /* Added after each letter, as a fraction of the size. */
} warren_font;

typedef struct warren_text_mark {
    const char *text; /* One line of UTF-8. */
    warren_point at;  /* On the baseline. */
    warren_anchor anchor;
    double angle; /* In degrees, clockwise about `at`. */
    warren_font font;
    warren_color color;
    warren_color halo; /* An outline under the letters, or 0. */
} warren_text_mark;

/* The width of the stroke that makes a halo, as a fraction of the font's size. */
#define WARREN_HALO_WIDTH 0.28

/* In a canvas's pixels: the radius below which a round shape is drawn as a dot. */
#define WARREN_LARGEST_DOT 4

/* Receives draw commands from back to front; each is valid only during the call. A callback that
 * returns false aborts the replay with an error. */
typedef struct warren_canvas {
    bool (*path)(void *user, const warren_path_mark *path);
    bool (*text)(void *user, const warren_text_mark *text);
    bool (*image)(void *user, const warren_image *image, warren_box box); /* Without smoothing. */
    /* Starts a named layer; each name occurs once per page. May be NULL. */
    bool (*layer)(void *user, const char *name);
    /* Clips later commands to `box`, or ends clipping if it is NULL. Only paper needs it. */
    bool (*clip)(void *user, const warren_box *box);
    void *user;
    /* A raster canvas may set its pixel size in page units, so that sub-pixel detail is omitted. It
     * must then also implement `dot`, which fills a disc. */
    double pixel;
    bool (*dot)(void *user, warren_point center, double radius, warren_color color);
    /* If not NULL, warren_drawing_paint calls this instead of `text`. It sends the outlines of the
     * glyphs to `target->path`, which rasterizes them. */
    bool (*outline_text)(void *user, const warren_text_mark *text,
                         const struct warren_canvas *target);
    /* If not NULL, the replay's temporary memory comes from this allocator, and not from the map's.
     * Threads can then replay one drawing at once, whatever the map's allocator. */
    const warren_allocator *allocator;
} warren_canvas;

/** Sends the draw commands of one page to a canvas.
 *
 * @param drawing The drawing.
 * @param page The page's index, from 0.
 * @param window Commands outside this box may be omitted; NULL for the whole page.
 * @param canvas Receives the commands.
 * @param error WARREN_ERROR_USAGE if `page` is out of range; WARREN_ERROR_OUTPUT if a canvas
 *     callback returns false.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool warren_drawing_play(const warren_drawing *drawing, size_t page,
                                                     const warren_box *window,
                                                     const warren_canvas *canvas,
                                                     warren_error *error);

/* Pixels to paint on, row by row from the top. Each is 0xAARRGGBB, with premultiplied alpha. */
typedef struct warren_raster {
    uint32_t *words;
    uint32_t width, height;
    warren_box window;   /* The part of the drawing that they show, at any scale. */
    bool has_red_lowest; /* 0xAABBGGRR instead. */
} warren_raster;

/** Rasterizes the background and the paths of a drawing.
 *
 * @param drawing A drawing in any medium but WARREN_MEDIUM_PAPER.
 * @param raster The destination pixels.
 * @param rest Receives text and images, since the core has no fonts; it needs only those two
 *     callbacks, and may be NULL. No path covers them, so they can also be stored and painted
 *     last.
 * @param error WARREN_ERROR_USAGE for an unsuitable drawing or raster; WARREN_ERROR_OUTPUT if a
 *     callback returns false.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool warren_drawing_paint(const warren_drawing *drawing,
                                                      const warren_raster *raster,
                                                      const warren_canvas *rest,
                                                      warren_error *error);

/** Writes a drawing as SVG.
 *
 * @param drawing A drawing of one page.
 * @param sink Receives the bytes.
 * @param error WARREN_ERROR_USAGE for a drawing on paper; WARREN_ERROR_OUTPUT if the sink
 *     fails.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool warren_drawing_write_svg(const warren_drawing *drawing,
                                                          warren_sink sink, warren_error *error);

/** Writes one page of a drawing as SVG, so that a host without PDF can print it.
 *
 * @param drawing A drawing in any medium.
 * @param page The page's index, from 0.
 * @param sink Receives the bytes.
 * @param error WARREN_ERROR_USAGE if `page` is out of range; WARREN_ERROR_OUTPUT if the sink fails.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool warren_drawing_write_svg_page(const warren_drawing *drawing,
                                                               size_t page, warren_sink sink,
                                                               warren_error *error);

#ifdef __cplusplus
}
#endif

#endif
