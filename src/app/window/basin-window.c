/* The window's layout and header. */
#include "app/window/basin-window-private.h"

#include <glib/gi18n.h>

#include "app/widgets/basin-appearance.h"
#include "app/widgets/basin-dialogs.h"
#include "app/widgets/basin-export.h"
#include "app/window/basin-panels.h"
#include "app/workbench/basin-pattern-list.h"
#include "app/workbench/basin-transport.h"
#include "formats/io/basin-file-type.h"

#define ROOMY_WIDTH 1500 /* pixels: three bars leave the page about 640 */

G_DEFINE_FINAL_TYPE(BasinWindow, basin_window, ADW_TYPE_APPLICATION_WINDOW)

BasinSession *basin_window_get_session(BasinWindow *self) {
  return self->session;
}

static const BasinPanelInfo *get_shown_info(GtkStack *stack, const BasinPanelInfo *table) {
  const char *name = gtk_stack_get_visible_child_name(stack);
  for (const BasinPanelInfo *info = table; info->name; info++)
    if (g_strcmp0(info->name, name) == 0)
      return info;
  return table;
}

static BasinPanel *build_shown(BasinWindow *self, GtkStack *stack, const BasinPanelInfo *table) {
  const BasinPanelInfo *info = get_shown_info(stack, table);
  AdwBin *slot = ADW_BIN(gtk_stack_get_child_by_name(stack, info->name));
  if (!adw_bin_get_child(slot))
    adw_bin_set_child(slot, basin_panel_new(info->get_type(), self->session));
  return BASIN_PANEL(adw_bin_get_child(slot));
}

/* Beside the hand-in, a narrow window has room for one side bar. Lessons choose their own bars. */
static gboolean is_crowded(BasinWindow *self) {
  return self->narrow && gtk_widget_get_visible(GTK_WIDGET(self->lesson_bar)) &&
         !basin_window_has_lesson(self);
}

void basin_window_arrange(BasinWindow *self) {
  GSettings *settings = basin_settings_get();
  gboolean wide = get_shown_info(self->pages, basin_pages)->wide;
  gboolean bars = !wide && (!self->presenting || basin_window_has_lesson(self));
  build_shown(self, self->pages, basin_pages);
  build_shown(self, self->panes, basin_panes);
  basin_window_arrange_classroom(self);
  gboolean patterns =
      (bars || self->patterns_called) && !wide && g_settings_get_boolean(settings, "show-patterns");
  gboolean pane =
      (bars || self->pane_called) && !wide && g_settings_get_boolean(settings, "show-pane");
  if (patterns && pane && is_crowded(self))
    *(self->pane_preferred ? &patterns : &pane) = FALSE;
  gtk_widget_set_visible(GTK_WIDGET(self->patterns), patterns);
  gtk_widget_set_visible(self->pane_bar, pane);
  gtk_widget_set_visible(GTK_WIDGET(self->transport), !wide && !self->in_gallery);
  basin_window_refresh_actions(self);
}

/* Presenting and crowding hide bars whatever their settings, so the first press of a hidden bar's
 * key shows it. */
static void on_bar_toggled(BasinWindow *self, const char *key, GSettings *settings) {
  const gboolean is_pane = g_str_equal(key, "show-pane");
  gboolean *called = is_pane ? &self->pane_called : &self->patterns_called;
  if (self->presenting && !basin_window_has_lesson(self) && !*called) {
    *called = TRUE;
    g_settings_set_boolean(settings, key, TRUE);
  } else if (is_crowded(self) && self->pane_preferred != is_pane &&
             !gtk_widget_get_visible(is_pane ? self->pane_bar : GTK_WIDGET(self->patterns))) {
    self->pane_preferred = is_pane;
    g_settings_set_boolean(settings, key, TRUE);
  }
  basin_window_arrange(self);
}

