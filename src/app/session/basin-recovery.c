#include "app/session/basin-recovery.h"

#include <glib/gi18n.h>

#include "app/session/basin-worker.h"
#include "formats/workspace/basin-workspace.h"

enum {
  LEAST_WAIT_MS = 2000,
  MOST_WAIT_MS = 60000,
  WAIT_PER_WORK = 40, /* so that copying never slows training much */
};

struct BasinRecovery {
  BasinSession *session;
  GFile *file;
  BasinDocument *unsaved;
  BasinWorker *writer;
  guint source;
  guint wait_ms;
  gboolean may_exist;
  gboolean has_failed;
};

typedef struct {
  GFile *file;
  BasinDocument *document;
  gint64 took;
} Copy;

static char *dup_folder(void) {
  return g_build_filename(g_get_user_state_dir(), "basin", "recovery", NULL);
}

static void free_copy(gpointer data) {
  Copy *copy = data;
  g_object_unref(copy->file);
  basin_document_unref(copy->document);
  g_free(copy);
}

static gpointer write_copy(gpointer data, BasinWork *work, GError **error) {
  Copy *copy = data;
  gint64 began = g_get_monotonic_time();
  g_autofree char *folder = dup_folder();
  g_mkdir_with_parents(folder, 0700);
  basin_workspace_save(copy->file, copy->document, error);
  if (g_cancellable_is_cancelled(basin_work_get_cancellable(work)))
    g_file_delete(copy->file, NULL, NULL);
  copy->took = g_get_monotonic_time() - began;
  return NULL;
}

static void on_written(gpointer owner, gconstpointer data, gpointer result, const GError *error) {
  BasinRecovery *recovery = owner;
  const Copy *copy = data;
  recovery->wait_ms =
      CLAMP(WAIT_PER_WORK * copy->took / G_TIME_SPAN_MILLISECOND, LEAST_WAIT_MS, MOST_WAIT_MS);
  if (error && !recovery->has_failed)
    basin_session_fail(recovery->session, _("Unsaved Work Would Not Survive a Crash"), error);
  recovery->has_failed = error != NULL;
}

BasinRecovery *basin_recovery_new(BasinSession *session) {
  static const BasinWorkerClass writer = {write_copy, on_written, free_copy};
  g_autofree char *folder = dup_folder();
  g_autofree char *id = g_uuid_string_random();
  g_autofree char *name = g_strconcat(id, BASIN_WORKSPACE_EXTENSION, NULL);
  BasinRecovery *recovery = g_new0(BasinRecovery, 1);
  recovery->session = session;
  recovery->file = g_file_new_build_filename(folder, name, NULL);
  recovery->writer = basin_worker_new(&writer, recovery);
  recovery->wait_ms = LEAST_WAIT_MS;
  return recovery;
}

void basin_recovery_free(BasinRecovery *recovery) {
  basin_recovery_keep(recovery, NULL);
  basin_worker_free(recovery->writer);
  g_object_unref(recovery->file);
  g_free(recovery);
}

static gboolean submit_copy(gpointer data) {
  BasinRecovery *recovery = data;
  Copy *copy = g_new(Copy, 1);
  *copy = (Copy){g_object_ref(recovery->file), g_steal_pointer(&recovery->unsaved)};
  basin_worker_submit(recovery->writer, copy);
  recovery->may_exist = TRUE;
  recovery->source = 0;
  return G_SOURCE_REMOVE;
}

void basin_recovery_keep(BasinRecovery *recovery, const BasinDocument *unsaved) {
  g_clear_pointer(&recovery->unsaved, basin_document_unref);
  if (unsaved) {
    recovery->unsaved = basin_document_ref(unsaved);
    if (!recovery->source)
      recovery->source = g_timeout_add(recovery->wait_ms, submit_copy, recovery);
    return;
  }
  g_clear_handle_id(&recovery->source, g_source_remove);
  basin_worker_cancel(recovery->writer);
  if (recovery->may_exist)
    g_file_delete(recovery->file, NULL, NULL);
  recovery->may_exist = FALSE;
}

void basin_recovery_inherit(BasinRecovery *recovery, GFile *file) {
  basin_recovery_keep(recovery, NULL);
  g_set_object(&recovery->file, file);
  recovery->may_exist = TRUE;
}

GPtrArray *basin_recovery_list(void) {
  GPtrArray *files = g_ptr_array_new_with_free_func(g_object_unref);
  g_autofree char *folder = dup_folder();
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  for (const char *name; listing && (name = g_dir_read_name(listing));)
    if (g_str_has_suffix(name, BASIN_WORKSPACE_EXTENSION))
      g_ptr_array_add(files, g_file_new_build_filename(folder, name, NULL));
  return files;
}

gboolean basin_recovery_holds(GFile *file) {
  g_autofree char *path = dup_folder();
  g_autoptr(GFile) folder = g_file_new_for_path(path);
  return g_file_has_parent(file, folder);
}
