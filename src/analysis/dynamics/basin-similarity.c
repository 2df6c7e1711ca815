#include "analysis/dynamics/basin-similarity.h"

#include <math.h>

BasinArray *basin_similarity_new(const BasinTrace *trace, guint pool, guint state,
                                 const guint *patterns, guint count) {
  g_autoptr(BasinArray) rows = basin_array_new(count, trace->model->pools[pool].units);
  for (guint i = 0; i < count; i++) {
    const float *values = basin_trace_get(trace, BASIN_FIELD_ACTIVATION, patterns[i], state, pool);
    for (guint u = 0; u < rows->columns; u++)
      basin_array_row(rows, i)[u] = isfinite(values[u]) ? values[u] : 0;
  }
  BasinArray *cosines = basin_array_multiply(BASIN_PRODUCT_ABt, rows, rows);
  g_autofree double *lengths = g_new(double, count);
  for (guint i = 0; i < count; i++)
    lengths[i] = sqrt(basin_array_row(cosines, i)[i]);
  for (guint i = 0; i < count; i++) {
    double *row = basin_array_row(cosines, i);
    for (guint j = 0; j < count; j++) {
      double both = lengths[i] * lengths[j];
      row[j] = both > 0 ? CLAMP(row[j] / both, -1, 1) : lengths[i] == lengths[j];
    }
  }
  return cosines;
}

typedef struct {
  guint number;
  guint size; /* 0 once merged into another */
  guint nearest;
} Cluster;

static void find_nearest(const BasinArray *similarity, Cluster *clusters, guint i) {
  const double *row = basin_array_row(similarity, i);
  guint best = i;
  for (guint j = 0; j < similarity->rows; j++)
    if (j != i && clusters[j].size > 0 && (best == i || row[j] > row[best]))
      best = j;
  clusters[i].nearest = best;
}

static void merge(BasinArray *similarity, Cluster *clusters, guint kept, guint gone) {
  double *row = basin_array_row(similarity, kept);
  double share = (double)clusters[gone].size / (clusters[kept].size + clusters[gone].size);
  for (guint j = 0; j < similarity->rows; j++) {
    row[j] += share * (basin_array_row(similarity, gone)[j] - row[j]);
    basin_array_row(similarity, j)[kept] = row[j];
  }
  clusters[kept].size += clusters[gone].size;
  clusters[gone].size = 0;
  /* An average is never nearer than both its parts, so other clusters keep their nearest. */
  for (guint j = 0; j < similarity->rows; j++)
    if (clusters[j].size > 0 &&
        (j == kept || clusters[j].nearest == kept || clusters[j].nearest == gone))
      find_nearest(similarity, clusters, j);
}

BasinMerge *basin_similarity_dup_merges(const BasinArray *similarity) {
  guint count = similarity->rows;
  g_autoptr(BasinArray) between = basin_array_copy(similarity);
  g_autofree Cluster *clusters = g_new0(Cluster, count);
  for (guint i = 0; i < count; i++)
    clusters[i] = (Cluster){i, 1};
  for (guint i = 0; i < count; i++)
    find_nearest(between, clusters, i);

  BasinMerge *merges = g_new0(BasinMerge, MAX(count, 1));
  for (guint step = 0; step + 1 < count; step++) {
    guint a = 0;
    double best = -INFINITY;
    for (guint i = 0; i < count; i++) {
      if (clusters[i].size > 0 && basin_array_row(between, i)[clusters[i].nearest] > best) {
        best = basin_array_row(between, i)[clusters[i].nearest];
        a = i;
      }
    }
    guint kept = MIN(a, clusters[a].nearest), gone = MAX(a, clusters[a].nearest);
    merges[step] = (BasinMerge){clusters[kept].number, clusters[gone].number, 1 - best};
    merge(between, clusters, kept, gone);
    clusters[kept].number = count + step;
  }
  return merges;
}

guint *basin_merges_dup_order(const BasinMerge *merges, guint count) {
  guint *order = g_new0(guint, count);
  g_autofree guint *waiting = g_new(guint, count + 1);
  guint n_waiting = 0, placed = 0;
  if (count > 0)
    waiting[n_waiting++] = 2 * count - 2;
  while (n_waiting > 0) {
    guint cluster = waiting[--n_waiting];
    if (cluster < count) {
      order[placed++] = cluster;
    } else {
      waiting[n_waiting++] = merges[cluster - count].right;
      waiting[n_waiting++] = merges[cluster - count].left;
    }
  }
  return order;
}