static void on_resized(BasinWindow *self, GParamSpec *property, GdkSurface *surface) {
  const gboolean narrow = gdk_surface_get_width(surface) < ROOMY_WIDTH;
  if (self->session && narrow != self->narrow) {
    self->narrow = narrow;
    basin_window_arrange(self);
  }
}

static void on_realized(BasinWindow *self) {
  GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(self));
  g_signal_connect_object(surface, "notify::width", G_CALLBACK(on_resized), self,
                          G_CONNECT_SWAPPED);
  on_resized(self, NULL, surface);
}

GStrv basin_window_dup_pages(BasinWindow *self) {
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (const BasinPanelInfo *info = basin_pages; info->name; info++)
    if (gtk_widget_get_visible(gtk_stack_get_child_by_name(self->pages, info->name)))
      g_strv_builder_add(names, info->name);
  return g_strv_builder_end(names);
}

static void on_panel_switched(BasinWindow *self) {
  if (self->session && !gtk_widget_in_destruction(GTK_WIDGET(self)))
    basin_window_arrange(self);
}

static gboolean switch_to(GtkStack *stack, const char *name) {
  GtkWidget *slot = gtk_stack_get_child_by_name(stack, name);
  if (!slot || !gtk_widget_get_visible(slot))
    return FALSE;
  gtk_stack_set_visible_child(stack, slot);
  return TRUE;
}

BasinPanel *basin_window_show_page(BasinWindow *self, const char *name) {
  if (!switch_to(self->pages, name))
    return NULL;
  self->in_gallery = FALSE;
  basin_window_arrange(self);
  return build_shown(self, self->pages, basin_pages);
}

BasinPanel *basin_window_show_fresh_page(BasinWindow *self, const char *name) {
  GtkWidget *slot = gtk_stack_get_child_by_name(self->pages, name);
  if (slot)
    adw_bin_set_child(ADW_BIN(slot), NULL);
  return basin_window_show_page(self, name);
}

void basin_window_make_room_for_bars(BasinWindow *self) {
  if (get_shown_info(self->pages, basin_pages)->wide)
    switch_to(self->pages, basin_pages->name);
  self->in_gallery = FALSE;
}

BasinPanel *basin_window_show_pane(BasinWindow *self, const char *name) {
  if (!switch_to(self->panes, name))
    return NULL;
  basin_window_make_room_for_bars(self);
  self->pane_called = self->pane_preferred = TRUE;
  g_settings_set_boolean(basin_settings_get(), "show-pane", TRUE);
  basin_window_arrange(self);
  return build_shown(self, self->panes, basin_panes);
}

void basin_window_finish_typing(BasinWindow *self) {
  if (GTK_IS_EDITABLE(gtk_window_get_focus(GTK_WINDOW(self))))
    gtk_window_set_focus(GTK_WINDOW(self), NULL);
}

static void offer_panels(GtkStack *stack, const BasinPanelInfo *table,
                         const BasinDocument *document) {
  for (const BasinPanelInfo *info = table; info->name; info++) {
    gboolean applies = !info->applies || info->applies(document);
    if (!applies && info == get_shown_info(stack, table))
      switch_to(stack, table->name);
    GtkWidget *slot = gtk_stack_get_child_by_name(stack, info->name);
    gtk_widget_set_visible(slot, applies);
    gtk_stack_page_set_visible(gtk_stack_get_page(stack, slot), applies);
  }
}

static char *dup_damage_text(const BasinDocument *document) {
  guint count = 0;
  for (guint i = 0; i < document->damage->lesions->len; i++)
    count += basin_lesion_is_active(document->damage->lesions->pdata[i]);
  if (count == 0)
    return g_strdup(_("Retrained after damage"));
  return g_strdup_printf(ngettext("Damaged by %u lesion", "Damaged by %u lesions", count), count);
}

