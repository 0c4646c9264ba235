#include "render/key_columns.h"

#include "base/number.h"
#include "render/drawing.h"
#include "render/font.h"

/* The layout of a page that has only a key, in points. */
constexpr double PAGE_MARGIN = 42;
constexpr double PAGE_HEADING_HEIGHT = 34;
constexpr double PAGE_HEADING_SIZE = 18;
constexpr double PAGE_FONT_SIZE = 9.5;
constexpr double MIN_PAGE_COLUMN_WIDTH = 220;

/* As fractions of the font size. */
constexpr double LEADING = 1.2;
constexpr double DESCENT = 0.28;
constexpr double ENTRY_GAP = 0.7;
constexpr double RULE_GAP = 0.2;
constexpr double LABEL_WIDTH = 1.3;
constexpr double MAX_UNBROKEN_HEIGHT = 20;

typedef enum line_style : uint8_t { HEADING, BODY, DETAILS } line_style;

typedef struct wr_key_line {
    wr_text_line text;
    const char *aside, *label; /* Each may be NULL. */
    line_style style;
    bool is_indented;
    bool has_rule;
    double entry_height; /* In the first line of an entry, the height of all its lines; else 0. */
} wr_key_line;

typedef struct key_typesetter {
    wr_key_format format;
    wr_arena *arena;
    WR_ARRAY(wr_key_line) lines;
    size_t first_entry_line;
    bool failed;
} key_typesetter;

static warren_font get_font(wr_key_format format, line_style style) {
    static constexpr double sizes[] = {[HEADING] = 1.14, [BODY] = 1, [DETAILS] = 0.9};
    return (warren_font){.size = sizes[style] * format.font_size,
                         .is_bold = style == HEADING,
                         .is_italic = style == DETAILS};
}

static double get_line_height(wr_key_format format, const wr_key_line *line) {
    return LEADING * get_font(format, line->style).size +
           (line->has_rule ? RULE_GAP * format.font_size : 0);
}

static double get_indent(wr_key_format format, const wr_key_line *line) {
    return line->is_indented ? LABEL_WIDTH * format.font_size : 0;
}

/* Appends the lines of `text`, which may be NULL, as copies of `line`. Only the first keeps its
 * label, and only the last its rule. Sets `typesetter->failed` if allocation fails. */
static void append_paragraph(key_typesetter *typesetter, const char *text, wr_key_line line) {
    wr_key_format format = typesetter->format;
    wr_line_breaker breaker = wr_make_line_breaker(text, get_font(format, line.style),
                                                   format.column_width - get_indent(format, &line));
    for (; wr_break_line(&breaker, &line.text); line.label = NULL) {
        line.has_rule = line.style == HEADING && breaker.text == breaker.end;
        typesetter->failed |= !WR_PUSH(typesetter->arena, &typesetter->lines, line);
        if (typesetter->failed) {
            return;
        }
        typesetter->lines.items[typesetter->first_entry_line].entry_height +=
            get_line_height(format, &line);
    }
}

/* Appends the lines of `entry`. An aside that does not fit beside the heading goes below it. */
static void append_entry(key_typesetter *typesetter, const wr_key_entry *entry) {
    wr_key_format format = typesetter->format;
    if (entry->heading) {
        typesetter->first_entry_line = typesetter->lines.count;
    }
    bool is_aside_inline =
        entry->heading && entry->aside &&
        wr_measure_string_width(entry->heading, get_font(format, HEADING)) + format.font_size +
                wr_measure_string_width(entry->aside, get_font(format, DETAILS)) <=
            format.column_width;
    append_paragraph(
        typesetter, entry->heading,
        (wr_key_line){.aside = is_aside_inline ? entry->aside : NULL, .style = HEADING});
    append_paragraph(typesetter, is_aside_inline ? NULL : entry->aside,
                     (wr_key_line){.style = DETAILS});
    append_paragraph(
        typesetter, entry->text,
        (wr_key_line){.label = entry->label, .style = BODY, .is_indented = entry->label != NULL});
    append_paragraph(typesetter,
                     format.has_full_details && entry->full_details ? entry->full_details
                                                                    : entry->details,
                     (wr_key_line){.style = DETAILS});
}

bool wr_typeset_key(const wr_key *key, wr_key_format format, wr_box area, size_t column_count,
                    wr_arena *arena, wr_key_page *page) {
    format.column_width = wr_get_column_width(area, column_count);
    key_typesetter typesetter = {format, arena};
    for (size_t i = 0; i < key->count && !typesetter.failed; i++) {
        append_entry(&typesetter, &key->items[i]);
    }
    *page = (wr_key_page){format, typesetter.lines.items, typesetter.lines.count,
                          .column_count = column_count};
    for (size_t i = 0; i < column_count; i++) {
        double left = area.left + (double)i * (format.column_width + WR_COLUMN_GAP);
        page->columns[i] = (wr_box){left, area.top, left + format.column_width, area.bottom};
    }
    return !typesetter.failed;
}

/* The space that the lines so far have used. */
typedef struct flow_position {
    size_t column;
    double height;
} flow_position;

/* Advances `position` past `line`. An entry stays in one column unless it is long. Returns false if
 * no column of `page` has room. */
