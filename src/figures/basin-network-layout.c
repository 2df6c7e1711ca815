#include "figures/basin-network-layout.h"

#include <glib/gi18n.h>
#include <math.h>

/* In ems. */
#define PADDING 0.6
#define TITLE 1.55
#define CAPTION 1.35
#define SCALE 1.5
#define LOOP 1.9
#define LAYER_GAP 2.7
#define CARD_GAP 1.1
#define SIDE_GAP 0.7
#define NOTES 7.5
#define LARGEST_CELL 11.0

#define SMALL_POOL 16 /* units */

typedef enum {
  DETAIL_UNITS,
  DETAIL_EXTERNAL, /* also input and targets */
  DETAIL_NOTES,
} Detail;

/* Layers are rows from the bottom up, or columns from left to right. "Length" runs along a layer
 * and "thickness" across it. */
typedef struct {
  gboolean in_columns;
  gboolean full_rows; /* only grids whose last row is full, where a pool has any */
  gboolean beside;    /* input and targets, in a room that is too low to have them beneath */
  Detail detail;
  double cell;
} Plan;

typedef struct {
  guint layer;
  double title_width, notes_width;
  double magnification; /* of its cells, so that a small pool beside a huge one stays visible */
  gboolean looped;
  double pull;       /* towards a place in its layer */
  GArray *shapes[2]; /* [full_rows]: numbers of columns, ascending */
  guint columns;     /* as last fitted */
} Pool;

typedef struct {
  const BasinModel *model;
  BasinRect room;
  double em;
  BasinLayoutOptions options;
  Pool *pools;
  gboolean *linked; /* [pool][pool], either way */
  guint *order;     /* pools by layer, and along it */
  guint *starts;    /* [layer + 1] in `order` */
  guint n_layers;
  double *thicknesses;  /* [layer], as last fitted */
  double caption_width; /* of "input" and "target" */
} Planner;

static gboolean takes_input(const BasinPool *pool) {
  return pool->role == BASIN_ROLE_INPUT || pool->role == BASIN_ROLE_INOUT;
}

/* Renumbers the layers so that none is empty, and counts them. */
static guint close_gaps(guint *layers, guint n_pools) {
  for (guint layer = 0;; layer++) {
    guint next = G_MAXUINT;
    for (guint p = 0; p < n_pools; p++)
      next = layers[p] >= layer ? MIN(next, layers[p]) : next;
    if (next == G_MAXUINT)
      return MAX(layer, 1);
    for (guint p = 0; p < n_pools; p++)
      layers[p] = layers[p] == next ? layer : layers[p];
  }
}

guint basin_model_assign_layers(const BasinModel *model, guint *layers) {
  const guint unplaced = G_MAXUINT;
  for (guint p = 0; p < model->n_pools; p++)
    layers[p] = takes_input(&model->pools[p]) ? 0 : unplaced;
  guint n_layers = 1;
  for (guint seed = 0; seed <= model->n_pools; seed++) {
    for (guint layer = 0; layer < n_layers; layer++) {
      for (guint j = 0; j < model->n_projections; j++) {
        const BasinProjection *projection = &model->projections[j];
        if (layers[projection->from] == layer && layers[projection->to] == unplaced) {
          layers[projection->to] = layer + 1;
          n_layers = MAX(n_layers, layer + 2);
        }
      }
    }
    /* A pool that no input reaches starts a chain of its own, about where it will end up. */
    if (seed < model->n_pools && layers[seed] == unplaced) {
      layers[seed] = model->pools[seed].role == BASIN_ROLE_HIDDEN ? 1 : MAX(n_layers, 2);
      n_layers = MAX(n_layers, layers[seed] + 1);
    }
  }
  for (guint p = 0; p < model->n_pools; p++)
    if (model->pools[p].layer > 0)
      layers[p] = model->pools[p].layer - 1;
  return close_gaps(layers, model->n_pools);
}

static gboolean are_linked(const Planner *planner, guint a, guint b) {
  return planner->linked[a * planner->model->n_pools + b];
}

/* The mean position of the pools that it is linked to in the layer before. Pools that were placed
 * by hand keep the model's order. */
