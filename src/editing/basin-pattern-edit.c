#include "editing/basin-pattern-edit.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "network/basin-kind.h"
#include "network/basin-limits.h"

enum {
  N_KINDS = BASIN_EVENT_TARGET + 1
};

gboolean basin_slot_equal(BasinSlot a, BasinSlot b) {
  return a.pool == b.pool && a.kind == b.kind && a.occurrence == b.occurrence;
}

const BasinEvent *basin_pattern_find_slot(const BasinPattern *pattern, BasinSlot slot) {
  for (guint i = 0; i < pattern->n_events; i++) {
    const BasinEvent *event = &pattern->events[i];
    if (event->pool == slot.pool && event->kind == slot.kind && slot.occurrence-- == 0)
      return event;
  }
  return NULL;
}

/* [pool][kind]: the most events that any pattern has. */
static guint *dup_event_counts(const BasinModel *model, const BasinPatternSet *patterns) {
  guint *most = g_new0(guint, (gsize)model->n_pools * N_KINDS);
  g_autofree guint *own = g_new0(guint, (gsize)model->n_pools * N_KINDS);
  for (guint i = 0; i < basin_pattern_set_count(patterns); i++) {
    const BasinPattern *pattern = basin_pattern_set_get(patterns, i);
    for (guint k = 0; k < pattern->n_events; k++)
      own[pattern->events[k].pool * N_KINDS + pattern->events[k].kind]++;
    for (guint k = 0; k < pattern->n_events; k++) {
      const guint at = pattern->events[k].pool * N_KINDS + pattern->events[k].kind;
      most[at] = MAX(most[at], own[at]);
      own[at] = 0;
    }
  }
  return most;
}

GArray *basin_model_list_slots(const BasinModel *model, const BasinPatternSet *patterns) {
  g_autofree guint *most = dup_event_counts(model, patterns);
  GArray *slots = g_array_new(FALSE, FALSE, sizeof(BasinSlot));
  for (BasinEventKind kind = BASIN_EVENT_HARD; kind <= BASIN_EVENT_TARGET; kind++) {
    for (guint pool = 0; pool < model->n_pools; pool++) {
      const BasinRole role = model->pools[pool].role;
      const guint *counts = &most[(gsize)pool * N_KINDS];
      const gboolean is_target = kind == BASIN_EVENT_TARGET;
      const gboolean suits =
          role == BASIN_ROLE_INOUT || role == (is_target ? BASIN_ROLE_OUTPUT : BASIN_ROLE_INPUT);
      const gboolean usual = is_target || (kind == BASIN_EVENT_HARD && !counts[BASIN_EVENT_SOFT]);
      for (guint i = 0; i < MAX(counts[kind], suits && usual ? 1u : 0u); i++)
        g_array_append_vals(slots, &(BasinSlot){pool, kind, i}, 1);
    }
  }
  return slots;
}

char *basin_slot_dup_title(BasinSlot slot, const BasinModel *model) {
  static const char *const kinds[] = {N_("clamp"), N_("soft input"), N_("target")};
  const char *pool = model->pools[slot.pool].name, *kind = _(kinds[slot.kind]);
  return slot.occurrence == 0 ? g_strdup_printf("%s · %s", pool, kind)
                              : g_strdup_printf("%s · %s %u", pool, kind, slot.occurrence + 1);
}

static BasinEvent find_usual_timing(BasinSlot slot, const BasinModel *model,
                                    const BasinPatternSet *others) {
  for (guint i = basin_pattern_set_count(others); i-- > 0;) {
    const BasinEvent *event = basin_pattern_find_slot(basin_pattern_set_get(others, i), slot);
    if (event)
      return *event;
  }
  return basin_model_get_usual_event(model, slot.pool, slot.kind);
}

