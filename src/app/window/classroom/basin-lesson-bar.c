#include <glib/gi18n.h>

#include "app/window/classroom/basin-classroom.h"

struct _BasinLessonBar {
  AdwBin parent;
  BasinDirector *director;
  GtkStack *stack;
  GtkWidget *lesson, *question_box, *next, *finish, *tabs;
  AdwBin *hand_in;
  GtkLabel *lesson_title, *step_title, *prose, *question_kind, *question, *position;
  GtkProgressBar *progress;
  GtkWidget *busy;
  GtkScrolledWindow *scroller;
  GtkTextView *answer;
  const BasinLessonStep *shown; /* only ever compared */
  gboolean refreshing;
};

G_DEFINE_FINAL_TYPE(BasinLessonBar, basin_lesson_bar, ADW_TYPE_BIN)

void basin_lesson_bar_show_hand_in(BasinLessonBar *self, gboolean shown) {
  gtk_stack_set_visible_child(self->stack, shown ? GTK_WIDGET(self->hand_in) : self->lesson);
}

static char *dup_answer(BasinLessonBar *self) {
  char *text;
  g_object_get(gtk_text_view_get_buffer(self->answer), "text", &text, NULL);
  return text;
}

static void show_question(BasinLessonBar *self, const BasinLessonStep *step, const char *answer) {
  gtk_widget_set_visible(self->question_box, step->question != NULL);
  gtk_label_set_text(self->question_kind, step->predicts ? _("Your prediction") : _("Your answer"));
  gtk_label_set_text(self->question, step->question);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->answer), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 step->question ? step->question : "", -1);
  g_autofree char *typed = dup_answer(self);
  self->refreshing = TRUE;
  if (!g_str_equal(typed, answer) || step != self->shown)
    gtk_text_buffer_set_text(gtk_text_view_get_buffer(self->answer), answer, -1);
  self->refreshing = FALSE;
}

/* From the answer, keys would be typed rather than move through time. */
static void turn_page(BasinLessonBar *self) {
  gtk_stack_set_visible_child(self->stack, self->lesson);
  gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
  if (gtk_widget_is_focus(GTK_WIDGET(self->answer)))
    gtk_root_set_focus(gtk_widget_get_root(GTK_WIDGET(self)), NULL);
}

static void refresh(BasinLessonBar *self) {
  const BasinNotebook *notebook = basin_director_get_notebook(self->director);
  const BasinLessonStep *step = notebook ? basin_notebook_get_step(notebook) : NULL;
  /* With no lesson, the button that shows the bar is its only heading. */
  gtk_widget_set_visible(self->tabs, step != NULL);
  gtk_widget_set_visible(self->lesson, step != NULL);
  if (!step)
    basin_lesson_bar_show_hand_in(self, TRUE);
  if (step) {
    const guint number = notebook->step + 1, count = basin_notebook_count_steps(notebook);
    g_autofree char *position = g_strdup_printf(_("Step %u of %u"), number, count);
    g_autofree char *markup = basin_lesson_dup_markup(step->text->str);
    gtk_label_set_text(self->lesson_title, notebook->plan->title);
    gtk_label_set_text(self->position, position);
    gtk_progress_bar_set_fraction(self->progress, (double)number / count);
    gtk_label_set_text(self->step_title, step->title);
    gtk_label_set_markup(self->prose, markup);
    gtk_widget_set_visible(self->busy, basin_director_is_busy(self->director));
    gtk_widget_set_visible(self->next, number < count);
    gtk_widget_set_visible(self->finish, number == count);
    show_question(self, step, notebook->answers->pdata[notebook->step]);
    if (step != self->shown)
      turn_page(self);
  }
  self->shown = step;
}

static void on_typed(BasinLessonBar *self) {
  if (self->refreshing)
    return;
  BasinNotebook *notebook = basin_director_get_notebook(self->director);
  g_free(notebook->answers->pdata[notebook->step]);
  notebook->answers->pdata[notebook->step] = dup_answer(self);
  basin_director_keep(self->director);
}

GtkWidget *basin_lesson_bar_new(BasinDirector *director) {
  BasinLessonBar *self = g_object_new(BASIN_TYPE_LESSON_BAR, NULL);
  self->director = director;
  adw_bin_set_child(self->hand_in, basin_hand_in_pane_new(director));
  g_signal_connect_object(director, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
  refresh(self);
  return GTK_WIDGET(self);
}

static void basin_lesson_bar_class_init(BasinLessonBarClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              BASIN_RESOURCE("classroom/lesson-bar.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinLessonBar, stack);
  gtk_widget_class_bind_template_child(widget_class, BasinLessonBar, tabs);
  gtk_widget_class_bind_template_child(widget_class, BasinLessonBar, lesson);
  gtk_widget_class_bind_template_child(widget_class, BasinLessonBar, question_box);
  gtk_widget_class_bind_template_child(widget_class, BasinLessonBar, next);
  gtk_widget_class_bind_template_child(widget_class, BasinLessonBar, finish);
  gtk_widget_class_bind_template_child(widget_class, BasinLessonBar, hand_in);
  gtk_widget_class_bind_template_child(widget_class, BasinLessonBar, lesson_title);
  gtk_widget_class_bind_template_child(widget_class, BasinLessonBar, step_title);
  gtk_widget_class_bind_template_child(widget_class, BasinLessonBar, prose);
  gtk_widget_class_bind_template_child(widget_class, BasinLessonBar, question_kind);
  gtk_widget_class_bind_template_child(widget_class, BasinLessonBar, question);
  gtk_widget_class_bind_template_child(widget_class, BasinLessonBar, position);
  gtk_widget_class_bind_template_child(widget_class, BasinLessonBar, progress);
  gtk_widget_class_bind_template_child(widget_class, BasinLessonBar, busy);
  gtk_widget_class_bind_template_child(widget_class, BasinLessonBar, scroller);
  gtk_widget_class_bind_template_child(widget_class, BasinLessonBar, answer);
}

static void basin_lesson_bar_init(BasinLessonBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  g_signal_connect_object(gtk_text_view_get_buffer(self->answer), "changed", G_CALLBACK(on_typed),
                          self, G_CONNECT_SWAPPED);
}
