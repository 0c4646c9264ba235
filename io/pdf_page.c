#include "pdf_page.h"

#include "error.h"
#include "jobs.h"
#include "outline.h"
#include "pdf_syntax.h"
#include "pdf_text_object.h"

/* Coordinates are integer hundredths of a point, with y downwards. */
constexpr double UNITS_PER_POINT = 100;

constexpr size_t BATCH_SIZE = 1 << 17; /* The minimum bytes per call to the compressor. */

/* The parameters that the operators so far have set. */
typedef struct graphics_state {
    warren_paint paint; /* Its colours are opaque. */
    uint8_t opacity;
} graphics_state;

/* The state that follows the operators at the start of a page. */
static const graphics_state INITIAL_STATE = {{0xff, 0xff, 1 / UNITS_PER_POINT}, 0xff};

typedef struct page_writer {
    wr_pdf_page *page;
    wr_deflater *deflater;
    wr_byte_buffer output; /* The operators that are not yet compressed. */
    graphics_state state;
    warren_error error; /* Kept apart, since a failed replay overwrites the caller's error. */
} page_writer;

/* Compresses the pending operators, unless `flush` lets a few wait. Fails if allocation has. */
[[nodiscard]] static bool compress_output(page_writer *writer, wr_deflate_flush flush) {
    warren_buffer *pending = &writer->output.data;
    if (writer->output.is_out_of_memory) {
        return wr_io_out_of_memory(&writer->error);
    }
    if (pending->size >= BATCH_SIZE || flush == WR_DEFLATE_FINISH) {
        wr_deflate(writer->deflater, pending->bytes, pending->size, flush, &writer->page->content);
        pending->size = 0;
    }
    return !writer->page->content.is_out_of_memory || wr_io_out_of_memory(&writer->error);
}

/* Sets the opacity of both filling and stroking. */
static void set_opacity(page_writer *writer, uint8_t opacity) {
    if (opacity != writer->state.opacity) {
        wr_append_format(&writer->output, "/A%u gs\n", opacity);
        writer->page->uses_opacity[opacity] = true;
        writer->state.opacity = opacity;
    }
}

/* Selects `color` and its opacity with the operator `name`, whose last operand is `*current`. */
static void set_color(page_writer *writer, warren_color color, warren_color *current,
                      const char *name) {
    set_opacity(writer, (uint8_t)color);
    if ((color | 0xff) != *current) {
        *current = color | 0xff;
        WR_APPEND_PDF_NUMBERS(&writer->output, name, (color >> 24) / 255.0,
                              (color >> 16 & 0xff) / 255.0, (color >> 8 & 0xff) / 255.0);
    }
}

static void set_fill(page_writer *writer, warren_color color) {
    set_color(writer, color, &writer->state.paint.fill, "rg\n");
}

static void set_stroke(page_writer *writer, warren_paint paint) {
    warren_paint *current = &writer->state.paint;
    set_color(writer, paint.stroke, &current->stroke, "RG\n");
    if (paint.width != current->width) {
        WR_APPEND_PDF_NUMBERS(&writer->output, "w\n", paint.width * UNITS_PER_POINT);
        current->width = paint.width;
    }
    if (paint.is_sharp != current->is_sharp) {
        wr_append_text(&writer->output, paint.is_sharp ? "2 J 0 j\n" : "1 J 1 j\n");
        current->is_sharp = paint.is_sharp;
    }
}

/* Appends `path` and the painting operator `name`. */
static void paint_path(page_writer *writer, const warren_path_mark *path, const char *name) {
    wr_append_pdf_path(&writer->output, path, UNITS_PER_POINT);
    wr_append_text(&writer->output, name);
}

/* The canvas callback for a path. One operator fills and strokes it if both colours are opaque;
 * otherwise that would show no fill under the stroke. */
static bool write_path(void *user, const warren_path_mark *path) {
    page_writer *writer = user;
    warren_paint paint = path->verb_count > 0 ? path->paint : (warren_paint){};
    bool is_combined = (paint.fill & paint.stroke & 0xff) == 0xff;
    if (paint.fill) {
        set_fill(writer, paint.fill);
    }
    if (paint.fill && !is_combined) {
        paint_path(writer, path, "f\n");
    }
    if (paint.stroke) {
        set_stroke(writer, paint);
        paint_path(writer, path, is_combined ? "B\n" : "S\n");
    }
    return compress_output(writer, WR_DEFLATE_CONTINUE);
}

