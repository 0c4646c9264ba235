/* Writes the room key as Markdown. A level with no numbered rooms, as in the player view, is
 * written as a block of text tiles. */
#include "kinds/level/output/formats.h"

#include "export/markdown.h"
#include "kinds/level/output/labels.h"
#include "kinds/level/output/room_key.h"
#include "kinds/level/storey.h"

/* Writes the section of one room. `prefix` holds the Markdown that starts its heading. */
static void write_room_entry(wr_stream *out, const char *prefix, const wr_room_entry *entry) {
    wr_put_markdown_heading(out, prefix, entry->heading);
    if (entry->note) {
        wr_put_markdown_line(out, "\n", entry->note);
    }
    wr_put_markdown_heading(out, "\n- Size: ", entry->size);
    if (entry->depth) {
        wr_put_markdown_line(out, "- ", entry->depth);
    }
    if (entry->data) {
        wr_put_markdown_line(out, "- ", entry->data);
    }
    if (entry->contents) {
        wr_put_markdown_line(out, "- Holds: ", entry->contents);
    }
    if (entry->props) {
        wr_put_markdown_line(out, "- ", entry->props);
    }
    if (entry->terrain) {
        wr_put_markdown_line(out, "- ", entry->terrain);
    }
    wr_put_text(out, entry->exit_count > 0 ? "- Exits:\n" : "- Exits: none\n");
    for (size_t i = 0; i < entry->exit_count; i++) {
        wr_put_markdown_line(out, "    - ", entry->exits[i]);
    }
}

/* Writes a list of the stairs of `level`, and returns their descriptions by feature, or NULL if
 * allocation fails. */
[[nodiscard]] static const wr_stair_entry *write_stair_list(const wr_writer *writer,
                                                            const wr_level *level) {
    const wr_stair_entry *stairs = wr_describe_stairs(writer->view.map, level, writer->scratch);
    const char *prefix = "\n- ";
    for (size_t i = 0; stairs && i < level->features.count; i++) {
        if (stairs[i].summary) {
            wr_put_markdown_line(writer->out, prefix, stairs[i].summary);
            prefix = "- ";
        }
    }
    return stairs;
}

/* Writes the table of wandering encounters of `level`, if it has one, as a numbered list. */
static void write_wandering_table(wr_stream *out, const wr_level *level) {
    for (size_t i = 0; i < level->wandering.count; i++) {
        if (i == 0) {
            wr_put_text(out, "\nWandering (d");
            wr_put_integer(out, (int64_t)level->wandering.count);
            wr_put_text(out, "):\n\n");
        }
        wr_put_integer(out, (int64_t)i + 1);
        wr_put_markdown_line(out, ". ", level->wandering.items[i]);
    }
}

/* Writes the stairs of `level` and a section for each room. Returns false if allocation fails. */
[[nodiscard]] static bool write_room_key(const wr_writer *writer, const wr_level *level) {
    const wr_stair_entry *stairs = write_stair_list(writer, level);
    write_wandering_table(writer->out, level);
    const wr_room_entry *entries =
        stairs ? wr_describe_rooms(writer->view.map, level, stairs, writer->scratch) : NULL;
    for (size_t i = 0; entries && i < level->rooms.count; i++) {
        write_room_entry(writer->out, writer->view.map->level_count > 1 ? "\n### " : "\n## ",
                         &entries[i]);
    }
    return entries != NULL;
}

/* Writes the level at `index` in the text format, in a code fence. Returns false if allocation
 * fails. */
[[nodiscard]] static bool write_tile_block(const wr_writer *writer, size_t index) {
    wr_writer one_level = *writer;
    one_level.view.first_level = index;
    one_level.view.end_level = index + 1;
    wr_put_text(writer->out, "\n```text\n");
    bool ok = wr_write_text(&one_level);
    wr_put_text(writer->out, "```\n");
    return ok;
}

bool wr_write_markdown(const wr_writer *writer) {
    wr_put_markdown_heading(writer->out, "# ", wr_get_map_title(writer->view.map));
    if (writer->view.map->hook) {
        wr_put_markdown_line(writer->out, "\n", writer->view.map->hook);
    }
    bool ok = true;
    for (size_t i = writer->view.first_level; ok && i < writer->view.end_level; i++) {
        const wr_level *level = &wr_get_levels(writer->view.map)[i];
        if (writer->view.map->level_count > 1) {
            wr_put_text(writer->out, "\n## Level ");
            wr_put_integer(writer->out, (int64_t)i + 1);
            wr_put_markdown_line(writer->out, wr_get_storey_name(level) ? ": " : "",
                                 wr_get_storey_name(level) ? wr_get_storey_name(level) : "");
        }
        bool has_key = level->rooms.count > 0 && level->rooms.items[0].number > 0;
        wr_arena_mark mark = wr_arena_get_mark(writer->scratch);
        bool has_only_stairs = level->rooms.count == 0 && writer->view.map->level_count > 1;
        ok = has_key ? write_room_key(writer, level)
                     : (!has_only_stairs || write_stair_list(writer, level)) &&
                           write_tile_block(writer, i);
        wr_arena_rewind(writer->scratch, mark);
    }
    return ok;
}
