#include "formats/lessons/basin-notebook.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "formats/workspace/basin-workspace.h"
#include "network/basin-error.h"

#define FOLDER "lesson/"
#define INDEX FOLDER "answers.ini"
#define TEXT FOLDER "lesson.lesson"
#define FIGURE FOLDER "figure-%u.png"
#define DRAWING FOLDER "figure-%u.svg"
#define MODEL FOLDER "model-%u.basinz"

static void free_exhibit(gpointer data) {
  BasinExhibit *exhibit = data;
  g_bytes_unref(exhibit->picture);
  g_bytes_unref(exhibit->drawing);
  g_free(exhibit->caption);
  g_free(exhibit->method);
  g_free(exhibit);
}

BasinNotebook *basin_notebook_new(void) {
  BasinNotebook *notebook = g_new(BasinNotebook, 1);
  *notebook = (BasinNotebook){.models = basin_file_table_new(),
                              .student = g_strdup(""),
                              .notes = g_strdup(""),
                              .answers = g_ptr_array_new_with_free_func(g_free),
                              .exhibits = g_ptr_array_new_with_free_func(free_exhibit)};
  return notebook;
}

void basin_notebook_free(BasinNotebook *notebook) {
  g_bytes_unref(notebook->text);
  g_clear_pointer(&notebook->plan, basin_lesson_plan_free);
  g_hash_table_unref(notebook->models);
  g_free(notebook->student);
  g_free(notebook->notes);
  g_ptr_array_unref(notebook->answers);
  g_ptr_array_unref(notebook->exhibits);
  g_free(notebook);
}

gboolean basin_notebook_set_lesson(BasinNotebook *notebook, const BasinSource *source,
                                   GError **error) {
  BasinLessonPlan *plan = basin_lesson_plan_read(source, error);
  if (!plan)
    return FALSE;
  g_clear_pointer(&notebook->plan, basin_lesson_plan_free);
  g_bytes_unref(notebook->text);
  notebook->plan = plan;
  notebook->text = g_bytes_ref(source->bytes);
  notebook->step = MIN(notebook->step, plan->steps->len - 1);
  while (notebook->answers->len < plan->steps->len)
    g_ptr_array_add(notebook->answers, g_strdup(""));
  return TRUE;
}

guint basin_notebook_count_steps(const BasinNotebook *notebook) {
  return notebook->plan ? notebook->plan->steps->len : 0;
}

const BasinLessonStep *basin_notebook_get_step(const BasinNotebook *notebook) {
  return notebook->plan ? notebook->plan->steps->pdata[notebook->step] : NULL;
}

void basin_notebook_add_exhibit(BasinNotebook *notebook, GBytes *picture, GBytes *drawing,
                                const char *caption, const char *method) {
  BasinExhibit *exhibit = g_new(BasinExhibit, 1);
  *exhibit = (BasinExhibit){g_bytes_ref(picture), drawing ? g_bytes_ref(drawing) : NULL,
                            g_strdup(caption), g_strdup(method)};
  g_ptr_array_add(notebook->exhibits, exhibit);
}

gboolean basin_document_has_notebook(const BasinDocument *document) {
  return g_hash_table_contains(document->extras, INDEX);
}

static gboolean is_in_notebook(gpointer name, gpointer bytes, gpointer unused) {
  return g_str_has_prefix(name, FOLDER);
}

void basin_document_put_notebook(BasinDocument *document, GHashTable *extras) {
  g_hash_table_foreach_remove(document->extras, is_in_notebook, NULL);
  if (!extras)
    return;
  GHashTableIter iter;
  gpointer name, bytes;
  for (g_hash_table_iter_init(&iter, extras); g_hash_table_iter_next(&iter, &name, &bytes);)
    if (is_in_notebook(name, bytes, NULL))
      basin_document_put_extra(document, name, bytes);
}

static char *dup_entry(GKeyFile *index, const char *group, guint number) {
  g_autofree char *key = g_strdup_printf("%u", number);
  char *text = g_key_file_get_string(index, group, key, NULL);
  return text ? text : g_strdup("");
}

static void put_entry(GKeyFile *index, const char *group, guint number, const char *text) {
  g_autofree char *key = g_strdup_printf("%u", number);
  if (*text)
    g_key_file_set_string(index, group, key, text);
}

/* By its header, since a small file can claim a vast picture. */
static gboolean is_modest_png(GBytes *picture) {
  enum {
    HEADER = 24,
    WIDTH_AT = 16,
    MOST_PIXELS = 4096
  };
  gsize size;
  const guint8 *data = g_bytes_get_data(picture, &size);
  if (size < HEADER || memcmp(data, "\x89PNG", 4) != 0)
    return FALSE;
  guint32 sides[2];
  memcpy(sides, data + WIDTH_AT, sizeof sides);
  return GUINT32_FROM_BE(sides[0]) <= MOST_PIXELS && GUINT32_FROM_BE(sides[1]) <= MOST_PIXELS;
}

