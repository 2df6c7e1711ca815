#include "app/workbench/basin-pattern-list.h"

#include <glib/gi18n.h>

#include "analysis/tasks/basin-task-words.h"
#include "app/widgets/basin-blank-rows.h"
#include "app/widgets/basin-choices.h"
#include "app/widgets/basin-controls.h"
#include "app/workbench/basin-pattern-search.h"

#define LONGEST_REMARK 9 /* characters */

/* A pattern, or the heading of the category that begins with it. */
typedef struct {
  guint pattern;
  gboolean heading;
} Row;

struct _BasinPatternList {
  BasinPanel parent;
  GtkEditable *search;
  GtkDropDown *task;
  GtkListView *list;
  GtkSingleSelection *selection;
  GtkWidget *empty;
  GtkLabel *score;

  BasinPatternSet *patterns; /* that the rows are of */
  guint n_answers;           /* when they were chosen */
  GArray *rows;
  GPtrArray *bound; /* GtkListItem */

  BasinWorker *searcher;
  guint8 *matches;     /* [pattern], or NULL for all */
  gboolean take_first; /* once the search is done */
};

G_DEFINE_FINAL_TYPE(BasinPatternList, basin_pattern_list, BASIN_TYPE_PANEL)

void basin_pattern_list_focus_search(BasinPatternList *self) {
  gtk_widget_grab_focus(GTK_WIDGET(self->search));
}

static int compare_answer(const void *pattern, const void *answer) {
  guint a = *(const guint *)pattern, b = ((const BasinAnswer *)answer)->pattern;
  return (a > b) - (a < b);
}

static const BasinAnswer *find_answer(const BasinAnswers *answers, guint pattern) {
  if (!answers || answers->n_answers == 0)
    return NULL;
  return bsearch(&pattern, answers->answers, answers->n_answers, sizeof(BasinAnswer),
                 compare_answer);
}

/* What was said instead of the right answer. */
static char *dup_remark(const BasinAnswer *answer, const BasinTask *task) {
  if (!answer || answer->correct)
    return NULL;
  if (!*answer->response)
    return task ? g_strdup(basin_outcome_get_title(answer->outcome)) : NULL;
  /* Translators: the answer is nearest to the right one, but some unit misses its target. */
  return g_str_equal(answer->response, answer->expected)
             ? g_strdup(_("nearly"))
             : g_strconcat("→ ", answer->response, NULL);
}

static void show_row(BasinPatternList *self, GtkListItem *item) {
  guint position = gtk_list_item_get_position(item);
  if (position >= self->rows->len)
    return;
  Row row = g_array_index(self->rows, Row, position);
  GtkWidget *box = gtk_list_item_get_child(item);
  GtkWidget *mark = gtk_widget_get_first_child(box);
  GtkWidget *name = gtk_widget_get_next_sibling(mark);
  GtkWidget *remark = gtk_widget_get_next_sibling(name);
  const BasinAnswers *answers = basin_session_get_answers(basin_panel_get_session(self));
  const BasinAnswer *answer = row.heading ? NULL : find_answer(answers, row.pattern);

  gtk_list_item_set_selectable(item, !row.heading);
  basin_widget_set_class(box, "category", row.heading);
  basin_widget_set_class(box, "wrong", answer && !answer->correct);
  gtk_widget_set_visible(mark, !row.heading);
  g_autofree char *text = dup_remark(answer, basin_session_get_task(basin_panel_get_session(self)));
  gtk_inscription_set_text(GTK_INSCRIPTION(mark), !answer ? "" : answer->correct ? "✓" : "✗");
  gtk_inscription_set_text(GTK_INSCRIPTION(name),
                           row.heading
                               ? basin_pattern_set_get_tag(self->patterns, row.pattern, "category")
                               : basin_pattern_set_get(self->patterns, row.pattern)->name);
  gtk_inscription_set_text(GTK_INSCRIPTION(remark), text);
  gtk_widget_set_visible(remark, text != NULL);
  /* A short remark leaves its room to the name. */
  if (text)
    gtk_inscription_set_min_chars(GTK_INSCRIPTION(remark),
                                  MIN(g_utf8_strlen(text, -1) + 1, LONGEST_REMARK));
}

static GtkWidget *append_cell(GtkWidget *box, const char *class, guint characters) {
  GtkWidget *cell = g_object_new(GTK_TYPE_INSCRIPTION, "min-chars", characters, "text-overflow",
                                 GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);
  gtk_widget_add_css_class(cell, class);
  gtk_box_append(GTK_BOX(box), cell);
  return cell;
}

static gboolean is_cut_short(GtkWidget *cell) {
  g_autoptr(PangoLayout) layout =
      gtk_widget_create_pango_layout(cell, gtk_inscription_get_text(GTK_INSCRIPTION(cell)));
  int width;
  pango_layout_get_pixel_size(layout, &width, NULL);
  return gtk_widget_get_visible(cell) && width > gtk_widget_get_width(cell);
}

