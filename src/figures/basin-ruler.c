#include "figures/basin-ruler.h"

#include <glib/gi18n.h>
#include <math.h>

void basin_ruler_init(BasinRuler *ruler, const BasinAxis *axis) {
  *ruler = (BasinRuler){.axis = *axis, .least = INFINITY, .most = -INFINITY, .low = 1, .high = 2};
  ruler->axis.title = g_strdup(axis->title ? axis->title : "");
  ruler->axis.categories = (const char *const *)g_strdupv((GStrv)axis->categories);
  ruler->ticks = g_array_new(FALSE, FALSE, sizeof(double));
}

void basin_ruler_clear(BasinRuler *ruler) {
  g_free((char *)ruler->axis.title);
  g_strfreev((GStrv)ruler->axis.categories);
  g_array_unref(ruler->ticks);
}

gboolean basin_ruler_accepts(const BasinRuler *ruler, double value) {
  return isfinite(value) && (!ruler->axis.logarithmic || value > 0);
}

void basin_ruler_include(BasinRuler *ruler, double value) {
  if (basin_ruler_accepts(ruler, value)) {
    ruler->least = MIN(ruler->least, value);
    ruler->most = MAX(ruler->most, value);
  }
}

static void fit_range(BasinRuler *ruler, double margin) {
  gboolean empty = ruler->least > ruler->most;
  double low = empty ? 1 : ruler->least, high = empty ? 1 : ruler->most;
  if (ruler->axis.logarithmic) {
    double spare = high / low < 2 ? 1.5 : pow(high / low, margin);
    ruler->low = low / spare;
    ruler->high = high * spare;
    return;
  }
  if (ruler->axis.from_zero) {
    low = MIN(low, 0);
    high = MAX(high, 0);
  }
  gboolean flat = high - low <= 1e-9 * fabs(high);
  double spare = flat ? MAX(fabs(high) * 0.1, 1) : (high - low) * margin;
  ruler->low = ruler->axis.from_zero && low == 0 ? 0 : low - spare;
  ruler->high = high + spare;
}

static void add_even_ticks(BasinRuler *ruler, double most_ticks) {
  double rough = (ruler->high - ruler->low) / most_ticks;
  double power = pow(10, floor(log10(rough))), digit = rough / power;
  ruler->step = power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
  if (ruler->axis.whole)
    ruler->step = MAX(ruler->step, 1);
  if (ruler->axis.categories)
    ruler->step = MAX(ceil(rough / 4), 1);
  double first = ceil(ruler->low / ruler->step - 1e-9);
  for (int i = 0; (first + i) * ruler->step <= ruler->high + 1e-9 * ruler->step; i++)
    g_array_append_vals(ruler->ticks, &(double){(first + i) * ruler->step}, 1);
}

static void add_logarithmic_ticks(BasinRuler *ruler, double most_ticks) {
  static const double digits[] = {1, 2, 5};
  double decades = log10(ruler->high / ruler->low);
  guint n_digits = 3 * decades <= most_ticks + 1 || decades < 1.5 ? 3 : 1;
  int stride = (int)MAX(ceil(decades / (most_ticks + 1)), 1);
  ruler->step = 0;
  for (int power = (int)floor(log10(ruler->low)); power <= log10(ruler->high); power += stride) {
    for (guint i = 0; i < n_digits; i++) {
      double tick = digits[i] * pow(10, power);
      if (tick >= ruler->low * (1 - 1e-9) && tick <= ruler->high * (1 + 1e-9))
        g_array_append_val(ruler->ticks, tick);
    }
  }
}

void basin_ruler_lay_out(BasinRuler *ruler, double most_ticks, double margin) {
  const BasinAxis *axis = &ruler->axis;
  if (axis->categories) {
    ruler->low = -0.5;
    ruler->high = MAX(g_strv_length((GStrv)axis->categories), 1) - 0.5;
  } else if (axis->low < axis->high) {
    ruler->low = axis->low;
    ruler->high = axis->high;
  } else {
    fit_range(ruler, margin);
  }
  g_array_set_size(ruler->ticks, 0);
  if (axis->unmarked)
    return;
  if (axis->logarithmic)
    add_logarithmic_ticks(ruler, MAX(most_ticks, 2.5));
  if (ruler->ticks->len < 2) {
    g_array_set_size(ruler->ticks, 0);
    add_even_ticks(ruler, MAX(most_ticks, 2.5));
  }
  /* One tick gives no scale. */
  if (ruler->ticks->len < 2) {
    g_array_set_size(ruler->ticks, 0);
    add_even_ticks(ruler, 5);
  }
}

double basin_ruler_place(const BasinRuler *ruler, double value) {
  if (ruler->axis.logarithmic)
    return log(MAX(value, G_MINDOUBLE) / ruler->low) / log(ruler->high / ruler->low);
  return (value - ruler->low) / (ruler->high - ruler->low);
}

double basin_ruler_read(const BasinRuler *ruler, double share) {
  if (ruler->axis.logarithmic)
    return ruler->low * pow(ruler->high / ruler->low, share);
  return ruler->low + share * (ruler->high - ruler->low);
}

static char *dup_label(const BasinRuler *ruler, double value, double step) {
  const BasinAxis *axis = &ruler->axis;
  if (axis->categories) {
    long index = lround(value);
    gboolean named = index >= 0 && index < g_strv_length((GStrv)axis->categories);
    return g_strdup(named ? axis->categories[index] : "");
  }
  double factor = axis->percent ? 100 : 1;
  BasinNumber number = basin_number_format(value * factor);
  if (step > 1e-6 && fabs(value) < 1e7)
    number =
        basin_number_format_fixed(value * factor, (int)MAX(ceil(-log10(step * factor) - 1e-9), 0));
  /* Translators: a percentage. */
  return axis->percent ? g_strdup_printf(_("%s%%"), number.text) : g_strdup(number.text);
}

char *basin_ruler_dup_tick_label(const BasinRuler *ruler, double value) {
  return dup_label(ruler, value, ruler->step);
}

char *basin_ruler_dup_value_label(const BasinRuler *ruler, double value) {
  return dup_label(ruler, value, 0);
}
