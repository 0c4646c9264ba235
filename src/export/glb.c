/* Binary glTF 2.0, for scenes, towns and levels.
 *
 * Each mesh of the model is a node with one material. In the binary chunk each has its vertices,
 * its indices and, if it has a pattern, that as a PNG. */
#include "export/formats.h"

#include "base/json_writer.h"
#include "export/stored_png.h"
#include "render/model.h"

/* The constants that glTF takes from OpenGL. */
enum {
    GL_UNSIGNED_INT = 5125,
    GL_FLOAT = 5126,
    GL_NEAREST = 9728,
    GL_NEAREST_MIPMAP_LINEAR = 9986,
    GL_ARRAY_BUFFER = 34962,
    GL_ELEMENT_ARRAY_BUFFER = 34963
};

constexpr size_t FILE_HEADER_SIZE = 12;
constexpr size_t CHUNK_HEADER_SIZE = 8;

/* A mesh, with its indices in the arrays of the JSON chunk and its offset in the binary chunk. */
typedef struct mesh_entry {
    const wr_mesh *mesh;
    size_t index, first_view, first_accessor, texture, offset;
} mesh_entry;

typedef struct glb_file {
    wr_json_writer json;
    mesh_entry *entries;
    mesh_entry end; /* One past the last, which gives the counts. */
} glb_file;

static size_t align_to_4(size_t size) {
    return (size + 3) & ~(size_t)3;
}

/* A vertex in the file is its position, its normal and, if there is a pattern, its texel. */
constexpr size_t NORMAL_OFFSET = sizeof(wr_model_vector);
constexpr size_t TEXEL_OFFSET = 2 * sizeof(wr_model_vector);

/* The buffer views of a mesh, in file order. */
enum { VERTEX_VIEW, INDEX_VIEW, IMAGE_VIEW };

static size_t get_vertex_size(const wr_mesh *mesh) {
    return TEXEL_OFFSET + (mesh->pattern ? sizeof(wr_model_texel) : 0);
}

static size_t count_indices(const wr_mesh *mesh) {
    return 3 * (mesh->vertices.count - 2 * mesh->fans.count);
}

/* Returns the size in bytes of one of the buffer views of `mesh`. */
static size_t get_view_size(const wr_mesh *mesh, size_t view) {
    if (view == IMAGE_VIEW) {
        return mesh->pattern ? wr_get_stored_png_size(mesh->pattern) : 0;
    }
    return view == INDEX_VIEW ? count_indices(mesh) * sizeof(uint32_t)
                              : mesh->vertices.count * get_vertex_size(mesh);
}

/* Fills in `file` with an entry for each mesh of `model` that has vertices, since glTF forbids
 * empty ones. Returns false if allocation fails. */
[[nodiscard]] static bool list_meshes(glb_file *file, const wr_model *model) {
    file->entries = WR_NEW(model->arena, mesh_entry, model->mesh_count);
    mesh_entry *next = &file->end;
    for (size_t i = 0; file->entries && i < model->mesh_count; i++) {
        const wr_mesh *mesh = next->mesh = &model->meshes[i];
        if (mesh->vertices.count > 0) {
            size_t has_pattern = mesh->pattern != NULL;
            file->entries[next->index] = *next;
            next->index++;
            next->first_view += 2 + has_pattern;
            next->first_accessor += 3 + has_pattern;
            next->texture += has_pattern;
            next->offset += get_view_size(mesh, VERTEX_VIEW) + get_view_size(mesh, INDEX_VIEW) +
                            align_to_4(get_view_size(mesh, IMAGE_VIEW));
        }
    }
    return file->entries != NULL;
}

static void put_size(wr_json_writer *json, const char *key, size_t size) {
    wr_json_write_integer(json, key, (int64_t)size);
}

/* Writes the member "name" of `mesh`, followed by its number if it has one. */
static void put_name(wr_json_writer *json, const wr_mesh *mesh) {
    wr_json_begin_value(json, "name");
    wr_put_char(json->out, '"');
    wr_put_text(json->out, mesh->name);
    if (mesh->number) {
        wr_put_char(json->out, ' ');
        wr_put_integer(json->out, (int64_t)mesh->number);
    }
    wr_put_char(json->out, '"');
}

