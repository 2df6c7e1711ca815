/* Times each view as the window draws it, from the trace to pixels on cairo's image backend.
 *
 *     bench-figures [MODEL [WEIGHTS]] */
#include <math.h>
#include <time.h>

#include "figures/dynamics/basin-map-figure.h"
#include "figures/dynamics/basin-space-figures.h"
#include "figures/dynamics/basin-twin-figure.h"
#include "figures/dynamics/basin-unfolded-figure.h"
#include "figures/dynamics/basin-weights-figure.h"
#include "formats/basin-bundled.h"
#include "formats/basin-project.h"
#include "support/basin-test-bundled.h"

enum {
  REPEATS = 9
};

typedef enum {
  NETWORK,
  TWIN,
  UNFOLDED,
  WEIGHTS,
  HINTON,
  PATHS,
  SIMILARITY,
  DENDROGRAM,
  BASINS,
  N_VIEWS
} View;

static const char *const names[] = {"network", "twin",       "unfolded",   "weights", "hinton",
                                    "paths",   "similarity", "dendrogram", "basins"};

typedef struct {
  BasinNetworkView network;
  BasinWeightsView weights;
  BasinSpaceView space;
  const BasinMap *map;
} Subject;

static BasinFigure *make_figure(const Subject *subject, View view) {
  BasinWeightsView hinton = subject->weights;
  switch (view) {
  case NETWORK:
    return basin_network_figure_new(&subject->network);
  case TWIN:
    return basin_twin_figure_new(&subject->network, subject->weights.intact);
  case UNFOLDED:
    return basin_unfolded_figure_new(subject->network.trace, 0, subject->network.state, FALSE,
                                     TRUE);
  case WEIGHTS:
    return basin_weights_figure_new(&subject->weights);
  case HINTON:
    hinton.projection = 0;
    hinton.hinton = TRUE;
    return basin_weights_figure_new(&hinton);
  case PATHS:
    return basin_trajectory_figure_new(&subject->space);
  case SIMILARITY:
    return basin_similarity_figure_new(&subject->space);
  case DENDROGRAM:
    return basin_dendrogram_figure_new(&subject->space);
  default:
    return basin_map_figure_new(subject->map, NULL, 0);
  }
}

/* The least processor time, in milliseconds. */
static double time_view(const Subject *subject, View view, int width, int height) {
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
  cairo_t *cr = cairo_create(surface);
  double best = INFINITY;
  for (guint i = 0; i < REPEATS; i++) {
    clock_t began = clock();
    g_autoptr(BasinFigure) figure = make_figure(subject, view);
    basin_figure_draw(figure, &(BasinLook){.text_scale = 1}, width, height, cr);
    best = fmin(best, 1e3 * (double)(clock() - began) / CLOCKS_PER_SEC);
  }
  cairo_destroy(cr);
  cairo_surface_destroy(surface);
  return best;
}

static BasinMap *time_map(const BasinPlane *plane, const BasinNetwork *network, guint size) {
  gint64 began = g_get_monotonic_time();
  clock_t used = clock();
  BasinMap *map = basin_map_new(plane, network, size, 0, NULL, NULL);
  g_printerr("A %u x %u basin map: %.0f ms, %.0f ms of processor time\n", size, size,
             (double)(g_get_monotonic_time() - began) / 1e3,
             1e3 * (double)(clock() - used) / CLOCKS_PER_SEC);
  return map;
}

static void time_views(const BasinModel *model, const BasinPatternSet *patterns,
                       const BasinWeights *weights) {
  g_autoptr(BasinDamage) damage = basin_damage_new();
  g_ptr_array_add(damage->lesions, basin_lesion_new(BASIN_LESION_SEVER, 0.1, 1));
  BasinNetwork intact = {model, weights}, damaged = {model, weights, damage};
  g_autoptr(BasinTrace) before =
      basin_run_pattern(&intact, basin_pattern_set_get(patterns, 0), NULL);
  g_autoptr(BasinTrace) after =
      basin_run_pattern(&damaged, basin_pattern_set_get(patterns, 0), NULL);
  g_autoptr(BasinWeights) severed = basin_damage_apply(damage, model, weights);
  g_autoptr(BasinSpace) space =
      basin_space_new(&intact, patterns, NULL, basin_space_choose_pool(model), TRUE, 0, NULL, NULL);
  g_autoptr(BasinSpace) variant = basin_space_new_variant(space, &damaged, 0, NULL, NULL);
  g_autoptr(BasinAttractors) attractors = basin_attractors_new(&intact, patterns, 0, NULL, NULL);
  BasinPlane plane = {attractors};
  basin_plane_choose_items(&plane);
  g_autoptr(BasinMap) coarse = time_map(&plane, &damaged, BASIN_MAP_COARSE);
  g_autoptr(BasinMap) fine = time_map(&plane, &damaged, BASIN_MAP_FINE);

  Subject subject = {
      {after, 0, after->ticks, .stored = patterns, .damage = damage, .intact = before},
      {model, severed, weights, -1},
      {variant, after->ticks, basin_space_choose_tag(patterns), 0, "Damaged"},
      fine,
  };
  g_print("view,ms_at_760x520,ms_at_1400x880\n");
  for (View view = 0; view < (fine ? N_VIEWS : BASINS); view++)
    g_print("%s,%.1f,%.1f\n", names[view], time_view(&subject, view, 760, 520),
            time_view(&subject, view, 1400, 880));
}

int main(int argc, char **argv) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GFile) file =
      argc > 1 ? g_file_new_for_commandline_arg(argv[1]) : basin_bundled_dup_file("semantic");
  g_autoptr(BasinProject) project = basin_test_open_project(file);
  g_autoptr(BasinWeights) weights = NULL;
  if (argc > 2) {
    g_autoptr(GFile) weights_file = g_file_new_for_commandline_arg(argv[2]);
    weights = basin_weights_load(weights_file, project->model, NULL, &error);
  } else {
    weights = project->weights ? basin_weights_ref(project->weights)
                               : basin_weights_new_random(project->model, 1);
  }
  if (error) {
    g_printerr("%s\n", error->message);
    return 1;
  }
  time_views(project->model, project->patterns, weights);
  return 0;
}
