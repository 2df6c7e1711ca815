#include "analysis/tasks/basin-vocabulary.h"

#include <glib/gi18n.h>
#include <math.h>

#include "network/basin-error.h"
#include "network/basin-kind.h"
#include "numeric/basin-floats.h"

/* Without a task to set them. Signed vectors are long, so that chance cosines are small. */
#define USUAL_COSINE 0.8
#define USUAL_SIGNED_COSINE 0.3
/* A symbol whose cosine is this close to a word's is that word. */
#define SAME_COSINE 1e-4

static void clear_word(gpointer data) {
  BasinWord *word = data;
  g_free(word->name);
  g_array_unref(word->patterns);
  g_clear_pointer(&word->target, g_bytes_unref);
}

static BasinWord *add_word(BasinVocabulary *vocabulary) {
  BasinWord word = {.patterns = g_array_new(FALSE, FALSE, sizeof(guint))};
  g_array_append_val(vocabulary->words, word);
  return &g_array_index(vocabulary->words, BasinWord, vocabulary->words->len - 1);
}

const BasinWord *basin_vocabulary_get_word(const BasinVocabulary *vocabulary, guint word) {
  return &g_array_index(vocabulary->words, BasinWord, word);
}

const char *basin_vocabulary_get_name(const BasinVocabulary *vocabulary, int response) {
  if (response < (int)vocabulary->words->len)
    return response < 0 ? "" : basin_vocabulary_get_word(vocabulary, response)->name;
  g_autofree char *name = vocabulary->kind->dup_symbol_name(response - vocabulary->words->len);
  return g_intern_string(name);
}

static gboolean choose_pools(BasinVocabulary *vocabulary, const BasinModel *model,
                             const BasinPatternSet *patterns, const BasinTask *task,
                             GError **error) {
  if (task->pool) {
    int pool = basin_model_find_pool(model, task->pool);
    if (pool < 0)
      return basin_input_fail(
          error, _("The task “%s” reads the pool “%s”, which the model does not have."), task->name,
          task->pool);
    vocabulary->pools[pool] = TRUE;
  } else if (task->rule != BASIN_RULE_ALL_UNITS && task->rule != BASIN_RULE_SETTLING_TIME)
    return basin_input_fail(
        error, _("The task “%s” needs a “pool” key to say where the answer is read."), task->name);
  for (guint i = 0; !task->pool && i < basin_pattern_set_count(patterns); i++) {
    const BasinPattern *pattern = basin_pattern_set_get(patterns, i);
    for (guint e = 0; e < pattern->n_events; e++)
      if (pattern->events[e].kind == BASIN_EVENT_TARGET)
        vocabulary->pools[pattern->events[e].pool] = TRUE;
  }
  for (guint pool = 0; pool < model->n_pools; pool++)
    vocabulary->width += vocabulary->pools[pool] ? model->pools[pool].units : 0;
  return TRUE;
}

/* The item that all of a word's patterns are cues for, or NULL. */
static const char *find_sole_item(const BasinWord *word, const BasinPatternSet *patterns) {
  const char *item = NULL;
  for (guint i = 0; i < word->patterns->len; i++) {
    const char *next =
        basin_pattern_set_get_item(patterns, g_array_index(word->patterns, guint, i));
    if (item && !g_str_equal(item, next))
      return NULL;
    item = next;
  }
  return item;
}

static gboolean add_units(BasinVocabulary *vocabulary, const BasinModel *model,
                          const BasinPatternSet *patterns, const BasinTask *task, GError **error) {
  guint index = basin_model_find_pool(model, task->pool);
  const BasinPool *pool = &model->pools[index];
  guint count = task->units ? g_strv_length(task->units) : pool->units;
  for (guint i = 0; i < count; i++) {
    int unit = task->units ? basin_pool_find_unit(pool, task->units[i]) : (int)i;
    if (unit < 0)
      return basin_input_fail(
          error, _("The task “%s” names the unit “%s”, which the pool “%s” does not have."),
          task->name, task->units[i], pool->name);
    add_word(vocabulary)->unit = unit;
  }
  BasinWord *words = (BasinWord *)vocabulary->words->data;
  for (guint i = 0; i < basin_pattern_set_count(patterns); i++) {
    const BasinEvent *target =
        basin_pattern_find_event(basin_pattern_set_get(patterns, i), BASIN_EVENT_TARGET, index);
    float strongest = 0.5f;
    for (guint w = 0; target && w < count; w++) {
      float value = target->values[words[w].unit];
      if (value > 0.5f)
        g_array_append_val(words[w].patterns, i);
      if (value > strongest) {
        strongest = value;
        vocabulary->expected[i] = w;
      }
    }
  }
  for (guint w = 0; w < count; w++) {
    const char *item = pool->labels ? NULL : find_sole_item(&words[w], patterns);
    words[w].name = item ? g_strdup(item) : basin_pool_dup_label(pool, words[w].unit);
  }
  return TRUE;
}

