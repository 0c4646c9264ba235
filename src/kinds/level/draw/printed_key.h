/* The entries of a level's key on paper. */
#ifndef WR_KINDS_LEVEL_DRAW_PRINTED_KEY_H
#define WR_KINDS_LEVEL_DRAW_PRINTED_KEY_H

#include "render/drawable.h"

/* The `describe_key` callback of a level's drawable. It appends nothing if no room has a number. */
[[nodiscard]] bool wr_describe_printed_key(const wr_drawable *drawable, wr_key *key);

#endif
