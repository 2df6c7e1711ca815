/* Symbols as the columns of a projection's weights, read through any damage a little at a time, so
 * that there is never a second copy of them. */
#pragma once

#include "memory/basin-memory.h"
#include "numeric/basin-random.h"

/* Random unit vectors, [dimension][symbol]. A symbol does not depend on how many there are. */
void basin_symbols_draw(guint64 seed, guint dimensions, guint count, float *values);
/* The first have names that suit a sentence, such as "dog" and "verb"; the rest are "s41" on. */
char *basin_symbol_dup_name(guint symbol);
#define BASIN_N_NAMED_SYMBOLS 40

/* One row: the intact symbol, from its projection into the hidden pool. */
BasinArray *basin_symbols_dup(const BasinProjectionWeights *encoders, guint symbol);
/* Adds `noise` random unit vectors to a row, and scales the sum to unit length. */
void basin_symbol_blur(double *row, guint dimensions, guint noise, BasinRandom *random);

/* similarities[i][symbol] = probes[i] . symbol, in padded rows. */
void basin_symbols_compare(const BasinNetwork *network, guint count, const float *const *probes,
                           float *const *similarities);
/* How many probes each thread compares at once, so that all their similarities stay small. */
guint basin_symbols_count_batch(guint symbols, guint threads);

typedef struct {
  guint symbol;
  double similarity;
} BasinNearest;

/* For each row, the symbol with the largest dot product, passing over its `own` unless NULL. */
BasinNearest *basin_symbols_dup_nearest(const BasinNetwork *network, const BasinArray *rows,
                                        const guint *own, guint threads);

/* What a symbol's neurons send to the output. */
void basin_symbols_read_output(const BasinNetwork *network, guint symbol, float *values);
