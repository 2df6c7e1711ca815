#include "app/session/basin-history.h"

#include "formats/lessons/basin-notebook.h"

enum {
  MOST_STEPS = 200,
  FEWEST_STEPS = 3,
  MOST_CELLS = 64 << 20, /* links in all the weights that only the past holds */
};

struct BasinHistory {
  GPtrArray *steps; /* the first is where it all began */
  guint current;
  char *merge_key;
};

static void free_step(gpointer data) {
  BasinStep *step = data;
  basin_document_unref(step->document);
  g_free(step->title);
  g_free(step);
}

static BasinStep *append_step(BasinHistory *history, const BasinDocument *document,
                              const char *title) {
  BasinStep *step = g_new(BasinStep, 1);
  *step = (BasinStep){basin_document_ref(document), g_strdup(title), -1};
  g_ptr_array_add(history->steps, step);
  return step;
}

BasinHistory *basin_history_new(const BasinDocument *first) {
  BasinHistory *history = g_new0(BasinHistory, 1);
  history->steps = g_ptr_array_new_with_free_func(free_step);
  append_step(history, first, NULL);
  return history;
}

void basin_history_free(BasinHistory *history) {
  g_ptr_array_unref(history->steps);
  g_free(history->merge_key);
  g_free(history);
}

static gsize count_unseen_cells(const BasinDocument *document, GHashTable *seen) {
  guint copies = 0;
  for (guint s = 0; s < document->weight_sets->len; s++) {
    const BasinWeightSet *set = document->weight_sets->pdata[s];
    copies += g_hash_table_add(seen, set->weights);
    for (guint i = 0; i < set->checkpoints->len; i++)
      copies += g_hash_table_add(seen, g_array_index(set->checkpoints, BasinCheckpoint, i).weights);
  }
  gsize cells = 0;
  for (guint p = 0; p < document->model->n_projections; p++)
    cells += basin_model_count_cells(document->model, p);
  return copies * cells;
}

static void forget_oldest(BasinHistory *history) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  guint count = history->steps->len;
  gsize cells = 0;
  for (guint kept = 0; kept < count; kept++) {
    const BasinStep *step = history->steps->pdata[count - 1 - kept];
    gsize unseen = count_unseen_cells(step->document, seen);
    cells += kept > 0 ? unseen : 0;
    if (kept > MOST_STEPS || (kept > FEWEST_STEPS && cells > MOST_CELLS)) {
      g_ptr_array_remove_range(history->steps, 0, count - kept);
      return;
    }
  }
}

BasinStep *basin_history_push(BasinHistory *history, const BasinDocument *document,
                              const char *title, const char *merge_key) {
  gboolean merges = merge_key && g_strcmp0(merge_key, history->merge_key) == 0;
  g_autoptr(BasinDocument) held = basin_document_ref(document);
  g_ptr_array_set_size(history->steps, history->current + (merges ? 0 : 1));
  BasinStep *step = append_step(history, held, title);
  if (!merges)
    forget_oldest(history);
  history->current = history->steps->len - 1;
  g_free(history->merge_key);
  history->merge_key = g_strdup(merge_key);
  return step;
}

void basin_history_seal(BasinHistory *history) {
  g_clear_pointer(&history->merge_key, g_free);
}

void basin_history_put_notebook(BasinHistory *history, GHashTable *extras) {
  for (guint i = 0; i < history->steps->len; i++) {
    BasinStep *step = history->steps->pdata[i];
    g_autoptr(BasinDocument) before = step->document;
    step->document = basin_document_copy(before);
    basin_document_put_notebook(step->document, extras);
  }
}

const BasinDocument *basin_history_get_document(const BasinHistory *history) {
  const BasinStep *step = history->steps->pdata[history->current];
  return step->document;
}

const BasinStep *basin_history_get_undo(const BasinHistory *history) {
  return history->current > 0 ? history->steps->pdata[history->current] : NULL;
}

const BasinStep *basin_history_get_redo(const BasinHistory *history) {
  guint next = history->current + 1;
  return next < history->steps->len ? history->steps->pdata[next] : NULL;
}

const BasinStep *basin_history_undo(BasinHistory *history) {
  const BasinStep *step = basin_history_get_undo(history);
  history->current -= step != NULL;
  basin_history_seal(history);
  return step;
}

const BasinStep *basin_history_redo(BasinHistory *history) {
  const BasinStep *step = basin_history_get_redo(history);
  history->current += step != NULL;
  basin_history_seal(history);
  return step;
}
