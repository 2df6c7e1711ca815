/* Saving files. */
#pragma once

#include <gio/gio.h>

/* Writes all of a file or nothing: whatever goes wrong, an earlier file stays whole. */
gboolean basin_file_save(GFile *file, GBytes *bytes, GError **error);
/* Fails if a save is sure to, so that long work can be refused before it starts. */
gboolean basin_file_check_writable(GFile *file, GError **error);
/* Says that the file was not saved, and why. Returns FALSE. */
gboolean basin_file_fail_save(GFile *file, const char *cause, GError **error);
