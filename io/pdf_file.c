#include "pdf_file.h"

#include <stdio.h>
#include <string.h>

#include "deflate.h"
#include "error.h"

/* An entry of the table of objects has ten digits for an offset. */
constexpr uint64_t MAX_OFFSET = 9'999'999'999;

static void write_bytes(wr_pdf_file *file, const char *bytes, size_t size) {
    if (size > 0 && !file->has_sink_failed && !file->is_out_of_memory) {
        file->has_sink_failed = !file->sink.write(file->sink.user, bytes, size);
        file->size += size;
    }
}

static void write_text(wr_pdf_file *file, const char *text) {
    write_bytes(file, text, strlen(text));
}

static void write_buffer(wr_pdf_file *file, const wr_byte_buffer *buffer) {
    file->is_out_of_memory |= buffer->is_out_of_memory;
    write_bytes(file, buffer->data.bytes, buffer->data.size);
}

/* Writes `file->body`, and clears it. */
static void flush_body(wr_pdf_file *file) {
    write_buffer(file, &file->body);
    file->body.data.size = 0;
}

void wr_begin_pdf_file(wr_pdf_file *file, warren_sink sink) {
    *file = (wr_pdf_file){sink};
    write_text(file, "%PDF-1.5\n%\xe2\xe3\xcf\xd3\n"); /* The comment marks the file as binary. */
}

size_t wr_reserve_pdf_object(wr_pdf_file *file) {
    wr_append_bytes(&file->offsets, &(size_t){0}, sizeof(size_t));
    file->is_out_of_memory |= file->offsets.is_out_of_memory;
    return WR_ITEM_COUNT(file->offsets, size_t);
}

/* Records the offset of the object `number`, and writes it up to the end of its dictionary. */
static void begin_object(wr_pdf_file *file, size_t number) {
    if (!file->is_out_of_memory) {
        WR_ITEMS(file->offsets, size_t)[number - 1] = file->size;
    }
    char header[40];
    snprintf(header, sizeof header, "%zu 0 obj\n<<", number);
    write_text(file, header);
    flush_body(file);
}

void wr_write_pdf_dictionary(wr_pdf_file *file, size_t number) {
    wr_append_text(&file->body, ">>\nendobj\n");
    begin_object(file, number);
}

size_t wr_write_pdf_stream(wr_pdf_file *file, const wr_byte_buffer *compressed) {
    size_t number = wr_reserve_pdf_object(file);
    wr_append_format(&file->body, "/Filter/FlateDecode/Length %zu>>\nstream\n",
                     compressed->data.size);
    begin_object(file, number);
    write_buffer(file, compressed);
    write_text(file, "\nendstream\nendobj\n");
    return number;
}

size_t wr_compress_pdf_stream(wr_pdf_file *file, wr_byte_buffer *data) {
    wr_compress_buffer(data);
    size_t number = wr_write_pdf_stream(file, data);
    wr_free_byte_buffer(data);
    return number;
}

void wr_end_pdf_file(wr_pdf_file *file, size_t catalog, size_t info) {
    size_t count = WR_ITEM_COUNT(file->offsets, size_t);
    wr_append_format(&file->body, "xref\n0 %zu\n0000000000 65535 f \n", count + 1);
    for (size_t i = 0; i < count; i++) {
        wr_append_format(&file->body, "%010zu 00000 n \n", WR_ITEMS(file->offsets, size_t)[i]);
    }
    wr_append_format(&file->body,
                     "trailer\n<</Size %zu/Root %zu 0 R/Info %zu 0 R>>\nstartxref\n%zu\n%%%%EOF\n",
                     count + 1, catalog, info, file->size);
    flush_body(file);
}

bool wr_check_pdf_file(const wr_pdf_file *file, warren_error *error) {
    if (file->is_out_of_memory) {
        return wr_io_out_of_memory(error);
    }
    if (file->size > MAX_OFFSET) {
        return wr_io_fail(error, WARREN_ERROR_LIMIT, "", "a PDF must be smaller than 10 GB");
    }
    return !file->has_sink_failed ||
           wr_io_fail(error, WARREN_ERROR_OUTPUT, "", "the PDF could not be written");
}

void wr_free_pdf_file(wr_pdf_file *file) {
    wr_free_byte_buffer(&file->offsets);
    wr_free_byte_buffer(&file->body);
}
