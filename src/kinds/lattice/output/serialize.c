/* The member "maze" of a saved map. It lists corners, cells as rings of corner indices, and
 * passages as pairs of cells. Adjacency and arcs follow from the corners. */
#include "kinds/lattice/ops.h"
#include "map/json_values.h"

/* The minimum serialized sizes of a corner, a side and a cell, in bytes. */
constexpr uint64_t MIN_CORNER_SIZE = 8;
constexpr uint64_t MIN_SIDE_SIZE = 2;
constexpr uint64_t MIN_CELL_SIZE = 4;

/* The limits on a loaded lattice, which every generated one is within. */
constexpr size_t MAX_SIDE_COUNT = INT32_MAX;
constexpr double MIN_CELL_WIDTH = 1e-12;

/* A line of the file holds this many corners, cells or passages. */
constexpr uint32_t ITEMS_PER_LINE = 16;

uint64_t wr_get_min_serialized_lattice_size(const wr_lattice_maze *maze) {
    const wr_lattice *lattice = &maze->lattice;
    return MIN_CORNER_SIZE * lattice->corner_count + MIN_SIDE_SIZE * wr_count_sides(lattice) +
           MIN_CELL_SIZE * lattice->cell_count;
}

/* Starts a new line before every ITEMS_PER_LINE-th item. */
static void wrap_line(wr_json_writer *json, uint32_t index) {
    if (index % ITEMS_PER_LINE == 0) {
        wr_json_break_line(json);
    }
}

static void write_cells(wr_json_writer *json, const wr_lattice *lattice) {
    wr_json_open_array(json, "corners");
    for (uint32_t corner = 0; corner < lattice->corner_count && !json->out->failed; corner++) {
        wrap_line(json, corner);
        wr_json_write_point(json, NULL, lattice->corners[corner]);
    }
    wr_json_close_array(json);
    wr_json_open_array(json, "cells");
    for (uint32_t cell = 0; cell < lattice->cell_count && !json->out->failed; cell++) {
        wrap_line(json, cell);
        wr_json_open_array(json, NULL);
        for (uint32_t side = lattice->first_sides[cell]; side < wr_get_end_side(lattice, cell);) {
            wr_json_open_array(json, NULL);
            do {
                wr_json_write_integer(json, NULL, lattice->sides[side].corner);
            } while (!lattice->sides[side++].ends_ring);
            wr_json_close_array(json);
        }
        wr_json_close_array(json);
    }
    wr_json_close_array(json);
}

static void write_passages(wr_json_writer *json, const wr_lattice *lattice) {
    wr_json_open_array(json, "passages");
    for (uint32_t cell = 0; cell < lattice->cell_count && !json->out->failed; cell++) {
        wrap_line(json, cell);
        for (uint32_t i = lattice->first_sides[cell]; i < wr_get_end_side(lattice, cell); i++) {
            wr_cell_side side = lattice->sides[i];
            if (wr_is_passage(side) && side.neighbor > cell) {
                wr_json_write_numbers(json, NULL, (double[]){cell, side.neighbor}, 2);
            }
        }
    }
    wr_json_close_array(json);
}

/* Writes `end` as the member `key`. Its sides are counted from the first of its cell. */
static void write_end(wr_json_writer *json, const char *key, const wr_lattice *lattice,
                      wr_maze_end end) {
    wr_json_open_object(json, key);
    wr_json_write_integer(json, "cell", end.cell);
    if (wr_is_end_open(lattice, end)) {
        wr_json_write_integer(json, "side", end.first_side - lattice->first_sides[end.cell]);
        wr_json_write_integer(json, "count", end.side_count);
    }
    wr_json_close_object(json);
}

