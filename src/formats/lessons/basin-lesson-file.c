#include "formats/lessons/basin-lesson-file.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>
#include <string.h>

#include "basin-model-resources.h"
#include "formats/io/basin-file-type.h"
#include "formats/io/basin-save.h"
#include "formats/io/basin-text.h"
#include "formats/lessons/basin-stage.h"
#include "formats/workspace/basin-workspace.h"

#define FOLDER "/org/basin_workbench/Basin/lessons/"

GPtrArray *basin_lessons_list_bundled(void) {
  g_auto(GStrv) names = g_resource_enumerate_children(basin_models_get_resource(), FOLDER,
                                                      G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  qsort(names, g_strv_length(names), sizeof *names, basin_compare_strings);
  GPtrArray *files = g_ptr_array_new_with_free_func(g_object_unref);
  for (GStrv name = names; *name; name++) {
    g_autofree char *uri = g_strconcat("resource://" FOLDER, *name, NULL);
    g_ptr_array_add(files, g_file_new_for_uri(uri));
  }
  return files;
}

/* Leaves out any notebook, so that a lesson never holds another. */
static BasinDocument *dup_without_notebook(const BasinDocument *document) {
  BasinDocument *bare = basin_document_copy(document);
  basin_document_put_notebook(bare, NULL);
  return bare;
}

static BasinDocument *load_model(BasinNotebook *notebook, GFile *lesson, const char *name,
                                 GError **error) {
  g_autoptr(GFile) bundled = basin_bundled_dup_file(name);
  if (bundled)
    return basin_workspace_open(bundled, NULL, NULL, error);
  g_autoptr(GFile) file = basin_file_dup_neighbour(lesson, name);
  g_autoptr(BasinDocument) opened = basin_workspace_open(file, NULL, NULL, error);
  g_autoptr(BasinDocument) document = opened ? dup_without_notebook(opened) : NULL;
  GBytes *workspace = document ? basin_workspace_write(document, error) : NULL;
  if (!workspace)
    return NULL;
  g_hash_table_insert(notebook->models, g_strdup(name), workspace);
  return g_steal_pointer(&document);
}

BasinNotebook *basin_lesson_load(GFile *file, GError **error) {
  g_autoptr(BasinSource) source = basin_source_load(file, NULL, error);
  g_autoptr(BasinNotebook) notebook = basin_notebook_new();
  if (!source || !basin_notebook_set_lesson(notebook, source, error))
    return NULL;
  g_autoptr(GHashTable) opened =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)basin_document_unref);
  for (guint i = 0; i < notebook->plan->steps->len; i++) {
    const BasinLessonStep *step = notebook->plan->steps->pdata[i];
    char *name = step->scene->model;
    BasinDocument *base = g_hash_table_lookup(opened, name);
    if (!base && (base = load_model(notebook, file, name, error)))
      g_hash_table_insert(opened, name, base);
    if (!base || !basin_scene_check(step->scene, base, error)) {
      basin_source_locate(source, base ? step->line : step->model_line, error);
      return NULL;
    }
  }
  return g_steal_pointer(&notebook);
}

BasinDocument *basin_lesson_open(GFile *file, GError **error) {
  g_autoptr(BasinNotebook) notebook = basin_lesson_load(file, error);
  if (!notebook)
    return NULL;
  const BasinScene *scene = basin_notebook_get_step(notebook)->scene;
  g_autoptr(BasinDocument) base =
      basin_scene_open_model(scene, g_hash_table_lookup(notebook->models, scene->model), error);
  g_autoptr(BasinStage) stage = base ? basin_stage_new(scene, base, NULL, error) : NULL;
  if (!stage)
    return NULL;
  g_autoptr(GHashTable) extras = basin_notebook_write(notebook);
  BasinDocument *document = basin_document_copy(stage->document);
  basin_document_put_notebook(document, extras);
  return document;
}

/* Named after its contents, so that saving one never replaces another. */
static char *dup_workspace_name(GBytes *workspace) {
  g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, workspace);
  return g_strdup_printf("scene-%.12s" BASIN_WORKSPACE_EXTENSION, sum);
}

/* A workspace keeps its model's text, which tells at little cost what it may have started as. */
static gboolean is_bundled(const char *name, const BasinDocument *document, GBytes *workspace) {
  g_autoptr(GFile) file = basin_bundled_dup_file(name);
  g_autoptr(GBytes) text = g_file_load_bytes(file, NULL, NULL, NULL);
  if (!document->model_text || !g_bytes_equal(text, document->model_text))
    return FALSE;
  g_autoptr(BasinDocument) original = basin_workspace_open(file, NULL, NULL, NULL);
  g_autoptr(GBytes) written = original ? basin_workspace_write(original, NULL) : NULL;
  return written && g_bytes_equal(written, workspace);
}

