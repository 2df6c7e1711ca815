/* What a figure draws on: text and simple shapes, sized to the look and the room. */
#pragma once

#include <pango/pango.h>

#include "figures/basin-color.h"

typedef struct {
  double x, y, width, height;
} BasinRect;

typedef struct {
  double x, y;
} BasinPoint;

gboolean basin_rect_contains(BasinRect rect, double x, double y);
gboolean basin_rect_overlaps(BasinRect a, BasinRect b);
/* Negative amounts grow it. */
BasinRect basin_rect_inset(BasinRect rect, double across, double down);
BasinPoint basin_rect_get_centre(BasinRect rect);
/* These cut a strip off `rect` and return it. */
BasinRect basin_rect_cut_top(BasinRect *rect, double height);
BasinRect basin_rect_cut_bottom(BasinRect *rect, double height);
BasinRect basin_rect_cut_left(BasinRect *rect, double width);
BasinRect basin_rect_cut_right(BasinRect *rect, double width);

struct BasinCanvas {
  cairo_t *cr;
  BasinLook look;
  const BasinPalette *palette;
  BasinRect bounds;
  double em;   /* the size of ordinary text; measure gaps and marks in it */
  double line; /* the width of a thin line */
  PangoLayout *layout;
};

#define BASIN_SMALLEST_EM 14 /* pixels */

void basin_canvas_init(BasinCanvas *canvas, cairo_t *cr, const BasinLook *look, double width,
                       double height);
/* The bounds, less the margin that figures keep. */
BasinRect basin_canvas_get_room(const BasinCanvas *canvas);
void basin_canvas_clear(BasinCanvas *canvas);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BasinCanvas, basin_canvas_clear)

/* Zero is the default of every member. */
typedef struct {
  double size; /* in ems; 0 is 1 */
  gboolean bold;
  BasinColor color; /* transparent: the palette's text */
  double across;    /* the share of the text that lies left of its position: 0.5 centres it */
  double down;      /* the share that lies above */
  double width;     /* longer text is cut short with an ellipsis; 0 is no limit */
  guint lines;      /* above 1, it first wraps onto this many lines */
  gboolean upright; /* turned to read from bottom to top; the shares turn with it */
  gboolean halo;    /* on a patch of background, for text over a picture */
} BasinText;

#define BASIN_SMALL 0.93 /* the size of secondary text */

/* Text is never markup. Returns the space that it takes. */
BasinRect basin_canvas_text(const BasinCanvas *canvas, const char *text, double x, double y,
                            const BasinText *style);
BasinRect basin_canvas_measure(const BasinCanvas *canvas, const char *text, double x, double y,
                               const BasinText *style);
/* Room for any of some short texts in small print, but no more than `most`. */
double basin_canvas_fit_labels(const BasinCanvas *canvas, const char *const *labels, guint count,
                               double most);
/* Cuts a line of text, or several if the style wraps it, off the top of `room`. */
void basin_canvas_paragraph(const BasinCanvas *canvas, const char *text, BasinText style,
                            BasinRect *room);
/* The same off the bottom, in small print. */
void basin_canvas_footnote(const BasinCanvas *canvas, const char *text, guint lines,
                           BasinRect *room);
/* A centred explanation in place of a picture that cannot be drawn yet. */
void basin_canvas_notice(const BasinCanvas *canvas, const char *text, BasinRect rect);

void basin_canvas_set_color(const BasinCanvas *canvas, BasinColor color);
BasinColor basin_canvas_ink(const BasinCanvas *canvas, BasinInk ink);
void basin_canvas_fill(const BasinCanvas *canvas, BasinRect rect, double radius, BasinColor color);
void basin_canvas_outline(const BasinCanvas *canvas, BasinRect rect, double radius, double width,
                          BasinColor color);
void basin_canvas_line(const BasinCanvas *canvas, BasinPoint from, BasinPoint to, double width,
                       BasinColor color);
/* Its tip is at `tip`, and it points away from `from`. */
void basin_canvas_arrowhead(const BasinCanvas *canvas, BasinPoint from, BasinPoint tip, double size,
                            BasinColor color);

typedef enum {
  BASIN_MARKER_NONE,
  BASIN_MARKER_CIRCLE,
  BASIN_MARKER_SQUARE,
  BASIN_MARKER_TRIANGLE,
  BASIN_MARKER_DIAMOND,
  BASIN_MARKER_CROSS,
  BASIN_MARKER_RING,
  BASIN_MARKER_STAR,
  BASIN_MARKER_OPEN = 1 << 4, /* added to any of those: larger, and in outline */
} BasinMarker;

typedef enum {
  BASIN_LINE_SOLID,
  BASIN_LINE_DASHED,
  BASIN_LINE_DOTTED,
  BASIN_LINE_DASH_DOT,
  BASIN_LINE_NONE,
} BasinLine;

/* The shape that goes with a category's ink, for those who cannot tell the colours apart. */
BasinMarker basin_ink_get_marker(BasinInk ink);
void basin_canvas_marker(const BasinCanvas *canvas, BasinMarker marker, BasinPoint at,
                         double radius, BasinColor color);
/* Strokes the current path. */
void basin_canvas_stroke(const BasinCanvas *canvas, BasinLine line, double width, BasinColor color);

/* A number for people: in their locale, to three digits, with a true minus sign. */
typedef struct {
  char text[32];
} BasinNumber;

BasinNumber basin_number_format(double value);
BasinNumber basin_number_format_fixed(double value, int decimals);
