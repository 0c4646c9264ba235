#include "base/text.h"

#include <string.h>

uint32_t wr_decode_utf8(const char **text, const char *end) {
    WR_ASSERT(*text < end);
    static const uint32_t min_code_points[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0x80) {
        return bytes[0];
    }
    int continuation_count = (bytes[0] >= 0xc0) + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    if (continuation_count == 0 || bytes[0] >= 0xf8 || end - *text < continuation_count) {
        return WR_INVALID_CODE_POINT;
    }
    uint32_t code_point = bytes[0] & (0x3fU >> continuation_count);
    for (int i = 1; i <= continuation_count; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return WR_INVALID_CODE_POINT;
        }
        code_point = code_point << 6 | (bytes[i] & 0x3fU);
    }
    bool is_surrogate = code_point >= 0xd800 && code_point < 0xe000;
    if (code_point < min_code_points[continuation_count] || code_point > 0x10ffff || is_surrogate) {
        return WR_INVALID_CODE_POINT;
    }
    *text += continuation_count;
    return code_point;
}

size_t wr_encode_utf8(char bytes[4], uint32_t code_point) {
    static const uint32_t lead_bits[] = {0, 0xc0, 0xe0, 0xf0};
    int continuation_count = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    for (int i = continuation_count; i > 0; i--) {
        bytes[i] = (char)(0x80 | (code_point & 0x3f));
        code_point >>= 6;
    }
    bytes[0] = (char)(lead_bits[continuation_count] | code_point);
    return (size_t)continuation_count + 1;
}

size_t wr_count_code_points(const char *text, size_t length) {
    size_t count = 0;
    for (const char *end = text + length; text < end; count++) {
        wr_decode_utf8(&text, end);
    }
    return count;
}

size_t wr_get_valid_utf8_length(const char *text, size_t length) {
    for (const char *cursor = text; cursor < text + length;) {
        size_t offset = (size_t)(cursor - text);
        uint32_t code_point = wr_decode_utf8(&cursor, text + length);
        if (code_point == 0 || code_point == WR_INVALID_CODE_POINT) {
            return offset;
        }
    }
    return length;
}

bool wr_validate_source(wr_source *source, warren_error *error) {
    static const char byte_order_mark[3] = {'\xef', '\xbb', '\xbf'};
    if (source->length >= sizeof byte_order_mark &&
        memcmp(source->text, byte_order_mark, sizeof byte_order_mark) == 0) {
        source->text += sizeof byte_order_mark;
        source->length -= sizeof byte_order_mark;
    }
    size_t valid_length = wr_get_valid_utf8_length(source->text, source->length);
    if (valid_length < source->length) {
        wr_span span = {source, (uint32_t)valid_length, 1};
        return wr_fail_at(error, WARREN_ERROR_INPUT, span,
                          "this is not UTF-8 text; save it with the encoding UTF-8");
    }
    return true;
}

bool wr_is_equal_ignoring_case(const char *text, size_t length, const char *name) {
    for (size_t i = 0; i < length; i++) {
        if (name[i] == '\0' || wr_to_lower(text[i]) != wr_to_lower(name[i])) {
            return false;
        }
    }
    return name[length] == '\0';
}

size_t wr_get_joined_size(const char *const *texts, size_t count) {
    uint64_t size = count;
    for (size_t i = 0; i < count; i++) {
        size += strlen(texts[i]);
    }
    return size < SIZE_MAX ? (size_t)size : SIZE_MAX;
}

char *wr_join_texts(wr_arena *arena, const char *const *texts, size_t count, size_t size) {
    char *joined = WR_NEW(arena, char, size);
    size_t offset = 0;
    for (size_t i = 0; joined && i < count; i++) {
        bool is_last = i + 1 == count;
        size_t length = is_last ? size - 1 - offset : strlen(texts[i]);
        memcpy(joined + offset, texts[i], length);
        offset += length;
        joined[offset++] = is_last ? '\0' : ' ';
    }
    return joined;
}
