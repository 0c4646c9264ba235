#include "value.h"

void js_add_index(const char *key, uint32_t index) {
    if (index == UINT32_MAX) {
        js_add_null(key);
    } else {
        js_add_number(key, index);
    }
}

void js_add_point(warren_point point) {
    js_open_array(NULL);
    js_add_number(NULL, point.x);
    js_add_number(NULL, point.y);
    js_close();
}

void js_add_points(const warren_point *points, size_t count) {
    js_open_array("points");
    for (size_t i = 0; i < count; i++) {
        js_add_point(points[i]);
    }
    js_close();
}

void js_add_box(const char *key, warren_box box) {
    js_open_object(key);
    js_add_number("left", box.left);
    js_add_number("top", box.top);
    js_add_number("right", box.right);
    js_add_number("bottom", box.bottom);
    js_close();
}

void js_add_custom_data(warren_custom_data data) {
    js_open_object("data");
    for (size_t i = 0; i < data.count; i++) {
        const warren_custom_value *value = &data.items[i];
        js_set_key(value->name);
        if (value->type == WARREN_CUSTOM_TEXT) {
            js_add_string(NULL, value->text);
        } else if (value->type == WARREN_CUSTOM_BOOLEAN) {
            js_add_boolean(NULL, value->number != 0);
        } else {
            js_add_number(NULL, value->number);
        }
    }
    js_close();
}

void js_add_rings(const char *key, const warren_outline *outline) {
    js_open_array(key);
    for (const warren_ring *ring = outline->rings; ring < outline->rings + outline->ring_count;
         ring++) {
        js_open_object(NULL);
        js_add_boolean("isHole", ring->is_hole);
        js_add_points(ring->points, ring->count);
        js_close();
    }
    js_close();
}
