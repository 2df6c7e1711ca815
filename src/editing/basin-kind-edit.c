/* Turning a network into one of another kind, for the same patterns. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "editing/basin-edit.h"
#include "editing/basin-memory-proposal.h"
#include "editing/basin-pattern-edit.h"
#include "memory/basin-memory.h"
#include "network/basin-error.h"
#include "network/basin-task.h"

/* A memory's chain of pools, which now takes time to settle. */
static BasinModel *propose_recurrent(const BasinModel *memory, const BasinKind *kind) {
  const BasinMemoryParts parts = basin_memory_get_parts(memory);
  const guint chain[] = {parts.cue, parts.hidden, parts.output};
  BasinModel *model = basin_model_new(kind);
  model->intervals = BASIN_NEW_INTERVALS;
  g_free(model->title);
  model->title = g_strdup(memory->title);
  model->description = g_strdup(memory->description);
  for (guint i = parts.cue == parts.hidden; i < G_N_ELEMENTS(chain); i++) {
    const BasinPool *old = &memory->pools[chain[i]];
    BasinPool *pool = basin_model_add_pool(model, old->name, old->units, old->role);
    pool->labels = g_strdupv(old->labels);
    pool->columns = old->columns;
    if (model->n_pools > 1)
      basin_model_add_projection(model, model->n_pools - 2, model->n_pools - 1);
  }
  model->training = basin_model_propose_training(model);
  return model;
}

/* In either kind of proposal, the cue is the first pool and the output the last. */
static gboolean convert_event(const BasinEvent *old, const BasinModel *model, BasinPattern *pattern,
                              GError **error) {
  const gboolean is_target = old->kind == BASIN_EVENT_TARGET;
  const BasinEvent usual = basin_model_get_usual_event(model, is_target ? model->n_pools - 1 : 0,
                                                       is_target ? old->kind : BASIN_EVENT_HARD);
  if (usual.units != old->units || basin_pattern_find_event(pattern, usual.kind, usual.pool))
    return basin_input_fail(error, _("“%s” has more than one cue and one target."), pattern->name);
  for (guint unit = 0; model->kind->settles && unit < old->units; unit++)
    if (old->values[unit] < 0 || old->values[unit] > 1)
      return basin_input_fail(
          error, _("“%s” has values outside 0 to 1, which a recurrent network cannot reach."),
          pattern->name);
  memcpy(basin_pattern_add_like(pattern, usual)->values, old->values, old->units * sizeof(float));
  return TRUE;
}

static BasinPatternSet *convert_patterns(const BasinDocument *document, gboolean test,
                                         const BasinModel *model, GError **error) {
  g_autoptr(BasinPatternSet) old = basin_document_dup_patterns(document, test);
  g_autoptr(BasinPatternSet) set = basin_pattern_set_copy(old);
  for (guint i = 0; i < basin_pattern_set_count(old); i++) {
    const BasinPattern *was = basin_pattern_set_get(old, i);
    BasinPattern *pattern = basin_pattern_new(was->name, was->number);
    basin_pattern_set_replace(set, i, pattern);
    pattern->frequency = was->frequency;
    for (guint e = 0; e < was->n_events; e++)
      if (!convert_event(&was->events[e], model, pattern, error))
        return NULL;
    basin_pattern_add_echo(pattern, model);
  }
  return g_steal_pointer(&set);
}

/* Those that read the pool with the targets now read the output. */
static void convert_tasks(const BasinModel *old, BasinModel *model) {
  for (guint i = 0; i < old->tasks->len; i++) {
    g_autoptr(BasinTask) task = basin_task_copy(old->tasks->pdata[i]);
    const int pool = basin_model_find_pool(old, task->pool);
    if (pool >= 0 && old->pools[pool].role != BASIN_ROLE_OUTPUT &&
        old->pools[pool].role != BASIN_ROLE_INOUT)
      continue;
    if (pool >= 0) {
      g_free(task->pool);
      task->pool = g_strdup(model->pools[model->n_pools - 1].name);
    }
    g_ptr_array_add(model->tasks, g_steal_pointer(&task));
  }
}

BasinDocument *basin_edit_set_kind(const BasinDocument *document, const BasinKind *kind,
                                   GError **error) {
  const BasinModel *old = document->model;
  g_autoptr(BasinModel) model =
      kind->settles
          ? propose_recurrent(old, kind)
          : basin_memory_propose(old, kind, basin_pattern_set_count(document->patterns), error);
  g_autoptr(BasinPatternSet) patterns =
      model ? convert_patterns(document, FALSE, model, error) : NULL;
  g_autoptr(BasinPatternSet) tests =
      patterns ? convert_patterns(document, TRUE, model, error) : NULL;
  if (!tests)
    return NULL;
  if (!kind->settles)
    basin_memory_suit_patterns(model, patterns);
  convert_tasks(old, model);
  g_autoptr(BasinProject) project = basin_project_new(model, patterns);
  BasinDocument *edited = basin_document_new(project);
  basin_document_set_test_patterns(edited, document->test_patterns ? tests : NULL);
  basin_document_put_extras(edited, document->extras);
  return edited;
}
