/* Assertions on internal invariants. They never validate input: bad input is a reported error. */
#ifndef WR_BASE_ASSERT_H
#define WR_BASE_ASSERT_H

/* Traps if `condition` is false in a checked build. Other builds compile `condition` but do not
 * evaluate it, so it must have no side effects. */
#ifdef WR_CHECKED
#define WR_ASSERT(condition) ((condition) ? (void)0 : __builtin_trap())
#else
#define WR_ASSERT(condition) ((void)_Generic(!(condition), int: 0))
#endif

#endif