/* Items with one target cannot be told apart, so they share a word. */
static char *dup_shared_name(const BasinWord *word, const BasinPatternSet *patterns) {
  const char *items[4] = {NULL};
  guint count = 0;
  for (guint i = 0; i < word->patterns->len; i++) {
    const char *item =
        basin_pattern_set_get_item(patterns, g_array_index(word->patterns, guint, i));
    if (g_strv_contains(items, item))
      continue;
    if (count == G_N_ELEMENTS(items) - 1) {
      items[count - 1] = "…";
      break;
    }
    items[count++] = item;
  }
  return g_strjoinv(" / ", (char **)items);
}

static void add_patterns(BasinVocabulary *vocabulary, const BasinModel *model,
                         const BasinPatternSet *patterns) {
  g_autoptr(GHashTable) known = g_hash_table_new(g_bytes_hash, g_bytes_equal);
  g_autofree float *values = g_new(float, vocabulary->width);
  for (guint i = 0; i < basin_pattern_set_count(patterns); i++) {
    if (!basin_vocabulary_gather_target(vocabulary, model, basin_pattern_set_get(patterns, i),
                                        values))
      continue;
    double squares = 0;
    for (guint unit = 0; unit < vocabulary->width; unit++) {
      values[unit] = isnan(values[unit]) ? 0 : values[unit];
      squares += values[unit] * values[unit];
      vocabulary->is_signed |= values[unit] < 0;
    }
    g_autoptr(GBytes) target = g_bytes_new(values, vocabulary->width * sizeof *values);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(known, target));
    if (!number) {
      BasinWord *word = add_word(vocabulary);
      word->target = g_bytes_ref(target);
      word->length = sqrt(squares);
      number = vocabulary->words->len;
      g_hash_table_insert(known, target, GUINT_TO_POINTER(number));
    }
    vocabulary->expected[i] = number - 1;
    g_array_append_val(basin_vocabulary_get_word(vocabulary, number - 1)->patterns, i);
  }
  for (guint w = 0; w < vocabulary->words->len; w++) {
    BasinWord *word = &g_array_index(vocabulary->words, BasinWord, w);
    word->name = dup_shared_name(word, patterns);
  }
}

BasinVocabulary *basin_vocabulary_new(const BasinModel *model, const BasinPatternSet *patterns,
                                      const BasinTask *task, GError **error) {
  g_autoptr(BasinVocabulary) vocabulary = g_new0(BasinVocabulary, 1);
  vocabulary->threshold = basin_task_get_threshold(task);
  vocabulary->gap = task->gap;
  vocabulary->pools = g_new0(gboolean, model->n_pools);
  vocabulary->words = g_array_new(FALSE, FALSE, sizeof(BasinWord));
  g_array_set_clear_func(vocabulary->words, clear_word);
  vocabulary->expected = g_new(int, basin_pattern_set_count(patterns));
  for (guint i = 0; i < basin_pattern_set_count(patterns); i++)
    vocabulary->expected[i] = -1;
  if (!choose_pools(vocabulary, model, patterns, task, error))
    return NULL;

  if (task->rule == BASIN_RULE_STRONGEST_UNIT) {
    vocabulary->match = BASIN_MATCH_UNIT;
    return add_units(vocabulary, model, patterns, task, error) ? g_steal_pointer(&vocabulary)
                                                               : NULL;
  }
  add_patterns(vocabulary, model, patterns);
  vocabulary->match = BASIN_MATCH_COSINE;
  vocabulary->kind = model->kind;
  for (guint pool = 0; model->kind->dup_symbol_name && pool < model->n_pools; pool++)
    if (model->pools[pool].role == BASIN_ROLE_HIDDEN)
      vocabulary->n_symbols = basin_model_count_groups(model, pool);
  if (task->rule != BASIN_RULE_NEAREST_PATTERN) {

    const gboolean by_angle = vocabulary->is_signed && vocabulary->width > 1;
    vocabulary->match = by_angle ? BASIN_MATCH_COSINE : BASIN_MATCH_DISTANCE;
    vocabulary->threshold = vocabulary->is_signed ? USUAL_SIGNED_COSINE : USUAL_COSINE;
  }
  return g_steal_pointer(&vocabulary);
}

void basin_vocabulary_free(BasinVocabulary *vocabulary) {
  g_free(vocabulary->pools);
  g_array_unref(vocabulary->words);
  g_free(vocabulary->expected);
  g_free(vocabulary);
}

void basin_vocabulary_gather(const BasinVocabulary *vocabulary, const BasinTrace *trace,
                             guint pattern, guint state, float *values) {
  for (guint pool = 0; pool < trace->model->n_pools; pool++) {
    if (!vocabulary->pools[pool])
      continue;
    guint units = trace->model->pools[pool].units;
    const float *activations = basin_trace_get(trace, BASIN_FIELD_ACTIVATION, pattern, state, pool);
    if (activations)
      memcpy(values, activations, units * sizeof *values);
    else
      memset(values, 0, units * sizeof *values);
    values += units;
  }
}

