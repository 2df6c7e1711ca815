/* Setting single weights by hand. */
#include "app/editor/basin-edit-page.h"

#include "app/editor/basin-cell-grid.h"
#include "app/widgets/basin-controls.h"

struct _BasinWeightEditor {
  BasinPanel parent;
  GtkStack *stack;
  GtkDropDown *projections;
  BasinCellGrid *grid;
  guint projection;
};

G_DEFINE_FINAL_TYPE(BasinWeightEditor, basin_weight_editor, BASIN_TYPE_PANEL)

static void basin_weight_editor_refresh(BasinPanel *panel, BasinChange changes) {
  BasinWeightEditor *self = BASIN_WEIGHT_EDITOR(panel);
  const BasinDocument *document = basin_panel_get_document(panel);
  const BasinModel *model = document->model;
  gtk_stack_set_visible_child_name(self->stack, model->n_projections > 0 ? "table" : "empty");
  if (!(changes & BASIN_CHANGE_DOCUMENT) || model->n_projections == 0)
    return;
  self->projection = MIN(self->projection, model->n_projections - 1);
  g_auto(GStrv) names = g_new0(char *, model->n_projections + 1);
  for (guint j = 0; j < model->n_projections; j++)
    names[j] = basin_model_dup_projection_name(model, j);
  basin_drop_down_show(self->projections, (const char *const *)names, self->projection);
  basin_cell_grid_take_cells(self->grid, basin_weight_cells_new(document, self->projection));
  if (changes & BASIN_CHANGE_OPENED)
    basin_cell_grid_select(self->grid, (BasinCellPlace){0, 1});
}

void basin_weight_editor_choose(BasinWeightEditor *self, guint projection) {
  self->projection = projection;
  basin_panel_refresh(self, BASIN_CHANGE_DOCUMENT | BASIN_CHANGE_OPENED);
}

static void on_projection_chosen(BasinWeightEditor *self) {
  if (!basin_panel_is_refreshing(self))
    basin_weight_editor_choose(self, gtk_drop_down_get_selected(self->projections));
}

static void basin_weight_editor_class_init(BasinWeightEditorClass *class) {
  BASIN_PANEL_CLASS(class)->refresh = basin_weight_editor_refresh;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  g_type_ensure(BASIN_TYPE_CELL_GRID);
  gtk_widget_class_set_template_from_resource(widget_class, BASIN_RESOURCE("editor/weights.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinWeightEditor, stack);
  gtk_widget_class_bind_template_child(widget_class, BasinWeightEditor, projections);
  gtk_widget_class_bind_template_child(widget_class, BasinWeightEditor, grid);
  gtk_widget_class_bind_template_callback(widget_class, on_projection_chosen);
}

static void basin_weight_editor_init(BasinWeightEditor *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  basin_drop_down_ellipsize(self->projections);
}