bool wr_serialize_lattice_maze(wr_json_writer *json, const wr_lattice_maze *maze,
                               wr_arena *scratch) {
    const wr_lattice *lattice = &maze->lattice;
    const wr_cell_path *paths = wr_solve_lattice_maze(maze, scratch);
    if (!paths) {
        return false;
    }
    wr_json_break_line(json);
    wr_json_open_object(json, "maze");
    wr_json_write_text(json, "lattice", wr_lattice_type_names[lattice->type]);
    wr_json_write_double(json, "cell_size", lattice->cell_size);
    if (lattice->type == WR_LATTICE_POLAR) {
        wr_json_write_point(json, "center", lattice->center);
    }
    write_cells(json, lattice);
    write_passages(json, lattice);
    wr_json_open_array(json, "parts");
    for (size_t i = 0; i < maze->part_count; i++) {
        wr_json_break_line(json);
        wr_json_open_object(json, NULL);
        write_end(json, "entrance", lattice, maze->parts[i].entrance);
        write_end(json, "exit", lattice, maze->parts[i].exit);
        if (maze->shows_solution) {
            wr_json_open_array(json, "solution");
            for (uint32_t step = 0; step < paths[i].count; step++) {
                wr_json_write_integer(json, NULL, paths[i].cells[step]);
            }
            wr_json_close_array(json);
        }
        wr_json_close_object(json);
    }
    wr_json_close_array(json);
    wr_json_close_object(json);
    return true;
}

/* Reads the rings of the saved `cell` and appends their sides to `lattice`, from `*side_count` on.
 * If `lattice->sides` is NULL it only counts them. */
static void read_cell(wr_deserializer *reader, const wr_data_node *cell, wr_lattice *lattice,
                      size_t *side_count) {
    const wr_data_node *rings = wr_read_array(reader, cell, NULL, 1, MAX_SIDE_COUNT);
    for (size_t ring = 0; ring < rings->count; ring++) {
        const wr_data_node *corners =
            wr_read_array(reader, &rings->items[ring], NULL, 3, MAX_SIDE_COUNT - *side_count);
        for (size_t i = 0; lattice->sides && i < corners->count; i++) {
            lattice->sides[*side_count + i] = (wr_cell_side){
                wr_read_index(reader, &corners->items[i], NULL, lattice->corner_count),
                .ends_ring = i + 1 == corners->count};
        }
        *side_count += corners->count;
    }
}

/* Reads the corners and cells of `saved`, and derives their links. */
static void read_cells(wr_deserializer *reader, const wr_data_node *saved, wr_lattice *lattice) {
    const wr_data_node *corners = wr_read_array(reader, saved, "corners", 3, INT32_MAX);
    const wr_data_node *cells = wr_read_array(reader, saved, "cells", 1, WR_NO_CELL - 1);
    lattice->corner_count = (uint32_t)corners->count;
    lattice->cell_count = (uint32_t)cells->count;
    size_t side_count = 0;
    for (size_t i = 0; i < cells->count; i++) {
        read_cell(reader, &cells->items[i], lattice, &side_count);
    }
    if (reader->failed || !wr_allocate_lattice(lattice, reader->arena, (uint32_t)side_count)) {
        reader->failed = true;
        return;
    }
    for (size_t i = 0; i < corners->count; i++) {
        lattice->corners[i] = wr_read_point(reader, &corners->items[i], NULL);
    }
    side_count = 0;
    for (size_t i = 0; i < cells->count; i++) {
        lattice->first_sides[i] = (uint32_t)side_count;
        read_cell(reader, &cells->items[i], lattice, &side_count);
    }
    reader->failed = reader->failed || !wr_match_sides(lattice, reader->scratch) ||
                     !wr_mark_links(lattice, 0, reader->scratch);
}

