/* Drop-downs of what the session's model and patterns hold. */
#pragma once

#include <gtk/gtk.h>

#include "app/session/basin-session.h"

void basin_drop_down_show_pools(GtkDropDown *drop_down, const BasinModel *model, guint selected);

/* Lists the tasks, with the session's selected; and hands the user's choice back to the session. */
void basin_drop_down_show_tasks(GtkDropDown *drop_down, BasinSession *session);
void basin_drop_down_apply_task(GtkDropDown *drop_down, BasinSession *session);

/* The tags' names, and their "tag=value" subsets. Each list begins with `first`. The rest is as in
 * basin_drop_down_offer(). */
void basin_drop_down_offer_tags(GtkDropDown *drop_down, const BasinPatternSet *patterns,
                                const char *first, const char *wanted);
void basin_drop_down_offer_subsets(GtkDropDown *drop_down, const BasinPatternSet *patterns,
                                   const char *first, const char *wanted);
