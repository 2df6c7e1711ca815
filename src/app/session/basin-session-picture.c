#include "app/session/basin-session-picture.h"

/* The trace may not have caught up with what the viewpoint asks for. */
static gboolean can_show(const BasinNetworkView *view, BasinShow show) {
  if (show == BASIN_SHOW_DELTA)
    return view->trace && view->trace->fields[BASIN_FIELD_DELTA];
  if (show == BASIN_SHOW_INCOMING || show == BASIN_SHOW_OUTGOING)
    return view->weights && view->focus;
  return TRUE;
}

BasinNetworkView basin_session_view_network(BasinSession *session) {
  const BasinDocument *document = basin_session_get_document(session);
  const BasinViewpoint *viewpoint = basin_session_get_viewpoint(session);
  BasinNetworkView view = {
      .trace = basin_session_get_trace(session),
      .state = basin_session_get_state(session),
      .stored = document->patterns,
      .task = basin_session_get_task(session),
      .damage = document->damage,
      .weights = basin_session_get_shown_weights(session),
      .intact = basin_session_get_intact_trace(session),
      .selected_units = (const BasinUnit *)viewpoint->pinned->data,
      .n_selected_units = viewpoint->pinned->len,
      .focus = viewpoint->has_unit ? &viewpoint->unit : NULL,
  };
  view.show = can_show(&view, viewpoint->show) ? viewpoint->show : BASIN_SHOW_ACTIVATION;
  return view;
}

gboolean basin_session_point_at_network(BasinSession *session, const BasinPointer *pointer) {
  if (basin_session_offer_pointer(session, pointer))
    return TRUE;
  if (pointer->gesture != BASIN_GESTURE_PRESS)
    return FALSE;
  BasinUnit unit = {pointer->pick.index, pointer->pick.second};
  basin_session_select_unit(session, pointer->pick.kind == BASIN_PICK_UNIT ? &unit : NULL);
  return TRUE;
}

void basin_session_move_in_network(BasinSession *session, const BasinFigure *figure, int right,
                                   int down) {
  const BasinViewpoint *viewpoint = basin_session_get_viewpoint(session);
  BasinUnit unit = viewpoint->has_unit
                       ? basin_network_figure_step(figure, viewpoint->unit, right, down)
                       : (BasinUnit){0, 0};
  basin_session_select_unit(session, &unit);
}

void basin_session_point_at_time(BasinSession *session, const BasinPointer *pointer) {
  if (pointer->pick.kind == BASIN_PICK_STATE && pointer->gesture != BASIN_GESTURE_SCROLL)
    basin_session_set_state(session, pointer->pick.state);
}
