#include "formats/patterns/basin-pattern-builder.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "formats/model/basin-model-file.h"
#include "network/basin-limits.h"
#include "network/basin-model-check.h"
#include "recurrent/basin-recurrent.h"

BasinPatternBuilder basin_pattern_builder_start(const BasinModel *model) {
  return (BasinPatternBuilder){model, basin_pattern_set_new()};
}

void basin_pattern_builder_clear(BasinPatternBuilder *builder) {
  g_clear_pointer(&builder->set, basin_pattern_set_unref);
}

gboolean basin_pattern_builder_add(BasinPatternBuilder *builder, const char *name, GError **error) {
  const guint count = basin_pattern_set_count(builder->set);
  if (!basin_check_limit(count + 1, BASIN_MAX_PATTERNS, _("patterns"), error))
    return FALSE;
  builder->pattern = basin_pattern_new(name, count);
  basin_pattern_set_add(builder->set, builder->pattern);
  return TRUE;
}

gboolean basin_pattern_builder_set_frequency(BasinPatternBuilder *builder, double frequency,
                                             GError **error) {
  builder->pattern->frequency = frequency;
  return (frequency >= 0 && isfinite(frequency)) ||
         basin_input_fail(error, _("A frequency must be a number of 0 or more."));
}

BasinEvent *basin_pattern_builder_add_event(BasinPatternBuilder *builder, const BasinEvent *timing,
                                            GError **error) {
  /* However few its units, an event takes the room of about this many values. */
  enum {
    SMALLEST_EVENT = 32
  };
  const guint units = builder->model->pools[timing->pool].units;
  builder->values += MAX(units, SMALLEST_EVENT);
  if (builder->values > BASIN_MAX_PATTERN_VALUES) {
    basin_check_limit(builder->values, BASIN_MAX_PATTERN_VALUES, _("inputs and targets"), error);
    return NULL;
  }
  if (builder->pattern->n_events == BASIN_MAX_PATTERN_EVENTS) {
    basin_check_limit(G_MAXUINT, BASIN_MAX_PATTERN_EVENTS, _("events in one pattern"), error);
    return NULL;
  }
  BasinEvent like = *timing;
  like.units = units;
  return basin_pattern_add_like(builder->pattern, like);
}

void basin_pattern_builder_drop_if_empty(BasinPatternBuilder *builder) {
  const guint last = builder->pattern->n_events - 1;
  if (basin_event_is_empty(&builder->pattern->events[last]))
    basin_pattern_remove_event(builder->pattern, last);
}

gboolean basin_event_check_end(const BasinEvent *event, const BasinModel *model, GError **error) {
  const double end = event->start + (isinf(event->duration) ? 0 : event->duration);
  return end <= model->intervals + 1e-6 ||
         basin_input_fail(error,
                          _("This lasts to the end of interval %g, but the model’s last is %u."),
                          end, model->intervals);
}

BasinModel *basin_outline_new(const BasinSource *source) {
  BasinModel *outline = basin_model_new(&basin_recurrent_kind);
  g_autofree char *name = g_path_get_basename(source->name);
  char *extension = strrchr(name, '.');
  if (extension && extension > name)
    *extension = '\0';
  g_free(outline->title);
  outline->title = g_strdup_printf(_("Network for %s"), name);
  return outline;
}

gboolean basin_outline_use_pool(BasinModel *outline, const char *name, guint units,
                                BasinEventKind kind, GError **error) {
  const BasinRole role = kind == BASIN_EVENT_TARGET ? BASIN_ROLE_OUTPUT : BASIN_ROLE_INPUT;
  int index = basin_model_match_pool(outline, name, NULL);
  if (index < 0) {
    index = outline->n_pools;
    basin_model_add_pool(outline, name, units, role);
  }
  BasinPool *pool = &outline->pools[index];
  pool->units = MAX(pool->units, units);
  if (pool->role != role)
    pool->role = BASIN_ROLE_INOUT;
  /* A soft input leaves units free to settle. */
  if (role == BASIN_ROLE_OUTPUT || kind == BASIN_EVENT_SOFT)
    pool->bias = BASIN_BIAS_LEARNED;
  return basin_model_check_pool(outline, index, error);
}

void basin_outline_cover_event(BasinModel *outline, const BasinEvent *event) {
  const double end = ceil(event->start + (isinf(event->duration) ? 1 : event->duration));
  outline->intervals = CLAMP(end, outline->intervals, BASIN_MAX_TICKS + 1);
}

gboolean basin_outline_complete(BasinModel *outline, GError **error) {
  const guint hidden = outline->n_pools;
  if (hidden == 0)
    return basin_input_fail(error, _("The file gives no inputs or targets."));
  g_autoptr(GString) name = g_string_new("hidden");
  while (basin_model_match_pool(outline, name->str, NULL) >= 0)
    g_string_append_c(name, '_');
  const guint units = CLAMP(basin_model_count_units(outline) / 3, 10, 200);
  basin_model_add_pool(outline, name->str, units, BASIN_ROLE_HIDDEN);

  for (guint pool = 0; pool < hidden; pool++)
    if (outline->pools[pool].role != BASIN_ROLE_INPUT)
      basin_model_add_projection(outline, hidden, pool);
  for (guint pool = 0; pool <= hidden; pool++)
    basin_model_add_projection(outline, pool, hidden);
  outline->training = basin_model_propose_training(outline);
  return basin_model_check(outline, error);
}