static double get_pull(const Planner *planner, guint pool) {
  if (planner->model->pools[pool].layer > 0)
    return 0;
  guint layer = planner->pools[pool].layer, count = 0;
  double sum = 0;
  for (guint i = layer > 0 ? planner->starts[layer - 1] : 0; i < planner->starts[layer]; i++) {
    if (are_linked(planner, pool, planner->order[i])) {
      sum += i;
      count++;
    }
  }
  return count > 0 ? sum / count : 0;
}

/* Puts each `fold` layers into one. */
static void order_pools(Planner *planner, const guint *layers, guint n_layers, guint fold) {
  g_assert(fold > 0);
  planner->n_layers = (n_layers + fold - 1) / fold;
  for (guint p = 0; p < planner->model->n_pools; p++)
    planner->pools[p].layer = layers[p] / fold;
  guint placed = 0;
  for (guint layer = 0; layer < planner->n_layers; layer++) {
    planner->starts[layer] = placed;
    for (guint p = 0; p < planner->model->n_pools; p++) {
      if (planner->pools[p].layer != layer)
        continue;
      guint i = placed++;
      double pull = planner->pools[p].pull = get_pull(planner, p);
      for (; i > planner->starts[layer] && planner->pools[planner->order[i - 1]].pull > pull; i--)
        planner->order[i] = planner->order[i - 1];
      planner->order[i] = p;
    }
  }
  planner->starts[planner->n_layers] = placed;
}

static GArray *list_shapes(const BasinPool *pool, gboolean full_rows) {
  GArray *shapes = g_array_new(FALSE, FALSE, sizeof(guint));
  if (pool->columns > 0)
    return g_array_append_vals(shapes, &(guint){MIN(pool->columns, pool->units)}, 1);
  guint widest = MIN((guint)ceil(sqrt(9.0 * pool->units)), pool->units), last_rows = 0;
  for (guint columns = (guint)sqrt((pool->units - 1) / 3.0) + 1; columns <= widest; columns++) {
    guint rows = basin_grid_count_rows(&(BasinGrid){.columns = columns, .count = pool->units});
    if (rows != last_rows && (!full_rows || rows * columns == pool->units))
      g_array_append_val(shapes, columns);
    last_rows = rows;
  }
  return shapes;
}

static double snap(double cell) {
  return cell >= 3 ? floor(cell) : cell;
}

/* The grids fit `needed`, the card's own width, so that widening a card never makes it higher. */
static void arrange_external(const Planner *planner, const BasinPool *pool, double needed,
                             BasinCard *card, double *y) {
  const double em = planner->em, caption = planner->caption_width + 0.5 * em;
  BasinGrid small = card->units;
  double rows = basin_grid_count_rows(&small), width = card->title.width;
  gboolean both = pool->role == BASIN_ROLE_INOUT;
  double slot = both ? (needed - 0.5 * em) / 2 : needed - caption;
  double cell = card->units.rect.width / small.columns * (both ? 0.5 : 0.42);
  cell = snap(MIN(MIN(cell, slot / small.columns), 1.6 * em));
  small.rect = (BasinRect){0, 0, cell * small.columns, cell * rows};

  if (both) {
    double side = MAX(small.rect.width, planner->caption_width);
    double span = 2 * side + 0.5 * em;
    double left = round(card->title.x + (width - MIN(span, width)) / 2);
    double second = round(left + MIN(span, width) - side);
    card->input_caption = (BasinRect){left, *y, second - left, round(CAPTION * em)};
    card->target_caption = (BasinRect){second, *y, side + 0.5 * em, round(CAPTION * em)};
    *y += round(CAPTION * em);
    card->input = card->target = small;
    card->input.rect.x = left;
    card->target.rect.x = second;
    card->input.rect.y = card->target.rect.y = *y;
    *y += ceil(small.rect.height);
    return;
  }
  double height = ceil(MAX(small.rect.height, 1.1 * em));
  *y += round(0.4 * em);
  double left = MIN(card->units.rect.x, card->title.x + (width - caption - small.rect.width) / 2);
  small.rect.x = round(left + caption);
  small.rect.y = round(*y + (height - small.rect.height) / 2);
  *(takes_input(pool) ? &card->input : &card->target) = small;
  *(takes_input(pool) ? &card->input_caption : &card->target_caption) =
      (BasinRect){left, *y, caption, height};
  *y += height;
}

