/* What every reader takes, so that files, resources and members of a workspace are alike. */
#pragma once

#include <gio/gio.h>

typedef struct {
  char *name; /* for messages */
  GBytes *bytes;
  GPtrArray
      *notes; /* borrowed, or NULL: gets a sentence for each thing that the user should know */
} BasinSource;

BasinSource *basin_source_new(const char *name, GBytes *bytes, GPtrArray *notes);
/* Reads a whole file, and unpacks it if it is gzipped. */
BasinSource *basin_source_load(GFile *file, GPtrArray *notes, GError **error);
void basin_source_free(BasinSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinSource, basin_source_free)

gboolean basin_source_starts_with(const BasinSource *source, const void *magic, gsize length);

/* These put the name and the line (from 1; 0 for none) before a message. Two return FALSE. */
gboolean basin_source_fail(const BasinSource *source, guint line, GError **error,
                           const char *format, ...) G_GNUC_PRINTF(4, 5);
gboolean basin_source_locate(const BasinSource *source, guint line, GError **error);
void basin_source_note(const BasinSource *source, guint line, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* What a path means in a file that names it. */
GFile *basin_file_dup_neighbour(GFile *file, const char *path);
/* An empty table of names mapped to GBytes, as a zip file or a folder holds them. */
GHashTable *basin_file_table_new(void);

/* Inflates a stream, refusing more than `limit` bytes. */
GBytes *basin_bytes_inflate(GBytes *packed, GZlibCompressorFormat format, gsize limit,
                            GError **error);
