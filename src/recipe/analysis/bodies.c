/* Errors for elements that would vanish from the map, or be resized, without a message. */
#include <string.h>

#include "base/number.h"
#include "recipe/analysis/analysis.h"

static bool is_set(const wr_style *style, wr_property property) {
    return style->values[property]->kind != WR_VALUE_NONE;
}

/* Returns whether `style` can carve something or hold an element in the level `placement`, or is
 * explicitly empty, if it has a display that `display` gives. */
static bool can_carve(const wr_style *style, wr_placement placement, const wr_value *display) {
    if (display->kind == WR_VALUE_CHOICE) {
        bool is_found = false;
        for (size_t i = 0; !is_found && i < display->count; i++) {
            is_found = can_carve(style, placement, &display->items[i]);
        }
        return is_found;
    }
    wr_roles roles =
        wr_get_roles(placement, display->kind == WR_VALUE_DISPLAY ? display->display : NULL,
                     display->span.source != NULL);
    bool is_container = roles & (WR_ROLE(AREA) | WR_ROLE(AREA_SPLITTER) | WR_ROLE(ROW));
    bool is_spacer = placement == WR_IN_LEVEL_SLOT && roles & WR_ROLE(AREA) &&
                     (is_set(style, WR_P_WIDTH) || is_set(style, WR_P_DEPTH));
    /* `body: null` states that the container is meant to be empty. */
    return roles == WR_ALL_ROLES || !is_container || is_spacer ||
           style->values[WR_P_BODY]->span.source ||
           (roles & WR_ROLE(WHIRL) && is_set(style, WR_P_CENTER)) ||
           (roles & WR_ROLE(GRID) && style->values[WR_P_PASSAGE_CHANCE]->span.source);
}

/* Returns the nearest name to `name` among those that selectors use and the displays of a level. */
static warren_suggestion suggest_element(const wr_compiler *compiler, const char *name) {
    static const char *const displays[] = {"room", "stamp", "ring", "maze"};
    warren_suggestion suggestion = warren_suggestion_make(name, strlen(name));
    for (size_t i = 0; i < compiler->parts.count; i++) {
        uint32_t id = compiler->parts.items[i].name;
        if (id != WR_NO_STRING_ID) {
            wr_interned_string candidate = compiler->names.list.items[id];
            if (strcmp(candidate.text, name) == 0) {
                return warren_suggestion_make(name, strlen(name));
            }
            warren_suggestion_offer(&suggestion, candidate.text, candidate.length);
        }
    }
    for (size_t i = 0; i < WR_COUNT_OF(displays); i++) {
        warren_suggestion_offer(&suggestion, displays[i], strlen(displays[i]));
    }
    return suggestion;
}

/* Returns whether `name` is a keyword of `material`. */
static bool is_material_name(const char *name) {
    size_t length = strlen(name);
    for (const char *word = wr_properties[WR_P_MATERIAL].words; *word; word += *word == ' ') {
        if (strcspn(word, " ") == length && strncmp(word, name, length) == 0) {
            return true;
        }
        word += strcspn(word, " ");
    }
    return false;
}

bool wr_validate_body(const wr_analysis *analysis, const wr_value *reference,
                      wr_placement placement) {
    const wr_compiler *compiler = analysis->compiler;
    bool is_in_level = placement == WR_IN_LEVEL || placement == WR_IN_LEVEL_SLOT;
    if (!is_in_level && placement != WR_IN_SURFACE && placement != WR_IN_PURPOSE &&
        (placement != WR_IN_TERRAIN ||
         is_material_name(reference->link->variants.items[0].style->kind.name))) {
        return true;
    }
    const wr_link *link = reference->link;
    for (size_t i = 0; i < link->variants.count; i++) {
        const wr_style *style = link->variants.items[i].style;
        if (is_in_level ? can_carve(style, placement, style->values[WR_P_DISPLAY])
                        : compiler->styles.items[style->kind_index].cascaded_count > 0) {
            return true;
        }
    }
    warren_suggestion suggestion =
        suggest_element(compiler, link->variants.items[0].style->kind.name);
    const char *problem =
        is_in_level ? "carves nothing in this level: give it 'display: room' or a 'body'"
        : placement == WR_IN_TERRAIN ? "is not water, lava, chasm or rubble, and no rule matches "
                                       "it: give it a rule with a 'material'"
        : placement == WR_IN_SURFACE
            ? "is an element that no rule matches, so it draws nothing: give it a rule with a "
              "'color' or a 'texture'"
            : "is an element that no rule matches: give it a rule with a 'name' or a 'note'";
    return wr_fail_at(compiler->error, WARREN_ERROR_INPUT, reference->span,
                      "'%.*s' %s, or write null%s", WR_QUOTE(reference->span), problem,
                      suggestion.hint);
}

bool wr_validate_level_size(const wr_analysis *analysis, const wr_visit *visit) {
    if (visit->roles == WR_ALL_ROLES || !(visit->roles & WR_ROLE(MAIN_LEVEL))) {
        return true;
    }
    static const wr_property sides[] = {WR_P_WIDTH, WR_P_DEPTH};
    for (size_t i = 0; i < WR_COUNT_OF(sides); i++) {
        const wr_value *side = visit->style->style->values[sides[i]];
        /* As for an integer property, the result of arithmetic is rounded instead. */
        if (side->kind == WR_VALUE_QUANTITY &&
            side->quantity.number != floor(side->quantity.number) &&
            wr_parse_number(wr_get_span_text(side->span), side->span.length).length ==
                side->span.length) {
            return wr_fail_at(analysis->compiler->error, WARREN_ERROR_INPUT, side->span,
                              "a level's '%s' counts cells, so it must be an integer; got %.*s",
                              wr_properties[sides[i]].name, WR_QUOTE(side->span));
        }
    }
    return true;
}