static double get_side_cell(const BasinPool *pool, double cell, double em) {
  return snap(MIN(cell * (pool->role == BASIN_ROLE_INOUT ? 0.36 : 0.5), 1.6 * em));
}

/* Input above targets, to the right of the units. Returns where they end. */
static double arrange_beside(const BasinPool *pool, double em, double width, BasinCard *card) {
  BasinGrid small = card->units;
  double cell = get_side_cell(pool, small.rect.width / small.columns, em);
  double x = round(small.rect.x + small.rect.width + SIDE_GAP * em),
         y = small.rect.y - round(0.3 * em);
  for (int is_input = TRUE; is_input >= FALSE; is_input--) {
    if (pool->role == (is_input ? BASIN_ROLE_OUTPUT : BASIN_ROLE_INPUT))
      continue;
    BasinRect caption = {x, y, width, round(CAPTION * em)};
    small.rect = (BasinRect){x, y + caption.height, cell * small.columns,
                             cell * basin_grid_count_rows(&small)};
    *(is_input ? &card->input : &card->target) = small;
    *(is_input ? &card->input_caption : &card->target_caption) = caption;
    y = ceil(small.rect.y + small.rect.height);
  }
  return y;
}

/* A card at a position, at least `least_width` wide and as high as it needs. */
static BasinCard arrange_card(const Planner *planner, const Plan *plan, guint p, guint columns,
                              BasinPoint at, double least_width) {
  const BasinPool *pool = &planner->model->pools[p];
  double em = planner->em, padding = round(PADDING * em);
  double cell = snap(MIN(plan->cell * planner->pools[p].magnification, LARGEST_CELL * em));
  gboolean external = plan->detail >= DETAIL_EXTERNAL && !planner->options.compact &&
                      pool->role != BASIN_ROLE_HIDDEN;
  gboolean notes = plan->detail >= DETAIL_NOTES && pool->labels && cell < BASIN_LABELLED_CELL * em;
  double side =
      external && plan->beside
          ? MAX(get_side_cell(pool, cell, em) * columns, planner->caption_width) + SIDE_GAP * em
          : 0;
  double width = MAX(cell * columns + side, planner->pools[p].title_width);
  width = MAX(width, planner->options.scale_per_pool ? 8 * em : 0);
  width = MAX(width, external && !plan->beside ? 2 * planner->caption_width + 0.5 * em : 0);
  width = MAX(width, notes ? planner->pools[p].notes_width : 0);
  double needed = ceil(width);
  width = ceil(MAX(needed, least_width - 2 * padding));

  BasinCard card = {.units = {.columns = columns, .count = pool->units}};
  double x = at.x + padding, y = at.y + round(0.3 * em);
  card.title = (BasinRect){x, y, width, round(TITLE * em)};
  y += card.title.height;
  card.units.rect = (BasinRect){round(x + (width - side - cell * columns) / 2), y, cell * columns,
                                cell * basin_grid_count_rows(&card.units)};
  y += ceil(card.units.rect.height);
  if (side > 0)
    y = fmax(y, arrange_beside(pool, em, side - SIDE_GAP * em / 2, &card));
  if (notes) {
    const guint lines = planner->options.compact && planner->room.height < 32 * em ? 1 : 2;
    card.notes = (BasinRect){x, y + round(0.2 * em), width, round(lines * BASIN_NOTE_LINE * em)};
    y = card.notes.y + card.notes.height;
  }
  if (external && side == 0)
    arrange_external(planner, pool, needed, &card, &y);
  if (planner->options.scale_per_pool) {
    card.scale = (BasinRect){x, y + 0.2 * em, width, (SCALE - 0.2) * em};
    y += round(SCALE * em);
  }
  card.frame = (BasinRect){at.x, at.y, width + 2 * padding, y + padding - at.y};
  return card;
}

typedef struct {
  double length, thickness;
} Extent;

static Extent measure_card(const Planner *planner, const Plan *plan, guint p, guint columns) {
  BasinRect frame = arrange_card(planner, plan, p, columns, (BasinPoint){0}, 0).frame;
  return plan->in_columns ? (Extent){frame.height, frame.width}
                          : (Extent){frame.width, frame.height};
}

