/* What the small memories learn from, and the distortions that they should undo. */
#pragma once

#include "numeric/basin-linalg.h"
#include "numeric/basin-random.h"

/* It borrows its arrays. Zero is the default of every member after the targets. */
typedef struct {
  const BasinArray *inputs, *targets; /* a row per sample */
  /* Above 0, tangent prop: the output's slope along each tangent is to be zero too. */
  double tangent_weight;
  /* The same number of rows for each sample, side by side. NULL stands for every direction. */
  const BasinArray *tangents;
} BasinSamples;

/* Standard Gaussian values. */
BasinArray *basin_rows_draw(guint rows, guint columns, BasinRandom *random);
/* Random directions, with singular values that fall evenly from 1 to 1 / condition on a log scale.
 */
BasinArray *basin_rows_draw_conditioned(guint rows, guint columns, double condition,
                                        BasinRandom *random);
BasinArray *basin_rows_pick(const BasinArray *rows, const guint *indices, guint count);
/* With a last column of ones. */
BasinArray *basin_rows_add_constant(const BasinArray *rows);
/* Each row `copies` times over. */
BasinArray *basin_rows_repeat(const BasinArray *rows, guint copies);
void basin_rows_add_noise(BasinArray *rows, double deviation, BasinRandom *random);
/* Zeroes the columns whose flag is set. `flags` may be NULL. */
void basin_rows_silence(BasinArray *rows, const guint8 *flags);

/* The following treat a row of `count` values as a picture that is `width` wide. */

/* Moves it by any part of a pixel, continuing its edges outwards. */
void basin_picture_shift(const double *picture, guint count, guint width, double right, double down,
                         double *shifted);
/* Moves each row at random, by up to `reach` pixels each way. */
void basin_rows_shift(BasinArray *rows, guint width, double reach, BasinRandom *random);
/* Two rows for each: its change per pixel moved right, and per pixel moved down. */
BasinArray *basin_rows_dup_shift_tangents(const BasinArray *rows, guint width);

/* (x - mean) transform has unit variance in every direction in which the samples vary. */
typedef struct {
  BasinArray *mean, *transform;
} BasinWhitening;

BasinWhitening basin_whitening_fit(const BasinArray *rows);
void basin_whitening_clear(BasinWhitening *whitening);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BasinWhitening, basin_whitening_clear)
