/* The size limit of a saved map. Every saved map must load again, so none is written that
 * exceeds the limit on input files. */
#include "export/formats.h"
#include "export/saved_map.h"

constexpr uint64_t MAX_BYTES = (uint64_t)WARREN_MOST_FILE_MEGABYTES << 20;

typedef struct counting_sink {
    warren_sink sink;
    uint64_t bytes;
} counting_sink;

/* The write callback of a counting_sink: forwards to its sink, and fails past MAX_BYTES. */
static bool write_counted(void *user, const void *bytes, size_t size) {
    counting_sink *counter = user;
    counter->bytes += size;
    return counter->bytes <= MAX_BYTES && counter->sink.write(counter->sink.user, bytes, size);
}

/* Returns a lower bound on the saved size of `writer->view`, so that most oversize maps are
 * rejected before any output. */
static uint64_t get_min_size(const wr_writer *writer) {
    const warren_map *map = writer->view.map;
    return wr_get_min_serialized_region_size(map) +
           (map->ops->get_min_serialized_size ? map->ops->get_min_serialized_size(&writer->view)
                                              : 0);
}

static bool fail_size_limit(warren_error *error) {
    return wr_fail(error, WARREN_ERROR_LIMIT,
                   "the saved map would be over %d MB, which is too large to open again; keep the "
                   "recipe and seed instead, or use another format",
                   WARREN_MOST_FILE_MEGABYTES);
}

bool wr_check_min_saved_size(double size, warren_error *error) {
    return size <= (double)MAX_BYTES || fail_size_limit(error);
}

bool wr_write_saved_map(const wr_writer *writer) {
    if (get_min_size(writer) > MAX_BYTES) {
        return fail_size_limit(writer->error);
    }
    counting_sink counter = {writer->out->sink};
    writer->out->sink = (warren_sink){write_counted, &counter};
    bool ok = wr_serialize_map(writer) && wr_stream_flush(writer->out);
    writer->out->sink = counter.sink;
    if (counter.bytes > MAX_BYTES) {
        writer->out->failed = false; /* It is not the caller's sink that failed. */
        return fail_size_limit(writer->error);
    }
    return ok;
}
