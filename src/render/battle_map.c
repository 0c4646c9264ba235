/* Chooses the sheets of a battle map. */
#include "render/battle_map.h"

#include "base/text.h"
#include "render/limits.h"

constexpr uint32_t MAX_ROOM_NUMBER = 99999999;

typedef struct room_range {
    uint32_t first, last;
} room_range;

/* Parses a number and the spaces around it at `*text`, and advances `*text`. Returns 0 if there is
 * no number from 1 to MAX_ROOM_NUMBER. */
static uint32_t parse_room_number(const char **text) {
    uint32_t number = 0;
    *text += strspn(*text, " ");
    for (; wr_is_digit(**text) && number <= MAX_ROOM_NUMBER; ++*text) {
        number = 10 * number + (uint32_t)(**text - '0');
    }
    *text += strspn(*text, " ");
    return number <= MAX_ROOM_NUMBER ? number : 0;
}

/* Parses "3" or "3-5" at `*text`, and advances `*text` past the next comma, or to NULL at the end.
 * Returns false if the syntax is invalid. */
static bool parse_room_range(const char **text, room_range *range) {
    range->first = range->last = parse_room_number(text);
    if (**text == '-') {
        ++*text;
        range->last = parse_room_number(text);
    }
    char separator = **text;
    *text = separator ? *text + 1 : NULL;
    return range->first > 0 && range->first <= range->last && (!separator || separator == ',');
}

bool wr_check_battle_rooms(const char *text, warren_error *error) {
    room_range range;
    for (const char *cursor = text; cursor;) {
        if (!parse_room_range(&cursor, &range)) {
            return wr_fail(error, WARREN_ERROR_USAGE,
                           "the rooms of a battle map must be room numbers or ascending ranges, "
                           "such as '3,5,7-9'; got '%s'",
                           text);
        }
    }
    return true;
}

/* Returns whether `area` has a cell in `rect`. */
static bool has_cell_in_rect(const wr_battle_area *area, wr_rect rect) {
    for (int32_t y = rect.top; y < rect.bottom; y++) {
        for (int32_t x = rect.left; x < rect.right; x++) {
            if (wr_bitmap_has_bit(&area->cells, x - area->rect.left, y - area->rect.top)) {
                return true;
            }
        }
    }
    return false;
}

/* A grid of sheets, whose first starts `shift_x` and `shift_y` cells before the area's bounds. */
typedef struct sheet_grid {
    const wr_battle_area *area;
    const wr_paper_size *paper;
    int32_t shift_x, shift_y;
} sheet_grid;

/* Returns the sheet of `grid` at `index`, row by row. */
static wr_battle_sheet get_sheet(sheet_grid grid, int32_t index) {
    int32_t width = grid.paper->tile_columns, height = grid.paper->tile_rows;
    wr_battle_sheet sheet = {
        grid.area, .column_count = (grid.area->cells.width + grid.shift_x + width - 1) / width,
        .row_count = (grid.area->cells.height + grid.shift_y + height - 1) / height};
    sheet.column = index % sheet.column_count;
    sheet.row = index / sheet.column_count;
    int32_t left = grid.area->rect.left - grid.shift_x + sheet.column * width;
    int32_t top = grid.area->rect.top - grid.shift_y + sheet.row * height;
    sheet.rect = (wr_rect){left, top, left + width, top + height};
    return sheet;
}

/* Returns the number of sheets of `grid` that are not blank, plus a fraction that grows with the
 * distance between the centres of the grid and its area. */
static double compute_grid_cost(sheet_grid grid) {
    wr_battle_sheet first = get_sheet(grid, 0);
    int32_t sheet_count = first.column_count * first.row_count;
    wr_rect last = get_sheet(grid, sheet_count - 1).rect;
    double cost = (fabs((double)(last.right - grid.area->rect.right - grid.shift_x)) +
                   fabs((double)(last.bottom - grid.area->rect.bottom - grid.shift_y))) /
                  (grid.paper->tile_columns + grid.paper->tile_rows);
    for (int32_t i = 0; i < sheet_count; i++) {
        cost += has_cell_in_rect(grid.area, get_sheet(grid, i).rect);
    }
    return cost;
}

/* Appends the sheets of `area` that are not blank, on the grid that needs the fewest. */
[[nodiscard]] static bool add_sheets(wr_battle_map *battle_map, const wr_battle_area *area,
                                     const wr_paper_size *paper) {
    sheet_grid best = {area, paper};
    wr_battle_sheet sheet = get_sheet(best, 0);
    if (!wr_check_page_count((double)battle_map->sheets.count +
                                 (double)sheet.column_count * sheet.row_count,
                             battle_map->drawable->error)) {
        return false;
    }
    double min_cost = INFINITY;
    for (int32_t i = 0; i < paper->tile_columns * paper->tile_rows; i++) {
        sheet_grid grid = {area, paper, i % paper->tile_columns, i / paper->tile_columns};
        double cost = compute_grid_cost(grid);
        if (cost < min_cost) {
            min_cost = cost;
            best = grid;
        }
    }
    bool ok = true;
    sheet = get_sheet(best, 0);
    for (int32_t i = 0; ok && i < sheet.column_count * sheet.row_count; i++) {
        sheet = get_sheet(best, i);
        ok = !has_cell_in_rect(area, sheet.rect) ||
             WR_PUSH(battle_map->drawable->arena, &battle_map->sheets, sheet);
    }
    return ok;
}

/* Returns whether `number` is in a range of the list `text` that starts before `end`. */
static bool is_room_listed(const char *text, const char *end, uint32_t number) {
    room_range range;
    while (text != end && parse_room_range(&text, &range)) {
        if (number >= range.first && number <= range.last) {
            return true;
        }
    }
    return false;
}

bool wr_lay_out_battle_map(wr_battle_map *battle_map, const warren_map *full_map,
                           const char *battle_rooms, const wr_paper_size *paper) {
    const wr_drawable *drawable = battle_map->drawable;
    wr_battle_areas areas = {};
    bool ok = battle_rooms || drawable->find_battle_areas(drawable, full_map, 0, &areas);
    for (const char *cursor = battle_rooms; ok && cursor;) {
        const char *start = cursor;
        room_range range;
        ok = parse_room_range(&cursor, &range);
        for (uint32_t number = range.first; ok && number <= range.last; number++) {
            ok = is_room_listed(battle_rooms, start, number) ||
                 (wr_check_page_count((double)areas.count + 1, drawable->error) &&
                  drawable->find_battle_areas(drawable, full_map, number, &areas));
        }
    }
    for (size_t i = 0; ok && i < areas.count; i++) {
        ok = add_sheets(battle_map, &areas.items[i], paper);
    }
    return ok;
}
