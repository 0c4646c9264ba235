#include "keywords.h"

#include <stdio.h>
#include <string.h>

/* Appends the first `length` bytes of `keyword` to `list`, truncating if it is full. */
static void append_keyword(keyword_list *list, const char *keyword, size_t length) {
    size_t used_length = strlen(list->text);
    snprintf(list->text + used_length, sizeof list->text - used_length, "%s%.*s",
             used_length > 0 ? ", " : "", (int)length, keyword);
}

keyword_list get_property_keywords(const warren_property *property) {
    keyword_list list = {""};
    for (const char *cursor = property->words; cursor && *cursor; cursor += strspn(cursor, " ")) {
        append_keyword(&list, cursor, strcspn(cursor, " |"));
        cursor += strcspn(cursor, " ");
    }
    return list;
}

keyword_list get_variable_keywords(const warren_variable *variable) {
    keyword_list list = {""};
    if (!variable->property || variable->property->type != WARREN_TYPE_DISPLAY) {
        return variable->property ? get_property_keywords(variable->property) : list;
    }
    bool is_splitter = false;
    const warren_display *display = NULL;
    for (size_t i = 0; (display = warren_display_at(i)); i++) {
        if (display->is_splitter) {
            append_keyword(&list, display->name, strlen(display->name));
            is_splitter |= strcmp(display->name, variable->initial) == 0;
        }
    }
    return is_splitter ? list : (keyword_list){""};
}

keyword_list get_flag_keywords(flag_id id) {
    keyword_list list = {""};
    for (size_t i = 0; id == FLAG_FORMAT && warren_format_at(i); i++) {
        append_keyword(&list, warren_format_at(i)->name, strlen(warren_format_at(i)->name));
    }
    for (size_t i = 0; id == FLAG_STYLE && warren_style_at(i); i++) {
        append_keyword(&list, warren_style_at(i)->name, strlen(warren_style_at(i)->name));
    }
    const char *cursor = command_flags[id].argument;
    for (bool has_keywords = cursor && strchr(cursor, '|'); has_keywords && *cursor;
         cursor += strspn(cursor, "|")) {
        append_keyword(&list, cursor, strcspn(cursor, "|"));
        cursor += strcspn(cursor, "|");
    }
    return list;
}

bool has_keyword(keyword_list list, const char *keyword) {
    char *rest = NULL;
    const char *next = strtok_r(list.text, ", ", &rest);
    while (next && strcmp(next, keyword) != 0) {
        next = strtok_r(NULL, ", ", &rest);
    }
    return next != NULL;
}
