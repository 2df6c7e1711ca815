#include "formats/patterns/basin-items.h"

#include <math.h>

#include "formats/io/basin-csv.h"
#include "formats/io/basin-number.h"
#include "formats/patterns/basin-pat.h"

/* "H 1 3 pool" */
static char *dup_prefix(const BasinModel *model, const BasinEvent *event) {
  GString *prefix = g_string_new(NULL);
  basin_pat_append_timing(prefix, event, FALSE);
  g_string_append_printf(prefix, " %s", model->pools[event->pool].name);
  return g_string_free(prefix, FALSE);
}

static void append_headings(GString *csv, const char *prefix, const BasinPool *pool) {
  g_autoptr(GHashTable) labels = basin_pool_dup_label_index(pool);
  for (guint unit = 0; unit < pool->units; unit++) {
    g_autofree char *heading = labels ? g_strdup_printf("%s:%s", prefix, pool->labels[unit])
                                      : g_strdup_printf("%s:%u", prefix, unit + 1);
    basin_csv_append_text(g_string_append_c(csv, ','), heading);
  }
}

/* Maps each event's prefix to its first place among a row's `width` values. */
static GHashTable *append_header(GString *csv, const BasinModel *model,
                                 const BasinPatternSet *patterns, gsize *width) {
  GHashTable *places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_string_append(csv, "name,frequency");
  for (guint t = 0; t < patterns->tags->len; t++)
    basin_csv_append_text(g_string_append_c(csv, ','),
                          ((const BasinTag *)patterns->tags->pdata[t])->name);
  for (guint i = 0; i < basin_pattern_set_count(patterns); i++) {
    const BasinPattern *pattern = basin_pattern_set_get(patterns, i);
    for (const BasinEvent *event = pattern->events; event < pattern->events + pattern->n_events;
         event++) {
      g_autofree char *prefix = dup_prefix(model, event);
      if (g_hash_table_contains(places, prefix))
        continue;
      append_headings(csv, prefix, &model->pools[event->pool]);
      g_hash_table_insert(places, g_steal_pointer(&prefix), GSIZE_TO_POINTER(*width));
      *width += event->units;
    }
  }
  g_string_append_c(csv, '\n');
  return places;
}

GBytes *basin_items_write(const BasinModel *model, const BasinPatternSet *patterns) {
  GString *csv = g_string_new(NULL);
  gsize width = 0;
  g_autoptr(GHashTable) places = append_header(csv, model, patterns, &width);
  g_autofree const float **row = g_new0(const float *, width + 1);
  for (guint i = 0; i < basin_pattern_set_count(patterns); i++) {
    const BasinPattern *pattern = basin_pattern_set_get(patterns, i);
    basin_csv_append_text(csv, pattern->name);
    basin_double_append(g_string_append_c(csv, ','), pattern->frequency);
    for (guint t = 0; t < patterns->tags->len; t++)
      basin_csv_append_text(g_string_append_c(csv, ','),
                            ((const BasinTag *)patterns->tags->pdata[t])->values->pdata[i]);
    for (guint e = 0; e < pattern->n_events; e++) {
      g_autofree char *prefix = dup_prefix(model, &pattern->events[e]);
      const gsize first = GPOINTER_TO_SIZE(g_hash_table_lookup(places, prefix));
      for (guint unit = 0; unit < pattern->events[e].units; unit++)
        if (!isnan(pattern->events[e].values[unit]))
          row[first + unit] = &pattern->events[e].values[unit];
    }
    for (gsize place = 0; place < width; place++) {
      g_string_append_c(csv, ',');
      if (row[place])
        basin_float_append(csv, *row[place]);
      row[place] = NULL;
    }
    g_string_append_c(csv, '\n');
  }
  return g_string_free_to_bytes(csv);
}
