/* Series and fillers: bodies one after another along an axis. */
#include "geometry/measure.h"
#include "kinds/scene/displays.h"
#include "kinds/scene/size_bounds.h"

/* A filler skips null bodies, but stops after this many in succession. */
static constexpr int MAX_CONSECUTIVE_NULLS = 64;

/* The budget units for measuring and storing one body, and for each edge of a polygon lot that is
 * translated for it. */
static constexpr int ITEM_COST = WR_SCENE_ELEMENT_COST + 72;
static constexpr int SLICE_EDGE_COST = 20;

/* A body fits if it overruns the row by no more than this. */
static constexpr double LENGTH_TOLERANCE = 1e-6;

typedef struct row_item {
    wr_element element;
    wr_size3 size;
    double default_length; /* The default length that it was measured with. */
    double gap;            /* The padding after it. */
    bool is_flexible;      /* It sets no length, so it takes a part of the unused length. */
} row_item;

typedef struct row_state {
    wr_scene_builder *builder;
    const wr_local_frame *frame;
    int axis;
    WR_ARRAY(row_item) items;
    double length; /* The sum of the items' lengths and gaps. */
} row_state;

/* Stores in `*body` the element for item `body_index` of the row's `body`, which selectors see at
 * `index` of `count`. Returns false if it is null or has `display: none`. */
[[nodiscard]] static bool try_make_body(const row_state *row, size_t body_index, size_t index,
                                        size_t count, wr_element *body) {
    const wr_element *element = &row->frame->element;
    wr_position position = {.index = index, .count = count, .on_border = true};
    position.area = row->frame->available.along[WR_X] * row->frame->available.along[WR_Y];
    wr_seed seed = wr_derive_child_seed(row->builder->layout, element->seed, body_index);
    return wr_make_child(element, WR_P_BODY, body_index, seed, &position, body) &&
           !wr_is_display_none(body);
}

/* Sets `body->size`, with `default_length` as its length along the row if it sets none. */
[[nodiscard]] static bool measure_item(const row_state *row, row_item *body,
                                       double default_length) {
    wr_local_frame frame = {.element = body->element};
    wr_size3 default_size = row->frame->available;
    default_size.along[row->axis] = body->default_length = default_length;
    bool ok = wr_consume_budget(row->builder->layout, &body->element, ITEM_COST) &&
              wr_measure_frame(row->builder, &frame, row->frame->available, default_size);
    body->size = frame.size;
    return ok;
}

/* Appends `body` and the gap after it to `row`. */
[[nodiscard]] static bool append_item(row_state *row, row_item body) {
    /* A random padding is sampled separately for each gap. */
    wr_element container = wr_reseed_element(&row->frame->element, body.element.seed);
    body.gap = wr_get_length(&container, WR_P_PADDING, row->frame->available.along[row->axis]);
    row->length += body.size.along[row->axis] + body.gap;
    return WR_PUSH(row->builder->workspace.arena, &row->items, body);
}

/* Returns the length of the row's items and of the gaps between them. */
static double get_used_length(const row_state *row) {
    return row->items.count ? row->length - row->items.items[row->items.count - 1].gap : 0;
}

/* Divides the row's unused length equally among its `flexible_count` flexible items. */
[[nodiscard]] static bool distribute_slack(row_state *row, size_t flexible_count) {
    double slack = row->frame->available.along[row->axis] - get_used_length(row);
    for (size_t i = 0; i < row->items.count && slack > 0; i++) {
        row_item *body = &row->items.items[i];
        if (body->is_flexible) {
            if (!measure_item(row, body, slack / (double)flexible_count)) {
                return false;
            }
            row->length += body->size.along[row->axis];
        }
    }
    return true;
}

/* Collects each body of a series once, and sizes the flexible ones. */
[[nodiscard]] static bool collect_series_items(row_state *row) {
    size_t count = wr_count_items(&row->frame->element, WR_P_BODY);
    size_t flexible_count = 0;
    for (size_t i = 0; i < count; i++) {
        row_item body = {0};
        if (!try_make_body(row, i, i, count, &body.element)) {
            continue;
        }
        if (!measure_item(row, &body, 0)) {
            return false;
        }
        body.is_flexible = row->axis != WR_Z && body.size.along[row->axis] == 0 &&
                           !wr_has_value(&body.element, wr_get_size_property(row->axis));
        flexible_count += body.is_flexible;
        if (!append_item(row, body)) {
            return false;
        }
    }
    return distribute_slack(row, flexible_count);
}

/* Fails with a budget error at `body` if the filler provably has more bodies than the budget can
 * measure. Call it after the first body, whose length shows whether the proof is worth trying. */
[[nodiscard]] static bool check_filler_budget(const row_state *row, const wr_element *body) {
    wr_layout *layout = row->builder->layout;
    double available = row->frame->available.along[row->axis];
    if (wr_can_afford(layout, available / row->length, ITEM_COST)) {
        return true;
    }
    double max_step = wr_get_max_filler_step(layout, &row->frame->element, row->axis, available);
    return wr_require_budget(layout, body, (floor(available / max_step) - 1) * ITEM_COST);
}

/* Collects bodies until the next one does not fit. Selectors see `count` bodies, or, if `count` is
 * 0, always one more after the current one. Fails if a body has no length. */
