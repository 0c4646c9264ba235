#include "render/drawing.h"

#include "base/number.h"
#include "map/view.h"
#include "render/battle_map.h"
#include "render/book.h"
#include "render/document.h"
#include "render/limits.h"
#include "render/paper.h"
#include "render/plotter/plotter.h"

constexpr int DEFAULT_IMAGE_SIDE = 1600;
constexpr int PIXELS_PER_INCH = 96;
constexpr int PRINTER_DOTS_PER_INCH = 300;

/* Checks `medium` and the scale in `options`, and that a battle map has a cell grid. */
[[nodiscard]] static bool check_request(const warren_map *map, warren_medium medium,
                                        const warren_write_options *options, warren_error *error) {
    if ((unsigned)medium > WARREN_MEDIUM_STRIPS) {
        return wr_fail(error, WARREN_ERROR_USAGE, "medium must be a warren_medium; got %d",
                       (int)medium);
    }
    if (options->scale > WR_MAX_VECTOR_SIDE ||
        (options->scale > 0 && options->scale < 1.0 / WR_MAX_VECTOR_SIDE)) {
        return wr_fail(error, WARREN_ERROR_USAGE, "the scale must be from 1e-9 to 1e9; got %s",
                       wr_format_number(options->scale).text);
    }
    bool is_battle_map = medium == WARREN_MEDIUM_TABLETOP ||
                         (medium == WARREN_MEDIUM_PAPER && wr_is_battle_map(options));
    return !is_battle_map || map->ops->has_cell_grid ||
           wr_fail(error, WARREN_ERROR_USAGE,
                   "a battle map needs a grid of cells, and this map has no levels");
}

/* Creates a drawable for each level that `options` select, or one for a map without levels. */
[[nodiscard]] static bool init_drawables(warren_drawing *drawing,
                                         const warren_write_options *options, warren_error *error) {
    bool shows_all = options->level == 0 && drawing->medium != WARREN_MEDIUM_TABLETOP;
    drawing->drawable_count = shows_all ? WR_MAX(drawing->map->level_count, 1) : 1;
    drawing->drawables = WR_NEW(&drawing->arena, wr_drawable, drawing->drawable_count);
    bool ok = drawing->drawables != NULL;
    for (size_t i = 0; ok && i < drawing->drawable_count; i++) {
        drawing->drawables[i] = (wr_drawable){.map = drawing->map,
                                              .theme = &drawing->theme,
                                              .medium = drawing->medium,
                                              .requested_scale = options->scale,
                                              .index = options->level ? options->level - 1 : i,
                                              .count = drawing->drawable_count,
                                              .is_layout_only = drawing->is_layout_only,
                                              .defers_image = drawing->defers_image,
                                              .task_runner = options->task_runner,
                                              .arena = &drawing->arena,
                                              .error = error};
        ok = wr_init_drawable(&drawing->drawables[i]);
    }
    return ok;
}

/* Chooses the scale, unless `requested_scale` is positive, and sets `drawing->page_layout` and
 * `drawing->sheet`. */
[[nodiscard]] static bool lay_out_single_page(warren_drawing *drawing, double requested_scale,
                                              warren_error *error) {
    const wr_drawable *drawable = drawing->drawables;
    wr_page_layout *page_layout = &drawing->page_layout;
    *page_layout = wr_make_page_layout(drawable, drawing->drawable_count);
    wr_point extent = wr_get_page_content_size(page_layout);
    double side = WR_MAX(extent.x, extent.y);
    double default_scale = drawable->scale > 0 ? drawable->scale
                           : side > 0          ? DEFAULT_IMAGE_SIDE / side
                                               : 1;
    double scale = requested_scale > 0 ? requested_scale : default_scale;
    bool is_tabletop = drawing->medium == WARREN_MEDIUM_TABLETOP;
    if (is_tabletop || drawable->image.width > 0) {
        if (requested_scale != floor(requested_scale)) {
            return wr_fail(error, WARREN_ERROR_USAGE, "the scale of %s is a whole number, not %s",
                           is_tabletop ? "a tabletop's picture" : "pixel art",
                           wr_format_number(requested_scale).text);
        }
        scale = WR_MAX(round(scale), 1);
    }
    /* A small map must not make the text illegible. */
    double em = WR_MAX(wr_get_proportional_em(extent), 16 / default_scale) * scale;
    bool has_no_frame = is_tabletop || (drawable->is_frameless && !page_layout->title);
    wr_measure_page(page_layout, scale, has_no_frame ? 0 : em);

    warren_sheet *sheet = &drawing->sheet;
    sheet->width = page_layout->width;
    sheet->height = page_layout->height;
    sheet->scale = scale;
    sheet->units_per_inch = is_tabletop ? scale : PIXELS_PER_INCH;
    sheet->page_count = 1;
    sheet->title = is_tabletop ? NULL : page_layout->title;
    if (has_no_frame && drawable->image.width > 0) {
        sheet->image = drawable->image;
        sheet->background =
            (drawable->image_background & 0xff) == 0xff ? drawable->image_background : 0;
    }
    return wr_check_sheet_size(sheet, drawing->medium, false, error);
}

