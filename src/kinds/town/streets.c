/* Chains segments into streets. At each junction, the segments of equal width that are most
 * nearly collinear are paired. End 2 * i is the start of segment i, and 2 * i + 1 its finish. */
#include <string.h>

#include "base/assert.h"
#include "kinds/town/network.h"

constexpr uint32_t NO_END = UINT32_MAX;

constexpr double MIN_BEND_COSINE = 0.75;

/* A straightness below that of any bend. */
constexpr double INCOMPATIBLE = -2;

static wr_point get_end_point(const wr_street_segment *segments, uint32_t end) {
    return end % 2 ? segments[end / 2].segment.to : segments[end / 2].segment.from;
}

/* Returns the cosine of the bend between two ends at one junction, 1 along a main street, or
 * INCOMPATIBLE if they cannot be one street. */
static double compute_straightness(const wr_street_segment *segments, uint32_t end,
                                   uint32_t other) {
    const wr_street_segment *a = &segments[end / 2];
    const wr_street_segment *b = &segments[other / 2];
    if (a->width != b->width || a->road != b->road || a == b) {
        return INCOMPATIBLE;
    }
    wr_point junction = get_end_point(segments, end);
    return a->road ? 1
                   : wr_dot(wr_normalize_point(
                                wr_subtract_points(junction, get_end_point(segments, end ^ 1))),
                            wr_normalize_point(
                                wr_subtract_points(get_end_point(segments, other ^ 1), junction)));
}

/* Returns for each end the end that continues its street, or NO_END. Returns NULL if out of
 * memory. */
[[nodiscard]] static uint32_t *pair_ends(const wr_street_network *network, wr_arena *arena) {
    const wr_street_segment *segments = network->segments.items;
    uint32_t count = 2 * (uint32_t)network->segments.count;
    uint32_t *partners = WR_NEW(arena, uint32_t, count);
    uint32_t *earlier = WR_NEW(arena, uint32_t, count); /* The end before it at its junction. */
    uint32_t *latest = WR_NEW(arena, uint32_t, network->junction_count);
    if (!partners || !earlier || !latest) {
        return NULL;
    }
    memset(latest, 0xff, network->junction_count * sizeof *latest);
    for (uint32_t end = 0; end < count; end++) {
        uint32_t *list = &latest[segments[end / 2].ends[end % 2]];
        partners[end] = NO_END;
        earlier[end] = *list;
        *list = end;
    }
    for (uint32_t end = count; end-- > 0;) {
        uint32_t best = NO_END;
        double best_score = MIN_BEND_COSINE;
        for (uint32_t other = earlier[end]; other != NO_END && partners[end] == NO_END;
             other = earlier[other]) {
            double score = partners[other] == NO_END ? compute_straightness(segments, end, other)
                                                     : INCOMPATIBLE;
            best = score > best_score ? other : best;
            best_score = WR_MAX(score, best_score);
        }
        if (best != NO_END) {
            partners[end] = best;
            partners[best] = end;
        }
    }
    return partners;
}

/* Adds to the town the street that begins at the end `start`, and sets `is_used` for its
 * segments. Returns false if out of memory. */
[[nodiscard]] static bool add_street(const wr_street_network *network, const wr_road *roads,
                                     const uint32_t *partners, uint32_t start, bool *is_used) {
    const wr_street_segment *segments = network->segments.items;
    uint32_t count = 1;
    for (uint32_t end = start; end != NO_END && !is_used[end / 2]; end = partners[end ^ 1]) {
        is_used[end / 2] = true;
        count++;
    }
    wr_point *points = WR_NEW(network->context->persistent.arena, wr_point, count);
    if (!points) {
        return false;
    }
    points[0] = get_end_point(segments, start);
    for (uint32_t i = 1, end = start; i < count; i++, end = partners[end ^ 1]) {
        points[i] = get_end_point(segments, end ^ 1);
    }
    const wr_street_segment *first = &segments[start / 2];
    WR_ASSERT(count >= 2 && first->road <= WR_MAX_ROADS);
    const char *name = first->road ? roads[first->road - 1].name : NULL;
    return WR_PUSH(network->context->persistent.arena, &network->context->town->streets,
                   (wr_town_path){points, count, first->region, first->width, name});
}

bool wr_chain_streets(const wr_street_network *network, const wr_road *roads) {
    wr_arena *scratch = &network->context->layout->scratch;
    wr_arena_mark mark = wr_arena_get_mark(scratch);
    const uint32_t *partners = pair_ends(network, scratch);
    bool *is_used = WR_NEW_ZEROED(scratch, bool, network->segments.count);
    bool ok = partners && is_used;
    /* The first pass starts at unpaired ends, which leaves only rings for the second. */
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t end = 0; ok && end < 2 * network->segments.count; end++) {
            ok = is_used[end / 2] || (pass == 0 && partners[end] != NO_END) ||
                 add_street(network, roads, partners, end, is_used);
        }
    }
    wr_arena_rewind(scratch, mark);
    return ok;
}
