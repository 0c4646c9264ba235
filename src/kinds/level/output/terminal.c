/* Prints levels on a terminal, with walls as box-drawing characters and solid rock left blank. */
#include "base/text.h"
#include "export/writer.h"
#include "kinds/level/grid/steps.h"
#include "kinds/level/output/labels.h"
#include "kinds/level/output/tile_rows.h"
#include "kinds/level/types/door_types.h"
#include "kinds/level/types/feature_types.h"
#include "map/appearance.h"

/* Overlay characters in addition to warren_tile values and single digits. TWO_DIGITS + n represents
 * the two digits of n, as part of a room number. */
static constexpr char SOLUTION_TILE = '*';
static constexpr unsigned TWO_DIGITS = 128;

typedef struct terminal_printer {
    wr_stream *out;
    bool has_color;
    bool is_wide;            /* Each tile takes two columns. */
    wr_terminal_color color; /* The terminal's current color. */
    size_t pending_spaces; /* Deferred until the next glyph, so that no line has trailing spaces. */
    bool is_door_tile[UINT8_MAX + 1]; /* Indexed by character of the text format. */
    /* The doors and features, sorted by tile. A value is a wr_door_kind, or WR_DOOR_KIND_COUNT plus
     * a wr_feature_kind. */
    wr_tile_overlay symbols;
    size_t next_symbol;
} terminal_printer;

/* Writes the escape sequence for `color`, unless it is current or color is disabled. */
static void set_color(terminal_printer *printer, wr_terminal_color color) {
    static const char *const escape_sequences[] = {
        [WR_TERMINAL_DEFAULT] = "\33[0m",    [WR_TERMINAL_FAINT] = "\33[0;2m",
        [WR_TERMINAL_YELLOW] = "\33[0;33m",  [WR_TERMINAL_RED] = "\33[0;31m",
        [WR_TERMINAL_MAGENTA] = "\33[0;35m", [WR_TERMINAL_GREEN] = "\33[0;1;32m",
        [WR_TERMINAL_CYAN] = "\33[0;36m"};
    static_assert(WR_COUNT_OF(escape_sequences) == WR_TERMINAL_COLOR_COUNT);
    if (printer->has_color && color != printer->color) {
        wr_put_text(printer->out, escape_sequences[color]);
        printer->color = color;
    }
}

/* Writes any deferred spaces and then `text` in `color`. A `text` of one space is deferred. */
static void print_glyph(terminal_printer *printer, wr_terminal_color color, const char *text) {
    if (*text == ' ') {
        printer->pending_spaces++;
        return;
    }
    for (; printer->pending_spaces > 0; printer->pending_spaces--) {
        wr_put_char(printer->out, ' ');
    }
    set_color(printer, color);
    wr_put_text(printer->out, text);
}

/* Returns a bit for each direction in which the line of the wall at column `x` continues: to a wall
 * or door that is next to open floor. */
static unsigned get_wall_connections(const terminal_printer *printer, const wr_row_window *window,
                                     size_t x) {
    unsigned open = wr_get_open_mask(window, x);
    open |= open << 8 | open << 16;
    unsigned connections = 0;
    for (wr_direction direction = 0; direction < 4; direction++) {
        wr_cell step = wr_step_cell((wr_cell){0, 1}, direction, 1);
        char next = (window->rows[step.y] + x)[step.x];
        /* The bits of five consecutive neighbors, with the one in `direction` in the middle. */
        unsigned open_ahead = open >> (4 + 2 * direction) & 31;
        bool is_door = printer->is_door_tile[(uint8_t)next];
        bool is_inside = (direction != WR_TO_WEST || x > 0) &&
                         (direction != WR_TO_EAST || x + 1 < window->source.width) &&
                         (direction != WR_TO_NORTH || window->next_row > 1) &&
                         (direction != WR_TO_SOUTH || window->next_row < window->source.height);
        if (is_inside && (is_door || next == WARREN_TILE_WALL) && (open_ahead & ~4U)) {
            connections |= 1U << direction;
        }
    }
    return connections;
}

