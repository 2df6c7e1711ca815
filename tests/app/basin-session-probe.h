#pragma once

#include "app/session/basin-session-private.h"

/* Whether training is under way, or newer results are to come. */
static inline gboolean basin_session_is_busy(const BasinSession *session) {
  return session->activity.training || basin_worker_is_busy(session->tracer) ||
         basin_worker_is_busy(session->scorer) || basin_worker_is_busy(session->renewer);
}
