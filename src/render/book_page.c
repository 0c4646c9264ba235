/* Draws one page of a book. */
#include "base/number.h"
#include "render/book.h"
#include "render/font.h"
#include "render/paper.h"

/* In points. */
constexpr double MAX_PUZZLE_CELL_WIDTH = 40;
constexpr double RULE_WIDTH = 0.5;
constexpr double RULE_OFFSET = 15; /* From the top of a panel. */
constexpr double TEXT_RISE = 4;    /* From a rule up to the baseline of its text. */
constexpr double MIN_TEXT_GAP = 8;

static constexpr warren_font HEADER_FONT = {.size = 18, .spacing = 0.08};
static constexpr warren_font HEADING_FONT = {.size = 13, .is_bold = true};
static constexpr warren_font NOTE_FONT = {.size = 9, .is_italic = true};
static constexpr warren_font PAGE_NUMBER_FONT = {.size = 10};

/* The fraction of a panel's unused height that lies between the heading and the maze. */
constexpr double FREE_HEIGHT_ABOVE_PUZZLE = 0.15;

/* A longer seed is not printed. */
constexpr size_t MAX_SEED_LENGTH = 40;

/* A line of generated text. */
typedef struct page_label {
    char text[64 + MAX_SEED_LENGTH + (size_t)2 * WR_MAX_NUMBER_LENGTH];
} page_label;

/* Appends as much of `text` to `label` as fits. */
static void append_text(page_label *label, const char *text) {
    strncat(label->text, text, sizeof label->text - strlen(label->text) - 1);
}

/* Appends `prefix` and `number` to `label`. */
static void append_number(page_label *label, const char *prefix, size_t number) {
    append_text(label, prefix);
    append_text(label, wr_format_number((double)number).text);
}

/* Returns the name of `panel` in `section`, such as "Maze 3" or "Map 2, level 1". */
static page_label format_name(const wr_book_panel *panel, wr_book_section section) {
    const wr_drawable *drawable = panel->drawable;
    page_label name = {};
    append_number(&name,
                  section == WR_SECTION_SOLUTIONS ? "Solution "
                  : drawable->map->ops->is_puzzle ? "Maze "
                                                  : "Map ",
                  panel->map_number);
    if (drawable->map->level_count > 1) {
        append_number(&name, ", level ", drawable->index + 1);
    }
    return name;
}

/* Returns the note beside the name of `panel` on `page` of `book`: the page that it refers to, and
 * if `has_seed` its seed. */
static page_label format_note(const wr_book *book, const wr_book_page *page,
                              const wr_book_panel *panel, bool has_seed) {
    const char *seed = panel->drawable->map->seed;
    page_label note = {};
    if (has_seed && page->section == WR_SECTION_MAPS && seed && strlen(seed) <= MAX_SEED_LENGTH) {
        append_text(&note, "seed ");
        append_text(&note, seed);
        append_text(&note, panel->referenced_page > 0 ? ", " : "");
    }
    if (panel->referenced_page > 0) {
        static const char *const prefixes[] = {[WR_SECTION_MAPS] = "from page ",
                                               [WR_SECTION_SOLUTIONS] = "solution on page ",
                                               [WR_SECTION_KEYS] = "key on page "};
        append_number(&note, prefixes[book->pages.items[panel->referenced_page - 1].section],
                      panel->referenced_page);
    }
    return note;
}

/* Draws the name of `panel`, the longest note that fits, and a rule at the top of `box`. */
static void draw_heading(const wr_book *book, const wr_book_page *page, const wr_book_panel *panel,
                         wr_box box, wr_draw_context *context) {
    const wr_theme *theme = context->theme;
    warren_color pale = theme->style == WR_STYLE_PLOTTER || theme->style == WR_STYLE_CLASSIC
                            ? theme->lettering
                            : wr_mix_colors(theme->lettering, theme->colors[WR_PAPER], 0.35);
    double y = box.top + RULE_OFFSET, width = wr_get_box_width(box);
    page_label name = format_name(panel, page->section);
    wr_draw_fitted_text(
        context,
        (warren_text_mark){
            name.text, {box.left, y - TEXT_RISE}, WARREN_ANCHOR_START, .font = HEADING_FONT},
        width);
    double free_width = width - wr_measure_string_width(name.text, HEADING_FONT) - MIN_TEXT_GAP;
    page_label note = format_note(book, page, panel, true);
    if (wr_measure_string_width(note.text, NOTE_FONT) > free_width) {
        note = format_note(book, page, panel, false);
    }
    if (*note.text && wr_measure_string_width(note.text, NOTE_FONT) <= free_width) {
        wr_draw_fitted_text(context,
                            (warren_text_mark){note.text,
                                               {box.right, y - TEXT_RISE},
                                               WARREN_ANCHOR_END,
                                               .font = NOTE_FONT,
                                               .color = pale},
                            free_width);
    }
    wr_set_paint(context, (warren_paint){.stroke = pale, .width = RULE_WIDTH});
    wr_draw_segment(context, (wr_point){box.left, y}, (wr_point){box.right, y});
}

