#include "app/workbench/basin-pattern-search.h"

struct BasinPatternSearch {
  BasinPatternSet *patterns;
  char *query;
};

BasinPatternSearch *basin_pattern_search_new(const BasinPatternSet *patterns, const char *query) {
  BasinPatternSearch *search = g_new(BasinPatternSearch, 1);
  *search = (BasinPatternSearch){basin_pattern_set_ref(patterns), g_strdup(query)};
  return search;
}

void basin_pattern_search_free(gpointer search) {
  BasinPatternSearch *self = search;
  basin_pattern_set_unref(self->patterns);
  g_free(self->query);
  g_free(self);
}

gpointer basin_pattern_search_run(gpointer search, BasinWork *work, GError **error) {
  const BasinPatternSearch *self = search;
  const guint count = basin_pattern_set_count(self->patterns);
  g_autofree guint8 *matches = g_new(guint8, count);
  g_autoptr(GString) words = g_string_new(NULL);
  for (guint i = 0; i < count; i++) {
    if (g_cancellable_set_error_if_cancelled(basin_work_get_cancellable(work), error))
      return NULL;
    g_string_assign(words, basin_pattern_set_get(self->patterns, i)->name);
    for (guint t = 0; t < self->patterns->tags->len; t++) {
      const BasinTag *tag = self->patterns->tags->pdata[t];
      g_string_append_c(words, ' ');
      g_string_append(words, tag->values->pdata[i]);
    }
    matches[i] = g_str_match_string(self->query, words->str, TRUE);
  }
  return g_steal_pointer(&matches);
}
