#include "formats/patterns/basin-lens.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "formats/model/basin-model-file.h"
#include "formats/patterns/basin-lens-example.h"
#include "formats/patterns/basin-pattern-builder.h"
#include "network/basin-limits.h"

static gboolean parse(BasinLensParser *parser, GError **error) {
  static const float lens_defaults[BASIN_LENS_N_SETTINGS] = {
      [BASIN_LENS_MAX] = 1, [BASIN_LENS_ACTIVE_INPUT] = 1, [BASIN_LENS_ACTIVE_TARGET] = 1};
  memcpy(parser->settings, lens_defaults, sizeof lens_defaults);
  return basin_source_starts_with(parser->source, "\xaa\xaa\xaa\xaa", 4)
             ? basin_lens_parse_binary(parser, error)
             : basin_lens_parse_text(parser, error);
}

static gboolean is_on_side(const BasinPool *pool, BasinLensSide side) {
  return pool->role == BASIN_ROLE_INOUT ||
         pool->role == (side == BASIN_LENS_INPUTS ? BASIN_ROLE_INPUT : BASIN_ROLE_OUTPUT);
}

static BasinEventKind get_kind(BasinLensSide side) {
  return side == BASIN_LENS_INPUTS ? BASIN_EVENT_HARD : BASIN_EVENT_TARGET;
}

/* The units of a side's pools before `end`. */
static guint count_units(const BasinModel *model, BasinLensSide side, guint end) {
  guint units = 0;
  for (guint pool = 0; pool < end; pool++)
    units += is_on_side(&model->pools[pool], side) ? model->pools[pool].units : 0;
  return units;
}

/* One more than the last unit that the range names. */
static guint64 get_extent(const BasinLensRange *range) {
  if (!range->sparse)
    return range->items->len ? (guint64)range->first + range->items->len : 0;
  guint64 extent = 0;
  for (guint i = 0; i < range->items->len; i++) {
    const guint last = g_array_index(range->items, BasinLensSpan, i).last;
    extent = MAX(extent, last == BASIN_LENS_ALL ? 0 : last + 1ull);
  }
  return extent;
}

/* Reading */

typedef struct {
  BasinLensParser parser;
  BasinPatternBuilder *builder;
  float *values; /* of one side's pools, end to end */
  guint n_cut, n_short, n_with_min;
} Reader;

static gboolean apply_range(Reader *reader, const BasinLensRange *range, BasinLensSide side,
                            float active, GError **error) {
  const BasinModel *model = reader->builder->model;
  float *values = reader->values;
  guint units = count_units(model, side, model->n_pools);
  if (range->group) {
    const int pool = basin_model_match_pool(model, range->group, error);
    if (pool < 0)
      return FALSE;
    if (!is_on_side(&model->pools[pool], side))
      return basin_input_fail(error,
                              side == BASIN_LENS_INPUTS ? _("The role of “%s” allows no inputs.")
                                                        : _("The role of “%s” allows no targets."),
                              range->group);
    values += count_units(model, side, pool);
    units = model->pools[pool].units;
  }
  if (get_extent(range) > units)
    return basin_input_fail(error, _("These values need %.0f units, but there are %u."),
                            (double)get_extent(range), units);

  if (!range->sparse && range->items->len > 0)
    memcpy(values + range->first, range->items->data, range->items->len * sizeof(float));
  for (guint i = 0; range->sparse && i < range->items->len; i++) {
    const BasinLensSpan span = g_array_index(range->items, BasinLensSpan, i);
    for (guint unit = span.first; unit <= span.last && unit < units; unit++)
      values[unit] = range->has_value ? range->value : active;
  }
  return TRUE;
}

static gboolean fill_values(Reader *reader, const BasinLensEvent *event, BasinLensSide side,
                            GError **error) {
  const BasinModel *model = reader->builder->model;
  const float usual = event->settings[side == BASIN_LENS_INPUTS ? BASIN_LENS_DEFAULT_INPUT
                                                                : BASIN_LENS_DEFAULT_TARGET];
  for (guint unit = count_units(model, side, model->n_pools); unit > 0; unit--)
    reader->values[unit - 1] = usual;
  for (guint i = 0; event->ranges[side] && i < event->ranges[side]->len; i++) {
    const BasinLensRange *range = &g_array_index(event->ranges[side], BasinLensRange, i);
    if (!apply_range(reader, range, side, event->active[side], error))
      return basin_source_locate(reader->parser.source, range->line, error);
  }
  return TRUE;
}

static gboolean add_events(Reader *reader, BasinLensSide side, double start, double end,
                           GError **error) {
  BasinPatternBuilder *builder = reader->builder;
  const float *values = reader->values;
  for (guint pool = 0; start < end && pool < builder->model->n_pools; pool++) {
    if (!is_on_side(&builder->model->pools[pool], side))
      continue;
    const BasinEvent timing = {get_kind(side), pool, start, end - start, .trailing = TRUE};
    BasinEvent *event = basin_pattern_builder_add_event(builder, &timing, error);
    if (!event)
      return FALSE;
    memcpy(event->values, values, event->units * sizeof(float));
    values += event->units;
    basin_pattern_builder_drop_if_empty(builder);
  }
  return TRUE;
}

static gboolean start_pattern(Reader *reader, const BasinLensExample *example, GError **error) {
  g_autofree char *index = g_strdup_printf("%u", basin_pattern_set_count(reader->builder->set));
  for (guint i = 0; i < example->n_events; i++)
    if (example->events[i].settings[BASIN_LENS_MAX] < 0 ||
        example->events[i].settings[BASIN_LENS_GRACE] < 0)
      return basin_input_fail(error, _("A time cannot be negative."));
  return basin_pattern_builder_add(reader->builder, example->name ? example->name : index, error) &&
         basin_pattern_builder_set_frequency(reader->builder, example->frequency, error);
}

