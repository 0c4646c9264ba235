/* Checks and paginates a book. */
#include "render/book.h"

#include <warren/book.h>

#include "base/number.h"
#include "render/battle_map.h"
#include "render/limits.h"
#include "render/paper.h"

/* The widths of a printed cell, in points: the least that a pencil can follow, which decides how
 * many mazes share a page by default, and the least that is accepted at all. */
constexpr double COMFORTABLE_CELL_WIDTH = 10;
constexpr double MIN_CELL_WIDTH = 1.5;

/* Every map of a book is in memory at once, so their total size is limited. */
constexpr int MAX_TOTAL_CELL_COUNT = 1 << 24;

/* A book is turned to landscape only if its maps are then this much larger. */
constexpr double MIN_LANDSCAPE_GAIN = 1.15;

/* The candidates for the default number of mazes on a page. */
static const size_t default_panel_counts[] = {6, 4, 2};

typedef struct book_builder {
    warren_drawing *drawing;
    wr_book *book;
    const warren_book *request;
    warren_write_options options;
    const wr_paper_size *paper;
    size_t panels_per_page;
    warren_error *error;
} book_builder;

/* Checks the counts in the request, and the options that no book supports. */
[[nodiscard]] static bool check_request(const book_builder *builder) {
    const warren_book *request = builder->request;
    if (request->map_count < 1 || request->map_count > WARREN_MAX_BOOK_MAP_COUNT) {
        return wr_fail(builder->error, request->map_count ? WARREN_ERROR_LIMIT : WARREN_ERROR_USAGE,
                       "a book must have from 1 to %d maps; got %zu", WARREN_MAX_BOOK_MAP_COUNT,
                       request->map_count);
    }
    if (request->maps_per_page > WARREN_MAX_MAPS_PER_PAGE) {
        return wr_fail(builder->error, WARREN_ERROR_USAGE,
                       "a page of a book holds at most %d maps; got %zu", WARREN_MAX_MAPS_PER_PAGE,
                       request->maps_per_page);
    }
    return !wr_is_battle_map(&builder->options) ||
           wr_fail(builder->error, WARREN_ERROR_USAGE,
                   "a battle map cannot be part of a book; save each map to its own PDF");
}

/* Draws `map` with `solution`, and appends a panel to `panels` for each of its levels. */
[[nodiscard]] static bool add_panels(book_builder *builder, const warren_map *map, size_t number,
                                     warren_solution solution, wr_book_panels *panels) {
    wr_arena *arena = &builder->drawing->arena;
    wr_book *book = builder->book;
    warren_write_options options = builder->options;
    options.solution = solution;
    warren_drawing *drawing =
        WR_RESERVE(arena, &book->drawings, book->drawings.count + 1)
            ? warren_drawing_create(map, WARREN_MEDIUM_PAPER, &options, builder->error)
            : NULL;
    bool ok = drawing && WR_PUSH(arena, &book->drawings, drawing);
    for (size_t i = 0; ok && i < drawing->drawable_count; i++) {
        ok = WR_PUSH(arena, panels, (wr_book_panel){&drawing->drawables[i], number});
    }
    return ok;
}

/* Adds the panels of map `number`, counted from 1, and of its solution if it gets one. */
[[nodiscard]] static bool add_map(book_builder *builder, size_t number) {
    const warren_map *map = builder->request->maps[number - 1];
    const warren_write_options *options = &builder->options;
    bool has_solution = options->solution == WARREN_SOLUTION_AS_GENERATED
                            ? map->ops->is_puzzle && options->view == WARREN_VIEW_GM
                            : options->solution != WARREN_SOLUTION_HIDDEN;
    return add_panels(builder, map, number, WARREN_SOLUTION_HIDDEN, &builder->book->maps) &&
           (!has_solution ||
            add_panels(builder, map, number, WARREN_SOLUTION_SHOWN, &builder->book->solutions));
}

/* A grid of panels on a sheet. */
typedef struct page_grid {
    wr_point sheet_size, panel_size;
    size_t column_count;
    double cell_width; /* The least width of a cell among the maps. */
} page_grid;

/* Returns the grid of `panel_count` panels on a sheet of `sheet_size` in which the maps of `book`
 * are largest. */
