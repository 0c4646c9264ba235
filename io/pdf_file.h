/* The structure of a PDF file: numbered objects, and the table of their offsets. */
#ifndef WR_IO_PDF_FILE_H
#define WR_IO_PDF_FILE_H

#include "byte_buffer.h"

/* A failure is sticky and later objects are dropped, so a caller checks once. */
typedef struct wr_pdf_file {
    warren_sink sink;
    size_t size;
    wr_byte_buffer offsets; /* An array of size_t, by object number less one. */
    wr_byte_buffer body;    /* The text of the next object. Callers append to it. */
    bool has_sink_failed, is_out_of_memory;
} wr_pdf_file;

/* Writes the header to `sink`. wr_free_pdf_file must free `*file`. */
void wr_begin_pdf_file(wr_pdf_file *file, warren_sink sink);

/* Returns the number of a new object, which must be written before the file ends. */
size_t wr_reserve_pdf_object(wr_pdf_file *file);

/* Writes `file->body` as the dictionary entries of the object `number`, and clears it. */
void wr_write_pdf_dictionary(wr_pdf_file *file, size_t number);

/* Writes `file->body` as the dictionary entries of a new stream object, and clears it. `compressed`
 * is the zlib stream of its data. Returns the object's number. */
size_t wr_write_pdf_stream(wr_pdf_file *file, const wr_byte_buffer *compressed);

/* As wr_write_pdf_stream, but compresses `data`, and frees it. */
size_t wr_compress_pdf_stream(wr_pdf_file *file, wr_byte_buffer *data);

/* Writes the table of objects and the trailer, which names the objects `catalog` and `info`. */
void wr_end_pdf_file(wr_pdf_file *file, size_t catalog, size_t info);

/* Fails if a write or an allocation of `file` has failed. */
[[nodiscard]] bool wr_check_pdf_file(const wr_pdf_file *file, warren_error *error);

/* Frees the memory of `file`. */
void wr_free_pdf_file(wr_pdf_file *file);

#endif
