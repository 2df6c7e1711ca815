/* The network viewer. */
#pragma once

#include "app/widgets/basin-panel.h"

#define BASIN_TYPE_NETWORK_PAGE (basin_network_page_get_type())
G_DECLARE_FINAL_TYPE(BasinNetworkPage, basin_network_page, BASIN, NETWORK_PAGE, BasinPanel)

/* The session's trace at its state, as the viewpoint has it shown. It borrows from the session,
 * and has no trace while the session has none. */
BasinNetworkView basin_session_view_network(BasinSession *session);
/* What a gesture on any picture of the network does: the side pane's choice, or selecting a unit.
 */
gboolean basin_session_point_at_network(BasinSession *session, const BasinPointer *pointer);
/* What an arrow key does there. `figure` is a network figure that has been drawn. */
void basin_session_move_in_network(BasinSession *session, const BasinFigure *figure, int right,
                                   int down);