static void refresh_header(BasinWindow *self) {
  const BasinDocument *document = basin_session_get_document(self->session);
  const char *title = document->model->title ? document->model->title : _("Untitled");
  adw_window_title_set_title(self->title, title);
  gtk_window_set_title(GTK_WINDOW(self), title);

  gtk_widget_set_visible(self->untrained_badge, !basin_document_get_weight_set(document)->trained);
  gtk_widget_set_visible(self->damage_badge, basin_document_is_damaged(document));
  g_autofree char *damage = dup_damage_text(document);
  gtk_label_set_text(self->damage_label, damage);

  const char *undo = basin_session_get_undo_title(self->session);
  const char *redo = basin_session_get_redo_title(self->session);
  g_autofree char *undo_tip = undo ? g_strdup_printf(_("Undo “%s” (Ctrl+Z)"), undo) : NULL;
  g_autofree char *redo_tip = redo ? g_strdup_printf(_("Redo “%s” (Ctrl+Shift+Z)"), redo) : NULL;
  gtk_widget_set_tooltip_text(self->undo, undo_tip);
  gtk_widget_set_tooltip_text(self->redo, redo_tip);
}

/* Choosing a unit is asking to inspect it. */
static void follow_selection(BasinWindow *self) {
  const BasinViewpoint *viewpoint = basin_session_get_viewpoint(self->session);
  BasinUnit before = self->inspected;
  self->inspected = viewpoint->has_unit ? viewpoint->unit : (BasinUnit){G_MAXUINT};
  if (viewpoint->has_unit && !basin_unit_equal(before, viewpoint->unit))
    switch_to(self->panes, "unit");
}

static void on_session_changed(BasinWindow *self, BasinChange changes) {
  const BasinDocument *document = basin_session_get_document(self->session);
  if (changes & (BASIN_CHANGE_MODEL | BASIN_CHANGE_PATTERNS | BASIN_CHANGE_DOCUMENT)) {
    offer_panels(self->pages, basin_pages, document);
    offer_panels(self->panes, basin_panes, document);
    refresh_header(self);
    basin_window_track_changes(self);
  }
  if (changes & BASIN_CHANGE_SELECTION)
    follow_selection(self);
  if (changes & ~(BASIN_CHANGE_STATE | BASIN_CHANGE_TRACE | BASIN_CHANGE_ANSWERS))
    basin_window_refresh_actions(self);
}

static void apply_speed(BasinWindow *self) {
  basin_session_set_speed(self->session, g_settings_get_double(basin_settings_get(), "play-speed"));
}

static void attach_session(BasinWindow *self, const BasinDocument *document) {
  self->session = basin_session_new(document);
  self->saved = basin_document_ref(document);
  g_signal_connect_swapped(self->session, "changed", G_CALLBACK(on_session_changed), self);
  g_signal_connect_swapped(self->session, "failed", G_CALLBACK(basin_alert), self);
  adw_bin_set_child(self->patterns, basin_panel_new(BASIN_TYPE_PATTERN_LIST, self->session));
  adw_bin_set_child(self->transport, basin_panel_new(BASIN_TYPE_TRANSPORT, self->session));
  basin_window_add_actions(self);
  basin_window_init_classroom(self);
  basin_window_add_keys(self);
  basin_window_init_experiments(self);
  basin_window_init_new(self);
  basin_window_init_opening(self);
  basin_window_init_logging(self);
  basin_window_init_saving(self);

  GSettings *settings = basin_settings_get();
  GCallback arrange = G_CALLBACK(on_bar_toggled);
  g_signal_connect_swapped(settings, "changed::show-patterns", arrange, self);
  g_signal_connect_swapped(settings, "changed::show-pane", arrange, self);
  g_signal_connect_swapped(settings, "changed::play-speed", G_CALLBACK(apply_speed), self);
  g_signal_connect_after(self, "realize", G_CALLBACK(on_realized), NULL);
  apply_speed(self);
  on_session_changed(self, BASIN_CHANGE_ALL);
  basin_window_arrange(self);
}

