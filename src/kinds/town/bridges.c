/* Adds a bridge wherever a street crosses the water. */
#include "geometry/measure.h"
#include "kinds/town/network.h"

/* How far a bridge extends past each bank, in metres. */
constexpr double ABUTMENT_LENGTH = 1.5;

constexpr double CORNER_OVERLAP = 1e-6; /* As a fraction of an edge of the bank. */

/* Adds a bridge over the parameter range `crossing` of `street`, and on to an end of
 * `street` that is over the river, as where the map's edge cuts it. Returns false if out of memory.
 */
[[nodiscard]] static bool add_bridge(const wr_street_network *network,
                                     const wr_street_segment *street, wr_range crossing) {
    wr_segment segment = street->segment;
    const wr_shape *river = &network->context->town->water;
    crossing.low = wr_is_near_shape(river, segment.from, WR_TOWN_TOLERANCE) ? 0 : crossing.low;
    crossing.high = wr_is_near_shape(river, segment.to, WR_TOWN_TOLERANCE) ? 1 : crossing.high;
    if (crossing.high == crossing.low) {
        return true;
    }
    double abutment = ABUTMENT_LENGTH / wr_get_segment_length(segment);
    wr_point ends[2] = {
        wr_lerp_points(segment.from, segment.to, WR_MAX(crossing.low - abutment, 0)),
        wr_lerp_points(segment.from, segment.to, WR_MIN(crossing.high + abutment, 1))};
    wr_town_path bridge = {wr_copy_items(network->context->persistent.arena, ends, 2, sizeof *ends),
                           2, street->region, street->width};
    return bridge.points &&
           WR_PUSH(network->context->persistent.arena, &network->context->town->bridges, bridge);
}

/* Extends the parameter range of each street segment in `crossings` to where it crosses the outline
 * of `water`. */
static void find_crossings(const wr_street_network *network, const wr_shape *water,
                           wr_range *crossings) {
    wr_box_outline storage;
    for (wr_edge_iterator bank = {wr_get_outline(water, &storage)}; wr_next_edge(&bank);) {
        /* A footbridge passes exactly through a corner of the bank, where rounding could make it
         * miss both edges. */
        wr_segment edge = {wr_lerp_points(bank.segment.from, bank.segment.to, -CORNER_OVERLAP),
                           bank.segment.to};
        wr_box_search search =
            wr_box_search_start(&network->street_index, wr_get_segment_bounds(bank.segment));
        for (uint32_t i = 0; wr_box_search_next(&search, &i);) {
            double t = wr_find_crossing_parameter(network->segments.items[i].segment, edge);
            if (t >= 0) {
                crossings[i] =
                    (wr_range){WR_MIN(crossings[i].low, t), WR_MAX(crossings[i].high, t)};
            }
        }
    }
}

bool wr_build_bridges(const wr_street_network *network) {
    wr_arena *scratch = &network->context->layout->scratch;
    wr_arena_mark mark = wr_arena_get_mark(scratch);
    size_t count = network->segments.count;
    wr_range *crossing = WR_NEW(scratch, wr_range, count);
    for (size_t i = 0; crossing && i < count; i++) {
        crossing[i] = (wr_range){1, 0};
    }
    if (crossing) {
        find_crossings(network, &network->context->town->water, crossing);
        find_crossings(network, &network->context->town->sea, crossing);
    }
    bool ok = crossing != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        ok = crossing[i].high < crossing[i].low ||
             add_bridge(network, &network->segments.items[i], crossing[i]);
    }
    wr_arena_rewind(scratch, mark);
    return ok;
}