/* Prints the wall at column `x` as the box-drawing character for its connections. */
static void print_wall(terminal_printer *printer, const wr_row_window *window, size_t x) {
    static const char *const glyphs[] = {"■", "╴", "╵", "┘", "╶", "─", "└", "┴",
                                         "╷", "┐", "│", "┤", "┌", "┬", "├", "┼"};
    unsigned connections = get_wall_connections(printer, window, x);
    print_glyph(printer, WR_TERMINAL_DEFAULT,
                connections || wr_get_open_mask(window, x) ? glyphs[connections] : " ");
    if (printer->is_wide) {
        print_glyph(printer, WR_TERMINAL_DEFAULT, connections >> WR_TO_EAST & 1 ? "─" : " ");
    }
}

/* Returns the glyph of the door or feature at column `x` of the current row, or NULL if there is
 * none. It must be called for each tile in row-major order. */
static const wr_terminal_glyph *take_symbol_glyph(terminal_printer *printer,
                                                  const wr_row_window *window, size_t x) {
    uint64_t key = wr_get_tile_sort_key((wr_cell){(int32_t)x, (int32_t)window->next_row - 1});
    const wr_terminal_glyph *glyph = NULL;
    while (printer->next_symbol < printer->symbols.count &&
           printer->symbols.items[printer->next_symbol].key == key) {
        size_t value = printer->symbols.items[printer->next_symbol++].index;
        glyph = value < WR_DOOR_KIND_COUNT ? &wr_door_types[value].glyph
                                           : &wr_feature_types[value - WR_DOOR_KIND_COUNT].glyph;
    }
    return glyph;
}

/* Returns the glyph of `tile`, a floor or solution tile at column `x` of the current row. */
static wr_terminal_glyph get_floor_glyph(const wr_row_window *window, size_t x, uint8_t tile) {
    if (tile == SOLUTION_TILE) {
        return (wr_terminal_glyph){"•", WR_TERMINAL_RED};
    }
    /* A dot on each cell shows the grid, but would distract in a thin maze without rooms. */
    const wr_level *level = window->source.level;
    bool is_cell = x % 2 == 1 && window->next_row % 2 == 0;
    bool has_dot = level->is_thick || (is_cell && level->rooms.count > 0);
    return (wr_terminal_glyph){has_dot ? "·" : " ", WR_TERMINAL_FAINT};
}

/* Prints the tile at column `x` of the current row, in one or two terminal columns. */
static void print_tile(terminal_printer *printer, const wr_row_window *window, size_t x) {
    uint8_t tile = (uint8_t)window->rows[1][x];
    const wr_terminal_glyph *symbol = take_symbol_glyph(printer, window, x);
    if (tile == WARREN_TILE_WALL) {
        print_wall(printer, window, x);
    } else if (tile >= TWO_DIGITS) {
        /* Adding 100 and skipping the first digit pads with a zero. */
        print_glyph(printer, WR_TERMINAL_CYAN, wr_format_number(100 + tile - TWO_DIGITS).text + 1);
    } else if (wr_is_digit((char)tile)) {
        printer->pending_spaces += printer->is_wide;
        print_glyph(printer, WR_TERMINAL_CYAN, (char[]){(char)tile, '\0'});
    } else {
        wr_terminal_glyph glyph = symbol ? *symbol : get_floor_glyph(window, x, tile);
        print_glyph(printer, glyph.color, glyph.text);
        if (printer->is_wide) {
            bool is_in_wall =
                printer->is_door_tile[tile] && window->rows[1][x + 1] == WARREN_TILE_WALL;
            print_glyph(printer, WR_TERMINAL_DEFAULT, is_in_wall ? "─" : " ");
        }
    }
}

/* Appends to `symbols` the features of `level` whose type has a text tile if `has_text_tile` is
 * true, or the others if not. Returns false if allocation fails. */