BasinWindow *basin_window_new(GtkApplication *application, GFile *file) {
  BasinWindow *self = g_object_new(BASIN_TYPE_WINDOW, "application", application, NULL);
  g_autoptr(GError) error = NULL;
  /* A table goes through its preview, which needs a window to stand on. */
  const gboolean is_table =
      file && (basin_file_has_extension(file, ".csv") || basin_file_has_extension(file, ".tsv"));
  g_autoptr(BasinArrival) arrival = file && !is_table ? basin_arrival_read(file, &error) : NULL;
  if (!arrival) {
    g_autoptr(GFile) fallback = basin_bundled_dup_file("semantic");
    arrival = basin_arrival_read(fallback, NULL);
  }
  attach_session(self, arrival->document);
  gtk_window_present(GTK_WINDOW(self));
  basin_figure_view_focus_within(GTK_WIDGET(self->pages));
  /* GTK 4.8 on X11 forgets this if it is asked before the window is shown. */
  if (g_settings_get_boolean(basin_settings_get(), "window-maximized"))
    gtk_window_maximize(GTK_WINDOW(self));
  basin_window_adopt(self, arrival);
  if (is_table)
    basin_window_open(self, file);
  if (error)
    basin_alert(self, _("The File Could Not Be Opened"), error->message);
  return self;
}

static void basin_window_unmap(GtkWidget *widget) {
  GSettings *settings = basin_settings_get();
  int width, height;
  gtk_window_get_default_size(GTK_WINDOW(widget), &width, &height);
  g_settings_set_int(settings, "window-width", width);
  g_settings_set_int(settings, "window-height", height);
  g_settings_set_boolean(settings, "window-maximized", gtk_window_is_maximized(GTK_WINDOW(widget)));
  GTK_WIDGET_CLASS(basin_window_parent_class)->unmap(widget);
}

static gboolean empty_slot(AdwBin *slot) {
  const gboolean filled = adw_bin_get_child(slot) != NULL;
  adw_bin_set_child(slot, NULL);
  return filled;
}

static gboolean empty_first_slot(GtkStack *stack) {
  GtkWidget *slot = gtk_widget_get_first_child(GTK_WIDGET(stack));
  while (slot && !empty_slot(ADW_BIN(slot)))
    slot = gtk_widget_get_next_sibling(slot);
  return slot != NULL;
}

/* A panel at a time, since all at once would stall the other windows. */
static gboolean dismantle(gpointer window) {
  BasinWindow *self = window;
  if (empty_first_slot(self->pages) || empty_first_slot(self->panes) || empty_slot(self->gallery) ||
      empty_slot(self->lesson_bar) || empty_slot(self->patterns) || empty_slot(self->transport))
    return G_SOURCE_CONTINUE;
  g_object_unref(self);
  g_application_release(g_application_get_default());
  return G_SOURCE_REMOVE;
}

/* Here rather than on disposal, which work that is still being written puts off. From now on the
 * window has no session. */
static void basin_window_unrealize(GtkWidget *widget) {
  BasinWindow *self = BASIN_WINDOW(widget);
  GTK_WIDGET_CLASS(basin_window_parent_class)->unrealize(widget);
  g_signal_handlers_disconnect_by_data(basin_settings_get(), self);
  if (self->presenting)
    basin_appearance_set_presenting(basin_appearance_get_default(), FALSE);

  g_autoptr(BasinSession) session = g_steal_pointer(&self->session);
  BasinExperiment *experiment = basin_session_get_experiment(session);
  g_signal_handlers_disconnect_by_data(session, self);
  g_signal_handlers_disconnect_by_data(experiment, self);
  basin_session_set_playing(session, FALSE);
  basin_session_stop_training(session);
  basin_experiment_stop(experiment);

  g_object_run_dispose(G_OBJECT(self->director));
  g_clear_object(&self->director);
  g_clear_object(&self->demonstrated);
  g_clear_object(&self->save_after_sweep);
  g_clear_pointer(&self->reader, basin_worker_free);
  g_clear_pointer(&self->logger, basin_worker_free);
  g_clear_pointer(&self->left_behind, g_ptr_array_unref);
  g_clear_pointer(&self->recovery, basin_recovery_free);
  g_clear_pointer(&self->arrival, basin_arrival_free);
  g_clear_pointer(&self->saved, basin_document_unref);
  g_clear_object(&self->file);
  basin_window_watch_file(self);
  g_application_hold(g_application_get_default());
  g_idle_add(dismantle, g_object_ref(self));
}

