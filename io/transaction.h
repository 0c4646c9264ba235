/* Adds outputs to a warren_transaction, which installs all of its files or none. */
#ifndef WR_IO_TRANSACTION_H
#define WR_IO_TRANSACTION_H

#include <warren/io.h>

/* Streams the content of one file to `sink`. Returns false after setting `*error`. */
typedef bool wr_content_writer(const void *user, warren_sink sink, warren_error *error);

typedef struct wr_output {
    const char *path;
    bool is_tileset;          /* Outputs with this flag may share a path, and are written once. */
    wr_content_writer *write; /* NULL to only reserve the path. */
    const void *user;
} wr_output;

/* Reserves the path of `output` in `transaction`, and writes its content if it has a writer.
 * Returns false after setting `*error` if the path conflicts with another or the write fails. */
[[nodiscard]] bool wr_add_output(warren_transaction *transaction, const wr_output *output,
                                 warren_error *error);

/* Makes the commit of `transaction` fail, since one of its saves is incomplete. */
void wr_mark_failed(warren_transaction *transaction);

/* Makes `transaction`, which only the calling thread uses, block termination signals from its first
 * temporary file until it is freed. A pending signal then fails its writes. */
void wr_defer_signals(warren_transaction *transaction);

#endif
