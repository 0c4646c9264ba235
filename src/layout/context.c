#include "layout/context.h"

bool wr_set_map_kind(wr_layout *layout, const wr_element *element, const wr_map_kind_ops *kind) {
    const wr_map_kind_ops *current = layout->map->ops;
    if (current) {
        bool has_hint = kind->public_kind == current->public_kind && kind->duplicate_hint;
        return wr_fail_at(layout->error, WARREN_ERROR_INPUT,
                          wr_get_property_span(element, WR_P_DISPLAY),
                          "'%s' starts a %s, but the map is already a %s, and can be only one%s",
                          element->style->kind.name, kind->noun, current->noun,
                          has_hint ? kind->duplicate_hint : "");
    }
    layout->map->ops = kind;
    return true;
}
