#include "render/document.h"

#include "base/number.h"
#include "render/battle_map.h"
#include "render/heading.h"
#include "render/limits.h"
#include "render/one_page.h"

/* At this size a cell is narrower than a dot at 1200 dpi, and encoding the page takes gigabytes. */
constexpr int MAX_PAGE_CELL_COUNT = 1 << 27;

/* Pages that maps share with their keys are landscape only if the maps are then this much larger.
 */
constexpr double MIN_LANDSCAPE_GAIN = 1.15;

typedef enum page_kind { WHOLE_MAP, MAP_AND_KEY, KEY, BATTLE_OVERVIEW, BATTLE_SHEET } page_kind;

typedef struct document_page {
    page_kind kind;
    const wr_drawable *drawable;
    bool has_border;
    union {
        const wr_one_page *one_page;
        const wr_key_page *key;
        const wr_battle_map *battle_map;
    };
    size_t sheet_index;
} document_page;

struct wr_document {
    WR_ARRAY(document_page) pages;
    size_t overview_count; /* These pages do not count towards the limit. */
};

/* Appends `page` to the document, or fails at the page limit. */
[[nodiscard]] static bool add_page(warren_drawing *drawing, document_page page,
                                   warren_error *error) {
    struct wr_document *document = drawing->document;
    document->overview_count += page.kind == BATTLE_OVERVIEW;
    return wr_check_page_count((double)(document->pages.count + 1 - document->overview_count),
                               error) &&
           WR_PUSH(&drawing->arena, &document->pages, page);
}

/* Appends the overview and the sheets of each level's battle map. */
[[nodiscard]] static bool add_battle_maps(warren_drawing *drawing, const warren_map *full_map,
                                          const char *battle_rooms, const wr_paper_size *paper,
                                          warren_error *error) {
    wr_set_sheet_paper(&drawing->sheet, paper, (wr_point){paper->width, paper->height});
    drawing->sheet.scale = WR_POINTS_PER_INCH;
    wr_battle_map *battle_maps = WR_NEW(&drawing->arena, wr_battle_map, drawing->drawable_count);
    bool ok = battle_maps && wr_check_battle_rooms(battle_rooms, error);
    for (size_t i = 0; ok && i < drawing->drawable_count; i++) {
        battle_maps[i] = (wr_battle_map){&drawing->drawables[i]};
        document_page page = {BATTLE_OVERVIEW, .battle_map = &battle_maps[i]};
        ok = wr_lay_out_battle_map(&battle_maps[i], full_map, battle_rooms, paper) &&
             add_page(drawing, page, error);
        for (page.kind = BATTLE_SHEET; ok && page.sheet_index < battle_maps[i].sheets.count;
             page.sheet_index++) {
            ok = add_page(drawing, page, error);
        }
    }
    return ok;
}

/* The layout of every level on a sheet in one orientation. */
typedef struct sheet_layout {
    warren_sheet sheet;
    wr_one_page *pages; /* By drawable. */
    size_t one_page_count;
    double scale_sum;
} sheet_layout;

/* Fills in `layout`, whose `sheet` is set, for the drawables of `drawing` and their `keys`. Returns
 * false if allocation fails. */
[[nodiscard]] static bool lay_out_levels(warren_drawing *drawing, const wr_key *keys,
                                         sheet_layout *layout) {
    layout->pages = WR_NEW(&drawing->arena, wr_one_page, drawing->drawable_count);
    for (size_t i = 0; layout->pages && i < drawing->drawable_count; i++) {
        if (!wr_lay_out_one_page(&drawing->drawables[i], &keys[i], &layout->sheet,
                                 &layout->pages[i])) {
            return false;
        }
        layout->one_page_count += layout->pages[i].scale > 0;
        layout->scale_sum += layout->pages[i].scale;
    }
    return layout->pages != NULL;
}

