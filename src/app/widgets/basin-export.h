/* Exporting what a figure view shows. Pictures are always on white, as for paper. */
#pragma once

#include "app/widgets/basin-figure-view.h"

/* `format` is "clipboard", "hand-in", or the extension to suggest: "png", "svg", "pdf" or "csv".
 * The name that the user settles on decides. */
void basin_export(BasinFigureView *view, const char *format);

/* Entries for the action PREFIX.export-as. */
GMenuModel *basin_export_new_menu(const char *prefix, gboolean with_hand_in);