/* Draws the maze `drawable` alone in the panel `box`, near its heading. */
static void draw_puzzle(const wr_drawable *drawable, wr_box box, wr_draw_context *context) {
    double scale =
        wr_fit_to_panel(drawable, (wr_point){wr_get_box_width(box), wr_get_box_depth(box)});
    scale = WR_MIN(scale, MAX_PUZZLE_CELL_WIDTH / drawable->cell_size);
    box.top += WR_PANEL_HEADING_HEIGHT;
    double free_height = wr_get_box_depth(box) - scale * wr_get_box_depth(drawable->box);
    box.bottom -= (1 - 2 * FREE_HEIGHT_ABOVE_PUZZLE) * free_height;
    wr_set_transform(
        context, wr_add_scaled(wr_get_box_center(box), wr_get_box_center(drawable->box), -scale),
        scale);
    wr_draw_drawable(drawable, context);
}

/* Draws `drawable` with its title and legend, centered below the heading in the panel `box`. */
static void draw_map(const wr_drawable *drawable, wr_box box, wr_draw_context *context) {
    /* The text keeps its usual size in a panel with at least this perimeter, in points. */
    constexpr double FULL_SIZE_PERIMETER = 2000;
    box.top += WR_PANEL_HEADING_HEIGHT;
    wr_point size = {wr_get_box_width(box), wr_get_box_depth(box)};
    double reduction = WR_MIN(2 * (size.x + size.y) / FULL_SIZE_PERIMETER, 1);
    warren_sheet sheet = {};
    double margin = wr_get_printable_area(&sheet).left;
    sheet.width = size.x / reduction + 2 * margin;
    sheet.height = size.y / reduction + 2 * margin;
    wr_page_layout layout = wr_make_page_layout(drawable, 1);
    layout.has_captions = false;
    wr_fit_page_to_paper(&layout, &sheet, INFINITY);
    wr_measure_page(&layout, layout.scale * reduction, layout.em * reduction);
    wr_draw_page(
        &layout, context,
        wr_add_scaled(wr_get_box_center(box), (wr_point){layout.width, layout.height}, -0.5));
}

/* Draws each panel of `page`, with layers that are numbered by the panel's position. */
static void draw_panels(const wr_book *book, const wr_book_page *page, double top,
                        wr_draw_context *context) {
    const wr_theme *page_theme = context->theme;
    for (size_t i = 0; i < page->panel_count; i++) {
        const wr_drawable *drawable = page->panels[i].drawable;
        size_t column = i % book->column_count, row = i / book->column_count;
        wr_point corner = {WR_BOOK_MARGIN + (double)column * (book->panel_size.x + WR_PANEL_GAP),
                           top + (double)row * (book->panel_size.y + WR_PANEL_GAP)};
        wr_box box = {corner.x, corner.y, corner.x + book->panel_size.x,
                      corner.y + book->panel_size.y};
        context->layer_number = i + 1;
        wr_begin_layer(context, "heading");
        draw_heading(book, page, &page->panels[i], box, context);
        context->theme = drawable->theme;
        (drawable->map->ops->is_puzzle ? draw_puzzle : draw_map)(drawable, box, context);
        context->theme = page_theme;
        wr_set_transform(context, (wr_point){0, 0}, 1);
    }
    context->layer_number = 0;
}

void wr_draw_book_page(const warren_drawing *drawing, size_t page_index, wr_draw_context *context) {
    const wr_book_page *page = &drawing->book->pages.items[page_index];
    const warren_sheet *sheet = &drawing->sheet;
    double center = sheet->width / 2, width = sheet->width - 2 * WR_BOOK_MARGIN;
    bool is_key = page->section == WR_SECTION_KEYS;
    page_label footer = {};
    if (is_key) {
        footer = format_name(page->panels, page->section);
        wr_draw_key_page(page->key, page->panels->drawable, context);
    } else {
        wr_draw_paper_background(context, wr_get_printable_area(sheet));
        draw_panels(drawing->book, page, WR_BOOK_MARGIN + WR_BOOK_HEADER_HEIGHT, context);
    }
    wr_begin_layer(context, "page");
    const char *header = page->section == WR_SECTION_SOLUTIONS           ? "Solutions"
                         : !sheet->title && drawing->map->ops->is_puzzle ? "Mazes"
                                                                         : sheet->title;
    if (header && !is_key) {
        wr_draw_fitted_text(context,
                            (warren_text_mark){header,
                                               {center, WR_BOOK_MARGIN + HEADER_FONT.size / 2},
                                               .font = HEADER_FONT},
                            width);
    }
    append_number(&footer, is_key ? ", page " : "", page_index + 1);
    wr_draw_fitted_text(context,
                        (warren_text_mark){footer.text,
                                           {center, sheet->height - 0.6 * WR_BOOK_MARGIN},
                                           .font = PAGE_NUMBER_FONT,
                                           .color = is_key ? WR_BLACK : 0},
                        width);
}
