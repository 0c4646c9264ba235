#include "map/styles.h"

#include <string.h>
#include <warren/drawing.h>

#include "base/error.h"
#include "base/text.h"

static const struct {
    warren_style info;
    warren_color colors[WR_COLOR_ROLE_COUNT];
} styles[WR_STYLE_COUNT] = {
    /* Paper, ink, floor, rock, grid, accent, water, green, roof. */
    {{"ink", "Pen and ink on warm paper: hatched rock, heavy walls and a light grid."},
     {0xf3ecdcff, 0x231d18ff, 0xfffdf6ff, 0xdcd2bcff, 0xb9ae99ff, 0xb0301cff, 0xa9c2c4ff,
      0xb9c296ff, 0xc4a98aff}},
    {{"classic", "White on blue, like the maps inside the covers of early adventures."},
     {0x3a7cb8ff, 0x2b68a2ff, 0xffffffff, 0x3a7cb8ff, 0x9cc0e0ff, 0xd8601cff, 0x8fbbe0ff,
      0xd3e4f3ff, 0x6ba0cfff}},
    {{"print", "Black lines on white, which take little ink."},
     {0xffffffff, 0x000000ff, 0xffffffff, 0xe4e4e4ff, 0xbdbdbdff, 0x000000ff, 0xe4e4e4ff,
      0xf3f3f3ff, 0xffffffff}},
    {{"plotter", "Strokes alone, each drawn once, for a pen plotter or a laser."},
     {0xffffffff, 0x000000ff, 0xffffffff, 0xffffffff, 0xb4b4b4ff, 0xd02020ff, 0x2060c0ff,
      0x208040ff, 0xffffffff}},
};

const warren_style *warren_style_at(size_t index) {
    return index < WR_STYLE_COUNT ? &styles[index].info : NULL;
}

bool wr_find_style(const char *name, wr_render_style *style, warren_error *error) {
    warren_suggestion suggestion = warren_suggestion_make(name, strlen(name));
    for (int i = 0; i < WR_STYLE_COUNT; i++) {
        const char *candidate = styles[i].info.name;
        if (wr_is_equal_ignoring_case(name, strlen(name), candidate)) {
            *style = (wr_render_style)i;
            return true;
        }
        warren_suggestion_offer(&suggestion, candidate, strlen(candidate));
    }
    return wr_fail(error, WARREN_ERROR_USAGE, "unknown style '%s'%s", name,
                   suggestion.hint[0] ? suggestion.hint
                                      : "; the styles are ink, classic, print and plotter");
}

warren_color wr_get_style_color(wr_render_style style, wr_color_role role) {
    return styles[style].colors[role];
}