static gboolean read_files(BasinNotebook *notebook, GKeyFile *index, GHashTable *extras,
                           GError **error) {
  for (guint number = 1;; number++) {
    g_autofree char *name = g_strdup_printf(FIGURE, number);
    GBytes *picture = g_hash_table_lookup(extras, name);
    if (!picture)
      break;
    if (!is_modest_png(picture))
      return basin_input_fail(error, _("%s is not a PNG picture of a usual size."), name);
    g_autofree char *caption = dup_entry(index, "captions", number);
    g_autofree char *method = dup_entry(index, "methods", number);
    g_autofree char *drawing = g_strdup_printf(DRAWING, number);
    basin_notebook_add_exhibit(notebook, picture, g_hash_table_lookup(extras, drawing), caption,
                               method);
  }
  for (guint number = 1;; number++) {
    g_autofree char *name = g_strdup_printf(MODEL, number);
    GBytes *workspace = g_hash_table_lookup(extras, name);
    if (!workspace)
      break;
    g_hash_table_insert(notebook->models, dup_entry(index, "models", number),
                        g_bytes_ref(workspace));
  }
  return TRUE;
}

static void read_text(GKeyFile *index, const char *key, char **text) {
  char *given = g_key_file_get_string(index, "hand-in", key, NULL);
  if (given) {
    g_free(*text);
    *text = given;
  }
}

BasinNotebook *basin_notebook_read(const BasinDocument *document, GError **error) {
  g_autoptr(BasinNotebook) notebook = basin_notebook_new();
  g_autoptr(GKeyFile) index = g_key_file_new();
  GBytes *entries = g_hash_table_lookup(document->extras, INDEX);
  if (entries && g_bytes_get_size(entries) > 0 &&
      !g_key_file_load_from_bytes(index, entries, G_KEY_FILE_NONE, error)) {
    g_prefix_error(error, INDEX ": ");
    return NULL;
  }
  read_text(index, "name", &notebook->student);
  read_text(index, "notes", &notebook->notes);
  const int step = g_key_file_get_integer(index, "hand-in", "step", NULL);
  notebook->step = MAX(step, 1) - 1;
  GBytes *text = g_hash_table_lookup(document->extras, TEXT);
  g_autoptr(BasinSource) source = text ? basin_source_new(TEXT, text, NULL) : NULL;
  if (source && !basin_notebook_set_lesson(notebook, source, error))
    return NULL;
  for (guint i = 0; i < notebook->answers->len; i++) {
    g_free(notebook->answers->pdata[i]);
    notebook->answers->pdata[i] = dup_entry(index, "answers", i + 1);
  }
  return read_files(notebook, index, document->extras, error) ? g_steal_pointer(&notebook) : NULL;
}

GHashTable *basin_notebook_write(const BasinNotebook *notebook) {
  GHashTable *files = basin_file_table_new();
  g_autoptr(GKeyFile) index = g_key_file_new();
  g_key_file_set_string(index, "hand-in", "name", notebook->student);
  g_key_file_set_string(index, "hand-in", "notes", notebook->notes);
  g_key_file_set_uint64(index, "hand-in", "step", notebook->step + 1);
  for (guint i = 0; i < notebook->answers->len; i++)
    put_entry(index, "answers", i + 1, notebook->answers->pdata[i]);
  for (guint i = 0; i < notebook->exhibits->len; i++) {
    const BasinExhibit *exhibit = notebook->exhibits->pdata[i];
    put_entry(index, "captions", i + 1, exhibit->caption);
    put_entry(index, "methods", i + 1, exhibit->method);
    g_hash_table_insert(files, g_strdup_printf(FIGURE, i + 1), g_bytes_ref(exhibit->picture));
    if (exhibit->drawing)
      g_hash_table_insert(files, g_strdup_printf(DRAWING, i + 1), g_bytes_ref(exhibit->drawing));
  }
  g_autoptr(GList) names =
      g_list_sort(g_hash_table_get_keys(notebook->models), (GCompareFunc)strcmp);
  guint number = 1;
  for (const GList *name = names; name; name = name->next, number++) {
    put_entry(index, "models", number, name->data);
    g_hash_table_insert(files, g_strdup_printf(MODEL, number),
                        g_bytes_ref(g_hash_table_lookup(notebook->models, name->data)));
  }
  if (notebook->text)
    g_hash_table_insert(files, g_strdup(TEXT), g_bytes_ref(notebook->text));
  char *entries = g_key_file_to_data(index, NULL, NULL);
  g_hash_table_insert(files, g_strdup(INDEX), g_bytes_new_take(entries, strlen(entries)));
  return files;
}

BasinDocument *basin_scene_open_model(const BasinScene *scene, GBytes *workspace, GError **error) {
  if (workspace) {
    g_autoptr(BasinSource) source = basin_source_new(scene->model, workspace, NULL);
    return basin_workspace_read(source, error);
  }
  g_autoptr(GFile) file = basin_bundled_dup_file(scene->model);
  if (file)
    return basin_workspace_open(file, NULL, NULL, error);
  basin_input_fail(error, _("There is no bundled model “%s”."), scene->model);
  return NULL;
}
