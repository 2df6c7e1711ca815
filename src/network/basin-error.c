#include "network/basin-error.h"

GQuark basin_error_quark(void) {
  return g_quark_from_static_string("basin-error");
}
