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

GPtrArray *basin_tag_dup_values(const BasinTag *tag) {
  GPtrArray *values = g_ptr_array_new();
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < tag->values->len; i++)
    if (g_hash_table_add(seen, tag->values->pdata[i]))
      g_ptr_array_add(values, tag->values->pdata[i]);
  return values;
}

const char *basin_space_choose_tag(const BasinPatternSet *patterns) {
  const char *best = NULL;
  guint most = 1;
  for (guint i = 0; i < patterns->tags->len; i++) {
    const BasinTag *tag = patterns->tags->pdata[i];
    g_autoptr(GPtrArray) values = basin_tag_dup_values(tag);
    if (values->len > most && values->len <= MOST_COLOURS) {
      most = values->len;
      best = tag->name;
    }
  }
  return best;
}

/* Takes `indices`. */
static BasinSpace *record(const BasinNetwork *network, const BasinPatternSet *patterns,
                          GArray *indices, guint pool, guint threads, GCancellable *cancellable,
                          GError **error) {
  g_autoptr(BasinSpace) self = g_atomic_rc_box_new0(BasinSpace);
  self->patterns = basin_pattern_set_ref(patterns);
  self->indices = indices;
  g_autofree const BasinPattern **chosen = g_new(const BasinPattern *, indices->len);
  for (guint i = 0; i < indices->len; i++)
    chosen[i] = basin_pattern_set_get(patterns, g_array_index(indices, guint, i));
  g_autofree gboolean *pools = g_new0(gboolean, network->model->n_pools);
  pools[pool] = TRUE;
  BasinRun run = {*network,           chosen,
                  indices->len,       {BASIN_RECORD(BASIN_FIELD_ACTIVATION), .pools = pools},
                  .threads = threads, .cancellable = cancellable};
  self->trace = basin_run(&run, error);
  return self->trace ? g_steal_pointer(&self) : NULL;
}

BasinSpace *basin_space_new(const BasinNetwork *intact, const BasinPatternSet *patterns,
                            const char *where, guint pool, guint threads, GCancellable *cancellable,
                            GError **error) {
  g_autoptr(GArray) indices =
      basin_pattern_set_select(patterns, (const char *[]){where, NULL}, error);
  if (!indices)
    return NULL;
  if (indices->len == 0) {
    basin_input_fail(error, _("There are no patterns to show."));
    return NULL;
  }
  BasinSpace *self =
      record(intact, patterns, g_steal_pointer(&indices), pool, threads, cancellable, error);
  if (self) {
    self->components = basin_components_new(self->trace, pool);
    self->paths = basin_paths_new(self->components, self->trace);
  }
  return self;
}

BasinSpace *basin_space_new_variant(const BasinSpace *intact, const BasinNetwork *network,
                                    guint threads, GCancellable *cancellable, GError **error) {
  BasinSpace *self = record(network, intact->patterns, g_array_ref(intact->indices),
                            intact->components->pool, threads, cancellable, error);
  if (self) {
    self->intact = basin_space_ref(intact);
    self->components = basin_components_ref(intact->components);
    self->paths = basin_paths_new(self->components, self->trace);
  }
  return self;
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
