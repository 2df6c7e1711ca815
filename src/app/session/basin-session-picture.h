/* What every picture of the session shows, and what pointing at one does. */
#pragma once

#include "app/session/basin-session.h"

/* The session's trace at its state, as the viewpoint has it shown. It borrows from the session,
 * and has no trace while the session has none. */
BasinNetworkView basin_session_view_network(BasinSession *session);
/* What a gesture on any picture of the network does: the side pane's choice, or selecting a unit.
 */
gboolean basin_session_point_at_network(BasinSession *session, const BasinPointer *pointer);
/* What an arrow key does there. `figure` is a network figure that has been drawn. */
void basin_session_move_in_network(BasinSession *session, const BasinFigure *figure, int right,
                                   int down);
/* A click or a drag along a time axis goes to that state. */
void basin_session_point_at_time(BasinSession *session, const BasinPointer *pointer);
