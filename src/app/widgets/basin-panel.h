/* The base of every page, side pane and bar: a widget that shows the session while it is in
 * sight, and does nothing while it is not. */
#pragma once

#include <adwaita.h>

#include "app/session/basin-session.h"

#define BASIN_RESOURCE(name) ("/org/basin_workbench/Basin/" name)

#define BASIN_TYPE_PANEL (basin_panel_get_type())
G_DECLARE_DERIVABLE_TYPE(BasinPanel, basin_panel, BASIN, PANEL, AdwBin)

struct _BasinPanelClass {
  AdwBinClass parent_class;

  /* Gets every change; those made while it was hidden come together when it is shown again. The
   * first call has BASIN_CHANGE_ALL. */
  void (*refresh)(BasinPanel *panel, BasinChange changes);
  /* May be NULL. See basin_session_offer_pointer(). */
  gboolean (*handle_pointer)(BasinPanel *panel, const BasinPointer *pointer);
};

GtkWidget *basin_panel_new(GType type, BasinSession *session);
/* Not yet set in a subclass's init. */
BasinSession *basin_panel_get_session(gpointer panel);
const BasinDocument *basin_panel_get_document(gpointer panel);
/* Signal handlers check this, to tell the user's changes to a control from the panel's own. */
gboolean basin_panel_is_refreshing(gpointer panel);
/* As if the session had made these changes: for a setting that is the panel's own. */
void basin_panel_refresh(gpointer panel, BasinChange changes);