gboolean basin_scene_record_model(BasinScene *scene, const BasinDocument *document,
                                  GBytes **workspace, GError **error) {
  g_autoptr(BasinDocument) bare = dup_without_notebook(document);
  g_autoptr(BasinDamage) none = basin_damage_new();
  basin_document_set_damage(bare, none);
  bare->seed = 1;
  *workspace = basin_workspace_write(bare, error);
  if (!*workspace)
    return FALSE;
  g_auto(GStrv) names = basin_bundled_dup_names();
  for (GStrv name = names; *name; name++) {
    if (is_bundled(*name, bare, *workspace)) {
      g_clear_pointer(workspace, g_bytes_unref);
      basin_scene_put(scene, "model", *name);
      return TRUE;
    }
  }
  g_autofree char *name = dup_workspace_name(*workspace);
  basin_scene_put(scene, "model", name);
  return TRUE;
}

gboolean basin_notebook_add_scene(BasinNotebook *notebook, const char *title,
                                  const BasinScene *scene, GBytes *workspace, GError **error) {
  GString *text = g_string_new(NULL);
  if (notebook->text)
    g_string_append_len(text, g_bytes_get_data(notebook->text, NULL),
                        g_bytes_get_size(notebook->text));
  else
    g_string_append_printf(text, "# %s\n", _("My lesson"));
  g_autofree char *one_line = g_strdelimit(g_strdup(title), "\r\n", ' ');
  g_string_append_printf(text, "\n## %s\n", one_line);
  basin_scene_append(text, scene);
  g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
  g_autoptr(BasinSource) source = basin_source_new(_("The lesson"), bytes, NULL);
  if (!basin_notebook_set_lesson(notebook, source, error))
    return FALSE;
  if (workspace)
    g_hash_table_insert(notebook->models, g_strdup(scene->model), g_bytes_ref(workspace));
  notebook->step = notebook->plan->steps->len - 1;
  return TRUE;
}

/* Gives the name by which the saved lesson finds the step's model. */
static char *save_model(GFile *lesson, const char *name, GBytes *workspace, GError **error) {
  g_autoptr(GFile) as_named = basin_file_dup_neighbour(lesson, name);
  g_autoptr(BasinDocument) there = basin_workspace_open(as_named, NULL, NULL, NULL);
  g_autoptr(BasinDocument) bare = there ? dup_without_notebook(there) : NULL;
  g_autoptr(GBytes) written = bare ? basin_workspace_write(bare, NULL) : NULL;
  if (written && g_bytes_equal(written, workspace))
    return g_strdup(name);
  g_autofree char *own_name = dup_workspace_name(workspace);
  g_autoptr(GFile) file = basin_file_dup_neighbour(lesson, own_name);
  return basin_file_save(file, workspace, error) ? g_steal_pointer(&own_name) : NULL;
}

gboolean basin_lesson_save(GFile *file, const BasinNotebook *notebook, GError **error) {
  if (!basin_file_has_extension(file, BASIN_LESSON_EXTENSION))
    return basin_file_fail_save(file, _("A lesson’s name must end in “.lesson”."), error);
  g_autoptr(BasinSource) source = basin_source_new(_("The lesson"), notebook->text, NULL);
  BasinLines lines;
  if (!basin_lines_init(&lines, source, error))
    return FALSE;
  g_autoptr(GString) text = g_string_new(NULL);
  const char *copied = g_bytes_get_data(notebook->text, NULL);
  const char *end = copied + g_bytes_get_size(notebook->text);
  for (guint i = 0; i < notebook->plan->steps->len; i++) {
    const BasinLessonStep *step = notebook->plan->steps->pdata[i];
    GBytes *workspace = g_hash_table_lookup(notebook->models, step->scene->model);
    if (!workspace || !step->model_line)
      continue;
    g_autofree char *name = save_model(file, step->scene->model, workspace, error);
    if (!name)
      return FALSE;
    BasinSpan line = {copied, copied};
    while (lines.number < step->model_line)
      basin_lines_next(&lines, &line);
    g_string_append_printf(g_string_append_len(text, copied, line.start - copied), "@model %s",
                           name);
    copied = line.end;
  }
  g_string_append_len(text, copied, end - copied);
  g_autoptr(GBytes) bytes = g_bytes_new(text->str, text->len);
  return basin_file_save(file, bytes, error);
}
