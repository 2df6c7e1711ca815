#include "formats/io/basin-zip.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n-lib.h>
#include <string.h>

#include "network/basin-limits.h"

typedef struct archive Archive;
typedef struct archive_entry Entry;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Entry, archive_entry_free)

/* libarchive converts paths through the locale, so they are stored as ASCII, escaped like URIs. */
static char *dup_stored_path(const char *path) {
  return g_uri_escape_string(path, "/ ", FALSE);
}

static gboolean check_path(const char *path, GError **error) {
  g_autofree char *enclosed = g_strconcat("/", path, "/", NULL);
  if (g_utf8_validate(path, -1, NULL) && !strstr(enclosed, "//") && !strstr(enclosed, "/../") &&
      !strchr(path, '\\') && !(path[0] && path[1] == ':'))
    return TRUE;
  g_autofree char *shown = g_utf8_make_valid(path, -1);
  return basin_input_fail(error, _("The path “%s” does not stay inside the workspace."), shown);
}

static gboolean check_size(guint64 bytes, guint members, GError **error) {
  return basin_check_limit(bytes, BASIN_MAX_FILE_BYTES, _("bytes, once unpacked"), error) &&
         basin_check_limit(members, BASIN_MAX_WORKSPACE_MEMBERS, _("files in the workspace"),
                           error);
}

static gboolean fail_damaged(GError **error) {
  return basin_input_fail(error, _("The workspace is cut short or damaged."));
}

static Archive *open_zip(GBytes *bytes) {
  g_autoptr(Archive) zip = archive_read_new();
  archive_read_support_format_zip_seekable(zip);
  /* Otherwise it would unpack the Mac's resource forks, whatever their size. */
  archive_read_set_format_option(zip, "zip", "mac-ext", NULL);
  const int status =
      archive_read_open_memory(zip, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  return status == ARCHIVE_OK ? g_steal_pointer(&zip) : NULL;
}

/* Adds up the sizes that the members claim, before any is unpacked. */
static gboolean check_listing(GBytes *bytes, GError **error) {
  g_autoptr(Archive) zip = open_zip(bytes);
  Entry *entry;
  guint64 total = 0;
  int status = ARCHIVE_FATAL;
  for (guint count = 1; zip && (status = archive_read_next_header(zip, &entry)) == ARCHIVE_OK;
       count++) {
    if (archive_entry_filetype(entry) != AE_IFREG && archive_entry_filetype(entry) != AE_IFDIR)
      return basin_input_fail(error, _("A workspace cannot hold links or special files."));
    total += MIN((guint64)archive_entry_size(entry), G_MAXUINT32);
    if (!check_size(total, count, error))
      return FALSE;
  }
  return status == ARCHIVE_EOF || fail_damaged(error);
}

static gboolean read_member(Archive *zip, Entry *entry, GHashTable *members, GError **error) {
  const char *stored = archive_entry_pathname(entry);
  g_autofree char *path = stored ? g_uri_unescape_string(stored, NULL) : NULL;
  if (!path || g_hash_table_contains(members, path))
    return fail_damaged(error);
  if (!check_path(path, error))
    return FALSE;
  /* Asking for a byte too many reaches the checksum, and shows a size that lies. */
  const gsize size = archive_entry_size(entry);
  g_autofree char *data = g_malloc(size + 1);
  if (archive_read_data(zip, data, size + 1) != (gssize)size)
    return fail_damaged(error);
  g_hash_table_insert(members, g_steal_pointer(&path),
                      g_bytes_new_take(g_steal_pointer(&data), size));
  return TRUE;
}

GHashTable *basin_zip_read(const BasinSource *source, GError **error) {
  g_autoptr(GHashTable) members = basin_file_table_new();
  gboolean sound = check_listing(source->bytes, error);
  g_autoptr(Archive) zip = sound ? open_zip(source->bytes) : NULL;
  for (Entry *entry; sound && archive_read_next_header(zip, &entry) == ARCHIVE_OK;)
    sound = archive_entry_filetype(entry) == AE_IFDIR || read_member(zip, entry, members, error);
  if (sound)
    return g_steal_pointer(&members);
  basin_source_locate(source, 0, error);
  return NULL;
}

static la_ssize_t append_output(Archive *zip, void *output, const void *data, size_t size) {
  g_byte_array_append(output, data, size);
  return size;
}

static gboolean write_member(Archive *zip, const char *path, GBytes *bytes) {
  gsize size;
  const void *data = g_bytes_get_data(bytes, &size);
  g_autofree char *stored = dup_stored_path(path);
  g_autoptr(Entry) entry = archive_entry_new();
  archive_entry_set_pathname(entry, stored);
  archive_entry_set_mode(entry, AE_IFREG | 0644);
  archive_entry_set_size(entry, size);
  /* Weights hardly shrink, and are most of the bytes. */
  if (g_str_has_suffix(path, ".mat"))
    archive_write_zip_set_compression_store(zip);
  else
    archive_write_zip_set_compression_deflate(zip);
  return archive_write_header(zip, entry) == ARCHIVE_OK &&
         (size == 0 || archive_write_data(zip, data, size) == (gssize)size);
}

GBytes *basin_zip_write(GHashTable *members, GError **error) {
  g_autoptr(GList) paths = g_list_sort(g_hash_table_get_keys(members), (GCompareFunc)strcmp);
  g_autoptr(GByteArray) output = g_byte_array_new();
  g_autoptr(Archive) zip = archive_write_new();
  archive_write_set_format_zip(zip);
  archive_write_set_format_option(zip, "zip", "compression-level", "1");
  archive_write_set_bytes_per_block(zip, 0);
  gboolean written = archive_write_open(zip, output, NULL, append_output, NULL) == ARCHIVE_OK;

  /* Never write what could not be read back. */
  guint64 total = 0;
  for (const GList *path = paths; written && path; path = path->next) {
    GBytes *bytes = g_hash_table_lookup(members, path->data);
    total += g_bytes_get_size(bytes);
    if (!check_path(path->data, error) || !check_size(total, g_hash_table_size(members), error))
      return NULL;
    written = write_member(zip, path->data, bytes);
  }
  if (written && archive_write_close(zip) == ARCHIVE_OK)
    return g_byte_array_free_to_bytes(g_steal_pointer(&output));
  basin_input_fail(error, _("The workspace could not be packed."));
  return NULL;
}
