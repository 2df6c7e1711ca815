/* A student's answers and figures as one PDF. */
#pragma once

#include <cairo.h>
#include <glib.h>

typedef struct {
  const char *heading;
  const char *prompt; /* a question; may be NULL, like the rest */
  GBytes *picture;    /* PNG */
  const char *text;
  const char *note; /* small print: the scene, with its seeds */
  /* A recording of the picture as lines and shapes, of its size in pixels; it is used instead. */
  cairo_surface_t *drawing;
} BasinHandInPart;

/* On A4 paper. All text is plain, never markup. */
GBytes *basin_hand_in_render(const char *title, const char *byline, const BasinHandInPart *parts,
                             guint n_parts, GError **error);
