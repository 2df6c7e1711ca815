#include "network/basin-limits.h"

#include <glib/gi18n-lib.h>
#ifdef G_OS_UNIX
#include <unistd.h>
#endif

gboolean basin_check_limit(guint64 count, guint64 limit, const char *what, GError **error) {
  if (count > limit)
    /* Translators: the first is a plural such as "units". */
    g_set_error(error, BASIN_ERROR, BASIN_ERROR_TOO_LARGE,
                _("There are too many %s: the limit is %.0f."), what, (double)limit);
  return count <= limit;
}

gboolean basin_check_room(double bytes, GError **error) {
  double installed = (double)G_MAXSSIZE;
#ifdef G_OS_UNIX
  /* GLib cannot tell this, and these systems promise memory that they do not have. */
  installed = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
#endif
  g_autofree gpointer granted = bytes < installed ? g_try_malloc((gsize)bytes + 1) : NULL;
  if (granted)
    return TRUE;
  g_autofree char *amount = g_format_size((guint64)MIN(bytes, 1e19));
  g_set_error(error, BASIN_ERROR, BASIN_ERROR_TOO_LARGE,
              _("This would need %s of memory, which is more than the computer can give."), amount);
  return FALSE;
}