static gboolean add_pattern(BasinLensParser *parser, const BasinLensExample *example,
                            GError **error) {
  Reader *reader = (Reader *)parser;
  const double last = reader->builder->model->intervals, slack = 1e-4;
  if (!start_pattern(reader, example, error))
    return basin_source_locate(parser->source, example->line, error);
  double start = 0;
  gboolean has_min = FALSE;
  for (guint i = 0; i < example->n_events; i++) {
    const float *settings = example->events[i].settings;
    const double end = start + settings[BASIN_LENS_MAX];
    for (BasinLensSide side = 0; side < BASIN_LENS_N_SIDES && start < last - slack; side++) {
      const double grace = side == BASIN_LENS_TARGETS ? settings[BASIN_LENS_GRACE] : 0;
      if (!fill_values(reader, &example->events[i], side, error))
        return FALSE;
      if (!add_events(reader, side, start + grace, MIN(end, last), error))
        return basin_source_locate(parser->source, example->line, error);
    }
    has_min |= settings[BASIN_LENS_MIN] > 0 && settings[BASIN_LENS_MIN] < settings[BASIN_LENS_MAX];
    start = end;
  }
  reader->n_cut += start > last + slack;
  reader->n_short += start < last - slack;
  reader->n_with_min += has_min;
  return TRUE;
}

static void note_departures(const Reader *reader) {
  const BasinLensParser *parser = &reader->parser;
  if (parser->n_procs)
    basin_source_note(parser->source, parser->first_proc_line,
                      ngettext("Basin runs no Tcl, so %u “proc:” is left out.",
                               "Basin runs no Tcl, so %u “proc:” scripts are left out.",
                               parser->n_procs),
                      parser->n_procs);
  if (reader->n_with_min)
    basin_source_note(parser->source, 0,
                      _("“min:” has no effect: every event runs for its “max:” time."));
  if (reader->n_cut)
    basin_source_note(parser->source, 0,
                      ngettext("The model’s last state cuts off %u example.",
                               "The model’s last state cuts off %u examples.", reader->n_cut),
                      reader->n_cut);
  if (reader->n_short)
    basin_source_note(parser->source, 0,
                      ngettext("%u example ends before the model does, which runs on with no "
                               "input. An event without “max:” lasts one interval.",
                               "%u examples end before the model does, which runs on with no "
                               "input. An event without “max:” lasts one interval.",
                               reader->n_short),
                      reader->n_short);
}

BasinPatternSet *basin_lens_read_examples(const BasinSource *source, const BasinModel *model,
                                          GError **error) {
  g_auto(BasinPatternBuilder) builder = basin_pattern_builder_start(model);
  g_autofree float *values = g_new0(float, basin_model_count_units(model) + 1);
  Reader reader = {{source, .take = add_pattern}, &builder, values};
  if (!parse(&reader.parser, error))
    return NULL;
  note_departures(&reader);
  return g_steal_pointer(&builder.set);
}

/* Outlining */

typedef struct {
  BasinLensParser parser;
  BasinModel *outline;
  guint unnamed[BASIN_LENS_N_SIDES]; /* the extent of ranges without a group */
  double duration;
} Outliner;

static gboolean measure_ranges(Outliner *outliner, const GArray *ranges, BasinLensSide side,
                               GError **error) {
  for (guint i = 0; ranges && i < ranges->len; i++) {
    const BasinLensRange *range = &g_array_index(ranges, BasinLensRange, i);
    const guint extent = MIN(get_extent(range), BASIN_MAX_UNITS + 1);
    if (!range->group)
      outliner->unnamed[side] = MAX(outliner->unnamed[side], extent);
    else if (!basin_outline_use_pool(outliner->outline, range->group, MAX(extent, 1),
                                     get_kind(side), error))
      return basin_source_locate(outliner->parser.source, range->line, error);
  }
  return TRUE;
}

static gboolean measure(BasinLensParser *parser, const BasinLensExample *example, GError **error) {
  Outliner *outliner = (Outliner *)parser;
  double duration = 0;
  for (guint i = 0; i < example->n_events; i++) {
    duration += example->events[i].settings[BASIN_LENS_MAX];
    for (BasinLensSide side = 0; side < BASIN_LENS_N_SIDES; side++)
      if (!measure_ranges(outliner, example->events[i].ranges[side], side, error))
        return FALSE;
  }
  outliner->duration = MAX(outliner->duration, duration);
  return TRUE;
}

gboolean basin_lens_outline(const BasinSource *source, BasinModel *outline, GError **error) {
  Outliner outliner = {{source, .take = measure}, outline};
  if (!parse(&outliner.parser, error))
    return FALSE;
  outline->intervals = CLAMP(ceil(outliner.duration - 1e-4), 1, BASIN_MAX_TICKS + 1);
  for (BasinLensSide side = 0; side < BASIN_LENS_N_SIDES; side++) {
    const guint named = count_units(outline, side, outline->n_pools);
    if (outliner.unnamed[side] > named &&
        !basin_outline_use_pool(outline, side == BASIN_LENS_INPUTS ? "input" : "output",
                                outliner.unnamed[side] - named, get_kind(side), error))
      return basin_source_locate(source, 0, error);
  }
  return TRUE;
}
