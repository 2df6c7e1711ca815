/* Shared by the files that make up BasinWindow. */
#pragma once

#include "app/session/basin-recovery.h"
#include "app/session/basin-worker.h"
#include "app/widgets/basin-dialogs.h"
#include "app/window/basin-window.h"
#include "app/window/classroom/basin-director.h"
#include "formats/basin-log.h"

/* A document as read, with where it came from. */
typedef struct {
  BasinDocument *document;
  GFile *file;      /* NULL for new work */
  const char *page; /* to show it on, or NULL */
  gboolean is_workspace;
  gboolean is_recovered;
  gboolean is_recipe;
  GPtrArray *notes;
} BasinArrival;

BasinArrival *basin_arrival_read(GFile *file, GError **error);
void basin_arrival_free(BasinArrival *arrival);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinArrival, basin_arrival_free)

struct _BasinWindow {
  AdwApplicationWindow parent;
  BasinSession *session;

  BasinUnit inspected; /* as last selected; a pool past the model's for none */
  gboolean presenting;
  gboolean clicked_last;                 /* rather than having moved the focus with Tab */
  gboolean pane_called, patterns_called; /* asked for since presenting began */
  gboolean narrow;         /* too much so for the hand-in, both side bars and the page */
  gboolean pane_preferred; /* to the patterns, when only one of them has room */

  GFile *file;                /* opened, or last saved to; NULL for new or recovered work */
  gboolean file_is_workspace; /* nothing else is ever saved over */
  BasinDocument *saved;       /* as in that file; NULL for recovered work */
  gboolean saving;
  gboolean leaving; /* once the work is saved or given up: close, or else open `arrival` */
  gboolean asking;  /* whether to save it first */
  BasinArrival *arrival;
  GFile *save_after_sweep;
  BasinWorker *logger;
  BasinLogFormat log_format; /* of the log whose file is being chosen */
  gboolean logs_whole_run;
  BasinWorker *reader;
  GFileMonitor *monitor;
  BasinRecovery *recovery;
  GPtrArray *left_behind; /* the GFiles whose recovery is on offer */

  AdwWindowTitle *title;
  GtkWidget *undo, *redo;
  GtkWidget *untrained_badge, *damage_badge;
  GtkLabel *damage_label;
  GMenu *templates_menu, *models_menu, *export_menu;
  GtkWidget *page_tabs;
  GtkButton *lesson_toggle;
  GtkStack *pages, *panes;
  AdwBin *patterns, *transport;
  GtkWidget *pane_bar;

  BasinDirector *director;
  gboolean in_gallery, filming;
  GFile *demonstrated; /* chosen in the gallery, and to be played once it is open */
  GtkWidget *header, *workbench, *caption;
  AdwBin *gallery, *lesson_bar;
  GtkMenuButton *caption_menu;
  GtkLabel *caption_title, *caption_question, *caption_position;
};

/* Shows or hides the bars, as the settings, the page and presenting call for. */
void basin_window_arrange(BasinWindow *self);
/* The names of the pages that apply to the model, in the order of their tabs. */
GStrv basin_window_dup_pages(BasinWindow *self);
/* Shows a page with its settings at their defaults; or gives NULL. */
BasinPanel *basin_window_show_fresh_page(BasinWindow *self, const char *name);
/* Leaves the gallery, or a page that hides the side bars. */
void basin_window_make_room_for_bars(BasinWindow *self);
/* Makes a number that is still being typed take effect. */
void basin_window_finish_typing(BasinWindow *self);

void basin_window_add_actions(BasinWindow *self);
void basin_window_refresh_actions(BasinWindow *self);
void basin_window_enable(BasinWindow *self, const char *action, gboolean enabled);
void basin_window_add_keys(BasinWindow *self);

void basin_window_init_experiments(BasinWindow *self);
void basin_window_init_new(BasinWindow *self);
void basin_window_init_opening(BasinWindow *self);
/* Replaces the work, without asking. */
void basin_window_adopt(BasinWindow *self, const BasinArrival *arrival);
void basin_window_watch_file(BasinWindow *self);
/* Previews cells copied from a spreadsheet, as a new network. */
void basin_window_open_cells(BasinWindow *self, GBytes *text);

void basin_window_init_saving(BasinWindow *self);
void basin_window_init_logging(BasinWindow *self);
/* Suggests the name of the open file, with this ending in place of its own. */
void basin_window_choose_output(BasinWindow *self, const char *title, const char *ending,
                                BasinFileChosen chosen);
gboolean basin_window_is_modified(BasinWindow *self);
/* Counts the work as it stands as having no unsaved changes. */
void basin_window_mark_saved(BasinWindow *self);
/* Shows whether there are unsaved changes, and keeps a copy of them for recovery. */
void basin_window_track_changes(BasinWindow *self);
/* Asks about unsaved changes, then opens `arrival`, which it takes; or closes if that is NULL. */
void basin_window_leave(BasinWindow *self, BasinArrival *arrival);

void basin_window_init_classroom(BasinWindow *self);
gboolean basin_window_has_lesson(BasinWindow *self);
void basin_window_arrange_classroom(BasinWindow *self);
void basin_window_adopt_classroom(BasinWindow *self, const BasinArrival *arrival);
/* A model that is opened during a lesson joins the work, and can be undone. Says whether it did. */
gboolean basin_window_take_detour(BasinWindow *self, const BasinArrival *arrival);
