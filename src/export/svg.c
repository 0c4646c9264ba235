/* SVG: a canvas that writes each draw command as an element, and each layer as a group that
 * Inkscape and plotter drivers treat as a layer. */
#include "export/formats.h"

#include <warren/book.h>

#include "base/color.h"
#include "render/drawing.h"

/* Coordinates are integer hundredths of a pixel, so that relative offsets add up exactly. */
constexpr int FIXED_SCALE = 100;

typedef struct fixed_point {
    int64_t x, y;
} fixed_point;

typedef struct svg_writer {
    wr_stream *out;
    bool in_layer;
    bool is_clipped;
} svg_writer;

/* Writes `prefix`, `value` to three decimals, and `suffix`. */
static void put_number(wr_stream *out, const char *prefix, double value, const char *suffix) {
    wr_put_text(out, prefix);
    wr_put_decimal(out, value, 3);
    wr_put_text(out, suffix);
}

/* Writes the attribute `name`, which starts with a space, and its opacity attribute unless
 * `color` is opaque. */
static void put_color(wr_stream *out, const char *name, warren_color color) {
    wr_put_text(out, name);
    wr_put_text(out, "=\"");
    wr_put_text(out, wr_format_color(color | 0xff).text);
    wr_put_char(out, '"');
    if ((color & 0xff) != 0xff) {
        wr_put_text(out, name);
        put_number(out, "-opacity=\"", (color & 0xff) / 255.0, "\"");
    }
}

/* Writes the fill and stroke attributes of `paint`. */
static void put_paint(wr_stream *out, warren_paint paint) {
    if (paint.fill) {
        put_color(out, " fill", paint.fill);
    }
    if (!paint.stroke) {
        return;
    }
    put_color(out, " stroke", paint.stroke);
    put_number(out, " stroke-width=\"", paint.width, "\"");
    if (paint.is_sharp) {
        wr_put_text(out, " stroke-linecap=\"square\" stroke-linejoin=\"miter\"");
    }
}

static fixed_point to_fixed_point(wr_point point) {
    const double max_magnitude = 1e15;
    return (fixed_point){
        (int64_t)floor(wr_clamp(point.x * FIXED_SCALE, -max_magnitude, max_magnitude) + 0.5),
        (int64_t)floor(wr_clamp(point.y * FIXED_SCALE, -max_magnitude, max_magnitude) + 0.5)};
}

/* Appends `prefix` and the fixed-point `value` to `text`, and returns the new end. Signs and digit
 * counts are unpredictable, so an optional character is always stored, and then kept or not. */
static inline char *append_fixed(char *text, char prefix, int64_t value) {
    *text++ = prefix;
    *text = '-';
    text += value < 0;
    uint64_t magnitude = (uint64_t)(value < 0 ? -value : value), whole = magnitude / FIXED_SCALE;
    unsigned fraction = (unsigned)(magnitude % FIXED_SCALE);
    if (whole < 10000) {
        unsigned high = (unsigned)whole / 100, low = (unsigned)whole % 100;
        *text = (char)('0' + high / 10);
        text += whole >= 1000;
        *text = (char)('0' + high % 10);
        text += whole >= 100;
        *text = (char)('0' + low / 10);
        text += whole >= 10;
        *text++ = (char)('0' + low % 10);
    } else {
        text = wr_append_integer(text, (int64_t)whole);
    }
    text[0] = '.';
    text[1] = (char)('0' + fraction / 10);
    text[2] = (char)('0' + fraction % 10);
    return text + (ptrdiff_t)2 * (fraction > 0) + (fraction % 10 > 0);
}

/* Appends `prefix` and the offset between `from` and `to` to `text`, and returns the new end. */
static char *append_offset(char *text, char prefix, fixed_point from, fixed_point to) {
    return append_fixed(append_fixed(text, prefix, to.x - from.x), ' ', to.y - from.y);
}

