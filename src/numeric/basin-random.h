/* Counter-based random numbers. A draw depends only on a key and a position, so results do not
 * depend on threads, batches or the order of work. basin-kernels.h draws whole arrays. */
#pragma once

#include <glib.h>

/* A new key that depends on both arguments. Chain calls to name a draw: seed, network, repeat. */
guint64 basin_key_mix(guint64 key, guint64 part);
/* The same, naming a purpose, so that one seed gives unrelated numbers to unrelated uses. */
guint64 basin_key_mix_text(guint64 key, const char *text);

/* A stream of draws. Start one with `BasinRandom random = {key};`. */
typedef struct {
  guint64 key;
  guint64 position;
} BasinRandom;

/* In [0, 1). */
double basin_random_uniform(BasinRandom *random);
/* Mean 0, standard deviation 1. */
double basin_random_gaussian(BasinRandom *random);
/* In [0, limit). */
guint basin_random_below(BasinRandom *random, guint limit);
/* Fills `order` with 0 to count - 1, shuffled. */
void basin_random_permute(BasinRandom *random, guint count, guint *order);
