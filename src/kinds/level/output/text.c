/* Writes the text format: one character per tile, and an empty line between levels. */
#include "kinds/level/output/formats.h"
#include "kinds/level/output/tile_rows.h"

/* Writes the next of `rows` to `out`, without a copy if it fits in the stream's buffer. */
static void put_next_row(wr_stream *out, wr_tile_rows *rows) {
    if (rows->width + WR_TILE_ROW_OVERRUN > WR_STREAM_CAPACITY) {
        wr_put_bytes(out, wr_get_next_tile_row(rows), rows->width + 1);
        return;
    }
    char *text = wr_stream_reserve(out, rows->width + WR_TILE_ROW_OVERRUN);
    wr_fill_next_tile_row(rows, text);
    wr_stream_commit(out, text + rows->width + 1);
}

bool wr_write_text(const wr_writer *writer) {
    for (size_t i = writer->view.first_level; i < writer->view.end_level; i++) {
        wr_arena_mark mark = wr_arena_get_mark(writer->scratch);
        wr_tile_rows rows;
        if (!wr_tile_rows_init(&rows, &wr_get_levels(writer->view.map)[i], (wr_tile_overlay){0},
                               writer->scratch)) {
            return false;
        }
        if (i > writer->view.first_level) {
            wr_put_char(writer->out, '\n');
        }
        while (!writer->out->failed && rows.next_row < rows.height) {
            put_next_row(writer->out, &rows);
        }
        wr_arena_rewind(writer->scratch, mark);
    }
    return true;
}
