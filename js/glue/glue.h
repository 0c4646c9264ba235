/* Declarations shared by the WebAssembly glue, which uses only the public headers.
 *
 * JavaScript never reads a C struct, so it needs no field offsets. Arguments are numbers and
 * strings. A result is a number, bytes written to js_sink, or a value built through value.h.
 * A function that fails returns false or NULL and sets js_error.
 * js/src/exports.ts declares the same functions for TypeScript.
 */
#ifndef WARREN_JS_GLUE_H
#define WARREN_JS_GLUE_H

#include <warren/warren.h>

/* Declares the function `name` as a WebAssembly export, and begins its definition. */
#define EXPORT(type, name, ...)                                                                    \
    [[clang::export_name(#name)]] type name(__VA_ARGS__);                                          \
    type name(__VA_ARGS__)

/* Marks the next function declaration as the WebAssembly import `module`.`name`. */
#define IMPORT(module, name) [[clang::import_module(#module), clang::import_name(#name)]]

/* The error of the last call that failed. An instance is single-threaded. */
extern warren_error js_error;

/* Sets js_error to WARREN_ERROR_MEMORY. */
void js_report_out_of_memory(void);

/* Adds the members of a `Diagnostic` for `diagnostic` to the open object. */
void js_add_diagnostic(const warren_error *diagnostic);

/* Loads files through the host's loadFile callback. */
extern const warren_loader js_loader;

/* Counts the allocated bytes, from which JavaScript decides when to evict cached maps. */
extern const warren_allocator js_allocator;

/* Passes output to the host's writeBytes callback. */
extern const warren_sink js_sink;

/* Adds `property`, or null, as the member `key`. */
void js_add_property(const char *key, const warren_property *property);

#endif
