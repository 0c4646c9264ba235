#include "kinds/treemap/table/cell.h"

#include "base/text.h"

const char *const wr_spaces[] = {" ",      "\t",     "\r",     "\n",     "\u00a0",
                                 "\u202f", "\u2009", "\u200b", "\u3000", NULL};

wr_text_slice wr_remove_prefix(wr_text_slice *slice, const char *const *choices) {
    for (; slice->length > 0 && *choices; choices++) {
        size_t length = **choices == slice->text[0] ? strlen(*choices) : SIZE_MAX;
        if (length <= slice->length && memcmp(slice->text, *choices, length) == 0) {
            *slice = (wr_text_slice){slice->text + length, slice->length - length};
            return (wr_text_slice){*choices, length};
        }
    }
    return (wr_text_slice){"", 0};
}

wr_text_slice wr_remove_suffix(wr_text_slice *slice, const char *const *choices) {
    for (; *choices; choices++) {
        size_t length = strlen(*choices);
        if (length <= slice->length &&
            memcmp(slice->text + slice->length - length, *choices, length) == 0) {
            slice->length -= length;
            return (wr_text_slice){*choices, length};
        }
    }
    return (wr_text_slice){"", 0};
}

static bool is_visible_ascii(char c) {
    return (unsigned char)c > ' ' && (unsigned char)c < 0x80;
}

wr_text_slice wr_trim_text(const char *text, size_t length) {
    wr_text_slice slice = {text, length};
    while (slice.length > 0 && !is_visible_ascii(slice.text[0]) &&
           wr_remove_prefix(&slice, wr_spaces).length > 0) {
    }
    while (slice.length > 0 && !is_visible_ascii(slice.text[slice.length - 1]) &&
           wr_remove_suffix(&slice, wr_spaces).length > 0) {
    }
    return slice;
}

bool wr_is_one_of(wr_text_slice text, const char *const *names) {
    while (*names && !wr_is_equal_ignoring_case(text.text, text.length, *names)) {
        names++;
    }
    return *names != NULL;
}

bool wr_is_file_name(wr_text_slice text) {
    for (size_t i = 0; i < text.length; i++) {
        if (text.text[i] == '/' ||
            (text.text[i] == '.' && i + 1 < text.length && is_visible_ascii(text.text[i + 1]))) {
            return true;
        }
    }
    return false;
}

wr_text_slice wr_get_cell_text(const wr_data_node *cell) {
    return cell && cell->type == WR_DATA_TEXT ? wr_trim_text(cell->text, cell->count)
                                              : (wr_text_slice){"", 0};
}

wr_text_slice wr_format_cell(const wr_data_node *cell, wr_number_buffer *buffer) {
    if (cell && cell->type == WR_DATA_BOOLEAN) {
        return wr_make_slice(cell->boolean ? "true" : "false");
    }
    if (!cell || cell->type != WR_DATA_NUMBER || !isfinite(cell->number)) {
        return wr_get_cell_text(cell);
    }
    char *end = wr_append_double(buffer->text, cell->number);
    *end = '\0';
    return (wr_text_slice){buffer->text, (size_t)(end - buffer->text)};
}

bool wr_is_blank(const wr_data_node *cell) {
    return !cell || cell->type == WR_DATA_NULL ||
           (cell->type == WR_DATA_TEXT && wr_get_cell_text(cell).length == 0);
}

size_t wr_get_row_width(const wr_data_node *row) {
    WR_ASSERT(row->type == WR_DATA_ARRAY);
    size_t width = row->count;
    while (width > 0 && wr_is_blank(&row->items[width - 1])) {
        width--;
    }
    return width;
}
