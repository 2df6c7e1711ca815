#include "app/widgets/basin-choices.h"

#include <glib/gi18n.h>

#include "analysis/tasks/basin-selection.h"
#include "app/widgets/basin-controls.h"

/* A tag with more values than this names items rather than sets of them. */
enum {
  MOST_SUBSETS = 12
};

void basin_drop_down_show_pools(GtkDropDown *drop_down, const BasinModel *model, guint selected) {
  g_autofree const char **names = g_new0(const char *, model->n_pools + 1);
  for (guint p = 0; p < model->n_pools; p++)
    names[p] = model->pools[p].name;
  basin_drop_down_show(drop_down, names, selected);
}

void basin_drop_down_show_tasks(GtkDropDown *drop_down, BasinSession *session) {
  const GPtrArray *tasks = basin_session_get_document(session)->model->tasks;
  g_autofree const char **names = g_new0(const char *, tasks->len + 2);
  names[0] = _("All targets met");
  for (guint i = 0; i < tasks->len; i++)
    names[i + 1] = ((const BasinTask *)tasks->pdata[i])->name;
  basin_drop_down_show(drop_down, names, basin_session_get_viewpoint(session)->task + 1);
}

void basin_drop_down_apply_task(GtkDropDown *drop_down, BasinSession *session) {
  basin_session_set_task(session, (int)gtk_drop_down_get_selected(drop_down) - 1);
}

void basin_drop_down_offer_tags(GtkDropDown *drop_down, const BasinPatternSet *patterns,
                                const char *first, const char *wanted) {
  g_autofree const char **names = g_new0(const char *, patterns->tags->len + 2);
  names[0] = first;
  for (guint i = 0; i < patterns->tags->len; i++)
    names[i + 1] = ((const BasinTag *)patterns->tags->pdata[i])->name;
  basin_drop_down_offer(drop_down, names, wanted);
}

void basin_drop_down_offer_subsets(GtkDropDown *drop_down, const BasinPatternSet *patterns,
                                   const char *first, const char *wanted) {
  g_autoptr(GPtrArray) subsets = g_ptr_array_new_null_terminated(0, g_free, TRUE);
  g_ptr_array_add(subsets, g_strdup(first));
  for (guint t = 0; t < patterns->tags->len; t++) {
    const BasinTag *tag = patterns->tags->pdata[t];
    g_autoptr(GPtrArray) values = basin_tag_group(tag, NULL, NULL);
    for (guint v = 0; values->len <= MOST_SUBSETS && v < values->len; v++)
      if (*(const char *)values->pdata[v])
        g_ptr_array_add(subsets, g_strconcat(tag->name, "=", values->pdata[v], NULL));
  }
  basin_drop_down_offer(drop_down, (const char *const *)subsets->pdata, wanted);
}