static page_grid choose_grid(const wr_book *book, wr_point sheet_size, size_t panel_count) {
    page_grid best = {.cell_width = -INFINITY};
    for (size_t columns = 1; columns <= panel_count; columns++) {
        size_t rows = (panel_count + columns - 1) / columns;
        wr_point area = {sheet_size.x - 2 * WR_BOOK_MARGIN + WR_PANEL_GAP,
                         sheet_size.y - 2 * WR_BOOK_MARGIN - WR_BOOK_HEADER_HEIGHT + WR_PANEL_GAP};
        page_grid grid = {
            sheet_size,
            {area.x / (double)columns - WR_PANEL_GAP, area.y / (double)rows - WR_PANEL_GAP},
            columns,
            INFINITY};
        for (size_t i = 0; i < book->maps.count; i++) {
            const wr_drawable *drawable = book->maps.items[i].drawable;
            double width = wr_fit_to_panel(drawable, grid.panel_size) * drawable->cell_size;
            grid.cell_width = WR_MIN(grid.cell_width, width);
        }
        best = grid.cell_width > best.cell_width ? grid : best;
    }
    return best;
}

/* Chooses the number of panels on a page, their grid and the sheet. Fails if a maze's cells would
 * be too small to print. */
[[nodiscard]] static bool lay_out_grid(book_builder *builder) {
    wr_book *book = builder->book;
    bool is_puzzle = builder->drawing->map->ops->is_puzzle;
    wr_point portrait = {builder->paper->width, builder->paper->height};
    size_t count = builder->request->maps_per_page;
    for (size_t i = 0; is_puzzle && count == 0 && i < WR_COUNT_OF(default_panel_counts); i++) {
        if (choose_grid(book, portrait, default_panel_counts[i]).cell_width >=
            COMFORTABLE_CELL_WIDTH) {
            count = default_panel_counts[i];
        }
    }
    builder->panels_per_page = count = WR_MAX(count, 1);
    page_grid grid = choose_grid(book, portrait, count);
    page_grid turned = choose_grid(book, (wr_point){portrait.y, portrait.x}, count);
    bool may_turn = !is_puzzle || count == 1;
    grid = may_turn && turned.cell_width > MIN_LANDSCAPE_GAIN * grid.cell_width ? turned : grid;
    book->column_count = grid.column_count;
    book->panel_size = grid.panel_size;
    wr_set_sheet_paper(&builder->drawing->sheet, builder->paper, grid.sheet_size);
    return !is_puzzle || grid.cell_width >= MIN_CELL_WIDTH ||
           wr_fail(builder->error, WARREN_ERROR_LIMIT,
                   "with %zu to a page, the cells of these mazes would be %s mm wide, and a book "
                   "needs at least 0.53 mm; use smaller mazes%s",
                   count,
                   wr_format_number(floor(grid.cell_width * 2540 / WR_POINTS_PER_INCH) / 100).text,
                   count > 1 ? ", or fewer to a page" : "");
}

/* Appends the pages of `section`, which has `panels`. Returns false if allocation fails. */
[[nodiscard]] static bool add_panel_pages(book_builder *builder, wr_book_section section,
                                          const wr_book_panels *panels) {
    bool ok = true;
    for (size_t first = 0; ok && first < panels->count; first += builder->panels_per_page) {
        size_t count = WR_MIN(builder->panels_per_page, panels->count - first);
        ok = WR_PUSH(&builder->drawing->arena, &builder->book->pages,
                     (wr_book_page){section, panels->items + first, count});
    }
    return ok;
}

/* Appends the pages of the solutions, and makes each solution and its map refer to the other's
 * page. Returns false if allocation fails. */
[[nodiscard]] static bool add_solution_pages(book_builder *builder) {
    wr_book *book = builder->book;
    for (size_t map = 0, solution = 0; solution < book->solutions.count; map++) {
        if (book->maps.items[map].map_number == book->solutions.items[solution].map_number) {
            book->maps.items[map].referenced_page =
                book->pages.count + solution / builder->panels_per_page + 1;
            book->solutions.items[solution++].referenced_page = map / builder->panels_per_page + 1;
        }
    }
    return add_panel_pages(builder, WR_SECTION_SOLUTIONS, &book->solutions);
}

/* Appends the pages of the room key of `panel`, if it has one. Returns false if allocation fails.
 */
[[nodiscard]] static bool add_key_pages(book_builder *builder, wr_book_panel *panel) {
    const wr_drawable *drawable = panel->drawable;
    wr_book *book = builder->book;
    wr_key key = {};
    wr_key_pages pages = {};
    bool ok = wr_describe_key(drawable, &key) &&
              wr_paginate_key(&key, &builder->drawing->sheet, &builder->drawing->arena, &pages);
    if (pages.count > 0 && panel->referenced_page == 0) {
        panel->referenced_page = book->pages.count + 1;
    }
    for (size_t i = 0; ok && i < pages.count; i++) {
        ok = WR_PUSH(&builder->drawing->arena, &book->pages,
                     (wr_book_page){WR_SECTION_KEYS, panel, 1, &pages.items[i]});
    }
    return ok;
}

