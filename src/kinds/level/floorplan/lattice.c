#include "kinds/level/floorplan/lattice.h"

#include <string.h>

static constexpr unsigned MIN_LOG_SIZE = 5;
/* The cost of a smaller raster is negligible beside that of the searches that make it grow. */
static constexpr unsigned MAX_UNCHARGED_LOG_AREA = 17;
/* The router packs a cell index and an axis into 32 bits. */
static constexpr unsigned MAX_LOG_AREA = 30;

/* Grows `raster`, whose items have `item_size` bytes, until it has at least `count` items along
 * `axis`. New items are zero. */
[[nodiscard]] static bool reserve_raster(wr_lattice *lattice, wr_raster *raster, size_t item_size,
                                         unsigned axis, size_t count) {
    if (raster->items && count <= (size_t)1 << raster->log_sizes[axis]) {
        return true;
    }
    wr_raster grown = raster->items ? *raster : (wr_raster){NULL, {MIN_LOG_SIZE, MIN_LOG_SIZE}};
    while (count > (size_t)1 << grown.log_sizes[axis]) {
        grown.log_sizes[axis]++;
    }
    unsigned log_area = grown.log_sizes[0] + grown.log_sizes[1];
    if (log_area > MAX_LOG_AREA ||
        (log_area > MAX_UNCHARGED_LOG_AREA &&
         !wr_budget_consume(lattice->budget, (int64_t)item_size << log_area))) {
        return false;
    }
    grown.items = wr_allocate_zeroed(lattice->arena, (size_t)1 << log_area, item_size);
    for (size_t y = 0; grown.items && raster->items && y >> raster->log_sizes[1] == 0; y++) {
        memcpy((char *)grown.items + (y << grown.log_sizes[0]) * item_size,
               (char *)raster->items + (y << raster->log_sizes[0]) * item_size,
               item_size << raster->log_sizes[0]);
    }
    *raster = grown;
    return grown.items != NULL;
}

/* Inserts a line of free cells in `band`, next to `neighbor` in `direction`. `neighbor` is
 * WR_NO_INDEX for the first line of an axis. Returns the line, or WR_NO_INDEX on failure. */
[[nodiscard]] static uint32_t insert_line(wr_lattice *lattice, uint32_t neighbor,
                                          wr_direction direction, int32_t band) {
    unsigned axis = wr_get_direction_axis(direction);
    bool end = wr_is_ascending(direction);
    uint32_t index = (uint32_t)lattice->lines[axis].count;
    if (!WR_PUSH(lattice->arena, &lattice->lines[axis],
                 (wr_lattice_line){{WR_NO_INDEX, WR_NO_INDEX}, band, false}) ||
        !reserve_raster(lattice, &lattice->cells, sizeof(wr_lattice_cell), axis, index + 1)) {
        return WR_NO_INDEX;
    }
    wr_lattice_line *lines = lattice->lines[axis].items;
    if (neighbor != WR_NO_INDEX) {
        uint32_t beyond = lines[neighbor].neighbors[end];
        lines[index].neighbors[!end] = neighbor;
        lines[index].neighbors[end] = beyond;
        lines[neighbor].neighbors[end] = index;
        if (beyond != WR_NO_INDEX) {
            lines[beyond].neighbors[!end] = index;
        }
    }
    return index;
}

/* Blocks the cell at `lines` for a corridor. */
static void block_cell(wr_lattice *lattice, const uint32_t lines[2]) {
    int32_t bands[] = {lattice->lines[0].items[lines[0]].band,
                       lattice->lines[1].items[lines[1]].band};
    wr_lattice_tile *tile = wr_get_tile(lattice, bands);
    tile->occupant = WR_MAX(tile->occupant, WR_CORRIDOR_OCCUPANT);
    wr_get_lattice_cell(lattice, lines)->is_blocked = true;
}

/* Appends `band`, with one line, next to the line `neighbor` in `direction`. */
[[nodiscard]] static bool append_band(wr_lattice *lattice, uint32_t neighbor,
                                      wr_direction direction, int32_t band) {
    unsigned axis = wr_get_direction_axis(direction);
    uint32_t index = wr_get_band_index(band);
    uint32_t line = insert_line(lattice, neighbor, direction, band);
    if (line == WR_NO_INDEX || !WR_RESERVE(lattice->arena, &lattice->bands[axis], index + 1) ||
        !reserve_raster(lattice, &lattice->tiles, sizeof(wr_lattice_tile), axis, index + 1)) {
        return false;
    }
    lattice->bands[axis].count = WR_MAX(lattice->bands[axis].count, index + 1);
    lattice->bands[axis].items[index] = (wr_lattice_band){{line, line}};
    lattice->extent.bands[direction] = band;
    if (lattice->ray.line != WR_NO_INDEX && lattice->ray.direction == direction) {
        uint32_t lines[2];
        lines[axis] = line;
        lines[!axis] = lattice->ray.line;
        block_cell(lattice, lines);
    }
    return true;
}

bool wr_init_lattice(wr_lattice *lattice, wr_arena *arena, wr_budget *budget) {
    *lattice = (wr_lattice){.arena = arena, .budget = budget, .ray.line = WR_NO_INDEX};
    return append_band(lattice, WR_NO_INDEX, WR_TO_EAST, 0) &&
           append_band(lattice, WR_NO_INDEX, WR_TO_SOUTH, 0);
}

