/* The paths of the arrows between cards. */
#include <math.h>

#include "figures/basin-network-layout.h"

/* In ems. */
#define PAIR_OFFSET 0.42 /* of each of two opposite arrows from their common path */
#define CLEARANCE 0.52
#define END_GAP 0.2

/* Past these, a search for neat paths would take longer than a frame, and find none. */
#define MOST_POOLS_AVOIDED 24
#define MOST_ARROWS_AVOIDED 64

/* Where the line from `a` to `b` is inside the rectangle, as shares of its length. */
static gboolean cut(BasinPoint a, BasinPoint b, BasinRect rect, double *enter, double *leave) {
  const double starts[] = {a.x - rect.x, a.y - rect.y}, steps[] = {b.x - a.x, b.y - a.y};
  const double sizes[] = {rect.width, rect.height};
  *enter = 0;
  *leave = 1;
  for (int axis = 0; axis < 2; axis++) {
    if (fabs(steps[axis]) < 1e-9) {
      if (starts[axis] <= 0 || starts[axis] >= sizes[axis])
        return FALSE;
      continue;
    }
    double near = -starts[axis] / steps[axis], far = (sizes[axis] - starts[axis]) / steps[axis];
    *enter = MAX(*enter, MIN(near, far));
    *leave = MIN(*leave, MAX(near, far));
  }
  return *enter < *leave;
}

