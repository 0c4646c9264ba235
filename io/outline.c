#include "outline.h"

#include "error.h"

/* The user data of HarfBuzz's drawing callbacks. */
typedef struct glyph_tracer {
    wr_outline *outline;
    const cairo_matrix_t *matrix;
    const wr_glyph *glyph;
} glyph_tracer;

static void add_verb(const glyph_tracer *tracer, warren_verb verb) {
    wr_append_bytes(&tracer->outline->verbs, &(uint8_t){(uint8_t)verb}, 1);
}

/* Appends a point in the font's units, whose y is upwards. */
static void add_point(const glyph_tracer *tracer, float x, float y) {
    const wr_glyph *glyph = tracer->glyph;
    warren_point point = wr_transform_point(
        tracer->matrix, (warren_point){glyph->position.x + x * glyph->face->unit,
                                       glyph->position.y - y * glyph->face->unit});
    wr_append_bytes(&tracer->outline->points, &point, sizeof point);
}

static void trace_move(hb_draw_funcs_t *, void *tracer, hb_draw_state_t *, float x, float y,
                       void *) {
    add_verb(tracer, WARREN_VERB_MOVE);
    add_point(tracer, x, y);
}

static void trace_line(hb_draw_funcs_t *, void *tracer, hb_draw_state_t *, float x, float y,
                       void *) {
    add_verb(tracer, WARREN_VERB_LINE);
    add_point(tracer, x, y);
}

static void trace_curve(hb_draw_funcs_t *, void *tracer, hb_draw_state_t *, float first_x,
                        float first_y, float second_x, float second_y, float x, float y, void *) {
    add_verb(tracer, WARREN_VERB_CURVE);
    add_point(tracer, first_x, first_y);
    add_point(tracer, second_x, second_y);
    add_point(tracer, x, y);
}

static void trace_close(hb_draw_funcs_t *, void *tracer, hb_draw_state_t *, void *) {
    add_verb(tracer, WARREN_VERB_CLOSE);
}

bool wr_trace_glyphs(const wr_glyph *glyphs, size_t count, const cairo_matrix_t *matrix,
                     wr_outline *outline, warren_error *error) {
    *outline = (wr_outline){};
    if (count == 0) {
        return true;
    }
    const wr_graphics *graphics = glyphs->face->graphics;
    hb_draw_funcs_t *callbacks = graphics->hb_draw_funcs_create();
    graphics->hb_draw_funcs_set_move_to_func(callbacks, trace_move, NULL, NULL);
    graphics->hb_draw_funcs_set_line_to_func(callbacks, trace_line, NULL, NULL);
    graphics->hb_draw_funcs_set_cubic_to_func(callbacks, trace_curve, NULL, NULL);
    graphics->hb_draw_funcs_set_close_path_func(callbacks, trace_close, NULL, NULL);
    for (const wr_glyph *glyph = glyphs; glyph < glyphs + count; glyph++) {
        if (!glyph->face->has_color) {
            graphics->hb_font_get_glyph_shape(glyph->face->font, glyph->id, callbacks,
                                              &(glyph_tracer){outline, matrix, glyph});
        }
    }
    graphics->hb_draw_funcs_destroy(callbacks);
    return (!outline->verbs.is_out_of_memory && !outline->points.is_out_of_memory) ||
           wr_io_out_of_memory(error);
}

bool wr_trace_text(const wr_shaped_text *shaped, wr_outline *outline, warren_error *error) {
    return wr_trace_glyphs(WR_ITEMS(shaped->glyphs, wr_glyph),
                           WR_ITEM_COUNT(shaped->glyphs, wr_glyph), &shaped->to_page, outline,
                           error);
}

warren_path_mark wr_get_outline_path(const wr_outline *outline, warren_paint paint) {
    return (warren_path_mark){
        paint, WR_ITEMS(outline->verbs, uint8_t), WR_ITEMS(outline->points, warren_point),
        WR_ITEM_COUNT(outline->verbs, uint8_t), WR_ITEM_COUNT(outline->points, warren_point)};
}

void wr_free_outline(wr_outline *outline) {
    wr_free_byte_buffer(&outline->verbs);
    wr_free_byte_buffer(&outline->points);
}
