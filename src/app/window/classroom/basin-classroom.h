/* The classroom's widgets and commands, for the window. */
#pragma once

#include "app/window/classroom/basin-director.h"

#define BASIN_TYPE_LESSON_BAR (basin_lesson_bar_get_type())
G_DECLARE_FINAL_TYPE(BasinLessonBar, basin_lesson_bar, BASIN, LESSON_BAR, AdwBin)
GtkWidget *basin_lesson_bar_new(BasinDirector *director);
void basin_lesson_bar_show_hand_in(BasinLessonBar *self, gboolean shown);

#define BASIN_TYPE_HAND_IN_PANE (basin_hand_in_pane_get_type())
G_DECLARE_FINAL_TYPE(BasinHandInPane, basin_hand_in_pane, BASIN, HAND_IN_PANE, AdwBin)
GtkWidget *basin_hand_in_pane_new(BasinDirector *director);

#define BASIN_TYPE_GALLERY (basin_gallery_get_type())
G_DECLARE_FINAL_TYPE(BasinGallery, basin_gallery, BASIN, GALLERY, AdwBin)
/* Puts a file at the head of the recent ones. */
void basin_gallery_remember(GFile *file);
/* The page that shows a model off best. */
const char *basin_gallery_choose_page(const BasinDocument *document);

/* Whether the bar is in sight while there is a lesson or a hand-in. */
void basin_window_show_lesson_bar(BasinWindow *self, gboolean shown);
/* Appends the window's state to the lesson, as a step. */
void basin_window_add_scene(BasinWindow *self);
void basin_window_save_lesson(BasinWindow *self);

/* The width of a page's text at 300 dots per inch. */
enum {
  BASIN_EXHIBIT_WIDTH = 2016,
  BASIN_EXHIBIT_HEIGHT = 1120,
};
/* Adds the first view in sight within a widget to the hand-in. */
void basin_window_add_figure(BasinWindow *self, GtkWidget *widget);
void basin_window_export_hand_in(BasinWindow *self);
/* The page's view at every state, as numbered pictures in a new folder. */
void basin_window_export_frames(BasinWindow *self);
