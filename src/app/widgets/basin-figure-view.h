/* The one widget that shows any figure: in the current look, with tooltips, an accessible
 * description, and a menu for exporting it. Set its "title", which is its accessible label and
 * names its files.
 *
 * Signals: "pointed" (BasinPointer; return TRUE to keep a scroll from going further), and "moved"
 * (right and down, each -1, 0 or 1) for Alt with an arrow key. "pointed" comes from the keyboard
 * too: see basin-key-pointer.h. */
#pragma once

#include <gtk/gtk.h>

#include "app/session/basin-session.h"
#include "app/session/basin-worker.h"

#define BASIN_TYPE_FIGURE_VIEW (basin_figure_view_get_type())
G_DECLARE_FINAL_TYPE(BasinFigureView, basin_figure_view, BASIN, FIGURE_VIEW, GtkWidget)

/* Takes the caller's reference. NULL shows nothing. */
void basin_figure_view_take_figure(BasinFigureView *self, BasinFigure *figure);
/* Has a worker make the figure from `input`, which it takes. An error is shown in its place. */
typedef BasinFigure *(*BasinFigureMaker)(gpointer input, BasinWork *work, GError **error);
void basin_figure_view_make(BasinFigureView *self, BasinFigureMaker make, gpointer input,
                            GDestroyNotify free_input);
/* Shows nothing, and drops any figure that is being made. */
void basin_figure_view_clear(BasinFigureView *self);
/* The figure on screen, whose layout is known; or NULL. */
BasinFigure *basin_figure_view_get_figure(BasinFigureView *self);

const char *basin_figure_view_get_title(BasinFigureView *self);

/* Emits "pointed", with the pick filled in, and says whether it was handled. */
gboolean basin_figure_view_point(BasinFigureView *self, BasinPointer pointer);
/* Whether the keyboard's pointer is out, and so needs the plain keys. */
gboolean basin_figure_view_is_pointing(BasinFigureView *self);
/* Draws it again, and soon tells a screen reader what it shows. */
void basin_figure_view_announce(BasinFigureView *self);

/* Drawing changes a figure's layout, so another thread may use it only between these two calls.
 * Lending gives NULL if there is no figure, or it is already out. */
BasinFigure *basin_figure_view_lend(BasinFigureView *self);
void basin_figure_view_take_back(BasinFigureView *self);

/* The first view in sight that shows something, within a widget; or NULL. */
BasinFigureView *basin_figure_view_find(GtkWidget *widget);
/* Gives the focus to the first view in sight within a widget, or else to its first control. */
void basin_figure_view_focus_within(GtkWidget *widget);