/* Strokes the halo of `mark` as a path, so that a viewer does not copy the text twice. */
[[nodiscard]] static bool write_halo(page_writer *writer, const warren_text_mark *mark,
                                     const wr_shaped_text *shaped) {
    wr_outline outline;
    bool ok = wr_trace_text(shaped, &outline, &writer->error);
    warren_path_mark path = wr_get_outline_path(&outline, wr_get_halo_paint(mark));
    ok = ok && write_path(writer, &path);
    wr_free_outline(&outline);
    return ok;
}

/* The canvas callback for text. */
static bool write_text(void *user, const warren_text_mark *mark) {
    page_writer *writer = user;
    if (mark->font.size < WR_MIN_FONT_SIZE) {
        return true;
    }
    wr_shaped_text shaped;
    bool ok = wr_shape_text(mark, &shaped, &writer->error) &&
              (!mark->halo || write_halo(writer, mark, &shaped));
    if (ok) {
        set_fill(writer, mark->color);
        wr_append_pdf_text(&writer->output, &writer->page->fonts, &shaped, UNITS_PER_POINT);
    }
    wr_free_shaped_text(&shaped);
    return ok && compress_output(writer, WR_DEFLATE_CONTINUE);
}

/* The canvas callback for an image. Only WARREN_MEDIUM_PIXELS has any. */
static bool reject_image(void *user, const warren_image *, warren_box) {
    return wr_io_fail(&((page_writer *)user)->error, WARREN_ERROR_USAGE, "",
                      "a drawing on paper cannot contain an image");
}

/* Appends the rectangle `box`, and the operators `suffix`. */
static void append_box(page_writer *writer, warren_box box, const char *suffix) {
    WR_APPEND_PDF_NUMBERS(&writer->output, "re ", box.left * UNITS_PER_POINT,
                          box.top * UNITS_PER_POINT, (box.right - box.left) * UNITS_PER_POINT,
                          (box.bottom - box.top) * UNITS_PER_POINT);
    wr_append_text(&writer->output, suffix);
}

/* The canvas callback that clips to `box`, or removes the clip if `box` is NULL. Only restoring the
 * graphics state removes a clip. */
static bool write_clip(void *user, const warren_box *box) {
    page_writer *writer = user;
    wr_append_text(&writer->output, "Q q\n");
    writer->state = INITIAL_STATE;
    if (box) {
        append_box(writer, *box, "W n\n");
    }
    return true;
}

bool wr_draw_pdf_page(const warren_drawing *drawing, size_t index, wr_deflater *deflater,
                      wr_pdf_page *page, warren_error *error) {
    const warren_sheet *sheet = warren_drawing_sheet(drawing);
    page_writer writer = {page, deflater, .state = INITIAL_STATE};
    wr_reset_deflater(deflater, true);
    WR_APPEND_PDF_NUMBERS(&writer.output, "cm ", 1 / UNITS_PER_POINT, 0, 0, -1 / UNITS_PER_POINT, 0,
                          sheet->height);
    WR_APPEND_PDF_NUMBERS(&writer.output, "M 1 J 1 j q\n", WARREN_MITER_LIMIT);
    if (sheet->background & 0xff) {
        set_fill(&writer, sheet->background);
        append_box(&writer, (warren_box){0, 0, sheet->width, sheet->height}, "f\n");
    }
    warren_canvas canvas = {write_path,
                            write_text,
                            reject_image,
                            NULL,
                            write_clip,
                            &writer,
                            .allocator = &WR_JOB_ALLOCATOR};
    bool ok = warren_drawing_play(drawing, index, NULL, &canvas, error);
    wr_append_text(&writer.output, "Q\n");
    ok = ok && compress_output(&writer, WR_DEFLATE_FINISH);
    if (writer.error.status != WARREN_OK) {
        *error = writer.error;
    }
    wr_free_byte_buffer(&writer.output);
    return ok;
}

void wr_free_pdf_page(wr_pdf_page *page) {
    wr_free_pdf_fonts(&page->fonts);
    wr_free_byte_buffer(&page->content);
}
