#pragma once

#include <glib.h>

/* Messages are translated, whole sentences for users, and name the file, the place and the cause. */
#define BASIN_ERROR (basin_error_quark())

typedef enum {
  BASIN_ERROR_INPUT,     /* a file or a value cannot be used */
  BASIN_ERROR_USAGE,     /* a command was put together wrongly */
  BASIN_ERROR_TOO_LARGE, /* past a stated limit */
  BASIN_ERROR_DIVERGED,  /* training reached NaN or infinity */
} BasinError;

GQuark basin_error_quark(void);
