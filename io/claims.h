/* The files and directory entries that a transaction uses. They are identified by device and inode,
 * so that no spelling of a path, link or redirection can hide a conflict. */
#ifndef WR_IO_CLAIMS_H
#define WR_IO_CLAIMS_H

#include <sys/stat.h>

#include <warren/base.h>

/* Claims on one file or entry are compatible only if they have the same role. */
typedef enum wr_claim_role {
    WR_CLAIM_INPUT,    /* A file that is read. */
    WR_CLAIM_REPLACED, /* An existing file that an output replaces. */
    WR_CLAIM_STREAM,   /* A stream, or the file that it is redirected to. */
    WR_CLAIM_ENTRY,    /* The directory entry of an output. */
    WR_CLAIM_TILESET   /* The directory entry of the tileset, whose content never varies. */
} wr_claim_role;

typedef struct wr_claim {
    dev_t device;
    ino_t inode;
    const char *entry_name; /* The name in that directory, or "" for the file itself. */
    wr_claim_role role;
    const char *path;             /* The first claimant's, for error messages. */
    struct wr_pending_file *file; /* NULL until the transaction sets it. */
} wr_claim;

/* A set of claims. It is empty when zero-initialized. */
typedef struct wr_claims {
    void *root; /* For tsearch. */
} wr_claims;

/* Returns the claim on the file with `status`, or on `entry_name` in that directory. If there is
 * none, it is added with `role` and a copy of `path`. Returns NULL after setting `*error` if the
 * existing claim has another role, or if out of memory. */
[[nodiscard]] wr_claim *wr_add_claim(wr_claims *claims, const struct stat *status,
                                     const char *entry_name, wr_claim_role role, const char *path,
                                     warren_error *error);

/* Reports in `*error` that `path`, in `role`, conflicts with `claim`. Returns false. */
bool wr_fail_conflict(const wr_claim *claim, wr_claim_role role, const char *path,
                      warren_error *error);

/* Frees every claim of `claims`, but not their files. */
void wr_free_claims(wr_claims *claims);

#endif
