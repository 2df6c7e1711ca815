/* Pools, projections and tasks: a list of them, the picture, and the settings of the one in hand.
 */
#include "app/editor/basin-edit-page.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/editor/basin-inspector.h"
#include "app/widgets/basin-appearance.h"
#include "app/widgets/basin-figure-view.h"
#include "editing/basin-pattern-edit.h"
#include "figures/basin-canvas.h"

typedef struct {
  int from, to;  /* pools, or -1 */
  gboolean left; /* the pointer has been outside the sender */
  BasinPoint start, end;
} Drag;

struct _BasinStructureEditor {
  BasinPanel parent;
  GtkListBox *list;
  BasinFigureView *view;
  GtkDrawingArea *arrow;
  GtkLabel *refusal;
  AdwBin *side;
  BasinInspector *inspector;
  GArray *parts; /* BasinPart, for each row of the list */
  Drag drag;
};

G_DEFINE_FINAL_TYPE(BasinStructureEditor, basin_structure_editor, BASIN_TYPE_PANEL)

static char *dup_part_name(const BasinModel *model, BasinPart part) {
  switch (part.group) {
  case BASIN_GROUP_POOL:
    return g_strdup_printf("%s (%u)", model->pools[part.index].name,
                           model->pools[part.index].units);
  case BASIN_GROUP_PROJECTION:
    return basin_model_dup_projection_name(model, part.index);
  case BASIN_GROUP_TASK:
    return g_strdup(((const BasinTask *)basin_model_get_part(model, part))->name);
  default:
    return g_strdup(part.group == BASIN_GROUP_MODEL ? _("Title and timing")
                                                    : _("Training options"));
  }
}

static void show_row(BasinStructureEditor *self, const BasinModel *model, BasinPart part) {
  static const char *const headings[] = {NULL, NULL, N_("Pools"), N_("Projections"), N_("Tasks")};
  const int position = (int)self->parts->len;
  if (!gtk_list_box_get_row_at_index(self->list, position))
    gtk_list_box_append(self->list, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                                 PANGO_ELLIPSIZE_MIDDLE, NULL));
  g_array_append_val(self->parts, part);
  GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->list, position);
  g_autofree char *name = dup_part_name(model, part);
  gtk_label_set_text(GTK_LABEL(gtk_list_box_row_get_child(row)), name);
  g_object_set_data(G_OBJECT(row), "heading",
                    part.index == 0 ? (gpointer)headings[part.group] : NULL);
}

static void head_row(GtkListBoxRow *row, GtkListBoxRow *before, gpointer data) {
  const char *heading = g_object_get_data(G_OBJECT(row), "heading");
  gtk_list_box_row_set_header(row, heading ? g_object_new(GTK_TYPE_LABEL, "label", _(heading),
                                                          "xalign", 0.0, "css-classes",
                                                          (const char *[]){"heading", NULL}, NULL)
                                           : NULL);
}

/* Rows are kept, so that the focus stays in the list. */
static void show_list(BasinStructureEditor *self, const BasinModel *model) {
  g_array_set_size(self->parts, 0);
  for (BasinGroup group = 0; group < BASIN_N_GROUPS; group++)
    for (BasinPart part = {group}; basin_model_has_part(model, part); part.index++)
      show_row(self, model, part);
  for (GtkListBoxRow *row;
       (row = gtk_list_box_get_row_at_index(self->list, (int)self->parts->len));)
    gtk_list_box_remove(self->list, GTK_WIDGET(row));
  gtk_list_box_invalidate_headers(self->list);
}

static void show_picture(BasinStructureEditor *self, const BasinModel *model, BasinPart part) {
  g_autofree gboolean *pools = g_new0(gboolean, model->n_pools);
  g_autofree gboolean *projections = g_new0(gboolean, model->n_projections);
  if (part.group == BASIN_GROUP_POOL)
    pools[part.index] = TRUE;
  if (part.group == BASIN_GROUP_PROJECTION)
    projections[part.index] = TRUE;
  if (self->drag.to >= 0 && self->drag.to < (int)model->n_pools)
    pools[self->drag.to] = TRUE;
  const BasinPattern *pattern = basin_session_get_pattern(basin_panel_get_session(self));
  g_autoptr(BasinTrace) trace = basin_pattern_sketch(pattern, model, NULL);
  const BasinNetworkView view = {
      trace, .selected_pools = pools, .selected_projections = projections,
      .caption = model->kind->settles
                     ? _("Drag a pool onto another to connect them, or elsewhere to move it")
                     : _("Click a pool to change it")};
  basin_figure_view_take_figure(self->view, basin_network_figure_new(&view));
}

