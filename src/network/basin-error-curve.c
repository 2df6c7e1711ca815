#include "network/basin-error-curve.h"

static guint find_spacing(guint latest_epoch) {
  guint spacing = 1;
  while (latest_epoch > (guint64)spacing * BASIN_MAX_CURVE_POINTS)
    spacing *= 2;
  return spacing;
}

void basin_error_curve_append(GArray *curve, BasinErrorPoint point) {
  BasinErrorPoint *points = (BasinErrorPoint *)curve->data;
  if (curve->len > 1) {
    const guint spacing = find_spacing(point.epoch);
    const guint last = curve->len - 1;
    /* Until the spacing widens, only the last point can be out of step. */
    guint kept = spacing == find_spacing(points[last].epoch) ? last : 1;
    for (guint i = kept; i <= last; i++)
      if ((points[i].epoch - points[0].epoch) % spacing == 0)
        points[kept++] = points[i];
    g_array_set_size(curve, kept);
  }
  g_array_append_val(curve, point);
}