/* The room before the card at `i` in the order. Loops lie in it: above cards, or to their left. */
static double get_lead(const Planner *planner, guint i) {
  guint p = planner->order[i];
  double lead = planner->pools[p].looped ? LOOP : 0;
  if (i > planner->starts[planner->pools[p].layer])
    lead = MAX(lead + CARD_GAP,
               are_linked(planner, p, planner->order[i - 1]) ? LAYER_GAP + lead / 2 : 0);
  return lead * planner->em;
}

/* The shortest shape of a pool that is no thicker than `thickness`; else its thinnest. */
static Extent choose_shape(Planner *planner, const Plan *plan, guint p, double thickness) {
  Pool *pool = &planner->pools[p];
  GArray *shapes = pool->shapes[plan->full_rows && pool->shapes[TRUE]->len > 0];
  Extent best = {INFINITY, INFINITY};
  for (guint i = 0; i < shapes->len; i++) {
    guint columns = g_array_index(shapes, guint, plan->in_columns ? i : shapes->len - 1 - i);
    Extent extent = measure_card(planner, plan, p, columns);
    if (i > 0 && extent.thickness > MAX(thickness, best.thickness))
      break;
    if (extent.length < best.length) {
      best = extent;
      pool->columns = columns;
    }
  }
  return best;
}

static Extent shape_layer(Planner *planner, const Plan *plan, guint layer, double thickness) {
  Extent total = {0};
  for (guint i = planner->starts[layer]; i < planner->starts[layer + 1]; i++) {
    Extent extent = choose_shape(planner, plan, planner->order[i], thickness);
    total.length += get_lead(planner, i) + extent.length;
    total.thickness = MAX(total.thickness, extent.thickness);
  }
  return total;
}

static Extent get_room(const Planner *planner, const Plan *plan) {
  BasinRect room = planner->room;
  return plan->in_columns ? (Extent){room.height, room.width} : (Extent){room.width, room.height};
}

static double get_layer_gap(const Planner *planner) {
  return (planner->options.compact ? 0.62 : 1) * LAYER_GAP * planner->em;
}

/* Makes each layer as thin as its length allows. Returns the thickness to spare, or less than 0. */
static double fit(Planner *planner, const Plan *plan) {
  Extent room = get_room(planner, plan);
  double spare = room.thickness - (planner->n_layers - 1) * get_layer_gap(planner);
  gboolean too_long = FALSE;
  for (guint layer = 0; layer < planner->n_layers; layer++) {
    double thin = shape_layer(planner, plan, layer, 0).thickness, thick = thin;
    if (shape_layer(planner, plan, layer, thin).length > room.length) {
      for (thick = room.thickness; thick - thin > 2;) {
        double middle = (thin + thick) / 2;
        *(shape_layer(planner, plan, layer, middle).length > room.length ? &thin : &thick) = middle;
      }
    }
    Extent extent = shape_layer(planner, plan, layer, thick);
    too_long |= extent.length > room.length;
    planner->thicknesses[layer] = extent.thickness;
    spare -= extent.thickness;
  }
  return too_long ? -1 : spare;
}

/* Sets the plan's cell to the largest that fits, or 0. */
static void grow_cells(Planner *planner, Plan *plan) {
  double small = 0.05, large = LARGEST_CELL * planner->em, best = 0;
  for (int step = 0; step < 10; step++) {
    plan->cell = sqrt(small * large);
    if (fit(planner, plan) >= 0)
      best = small = plan->cell;
    else
      large = plan->cell;
  }
  plan->cell = best;
}

/* Detail gives way before cells become too small to see. */
static Plan choose_plan(Planner *planner) {
  static const double least_cell[] = {[DETAIL_EXTERNAL] = 0.5, [DETAIL_NOTES] = 0.65}; /* ems */
  Plan best[DETAIL_NOTES + 1] = {0};
  for (int detail = DETAIL_UNITS; detail <= DETAIL_NOTES; detail++) {
    double best_merit = -1;
    for (int i = 0; i < (detail == DETAIL_UNITS ? 4 : 6); i++) {
      Plan plan = {i / 2 == 1, i % 2, i / 2 == 2, detail};
      grow_cells(planner, &plan);
      double merit = plan.cell * (plan.in_columns ? 1 : 1.15) * (plan.full_rows ? 1.1 : 1) *
                     (plan.beside ? 0.77 : 1);
      if (merit > best_merit) {
        best_merit = merit;
        best[detail] = plan;
      }
    }
  }
  int detail = DETAIL_NOTES;
  while (detail > DETAIL_UNITS && best[detail].cell < least_cell[detail] * planner->em &&
         best[detail].cell <= 0.45 * best[DETAIL_UNITS].cell)
    detail--;
  return best[detail];
}