/* Writes the value of the `d` attribute of `path`. */
static void put_path_data(wr_stream *out, const warren_path_mark *path) {
    const wr_point *next = path->points;
    fixed_point current = {0, 0}, start = current;
    for (size_t i = 0; i < path->verb_count; i++) {
        char *text = wr_stream_reserve(out, (size_t)6 * (WR_MAX_NUMBER_LENGTH + 4));
        uint8_t verb = path->verbs[i];
        fixed_point to = verb == WARREN_VERB_CLOSE ? start : to_fixed_point(*next++);
        if (verb == WARREN_VERB_CLOSE) {
            *text++ = 'z';
        } else if (verb == WARREN_VERB_MOVE) {
            text = append_offset(text, 'M', (fixed_point){0, 0}, to);
            start = to;
        } else if (verb == WARREN_VERB_CURVE) {
            text = append_offset(append_offset(text, 'c', current, to), ' ', current,
                                 to_fixed_point(*next++));
            to = to_fixed_point(*next++);
            text = append_offset(text, ' ', current, to);
        } else {
            text = to.y == current.y   ? append_fixed(text, 'h', to.x - current.x)
                   : to.x == current.x ? append_fixed(text, 'v', to.y - current.y)
                                       : append_offset(text, 'l', current, to);
        }
        current = to;
        wr_stream_commit(out, text);
    }
}

/* The canvas callback for a path. Like the other callbacks, it returns false once the sink has
 * failed. */
static bool write_path(void *user, const warren_path_mark *path) {
    wr_stream *out = ((svg_writer *)user)->out;
    wr_put_text(out, "<path");
    put_paint(out, path->paint);
    wr_put_text(out, " d=\"");
    put_path_data(out, path);
    if (path->tooltip) {
        wr_put_text(out, path->paint.fill ? "\"><title>" : "\" pointer-events=\"all\"><title>");
        wr_put_xml_text(out, path->tooltip);
        wr_put_text(out, "</title></path>\n");
    } else {
        wr_put_text(out, "\"/>\n");
    }
    return !out->failed;
}

/* Writes the start tag of `text` with its position and font, and leaves the tag open. */
static void open_text(wr_stream *out, const warren_text_mark *text) {
    static const char *const anchors[] = {" text-anchor=\"middle\"", "", " text-anchor=\"end\""};
    warren_font font = text->font;
    put_number(out, "<text x=\"", text->at.x, "\"");
    put_number(out, " y=\"", text->at.y, "\"");
    put_number(out, " font-size=\"", font.size, "\"");
    wr_put_text(out, anchors[text->anchor]);
    wr_put_text(out, font.is_sans ? " font-family=\"'DejaVu Sans',Arial,sans-serif\"" : "");
    wr_put_text(out, font.is_bold ? " font-weight=\"bold\"" : "");
    wr_put_text(out, font.is_italic ? " font-style=\"italic\"" : "");
    if (font.spacing != 0) {
        put_number(out, " letter-spacing=\"", font.spacing * font.size, "\"");
    }
    if (text->angle != 0) {
        put_number(out, " transform=\"rotate(", text->angle, " ");
        put_number(out, "", text->at.x, " ");
        put_number(out, "", text->at.y, ")\"");
    }
}

/* Ends the start tag that open_text began, and writes `content` and the end tag. */
static void close_text(wr_stream *out, const char *content) {
    wr_put_text(out, " pointer-events=\"none\">");
    wr_put_xml_text(out, content);
    wr_put_text(out, "</text>\n");
}

/* The canvas callback for text. A halo is a separate element below the letters, because Qt and
 * CairoSVG ignore `paint-order` and would paint a stroke on the same element over them. */
static bool write_text(void *user, const warren_text_mark *text) {
    wr_stream *out = ((svg_writer *)user)->out;
    if (text->halo) {
        open_text(out, text);
        put_paint(out, (warren_paint){.stroke = text->halo,
                                      .width = WARREN_HALO_WIDTH * text->font.size});
        wr_put_text(out, " aria-hidden=\"true\"");
        close_text(out, text->text);
    }
    open_text(out, text);
    put_color(out, " fill", text->color);
    close_text(out, text->text);
    return !out->failed;
}

static warren_color get_pixel(const warren_image *image, uint32_t x, uint32_t y) {
    return wr_load_color(image->pixels + ((size_t)y * image->width + x) * 4);
}