static void put_node_index(wr_json_writer *json, const mesh_entry *entry) {
    put_size(json, NULL, entry->index);
}

static void put_node(wr_json_writer *json, const mesh_entry *entry) {
    wr_json_open_object(json, NULL);
    put_name(json, entry->mesh);
    put_size(json, "mesh", entry->index);
    wr_json_close_object(json);
}

static void put_mesh(wr_json_writer *json, const mesh_entry *entry) {
    wr_json_open_object(json, NULL);
    put_name(json, entry->mesh);
    wr_json_open_array(json, "primitives");
    wr_json_open_object(json, NULL);
    put_size(json, "material", entry->index);
    put_size(json, "indices", entry->first_accessor);
    wr_json_open_object(json, "attributes");
    put_size(json, "POSITION", entry->first_accessor + 1);
    put_size(json, "NORMAL", entry->first_accessor + 2);
    if (entry->mesh->pattern) {
        put_size(json, "TEXCOORD_0", entry->first_accessor + 3);
    }
    wr_json_close_object(json);
    wr_json_close_object(json);
    wr_json_close_array(json);
    wr_json_close_object(json);
}

/* Converts an 8-bit sRGB `channel` to linear light. The power of 2.4 is a square times the fifth
 * root of that square, by Newton's method, since libm's pow is not reproducible. */
static double srgb_to_linear(uint32_t channel) {
    double value = channel / 255.0;
    if (value <= 0.04045) {
        return value / 12.92;
    }
    double base = (value + 0.055) / 1.055;
    double root = 1;
    for (int i = 0; i < 16; i++) {
        root = (4 * root + base * base / (root * root * root * root)) / 5;
    }
    return base * base * root;
}

static void put_material(wr_json_writer *json, const mesh_entry *entry) {
    const wr_mesh *mesh = entry->mesh;
    wr_json_open_object(json, NULL);
    put_name(json, mesh);
    wr_json_open_object(json, "pbrMetallicRoughness");
    if (mesh->pattern) {
        wr_json_open_object(json, "baseColorTexture");
        put_size(json, "index", entry->texture);
        wr_json_close_object(json);
    } else {
        wr_json_open_array(json, "baseColorFactor");
        for (int shift = 24; shift > 0; shift -= 8) {
            wr_json_write_decimal(json, NULL, srgb_to_linear(mesh->color >> shift & 0xff), 5);
        }
        wr_json_write_integer(json, NULL, 1);
        wr_json_close_array(json);
    }
    wr_json_write_integer(json, "metallicFactor", 0);
    wr_json_close_object(json);
    if (mesh->pattern && !mesh->pattern->is_opaque) {
        wr_json_write_text(json, "alphaMode", "MASK");
    }
    wr_json_write_boolean(json, "doubleSided", mesh->is_two_sided);
    wr_json_close_object(json);
}

/* Opens an accessor object for `count` values of `type` at `offset` in buffer view `view`. */
static void open_accessor(wr_json_writer *json, size_t view, size_t offset, size_t count,
                          const char *type) {
    wr_json_open_object(json, NULL);
    put_size(json, "bufferView", view);
    put_size(json, "byteOffset", offset);
    put_size(json, "count", count);
    wr_json_write_text(json, "type", type);
    wr_json_write_integer(json, "componentType",
                          strcmp(type, "SCALAR") ? GL_FLOAT : GL_UNSIGNED_INT);
}

/* Writes the member `key`: the maximum coordinates of `mesh` if `sign` is 1, or the minimum if
 * it is -1. */
static void put_position_bound(wr_json_writer *json, const char *key, const wr_mesh *mesh,
                               float sign) {
    wr_json_open_array(json, key);
    for (size_t axis = 0; axis < 3; axis++) {
        float extreme = -INFINITY;
        for (size_t i = 0; i < mesh->vertices.count; i++) {
            float value = sign * mesh->vertices.items[i].along[axis];
            extreme = WR_MAX(extreme, value);
        }
        wr_json_write_double(json, NULL, sign * extreme);
    }
    wr_json_close_array(json);
}

