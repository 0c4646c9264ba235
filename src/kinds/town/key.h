/* The key of a town: an entry for each point of interest. */
#ifndef WR_KINDS_TOWN_KEY_H
#define WR_KINDS_TOWN_KEY_H

#include "export/writer.h"
#include "render/key.h"

/* Appends the entries of the town `map` to `key`, with their text in `arena`. Returns false if out
 * of memory. */
[[nodiscard]] bool wr_describe_town_key(const warren_map *map, wr_arena *arena, wr_key *key);

/* Writes the town of `writer` as Markdown: its name, its hook and its key. Returns false if out of
 * memory. */
[[nodiscard]] bool wr_write_town_markdown(const wr_writer *writer);

#endif
