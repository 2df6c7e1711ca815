/* A picture of some results. One widget shows any figure, and one function exports any.
 *
 * A figure holds references to what it shows, and computes nothing but its layout. */
#pragma once

#include <cairo.h>

#include "analysis/basin-table.h"

typedef struct {
  gboolean dark;
  gboolean high_contrast;
  double text_scale; /* 1 as usual; larger for a lecture hall */
  gboolean exported; /* leaves out the glow around what is being edited */
} BasinLook;

typedef enum {
  BASIN_PICK_NOTHING,
  BASIN_PICK_UNIT,       /* index: pool; second: unit; third: 1 as input, 2 as target; state */
  BASIN_PICK_POOL,       /* index: pool */
  BASIN_PICK_PROJECTION, /* index: projection */
  BASIN_PICK_LINK,       /* index: projection; second: sender; third: receiver */
  BASIN_PICK_STATE,      /* state */
  BASIN_PICK_PATTERN,    /* index: pattern */
  BASIN_PICK_POINT,      /* x and y in the plot's own units; the figure's header tells the rest */
} BasinPickKind;

/* What lies under the pointer. */
typedef struct {
  BasinPickKind kind;
  guint index, second, third;
  guint state;
  double x, y;
  char *text; /* plain text for a tooltip, or NULL */
} BasinPick;

void basin_pick_clear(BasinPick *pick);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BasinPick, basin_pick_clear)

typedef struct BasinCanvas BasinCanvas;
typedef struct BasinFigure BasinFigure;

typedef struct {
  void (*draw)(BasinFigure *figure, const BasinCanvas *canvas);
  /* In the layout last drawn. May be NULL. */
  BasinPick (*pick)(const BasinFigure *figure, double x, double y);
  BasinTable *(*tabulate)(const BasinFigure *figure);
  /* A translated sentence or two, for a screen reader or a caption. */
  char *(*describe)(const BasinFigure *figure);
  /* Releases what the figure holds, not the figure itself. */
  void (*clear)(BasinFigure *figure);
} BasinFigureClass;

/* The first member of each figure's own struct. */
struct BasinFigure {
  const BasinFigureClass *class;
};

/* `size` bytes, zeroed but for the class. */
gpointer basin_figure_new(const BasinFigureClass *class, gsize size);
BasinFigure *basin_figure_ref(BasinFigure *figure);
void basin_figure_unref(BasinFigure *figure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinFigure, basin_figure_unref)

/* A sentence in place of a picture that cannot be drawn. */
BasinFigure *basin_notice_figure_new(const char *text);

/* Paints the background too. */
void basin_figure_draw(BasinFigure *figure, const BasinLook *look, double width, double height,
                       cairo_t *cr);
BasinPick basin_figure_pick(const BasinFigure *figure, double x, double y);
BasinTable *basin_figure_tabulate(const BasinFigure *figure);
char *basin_figure_describe(const BasinFigure *figure);

typedef enum {
  BASIN_PICTURE_PNG,
  BASIN_PICTURE_SVG,
  BASIN_PICTURE_PDF,
} BasinPicture;

/* By a file name's ending, in any letter case. */
gboolean basin_picture_from_name(const char *file_name, BasinPicture *picture, GError **error);
/* The same figure gives the same bytes. */
GBytes *basin_figure_render(BasinFigure *figure, const BasinLook *look, double width, double height,
                            BasinPicture picture, GError **error);
