#include "editing/basin-memory-proposal.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "formats/model/basin-model-file.h"
#include "memory/basin-memory.h"
#include "network/basin-model-check.h"

const char *const basin_proposed_kind_names[] = {"recurrent", "linear", "mlp", "nef", NULL};

static guint count_hidden(const BasinKind *kind, guint n_patterns) {
  if (kind == &basin_kind_linear)
    return 0;
  return kind == &basin_kind_nef ? CLAMP(20 * n_patterns, 200, 2000) : CLAMP(n_patterns, 10, 200);
}

static void take_after(BasinPool *pool, const BasinPool *original) {
  pool->labels = g_strdupv(original->labels);
  pool->columns = original->columns;
}

static void rename_pool(BasinModel *model, guint pool, const char *wanted) {
  g_autoptr(GString) name = g_string_new(wanted);
  while (basin_model_match_pool(model, name->str, NULL) >= 0)
    g_string_append_c(name, '_');
  g_free(model->pools[pool].name);
  model->pools[pool].name = g_strdup(name->str);
}

BasinModel *basin_memory_propose(const BasinModel *like, const BasinKind *kind, guint n_patterns,
                                 GError **error) {
  const BasinPool *cue = NULL, *target = NULL;
  gboolean crowded = FALSE;
  for (const BasinPool *pool = like->pools; pool < like->pools + like->n_pools; pool++) {
    if (pool->role == BASIN_ROLE_HIDDEN)
      continue;
    const BasinPool **place = pool->role == BASIN_ROLE_OUTPUT ? &target : &cue;
    crowded |= *place != NULL;
    *place = pool;
  }
  if (crowded || !cue) {
    basin_input_fail(error,
                     _("A memory takes one pool of input units, and at most one of targets."));
    return NULL;
  }
  const BasinPool *output = target ? target : cue;
  g_autoptr(BasinModel) model =
      &basin_memory_new(kind, cue->units, count_hidden(kind, n_patterns), output->units)->model;
  g_free(model->title);
  model->title = g_strdup(like->title);
  model->description = g_strdup(like->description);
  const guint last = model->n_pools - 1;
  take_after(&model->pools[0], cue);
  take_after(&model->pools[last], output);
  /* The user's names come first, and Basin's give way to them. */
  for (guint pool = 0; pool <= last; pool++)
    *model->pools[pool].name = '\0';
  rename_pool(model, 0, cue->name);
  rename_pool(model, last, target ? target->name : _("output"));
  if (last > 1)
    rename_pool(model, 1, _("hidden"));
  return basin_model_check(model, error) ? g_steal_pointer(&model) : NULL;
}

void basin_memory_suit_patterns(BasinModel *model, const BasinPatternSet *patterns) {
  g_auto(BasinPairs) pairs =
      basin_pairs_gather(model, (const BasinPattern *const *)patterns->patterns->pdata,
                         basin_pattern_set_count(patterns));
  double longest = 0;
  for (guint row = 0; row < pairs.cues->rows; row++) {
    double length = 0;
    for (guint unit = 0; unit < pairs.cues->columns; unit++)
      length = hypot(length, basin_array_row(pairs.cues, row)[unit]);
    longest = MAX(longest, length);
  }
  /* Longer cues than this would saturate the hidden units. */
  if (longest <= sqrt(pairs.cues->columns))
    return;
  if (model->kind == &basin_kind_nef)
    ((BasinMemory *)model)->radius = MIN(ceil(longest), 1e6);
  if (model->kind == &basin_kind_mlp)
    ((BasinMemory *)model)->whiten = TRUE;
}
