/* The write functions of the formats that serve levels only. */
#ifndef WR_KINDS_LEVEL_OUTPUT_FORMATS_H
#define WR_KINDS_LEVEL_OUTPUT_FORMATS_H

#include "export/writer.h"

/* Each writes the levels in the writer's view and returns false on failure; see wr_write_function.
 */
[[nodiscard]] wr_write_function wr_write_text;     /* One character per tile. */
[[nodiscard]] wr_write_function wr_write_tmj;      /* A Tiled map in JSON. */
[[nodiscard]] wr_write_function wr_write_tmx;      /* A Tiled map in XML. */
[[nodiscard]] wr_write_function wr_write_uvtt;     /* Universal VTT. */
[[nodiscard]] wr_write_function wr_write_foundry;  /* A Foundry VTT scene. */
[[nodiscard]] wr_write_function wr_write_roll20;   /* Universal VTT without the image. */
[[nodiscard]] wr_write_function wr_write_markdown; /* The room key. */

#endif
