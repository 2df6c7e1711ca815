#include "network/basin-kind.h"

#include <glib/gi18n-lib.h>

const char *basin_kind_get_tick_title(const BasinKind *kind) {
  return kind->tick_title ? _(kind->tick_title) : _("State");
}
