#include "kinds/level/routing/network.h"

#include "kinds/level/routing/wide_passages.h"

/* The owner of floor that has no node yet. */
static constexpr uint32_t UNASSIGNED = WR_FREE_ROCK - 1;

void wr_assign_rock(wr_network *network, wr_rect rect, uint32_t node) {
    wr_rect *bounds = &network->nodes.items[node].bounds;
    for (wr_cell cell = {0, rect.top}; cell.y < rect.bottom; cell.y++) {
        for (cell.x = rect.left; cell.x < rect.right; cell.x++) {
            uint32_t *owner = &network->owners[wr_get_cell_index(network->context->level, cell)];
            if (*owner == WR_FREE_ROCK) {
                wr_rect tile = wr_make_rect_from_cells(cell, cell);
                *owner = node;
                *bounds = wr_rect_is_empty(*bounds) ? tile : wr_unite_rects(*bounds, tile);
            }
        }
    }
}

bool wr_link_nodes(wr_network *network, uint32_t a, uint32_t b) {
    wr_network_node *nodes = network->nodes.items;
    wr_arena *scratch = wr_get_pass_scratch(network->context);
    network->set_count -= wr_unite_sets(&network->sets, nodes[a].member, nodes[b].member);
    return WR_PUSH(scratch, &nodes[a].neighbors, b) && WR_PUSH(scratch, &nodes[b].neighbors, a);
}

void wr_record_branch(const wr_network *network, uint32_t node) {
    uint32_t number = network->nodes.items[node].wide_passage_number;
    if (number > 0) {
        network->masks->wide_passages->list.items[number - 1].is_concealable = false;
    }
}

/* Appends a node for the unassigned floor that can be reached from `start`. `stack` is empty before
 * and after. Returns false if allocation fails. */
[[nodiscard]] static bool add_area(wr_network *network, wr_cell start, wr_cell_list *stack) {
    const wr_level *level = network->context->level;
    wr_arena *scratch = wr_get_pass_scratch(network->context);
    uint32_t index = (uint32_t)network->nodes.count;
    wr_network_node node = {wr_make_rect_from_cells(start, start), .member = index};
    network->owners[wr_get_cell_index(level, start)] = index;
    bool ok = WR_PUSH(scratch, stack, start);
    while (ok && stack->count > 0) {
        wr_cell cell = stack->items[--stack->count];
        node.bounds = wr_unite_rects(node.bounds, wr_make_rect_from_cells(cell, cell));
        for (wr_direction direction = 0; ok && direction < 4; direction++) {
            wr_cell next = wr_step_cell(cell, direction, 1);
            if (wr_get_cell_owner(network, next) == UNASSIGNED &&
                wr_can_step(level, cell, direction)) {
                network->owners[wr_get_cell_index(level, next)] = index;
                ok = WR_PUSH(scratch, stack, next);
            }
        }
    }
    return ok && WR_PUSH(scratch, &network->nodes, node);
}

/* Gives each cell the owner for its kind of rock, or UNASSIGNED. */
static void classify_cells(const wr_network *network) {
    wr_level *level = network->context->level;
    const wr_cell_masks *masks = network->masks;
    wr_rect interior = wr_get_level_interior(level);
    uint32_t *owner = network->owners;
    for (int32_t y = 0; y < level->height; y++) {
        for (int32_t x = 0; x < level->width; x += 64) {
            uint64_t *floor = wr_bitmap_get_row(&level->floor, y) + x / 64;
            uint64_t claimed = wr_bitmap_get_word(&masks->claimed, x, y);
            /* A level from a graph has its rock already. */
            if (!level->is_thick && !network->context->mission) {
                *floor &= claimed;
            }
            uint64_t diggable = y >= interior.top && y < interior.bottom
                                    ? wr_get_low_bit_mask(interior.right - x) &
                                          ~wr_get_low_bit_mask(WR_MAX(interior.left - x, 0))
                                    : 0;
            diggable &=
                ~wr_bitmap_get_clipped_word(&masks->solid, x, y) & ~(level->is_thick ? 0 : claimed);
            uint64_t cells = *floor;
            for (int32_t count = WR_MIN(level->width - x, 64); count > 0; count--) {
                *owner++ = cells & 1 ? UNASSIGNED : diggable & 1 ? WR_FREE_ROCK : WR_FIXED_ROCK;
                cells >>= 1;
                diggable >>= 1;
            }
        }
    }
}

/* Links the nodes that adjoin with no wall between. Returns false if allocation fails. */
[[nodiscard]] static bool link_adjacent_nodes(wr_network *network) {
    const wr_level *level = network->context->level;
    const uint32_t *owners = network->owners;
    uint32_t area = (uint32_t)wr_get_level_area(level);
    bool ok = true;
    for (uint32_t i = 0; ok && i < area; i++) {
        for (wr_direction direction = 0; ok && owners[i] < WR_FREE_ROCK && direction < 2;
             direction++) {
            uint32_t offset = direction == WR_TO_WEST ? 1 : (uint32_t)level->width;
            uint32_t other = i >= offset ? owners[i - offset] : WR_FIXED_ROCK;
            if (other < WR_FREE_ROCK && other != owners[i]) {
                wr_cell cell = wr_get_cell_at_index(level, i);
                ok = (direction == WR_TO_WEST && cell.x == 0) ||
                     !wr_can_step(level, cell, direction) ||
                     wr_link_nodes(network, owners[i], other);
            }
        }
    }
    return ok;
}

bool wr_init_network(wr_network *network, const wr_level_context *context, wr_cell_masks *masks) {
    const wr_level *level = context->level;
    wr_arena *scratch = wr_get_pass_scratch(context);
    *network = (wr_network){context, masks, level->width, level->height,
                            WR_NEW(scratch, uint32_t, wr_get_level_area(level))};
    if (!network->owners || !wr_ensure_mask(context, &masks->claimed)) {
        return false;
    }
    classify_cells(network);
    bool ok = true;
    for (uint32_t i = 0; ok && i < level->rooms.count; i++) {
        const wr_shape *shape = &level->rooms.items[i].shape;
        wr_label_shape_cells(level, shape, i, network->owners);
        ok = WR_PUSH(scratch, &network->nodes,
                     (wr_network_node){wr_box_to_rect(shape->box), .member = i});
    }
    wr_cell_list stack = {};
    for (uint32_t i = 0; ok && i < wr_get_level_area(level); i++) {
        ok = network->owners[i] != UNASSIGNED ||
             add_area(network, wr_get_cell_at_index(level, i), &stack);
    }
    network->initial_node_count = network->set_count = (uint32_t)network->nodes.count;
    return ok && wr_union_find_init(&network->sets, scratch, network->nodes.count + 1) &&
           link_adjacent_nodes(network);
}
