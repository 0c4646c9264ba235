#include "layout/fixed_size.h"

#include "layout/fit.h"

/* Returns the largest length in `value` or its choices that is a plain number, rounded to cells, or
 * 0 if there is none. */
static int32_t get_max_fixed_length(const wr_value *value) {
    if (value->kind == WR_VALUE_QUANTITY) {
        return value->quantity.fraction == 0 ? (int32_t)(value->quantity.number + 0.5) : 0;
    }
    int32_t length = 0;
    for (uint32_t i = 0; value->kind == WR_VALUE_CHOICE && i < value->count; i++) {
        int32_t item_length = get_max_fixed_length(&value->items[i]);
        length = WR_MAX(length, item_length);
    }
    return length;
}

int32_t wr_get_fixed_length(const wr_element *element, wr_axis axis) {
    int32_t length = get_max_fixed_length(wr_choose_item(element, wr_get_length_property(axis), 0));
    return length > 0 && wr_get_display(element)->keeps_fixed_size ? length : 0;
}

bool wr_may_have_fixed_size(const wr_element *element) {
    return get_max_fixed_length(wr_get_item(element, WR_P_WIDTH, 0)) > 0 ||
           get_max_fixed_length(wr_get_item(element, WR_P_DEPTH, 0)) > 0;
}

/* Raises the minimum size in `settings` to the fixed size plus `margin` of each element in `value`,
 * which may be a list or a choice(). */
static void fit_min_size_to_value(wr_split_settings *settings, const wr_value *value,
                                  double margin) {
    bool has_items = value->kind == WR_VALUE_LIST || value->kind == WR_VALUE_CHOICE;
    for (uint32_t i = 0; has_items && i < value->count; i++) {
        fit_min_size_to_value(settings, &value->items[i], margin);
    }
    wr_element body;
    if (!wr_make_child_from_value(&settings->element, value, settings->element.seed, NULL, &body)) {
        return;
    }
    for (wr_axis axis = WR_X; axis <= WR_Y; axis++) {
        int32_t length = get_max_fixed_length(wr_get_item(&body, wr_get_length_property(axis), 0));
        if (length > 0 && wr_get_display(&body)->keeps_fixed_size) {
            settings->min_size[axis] = WR_MAX(settings->min_size[axis], length + margin);
            settings->has_minimum = true;
        }
    }
}

void wr_fit_min_size_to_bodies(wr_split_settings *settings, int32_t wall_thickness) {
    /* Padding leaves space for the wall. */
    double margin = WR_MAX(2 * settings->padding, wall_thickness);
    fit_min_size_to_value(settings, settings->element.style->values[WR_P_BODY], margin);
    fit_min_size_to_value(settings, settings->element.style->values[WR_P_CENTER], margin);
}

void wr_fit_sizes_to_corridors(wr_split_settings *settings, const wr_scope *scope) {
    /* The limits grow in proportion, as if they were chosen for a leaf of this side. */
    constexpr double NOMINAL_SIDE = 7;
    double scale = 1 + scope->extra_corridor_width / NOMINAL_SIDE;
    for (wr_axis axis = WR_X; axis <= WR_Y; axis++) {
        settings->min_size[axis] = WR_MAX(round(settings->min_size[axis] * scale),
                                          wr_get_min_room_extent(scope) + 2 * settings->padding);
        settings->max_size[axis] =
            WR_MAX(round(settings->max_size[axis] * scale), settings->min_size[axis]);
    }
    settings->max_area *= scale * scale;
    settings->has_minimum = true;
}