/* Writes the accessors of a mesh: indices, positions, normals and, if it has a pattern, texels. */
static void put_accessors(wr_json_writer *json, const mesh_entry *entry) {
    const wr_mesh *mesh = entry->mesh;
    size_t view = entry->first_view;
    size_t count = mesh->vertices.count;
    open_accessor(json, view + INDEX_VIEW, 0, count_indices(mesh), "SCALAR");
    wr_json_close_object(json);
    open_accessor(json, view, 0, count, "VEC3");
    put_position_bound(json, "min", mesh, -1);
    put_position_bound(json, "max", mesh, 1);
    wr_json_close_object(json);
    open_accessor(json, view, NORMAL_OFFSET, count, "VEC3");
    wr_json_close_object(json);
    if (mesh->pattern) {
        open_accessor(json, view, TEXEL_OFFSET, count, "VEC2");
        wr_json_close_object(json);
    }
}

static void put_views(wr_json_writer *json, const mesh_entry *entry) {
    size_t offset = entry->offset;
    for (size_t view = 0; view < (entry->mesh->pattern ? 3U : 2U); view++) {
        wr_json_open_object(json, NULL);
        wr_json_write_integer(json, "buffer", 0);
        put_size(json, "byteOffset", offset);
        put_size(json, "byteLength", get_view_size(entry->mesh, view));
        if (view == VERTEX_VIEW) {
            put_size(json, "byteStride", get_vertex_size(entry->mesh));
        }
        if (view != IMAGE_VIEW) {
            wr_json_write_integer(json, "target",
                                  view == INDEX_VIEW ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER);
        }
        wr_json_close_object(json);
        offset += get_view_size(entry->mesh, view);
    }
}

static void put_texture(wr_json_writer *json, const mesh_entry *entry) {
    if (entry->mesh->pattern) {
        wr_json_open_object(json, NULL);
        wr_json_write_integer(json, "sampler", 0);
        put_size(json, "source", entry->texture);
        wr_json_close_object(json);
    }
}

static void put_image(wr_json_writer *json, const mesh_entry *entry) {
    if (entry->mesh->pattern) {
        wr_json_open_object(json, NULL);
        wr_json_write_text(json, "mimeType", "image/png");
        put_size(json, "bufferView", entry->first_view + IMAGE_VIEW);
        wr_json_close_object(json);
    }
}

/* Writes the array `key`, calling `put` for each mesh of `file`. */
static void put_entry_array(glb_file *file, const char *key,
                            void (*put)(wr_json_writer *, const mesh_entry *)) {
    wr_json_open_array(&file->json, key);
    for (size_t i = 0; i < file->end.index; i++) {
        put(&file->json, &file->entries[i]);
    }
    wr_json_close_array(&file->json);
}

/* Opens the array `key` and its only object. */
static void open_single_object_array(wr_json_writer *json, const char *key) {
    wr_json_open_array(json, key);
    wr_json_open_object(json, NULL);
}

static void close_single_object_array(wr_json_writer *json) {
    wr_json_close_object(json);
    wr_json_close_array(json);
}

/* Writes the JSON document of `file`, without the chunk's header or padding. */
static void put_json_chunk(glb_file *file, wr_stream *out) {
    wr_json_writer *json = &file->json;
    *json = (wr_json_writer){.out = out};
    wr_json_open_object(json, NULL);
    wr_json_open_object(json, "asset");
    wr_json_write_text(json, "version", "2.0");
    wr_json_write_text(json, "generator", "Warren " WARREN_VERSION);
    wr_json_close_object(json);
    if (file->end.index > 0) {
        wr_json_write_integer(json, "scene", 0);
        open_single_object_array(json, "scenes");
        put_entry_array(file, "nodes", put_node_index);
        close_single_object_array(json);
        put_entry_array(file, "nodes", put_node);
        put_entry_array(file, "meshes", put_mesh);
        put_entry_array(file, "materials", put_material);
        put_entry_array(file, "accessors", put_accessors);
        put_entry_array(file, "bufferViews", put_views);
        open_single_object_array(json, "buffers");
        put_size(json, "byteLength", file->end.offset);
        close_single_object_array(json);
    }
    if (file->end.texture > 0) {
        put_entry_array(file, "textures", put_texture);
        put_entry_array(file, "images", put_image);
        open_single_object_array(json, "samplers");
        wr_json_write_integer(json, "magFilter", GL_NEAREST);
        wr_json_write_integer(json, "minFilter", GL_NEAREST_MIPMAP_LINEAR);
        close_single_object_array(json);
    }
    wr_json_close_object(json);
}

