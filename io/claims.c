#include "claims.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "error.h"

/* Orders two wr_claim values by what they claim. */
static int compare_claims(const void *left, const void *right) {
    const wr_claim *a = left;
    const wr_claim *b = right;
    if (a->device != b->device) {
        return a->device < b->device ? -1 : 1;
    }
    if (a->inode != b->inode) {
        return a->inode < b->inode ? -1 : 1;
    }
    return strcmp(a->entry_name, b->entry_name);
}

/* Returns a copy of `claim` that owns its strings in the same allocation, or NULL. */
[[nodiscard]] static wr_claim *copy_claim(const wr_claim *claim) {
    size_t name_size = strlen(claim->entry_name) + 1;
    size_t path_size = strlen(claim->path) + 1;
    wr_claim *copy = malloc(sizeof *copy + name_size + path_size);
    if (copy) {
        char *strings = (char *)(copy + 1);
        *copy = *claim;
        copy->entry_name = memcpy(strings, claim->entry_name, name_size);
        copy->path = memcpy(strings + name_size, claim->path, path_size);
    }
    return copy;
}

/* Returns `path`, or the name of the standard stream that "-" means in `role`. */
static const char *get_display_path(const char *path, wr_claim_role role) {
    if (strcmp(path, "-") != 0) {
        return path;
    }
    return role == WR_CLAIM_INPUT ? "<stdin>" : "<stdout>";
}

bool wr_fail_conflict(const wr_claim *claim, wr_claim_role role, const char *path,
                      warren_error *error) {
    const char *first = get_display_path(claim->path, claim->role);
    const char *second = get_display_path(path, role);
    if (claim->role == WR_CLAIM_INPUT || role == WR_CLAIM_INPUT) {
        bool is_first_input = claim->role == WR_CLAIM_INPUT;
        return wr_io_fail(error, WARREN_ERROR_USAGE, "",
                          "the output '%s' would replace the input '%s'; write to another file",
                          is_first_input ? second : first, is_first_input ? first : second);
    }
    if (strcmp(first, second) != 0) {
        return wr_io_fail(error, WARREN_ERROR_USAGE, "",
                          "the outputs '%s' and '%s' are the same file; rename one", first, second);
    }
    bool has_tileset = claim->role == WR_CLAIM_TILESET || role == WR_CLAIM_TILESET;
    return wr_io_fail(error, WARREN_ERROR_USAGE, "", "two outputs would be written to '%s'; %s",
                      first,
                      has_tileset ? "one is the tileset of a Tiled map, so rename the other"
                                  : "give each a distinct path, with a separator between any "
                                    "{seed} and {level}");
}

wr_claim *wr_add_claim(wr_claims *claims, const struct stat *status, const char *entry_name,
                       wr_claim_role role, const char *path, warren_error *error) {
    const wr_claim key = {status->st_dev, status->st_ino, entry_name, role, path};
    wr_claim *const *node = (wr_claim *const *)tfind(&key, &claims->root, compare_claims);
    if (node) {
        return (*node)->role == role || wr_fail_conflict(*node, role, path, error) ? *node : NULL;
    }
    wr_claim *claim = copy_claim(&key);
    if (!claim || !tsearch(claim, &claims->root, compare_claims)) {
        free(claim);
        wr_io_out_of_memory(error);
        return NULL;
    }
    return claim;
}

void wr_free_claims(wr_claims *claims) {
    while (claims->root) {
        wr_claim *claim = *(wr_claim **)claims->root;
        tdelete(claim, &claims->root, compare_claims);
        free(claim);
    }
}
