#include "network/basin-error.h"

GQuark basin_error_quark(void) {
  return g_quark_from_static_string("basin-error");
}

gboolean basin_input_fail(GError **error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(BASIN_ERROR, BASIN_ERROR_INPUT, format, arguments));
  va_end(arguments);
  return FALSE;
}

gboolean basin_usage_fail(GError **error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(BASIN_ERROR, BASIN_ERROR_USAGE, format, arguments));
  va_end(arguments);
  return FALSE;
}