[[nodiscard]] static bool append_feature_symbols(wr_tile_overlay *symbols, wr_arena *arena,
                                                 const wr_level *level, bool has_text_tile) {
    bool ok = true;
    for (size_t i = 0; ok && i < level->features.count; i++) {
        const wr_feature *feature = &level->features.items[i];
        if ((wr_get_feature_type(feature)->text_tile != 0) == has_text_tile) {
            ok = wr_append_overlay_tile(symbols, arena, wr_get_cell_tile(level, feature->cell),
                                        (uint8_t)((unsigned)WR_DOOR_KIND_COUNT + feature->kind));
        }
    }
    return ok;
}

/* Fills `is_door_tile` and `symbols` in `printer`. Symbols that share a tile have the same
 * precedence as in the text format. Returns false if allocation fails. */
[[nodiscard]] static bool init_symbols(terminal_printer *printer, wr_arena *arena,
                                       const wr_level *level) {
    for (size_t kind = 0; kind < WR_DOOR_KIND_COUNT; kind++) {
        printer->is_door_tile[(uint8_t)wr_door_types[kind].text_tile] = true;
    }
    bool ok = append_feature_symbols(&printer->symbols, arena, level, false);
    for (size_t i = 0; ok && i < level->doors.count; i++) {
        const wr_door *door = &level->doors.items[i];
        ok = wr_append_door_tiles(&printer->symbols, arena, level, door, (uint8_t)door->kind);
    }
    return ok && append_feature_symbols(&printer->symbols, arena, level, true) &&
           wr_sort_entries(printer->symbols.items, printer->symbols.count, arena);
}

/* Adds to `overlay` the tiles of the solution's cells and of the edges between them. Returns false
 * if allocation fails. */
[[nodiscard]] static bool overlay_solution(wr_tile_overlay *overlay, wr_arena *arena,
                                           const wr_level *level) {
    bool ok = true;
    for (size_t i = 0; ok && i < level->solution.count; i++) {
        wr_cell tile = wr_get_cell_tile(level, level->solution.cells[i]);
        wr_cell previous = wr_get_cell_tile(level, level->solution.cells[i - (i > 0)]);
        wr_cell between = {(tile.x + previous.x) / 2, (tile.y + previous.y) / 2};
        ok = wr_append_overlay_tile(overlay, arena, tile, SOLUTION_TILE) &&
             wr_append_overlay_tile(overlay, arena, between, SOLUTION_TILE);
    }
    return ok;
}

/* Returns true if the `count` tiles from `first` eastward are floor of `room`, so a number there
 * hides no wall. */
static bool is_clear_floor(const wr_level *level, const wr_room *room, wr_cell first,
                           int32_t count) {
    for (int32_t x = first.x; x < first.x + count; x++) {
        wr_cell cell = level->is_thick ? (wr_cell){x, first.y} : (wr_cell){x / 2, first.y / 2};
        if (x < 0 || !wr_shape_has_cell(&room->shape, cell.x, cell.y) ||
            !wr_level_is_floor(level, cell.x, cell.y) ||
            (!level->is_thick && x % 2 == 0 && !wr_can_step(level, cell, WR_TO_WEST))) {
            return false;
        }
    }
    return true;
}

/* Returns true if any of the `count` tiles from `first` eastward is set in `occupied`. */
static bool is_occupied(const wr_bitmap *occupied, wr_cell first, int32_t count) {
    for (int32_t x = first.x; x < first.x + count; x++) {
        if (wr_bitmap_get_bit(occupied, x, first.y)) {
            return true;
        }
    }
    return false;
}

/* Adds the number of `room` to `overlay`, at its center or up to two rows away if that is occupied.
 * Omits a number that does not fit. Returns false if allocation fails. */