bool wr_ensure_margins(wr_lattice *lattice, const int32_t margins[2]) {
    for (wr_direction direction = 0; direction < 4; direction++) {
        int32_t sign = wr_is_ascending(direction) ? 1 : -1;
        const int32_t *last_band = &lattice->extent.bands[direction];
        while (sign * (*last_band - lattice->used_box.bands[direction]) <
               margins[wr_get_direction_axis(direction)]) {
            if (!append_band(lattice, wr_get_end_line(lattice, &lattice->extent, direction),
                             direction, *last_band + sign)) {
                return false;
            }
        }
    }
    return true;
}

bool wr_is_box_free(const wr_lattice *lattice, const wr_band_box *box) {
    for (unsigned axis = 0; axis < 2; axis++) {
        if (box->bands[axis] < lattice->extent.bands[axis] ||
            box->bands[axis + 2] > lattice->extent.bands[axis + 2]) {
            return false;
        }
    }
    for (int32_t y = box->bands[WR_TO_NORTH]; y <= box->bands[WR_TO_SOUTH]; y++) {
        for (int32_t x = box->bands[WR_TO_WEST]; x <= box->bands[WR_TO_EAST]; x++) {
            if (wr_get_tile(lattice, (int32_t[]){x, y})->occupant != WR_NO_OCCUPANT) {
                return false;
            }
        }
    }
    return true;
}

/* Extends the lattice's `used_box` to include `band` of `axis`. */
static void include_band(wr_lattice *lattice, unsigned axis, int32_t band) {
    int32_t *bands = lattice->used_box.bands;
    bands[axis] = WR_MIN(bands[axis], band);
    bands[axis + 2] = WR_MAX(bands[axis + 2], band);
}

void wr_draw_room(wr_lattice *lattice, const wr_band_box *box, uint32_t room) {
    WR_ASSERT(wr_is_box_free(lattice, box));
    uint32_t ends[4];
    for (wr_direction direction = 0; direction < 4; direction++) {
        include_band(lattice, wr_get_direction_axis(direction), box->bands[direction]);
        ends[direction] = wr_get_end_line(lattice, box, direction);
    }
    uint32_t x_end = wr_get_next_line(lattice, ends[WR_TO_EAST], WR_TO_EAST);
    uint32_t y_end = wr_get_next_line(lattice, ends[WR_TO_SOUTH], WR_TO_SOUTH);
    for (uint32_t y = ends[WR_TO_NORTH]; y != y_end;
         y = wr_get_next_line(lattice, y, WR_TO_SOUTH)) {
        for (uint32_t x = ends[WR_TO_WEST]; x != x_end;
             x = wr_get_next_line(lattice, x, WR_TO_EAST)) {
            int32_t bands[] = {lattice->lines[0].items[x].band, lattice->lines[1].items[y].band};
            wr_get_lattice_cell(lattice, (uint32_t[]){x, y})->is_blocked = true;
            wr_get_tile(lattice, bands)->occupant = WR_FIRST_ROOM_OCCUPANT + room;
        }
    }
}

/* Marks the line of `segment` as used, and inserts a copy on each side unless it was used. */
[[nodiscard]] static bool use_line(wr_lattice *lattice, wr_lattice_segment segment) {
    unsigned axis = !wr_get_direction_axis(segment.direction);
    wr_lattice_line line = lattice->lines[axis].items[segment.line];
    lattice->lines[axis].items[segment.line].is_used = true;
    include_band(lattice, axis, line.band);
    for (unsigned end = 0; end < 2 && !line.is_used; end++) {
        uint32_t copy =
            insert_line(lattice, segment.line, (wr_direction)(axis + 2 * end), line.band);
        if (copy == WR_NO_INDEX) {
            return false;
        }
        uint32_t *end_line =
            &lattice->bands[axis].items[wr_get_band_index(line.band)].end_lines[end];
        *end_line = *end_line == segment.line ? copy : *end_line;
        uint32_t from[2];
        uint32_t to[2];
        from[axis] = segment.line;
        to[axis] = copy;
        for (uint32_t i = 0; i < lattice->lines[!axis].count; i++) {
            from[!axis] = to[!axis] = i;
            wr_get_lattice_cell(lattice, to)->is_blocked =
                wr_get_lattice_cell(lattice, from)->is_blocked;
        }
    }
    return true;
}

bool wr_draw_corridor(wr_lattice *lattice, const wr_band_box *box,
                      const wr_lattice_segment *segments, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!use_line(lattice, segments[i])) {
            return false;
        }
    }
    uint32_t lines[2];
    lines[wr_get_direction_axis(segments->direction)] =
        wr_get_end_line(lattice, box, segments->direction);
    for (size_t i = 0; i < count; i++) {
        unsigned axis = wr_get_direction_axis(segments[i].direction);
        lines[!axis] = segments[i].line;
        while (i + 1 == count || lines[axis] != segments[i + 1].line) {
            lines[axis] = wr_get_next_line(lattice, lines[axis], segments[i].direction);
            if (lines[axis] == WR_NO_INDEX || wr_get_lattice_cell(lattice, lines)->is_blocked) {
                WR_ASSERT(i + 1 == count);
                break;
            }
            block_cell(lattice, lines);
        }
    }
    return true;
}

bool wr_draw_ray(wr_lattice *lattice, const wr_band_box *box, wr_lattice_segment ray) {
    lattice->ray = ray;
    return wr_draw_corridor(lattice, box, &ray, 1);
}
