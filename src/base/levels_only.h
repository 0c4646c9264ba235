/* The reduced build of the core, for games that download it. With WR_LEVELS_ONLY defined, the core
 * generates levels, mazes and worlds, and writes them only as text. The tables then have no
 * reference to the other kinds, formats and recipes, so the linker discards those.
 *
 * The macro's value is a string that tells the user where the omitted features are. */
#ifndef WR_BASE_LEVELS_ONLY_H
#define WR_BASE_LEVELS_ONLY_H

/* WR_IF_FULL(callback) is NULL in the reduced build, and otherwise `callback`. WR_OMISSION_HINT
 * ends the error for an unknown name, which may be that of an omitted feature. */
#ifdef WR_LEVELS_ONLY
#define WR_IF_FULL(callback) (false ? (callback) : nullptr)
#define WR_OMISSION_HINT " (" WR_LEVELS_ONLY ")"
#else
#define WR_IF_FULL(callback) callback
#define WR_OMISSION_HINT ""
#endif

#endif
