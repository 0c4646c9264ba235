/* Loads a Tiled tileset from a file. Expat parses XML into values, which the core interprets. */
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include <expat.h>

#include <warren/io.h>

#include "error.h"
#include "read.h"

/* The start handler: opens an object for the element `name`, with its attributes as text. */
static void open_element(void *parser, const XML_Char *name, const XML_Char **attributes) {
    warren_data *data = XML_GetUserData((XML_Parser)parser);
    warren_data_set_line(data, (uint32_t)XML_GetCurrentLineNumber(parser));
    warren_data_open_object(data, name);
    for (; *attributes; attributes += 2) {
        warren_data_add_text(data, attributes[0], attributes[1], strlen(attributes[1]));
    }
}

static void close_element(void *parser, const XML_Char *) {
    warren_data_close(XML_GetUserData((XML_Parser)parser));
}

/* Feeds `stream`, the file `path`, to `parser`. Fails if it is unreadable or not well-formed. */
[[nodiscard]] static bool parse_stream(XML_Parser parser, FILE *stream, const char *path,
                                       warren_error *error) {
    do {
        char buffer[BUFSIZ];
        size_t size = fread(buffer, 1, sizeof buffer, stream);
        if (ferror(stream)) {
            return wr_io_fail_to_read(error, path, errno);
        }
        if (XML_Parse(parser, buffer, (int)size, feof(stream)) != XML_STATUS_OK) {
            wr_io_fail(error, WARREN_ERROR_INPUT, path, "cannot parse the tileset as XML: %s",
                       XML_ErrorString(XML_GetErrorCode(parser)));
            error->line = (uint32_t)XML_GetCurrentLineNumber(parser);
            error->column = (uint32_t)XML_GetCurrentColumnNumber(parser) + 1;
            return false;
        }
    } while (!feof(stream));
    return true;
}

/* Parses the XML file `path` into `data`. */
[[nodiscard]] static bool load_xml(const char *path, warren_data *data, warren_error *error) {
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        return wr_io_fail_to_read(error, path, errno);
    }
    XML_Parser parser = XML_ParserCreate(NULL);
    if (parser) {
        XML_SetUserData(parser, data);
        XML_UseParserAsHandlerArg(parser);
        XML_SetElementHandler(parser, open_element, close_element);
    }
    bool ok = parser ? parse_stream(parser, stream, path, error) : wr_io_out_of_memory(error);
    XML_ParserFree(parser);
    fclose(stream);
    return ok;
}

static bool has_json_extension(const char *path) {
    const char *extension = path + warren_path_stem_length(path);
    return strcasecmp(extension, ".tsj") == 0 || strcasecmp(extension, ".json") == 0;
}

warren_tileset *warren_io_open_tileset(const char *path, warren_error *error) {
    warren_error fallback_error;
    error = error ? error : &fallback_error;
    warren_data *data = warren_data_create(path, NULL);
    if (!data) {
        wr_io_out_of_memory(error);
        return NULL;
    }
    warren_loader loader = warren_io_loader(NULL);
    warren_file_request request = {WARREN_FILE_JSON, path, .from_caller = true};
    bool ok = has_json_extension(path) ? loader.load(loader.user, &request, data, error)
                                       : load_xml(path, data, error);
    warren_tileset *tileset = ok ? warren_tileset_open(data, NULL, error) : NULL;
    warren_data_free(data);
    return tileset;
}