[[nodiscard]] static bool collect_filler_items(row_state *row, size_t count) {
    const wr_element *element = &row->frame->element;
    double available = row->frame->available.along[row->axis];
    bool has_body = wr_has_value(element, WR_P_BODY) && available > 0;
    for (size_t body_index = 0, null_count = 0; has_body && null_count < MAX_CONSECUTIVE_NULLS;
         body_index++) {
        row_item body = {0};
        size_t index = row->items.count;
        if (!try_make_body(row, body_index, index, count ? count : index + 2, &body.element)) {
            null_count++;
            continue;
        }
        if (!measure_item(row, &body, available)) {
            return false;
        }
        double before = row->length;
        if (before + body.size.along[row->axis] > available + LENGTH_TOLERANCE ||
            (count && index == count)) {
            break;
        }
        if (!append_item(row, body)) {
            return false;
        }
        if (row->length <= before) {
            const char *name = element->style->kind.name;
            return wr_fail_at(
                row->builder->layout->error, WARREN_ERROR_IMPOSSIBLE, body.element.style->span,
                "'%s' has size 0 along %c, so no number of them fills '%s'; give it a size above 0",
                body.element.style->kind.name, "xyz"[row->axis], name);
        }
        if (index == 0 && count == 0 && !check_filler_budget(row, &body.element)) {
            return false;
        }
        null_count = 0;
    }
    return true;
}

/* Initializes `*row` with the measured bodies of the series or filler in `frame`. */
[[nodiscard]] static bool collect_items(wr_scene_builder *builder, const wr_local_frame *frame,
                                        row_state *row) {
    const wr_scene_capabilities *capabilities = wr_get_scene_capabilities(&frame->element);
    WR_ASSERT(capabilities->is_row);
    const row_state empty = {.builder = builder, .frame = frame, .axis = capabilities->axis};
    *row = empty;
    if (!wr_consume_budget(builder->layout, &frame->element,
                           (int64_t)wr_count_items(&frame->element, WR_P_BODY) +
                               MAX_CONSECUTIVE_NULLS)) {
        return false;
    }
    if (!capabilities->is_filler) {
        return collect_series_items(row);
    }
    if (!collect_filler_items(row, 0)) {
        return false;
    }
    /* Selectors such as :last-child need the count, so the bodies are collected again. */
    size_t count = row->items.count;
    if (count == 0 || !wr_needs_position(&frame->element, WR_P_BODY)) {
        return true;
    }
    *row = empty;
    return collect_filler_items(row, count);
}

bool wr_measure_row(wr_scene_builder *builder, wr_local_frame *frame) {
    wr_arena_mark mark = wr_arena_get_mark(builder->workspace.arena);
    row_state row;
    bool ok = collect_items(builder, frame, &row);
    double *size = frame->size.along;
    for (size_t i = 0; i < row.items.count; i++) {
        for (int axis = 0; axis < WR_AXIS_COUNT; axis++) {
            size[axis] = WR_MAX(size[axis], row.items.items[i].size.along[axis]);
        }
    }
    bool is_filler = wr_get_scene_capabilities(&frame->element)->is_filler;
    double length = is_filler ? frame->available.along[row.axis] : get_used_length(&row);
    size[row.axis] = WR_MAX(size[row.axis], length);
    wr_arena_rewind(builder->workspace.arena, mark);
    return ok;
}

/* Narrows `slot` to the interval of the row that starts at `offset` and holds `body`. */
[[nodiscard]] static bool slice_slot(const row_state *row, const row_item *body, double offset,
                                     wr_slot *slot) {
    wr_local_frame *frame = &slot->frame;
    frame->element = body->element;
    frame->size.along[row->axis] = body->size.along[row->axis];
    slot->default_size.along[row->axis] = body->default_length;
    if (row->axis == WR_Z) {
        frame->base_z += offset;
        return true;
    }
    wr_point start = row->axis == WR_X ? (wr_point){offset, 0} : (wr_point){0, offset};
    frame->origin = wr_frame_to_scene(frame, start);
    slot->is_slice = true;
    return !frame->lot.polygon ||
           (wr_consume_budget(row->builder->layout, &body->element,
                              SLICE_EDGE_COST * (int64_t)wr_count_edges(frame->lot.polygon)) &&
            wr_transform_shape(row->builder->workspace.arena, &row->frame->lot, (wr_point){1, 0},
                               wr_scale_point(start, -1), &frame->lot));
}

bool wr_build_row(wr_scene_builder *builder, const wr_local_frame *frame) {
    row_state row;
    if (!collect_items(builder, frame, &row)) {
        return false;
    }
    size_t count = row.items.count;
    uint32_t first =
        count ? wr_add_regions(builder->layout, &frame->element, frame->region, count) : 0;
    wr_alignment alignment = (wr_alignment)wr_get_keyword(&frame->element, WR_P_ALIGN);
    double slack = frame->size.along[row.axis] - get_used_length(&row);
    double offset = 0;
    bool ok = first != WR_NO_REGION;
    for (size_t i = 0; ok && i < count; i++) {
        const row_item *body = &row.items.items[i];
        wr_arena_mark mark = wr_arena_get_mark(builder->workspace.arena);
        wr_slot slot = wr_make_slot(frame, WR_P_JUSTIFY);
        slot.frame.region = first + (uint32_t)i;
        double shift = wr_get_align_offset(alignment, slack, i, count, frame->element.seed);
        ok = slice_slot(&row, body, offset + shift, &slot) && wr_build_slot_body(builder, slot);
        wr_arena_rewind(builder->workspace.arena, mark);
        offset += body->size.along[row.axis] + body->gap;
    }
    return ok;
}