/* A chain of pools winds back and forth, if a straight one would leave the room mostly empty. */
static Plan choose_order(Planner *planner, const guint *layers, guint n_layers) {
  order_pools(planner, layers, n_layers, 1);
  Plan straight = choose_plan(planner);
  if (n_layers < (planner->options.compact ? 3 : 4) || n_layers < planner->model->n_pools)
    return straight;
  order_pools(planner, layers, n_layers, (guint)round(sqrt(n_layers)));
  Plan winding = choose_plan(planner);
  if (winding.detail >= straight.detail && winding.cell > 1.3 * straight.cell)
    return winding;
  order_pools(planner, layers, n_layers, 1);
  return straight;
}

/* Of three or more pools that are linked only to a second and last layer, the largest may go
 * beyond that layer. Returns it, or -1. */
static int find_spoke_to_lift(const Planner *planner, const guint *layers, guint n_layers) {
  const BasinModel *model = planner->model;
  int largest = -1;
  guint count = 0;
  for (guint p = 0; n_layers == 2 && p < model->n_pools; p++) {
    gboolean spoke = layers[p] == 0 && model->pools[p].layer == 0;
    for (guint other = 0; other < model->n_pools; other++)
      spoke &= other == p || layers[other] == 1 || !are_linked(planner, p, other);
    count += spoke;
    if (spoke && (largest < 0 || model->pools[p].units > model->pools[largest].units))
      largest = (int)p;
  }
  return count >= 3 ? largest : -1;
}

static Plan choose_arrangement(Planner *planner, guint *layers, guint n_layers) {
  Plan usual = choose_order(planner, layers, n_layers);
  int spoke = planner->options.compact ? find_spoke_to_lift(planner, layers, n_layers) : -1;
  if (spoke < 0)
    return usual;
  layers[spoke] = n_layers;
  order_pools(planner, layers, n_layers + 1, 1);
  Plan lifted = choose_plan(planner);
  if (lifted.detail >= usual.detail &&
      lifted.cell > (lifted.detail > usual.detail ? 0.9 : 1.05) * usual.cell)
    return lifted;
  layers[spoke] = 0;
  order_pools(planner, layers, n_layers, 1);
  return usual;
}

static void place_layer(Planner *planner, const Plan *plan, guint layer, double across,
                        BasinCard *cards) {
  BasinRect room = planner->room;
  guint first = planner->starts[layer], end = planner->starts[layer + 1];
  double em = planner->em, thickness = planner->thicknesses[layer];
  double spare =
      get_room(planner, plan).length - shape_layer(planner, plan, layer, thickness).length;
  /* The first card's loop may hang into the margin, so that the cards themselves are centred. */
  double hang = CLAMP(spare, 0, get_lead(planner, first));
  double share = MAX(spare - hang, 0) / (end - first), along = 0;
  for (guint i = first; i < end; i++) {
    guint p = planner->order[i];
    guint columns = planner->pools[p].columns;
    BasinCard least = arrange_card(planner, plan, p, columns, (BasinPoint){0}, 0);
    /* Labels can use the room that the cells cannot. */
    double widening = !plan->in_columns && least.notes.width > 0 ? floor(MIN(share, 9 * em)) : 0;
    along += get_lead(planner, i) + (share - widening) / 2;
    BasinPoint at =
        plan->in_columns
            ? (BasinPoint){round(room.x + across), round(room.y + along)}
            : (BasinPoint){round(room.x + along), round(room.y + room.height - across - thickness)};
    BasinCard *card = &cards[p];
    *card = arrange_card(planner, plan, p, columns, at,
                         plan->in_columns ? thickness : least.frame.width + widening);
    card->layer = layer;
    if (!plan->in_columns)
      card->frame.height = thickness;
    if (planner->pools[p].looped)
      card->loop = plan->in_columns
                       ? (BasinRect){at.x + card->frame.width - 2.8 * em, at.y - LOOP * em, 2 * em,
                                     LOOP * em}
                       : (BasinRect){at.x - LOOP * em, at.y + 0.6 * em, LOOP * em, 1.8 * em};
    along += (plan->in_columns ? card->frame.height : card->frame.width) + (share - widening) / 2;
  }
}