BasinEvent *basin_pattern_fill_slot(BasinPattern *pattern, BasinSlot slot, const BasinModel *model,
                                    const BasinPatternSet *others) {
  BasinEvent *event = NULL;
  for (BasinSlot next = {slot.pool, slot.kind}; next.occurrence <= slot.occurrence;
       next.occurrence++) {
    if (!basin_pattern_find_slot(pattern, next))
      event = basin_pattern_add_like(pattern, find_usual_timing(next, model, others));
  }
  g_return_val_if_fail(event, NULL);
  memset(event->values, 0, event->units * sizeof(float));
  return event;
}

BasinPatternSet *basin_document_dup_patterns(const BasinDocument *document, gboolean test) {
  const BasinPatternSet *patterns = test ? document->test_patterns : document->patterns;
  return patterns ? basin_pattern_set_ref(patterns) : basin_pattern_set_new();
}

static BasinPatternSet *copy_patterns(const BasinDocument *document, gboolean test) {
  g_autoptr(BasinPatternSet) patterns = basin_document_dup_patterns(document, test);
  return basin_pattern_set_copy(patterns);
}

/* An epoch that was under way cannot go on among other patterns. */
static void restart_epochs(BasinDocument *document) {
  for (guint i = 0; i < document->weight_sets->len; i++) {
    if (((const BasinWeightSet *)document->weight_sets->pdata[i])->progress.position == 0)
      continue;
    g_autoptr(BasinWeightSet) old = document->weight_sets->pdata[i];
    BasinWeightSet *set = document->weight_sets->pdata[i] = basin_weight_set_copy(old);
    set->progress.position = set->progress.learned = 0;
    set->progress.running = (BasinErrors){0};
  }
}

BasinDocument *basin_edit_replace_patterns(const BasinDocument *document, gboolean test,
                                           const BasinPatternSet *patterns) {
  BasinDocument *edited = basin_document_copy(document);
  const guint count = basin_pattern_set_count(patterns);
  if (test) {
    basin_document_set_test_patterns(edited, count > 0 ? patterns : NULL);
    return edited;
  }
  if (count != basin_pattern_set_count(document->patterns))
    restart_epochs(edited);
  basin_document_set_patterns(edited, patterns);
  return edited;
}

static gboolean check_room(const BasinPatternSet *patterns, guint more, GError **error) {
  return basin_check_limit((guint64)basin_pattern_set_count(patterns) + more, BASIN_MAX_PATTERNS,
                           _("patterns"), error);
}

gboolean basin_pattern_set_append_blank(BasinPatternSet *patterns, const BasinModel *model,
                                        const BasinPatternSet *examples, GError **error) {
  if (!check_room(patterns, 1, error))
    return FALSE;
  const guint count = basin_pattern_set_count(patterns);
  const BasinPatternSet *like = count > 0 ? patterns : examples;
  const guint n_like = basin_pattern_set_count(like);
  g_autofree char *name = g_strdup_printf(_("pattern %u"), count + 1);
  BasinPattern *pattern = basin_pattern_new(name, count);
  const BasinPattern *last = n_like > 0 ? basin_pattern_set_get(like, n_like - 1) : NULL;
  for (guint i = 0; last && i < last->n_events; i++) {
    BasinEvent *new = basin_pattern_add_like(pattern, last->events[i]);
    memset(new->values, 0, new->units * sizeof(float));
  }
  g_autoptr(GArray) slots = last ? NULL : basin_model_list_slots(model, like);
  for (guint i = 0; slots && i < slots->len; i++)
    basin_pattern_fill_slot(pattern, g_array_index(slots, BasinSlot, i), model, like);
  basin_pattern_set_add(patterns, pattern);
  return TRUE;
}

BasinDocument *basin_edit_add_pattern(const BasinDocument *document, gboolean test,
                                      GError **error) {
  g_autoptr(BasinPatternSet) patterns = copy_patterns(document, test);
  return basin_pattern_set_append_blank(patterns, document->model, document->patterns, error)
             ? basin_edit_replace_patterns(document, test, patterns)
             : NULL;
}