static BasinPoint along(BasinPoint a, BasinPoint b, double share) {
  return (BasinPoint){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

typedef struct {
  const BasinNetworkLayout *layout;
  guint n_pools;
  guint from, to;
  const BasinModel *model;
} Journey;

static gboolean is_clear(const Journey *journey, BasinPoint a, BasinPoint b) {
  double margin = -(CLEARANCE - 0.04) * journey->layout->em, enter, leave;
  for (guint p = 0; p < journey->n_pools; p++) {
    const BasinCard *card = &journey->layout->cards[p];
    gboolean own = (p == journey->from && basin_rect_contains(card->frame, a.x, a.y)) ||
                   (p == journey->to && basin_rect_contains(card->frame, b.x, b.y));
    if (!own && cut(a, b, basin_rect_inset(card->frame, margin, margin), &enter, &leave))
      return FALSE;
    if (card->loop.width > 0 &&
        cut(a, b, basin_rect_inset(card->loop, margin, margin), &enter, &leave))
      return FALSE;
  }
  return TRUE;
}

/* Whether an arrow between other pools begins or ends beside the line. */
static gboolean is_crowded(const Journey *journey, const BasinRoute *line) {
  const BasinModel *model = journey->model;
  for (guint j = 0; model->n_projections <= MOST_ARROWS_AVOIDED && j < model->n_projections; j++) {
    guint from = model->projections[j].from, to = model->projections[j].to;
    const BasinRoute *other = &journey->layout->routes[j];
    if (other->n_points == 0 || (MIN(from, to) == journey->from && MAX(from, to) == journey->to))
      continue;
    BasinPoint tip = other->points[other->n_points - 1];
    if (fmin(basin_route_get_distance(line, tip.x, tip.y),
             basin_route_get_distance(line, other->points[0].x, other->points[0].y)) <
        1.1 * journey->layout->em)
      return TRUE;
  }
  return FALSE;
}

/* Ends for a straight path along one axis: the middle of what two stretches share, or else points
 * `reach` of the way from their centres to their facing ends. */
static void aim(double a, double a_size, double b, double b_size, const double reach[2], double em,
                double *from, double *to) {
  double low = MAX(a, b), high = MIN(a + a_size, b + b_size);
  if (high - low >= 2.4 * em) {
    *from = *to = round((low + high) / 2);
    return;
  }
  double side = b + b_size / 2 > a + a_size / 2 ? 1 : -1;
  *from = a + a_size / 2 + side * reach[0] * MAX(a_size / 2 - 0.6 * em, 0);
  *to = b + b_size / 2 - side * reach[1] * MAX(b_size / 2 - 0.6 * em, 0);
}

static gboolean find_straight_path(const Journey *journey, BasinRoute *route) {
  /* How far each end lies from the middle of its side towards the other card, best first. */
  static const double reaches[][2] = {{0.35, 0.6}, {0.6, 0.8}, {0.35, 1}, {1, 0.35},
                                      {0, 1},      {1, 0},     {1, 1}};
  static const double at_edges[] = {1, 1};
  BasinRect a = journey->layout->cards[journey->from].frame;
  BasinRect b = journey->layout->cards[journey->to].frame;
  double em = journey->layout->em;
  BasinRoute line = {.n_points = 2};
  BasinPoint *ends = line.points;
  gboolean found = FALSE;
  gboolean stacked = MAX(a.y - b.y - b.height, b.y - a.y - a.height) >
                     0.5 * MIN(MAX(a.x - b.x - b.width, b.x - a.x - a.width), 4 * em);
  for (guint i = 0; i < 2 * G_N_ELEMENTS(reaches); i++) {
    const double *reach = reaches[i % G_N_ELEMENTS(reaches)];
    gboolean by_top = stacked == (i < G_N_ELEMENTS(reaches));
    aim(a.x, a.width, b.x, b.width, by_top ? reach : at_edges, em, &ends[0].x, &ends[1].x);
    aim(a.y, a.height, b.y, b.height, by_top ? at_edges : reach, em, &ends[0].y, &ends[1].y);
    gboolean clear = is_clear(journey, ends[0], ends[1]),
             roomy = clear && !is_crowded(journey, &line);
    if (i == 0 || roomy || (clear && !found))
      *route = line;
    found |= clear;
    if (roomy || journey->n_pools > MOST_POOLS_AVOIDED)
      return TRUE;
  }
  return found;
}

typedef struct {
  BasinPoint at;
  double distance;
  guint previous;
  gboolean done;
} Stop;

static void add_stop(GArray *stops, BasinPoint at) {
  g_array_append_vals(stops, &(Stop){at, INFINITY}, 1);
}

static void add_corners(GArray *stops, BasinRect rect, double margin) {
  rect = basin_rect_inset(rect, -margin, -margin);
  for (guint corner = 0; corner < 4; corner++)
    add_stop(stops, (BasinPoint){rect.x + (corner & 1 ? rect.width : 0),
                                 rect.y + (corner & 2 ? rect.height : 0)});
}

/* Dijkstra's shortest path by the corners of the other cards. Keeps the route if there is none. */
static void find_detour(const Journey *journey, BasinRoute *route) {
  enum {
    START,
    GOAL
  };
  const BasinCard *cards = journey->layout->cards;
  g_autoptr(GArray) array = g_array_new(FALSE, FALSE, sizeof(Stop));
  add_stop(array, basin_rect_get_centre(cards[journey->from].frame));
  add_stop(array, basin_rect_get_centre(cards[journey->to].frame));
  for (guint p = 0; p < journey->n_pools; p++) {
    if (p != journey->from && p != journey->to)
      add_corners(array, cards[p].frame, CLEARANCE * journey->layout->em);
    if (cards[p].loop.width > 0)
      add_corners(array, cards[p].loop, CLEARANCE * journey->layout->em);
  }
  Stop *stops = (Stop *)array->data;
  stops[START].distance = 0;
  for (guint here = START; here != GOAL;) {
    guint next = GOAL;
    stops[here].done = TRUE;
    for (guint i = 0; i < array->len; i++) {
      if (stops[i].done)
        continue;
      BasinPoint a = stops[here].at, b = stops[i].at;
      double distance = stops[here].distance + hypot(b.x - a.x, b.y - a.y) + journey->layout->em;
      if (distance < stops[i].distance && is_clear(journey, a, b))
        stops[i] = (Stop){b, distance, here};
      if (stops[i].distance < stops[next].distance)
        next = i;
    }
    here = next;
  }

  guint count = 1;
  for (guint i = GOAL; i != START; i = stops[i].previous)
    count++;
  if (isinf(stops[GOAL].distance) || count > BASIN_MOST_ROUTE_POINTS)
    return;
  route->n_points = count;
  for (guint i = GOAL; count-- > 0; i = stops[i].previous)
    route->points[count] = stops[i].at;
}

static void reverse(BasinRoute *route) {
  BasinRoute before = *route;
  for (guint i = 0; i < route->n_points; i++)
    route->points[i] = before.points[route->n_points - 1 - i];
}

static void shift_right(BasinRoute *route, double distance) {
  BasinRoute before = *route;
  for (guint i = 0; i < route->n_points; i++) {
    BasinPoint a = before.points[i > 0 ? i - 1 : 0];
    BasinPoint b = before.points[MIN(i + 1, route->n_points - 1)];
    double angle = atan2(b.y - a.y, b.x - a.x);
    route->points[i].x -= distance * sin(angle);
    route->points[i].y += distance * cos(angle);
  }
}

/* Moves `end` from inside the card to just outside it, towards `next`. */
static void trim(BasinPoint *end, BasinPoint next, BasinRect frame, double em) {
  double enter, leave;
  if (cut(*end, next, basin_rect_inset(frame, -END_GAP * em, -END_GAP * em), &enter, &leave))
    *end = along(*end, next, leave);
}

static BasinRoute make_loop(const BasinCard *card, double em) {
  BasinRect r = basin_rect_inset(card->loop, END_GAP * em, END_GAP * em);
  double right = r.x + r.width, bottom = r.y + r.height;
  if (card->loop.y < card->frame.y)
    return (BasinRoute){{{r.x, bottom}, {r.x, r.y}, {right, r.y}, {right, bottom}}, 4};
  return (BasinRoute){{{right, r.y}, {r.x, r.y}, {r.x, bottom}, {right, bottom}}, 4};
}

static BasinRoute find_route(const BasinNetworkLayout *layout, const BasinModel *model, guint from,
                             guint to) {
  if (from == to)
    return make_loop(&layout->cards[from], layout->em);
  /* Opposite arrows share one path, and each keeps to its right of it. */
  BasinRoute route = {0};
  Journey journey = {layout, model->n_pools, MIN(from, to), MAX(from, to), model};
  if (!find_straight_path(&journey, &route))
    find_detour(&journey, &route);
  return route;
}

static BasinRoute finish_route(BasinRoute route, const BasinNetworkLayout *layout, guint from,
                               guint to, gboolean paired) {
  if (from == to)
    return route;
  if (from > to)
    reverse(&route);
  if (paired)
    shift_right(&route, PAIR_OFFSET * layout->em);
  BasinPoint *points = route.points;
  trim(&points[0], points[1], layout->cards[from].frame, layout->em);
  trim(&points[route.n_points - 1], points[route.n_points - 2], layout->cards[to].frame,
       layout->em);
  return route;
}

static void route_all(BasinNetworkLayout *layout, const BasinModel *model) {
  for (guint j = 0; j < model->n_projections; j++) {
    guint from = model->projections[j].from, to = model->projections[j].to;
    int opposite = basin_model_find_projection(model, to, from);
    if (opposite >= 0 && (guint)opposite < j)
      continue;
    BasinRoute route = find_route(layout, model, from, to);
    layout->routes[j] = finish_route(route, layout, from, to, opposite >= 0);
    if (opposite >= 0)
      layout->routes[opposite] = finish_route(route, layout, to, from, TRUE);
  }
}

/* In the second round, each path knows where all the others lie. */
void basin_network_layout_route(BasinNetworkLayout *layout, const BasinModel *model) {
  route_all(layout, model);
  route_all(layout, model);
}

double basin_route_get_distance(const BasinRoute *route, double x, double y) {
  double nearest = INFINITY;
  for (guint i = 1; i < route->n_points; i++) {
    BasinPoint a = route->points[i - 1], b = route->points[i];
    double dx = b.x - a.x, dy = b.y - a.y;
    double share = ((x - a.x) * dx + (y - a.y) * dy) / MAX(dx * dx + dy * dy, 1e-9);
    BasinPoint foot = along(a, b, CLAMP(share, 0, 1));
    nearest = fmin(nearest, hypot(foot.x - x, foot.y - y));
  }
  return nearest;
}
