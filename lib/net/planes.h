/* A level as a network sees it: planes of bits. A `planes` cell is CxHxW: and then the bits in hex,
 * channel by channel and row by row, first bit highest. In memory they are the same bits as bytes. */
#ifndef NET_PLANES_H
#define NET_PLANES_H

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

enum { PLANE_CHANNELS_MAX = 256, PLANE_SIDE_MAX = 1024, PLANE_BITS_MAX = 1 << 22 };

typedef struct {
    size_t channels, height, width;
} PlaneShape;

static inline size_t plane_bit_count(PlaneShape shape)
{
    return shape.channels * shape.height * shape.width;
}

static inline size_t plane_byte_count(PlaneShape shape)
{
    return (plane_bit_count(shape) + 7) / 8;
}

static inline bool plane_bit(const uint8_t *bits, size_t index)
{
    return bits[index / 8] >> (7 - index % 8) & 1;
}

/* The shape that a cell declares. */
bool planes_shape(const char *cell, PlaneShape *shape, Error *error);
/* Fills plane_byte_count(shape) bytes, and refuses a cell of any other shape. */
bool planes_parse(const char *cell, PlaneShape shape, uint8_t *bits, Error *error);

#endif
