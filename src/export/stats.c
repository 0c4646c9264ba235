/* The stats format: one JSON object of counts and ratios, on one line. */
#include "export/formats.h"

#include "base/json_writer.h"
#include "map/stats.h"

bool wr_write_stats(const wr_writer *writer) {
    wr_metrics metrics;
    if (!wr_compute_map_stats(&writer->view, writer->scratch, &metrics)) {
        return false;
    }
    wr_json_writer json = {.out = writer->out};
    wr_json_open_object(&json, NULL);
    if (writer->view.map->seed) {
        wr_json_write_text(&json, "seed", writer->view.map->seed);
    }
    for (size_t i = 0; i < metrics.count; i++) {
        wr_json_write_double(&json, metrics.items[i].name, metrics.items[i].value);
    }
    wr_json_close_object(&json);
    wr_put_char(writer->out, '\n');
    return true;
}
