#include "map/appearance.h"

#include <warren/drawing.h>

static const char *const color_keys[WR_COLOR_ROLE_COUNT] = {
    "paper", "ink", "floor", "rock", "grid", "accent", "water", "green", "roof"};

/* Gives `map` a copy of `appearance`, or NULL if that is the default. Returns false if
 * allocation fails. */
[[nodiscard]] static bool store_appearance(warren_map *map, const wr_appearance *appearance) {
    bool is_default = appearance->style == WR_STYLE_INK && !appearance->title &&
                      !appearance->cell_label && !appearance->hides_legend &&
                      !appearance->hides_grid && !appearance->hides_numbers;
    for (int role = 0; role < WR_COLOR_ROLE_COUNT; role++) {
        is_default = is_default && !appearance->has_color[role];
    }
    map->appearance =
        is_default ? NULL : wr_copy_items(&map->arena, appearance, 1, sizeof *appearance);
    return is_default || map->appearance;
}

bool wr_read_appearance_properties(warren_map *map, const wr_element *root, const char *title) {
    wr_appearance appearance = {
        .style = (wr_render_style)wr_get_keyword(root, WR_P_STYLE),
        .title = title,
        .cell_label = wr_get_text_at(root, WR_P_CELL_LABEL, 0),
        .hides_legend = !wr_get_keyword(root, WR_P_LEGEND),
        .hides_grid = !wr_get_keyword(root, WR_P_GRID_LINES),
        .hides_numbers = !wr_get_keyword(root, WR_P_ROOM_NUMBERS),
    };
    for (int role = 0; role < WR_COLOR_ROLE_COUNT; role++) {
        const wr_value *value = wr_choose_item(root, (wr_property)(WR_P_PAPER_COLOR + role), 0);
        appearance.has_color[role] = value->kind == WR_VALUE_COLOR;
        appearance.colors[role] = appearance.has_color[role] ? value->color : 0;
    }
    return store_appearance(map, &appearance);
}

void wr_serialize_appearance(wr_json_writer *json, const warren_map *map) {
    const wr_appearance *appearance = map->appearance;
    if (!appearance) {
        return;
    }
    wr_json_open_object(json, "look");
    wr_json_write_text(json, "style", warren_style_at(appearance->style)->name);
    wr_json_write_text(json, "title", appearance->title);
    wr_json_write_text(json, "cell_label", appearance->cell_label);
    wr_json_write_boolean(json, "hides_legend", appearance->hides_legend);
    wr_json_write_boolean(json, "hides_grid", appearance->hides_grid);
    wr_json_write_boolean(json, "hides_numbers", appearance->hides_numbers);
    for (int role = 0; role < WR_COLOR_ROLE_COUNT; role++) {
        if (appearance->has_color[role]) {
            wr_json_write_color(json, color_keys[role], appearance->colors[role]);
        }
    }
    wr_json_close_object(json);
}

void wr_deserialize_appearance(wr_deserializer *reader, const wr_data_node *saved) {
    const char *styles[WR_STYLE_COUNT];
    for (size_t i = 0; i < WR_STYLE_COUNT; i++) {
        styles[i] = warren_style_at(i)->name;
    }
    wr_appearance *appearance = WR_DESERIALIZER_NEW(reader, wr_appearance, 1);
    if (!appearance) {
        return;
    }
    appearance->style =
        (wr_render_style)wr_read_keyword(reader, saved, "style", styles, WR_STYLE_COUNT);
    appearance->title = wr_read_optional_text(reader, saved, "title");
    appearance->cell_label = wr_read_optional_text(reader, saved, "cell_label");
    appearance->hides_legend = wr_read_boolean(reader, saved, "hides_legend");
    appearance->hides_grid = wr_read_boolean(reader, saved, "hides_grid");
    appearance->hides_numbers = wr_read_boolean(reader, saved, "hides_numbers");
    for (int role = 0; role < WR_COLOR_ROLE_COUNT; role++) {
        appearance->has_color[role] = wr_has_member(saved, color_keys[role]);
        appearance->colors[role] =
            appearance->has_color[role] ? wr_read_color(reader, saved, color_keys[role]) : 0;
    }
    reader->map->appearance = appearance;
}
