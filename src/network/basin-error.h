#pragma once

#include <glib.h>

/* Messages are translated, whole sentences for users, and name the file, the place and the cause.
 */
#define BASIN_ERROR (basin_error_quark())

typedef enum {
  BASIN_ERROR_INPUT,     /* a file or a value cannot be used */
  BASIN_ERROR_USAGE,     /* a command was put together wrongly */
  BASIN_ERROR_TOO_LARGE, /* past a stated limit */
  BASIN_ERROR_DIVERGED,  /* training reached NaN or infinity */
} BasinError;

GQuark basin_error_quark(void);

/* These set BASIN_ERROR_INPUT and BASIN_ERROR_USAGE, and return FALSE. */
gboolean basin_input_fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
gboolean basin_usage_fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