static bool advance_position(const wr_key_page *page, const wr_key_line *line,
                             flow_position *position) {
    double font_size = page->format.font_size;
    double line_height = get_line_height(page->format, line);
    double required_height =
        wr_clamp(line->entry_height, line_height, MAX_UNBROKEN_HEIGHT * font_size);
    position->height += line->entry_height > 0 && position->height > 0 ? ENTRY_GAP * font_size : 0;
    while (position->column < page->column_count &&
           position->height + required_height > wr_get_box_depth(page->columns[position->column])) {
        *position = (flow_position){position->column + 1, 0};
    }
    position->height += line_height;
    return position->column < page->column_count;
}

size_t wr_count_fitting_lines(const wr_key_page *page) {
    flow_position position = {};
    size_t line_count = 0;
    while (line_count < page->line_count &&
           advance_position(page, &page->lines[line_count], &position)) {
        line_count++;
    }
    return line_count;
}

/* Shortens the columns of `page`, whose lines all fit, until they are about equally full. */
static void balance_columns(wr_key_page *page) {
    for (wr_key_page shorter = *page; wr_get_box_depth(shorter.columns[0]) > 0 &&
                                      wr_count_fitting_lines(&shorter) == page->line_count;) {
        *page = shorter;
        for (size_t i = 0; i < shorter.column_count; i++) {
            shorter.columns[i].bottom -= page->format.font_size;
        }
    }
}

bool wr_paginate_key(const wr_key *key, const warren_sheet *sheet, wr_arena *arena,
                     wr_key_pages *pages) {
    wr_box area = wr_inflate_box((wr_box){0, 0, sheet->width, sheet->height}, -PAGE_MARGIN);
    area.top += PAGE_HEADING_HEIGHT;
    size_t column_count = (size_t)(wr_get_box_width(area) / MIN_PAGE_COLUMN_WIDTH);
    wr_key_page rest;
    bool ok =
        wr_typeset_key(key, (wr_key_format){.font_size = PAGE_FONT_SIZE, .has_full_details = true},
                       area, column_count, arena, &rest);
    while (ok && rest.line_count > 0 && pages->count <= WR_MAX_PAGE_COUNT) {
        wr_key_page page = rest;
        page.line_count = wr_count_fitting_lines(&rest);
        rest.lines += page.line_count;
        rest.line_count -= page.line_count;
        if (rest.line_count == 0) {
            balance_columns(&page);
        }
        ok = WR_PUSH(arena, pages, page);
    }
    return ok;
}

void wr_draw_key_columns(const wr_key_page *page, wr_draw_context *context, warren_color text_color,
                         warren_color heading_color) {
    wr_key_format format = page->format;
    flow_position position = {};
    wr_begin_layer(context, "key");
    wr_set_paint(context, (warren_paint){.stroke = heading_color, .width = 0.35});
    for (const wr_key_line *line = page->lines;
         line < page->lines + page->line_count && advance_position(page, line, &position); line++) {
        wr_box column = page->columns[position.column];
        warren_font font = get_font(format, line->style);
        double bottom =
            column.top + position.height - (line->has_rule ? RULE_GAP * format.font_size : 0);
        double baseline = bottom - DESCENT * font.size;
        if (line->label) {
            wr_draw_fitted_text(context,
                                (warren_text_mark){line->label,
                                                   {column.left, baseline},
                                                   WARREN_ANCHOR_START,
                                                   .font = {font.size, .is_bold = true},
                                                   .color = heading_color},
                                0.85 * get_indent(format, line));
        }
        wr_draw_text_line(
            context,
            (warren_text_mark){.at = {column.left + get_indent(format, line), baseline},
                               .anchor = WARREN_ANCHOR_START,
                               .font = font,
                               .color = line->style == HEADING ? heading_color : text_color},
            line->text);
        if (line->aside) {
            wr_draw_text(context, (warren_text_mark){line->aside,
                                                     {column.right, baseline},
                                                     WARREN_ANCHOR_END,
                                                     .font = get_font(format, DETAILS),
                                                     .color = text_color});
        }
        if (line->has_rule) {
            wr_draw_segment(context, (wr_point){column.left, bottom},
                            (wr_point){column.right, bottom});
        }
    }
}

void wr_draw_key_page(const wr_key_page *page, const wr_drawable *drawable,
                      wr_draw_context *context) {
    char heading[32 + WR_MAX_NUMBER_LENGTH] = "Key";
    if (drawable->map->level_count > 1) {
        static constexpr char prefix[] = "Key to level ";
        memcpy(heading, prefix, sizeof prefix);
        *wr_append_integer(heading + strlen(prefix), (int64_t)drawable->index + 1) = '\0';
    }
    warren_text_mark mark = {heading,
                             {PAGE_MARGIN, PAGE_MARGIN + PAGE_HEADING_SIZE},
                             WARREN_ANCHOR_START,
                             .font = {PAGE_HEADING_SIZE, .is_bold = true},
                             .color = WR_BLACK};
    wr_begin_layer(context, "title");
    wr_draw_text(context, mark);
    mark.text = wr_get_drawable_title(drawable);
    if (mark.text) {
        mark.at.x = page->columns[page->column_count - 1].right;
        mark.anchor = WARREN_ANCHOR_END;
        mark.font = (warren_font){0.65 * PAGE_HEADING_SIZE, .is_italic = true};
        wr_draw_fitted_text(context, mark, 0.6 * (mark.at.x - PAGE_MARGIN));
    }
    wr_draw_key_columns(page, context, WR_BLACK,
                        wr_get_heading_color(drawable->theme, WR_BLACK, 0xffffffffU));
}
