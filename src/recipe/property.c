#include "recipe/property.h"

#include "base/limits.h"
#include "recipe/targets.h"

#define NUMBER(low, high) .type = WARREN_TYPE_NUMBER, .minimum = (low), .maximum = (high)
#define INTEGER(low, high) .type = WARREN_TYPE_WHOLE, .minimum = (low), .maximum = (high)
#define LENGTH .type = WARREN_TYPE_LENGTH, .maximum = WR_MAX_LENGTH
#define FRACTION .type = WARREN_TYPE_SHARE, .maximum = 1
#define KEYWORDS(list) .type = WARREN_TYPE_WORD, .words = (list)
#define SWITCH KEYWORDS("no|off|false|none|0 yes|on|true|1")
#define SWITCH_OR_AUTO KEYWORDS("no|off|false|none|0 yes|on|true|1 auto")
#define ALIGNMENT KEYWORDS("start center|middle end random stretch|justify")
/* TEXT, COLOR, DISPLAY, ELEMENT, TEXTURE, TEXT_FILE, JSON_FILE, TABLE_FILE or IMAGE_FILE. */
#define TYPE(name) .type = WARREN_TYPE_##name

#define TARGET_ROLES(roles, description) (roles)
#define TARGET_DESCRIPTION(roles, description) (description)

const warren_property wr_properties[WR_PROPERTY_COUNT] = {
#define WR_PROPERTY(identifier, property_name, arity_name, type_fields, default_value, target,     \
                    help_text)                                                                     \
    {.name = (property_name),                                                                      \
     .group = WR_GROUP,                                                                            \
     .arity = WARREN_ARITY_##arity_name,                                                           \
     type_fields,                                                                                  \
     .initial = (default_value),                                                                   \
     .help = (help_text),                                                                          \
     .applies_to = WR_TARGET_##target(TARGET_DESCRIPTION)},
#include "recipe/properties/all.def"
#undef WR_PROPERTY
};

const wr_roles wr_property_roles[WR_PROPERTY_COUNT] = {
#define WR_PROPERTY(identifier, name, arity, type, initial, target, help)                          \
    WR_TARGET_##target(TARGET_ROLES),
#include "recipe/properties/all.def"
#undef WR_PROPERTY
};

const warren_property *warren_property_at(size_t index) {
    return index < WR_PROPERTY_COUNT ? &wr_properties[index] : NULL;
}
