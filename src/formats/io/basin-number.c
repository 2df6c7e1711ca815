#include "formats/io/basin-number.h"

#include <math.h>
#include <string.h>

enum {
  LAST_EXACT_POWER = 22
};

static const double powers_of_ten[LAST_EXACT_POWER + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
};

static double get_power_of_ten(int exponent) {
  return exponent >= 0 && exponent <= LAST_EXACT_POWER ? powers_of_ten[exponent]
                                                       : pow(10, exponent);
}

static double get_float_of_bits(guint32 bits) {
  float number;
  memcpy(&number, &bits, sizeof number);
  return isinf(number) ? 0x1p128 : number;
}

/* Finds the shortest digits x 10^exponent that lies between the midpoints to a positive float's
 * neighbours. A double has 29 bits to spare, so rounding errors vanish in a narrow margin. */
static guint64 find_digits(float number, int *exponent) {
  const double margin = 1e-14;
  guint32 bits;
  memcpy(&bits, &number, sizeof bits);
  const int binary = bits >> 23 ? (int)(bits >> 23) - 127 : ilogbf(number);
  *exponent = (binary + 1000) * 30103 / 100000 - 301 - 10;

  const double scale = get_power_of_ten(-*exponent);
  const double exact = number * scale;
  guint64 low = (gint64)((exact + get_float_of_bits(bits - 1) * scale) * (0.5 + margin)) + 1;
  guint64 high = (gint64)((exact + get_float_of_bits(bits + 1) * scale) * (0.5 - margin));
  int dropped = 0;
  for (; (low + 9) / 10 <= high / 10; dropped++) {
    low = (low + 9) / 10;
    high /= 10;
  }
  *exponent += dropped;
  const guint64 nearest = llrint(exact / powers_of_ten[dropped]);
  return CLAMP(nearest, low, high);
}

/* Writes `count` digits, with a point after the first `whole` unless that is all of them. */
static char *print_digits(guint64 digits, int count, int whole, char *text) {
  char *end = text + count + (whole < count);
  for (char *c = end; count > 0; digits /= 10) {
    *--c = '0' + digits % 10;
    if (--count == whole)
      *--c = '.';
  }
  return end;
}

char *basin_float_print(float number, char *text) {
  /* Most values of patterns, in no order that a processor could predict: hence one test. */
  if (number * number == number && number < 2 && !signbit(number)) {
    *text = '0' + (int)number;
    return text + 1;
  }
  if (isnan(number))
    return g_stpcpy(text, "nan");
  if (signbit(number))
    *text++ = '-';
  number = fabsf(number);
  if (isinf(number))
    return g_stpcpy(text, "inf");
  if (number == 0)
    return g_stpcpy(text, "0");

  int exponent, count = 1;
  const guint64 digits = find_digits(number, &exponent);
  while ((double)(gint64)digits >= powers_of_ten[count])
    count++;
  const int whole = count + exponent;
  if (whole < -3 || whole > 9) {
    text = print_digits(digits, count, 1, text);
    *text++ = 'e';
    *text++ = whole > 0 ? '+' : '-';
    return print_digits(ABS(whole - 1), 2, 2, text);
  }
  if (whole <= 0)
    return print_digits(digits, 1 - exponent, 1, text);
  if (exponent > 0)
    return print_digits(digits * (guint64)powers_of_ten[exponent], whole, whole, text);
  return print_digits(digits, count, whole, text);
}

void basin_float_append(GString *text, float number) {
  char digits[BASIN_FLOAT_LENGTH];
  g_string_append_len(text, digits, basin_float_print(number, digits) - digits);
}

void basin_double_append(GString *text, double number) {
  static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
  if (fabs(number) < 1e7 && number == floor(number)) {
    basin_float_append(text, number);
    return;
  }
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  for (guint i = 0; i < G_N_ELEMENTS(formats); i++)
    if (g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, formats[i], number), NULL) == number)
      break;
  g_string_append(text, digits);
}

char *basin_double_dup_text(double number) {
  GString *text = g_string_new(NULL);
  basin_double_append(text, number);
  return g_string_free(text, FALSE);
}

/* Adds digits to `value`, which stops growing once a double cannot hold it exactly. */
static const char *scan_digits(const char *c, const char *end, guint64 *value) {
  for (; c < end && (guchar)(*c - '0') < 10; c++)
    if (*value < 1ull << 53)
      *value = *value * 10 + (*c - '0');
  return c;
}

static const char *skip_sign(const char *c, const char *end) {
  return c < end && (*c == '-' || *c == '+') ? c + 1 : c;
}

const char *basin_number_scan(const char *start, const char *end, double *number) {
  guint64 digits = 0;
  gint64 exponent = 0;
  const char *first = skip_sign(start, end);
  const char *c = scan_digits(first, end, &digits);
  const gboolean has_whole = c > first;
  if (c < end && *c == '.') {
    const char *fraction = c + 1;
    c = scan_digits(fraction, end, &digits);
    exponent = fraction - c;
  }
  if (!has_whole && exponent == 0)
    return NULL;
  if (c < end && (*c == 'e' || *c == 'E')) {
    guint64 power = 0;
    const char *after_sign = skip_sign(c + 1, end);
    const char *after = scan_digits(after_sign, end, &power);
    if (after > after_sign) {
      exponent += c[1] == '-' ? -(gint64)power : (gint64)power;
      c = after;
    }
  }

  /* One operation on exact operands rounds correctly. */
  if (digits < 1ull << 53 && ABS(exponent) <= LAST_EXACT_POWER) {
    const double whole = (double)(gint64)digits;
    const double size =
        exponent < 0 ? whole / powers_of_ten[-exponent] : whole * powers_of_ten[exponent];
    *number = *start == '-' ? -size : size;
    return c;
  }
  g_autofree char *copy = g_strndup(start, c - start);
  *number = g_ascii_strtod(copy, NULL);
  return isfinite((float)*number) ? c : NULL;
}

gboolean basin_number_parse(const char *text, double *number) {
  const char *end = text + strlen(text);
  return basin_number_scan(text, end, number) == end;
}