static void append_from(BasinPatternSet *to, const BasinPatternSet *from, guint index) {
  const BasinPattern *original = basin_pattern_set_get(from, index);
  const guint number = basin_pattern_set_count(to);
  BasinPattern *pattern =
      original->number == number ? basin_pattern_ref(original) : basin_pattern_copy(original);
  if (pattern != original)
    pattern->number = number;
  basin_pattern_set_add(to, pattern);
  for (guint i = 0; i < from->tags->len; i++) {
    const BasinTag *tag = from->tags->pdata[i];
    basin_pattern_set_put_tag(to, number, tag->name, tag->values->pdata[index]);
  }
}

BasinDocument *basin_edit_copy_patterns(const BasinDocument *document, BasinRows rows,
                                        gboolean to_test, GError **error) {
  g_autoptr(BasinPatternSet) from = basin_document_dup_patterns(document, rows.test);
  g_autoptr(BasinPatternSet) to = copy_patterns(document, to_test);
  if (!check_room(to, rows.count, error))
    return NULL;
  for (guint i = 0; i < rows.count; i++)
    append_from(to, from, rows.first + i);
  return basin_edit_replace_patterns(document, to_test, to);
}

BasinDocument *basin_edit_remove_patterns(const BasinDocument *document, BasinRows rows) {
  g_autoptr(BasinPatternSet) old = basin_document_dup_patterns(document, rows.test);
  g_autoptr(BasinPatternSet) kept = basin_pattern_set_new();
  for (guint i = 0; i < basin_pattern_set_count(old); i++)
    if (i < rows.first || i >= rows.first + rows.count)
      append_from(kept, old, i);
  return basin_edit_replace_patterns(document, rows.test, kept);
}

BasinDocument *basin_edit_add_tag(const BasinDocument *document, gboolean test, GError **error) {
  g_autoptr(BasinPatternSet) patterns = copy_patterns(document, test);
  if (!basin_check_limit(patterns->tags->len + 1, BASIN_MAX_TAGS, _("tags"), error))
    return NULL;
  g_autofree char *name = g_strdup("category");
  for (guint number = 2; basin_pattern_set_find_tag(patterns, name); number++) {
    g_free(name);
    name = g_strdup_printf(_("tag %u"), number);
  }
  basin_pattern_set_put_tag(patterns, 0, name, "");
  return basin_edit_replace_patterns(document, test, patterns);
}

BasinTiming basin_event_get_timing(const BasinEvent *event, const BasinModel *model) {
  return (BasinTiming){event->kind, MIN(event->start, model->intervals),
                       MIN(event->start + event->duration, model->intervals)};
}

static gboolean check_timing(BasinTiming timing, const BasinModel *model, GError **error) {
  if (timing.end > model->intervals)
    return basin_input_fail(error, _("The run ends at %u. Give the network more intervals first."),
                            model->intervals);
  return (timing.start >= 0 && timing.start < timing.end) ||
         basin_input_fail(error, _("A period must start before it ends."));
}

static gboolean check_clampable(const BasinEvent *event, const char *name, GError **error) {
  for (guint unit = 0; unit < event->units; unit++)
    if (event->values[unit] < 0 || event->values[unit] > 1)
      return basin_input_fail(error, _("“%s” has inputs outside 0 to 1, which cannot be clamped."),
                              name);
  return TRUE;
}

/* Puts a copy in the place of a pattern, and gives that; or NULL if it does not fill the slot. */
static BasinPattern *unshare(BasinPatternSet *patterns, guint index, BasinSlot slot) {
  if (!basin_pattern_find_slot(basin_pattern_set_get(patterns, index), slot))
    return NULL;
  BasinPattern *pattern = basin_pattern_copy(basin_pattern_set_get(patterns, index));
  basin_pattern_set_replace(patterns, index, pattern);
  return pattern;
}