static gboolean on_row_tooltip(GtkWidget *box, int x, int y, gboolean by_key, GtkTooltip *tooltip) {
  GtkWidget *remark = gtk_widget_get_last_child(box), *name = gtk_widget_get_prev_sibling(remark);
  if (!is_cut_short(name) && !is_cut_short(remark))
    return FALSE;
  g_autofree char *text = g_strjoin("\n", gtk_inscription_get_text(GTK_INSCRIPTION(name)),
                                    gtk_inscription_get_text(GTK_INSCRIPTION(remark)), NULL);
  gtk_tooltip_set_text(tooltip, text);
  return TRUE;
}

static void on_setup(BasinPatternList *self, GtkListItem *item) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
  append_cell(box, "mark", 2);
  gtk_widget_set_hexpand(append_cell(box, "name", 6), TRUE);
  gtk_inscription_set_xalign(GTK_INSCRIPTION(append_cell(box, "remark", 0)), 1);
  gtk_widget_set_has_tooltip(box, TRUE);
  g_signal_connect(box, "query-tooltip", G_CALLBACK(on_row_tooltip), NULL);
  gtk_list_item_set_child(item, box);
}

static void on_bind(BasinPatternList *self, GtkListItem *item) {
  g_ptr_array_add(self->bound, item);
  show_row(self, item);
}

static void on_unbind(BasinPatternList *self, GtkListItem *item) {
  g_ptr_array_remove_fast(self->bound, item);
}

static GArray *list_rows(BasinPatternList *self) {
  BasinSession *session = basin_panel_get_session(self);
  const BasinAnswers *of_task =
      basin_session_get_task(session) ? basin_session_get_answers(session) : NULL;
  const BasinTag *categories = basin_pattern_set_find_tag(self->patterns, "category");
  const char *category = "";
  GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
  for (guint i = 0; i < basin_pattern_set_count(self->patterns); i++) {
    if ((of_task && !find_answer(of_task, i)) || (self->matches && !self->matches[i]))
      continue;
    if (categories && !g_str_equal(category, categories->values->pdata[i])) {
      category = categories->values->pdata[i];
      g_array_append_val(rows, ((Row){i, TRUE}));
    }
    g_array_append_val(rows, ((Row){i, FALSE}));
  }
  return rows;
}

static void show_selection(BasinPatternList *self) {
  const BasinViewpoint *viewpoint = basin_session_get_viewpoint(basin_panel_get_session(self));
  guint found = GTK_INVALID_LIST_POSITION;
  for (guint i = 0; i < self->rows->len && !viewpoint->cue; i++)
    if (g_array_index(self->rows, Row, i).pattern == viewpoint->pattern)
      found = i;
  if (found == gtk_single_selection_get_selected(self->selection))
    return;
  gtk_single_selection_set_selected(self->selection, found);
  if (found != GTK_INVALID_LIST_POSITION && gtk_widget_get_height(GTK_WIDGET(self->list)) > 0)
    gtk_widget_activate_action(GTK_WIDGET(self->list), "list.scroll-to-item", "u", found);
}

static void choose_rows(BasinPatternList *self) {
  GArray *rows = list_rows(self);
  g_array_unref(self->rows);
  self->rows = rows;
  basin_list_view_hold_still(self->list);
  basin_blank_rows_set_count(BASIN_BLANK_ROWS(gtk_single_selection_get_model(self->selection)),
                             rows->len);
  gtk_widget_set_visible(self->empty, rows->len == 0);
  show_selection(self);
}

static void show_tasks(BasinPatternList *self, BasinSession *session) {
  basin_drop_down_show_tasks(self->task, session);
  g_autofree char *rule = basin_task_dup_description(basin_session_get_task(session));
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->task), rule);
}

static void show_score(BasinPatternList *self, const BasinAnswers *answers) {
  g_autofree char *text =
      answers ? g_strdup_printf(_("%u of %u right"), answers->n_correct, answers->n_answers) : NULL;
  gtk_label_set_text(self->score, text ? text : "");
}

static void start_search(BasinPatternList *self) {
  const char *query = gtk_editable_get_text(self->search);
  basin_worker_cancel(self->searcher);
  if (*query)
    basin_worker_submit(self->searcher, basin_pattern_search_new(self->patterns, query));
}

static void basin_pattern_list_refresh(BasinPanel *panel, BasinChange changes) {
  BasinPatternList *self = BASIN_PATTERN_LIST(panel);
  BasinSession *session = basin_panel_get_session(panel);
  if (changes & BASIN_CHANGE_OPENED)
    gtk_editable_set_text(self->search, "");
  if (self->patterns != basin_session_get_document(session)->patterns) {
    g_clear_pointer(&self->patterns, basin_pattern_set_unref);
    self->patterns = basin_pattern_set_ref(basin_session_get_document(session)->patterns);
    g_clear_pointer(&self->matches, g_free);
    start_search(self);
  }
  if (changes & BASIN_CHANGE_TASK)
    show_tasks(self, session);
  /* Which patterns take part in a task is known only once its first answers are in. */
  const BasinAnswers *answers = basin_session_get_answers(session);
  gboolean relist = changes & (BASIN_CHANGE_PATTERNS | BASIN_CHANGE_TASK) ||
                    self->n_answers != (answers ? answers->n_answers : 0);
  self->n_answers = answers ? answers->n_answers : 0;
  if (relist)
    choose_rows(self);
  else if (changes & BASIN_CHANGE_CUE)
    show_selection(self);
  if (relist || changes & BASIN_CHANGE_ANSWERS) {
    for (guint i = 0; i < self->bound->len; i++)
      show_row(self, self->bound->pdata[i]);
    show_score(self, answers);
  }
}