/* Chooses the orientation of `drawing->sheet`: that in which most levels take one page, then that
 * with larger maps, or else that of the first map. Returns the layout of each level, or NULL if
 * allocation fails. */
[[nodiscard]] static const wr_one_page *
choose_orientation(warren_drawing *drawing, const wr_key *keys, const wr_paper_size *paper) {
    sheet_layout portrait = {drawing->sheet}, landscape = {drawing->sheet};
    wr_set_sheet_paper(&portrait.sheet, paper, (wr_point){paper->width, paper->height});
    wr_set_sheet_paper(&landscape.sheet, paper, (wr_point){paper->height, paper->width});
    if (!lay_out_levels(drawing, keys, &portrait) || !lay_out_levels(drawing, keys, &landscape)) {
        return NULL;
    }
    bool is_landscape = landscape.one_page_count == portrait.one_page_count
                            ? landscape.scale_sum > MIN_LANDSCAPE_GAIN * portrait.scale_sum
                            : landscape.one_page_count > portrait.one_page_count;
    const sheet_layout *best = is_landscape ? &landscape : &portrait;
    drawing->sheet = best->sheet;
    if (best->one_page_count == 0) {
        wr_box box = drawing->drawables->box;
        wr_set_sheet_paper(&drawing->sheet, paper,
                           (wr_point){wr_get_box_width(box), wr_get_box_depth(box)});
    }
    return best->pages;
}

/* Appends a page with the whole of `drawable`, and then the pages of `key`. */
[[nodiscard]] static bool add_map_and_key_pages(warren_drawing *drawing,
                                                const wr_drawable *drawable, const wr_key *key,
                                                warren_error *error) {
    wr_key_pages pages = {};
    bool ok = add_page(drawing, (document_page){WHOLE_MAP, drawable, key->count > 0}, error) &&
              wr_paginate_key(key, &drawing->sheet, &drawing->arena, &pages);
    for (size_t i = 0; ok && i < pages.count; i++) {
        ok = add_page(drawing, (document_page){KEY, drawable, true, .key = &pages.items[i]}, error);
    }
    return ok;
}

/* Appends the pages of each drawable and its key. */
[[nodiscard]] static bool add_maps(warren_drawing *drawing, const wr_paper_size *paper,
                                   warren_error *error) {
    wr_key *keys = WR_NEW_ZEROED(&drawing->arena, wr_key, drawing->drawable_count);
    bool ok = keys != NULL;
    for (size_t i = 0; ok && i < drawing->drawable_count; i++) {
        ok = wr_describe_key(&drawing->drawables[i], &keys[i]);
    }
    const wr_one_page *pages = ok ? choose_orientation(drawing, keys, paper) : NULL;
    ok = pages != NULL;
    for (size_t i = 0; ok && i < drawing->drawable_count; i++) {
        const wr_drawable *drawable = &drawing->drawables[i];
        document_page page = {MAP_AND_KEY, drawable, true, .one_page = &pages[i]};
        ok = pages[i].scale > 0 ? add_page(drawing, page, error)
                                : add_map_and_key_pages(drawing, drawable, &keys[i], error);
    }
    return ok;
}

bool wr_check_min_document_size(const wr_map_summary *summary, const warren_write_options *options,
                                warren_error *error) {
    const wr_paper_size *paper = wr_find_paper_size(options->paper, error);
    if (!paper || !summary->ops->has_cell_grid) {
        return paper != NULL;
    }
    wr_point size = summary->size;
    double pages_per_level =
        options->battle_map && !options->battle_rooms
            ? ceil(size.x / paper->tile_columns) * ceil(size.y / paper->tile_rows)
            : 1;
    return wr_check_battle_rooms(options->battle_rooms, error) &&
           wr_check_page_count(pages_per_level * (double)wr_count_selected_levels(summary, options),
                               error) &&
           (size.x * size.y <= MAX_PAGE_CELL_COUNT ||
            wr_fail(error, WARREN_ERROR_LIMIT,
                    "a PDF page holds at most %d cells, and the level has %s; use a smaller map, "
                    "or the text format",
                    MAX_PAGE_CELL_COUNT, wr_format_number(size.x * size.y).text));
}

