#include "formats/patterns/basin-lens-example.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "network/basin-limits.h"

void basin_lens_parser_meet_proc(BasinLensParser *parser, guint line) {
  if (parser->n_procs++ == 0)
    parser->first_proc_line = line;
}

gboolean basin_lens_example_make_events(BasinLensExample *example, BasinLensParser *parser,
                                        guint count, GError **error) {
  enum {
    MOST_EVENTS = 20 * BASIN_MAX_PATTERNS
  };
  parser->n_events += count;
  if (count == 0)
    return basin_input_fail(error, _("An example needs at least one event."));
  if (!basin_check_limit(count, BASIN_MAX_PATTERN_EVENTS, _("events in one pattern"), error) ||
      !basin_check_limit(parser->n_events, MOST_EVENTS, _("events"), error))
    return FALSE;
  example->events = g_new0(BasinLensEvent, count);
  example->n_events = count;
  for (guint i = 0; i < count; i++)
    memcpy(example->events[i].settings, parser->settings, sizeof parser->settings);
  return TRUE;
}

gboolean basin_lens_example_check_spans(const BasinLensExample *example, GArray *spans,
                                        GError **error) {
  for (guint i = 0; i < spans->len; i++) {
    BasinLensSpan *span = &g_array_index(spans, BasinLensSpan, i);
    if (span->last == BASIN_LENS_ALL)
      span->last = example->n_events - 1;
    if (span->last >= example->n_events)
      return basin_input_fail(error, _("There is no event %u: this example’s count from 0 to %u."),
                              span->last, example->n_events - 1);
  }
  return TRUE;
}

gboolean basin_lens_example_assign(BasinLensExample *example, const GArray *spans,
                                   BasinLensSide side, const GArray *ranges, GError **error) {
  const BasinLensSetting active =
      side == BASIN_LENS_INPUTS ? BASIN_LENS_ACTIVE_INPUT : BASIN_LENS_ACTIVE_TARGET;
  const BasinLensSpan *all = (const BasinLensSpan *)spans->data;
  for (guint i = 0; i < spans->len; i++)
    for (guint number = all[i].first; number <= all[i].last; number++) {
      BasinLensEvent *event = &example->events[number];
      if (event->ranges[side] && event->ranges[side] != ranges)
        return basin_input_fail(error, _("Event %u is given inputs or targets twice."), number);
      event->ranges[side] = ranges;
      const BasinLensEvent *first = &example->events[all[0].first];
      /* As in Lens, targets that “b:” shares with inputs have the inputs' active value. */
      const gboolean shared =
          side == BASIN_LENS_TARGETS && first->ranges[BASIN_LENS_INPUTS] == ranges;
      event->active[side] = shared ? first->active[BASIN_LENS_INPUTS] : first->settings[active];
    }
  return TRUE;
}

static void clear_range(gpointer data) {
  BasinLensRange *range = data;
  g_free(range->group);
  g_array_unref(range->items);
}

GArray *basin_lens_example_add_ranges(BasinLensExample *example) {
  GArray *ranges = g_array_new(FALSE, FALSE, sizeof(BasinLensRange));
  g_array_set_clear_func(ranges, clear_range);
  if (!example->range_lists)
    example->range_lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  g_ptr_array_add(example->range_lists, ranges);
  return ranges;
}

BasinLensRange *basin_lens_ranges_add(GArray *ranges, gboolean sparse, guint line) {
  const BasinLensRange range = {
      .line = line,
      .sparse = sparse,
      .items = g_array_new(FALSE, FALSE, sparse ? sizeof(BasinLensSpan) : sizeof(float))};
  g_array_append_val(ranges, range);
  return &g_array_index(ranges, BasinLensRange, ranges->len - 1);
}

void basin_lens_example_clear(BasinLensExample *example) {
  g_free(example->name);
  g_free(example->events);
  g_clear_pointer(&example->range_lists, g_ptr_array_unref);
}
