/* Shows one study: its controls above its figure. */
#pragma once

#include "app/memory/basin-study.h"
#include "app/widgets/basin-panel.h"

#define BASIN_TYPE_STUDY_VIEW (basin_study_view_get_type())
G_DECLARE_FINAL_TYPE(BasinStudyView, basin_study_view, BASIN, STUDY_VIEW, BasinPanel)

GtkWidget *basin_study_view_new(BasinSession *session, const BasinStudy *study);

gboolean basin_study_applies(const BasinStudy *study, const BasinDocument *document);
