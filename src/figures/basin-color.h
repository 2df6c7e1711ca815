/* The colours of every figure: a palette per look, and scales that turn numbers into colours. */
#pragma once

#include "figures/basin-figure.h"

typedef struct {
  double red, green, blue, alpha;
} BasinColor;

typedef struct {
  BasinColor background;
  BasinColor panel; /* a card on the background */
  BasinColor text;
  BasinColor muted; /* secondary text, axes and arrows */
  BasinColor rule;  /* grid lines and borders */
  BasinColor accent;
  BasinColor clamp;
  BasinColor target;
  BasinColor damage;
  BasinColor good;
  BasinColor absent; /* a cell with no value */
} BasinPalette;

const BasinPalette *basin_palette_get(const BasinLook *look);

/* A colour by meaning, so that it can be chosen before the look is known. 0 and up are categories:
 * the first BASIN_N_SAFE_INKS are colour-blind-safe, and later ones merely differ. */
typedef int BasinInk;
enum {
  BASIN_INK_TEXT = -1,
  BASIN_INK_MUTED = -2,
  BASIN_INK_ACCENT = -3,
  BASIN_INK_CLAMP = -4,
  BASIN_INK_TARGET = -5,
  BASIN_INK_DAMAGE = -6,
  BASIN_INK_GOOD = -7,
  BASIN_N_SAFE_INKS = 8,
};

BasinColor basin_ink_get_color(BasinInk ink, const BasinLook *look);

BasinColor basin_color_fade(BasinColor color, double alpha);
/* `share` of the way from `a` to `b`. */
BasinColor basin_color_mix(BasinColor a, BasinColor b, double share);
/* Black or white, whichever reads better on `color`. */
BasinColor basin_color_get_contrast(BasinColor color);
/* An opaque pixel of a cairo image. */
guint32 basin_color_to_pixel(BasinColor color);

/* Even in perceived lightness. The low end of a sequential scale and the middle of a diverging one
 * are near the background, so that what matters stands out. */
typedef struct {
  double low, high;
  gboolean diverging;
  gboolean open_ended; /* some values lie past the ends */
} BasinScale;

#define BASIN_UNIT_SCALE ((BasinScale){0, 1, FALSE})

/* The largest magnitude among the finite values, or `so_far` if that is larger. */
double basin_values_get_reach(const float *values, gsize count, double so_far);
/* From minus to plus a round number that is at least `reach`. */
BasinScale basin_scale_around_zero(double reach);
/* The same to hold `share` of the values, since a few outliers would leave all the rest pale.
 * Reorders `sizes`, the values' finite magnitudes. */
BasinScale basin_scale_for_most(float *sizes, gsize count, double share);
/* 0 to 1 if that holds the range, else a scale with round ends: diverging if `low` is negative. */
BasinScale basin_scale_for_range(double low, double high);

/* Values past the ends take the ends' colours, and NAN the palette's `absent`. */
BasinColor basin_scale_get_color(const BasinScale *scale, const BasinLook *look, double value);
void basin_scale_fill_pixels(const BasinScale *scale, const BasinLook *look, const float *values,
                             gsize count, guint32 *pixels);
