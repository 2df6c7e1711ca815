#include "formats/lessons/basin-lesson-plan.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "formats/io/basin-text.h"
#include "formats/model/basin-key.h"
#include "network/basin-limits.h"

enum {
  MOST_STEPS = 500,
  MOST_TEXT = 20000, /* bytes in a step */
};

typedef struct {
  BasinLessonPlan *plan;
  BasinLessonStep *step;
  gboolean has_own_scene, after_blank;
  GHashTable *given; /* the step's keys so far */
} Reader;

static void free_step(gpointer data) {
  BasinLessonStep *step = data;
  g_free(step->title);
  g_string_free(step->text, TRUE);
  g_free(step->question);
  g_ptr_array_unref(step->points);
  basin_scene_unref(step->scene);
  g_free(step);
}

void basin_lesson_plan_free(BasinLessonPlan *plan) {
  g_free(plan->title);
  g_string_free(plan->summary, TRUE);
  g_ptr_array_unref(plan->steps);
  g_free(plan);
}

static gboolean begin_step(Reader *reader, const char *title, guint line, GError **error) {
  BasinLessonStep *step = g_new(BasinLessonStep, 1);
  *step = (BasinLessonStep){g_strchug(g_strdup(title)), line, .text = g_string_new(NULL),
                            .points = g_ptr_array_new_null_terminated(1, g_free, TRUE),
                            .scene = reader->step ? basin_scene_ref(reader->step->scene)
                                                  : basin_scene_new()};
  g_ptr_array_add(reader->plan->steps, step);
  reader->step = step;
  reader->has_own_scene = FALSE;
  g_hash_table_remove_all(reader->given);
  return basin_check_limit(reader->plan->steps->len, MOST_STEPS, _("steps"), error);
}

/* Of the scene before, a new one keeps only the model. */
static BasinScene *ensure_own_scene(Reader *reader) {
  if (!reader->has_own_scene) {
    g_autoptr(BasinScene) before = reader->step->scene;
    reader->step->scene = basin_scene_new();
    reader->step->scene->model = g_strdup(before->model);
    reader->has_own_scene = TRUE;
  }
  return reader->step->scene;
}

static gboolean check_key(Reader *reader, const char *key, GError **error) {
  static const char *const of_steps[] = {"ask", "predict", "point", NULL};
  static const char *const lists[] = {"lesion", "event", "pin", "set", "point", NULL};
  g_autofree const char **of_scenes = basin_scene_dup_keys();
  if (!g_strv_contains(of_steps, key) && !g_strv_contains(of_scenes, key)) {
    const char *nearest[] = {basin_words_find_nearest(of_steps, key),
                             basin_words_find_nearest(of_scenes, key), NULL};
    return basin_input_fail(error, _("A lesson has no “@%s”. The nearest is “@%s”."), key,
                            basin_words_find_nearest(nearest, key));
  }
  if (!g_strv_contains(lists, key) && !g_hash_table_add(reader->given, g_strdup(key)))
    return basin_input_fail(error, _("This step already has “@%s”."), key);
  return TRUE;
}

static gboolean read_directive(Reader *reader, const char *line, guint number, GError **error) {
  const gsize length = strcspn(line, " \t:=");
  g_autofree char *key = g_ascii_strdown(line, length);
  const char *value = line + length + strspn(line + length, " \t:=");
  if (!reader->step)
    return basin_input_fail(error, _("“@%s” must stand in a step, below a “## title”."), key);
  if (!check_key(reader, key, error))
    return FALSE;
  BasinLessonStep *step = reader->step;
  if (g_str_equal(key, "point")) {
    g_ptr_array_add(step->points, g_strdup(value));
    return TRUE;
  }
  if (g_str_equal(key, "ask") || g_str_equal(key, "predict")) {
    if (step->question)
      return basin_input_fail(error, _("A step has one question at most."));
    step->question = g_strdup(value);
    step->predicts = g_str_equal(key, "predict");
    return TRUE;
  }
  if (g_str_equal(key, "model"))
    step->model_line = number;
  return basin_scene_set(ensure_own_scene(reader), key, value, error);
}

static gboolean read_prose(Reader *reader, const char *line, GError **error) {
  GString *text = reader->step ? reader->step->text : reader->plan->summary;
  const gboolean bullet = g_str_has_prefix(line, "- ");
  if (text->len > 0)
    g_string_append(text, reader->after_blank ? "\n\n" : bullet ? "\n" : " ");
  g_string_append(g_string_append(text, bullet ? "•" : ""), line + bullet);
  return basin_check_limit(text->len, MOST_TEXT, _("bytes of text in a step"), error);
}

static gboolean read_line(Reader *reader, const char *line, guint number, GError **error) {
  if (!*line || g_str_has_prefix(line, "//"))
    return TRUE;
  if (*line == '@')
    return read_directive(reader, line + 1, number, error);
  if (g_str_has_prefix(line, "##"))
    return begin_step(reader, line + strspn(line, "#"), number, error);
  if (*line != '#' || reader->plan->title || reader->step)
    return read_prose(reader, line, error);
  reader->plan->title = g_strchug(g_strdup(line + 1));
  return TRUE;
}

BasinLessonPlan *basin_lesson_plan_read(const BasinSource *source, GError **error) {
  BasinLines lines;
  if (!basin_lines_init(&lines, source, error))
    return NULL;
  g_autoptr(BasinLessonPlan) plan = g_new(BasinLessonPlan, 1);
  *plan = (BasinLessonPlan){NULL, g_string_new(NULL), g_ptr_array_new_with_free_func(free_step)};
  g_autoptr(GHashTable) given = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Reader reader = {plan, .given = given};
  for (BasinSpan span; basin_lines_next(&lines, &span);) {
    g_autoptr(GString) typed = g_string_new_len(span.start, span.end - span.start);
    g_string_replace(typed, "\u00a0", " ", 0); /* as word processors leave them */
    const char *line = g_strstrip(typed->str);
    if (!read_line(&reader, line, lines.number, error)) {
      basin_source_locate(source, lines.number, error);
      return NULL;
    }
    reader.after_blank = !*line || *line == '@';
  }
  if (!plan->title || plan->steps->len == 0) {
    basin_source_fail(source, 0, error,
                      _("A lesson needs a “# title”, and then at least one “## step”."));
    return NULL;
  }
  for (guint i = 0; i < plan->steps->len; i++) {
    const BasinLessonStep *step = plan->steps->pdata[i];
    if (!step->scene->model) {
      basin_source_fail(source, step->line, error, _("This step needs a “@model”."));
      return NULL;
    }
  }
  return g_steal_pointer(&plan);
}

char *basin_lesson_dup_markup(const char *text) {
  g_autofree char *escaped = g_markup_escape_text(text, -1);
  g_autoptr(GRegex) bold = g_regex_new("\\*\\*(.+?)\\*\\*", 0, 0, NULL);
  return g_regex_replace(bold, escaped, -1, 0, "<b>\\1</b>", 0, NULL);
}
