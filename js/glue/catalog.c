/* Describes the library's tables: recipes, properties, displays, styles and formats. */
#include <warren/drawing.h>

#include "glue.h"
#include "value.h"

static void add_recipes(void) {
    js_open_array("recipes");
    const warren_builtin *recipe;
    for (size_t i = 0; (recipe = warren_builtin_at(i)); i++) {
        js_open_object(NULL);
        js_add_string("name", recipe->name);
        js_add_string("text", recipe->text);
        js_close();
    }
    js_close();
}

void js_add_property(const char *key, const warren_property *property) {
    static const char *const type_names[] = {
        [WARREN_TYPE_NUMBER] = "number",
        [WARREN_TYPE_WHOLE] = "whole",
        [WARREN_TYPE_LENGTH] = "length",
        [WARREN_TYPE_SHARE] = "share",
        [WARREN_TYPE_WORD] = "word",
        [WARREN_TYPE_TEXT] = "text",
        [WARREN_TYPE_COLOR] = "color",
        [WARREN_TYPE_DISPLAY] = "display",
        [WARREN_TYPE_ELEMENT] = "element",
        [WARREN_TYPE_TEXTURE] = "texture",
        [WARREN_TYPE_TEXT_FILE] = "text-file",
        [WARREN_TYPE_JSON_FILE] = "json-file",
        [WARREN_TYPE_TABLE_FILE] = "table-file",
        [WARREN_TYPE_IMAGE_FILE] = "image-file",
    };
    static const char *const arity_names[] = {
        [WARREN_ARITY_ONE] = "one", [WARREN_ARITY_PAIR] = "pair", [WARREN_ARITY_LIST] = "list"};
    if (!property) {
        js_add_string(key, NULL);
        return;
    }
    js_open_object(key);
    js_add_string("name", property->name);
    js_add_string("group", property->group);
    js_add_string("type", type_names[property->type]);
    js_add_string("arity", arity_names[property->arity]);
    js_add_number("minimum", property->minimum);
    js_add_number("maximum", property->maximum);
    js_add_string("words", property->words ? property->words : "");
    js_add_string("initial", property->initial);
    js_add_string("help", property->help);
    js_add_string("appliesTo", property->applies_to);
    js_close();
}

static void add_properties(void) {
    js_open_array("properties");
    const warren_property *property;
    for (size_t i = 0; (property = warren_property_at(i)); i++) {
        js_add_property(NULL, property);
    }
    js_close();
}

static void add_displays(void) {
    js_open_array("displays");
    const warren_display *display;
    for (size_t i = 0; (display = warren_display_at(i)); i++) {
        js_open_object(NULL);
        js_add_string("name", display->name);
        js_add_string("help", display->help);
        js_add_boolean("isSplitter", display->is_splitter);
        js_close();
    }
    js_close();
}

static void add_styles(void) {
    js_open_array("styles");
    const warren_style *style;
    for (size_t i = 0; (style = warren_style_at(i)); i++) {
        js_open_object(NULL);
        js_add_string("name", style->name);
        js_add_string("help", style->help);
        js_close();
    }
    js_close();
}

static void add_format(const warren_format *format) {
    static const char *const picture_names[] = {[WARREN_PICTURE_NONE] = NULL,
                                                [WARREN_PICTURE_TABLETOP] = "tabletop",
                                                [WARREN_PICTURE_TILESET] = "tileset"};
    js_open_object(NULL);
    js_add_string("name", format->name);
    js_add_string("extension", format->extensions[0]);
    js_add_string("mediaType", format->media_type);
    js_add_string("help", format->help);
    js_open_array("mapKinds");
    const char *kind_name;
    for (warren_map_kind kind = 0; (kind_name = warren_map_kind_name(kind)); kind++) {
        if (format->map_kinds >> kind & 1) {
            js_add_string(NULL, kind_name);
        }
    }
    js_close();
    js_add_boolean("holdsOneLevel", format->holds_one_level);
    js_add_boolean("isBinary", format->is_binary);
    js_add_string("picture", picture_names[format->picture]);
    js_add_string("pictureSuffix", format->picture_suffix);
    js_close();
}

/* Adds the formats that the core writes itself, which excludes PNG and PDF. */
static void add_formats(void) {
    js_open_array("formats");
    const warren_format *format;
    for (size_t i = 0; (format = warren_format_at(i)); i++) {
        if (!format->needs_host) {
            add_format(format);
        }
    }
    js_close();
}

/* Builds an object with the library's version and tables. */
EXPORT(bool, js_describe_library, void) {
    js_open_object(NULL);
    js_add_string("version", warren_version());
    add_recipes();
    add_properties();
    add_displays();
    add_styles();
    add_formats();
    js_close();
    return true;
}
