/* The numbers of Lens's binary files. */
#pragma once

#include <string.h>

#include "formats/io/basin-text.h"

/* A read past the end gives 0 and sets `overrun`, so that callers can check once. */
typedef struct {
  BasinSpan rest;
  gboolean overrun;
} BasinBigEndian;

static inline BasinBigEndian basin_big_endian_start(GBytes *bytes) {
  gsize size;
  const char *data = g_bytes_get_data(bytes, &size);
  return (BasinBigEndian){{data, data + size}};
}

static inline guint32 basin_big_endian_take(BasinBigEndian *cursor, gssize size) {
  cursor->overrun |= cursor->rest.end - cursor->rest.start < size;
  guint32 word = 0;
  for (gssize i = 0; i < size && !cursor->overrun; i++)
    word = word << 8 | (guchar)*cursor->rest.start++;
  return word;
}

static inline gint32 basin_big_endian_take_int(BasinBigEndian *cursor) {
  return (gint32)basin_big_endian_take(cursor, 4);
}

static inline float basin_big_endian_take_float(BasinBigEndian *cursor) {
  const guint32 word = basin_big_endian_take(cursor, 4);
  float number;
  memcpy(&number, &word, sizeof number);
  return number;
}