static void basin_window_class_init(BasinWindowClass *class) {

  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  widget_class->unmap = basin_window_unmap;
  widget_class->unrealize = basin_window_unrealize;
  gtk_widget_class_set_template_from_resource(widget_class, BASIN_RESOURCE("window.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinWindow, title);
  gtk_widget_class_bind_template_child(widget_class, BasinWindow, undo);
  gtk_widget_class_bind_template_child(widget_class, BasinWindow, redo);
  gtk_widget_class_bind_template_child(widget_class, BasinWindow, untrained_badge);
  gtk_widget_class_bind_template_child(widget_class, BasinWindow, damage_badge);
  gtk_widget_class_bind_template_child(widget_class, BasinWindow, damage_label);
  gtk_widget_class_bind_template_child(widget_class, BasinWindow, models_menu);
  gtk_widget_class_bind_template_child(widget_class, BasinWindow, templates_menu);
  gtk_widget_class_bind_template_child(widget_class, BasinWindow, export_menu);
  gtk_widget_class_bind_template_child(widget_class, BasinWindow, page_tabs);
  gtk_widget_class_bind_template_child(widget_class, BasinWindow, lesson_toggle);
  gtk_widget_class_bind_template_child(widget_class, BasinWindow, pages);
  gtk_widget_class_bind_template_child(widget_class, BasinWindow, panes);
  gtk_widget_class_bind_template_child(widget_class, BasinWindow, patterns);
  gtk_widget_class_bind_template_child(widget_class, BasinWindow, transport);
  gtk_widget_class_bind_template_child(widget_class, BasinWindow, pane_bar);
  gtk_widget_class_bind_template_child(widget_class, BasinWindow, header);
  gtk_widget_class_bind_template_child(widget_class, BasinWindow, workbench);
  gtk_widget_class_bind_template_child(widget_class, BasinWindow, caption);
  gtk_widget_class_bind_template_child(widget_class, BasinWindow, gallery);
  gtk_widget_class_bind_template_child(widget_class, BasinWindow, lesson_bar);
  gtk_widget_class_bind_template_child(widget_class, BasinWindow, caption_menu);
  gtk_widget_class_bind_template_child(widget_class, BasinWindow, caption_title);
  gtk_widget_class_bind_template_child(widget_class, BasinWindow, caption_question);
  gtk_widget_class_bind_template_child(widget_class, BasinWindow, caption_position);
  gtk_widget_class_bind_template_callback(widget_class, on_panel_switched);
}

static void add_slots(GtkStack *stack, const BasinPanelInfo *table) {
  for (const BasinPanelInfo *info = table; info->name; info++)
    gtk_stack_add_titled(stack, adw_bin_new(), info->name, _(info->title));
}

static void basin_window_init(BasinWindow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  if (!gdk_display_is_composited(gtk_widget_get_display(GTK_WIDGET(self))))
    gtk_widget_add_css_class(GTK_WIDGET(self), "opaque");
  add_slots(self->pages, basin_pages);
  add_slots(self->panes, basin_panes);
  g_autoptr(GMenuModel) exports = basin_export_new_menu("win", TRUE);
  g_menu_prepend_section(self->export_menu, _("This View"), exports);

  GSettings *settings = basin_settings_get();
  gtk_window_set_default_size(GTK_WINDOW(self), g_settings_get_int(settings, "window-width"),
                              g_settings_get_int(settings, "window-height"));
}