/* Centers `drawing` on one sheet of `options->paper`, and sets `drawing->page_layout` and
 * `drawing->sheet`. It fills the printable area, unless `options->scale` is positive. Fails if the
 * paper is unknown or too small for that scale. */
[[nodiscard]] static bool lay_out_paper_sheet(warren_drawing *drawing,
                                              const warren_write_options *options,
                                              warren_error *error) {
    const wr_paper_size *paper = wr_find_paper_size(options->paper, error);
    if (!paper) {
        return false;
    }
    constexpr double POINTS_PER_PIXEL = WR_POINTS_PER_INCH / PIXELS_PER_INCH;
    warren_sheet *sheet = &drawing->sheet;
    wr_page_layout *page_layout = &drawing->page_layout;
    *page_layout = wr_make_page_layout(drawing->drawables, drawing->drawable_count);
    wr_set_sheet_paper(sheet, paper, wr_get_page_content_size(page_layout));
    wr_fit_page_to_paper(page_layout, sheet, INFINITY);
    double max_scale = page_layout->scale / POINTS_PER_PIXEL;
    if (options->scale > 0 &&
        !wr_measure_page_on_paper(page_layout, sheet, options->scale * POINTS_PER_PIXEL)) {
        return wr_fail(error, WARREN_ERROR_USAGE,
                       "the map does not fit %s paper at a scale of %s pixels; use a scale of at "
                       "most %s, or omit it to fill the page",
                       paper->name, wr_format_number(options->scale).text,
                       wr_format_number(floor(max_scale * 1e4) / 1e4).text);
    }
    drawing->page_corner = wr_get_centered_corner(page_layout, sheet);
    sheet->scale = page_layout->scale;
    sheet->page_count = 1;
    sheet->title = page_layout->title;
    return true;
}

/* Like wr_create_drawing, for a view `map` of `full_map`. If `is_layout_only`, the result has a
 * sheet but cannot be drawn. */
[[nodiscard]] static warren_drawing *
create_drawing(const warren_map *map, const warren_map *full_map, warren_medium medium,
               const warren_write_options *options, bool is_layout_only, warren_error *error) {
    wr_arena arena = wr_make_arena(&map->arena.allocator);
    warren_drawing *drawing = WR_NEW(&arena, warren_drawing, 1);
    if (!drawing) {
        return NULL;
    }
    *drawing =
        (warren_drawing){.arena = arena,
                         .view = wr_make_arena(&arena.allocator),
                         .map = map,
                         .medium = medium == WARREN_MEDIUM_STRIPS ? WARREN_MEDIUM_PIXELS : medium,
                         .defers_image = medium == WARREN_MEDIUM_STRIPS,
                         .is_layout_only = is_layout_only};
    bool ok = check_request(map, medium, options, error) &&
              wr_init_theme(&drawing->theme, map, options->style, error) &&
              init_drawables(drawing, options, error);
    drawing->sheet.background = drawing->theme.colors[WR_PAPER];
    drawing->sheet.is_for_plotter = drawing->theme.style == WR_STYLE_PLOTTER;
    drawing->is_on_paper =
        medium == WARREN_MEDIUM_PAPER || (medium == WARREN_MEDIUM_VECTOR && options->paper);
    ok = ok &&
         (medium == WARREN_MEDIUM_PAPER ? wr_paginate_document(drawing, full_map, options, error)
          : drawing->is_on_paper        ? lay_out_paper_sheet(drawing, options, error)
                                        : lay_out_single_page(drawing, options->scale, error));
    if (!ok) {
        warren_drawing_free(drawing);
    }
    return ok ? drawing : NULL;
}

