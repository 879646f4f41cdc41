#ifndef DIGEST_H
#define DIGEST_H

#include <stddef.h>
#include <stdint.h>

uint32_t digest_sum(const uint8_t *bytes, size_t size, uint32_t modulus);
uint32_t digest_mix(const uint8_t *bytes, size_t size, uint32_t modulus);

#endif
