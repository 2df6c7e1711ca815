/* The editor: one page, with a section each for the structure, the patterns and the weights. */
#pragma once

#include "app/widgets/basin-panel.h"

#define BASIN_TYPE_EDIT_PAGE (basin_edit_page_get_type())
G_DECLARE_FINAL_TYPE(BasinEditPage, basin_edit_page, BASIN, EDIT_PAGE, BasinPanel)

#define BASIN_TYPE_STRUCTURE_EDITOR (basin_structure_editor_get_type())
G_DECLARE_FINAL_TYPE(BasinStructureEditor, basin_structure_editor, BASIN, STRUCTURE_EDITOR,
                     BasinPanel)

#define BASIN_TYPE_PATTERN_EDITOR (basin_pattern_editor_get_type())
G_DECLARE_FINAL_TYPE(BasinPatternEditor, basin_pattern_editor, BASIN, PATTERN_EDITOR, BasinPanel)

#define BASIN_TYPE_WEIGHT_EDITOR (basin_weight_editor_get_type())
G_DECLARE_FINAL_TYPE(BasinWeightEditor, basin_weight_editor, BASIN, WEIGHT_EDITOR, BasinPanel)

/* From a widget on the page. */
void basin_edit_page_show_weights(gpointer widget, guint projection);
void basin_weight_editor_choose(BasinWeightEditor *self, guint projection);

/* Hands the document, which it takes, to the panel's session. If that is NULL, the label gives the
 * error instead. Says whether the edit was made. */
gboolean basin_editor_hand_in(gpointer panel, BasinDocument *document, const char *title,
                              const GError *error, GtkLabel *refusal);