static void on_chosen(BasinStructureEditor *self) {
  basin_panel_refresh(self, BASIN_CHANGE_SELECTION);
}

static void basin_structure_editor_refresh(BasinPanel *panel, BasinChange changes) {
  BasinStructureEditor *self = BASIN_STRUCTURE_EDITOR(panel);
  const BasinModel *model = basin_panel_get_document(self)->model;
  if (!self->inspector) {
    self->inspector =
        BASIN_INSPECTOR(basin_panel_new(BASIN_TYPE_INSPECTOR, basin_panel_get_session(self)));
    adw_bin_set_child(self->side, GTK_WIDGET(self->inspector));
    g_signal_connect_swapped(self->inspector, "chosen", G_CALLBACK(on_chosen), self);
  }
  if (changes & BASIN_CHANGE_OPENED)
    basin_inspector_set_part(self->inspector, (BasinPart){BASIN_GROUP_POOL});
  if (changes & BASIN_CHANGE_MODEL) {
    self->drag = (Drag){-1, -1};
    show_list(self, model);
    gtk_widget_set_visible(GTK_WIDGET(self->refusal), FALSE);
  }
  if (!(changes & (BASIN_CHANGE_MODEL | BASIN_CHANGE_CUE | BASIN_CHANGE_SELECTION)))
    return;
  const BasinPart part = basin_inspector_get_part(self->inspector);
  for (guint i = 0; i < self->parts->len; i++) {
    const BasinPart listed = g_array_index(self->parts, BasinPart, i);
    if (listed.group == part.group && listed.index == part.index)
      gtk_list_box_select_row(self->list, gtk_list_box_get_row_at_index(self->list, (int)i));
  }
  show_picture(self, model, part);
}

static void on_row_selected(BasinStructureEditor *self, GtkListBoxRow *row) {
  if (row && !basin_panel_is_refreshing(self))
    basin_inspector_set_part(
        self->inspector, g_array_index(self->parts, BasinPart, gtk_list_box_row_get_index(row)));
}

/* Takes the document, and puts what was added in hand. */
static void add_part(BasinStructureEditor *self, BasinGroup group, BasinDocument *edited,
                     const GError *error) {
  static const char *const titles[] = {NULL, NULL, N_("Add Pool"), N_("Connect"), N_("Add Task")};
  if (!basin_editor_hand_in(self, edited, _(titles[group]), error, self->refusal))
    return;
  BasinPart part = {group};
  while (basin_model_has_part(basin_panel_get_document(self)->model,
                              (BasinPart){group, part.index + 1}))
    part.index++;
  basin_inspector_set_part(self->inspector, part);
  if (group != BASIN_GROUP_PROJECTION)
    basin_inspector_focus_name(self->inspector);
}

static void on_add_pool(GtkWidget *widget, const char *action, GVariant *role) {
  BasinStructureEditor *self = BASIN_STRUCTURE_EDITOR(widget);
  g_autoptr(GError) error = NULL;
  BasinDocument *edited =
      basin_edit_add_pool(basin_panel_get_document(self), g_variant_get_int32(role), &error);
  add_part(self, BASIN_GROUP_POOL, edited, error);
}

static void on_add_task(BasinStructureEditor *self) {
  g_autoptr(GError) error = NULL;
  BasinDocument *edited = basin_edit_add_task(basin_panel_get_document(self), &error);
  add_part(self, BASIN_GROUP_TASK, edited, error);
}

static void move_pool(BasinStructureEditor *self, guint pool, BasinPoint to) {
  const BasinDocument *document = basin_panel_get_document(self);
  g_autofree guint *layers = g_new(guint, document->model->n_pools);
  g_autofree double *along = g_new(double, document->model->n_pools);
  const BasinFigure *figure = basin_figure_view_get_figure(self->view);
  if (!figure || !gtk_widget_contains(GTK_WIDGET(self->view), to.x, to.y) ||
      !basin_network_figure_drop_pool(figure, document->model, pool, to.x, to.y, layers, along))
    return;
  g_autofree char *name = g_strdup(document->model->pools[pool].name);
  g_autoptr(GError) error = NULL;
  BasinDocument *edited = basin_edit_arrange(document, layers, along, &error);
  if (basin_editor_hand_in(self, edited, _("Move Pool"), error, self->refusal))
    basin_inspector_set_part(
        self->inspector,
        (BasinPart){BASIN_GROUP_POOL,
                    basin_model_find_pool(basin_panel_get_document(self)->model, name)});
}

