#include "analysis/dynamics/basin-space.h"

#include <glib/gi18n.h>

#include "analysis/tasks/basin-selection.h"
#include "network/basin-error.h"
#include "network/basin-kind.h"

#define MOST_COLOURS 8

guint basin_space_choose_pool(const BasinModel *model) {
  guint best = model->n_pools - 1, most = 0;
  /* The state of a feedforward network is what it feeds back. */
  const BasinRole role = model->kind->settles ? BASIN_ROLE_HIDDEN : BASIN_ROLE_OUTPUT;
  for (guint p = 0; p < model->n_pools; p++) {
    if (model->pools[p].role == role && model->pools[p].units > most) {
      most = model->pools[p].units;
      best = p;
    }
  }
  return best;
}

const char *basin_space_choose_tag(const BasinPatternSet *patterns) {
  const char *best = NULL;
  guint most = 1;
  for (guint i = 0; i < patterns->tags->len; i++) {
    const BasinTag *tag = patterns->tags->pdata[i];
    g_autoptr(GPtrArray) values = basin_tag_group(tag, NULL, NULL);
    if (values->len > most && values->len <= MOST_COLOURS) {
      most = values->len;
      best = tag->name;
    }
  }
  return best;
}

guint basin_space_locate(const BasinSpace *space, guint traced) {
  return (guint)((guint64)traced * space->indices->len / space->trace->n_patterns);
}

/* `run` lacks only its patterns: `count` of them, spread evenly over `span` from `first`. */
static BasinTrace *run_some(const BasinSpace *self, BasinRun run, guint first, guint span,
                            guint count, GError **error) {
  g_autofree const BasinPattern **chosen = g_new(const BasinPattern *, count);
  for (guint64 i = 0; i < count; i++)
    chosen[i] = basin_pattern_set_get(
        self->patterns, g_array_index(self->indices, guint, first + i * span / count));
  g_autofree gboolean *pools = g_new0(gboolean, run.network.model->n_pools);
  pools[self->pool] = TRUE;
  run.patterns = chosen;
  run.n_patterns = count;
  run.recording = (BasinRecording){BASIN_RECORD(BASIN_FIELD_ACTIVATION), .pools = pools};
  return basin_run(&run, error);
}

/* A large space is run a part at a time, so that only two numbers of each state are kept. */
static gboolean find_paths(BasinSpace *self, const BasinRun *run, GError **error) {
  const guint total = self->indices->len, batch = self->trace->n_patterns;
  self->components = self->intact ? basin_components_ref(self->intact->components)
                                  : basin_components_new(self->trace, self->pool);
  self->paths = basin_paths_new(total, self->trace->ticks);
  for (guint first = 0; first < total; first += batch) {
    const guint count = MIN(batch, total - first);
    g_autoptr(BasinTrace) part = count == total ? basin_trace_ref(self->trace)
                                                : run_some(self, *run, first, count, count, error);
    if (!part)
      return FALSE;
    basin_paths_project(self->paths, first, self->components, part);
  }
  return TRUE;
}

/* Takes the references in `described`, which has all but its results. */
static BasinSpace *record(BasinSpace described, gboolean with_paths, const BasinRun *run,
                          GError **error) {
  g_autoptr(BasinSpace) self = g_atomic_rc_box_dup(sizeof described, &described);
  const BasinModel *model = run->network.model;
  const guint total = self->indices->len;
  const guint fitted =
      basin_components_count_fitted(model->pools[self->pool].units, basin_model_count_ticks(model));
  self->trace =
      run_some(self, *run, 0, total, MIN(MAX(fitted, BASIN_SPACE_COMPARED), total), error);
  return self->trace && (!with_paths || find_paths(self, run, error)) ? g_steal_pointer(&self)
                                                                      : NULL;
}

BasinSpace *basin_space_new(const BasinNetwork *intact, const BasinPatternSet *patterns,
                            const char *where, guint pool, gboolean with_paths, guint threads,
                            GCancellable *cancellable, GError **error) {
  g_autoptr(GArray) indices =
      basin_pattern_set_select(patterns, (const char *[]){where, NULL}, error);
  if (!indices)
    return NULL;
  if (indices->len == 0) {
    basin_input_fail(error, _("There are no patterns to show."));
    return NULL;
  }
  return record((BasinSpace){basin_pattern_set_ref(patterns), g_array_ref(indices), pool},
                with_paths, &(BasinRun){*intact, .threads = threads, .cancellable = cancellable},
                error);
}

BasinSpace *basin_space_new_variant(const BasinSpace *intact, const BasinNetwork *network,
                                    guint threads, GCancellable *cancellable, GError **error) {
  return record((BasinSpace){basin_pattern_set_ref(intact->patterns), g_array_ref(intact->indices),
                             intact->pool, .intact = basin_space_ref(intact)},
                intact->paths != NULL,
                &(BasinRun){*network, .threads = threads, .cancellable = cancellable}, error);
}

BasinSpace *basin_space_ref(const BasinSpace *space) {
  return g_atomic_rc_box_acquire((gpointer)space);
}

static void clear_space(gpointer data) {
  BasinSpace *self = data;
  basin_pattern_set_unref(self->patterns);
  g_array_unref(self->indices);
  g_clear_pointer(&self->trace, basin_trace_unref);
  g_clear_pointer(&self->components, basin_components_unref);
  g_clear_pointer(&self->paths, basin_paths_free);
  g_clear_pointer(&self->intact, basin_space_unref);
}

void basin_space_unref(BasinSpace *space) {
  g_atomic_rc_box_release_full(space, clear_space);
}
