#include "figures/basin-color.h"

#include <gsl/gsl_statistics_float.h>
#include <math.h>

#define RGB(hex)                                                                                   \
  { ((hex) >> 16) / 255.0, (((hex) >> 8) & 255) / 255.0, ((hex)&255) / 255.0, 1 }

/* [dark][high contrast] */
static const BasinPalette palettes[2][2] = {
    {{RGB(0xffffff), RGB(0xf5f6f8), RGB(0x1d2129), RGB(0x5c6470), RGB(0xd9dde3), RGB(0x1c71d8),
      RGB(0xc26a00), RGB(0x8141b8), RGB(0xd01c3c), RGB(0x1a7f4b), RGB(0xd2d2d2)},
     {RGB(0xffffff), RGB(0xffffff), RGB(0x000000), RGB(0x202020), RGB(0x707070), RGB(0x0b4fa8),
      RGB(0x9c5200), RGB(0x642a96), RGB(0xb00020), RGB(0x0a5c32), RGB(0xbcbcbc)}},
    {{RGB(0x1e1e1e), RGB(0x2a2b2f), RGB(0xf2f3f5), RGB(0xaab0ba), RGB(0x44474e), RGB(0x78aeed),
      RGB(0xffab40), RGB(0xcb9ff5), RGB(0xff6b7d), RGB(0x6fdc9c), RGB(0x595959)},
     {RGB(0x000000), RGB(0x000000), RGB(0xffffff), RGB(0xe8e8e8), RGB(0x9a9a9a), RGB(0x9cc8ff),
      RGB(0xffbd66), RGB(0xdcb8ff), RGB(0xff8a98), RGB(0x8ff0b4), RGB(0x6a6a6a)}},
};

/* After Okabe and Ito's set, adjusted to stand out from each background. */
static const BasinColor safe_inks[2][BASIN_N_SAFE_INKS] = {
    {RGB(0x0072b2), RGB(0xd55e00), RGB(0x009e73), RGB(0xcc79a7), RGB(0xe69f00), RGB(0x56b4e9),
     RGB(0x4b3a8c), RGB(0x8c8420)},
    {RGB(0x4aa3e8), RGB(0xf57f33), RGB(0x22c497), RGB(0xe595c2), RGB(0xf5c542), RGB(0xa8e0ff),
     RGB(0x9484e8), RGB(0xb0b060)},
};

const BasinPalette *basin_palette_get(const BasinLook *look) {
  return &palettes[look->dark != FALSE][look->high_contrast != FALSE];
}

/* Ottosson's Oklab space in polar form, where equal steps look equal. */
typedef struct {
  double lightness, chroma, hue;
} Oklch;

