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
/* In any letter case, and with or without ".gz" after it. */
gboolean basin_source_has_extension(const BasinSource *source, const char *extension);

/* These put the name and the line (from 1; 0 for none) before a message. Two return FALSE. */
gboolean basin_source_fail(const BasinSource *source, guint line, GError **error,
                           const char *format, ...) G_GNUC_PRINTF(4, 5);
gboolean basin_source_locate(const BasinSource *source, guint line, GError **error);
void basin_source_note(const BasinSource *source, guint line, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Inflates a stream, refusing more than `limit` bytes. */
GBytes *basin_bytes_inflate(GBytes *packed, GZlibCompressorFormat format, gsize limit,
                            GError **error);

/* Writes all of a file or nothing: whatever goes wrong, an earlier file stays whole. */
gboolean basin_file_save(GFile *file, GBytes *bytes, GError **error);
/* Fails if a save is sure to, so that long work can be refused before it starts. */
gboolean basin_file_check_writable(GFile *file, GError **error);
/* Says that the file was not saved, and why. Returns FALSE. */
gboolean basin_file_fail_save(GFile *file, const char *cause, GError **error);
/* In any letter case. */
gboolean basin_file_has_extension(GFile *file, const char *extension);
