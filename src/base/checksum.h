/* The checksums of PNG chunks and zlib streams. */
#ifndef WR_BASE_CHECKSUM_H
#define WR_BASE_CHECKSUM_H

#include <warren/base.h>

/* Returns the CRC-32 `crc` extended by `size` `bytes`. That of no bytes is 0. */
uint32_t wr_update_crc32(uint32_t crc, const uint8_t *bytes, size_t size);

/* Returns the Adler-32 `checksum` extended by `size` `bytes`. That of no bytes is 1. */
uint32_t wr_update_adler32(uint32_t checksum, const uint8_t *bytes, size_t size);

#endif