bool wr_paginate_document(warren_drawing *drawing, const warren_map *full_map,
                          const warren_write_options *options, warren_error *error) {
    const wr_paper_size *paper = wr_find_paper_size(options->paper, error);
    drawing->document = WR_NEW_ZEROED(&drawing->arena, struct wr_document, 1);
    if (!paper || !drawing->document) {
        return false;
    }
    drawing->sheet.title = wr_get_drawable_title(drawing->drawables);
    drawing->sheet.background = 0; /* Text and margins need no ink under them. */
    bool ok = wr_is_battle_map(options)
                  ? add_battle_maps(drawing, full_map, options->battle_rooms, paper, error)
                  : add_maps(drawing, paper, error);
    drawing->sheet.page_count = drawing->document->pages.count;
    return ok;
}

/* Draws `drawable` centered at the greatest scale that fits the page, up to one inch per cell. */
static void draw_whole_map(const warren_sheet *sheet, const wr_drawable *drawable,
                           wr_draw_context *context) {
    wr_page_layout page_layout = wr_make_page_layout(drawable, 1);
    wr_fit_page_to_paper(&page_layout, sheet,
                         drawable->map->ops->has_cell_grid ? WR_POINTS_PER_INCH : INFINITY);
    wr_draw_page(&page_layout, context, wr_get_centered_corner(&page_layout, sheet));
}

/* Draws a double rule in `color` inside the printable area, with a diamond at each corner. */
static void draw_border(const warren_sheet *sheet, warren_color color, wr_draw_context *context) {
    constexpr double RULE_GAP = 3;
    wr_box outer = wr_inflate_box(wr_get_printable_area(sheet), -1);
    wr_box inner = wr_inflate_box(outer, -RULE_GAP);
    wr_set_transform(context, (wr_point){0, 0}, 1);
    wr_begin_layer(context, "border");
    wr_set_paint(context, (warren_paint){.stroke = color, .width = 1.3, .is_sharp = true});
    wr_draw_box(context, outer);
    wr_set_paint(context, (warren_paint){.stroke = color, .width = 0.4, .is_sharp = true});
    wr_draw_box(context, inner);
    wr_set_paint(context, (warren_paint){.fill = color});
    for (int corner = 0; corner < 4; corner++) {
        wr_draw_diamond(context,
                        (wr_point){corner % 2 ? inner.right : inner.left,
                                   corner / 2 ? inner.bottom : inner.top},
                        (wr_point){RULE_GAP + 0.5, RULE_GAP + 0.5});
    }
}

void wr_draw_document_page(const warren_drawing *drawing, size_t page_index,
                           wr_draw_context *context) {
    const document_page *page = &drawing->document->pages.items[page_index];
    const warren_sheet *sheet = &drawing->sheet;
    switch (page->kind) {
    case WHOLE_MAP:
        wr_draw_paper_background(context, wr_get_printable_area(sheet));
        draw_whole_map(sheet, page->drawable, context);
        break;
    case MAP_AND_KEY:
        wr_draw_paper_background(context, wr_get_printable_area(sheet));
        wr_draw_one_page(page->one_page, page->drawable, sheet, context);
        break;
    case KEY:
        wr_draw_key_page(page->key, page->drawable, context);
        break;
    case BATTLE_OVERVIEW:
        wr_draw_battle_overview(page->battle_map, sheet, context);
        break;
    case BATTLE_SHEET:
        wr_draw_battle_sheet(page->battle_map, page->sheet_index, sheet, context);
        break;
    }
    if (page->has_border) {
        draw_border(sheet, page->kind == KEY ? WR_BLACK : context->theme->lettering, context);
    }
}
