#include "formats/basin-format-samples.h"

#include <string.h>

#include "formats/model/basin-model-file.h"
#include "formats/patterns/basin-pat.h"

BasinModel *sample_read_model(const char *text, GError **error) {
  g_autoptr(BasinSource) source = basin_test_source_new("m.basin", text);
  g_auto(BasinModelFiles) files = {NULL};
  return basin_model_read(source, &files, error);
}

BasinPatternSet *sample_read_patterns(const char *name, const char *text, GPtrArray *notes,
                                      GError **error) {
  g_autoptr(BasinModel) model = sample_read_model(SMALL_MODEL, NULL);
  g_autoptr(BasinSource) source = basin_test_source_new(name, text);
  source->notes = notes;
  return basin_patterns_read(source, model, error);
}

BasinDocument *sample_open_fixture(const char *name) {
  g_autoptr(GFile) file =
      g_file_new_for_path(g_test_get_filename(G_TEST_DIST, "formats", "fixtures", name, NULL));
  g_autoptr(GError) error = NULL;
  BasinDocument *document = basin_workspace_open(file, NULL, NULL, &error);
  g_assert_no_error(error);
  return document;
}

void assert_noted(const GPtrArray *notes, const char *part) {
  for (guint i = 0; i < notes->len; i++)
    if (strstr(notes->pdata[i], part))
      return;
  g_error("No note holds “%s”", part);
}

void assert_patterns_are(const BasinModel *model, const BasinPatternSet *set, const char *pat) {
  g_assert_nonnull(set);
  g_autoptr(BasinModel) small = sample_read_model(SMALL_MODEL, NULL);
  g_autoptr(GBytes) bytes = basin_pat_write(model ? model : small, set);
  g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  g_assert_cmpstr(strchr(text, '\n') + 2, ==, pat);
}

static void assert_same_event(const BasinEvent *a, const BasinEvent *b) {
  g_assert_cmpint(a->kind, ==, b->kind);
  g_assert_cmpuint(a->pool, ==, b->pool);
  g_assert_cmpfloat(a->start, ==, b->start);
  g_assert_cmpfloat(a->duration, ==, b->duration);
  g_assert_cmpint(a->trailing, ==, b->trailing);
  g_assert_cmpmem(a->values, a->units * sizeof(float), b->values, b->units * sizeof(float));
}

void assert_same_patterns(const BasinPatternSet *a, const BasinPatternSet *b) {
  g_assert_cmpuint(basin_pattern_set_count(a), ==, basin_pattern_set_count(b));
  g_assert_cmpuint(a->tags->len, ==, b->tags->len);
  for (guint i = 0; i < basin_pattern_set_count(a); i++) {
    const BasinPattern *x = basin_pattern_set_get(a, i), *y = basin_pattern_set_get(b, i);
    g_assert_cmpstr(x->name, ==, y->name);
    g_assert_cmpfloat(x->frequency, ==, y->frequency);
    g_assert_cmpuint(x->n_events, ==, y->n_events);
    for (guint e = 0; e < x->n_events; e++)
      assert_same_event(&x->events[e], &y->events[e]);
    for (guint t = 0; t < a->tags->len; t++) {
      const BasinTag *tag = a->tags->pdata[t];
      g_assert_cmpstr(tag->values->pdata[i], ==, basin_pattern_set_get_tag(b, i, tag->name));
    }
  }
}
