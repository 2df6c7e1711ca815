/* A copy of unsaved work, kept up to date in the user's state folder in case of a crash. */
#pragma once

#include "app/session/basin-session.h"

typedef struct BasinRecovery BasinRecovery;

/* The session is told if the copy cannot be written. */
BasinRecovery *basin_recovery_new(BasinSession *session);
/* Removes the copy. */
void basin_recovery_free(BasinRecovery *recovery);

/* Writes it within a few seconds. NULL removes the copy. */
void basin_recovery_keep(BasinRecovery *recovery, const BasinDocument *unsaved);
/* Takes over a copy that was left behind. */
void basin_recovery_inherit(BasinRecovery *recovery, GFile *file);

/* The copies that there are, as GFiles. */
GPtrArray *basin_recovery_list(void);
gboolean basin_recovery_holds(GFile *file);