/* Writes row `y` of `image` as one path per colour. The core cannot compress a PNG to embed;
 * pixel art is runs of few colours, and paths stay sharp at any zoom. */
static void put_image_row(wr_stream *out, const warren_image *image, uint32_t y) {
    constexpr uint32_t SPAN_WIDTH = 256; /* Bounds the search for runs of the same colour. */
    for (uint32_t left = 0; left < image->width; left += SPAN_WIDTH) {
        uint32_t right = WR_MIN(left + SPAN_WIDTH, image->width);
        bool is_done[SPAN_WIDTH] = {0};
        for (uint32_t first = left; first < right; first++) {
            warren_color color = get_pixel(image, first, y);
            if (is_done[first - left] || (color & 0xff) == 0) {
                continue;
            }
            wr_put_text(out, "<path");
            put_color(out, " stroke", color);
            wr_put_text(out, " d=\"");
            for (uint32_t x = first; x < right; x++) {
                uint32_t start = x;
                for (; x < right && get_pixel(image, x, y) == color; x++) {
                    is_done[x - left] = true;
                }
                if (x > start) {
                    put_number(out, "M", start, " ");
                    put_number(out, "", y, "h");
                    wr_put_integer(out, x - start);
                }
            }
            wr_put_text(out, "\"/>\n");
        }
    }
}

static bool write_image(void *user, const warren_image *image, warren_box box) {
    wr_stream *out = ((svg_writer *)user)->out;
    put_number(out, "<g transform=\"translate(", box.left, " ");
    put_number(out, "", box.top, ") scale(");
    put_number(out, "", wr_get_box_width(box) / image->width, " ");
    put_number(out, "", wr_get_box_depth(box) / image->height, ") translate(0 .5)\"");
    wr_put_text(out, " stroke-linecap=\"butt\" shape-rendering=\"crispEdges\">\n");
    for (uint32_t y = 0; y < image->height && !out->failed; y++) {
        put_image_row(out, image, y);
    }
    wr_put_text(out, "</g>\n");
    return !out->failed;
}

/* The canvas callback that closes the open layer and opens the layer `name`. */
static bool write_layer(void *user, const char *name) {
    svg_writer *writer = user;
    wr_put_text(writer->out, writer->in_layer ? "</g>\n<g id=\"" : "<g id=\"");
    wr_put_text(writer->out, name);
    wr_put_text(writer->out, "\" inkscape:groupmode=\"layer\" inkscape:label=\"");
    wr_put_text(writer->out, name);
    wr_put_text(writer->out, "\">\n");
    writer->in_layer = true;
    return true;
}

/* The canvas callback that clips to `box` with a nested viewport, or ends that if it is NULL. */
static bool write_clip(void *user, const warren_box *box) {
    svg_writer *writer = user;
    wr_stream *out = writer->out;
    wr_put_text(out, writer->in_layer ? "</g>\n" : "");
    wr_put_text(out, writer->is_clipped ? "</svg>\n" : "");
    writer->in_layer = false;
    writer->is_clipped = box != NULL;
    if (box) {
        put_number(out, "<svg x=\"", box->left, "\"");
        put_number(out, " y=\"", box->top, "\"");
        put_number(out, " width=\"", wr_get_box_width(*box), "\"");
        put_number(out, " height=\"", wr_get_box_depth(*box), "\"");
        put_number(out, " viewBox=\"", box->left, " ");
        put_number(out, "", box->top, " ");
        put_number(out, "", wr_get_box_width(*box), " ");
        put_number(out, "", wr_get_box_depth(*box), "\">\n");
    }
    return !out->failed;
}

/* Writes the attribute `name` for `length` page units: in pixels for tabletop images and pixel
 * art, and otherwise in millimetres. A paper size is exact; any other is rounded down, so that no
 * renderer adds a row of pixels. */
