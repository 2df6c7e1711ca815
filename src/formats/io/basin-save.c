#include "formats/io/basin-save.h"

#include <glib/gi18n-lib.h>

#include "network/basin-error.h"

#define ATTRIBUTES "standard::type,access::can-write,unix::mode"

static GFileInfo *query(GFile *file) {
  return g_file_query_info(file, ATTRIBUTES, G_FILE_QUERY_INFO_NONE, NULL, NULL);
}

static gboolean is_special(GFileInfo *info) {
  return info && g_file_info_get_file_type(info) == G_FILE_TYPE_SPECIAL;
}

static gboolean is_read_only(GFileInfo *info) {
  return g_file_info_has_attribute(info, G_FILE_ATTRIBUTE_ACCESS_CAN_WRITE) &&
         !g_file_info_get_attribute_boolean(info, G_FILE_ATTRIBUTE_ACCESS_CAN_WRITE);
}

/* Renaming over a symbolic link would replace the link rather than the file behind it. */
static GFile *follow_links(GFile *file) {
  enum {
    MOST_LINKS = 40
  };
  GFile *target = g_object_ref(file);
  for (guint i = 0; i < MOST_LINKS; i++) {
    g_autofree char *next = g_file_read_link(g_file_peek_path(target), NULL);
    if (!next)
      break;
    g_autoptr(GFile) folder = g_file_get_parent(target);
    g_object_unref(target);
    target = g_file_resolve_relative_path(folder, next);
  }
  return target;
}

static const char *find_obstacle(GFile *file) {
  if (!g_file_peek_path(file))
    return _("It is built in, or not in a folder of this computer.");
  g_autoptr(GFileInfo) info = query(file);
  if (info && g_file_info_get_file_type(info) == G_FILE_TYPE_DIRECTORY)
    return _("It is a folder.");
  if (info && is_read_only(info))
    return _("It is read-only.");
  if (is_special(info))
    return NULL;
  g_autoptr(GFile) target = follow_links(file);
  g_autoptr(GFile) folder = g_file_get_parent(target);
  g_autoptr(GFileInfo) folder_info = query(folder);
  if (!folder_info || g_file_info_get_file_type(folder_info) != G_FILE_TYPE_DIRECTORY)
    return _("Its folder does not exist.");
  return is_read_only(folder_info) ? _("Its folder is read-only.") : NULL;
}

gboolean basin_file_fail_save(GFile *file, const char *cause, GError **error) {
  g_autofree char *name = g_file_get_parse_name(file);
  /* Translators: a file's name, and a sentence that says why. */
  return basin_input_fail(error, _("%s was not saved, and any earlier file is unchanged. %s"), name,
                          cause);
}

gboolean basin_file_check_writable(GFile *file, GError **error) {
  const char *obstacle = find_obstacle(file);
  return !obstacle || basin_file_fail_save(file, obstacle, error);
}

static gboolean write_to_device(GFile *file, const char *data, gsize size, GError **error) {
  g_autoptr(GFileOutputStream) stream = g_file_append_to(file, G_FILE_CREATE_NONE, NULL, error);
  return stream &&
         g_output_stream_write_all(G_OUTPUT_STREAM(stream), data, size, NULL, NULL, error);
}

/* Not g_file_replace(), which overwrites in place when it cannot make a temporary file. */
static gboolean replace(GFile *file, GFileInfo *info, const char *data, gsize size,
                        GError **error) {
  g_autoptr(GFile) target = follow_links(file);
  const guint32 mode =
      info ? g_file_info_get_attribute_uint32(info, G_FILE_ATTRIBUTE_UNIX_MODE) : 0;
  return g_file_set_contents_full(g_file_peek_path(target), data, size,
                                  G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                  mode ? mode & 0777 : 0666, error);
}

gboolean basin_file_save(GFile *file, GBytes *bytes, GError **error) {
  if (!basin_file_check_writable(file, error))
    return FALSE;
  gsize size;
  const char *data = g_bytes_get_data(bytes, &size);
  g_autoptr(GFileInfo) info = query(file);
  g_autoptr(GError) cause = NULL;
  const gboolean saved = is_special(info) ? write_to_device(file, data, size, &cause)
                                          : replace(file, info, data, size, &cause);
  return saved || basin_file_fail_save(file, cause->message, error);
}