warren_drawing *wr_create_drawing(const warren_map *map, warren_medium medium,
                                  const warren_write_options *options, warren_error *error) {
    return create_drawing(map, map, medium, options, false, error);
}

double wr_compute_tabletop_scale(const warren_map *map, const warren_write_options *options,
                                 warren_error *error) {
    warren_drawing *drawing =
        create_drawing(map, map, WARREN_MEDIUM_TABLETOP, options, true, error);
    double scale = drawing ? drawing->sheet.scale : 0;
    warren_drawing_free(drawing);
    return scale;
}

warren_drawing *warren_drawing_create(const warren_map *map, warren_medium medium,
                                      const warren_write_options *options, warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    const warren_write_options defaults = {};
    options = options ? options : &defaults;
    wr_arena view_arena = wr_make_arena(&map->arena.allocator);
    wr_view view;
    warren_drawing *drawing = wr_init_view(&view, map, options, &view_arena, error)
                                  ? create_drawing(view.map, map, medium, options, false, error)
                                  : NULL;
    if (drawing) {
        drawing->view = view_arena;
    } else {
        wr_arena_free(&view_arena);
    }
    wr_error_end(error, drawing != NULL);
    return drawing;
}

void warren_drawing_free(warren_drawing *drawing) {
    if (drawing) {
        for (size_t i = 0; drawing->book && i < drawing->book->drawings.count; i++) {
            warren_drawing_free(drawing->book->drawings.items[i]);
        }
        wr_arena_free(&drawing->view);
        wr_arena_free(&drawing->arena);
    }
}

const warren_sheet *warren_drawing_sheet(const warren_drawing *drawing) {
    return &drawing->sheet;
}

warren_box warren_drawing_place(const warren_drawing *drawing, size_t index) {
    if (index >= drawing->page_layout.count) {
        return (warren_box){0};
    }
    wr_box box = drawing->map->bounds;
    wr_point origin =
        wr_add_points(drawing->page_corner, wr_get_drawable_origin(&drawing->page_layout, index));
    wr_point low = wr_add_scaled(origin, (wr_point){box.left, box.top}, drawing->sheet.scale);
    wr_point high = wr_add_scaled(origin, (wr_point){box.right, box.bottom}, drawing->sheet.scale);
    return (warren_box){low.x, low.y, high.x, high.y};
}

/* Sends the part of `page` that is within `window` to `canvas`. */
[[nodiscard]] static bool draw_page(const warren_drawing *drawing, size_t page, wr_box window,
                                    const warren_canvas *canvas, warren_error *error) {
    wr_draw_context context = wr_make_draw_context(&drawing->theme, canvas, window,
                                                   wr_get_replay_allocator(drawing, canvas));
    if (drawing->is_on_paper) {
        context.page_pixel = drawing->sheet.units_per_inch / PRINTER_DOTS_PER_INCH;
    }
    if (drawing->book) {
        wr_draw_book_page(drawing, page, &context);
    } else if (drawing->document) {
        wr_draw_document_page(drawing, page, &context);
    } else {
        wr_draw_page(&drawing->page_layout, &context, drawing->page_corner);
    }
    return wr_finish_drawing(&context, error);
}

bool warren_drawing_play(const warren_drawing *drawing, size_t page, const warren_box *window,
                         const warren_canvas *canvas, warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    const warren_sheet *sheet = &drawing->sheet;
    if (page >= sheet->page_count) {
        return wr_fail(error, WARREN_ERROR_USAGE, "the drawing has no page %zu", page);
    }
    wr_box visible_box = window ? *window : (wr_box){0, 0, sheet->width, sheet->height};
    if (!sheet->is_for_plotter) {
        return wr_error_end(error, draw_page(drawing, page, visible_box, canvas, error));
    }
    wr_plotter *plotter =
        wr_create_plotter(canvas, drawing->theme.colors[WR_PAPER], drawing->map->ops->has_cell_grid,
                          wr_get_replay_allocator(drawing, canvas));
    bool ok =
        plotter && draw_page(drawing, page, visible_box, wr_get_plotter_canvas(plotter), error);
    return wr_error_end(error, plotter && wr_finish_plotter(plotter, ok, error));
}
