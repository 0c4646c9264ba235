/* Draws the pages of a battle map. */
#include "base/number.h"
#include "render/battle_map.h"
#include "render/font.h"
#include "render/paragraph.h"

/* In points. */
constexpr double OVERLAP = 18;
constexpr double LABEL_SIZE = 9;
constexpr double MAX_NUMBER_SIZE = 15;

/* How far the drawing extends past the bounds of a chosen room, in cells. */
constexpr double ROOM_MARGIN = 0.6;

/* Returns the cells of `sheet` that are drawn: all, or those in and around its room. */
static wr_box get_drawn_box(const wr_battle_sheet *sheet, double overlap) {
    wr_box box = wr_inflate_box(wr_rect_to_box(sheet->rect), overlap);
    return sheet->area->is_room
               ? wr_intersect_boxes(box,
                                    wr_inflate_box(wr_rect_to_box(sheet->area->rect), ROOM_MARGIN))
               : box;
}

/* Draws the outline of `sheet`, and `number` on a disc of `radius` in its corner, in cells. */
static void draw_sheet_outline(const wr_battle_sheet *sheet, size_t number, double radius,
                               wr_draw_context *context) {
    const warren_color *colors = context->theme->colors;
    wr_box box = get_drawn_box(sheet, 0);
    wr_set_paint(context, (warren_paint){.stroke = colors[WR_ACCENT], .width = 0.1 * radius});
    wr_draw_box(context, box);
    wr_point center = {box.left + 1.2 * radius, box.top + 1.2 * radius};
    wr_set_paint(context, (warren_paint){colors[WR_FLOOR], colors[WR_ACCENT], 0.1 * radius});
    wr_draw_circle(context, center, radius);
    wr_number_buffer text = wr_format_number((double)number);
    warren_font font = {1.4 * radius, .is_bold = true};
    font.size *= WR_MIN(1.6 * radius / wr_measure_string_width(text.text, font), 1);
    center.y += WR_CAPITAL_HEIGHT * font.size / 2;
    wr_draw_text(context,
                 (warren_text_mark){text.text, center, .font = font, .color = colors[WR_ACCENT]});
}

void wr_draw_battle_overview(const wr_battle_map *battle_map, const warren_sheet *sheet,
                             wr_draw_context *context) {
    const wr_drawable *drawable = battle_map->drawable;
    wr_drawable extended = *drawable;
    for (size_t i = 0; i < battle_map->sheets.count; i++) {
        extended.box = wr_unite_boxes(extended.box, get_drawn_box(&battle_map->sheets.items[i], 0));
    }
    wr_page_layout layout = wr_make_page_layout(&extended, 1);
    layout.premise = "Overview. Print the numbered sheets at actual size, cut them at the marks, "
                     "and lay them out as shown.";
    wr_fit_page_to_paper(&layout, sheet, WR_POINTS_PER_INCH);
    wr_point corner = wr_get_centered_corner(&layout, sheet);
    wr_draw_paper_background(context, wr_get_printable_area(sheet));
    wr_draw_page(&layout, context, corner);
    wr_set_transform(context, wr_add_points(corner, wr_get_drawable_origin(&layout, 0)),
                     layout.scale);
    wr_begin_layer(context, "sheets");
    for (size_t i = 0; i < battle_map->sheets.count; i++) {
        draw_sheet_outline(&battle_map->sheets.items[i], i + 1,
                           WR_MIN(0.55 * MAX_NUMBER_SIZE / layout.scale, 2), context);
    }
}

/* Draws crop marks outside each corner of `tile`, in line with its sides. */
static void draw_cut_marks(wr_draw_context *context, wr_box tile) {
    wr_set_paint(context, (warren_paint){.stroke = WR_BLACK, .width = 0.6});
    for (int corner = 0; corner < 4; corner++) {
        wr_point at = {corner % 2 ? tile.right : tile.left, corner / 2 ? tile.bottom : tile.top};
        wr_point directions[] = {{corner % 2 ? 1 : -1, 0}, {0, corner / 2 ? 1 : -1}};
        for (int i = 0; i < 2; i++) {
            wr_draw_segment(context, wr_add_scaled(at, directions[i], OVERLAP / 2),
                            wr_add_scaled(at, directions[i], OVERLAP + 10));
        }
    }
}

/* Appends `label_text` and `number` to `text`, and returns the new end. */
static char *append_labeled_number(char *text, const char *label_text, int64_t number) {
    size_t length = strlen(label_text);
    return wr_append_integer((char *)memcpy(text, label_text, length + 1) + length, number);
}

/* Draws the number and position of the sheet at `index` at the left of `line`, and the printing
 * instruction at its right. */
static void draw_sheet_label(const wr_battle_map *battle_map, size_t index, wr_segment line,
                             wr_draw_context *context) {
    const wr_battle_sheet *sheet = &battle_map->sheets.items[index];
    char label[64 + 7 * WR_MAX_NUMBER_LENGTH];
    char *end = append_labeled_number(label, "Sheet ", (int64_t)index + 1);
    end = append_labeled_number(end, ": level ", (int64_t)battle_map->drawable->index + 1);
    if (sheet->area->room_number > 0) {
        end = append_labeled_number(end, ", room ", sheet->area->room_number);
    }
    end = append_labeled_number(end, ", row ", sheet->row + 1);
    end = append_labeled_number(end, " of ", sheet->row_count);
    end = append_labeled_number(end, ", column ", sheet->column + 1);
    *append_labeled_number(end, " of ", sheet->column_count) = '\0';
    warren_text_mark mark = {label, line.from, WARREN_ANCHOR_START, .font = {LABEL_SIZE},
                             .color = WR_BLACK};
    wr_draw_text(context, mark);
    mark.text = "Print at actual size: one square to an inch";
    mark.anchor = WARREN_ANCHOR_END;
    mark.at = line.to;
    wr_draw_text(context, mark);
}

void wr_draw_battle_sheet(const wr_battle_map *battle_map, size_t index, const warren_sheet *sheet,
                          wr_draw_context *context) {
    const wr_battle_sheet *tile = &battle_map->sheets.items[index];
    wr_box cells = wr_rect_to_box(tile->rect);
    wr_point size = wr_scale_point((wr_point){wr_get_box_width(cells), wr_get_box_depth(cells)},
                                   WR_POINTS_PER_INCH);
    wr_point corner = {round((sheet->width - size.x) / 2), round((sheet->height - size.y) / 2)};
    wr_set_transform(context,
                     wr_add_scaled(corner, (wr_point){cells.left, cells.top}, -WR_POINTS_PER_INCH),
                     WR_POINTS_PER_INCH);
    wr_box drawn = get_drawn_box(tile, OVERLAP / WR_POINTS_PER_INCH);
    wr_draw_paper_background(context, drawn);
    wr_set_clip(context, &drawn);
    wr_draw_drawable(battle_map->drawable, context);
    wr_set_clip(context, NULL);
    wr_set_transform(context, (wr_point){0, 0}, 1);
    wr_begin_layer(context, "marks");
    wr_box box = {corner.x, corner.y, corner.x + size.x, corner.y + size.y};
    draw_cut_marks(context, box);
    double baseline = box.bottom + OVERLAP + 11;
    draw_sheet_label(battle_map, index,
                     (wr_segment){{box.left + 8, baseline}, {box.right - 8, baseline}}, context);
}