static void on_selected(BasinPatternList *self) {
  guint position = gtk_single_selection_get_selected(self->selection);
  if (!basin_panel_is_refreshing(self) && position < self->rows->len)
    basin_session_set_pattern(basin_panel_get_session(self),
                              g_array_index(self->rows, Row, position).pattern);
}

static void play_row(BasinPatternList *self, guint position) {
  if (position >= self->rows->len)
    return;
  BasinSession *session = basin_panel_get_session(self);
  basin_session_set_pattern(session, g_array_index(self->rows, Row, position).pattern);
  basin_session_set_state(session, 0);
  basin_session_set_playing(session, TRUE);
}

static void deliver_matches(gpointer owner, gconstpointer search, gpointer matches,
                            const GError *error) {
  BasinPatternList *self = owner;
  g_free(self->matches);
  self->matches = matches;
  basin_panel_refresh(self, BASIN_CHANGE_PATTERNS);
  if (self->take_first && self->rows->len > 0) {
    basin_session_set_pattern(basin_panel_get_session(self),
                              g_array_index(self->rows, Row, 0).pattern);
    gtk_root_set_focus(gtk_widget_get_root(GTK_WIDGET(self)), NULL);
  }
  self->take_first = FALSE;
}

static void on_search_changed(BasinPatternList *self) {
  start_search(self);
  if (!basin_worker_is_busy(self->searcher))
    deliver_matches(self, NULL, NULL, NULL);
}

static void on_search_activated(BasinPatternList *self) {
  self->take_first = TRUE;
  on_search_changed(self);
}

static void on_search_stopped(BasinPatternList *self) {
  gtk_editable_set_text(self->search, "");
  gtk_root_set_focus(gtk_widget_get_root(GTK_WIDGET(self)), NULL);
}

static void on_task_chosen(BasinPatternList *self) {
  if (!basin_panel_is_refreshing(self))
    basin_drop_down_apply_task(self->task, basin_panel_get_session(self));
}

static void basin_pattern_list_dispose(GObject *object) {
  BasinPatternList *self = BASIN_PATTERN_LIST(object);
  G_OBJECT_CLASS(basin_pattern_list_parent_class)->dispose(object);
  g_clear_pointer(&self->searcher, basin_worker_free);
}

static void basin_pattern_list_finalize(GObject *object) {
  BasinPatternList *self = BASIN_PATTERN_LIST(object);
  g_clear_pointer(&self->patterns, basin_pattern_set_unref);
  g_array_unref(self->rows);
  g_ptr_array_unref(self->bound);
  g_free(self->matches);
  G_OBJECT_CLASS(basin_pattern_list_parent_class)->finalize(object);
}

static void basin_pattern_list_class_init(BasinPatternListClass *class) {
  G_OBJECT_CLASS(class)->dispose = basin_pattern_list_dispose;
  G_OBJECT_CLASS(class)->finalize = basin_pattern_list_finalize;
  BASIN_PANEL_CLASS(class)->refresh = basin_pattern_list_refresh;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  g_type_ensure(BASIN_TYPE_BLANK_ROWS);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              BASIN_RESOURCE("workbench/pattern-list.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinPatternList, search);
  gtk_widget_class_bind_template_child(widget_class, BasinPatternList, task);
  gtk_widget_class_bind_template_child(widget_class, BasinPatternList, list);
  gtk_widget_class_bind_template_child(widget_class, BasinPatternList, selection);
  gtk_widget_class_bind_template_child(widget_class, BasinPatternList, empty);
  gtk_widget_class_bind_template_child(widget_class, BasinPatternList, score);
  gtk_widget_class_bind_template_callback(widget_class, on_setup);
  gtk_widget_class_bind_template_callback(widget_class, on_bind);
  gtk_widget_class_bind_template_callback(widget_class, on_unbind);
  gtk_widget_class_bind_template_callback(widget_class, on_selected);
  gtk_widget_class_bind_template_callback(widget_class, play_row);
  gtk_widget_class_bind_template_callback(widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback(widget_class, on_search_stopped);
  gtk_widget_class_bind_template_callback(widget_class, on_task_chosen);
}

static void basin_pattern_list_init(BasinPatternList *self) {
  self->rows = g_array_new(FALSE, FALSE, sizeof(Row));
  self->bound = g_ptr_array_new();
  static const BasinWorkerClass searcher = {basin_pattern_search_run, deliver_matches,
                                            basin_pattern_search_free, g_free};
  self->searcher = basin_worker_new(&searcher, self);
  gtk_widget_init_template(GTK_WIDGET(self));
  basin_drop_down_ellipsize(self->task);
}