static double encode_srgb(double linear) {
  linear = CLAMP(linear, 0, 1);
  return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

static BasinColor from_oklch(Oklch color) {
  double a = color.chroma * cos(color.hue * G_PI / 180);
  double b = color.chroma * sin(color.hue * G_PI / 180);
  double l = pow(color.lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
  double m = pow(color.lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
  double s = pow(color.lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
  return (BasinColor){encode_srgb(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
                      encode_srgb(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
                      encode_srgb(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s), 1};
}

BasinColor basin_ink_get_color(BasinInk ink, const BasinLook *look) {
  const BasinPalette *palette = basin_palette_get(look);
  if (ink < 0) {
    const BasinColor meanings[] = {palette->text,  palette->muted,  palette->accent,
                                   palette->clamp, palette->target, palette->damage,
                                   palette->good};
    return meanings[-ink - 1];
  }
  if (ink < BASIN_N_SAFE_INKS)
    return safe_inks[look->dark != FALSE][ink];
  /* The golden angle keeps any run of hues apart. */
  return from_oklch((Oklch){(look->dark ? 0.64 : 0.54) + 0.1 * (ink % 3), 0.13, 137.508 * ink});
}

BasinColor basin_color_fade(BasinColor color, double alpha) {
  color.alpha *= alpha;
  return color;
}

static double between(double a, double b, double share) {
  return a + (b - a) * share;
}

BasinColor basin_color_mix(BasinColor a, BasinColor b, double share) {
  return (BasinColor){between(a.red, b.red, share), between(a.green, b.green, share),
                      between(a.blue, b.blue, share), between(a.alpha, b.alpha, share)};
}

BasinColor basin_color_get_contrast(BasinColor color) {
  double luma = 0.2126 * color.red + 0.7152 * color.green + 0.0722 * color.blue;
  return luma > 0.5 ? (BasinColor){0, 0, 0, 1} : (BasinColor){1, 1, 1, 1};
}

guint32 basin_color_to_pixel(BasinColor color) {
  return 0xff000000u | (guint32)(color.red * 255 + 0.5) << 16 |
         (guint32)(color.green * 255 + 0.5) << 8 | (guint32)(color.blue * 255 + 0.5);
}

double basin_values_get_reach(const float *values, gsize count, double so_far) {
  float reach = (float)so_far;
  for (gsize i = 0; i < count; i++) {
    float size = fabsf(values[i]);
    if (size > reach && size < INFINITY)
      reach = size;
  }
  return reach;
}

static double round_up(double value) {
  static const double steps[] = {1, 1.5, 2, 3, 4, 5, 6, 8};
  if (!(value > 0))
    return 1;
  double power = pow(10, floor(log10(value)));
  for (guint i = 0; i < G_N_ELEMENTS(steps); i++)
    if (steps[i] * power >= value * (1 - 1e-6))
      return steps[i] * power;
  return 10 * power;
}

BasinScale basin_scale_around_zero(double reach) {
  return (BasinScale){-round_up(reach), round_up(reach), TRUE};
}

BasinScale basin_scale_for_most(float *sizes, gsize count, double share) {
  double largest = basin_values_get_reach(sizes, count, 0);
  double usual =
      count > 0 ? gsl_stats_float_select(sizes, 1, count, (gsize)(share * (double)(count - 1))) : 0;
  BasinScale scale = basin_scale_around_zero(usual > 0 ? usual : largest);
  scale.open_ended = largest > scale.high * (1 + 1e-6);
  return scale;
}

BasinScale basin_scale_for_range(double low, double high) {
  if (low < 0)
    return basin_scale_around_zero(MAX(-low, high));
  return high <= 1 ? BASIN_UNIT_SCALE : (BasinScale){0, round_up(high), FALSE};
}

enum {
  SHADES = 255
}; /* odd, so that zero has a shade of its own */

static Oklch get_sequential_shade(gboolean dark, double share) {
  if (dark)
    return (Oklch){between(0.35, 0.94, share), between(0.025, 0.16, pow(share, 0.8)),
                   between(275, 105, share)};
  return (Oklch){between(0.92, 0.36, share), between(0.008, 0.155, pow(share, 0.8)),
                 between(185, 268, share)};
}

/* Blue below zero and orange above. */
static Oklch get_diverging_shade(gboolean dark, double share) {
  double size = fabs(2 * share - 1);
  double lightness = dark ? between(0.33, 0.82, size) : between(0.93, 0.48, size);
  double hue = share < 0.5 ? (dark ? 240 : between(235, 258, size))
                           : (dark ? between(45, 68, size) : between(72, 42, size));
  return (Oklch){lightness, (dark ? 0.125 : 0.15) * pow(size, 0.65), hue};
}

static const guint32 *get_shades(gboolean dark, gboolean diverging) {
  static guint32 shades[2][2][SHADES];
  static gsize filled;
  if (g_once_init_enter(&filled)) {
    for (int night = 0; night < 2; night++) {
      for (int i = 0; i < SHADES; i++) {
        double share = i / (SHADES - 1.0);
        shades[night][0][i] = basin_color_to_pixel(from_oklch(get_sequential_shade(night, share)));
        shades[night][1][i] = basin_color_to_pixel(from_oklch(get_diverging_shade(night, share)));
      }
    }
    g_once_init_leave(&filled, 1);
  }
  return shades[dark != FALSE][diverging != FALSE];
}

void basin_scale_fill_pixels(const BasinScale *scale, const BasinLook *look, const float *values,
                             gsize count, guint32 *pixels) {
  const guint32 *shades = get_shades(look->dark, scale->diverging);
  guint32 absent = basin_color_to_pixel(basin_palette_get(look)->absent);
  double gain = (SHADES - 1) / (scale->high - scale->low);
  for (gsize i = 0; i < count; i++) {
    double shade = (values[i] - scale->low) * gain + 0.5;
    pixels[i] = isnan(shade) ? absent : shades[(int)CLAMP(shade, 0, SHADES - 1)];
  }
}

BasinColor basin_scale_get_color(const BasinScale *scale, const BasinLook *look, double value) {
  guint32 pixel;
  basin_scale_fill_pixels(scale, look, &(float){(float)value}, 1, &pixel);
  return (BasinColor)RGB(pixel & 0xffffff);
}