static void put_dimension(wr_stream *out, const char *name, const warren_drawing *drawing,
                          double length) {
    bool is_physical = drawing->medium != WARREN_MEDIUM_TABLETOP && drawing->sheet.image.width == 0;
    double inches = length / drawing->sheet.units_per_inch;
    double millimetres =
        drawing->is_on_paper ? round(inches * 254) / 10 : floor(inches * 25.4e4 - 0.01) / 1e4;
    wr_put_text(out, name);
    wr_put_decimal(out, is_physical ? millimetres : length, 4);
    wr_put_text(out, is_physical ? "mm\"" : "\"");
}

/* Writes the XML declaration, the root element's start tag, the title and the background. */
static void put_header(wr_stream *out, const warren_drawing *drawing) {
    const warren_sheet *sheet = &drawing->sheet;
    wr_put_text(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                     "<svg xmlns=\"http://www.w3.org/2000/svg\""
                     " xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\"");
    put_dimension(out, " width=\"", drawing, sheet->width);
    put_dimension(out, " height=\"", drawing, sheet->height);
    put_number(out, " viewBox=\"0 0 ", sheet->width, " ");
    put_number(out, "", sheet->height, "\"");
    wr_put_text(
        out,
        " fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\""
        " font-family=\"'Gentium Book Plus','Gentium Book','Times New Roman',Times,serif\">\n");
    if (sheet->title) {
        wr_put_text(out, "<title>");
        wr_put_xml_text(out, sheet->title);
        wr_put_text(out, "</title>\n");
    }
    if (sheet->background & 0xff && !sheet->is_for_plotter) {
        put_number(out, "<rect id=\"paper\" width=\"", sheet->width, "\"");
        put_number(out, " height=\"", sheet->height, "\"");
        put_color(out, " fill", sheet->background);
        wr_put_text(out, "/>\n");
    }
}

/* Writes `page` of `drawing` to `out` as an SVG document. */
[[nodiscard]] static bool write_drawing(const warren_drawing *drawing, size_t page, wr_stream *out,
                                        warren_error *error) {
    svg_writer writer = {out};
    warren_canvas canvas = {write_path, write_text, write_image, write_layer, write_clip, &writer};
    put_header(out, drawing);
    bool ok = warren_drawing_play(drawing, page, NULL, &canvas, error);
    wr_put_text(out, writer.in_layer ? "</g>\n</svg>\n" : "</svg>\n");
    return ok;
}

bool wr_write_svg(const wr_writer *writer) {
    warren_drawing *drawing =
        wr_create_drawing(writer->view.map, WARREN_MEDIUM_VECTOR, &writer->options, writer->error);
    bool ok = drawing && write_drawing(drawing, 0, writer->out, writer->error);
    warren_drawing_free(drawing);
    return ok;
}

/* Writes `page` of `drawing` to `sink`, and ends the public call that `error` belongs to. */
[[nodiscard]] static bool write_to_sink(const warren_drawing *drawing, size_t page,
                                        warren_sink sink, warren_error *error) {
    wr_arena arena = wr_make_arena(&drawing->arena.allocator);
    wr_stream *out = WR_NEW(&arena, wr_stream, 1);
    if (out) {
        wr_stream_init(out, sink);
    }
    bool ok = out && write_drawing(drawing, page, out, error) &&
              (wr_stream_flush(out) || wr_report_output_failure(error));
    wr_arena_free(&arena);
    return wr_error_end(error, ok);
}

bool warren_drawing_write_svg(const warren_drawing *drawing, warren_sink sink,
                              warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    if (drawing->medium == WARREN_MEDIUM_PAPER) {
        return wr_fail(error, WARREN_ERROR_USAGE, "SVG has no pages, and this drawing is on paper");
    }
    return write_to_sink(drawing, 0, sink, error);
}

bool warren_drawing_write_svg_page(const warren_drawing *drawing, size_t page, warren_sink sink,
                                   warren_error *error) {
    warren_error fallback_error;
    return write_to_sink(drawing, page, sink, wr_error_begin(error, &fallback_error));
}

bool warren_book_write_svg(const warren_drawing *drawing, size_t page, warren_sink sink,
                           warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    if (!drawing->book) {
        return wr_fail(error, WARREN_ERROR_USAGE, "drawing must be the result of warren_book_draw");
    }
    return write_to_sink(drawing, page, sink, error);
}