/* Writes `size` bytes of 32-bit floats or integers in little-endian order. */
static inline void put_le32_values(wr_stream *out, const void *words, size_t size) {
    char *destination = wr_stream_reserve(out, size);
    for (size_t offset = 0; offset < size; offset += 4) {
        uint32_t word = 0;
        memcpy(&word, (const char *)words + offset, 4);
        const uint8_t bytes[] = {(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16),
                                 (uint8_t)(word >> 24)};
        memcpy(destination + offset, bytes, 4);
    }
    wr_stream_commit(out, destination + size);
}

static void put_le32(wr_stream *out, size_t value) {
    uint32_t word = (uint32_t)value;
    put_le32_values(out, &word, sizeof word);
}

static void put_vertices(wr_stream *out, const wr_mesh *mesh) {
    size_t vertex = 0;
    for (size_t i = 0; i < mesh->fans.count; i++) {
        const wr_model_fan *fan = &mesh->fans.items[i];
        for (size_t end = vertex + fan->vertex_count; vertex < end; vertex++) {
            put_le32_values(out, &mesh->vertices.items[vertex], sizeof(wr_model_vector));
            put_le32_values(out, &fan->normal, sizeof fan->normal);
            if (mesh->pattern) {
                put_le32_values(out, &mesh->texels.items[vertex], sizeof(wr_model_texel));
            }
        }
    }
}

static void put_indices(wr_stream *out, const wr_mesh *mesh) {
    uint32_t first = 0;
    for (size_t i = 0; i < mesh->fans.count; i++) {
        uint32_t end = first + mesh->fans.items[i].vertex_count;
        for (uint32_t last = first + 2; last < end; last++) {
            const uint32_t triangle[] = {first, last - 1, last};
            put_le32_values(out, triangle, sizeof triangle);
        }
        first = end;
    }
}

/* Writes the binary chunk of `file`, including its header. */
static void put_binary_chunk(const glb_file *file, wr_stream *out) {
    put_le32(out, file->end.offset);
    wr_put_bytes(out, "BIN", 4);
    for (size_t i = 0; i < file->end.index; i++) {
        const wr_mesh *mesh = file->entries[i].mesh;
        put_vertices(out, mesh);
        put_indices(out, mesh);
        if (mesh->pattern) {
            wr_write_stored_png(out, mesh->pattern);
            wr_put_bytes(out, "\0\0\0",
                         align_to_4(get_view_size(mesh, IMAGE_VIEW)) -
                             get_view_size(mesh, IMAGE_VIEW));
        }
    }
}

/* A sink callback that only adds `size` to the total at `user`. */
static bool count_bytes(void *user, const void *, size_t size) {

    *(size_t *)user += size;
    return true;
}

bool wr_write_glb(const wr_writer *writer) {
    wr_model model = {writer->scratch, writer->error};
    wr_stream *counter = WR_NEW(writer->scratch, wr_stream, 1);
    glb_file file = {0};
    if (!counter || !writer->view.map->ops->build_mesh(&model, &writer->view) ||
        !list_meshes(&file, &model)) {
        return false;
    }
    /* The header gives the document's length, so that is written twice. */
    size_t length = 0;
    wr_stream_init(counter, (warren_sink){count_bytes, &length});
    put_json_chunk(&file, counter);
    wr_stream_flush(counter);

    wr_stream *out = writer->out;
    size_t binary_size = file.end.index ? CHUNK_HEADER_SIZE + file.end.offset : 0;
    wr_put_text(out, "glTF");
    put_le32(out, 2);
    put_le32(out, FILE_HEADER_SIZE + CHUNK_HEADER_SIZE + align_to_4(length) + binary_size);
    put_le32(out, align_to_4(length));
    wr_put_text(out, "JSON");
    put_json_chunk(&file, out);
    wr_put_bytes(out, "   ", align_to_4(length) - length);
    if (binary_size) {
        put_binary_chunk(&file, out);
    }
    return true;
}