/* Fails if the book would have too many cells or pages, were there `factor` times as many maps as
 * it has so far. */
[[nodiscard]] static bool check_totals(const book_builder *builder, double factor) {
    const wr_book *book = builder->book;
    double cell_count = 0;
    for (size_t i = 0; i < book->maps.count; i++) {
        const wr_drawable *drawable = book->maps.items[i].drawable;
        if (drawable->map->ops->is_puzzle || drawable->map->ops->has_cell_grid) {
            cell_count += factor * wr_get_box_area(drawable->map->bounds) /
                          (drawable->cell_size * drawable->cell_size);
        }
    }
    if (cell_count > MAX_TOTAL_CELL_COUNT) {
        return wr_fail(builder->error, WARREN_ERROR_LIMIT,
                       "the maps of a book can have at most %d cells in all; got %s. Use fewer or "
                       "smaller maps",
                       MAX_TOTAL_CELL_COUNT, wr_format_number(round(cell_count)).text);
    }
    double page_count = 0;
    for (size_t i = 0; i < book->pages.count; i++) {
        const wr_book_page *page = &book->pages.items[i];
        page_count += factor * (page->section == WR_SECTION_KEYS
                                    ? 1
                                    : (double)page->panel_count / (double)builder->panels_per_page);
    }
    return page_count <= WR_MAX_PAGE_COUNT ||
           wr_fail(builder->error, WARREN_ERROR_LIMIT,
                   "the book would have about %s pages, and the limit is %d; use fewer maps, or "
                   "more to a page",
                   wr_format_number(ceil(page_count)).text, WR_MAX_PAGE_COUNT);
}

/* Lays out the first `map_count` maps of the request. */
[[nodiscard]] static bool build_book(book_builder *builder, size_t map_count) {
    warren_drawing *drawing = builder->drawing;
    wr_book *book = builder->book;
    for (size_t number = 1; number <= map_count; number++) {
        if (!add_map(builder, number)) {
            return false;
        }
    }
    const warren_drawing *first = book->drawings.items[0];
    drawing->map = first->map;
    drawing->theme = first->theme;
    drawing->sheet.is_for_plotter = first->sheet.is_for_plotter;
    drawing->sheet.title = first->map->ops->is_puzzle ? first->sheet.title : NULL;
    bool ok = lay_out_grid(builder) && add_panel_pages(builder, WR_SECTION_MAPS, &book->maps) &&
              add_solution_pages(builder);
    for (size_t i = 0; ok && i < book->maps.count; i++) {
        ok = add_key_pages(builder, &book->maps.items[i]);
    }
    drawing->sheet.page_count = book->pages.count;
    return ok && check_totals(builder, (double)builder->request->map_count / (double)map_count);
}

/* Implements warren_book_draw for the first `map_count` maps of `request`. */
[[nodiscard]] static warren_drawing *create_book(const warren_book *request, size_t map_count,
                                                 const warren_write_options *options,
                                                 warren_error *error) {
    warren_error fallback_error;
    book_builder builder = {.request = request,
                            .options = options ? *options : (warren_write_options){},
                            .error = wr_error_begin(error, &fallback_error)};
    builder.paper = wr_find_paper_size(builder.options.paper, builder.error);
    if (!builder.paper || !check_request(&builder)) {
        return NULL;
    }
    wr_arena arena = wr_make_arena(&request->maps[0]->arena.allocator);
    builder.drawing = WR_NEW(&arena, warren_drawing, 1);
    if (builder.drawing) {
        *builder.drawing = (warren_drawing){.arena = arena,
                                            .view = wr_make_arena(&arena.allocator),
                                            .medium = WARREN_MEDIUM_PAPER,
                                            .is_on_paper = true};
        builder.book = builder.drawing->book = WR_NEW_ZEROED(&builder.drawing->arena, wr_book, 1);
    }
    if (!wr_error_end(builder.error, builder.book && build_book(&builder, map_count))) {
        warren_drawing_free(builder.drawing);
        return NULL;
    }
    return builder.drawing;
}

warren_drawing *warren_book_draw(const warren_book *book, const warren_write_options *options,
                                 warren_error *error) {
    return create_book(book, book->map_count, options, error);
}

bool warren_book_check(const warren_book *book, const warren_write_options *options,
                       warren_error *error) {
    warren_drawing *sample = create_book(book, 1, options, error);
    bool ok = sample != NULL;
    warren_drawing_free(sample);
    return ok;
}