[[nodiscard]] static bool overlay_room_number(wr_tile_overlay *overlay, wr_arena *arena,
                                              const wr_level *level, const wr_room *room,
                                              const wr_bitmap *occupied, bool is_wide) {
    uint32_t base = is_wide ? 100 : 10;
    int32_t tile_count = 0;
    for (uint32_t rest = room->number; rest > 0; rest /= base) {
        tile_count++;
    }
    wr_cell center = wr_find_room_center(room);
    for (int32_t attempt = 0; attempt < 5; attempt++) {
        wr_cell first =
            wr_get_cell_tile(level, wr_step_cell(center, attempt % 2 ? WR_TO_SOUTH : WR_TO_NORTH,
                                                 (attempt + 1) / 2));
        first.x -= (tile_count - 1) / 2;
        if (first.y < 0 || !is_clear_floor(level, room, first, tile_count) ||
            is_occupied(occupied, first, tile_count)) {
            continue;
        }
        bool ok = true;
        for (uint32_t rest = room->number; ok && rest > 0; rest /= base) {
            uint32_t value = is_wide && rest >= 10 ? TWO_DIGITS + rest % base : '0' + rest % base;
            ok = wr_append_overlay_tile(overlay, arena, (wr_cell){first.x + --tile_count, first.y},
                                        (uint8_t)value);
        }
        return ok;
    }
    return true;
}

/* Adds the room numbers of `level` to `overlay`, avoiding features. Returns false if allocation
 * fails. */
[[nodiscard]] static bool overlay_room_numbers(wr_tile_overlay *overlay, wr_arena *arena,
                                               const wr_level *level, bool is_wide) {
    wr_cell size = wr_get_size_in_tiles(level);
    wr_bitmap occupied;
    if (level->rooms.count == 0) {
        return true;
    }
    bool ok = wr_bitmap_init(&occupied, arena, size.x, size.y);
    for (size_t i = 0; ok && i < level->features.count; i++) {
        wr_cell tile = wr_get_cell_tile(level, level->features.items[i].cell);
        wr_bitmap_set_bit(&occupied, tile.x, tile.y);
    }
    for (size_t i = 0; ok && i < level->rooms.count; i++) {
        ok = overlay_room_number(overlay, arena, level, &level->rooms.items[i], &occupied, is_wide);
    }
    return ok;
}

/* Prints `level`, with two columns per tile if the terminal is wide enough. Returns false if
 * allocation fails. */
[[nodiscard]] static bool print_level(const wr_writer *writer, const wr_level *level) {
    const warren_terminal *terminal = writer->user;
    size_t width = (size_t)wr_get_size_in_tiles(level).x;
    terminal_printer printer = {.out = writer->out,
                                .has_color = terminal->has_color,
                                .is_wide = 2 * width - 1 <= terminal->columns};
    const wr_appearance *appearance = writer->view.map->appearance;
    wr_tile_overlay overlay = {0};
    wr_row_window window;
    if (!overlay_solution(&overlay, writer->scratch, level) ||
        !init_symbols(&printer, writer->scratch, level) ||
        !((appearance && appearance->hides_numbers) ||
          overlay_room_numbers(&overlay, writer->scratch, level, printer.is_wide)) ||
        !wr_row_window_init(&window, level, overlay, writer->scratch)) {
        return false;
    }
    while (!printer.out->failed && wr_advance_row_window(&window)) {
        for (size_t x = 0; x < width; x++) {
            print_tile(&printer, &window, x);
        }
        printer.pending_spaces = 0;
        set_color(&printer, WR_TERMINAL_DEFAULT);
        wr_put_char(printer.out, '\n');
    }
    return true;
}

/* Prints the levels in the view, each under a heading if the map has several. Returns false if
 * allocation fails. */
[[nodiscard]] static bool print_levels(const wr_writer *writer) {
    bool ok = true;
    for (size_t i = writer->view.first_level; ok && i < writer->view.end_level; i++) {
        if (writer->view.map->level_count > 1) {
            wr_put_text(writer->out, i > writer->view.first_level ? "\nLevel " : "Level ");
            wr_put_integer(writer->out, (int64_t)i + 1);
            wr_put_char(writer->out, '\n');
        }
        wr_arena_mark mark = wr_arena_get_mark(writer->scratch);
        ok = print_level(writer, &wr_get_levels(writer->view.map)[i]);
        wr_arena_rewind(writer->scratch, mark);
    }
    return ok;
}

bool warren_write_terminal(const warren_map *map, const warren_write_options *options,
                           warren_terminal terminal, warren_sink sink, warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    return wr_error_end(error,
                        warren_file_count(map, "text", options, error) > 0 &&
                            wr_run_writer(print_levels, &terminal, map, options, sink, error));
}