static void finish_drag(BasinStructureEditor *self) {
  const Drag drag = self->drag;
  self->drag = (Drag){-1, -1};
  if (drag.left && drag.to < 0)
    move_pool(self, drag.from, drag.end);
  on_chosen(self);
  if (drag.to < 0)
    return;
  g_autoptr(GError) error = NULL;
  BasinDocument *edited =
      basin_edit_connect(basin_panel_get_document(self), drag.from, drag.to, &error);
  add_part(self, BASIN_GROUP_PROJECTION, edited, error);
}

static gboolean on_pointed(BasinStructureEditor *self, const BasinPointer *pointer) {
  const BasinPick *pick = &pointer->pick;
  const gboolean on_pool = pick->kind == BASIN_PICK_UNIT || pick->kind == BASIN_PICK_POOL;
  const int pool = on_pool ? (int)pick->index : -1;
  Drag *drag = &self->drag;
  if (pointer->gesture == BASIN_GESTURE_PRESS) {
    gtk_widget_set_visible(GTK_WIDGET(self->refusal), FALSE);
    if (pick->kind != BASIN_PICK_NOTHING)
      basin_inspector_set_part(
          self->inspector,
          (BasinPart){on_pool ? BASIN_GROUP_POOL : BASIN_GROUP_PROJECTION, pick->index});
    /* A memory's pools are wired and placed by its kind. */
    const BasinPoint at = {pointer->x, pointer->y};
    *drag =
        (Drag){basin_panel_get_document(self)->model->kind->settles ? pool : -1, -1, FALSE, at, at};
    return TRUE;
  }
  if (drag->from < 0 || pointer->gesture == BASIN_GESTURE_SCROLL)
    return FALSE;
  /* Out of a pool and back into it connects it to itself. */
  drag->left |= pool != drag->from;
  drag->end = (BasinPoint){pointer->x, pointer->y};
  const int before = drag->to;
  drag->to = drag->left ? pool : -1;
  if (pointer->gesture == BASIN_GESTURE_RELEASE)
    finish_drag(self);
  else if (drag->to != before)
    on_chosen(self);
  gtk_widget_queue_draw(GTK_WIDGET(self->arrow));
  return TRUE;
}

static void draw_arrow(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data) {
  const Drag *drag = &BASIN_STRUCTURE_EDITOR(data)->drag;
  if (drag->from < 0 || hypot(drag->end.x - drag->start.x, drag->end.y - drag->start.y) < 8)
    return;
  const BasinLook look = basin_appearance_get_look(basin_appearance_get_default());
  g_auto(BasinCanvas) canvas;
  basin_canvas_init(&canvas, cr, &look, width, height);
  basin_canvas_line(&canvas, drag->start, drag->end, 3, canvas.palette->accent);
  basin_canvas_arrowhead(&canvas, drag->start, drag->end, 1.3 * canvas.em, canvas.palette->accent);
}

static gboolean on_delete(GtkWidget *widget, GVariant *arguments, gpointer data) {
  BasinStructureEditor *self = BASIN_STRUCTURE_EDITOR(widget);
  if (gtk_widget_get_focus_child(GTK_WIDGET(self->side)))
    return FALSE;
  basin_inspector_remove(self->inspector);
  return TRUE;
}

static void basin_structure_editor_finalize(GObject *object) {
  g_array_unref(BASIN_STRUCTURE_EDITOR(object)->parts);
  G_OBJECT_CLASS(basin_structure_editor_parent_class)->finalize(object);
}

static void basin_structure_editor_class_init(BasinStructureEditorClass *class) {
  G_OBJECT_CLASS(class)->finalize = basin_structure_editor_finalize;
  BASIN_PANEL_CLASS(class)->refresh = basin_structure_editor_refresh;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  g_type_ensure(BASIN_TYPE_FIGURE_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class, BASIN_RESOURCE("editor/structure.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinStructureEditor, list);
  gtk_widget_class_bind_template_child(widget_class, BasinStructureEditor, view);
  gtk_widget_class_bind_template_child(widget_class, BasinStructureEditor, arrow);
  gtk_widget_class_bind_template_child(widget_class, BasinStructureEditor, refusal);
  gtk_widget_class_bind_template_child(widget_class, BasinStructureEditor, side);
  gtk_widget_class_bind_template_callback(widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback(widget_class, on_pointed);
  gtk_widget_class_bind_template_callback(widget_class, on_add_task);
  gtk_widget_class_install_action(widget_class, "structure.add-pool", "i", on_add_pool);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Delete, 0, on_delete, NULL);
}

static void basin_structure_editor_init(BasinStructureEditor *self) {
  self->parts = g_array_new(FALSE, FALSE, sizeof(BasinPart));
  self->drag = (Drag){-1, -1};
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_list_box_set_header_func(self->list, head_row, NULL, NULL);
  gtk_drawing_area_set_draw_func(self->arrow, draw_arrow, self, NULL);
}