static void read_passages(wr_deserializer *reader, const wr_data_node *saved, wr_lattice *lattice) {
    const wr_data_node *passages = wr_read_array(reader, saved, "passages", 0, INT32_MAX);
    for (size_t i = 0; i < passages->count && !reader->failed; i++) {
        const wr_data_node *pair = wr_read_array(reader, &passages->items[i], NULL, 2, 2);
        uint32_t cells[2] = {};
        for (size_t end = 0; end < pair->count; end++) {
            cells[end] = wr_read_index(reader, &pair->items[end], NULL, lattice->cell_count);
        }
        if (wr_check_member(reader, wr_find_link(lattice, cells[0], cells[1]) != WR_NO_SIDE,
                            &passages->items[i], NULL, "must be two cells that share a side")) {
            wr_open_passage(lattice, cells[0], cells[1]);
        }
    }
}

/* Returns the member `key` of the saved `part`, and opens its sides. */
static wr_maze_end read_end(wr_deserializer *reader, const wr_data_node *part, const char *key,
                            wr_lattice *lattice) {
    const wr_data_node *saved = wr_read_object(reader, part, key);
    wr_maze_end end = {wr_read_index(reader, saved, "cell", lattice->cell_count)};
    if (!wr_has_member(saved, "side")) {
        return end;
    }
    uint32_t first = lattice->first_sides[end.cell], end_side = wr_get_end_side(lattice, end.cell);
    end.first_side = first + wr_read_index(reader, saved, "side", end_side - first);
    end.side_count =
        (uint32_t)wr_read_integer(reader, saved, "count", 1, end_side - end.first_side);
    bool is_outer = true;
    for (uint32_t i = 0; i < end.side_count; i++) {
        is_outer = is_outer && lattice->sides[end.first_side + i].neighbor == WR_NO_CELL;
    }
    if (wr_check_member(reader, is_outer, part, key, "must be on sides with no cell beyond them")) {
        wr_open_end(lattice, end);
    }
    return end;
}

/* Reads the parts of `saved`. A solution is computed again, so only its presence is read. */
static void read_parts(wr_deserializer *reader, const wr_data_node *saved, wr_lattice_maze *maze) {
    const wr_data_node *parts = wr_read_array(reader, saved, "parts", 0, maze->lattice.cell_count);
    maze->parts = WR_DESERIALIZER_NEW(reader, wr_maze_part, parts->count);
    maze->part_count = parts->count;
    wr_lattice_search search;
    reader->failed = reader->failed || !wr_init_search(&search, &maze->lattice, reader->scratch);
    for (size_t i = 0; !reader->failed && i < parts->count; i++) {
        const wr_data_node *part = &parts->items[i];
        wr_maze_end entrance = read_end(reader, part, "entrance", &maze->lattice);
        wr_maze_end exit = read_end(reader, part, "exit", &maze->lattice);
        if (wr_check_member(reader,
                            search.distances[entrance.cell] == WR_UNREACHED &&
                                search.distances[exit.cell] == WR_UNREACHED,
                            part, NULL, "must not be connected to an earlier part")) {
            wr_search_from(&search, entrance.cell);
            wr_check_member(reader, search.distances[exit.cell] != WR_UNREACHED, part, "exit",
                            "must be connected to the entrance by passages");
        }
        maze->parts[i] = (wr_maze_part){entrance, exit};
        maze->shows_solution |= wr_has_member(part, "solution");
    }
}

void wr_deserialize_lattice_maze(wr_deserializer *reader, wr_lattice_maze *maze) {
    const wr_data_node *saved = wr_read_object(reader, reader->root, "maze");
    wr_lattice *lattice = &maze->lattice;
    lattice->type = (wr_lattice_type)wr_read_keyword(reader, saved, "lattice",
                                                     wr_lattice_type_names, WR_LATTICE_TYPE_COUNT);
    lattice->cell_size =
        wr_read_number(reader, saved, "cell_size", MIN_CELL_WIDTH, WR_MAX_SAVED_LENGTH);
    if (lattice->type == WR_LATTICE_POLAR) {
        lattice->center = wr_read_point(reader, saved, "center");
    }
    read_cells(reader, saved, lattice);
    if (!reader->failed) {
        read_passages(reader, saved, lattice);
        read_parts(reader, saved, maze);
    }
}
