#ifndef CHECKSUM_H
#define CHECKSUM_H

unsigned checksum_fast(const char *text, unsigned rounds);
unsigned checksum_wide(const char *text, unsigned rounds);

#endif