static void place_cards(Planner *planner, const Plan *plan, BasinCard *cards) {
  double spare = fmax(fit(planner, plan), 0);
  double extra = MIN(spare / planner->n_layers, 5 * planner->em);
  double across = (spare - extra * (planner->n_layers - 1)) / 2;
  for (guint layer = 0; layer < planner->n_layers; layer++) {
    place_layer(planner, plan, layer, across, cards);
    across += planner->thicknesses[layer] + get_layer_gap(planner) + extra;
  }
}

/* A small pool seldom has several labels to list, and needs room only for its longest. */
static double measure_notes(const BasinPool *pool, const BasinCanvas *canvas) {
  const double most = NOTES * canvas->em;
  return pool->labels && pool->units <= SMALL_POOL
             ? basin_canvas_fit_labels(canvas, (const char *const *)pool->labels, pool->units, most)
             : most;
}

static void describe_pools(Planner *planner, const BasinCanvas *canvas) {
  const BasinModel *model = planner->model;
  for (guint j = 0; j < model->n_projections; j++) {
    guint from = model->projections[j].from, to = model->projections[j].to;
    planner->linked[from * model->n_pools + to] = planner->linked[to * model->n_pools + from] =
        TRUE;
  }
  planner->caption_width =
      basin_canvas_fit_labels(canvas, (const char *[]){_("input"), _("target")}, 2, 5 * canvas->em);
  guint most_units = 1;
  for (guint p = 0; p < model->n_pools; p++)
    most_units = MAX(most_units, model->pools[p].units);
  for (guint p = 0; p < model->n_pools; p++) {
    const BasinPool *pool = &model->pools[p];
    BasinText style = {.bold = TRUE, .width = 10 * canvas->em};
    planner->pools[p] = (Pool){

        .title_width = basin_canvas_measure(canvas, pool->name, 0, 0, &style).width + 1,
        .notes_width = measure_notes(pool, canvas),
        .magnification = MAX(pow(most_units / (4.5 * pool->units), 0.4), 1),
        .looped = are_linked(planner, p, p),
        .shapes = {list_shapes(pool, FALSE), list_shapes(pool, TRUE)},
    };
  }
}

BasinNetworkLayout *basin_network_layout_new(const BasinModel *model, const BasinCanvas *canvas,
                                             BasinRect room, BasinLayoutOptions options) {
  g_autofree guint *layers = g_new(guint, model->n_pools);
  guint n_layers = basin_model_assign_layers(model, layers);
  g_autofree Pool *pools = g_new0(Pool, model->n_pools);
  g_autofree gboolean *linked = g_new0(gboolean, model->n_pools * model->n_pools);
  g_autofree guint *order = g_new0(guint, model->n_pools);
  g_autofree guint *starts = g_new0(guint, n_layers + 2);
  g_autofree double *thicknesses = g_new0(double, n_layers + 1);
  Planner planner = {model,  room,  canvas->em, options,  pools,
                     linked, order, starts,     n_layers, thicknesses};
  describe_pools(&planner, canvas);

  BasinNetworkLayout *layout = NULL;
  Plan plan = choose_arrangement(&planner, layers, n_layers);
  if (plan.cell > 0) {
    layout = g_new(BasinNetworkLayout, 1);
    *layout =
        (BasinNetworkLayout){g_new0(BasinCard, model->n_pools),
                             g_new0(BasinRoute, model->n_projections), canvas->em, plan.in_columns};
    place_cards(&planner, &plan, layout->cards);
    basin_network_layout_route(layout, model);
  }
  for (guint p = 0; p < model->n_pools; p++) {
    g_array_unref(pools[p].shapes[FALSE]);
    g_array_unref(pools[p].shapes[TRUE]);
  }
  return layout;
}

void basin_network_layout_free(BasinNetworkLayout *layout) {
  g_free(layout->cards);
  g_free(layout->routes);
  g_free(layout);
}
