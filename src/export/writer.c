#include "export/writer.h"

bool wr_run_writer(wr_write_function *write, const void *user, const warren_map *map,
                   const warren_write_options *options, warren_sink sink, warren_error *error) {
    wr_arena scratch = wr_make_arena(&map->arena.allocator);
    wr_writer writer = {.options = options ? *options : (warren_write_options){},
                        .user = user,
                        .out = WR_NEW(&scratch, wr_stream, 1),
                        .scratch = &scratch,
                        .error = error};
    bool ok = writer.out && wr_init_view(&writer.view, map, &writer.options, &scratch, error);
    if (ok) {
        wr_stream_init(writer.out, sink);
        ok = write(&writer) && wr_stream_flush(writer.out);
        if (writer.out->failed) {
            ok = wr_fail(error, WARREN_ERROR_OUTPUT, "the output could not be written");
        }
    }
    wr_arena_free(&scratch);
    return ok;
}
