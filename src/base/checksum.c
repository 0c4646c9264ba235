#include "base/checksum.h"

constexpr uint32_t CRC_POLYNOMIAL = 0xedb88320U;
constexpr uint32_t ADLER_BASE = 65521;
/* The 64-bit sums of Adler-32 cannot overflow within this many bytes. */
constexpr size_t ADLER_BLOCK_SIZE = 1 << 20;

uint32_t wr_update_crc32(uint32_t crc, const uint8_t *bytes, size_t size) {
    crc = ~crc;
    for (size_t i = 0; i < size; i++) {
        crc ^= bytes[i];
        for (int bit = 0; bit < 8; bit++) {
            crc = crc >> 1 ^ (crc & 1) * CRC_POLYNOMIAL;
        }
    }
    return ~crc;
}

uint32_t wr_update_adler32(uint32_t checksum, const uint8_t *bytes, size_t size) {
    uint64_t low = checksum & UINT16_MAX;
    uint64_t high = checksum >> 16;
    for (size_t i = 0; i < size;) {
        size_t end = size - i > ADLER_BLOCK_SIZE ? i + ADLER_BLOCK_SIZE : size;
        for (; i < end; i++) {
            low += bytes[i];
            high += low;
        }
        low %= ADLER_BASE;
        high %= ADLER_BASE;
    }
    return (uint32_t)(high << 16 | low);
}
