#include "kinds/level/draw/printed_key.h"

#include "base/number.h"
#include "kinds/level/output/room_key.h"

typedef struct key_builder {
    wr_arena *arena;
    wr_key *key;
    WR_ARRAY(char) text; /* The paragraph under construction. */
    bool failed;
} key_builder;

/* Appends the first `length` bytes of `text` to the paragraph. Sets `builder->failed` if allocation
 * fails. */
static void append_bytes(key_builder *builder, const char *text, size_t length) {
    builder->failed |=
        !WR_RESERVE(builder->arena, &builder->text, builder->text.count + length + 1);
    if (!builder->failed) {
        memcpy(builder->text.items + builder->text.count, text, length);
        builder->text.count += length;
    }
}

static void append_number(key_builder *builder, size_t number) {
    wr_number_buffer buffer = wr_format_number((double)number);
    append_bytes(builder, buffer.text, strlen(buffer.text));
}

/* Appends `text`, unless it is NULL, as a sentence with a capital and a full stop. */
static void append_sentence(key_builder *builder, const char *text) {
    if (text && *text) {
        char initial = (char)(*text >= 'a' && *text <= 'z' ? *text - 'a' + 'A' : *text);
        append_bytes(builder, " ", builder->text.count > 0);
        append_bytes(builder, &initial, 1);
        append_bytes(builder, text + 1, strlen(text + 1));
        append_bytes(builder, ".", 1);
    }
}

/* Returns a copy of the paragraph, or NULL if it is empty, and starts a new one. */
static const char *take_paragraph(key_builder *builder) {
    size_t length = builder->text.count;
    builder->text.count = 0;
    const char *text =
        length > 0 ? wr_copy_text(builder->arena, builder->text.items, length) : NULL;
    builder->failed |= length > 0 && !text;
    return text;
}

static void append_entry(key_builder *builder, wr_key_entry entry) {
    builder->failed |= !WR_PUSH(builder->arena, builder->key, entry);
}

/* Appends the entry of `room`. Its short details omit what the map shows. */
static void append_room(key_builder *builder, const wr_room_entry *room) {
    wr_key_entry entry = {.heading = room->heading, .text = room->note};
    const char *cell_size = strstr(room->size, " (");
    append_bytes(builder, room->size,
                 cell_size ? (size_t)(cell_size - room->size) : strlen(room->size));
    entry.aside = take_paragraph(builder);
    append_sentence(builder, room->contents);
    append_sentence(builder, room->data);
    append_sentence(builder, room->closed_exits);
    entry.details = take_paragraph(builder);
    append_sentence(builder, room->contents);
    append_sentence(builder, room->data);
    for (size_t i = 0; i < room->exit_count; i++) {
        append_sentence(builder, room->exits[i]);
    }
    append_sentence(builder, room->props);
    append_sentence(builder, room->terrain);
    append_sentence(builder, room->depth);
    entry.full_details = take_paragraph(builder);
    append_entry(builder, entry);
}

/* Appends the table of wandering encounters of `level`, if it has one. */
static void append_wandering_table(key_builder *builder, const wr_level *level) {
    if (level->wandering.count > 0) {
        append_bytes(builder, "Wandering (d", strlen("Wandering (d"));
        append_number(builder, level->wandering.count);
        append_bytes(builder, ")", 1);
        append_entry(builder, (wr_key_entry){.heading = take_paragraph(builder)});
    }
    for (size_t i = 0; i < level->wandering.count; i++) {
        append_number(builder, i + 1);
        append_entry(builder, (wr_key_entry){.label = take_paragraph(builder),
                                             .text = level->wandering.items[i]});
    }
}

bool wr_describe_printed_key(const wr_drawable *drawable, wr_key *key) {
    const wr_level *level = &wr_get_levels(drawable->map)[drawable->index];
    if (level->rooms.count == 0 || level->rooms.items[0].number == 0) {
        return true;
    }
    key_builder builder = {drawable->arena, key};
    const wr_stair_entry *stairs = wr_describe_stairs(drawable->map, level, drawable->arena);
    const wr_room_entry *rooms =
        stairs ? wr_describe_rooms(drawable->map, level, stairs, drawable->arena) : NULL;
    if (!rooms) {
        return false;
    }
    for (size_t i = 0; i < level->features.count; i++) {
        append_sentence(&builder, stairs[i].summary);
    }
    append_entry(&builder, (wr_key_entry){.full_details = take_paragraph(&builder)});
    for (size_t i = 0; i < level->rooms.count && !builder.failed; i++) {
        append_room(&builder, &rooms[i]);
    }
    append_wandering_table(&builder, level);
    return !builder.failed;
}
