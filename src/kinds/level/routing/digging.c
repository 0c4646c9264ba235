/* Turns a track into floor. */
#include "kinds/level/grid/clearance.h"
#include "kinds/level/routing/routing.h"
#include "kinds/level/routing/tracks.h"
#include "kinds/level/routing/wide_passages.h"

/* Adds the recess of `end`, if it has one, to its node. Returns false if allocation fails. */
[[nodiscard]] static bool dig_recess(wr_network *network, wr_track_end end) {
    const wr_level_context *context = network->context;
    if (end.recess_depth == 0) {
        return true;
    }
    wr_rect rect = wr_unite_rects(wr_get_slice_rect(end.body, 1),
                                  wr_get_slice_rect(end.body, end.recess_depth));
    wr_assign_rock(network, rect, end.node);
    if (end.node >= context->level->rooms.count) {
        return true;
    }
    wr_room *room = &context->level->rooms.items[end.node];
    wr_workspace workspace = {context->layout->arena, wr_get_pass_scratch(context), NULL};
    const wr_shape parts[] = {room->shape, {.box = wr_rect_to_box(rect)}};
    if (!wr_unite_cells(&workspace, parts, WR_COUNT_OF(parts), &room->shape)) {
        return false;
    }
    room->is_round = false;
    wr_carve_shape(context->level, &room->shape);
    return true;
}

/* Records `track`, which is the last node of `network`, as a wide passage. Returns false if
 * allocation fails. */
[[nodiscard]] static bool record_wide_passage(wr_network *network, const wr_track *track) {
    wr_wide_passage passage = {.width = track->ends[0].body.width, .length = track->length};
    /* A passage on the line of a mirror is the main route, and may be wider than the others. */
    passage.is_concealable = passage.width == wr_get_corridor_width(network->context);
    for (size_t i = 0; i < 2; i++) {
        wr_track_end end = track->ends[i];
        wr_rect front = wr_get_slice_rect(end.body, end.recess_depth);
        passage.ends[i] = (wr_passage_end){{front.left, front.top}, end.body.direction};
        passage.is_concealable &= end.recess_depth == 0;
    }
    if (!wr_add_wide_passage(network->context, network->masks, passage)) {
        return false;
    }
    network->nodes.items[network->nodes.count - 1].wide_passage_number =
        (uint32_t)network->masks->wide_passages->list.count;
    return true;
}

bool wr_dig_track(wr_network *network, const wr_track *track) {
    const wr_level_context *context = network->context;
    uint32_t node = (uint32_t)network->nodes.count;
    wr_network_node passage = {.member = network->nodes.items[track->ends[0].node].member,
                               .is_passage = true};
    int32_t width = track->ends[0].body.width;
    bool ok = WR_PUSH(wr_get_pass_scratch(context), &network->nodes, passage) &&
              dig_recess(network, track->ends[0]) && dig_recess(network, track->ends[1]);
    for (size_t i = 0; ok && i < 2; i++) {
        wr_rect rect = wr_get_swept_rect(track->ends[i].body.anchor, track->bend, width);
        wr_carve_open_rect(context->level, network->masks, rect);
        wr_assign_rock(network, rect, node);
        wr_record_branch(network, track->ends[i].node);
        ok = wr_link_nodes(network, node, track->ends[i].node);
    }
    return ok && (width == 1 || track->is_breach || record_wide_passage(network, track));
}