BasinDocument *basin_edit_set_timing(const BasinDocument *document, BasinRows rows, BasinSlot slot,
                                     BasinTiming timing, GError **error) {
  if (!check_timing(timing, document->model, error))
    return NULL;
  g_autoptr(BasinPatternSet) patterns = copy_patterns(document, rows.test);
  for (guint i = rows.first; i < rows.first + rows.count; i++) {
    BasinPattern *pattern = unshare(patterns, i, slot);
    if (!pattern)
      continue;
    BasinEvent *event = (BasinEvent *)basin_pattern_find_slot(pattern, slot);
    if (timing.kind != slot.kind && timing.kind == BASIN_EVENT_HARD &&
        !check_clampable(event, pattern->name, error))
      return NULL;
    event->kind = timing.kind;
    event->start = timing.start;
    event->duration = timing.end - timing.start;
  }
  return basin_edit_replace_patterns(document, rows.test, patterns);
}

static gboolean split_event(BasinPattern *pattern, BasinSlot slot, const BasinModel *model,
                            GError **error) {
  BasinEvent *event = (BasinEvent *)basin_pattern_find_slot(pattern, slot);
  const BasinTiming timing = basin_event_get_timing(event, model);
  const double ticks = rint((timing.end - timing.start) * model->ticks_per_interval);
  if (ticks < 2)
    return basin_input_fail(error, _("This period is too short to split. Lengthen it first."));
  BasinEvent rest = *event;
  event->duration = floor(ticks / 2) / model->ticks_per_interval;
  rest.start += event->duration;
  rest.duration -= event->duration;
  memcpy(basin_pattern_add_like(pattern, rest)->values, rest.values, rest.units * sizeof(float));
  return TRUE;
}

BasinDocument *basin_edit_split_period(const BasinDocument *document, BasinRows rows,
                                       BasinSlot slot, GError **error) {
  g_autoptr(BasinPatternSet) patterns = copy_patterns(document, rows.test);
  for (guint i = rows.first; i < rows.first + rows.count; i++) {
    BasinPattern *pattern = unshare(patterns, i, slot);
    if (pattern && !split_event(pattern, slot, document->model, error))
      return NULL;
  }
  return basin_edit_replace_patterns(document, rows.test, patterns);
}

BasinDocument *basin_edit_remove_period(const BasinDocument *document, BasinRows rows,
                                        BasinSlot slot) {
  g_autoptr(BasinPatternSet) patterns = copy_patterns(document, rows.test);
  for (guint i = rows.first; i < rows.first + rows.count; i++) {
    BasinPattern *pattern = unshare(patterns, i, slot);
    if (pattern)
      basin_pattern_remove_event(pattern, basin_pattern_find_slot(pattern, slot) - pattern->events);
  }
  return basin_edit_replace_patterns(document, rows.test, patterns);
}

BasinTrace *basin_pattern_sketch(const BasinPattern *pattern, const BasinModel *model,
                                 const BasinSlot *shown) {
  static const BasinField fields[] = {BASIN_FIELD_CLAMP, BASIN_FIELD_SOFT_INPUT,
                                      BASIN_FIELD_TARGET};
  const BasinRecording recording = {BASIN_RECORD_FORWARD};
  BasinTrace *trace = basin_trace_new(model, &pattern, 1, 0, &recording, NULL);
  for (guint pool = 0; pool < model->n_pools; pool++) {
    BasinSlot slot = shown ? shown[pool] : (BasinSlot){pool, BASIN_EVENT_HARD};
    if (!shown && !basin_pattern_find_slot(pattern, slot))
      slot.kind = BASIN_EVENT_TARGET;
    const BasinEvent *event = basin_pattern_find_slot(pattern, slot);
    basin_trace_put(trace, BASIN_FIELD_ACTIVATION, 0, 0, pool, event ? event->values : NULL);
    basin_trace_put(trace, BASIN_FIELD_NET_INPUT, 0, 0, pool, NULL);
    for (BasinEventKind kind = BASIN_EVENT_HARD; kind <= BASIN_EVENT_TARGET; kind++) {
      event = basin_pattern_find_slot(pattern, kind == slot.kind ? slot : (BasinSlot){pool, kind});
      basin_trace_put(trace, fields[kind], 0, 0, pool, event ? event->values : NULL);
    }
  }
  return trace;
}