gboolean basin_vocabulary_gather_target(const BasinVocabulary *vocabulary, const BasinModel *model,
                                        const BasinPattern *pattern, float *values) {
  gboolean found = FALSE;
  for (guint pool = 0; pool < model->n_pools; pool++) {
    if (!vocabulary->pools[pool])
      continue;
    const BasinEvent *target = basin_pattern_find_event(pattern, BASIN_EVENT_TARGET, pool);
    found |= target != NULL;
    for (guint unit = 0; unit < model->pools[pool].units; unit++)
      *values++ = target ? target->values[unit] : NAN;
  }
  return found;
}

char *basin_vocabulary_dup_faults(const BasinVocabulary *vocabulary, const BasinModel *model,
                                  const float *drawn, const float *wanted, double threshold,
                                  gboolean to_targets) {
  enum {
    FEW = 5
  };
  GString *text = g_string_new(NULL);
  for (guint pool = 0, at = 0, count = 0; pool < model->n_pools; pool++)
    for (guint unit = 0; vocabulary->pools[pool] && unit < model->pools[pool].units; unit++, at++) {
      gboolean on = wanted[at] > threshold;
      /* Against a target, the threshold itself is on neither side. */
      gboolean wrong = on           ? !(drawn[at] > threshold)
                       : to_targets ? wanted[at] < threshold && !(drawn[at] < threshold)
                                    : drawn[at] > threshold;
      if (!wrong)
        continue;
      if (to_targets && ++count > FEW)
        return g_string_free(g_string_append(text, ", …"), FALSE);
      g_autofree char *label = basin_pool_dup_label(&model->pools[pool], unit);
      g_string_append_printf(text, "%s%s %s", text->len ? ", " : "", on ? "−" : "+", label);
    }
  return g_string_free(text, FALSE);
}

static BasinReading read_values(const BasinVocabulary *vocabulary, const float *values,
                                const BasinRecall *recall) {
  gboolean by_unit = vocabulary->match == BASIN_MATCH_UNIT;
  double length = by_unit ? 0 : sqrt(basin_floats_dot(vocabulary->width, values, values));
  BasinReading reading = {-1, 0};
  double best = -INFINITY, next = -INFINITY;
  for (guint w = 0; w < vocabulary->words->len; w++) {
    const BasinWord *word = basin_vocabulary_get_word(vocabulary, w);
    double strength, merit;
    if (by_unit) {
      strength = merit = values[word->unit];
    } else {
      double product =
          basin_floats_dot(vocabulary->width, values, g_bytes_get_data(word->target, NULL));
      /* Silence has no direction, and along a line a cosine tells only the sign. */
      if (word->length == 0 ||
          (vocabulary->match == BASIN_MATCH_DISTANCE && vocabulary->width == 1))
        strength =
            MAX(1 - sqrt(fmax(length * length - 2 * product + word->length * word->length, 0)), 0);
      else
        strength = length > 0 ? product / (length * word->length) : 0;
      merit = vocabulary->match == BASIN_MATCH_COSINE ? strength
                                                      : 2 * product - word->length * word->length;
    }
    if (merit > best) {
      next = best;
      best = merit;
      reading = (BasinReading){w, strength};
    } else if (merit > next) {
      next = merit;
    }
  }
  if (recall && recall->cosine > best + SAME_COSINE) {
    next = best;
    best = recall->cosine;
    reading = (BasinReading){(int)(vocabulary->words->len + recall->symbol), best};
  }
  if (!(reading.strength > vocabulary->threshold) || best - next < vocabulary->gap)
    reading.word = -1;
  return reading;
}

BasinReading basin_vocabulary_read(const BasinVocabulary *vocabulary, const float *values) {
  return read_values(vocabulary, values, NULL);
}

BasinReading basin_vocabulary_read_state(const BasinVocabulary *vocabulary, const BasinTrace *trace,
                                         guint pattern, guint state) {
  g_autofree float *values = g_new(float, vocabulary->width);
  basin_vocabulary_gather(vocabulary, trace, pattern, state, values);
  const gboolean by_angle = vocabulary->match == BASIN_MATCH_COSINE && vocabulary->words->len > 0;
  return read_values(vocabulary, values,
                     by_angle ? basin_trace_get_recall(trace, pattern, state) : NULL);
}

BasinTask *basin_task_new_default(void) {
  BasinTask *task = basin_task_new("all-units");
  task->rule = BASIN_RULE_ALL_UNITS;
  return task;
}

BasinTask *basin_model_dup_naming_task(const BasinModel *model) {
  for (guint i = 0; i < model->tasks->len; i++) {
    const BasinTask *task = model->tasks->pdata[i];
    gboolean names = task->rule == BASIN_RULE_NEAREST_PATTERN ||
                     (task->rule == BASIN_RULE_STRONGEST_UNIT && !task->units);
    if (names && task->pool && basin_model_find_pool(model, task->pool) >= 0)
      return basin_task_ref(task);
  }
  return basin_task_new_default();
}
