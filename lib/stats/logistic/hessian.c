#include "stats/logistic/hessian.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "num/exp.h"

/* More pairs of coefficients than this that share a row are too many to factor, whatever their pattern. */
enum { EDGES_MAX = 3000000, GRADIENT_STEPS_MAX = 1000 };

/* Up to this many coefficients, a dense factor costs less than finding the pattern of a model with many rows. */
enum { DENSE_MAX = 200, DENSE_ROWS_MIN = 20000 };
/* A change in W that the variances of a model too large to be exact may overlook. */
static const double DRIFT_MAX = 0.01;

/* Open addressing; a slot with a == b is empty. */
typedef struct {
    MatrixEdge *slots;
    size_t count, capacity;
} EdgeSet;

static inline MatrixEdge *find_edge(const EdgeSet *set, MatrixEdge edge)
{
    size_t slot = (size_t)((((uint64_t)edge.a << 32 | edge.b) * 0x9e3779b97f4a7c15U) >> 36);
    for (;; slot++) {
        MatrixEdge *at = &set->slots[slot & (set->capacity - 1)];
        if ((at->a == edge.a && at->b == edge.b) || at->a == at->b)
            return at;
    }
}

static bool enlarge_edges(EdgeSet *set, Error *error)
{
    EdgeSet larger = {.count = set->count, .capacity = set->capacity ? 4 * set->capacity : 2048};
    if (!(larger.slots = NEW(MatrixEdge, larger.capacity, error)))
        return false;
    for (size_t i = 0; i < set->capacity; i++)
        if (set->slots[i].a != set->slots[i].b)
            *find_edge(&larger, set->slots[i]) = set->slots[i];
    free(set->slots);
    *set = larger;
    return true;
}

/* Puts the row's factored entries into hessian->row, by rising place, and returns their number. */
static inline size_t factored_entries(const Hessian *hessian, const LogisticEntry *entry, const LogisticEntry *end)
{
    size_t count = 0;
    for (LogisticEntry *row = hessian->row; entry < end; entry++) {
        uint32_t place = hessian->place[entry->index];
        if (place == NOT_FACTORED)
            continue;
        size_t at = count++;
        for (; at > 0 && row[at - 1].index > place; at--)
            row[at] = row[at - 1];
        row[at] = (LogisticEntry){place, entry->value};
    }
    return count;
}

/* Stops early past EDGES_MAX. */
static bool collect_edges(const Hessian *hessian, const LogisticDesign *design, EdgeSet *set, Error *error)
{
    for (size_t i = 0, start = 0; i < design->row_count; start = design->rows[i++].end) {
        size_t count = factored_entries(hessian, design->entries + start, design->entries + design->rows[i].end);
        for (size_t a = 0; a < count; a++)
            for (size_t b = a + 1; b < count; b++) {
                if (set->count > EDGES_MAX)
                    return true;
                if (2 * set->count >= set->capacity && !enlarge_edges(set, error))
                    return false;
                MatrixEdge edge = {hessian->row[a].index, hessian->row[b].index}, *slot = find_edge(set, edge);
                set->count += slot->a == slot->b;
                *slot = edge;
            }
    }
    return true;
}

static bool connect_all(uint32_t count, EdgeSet *set, Error *error)
{
    set->slots = NEW(MatrixEdge, (size_t)count * count / 2, error);
    for (uint32_t a = 0; set->slots && a < count; a++)
        for (uint32_t b = 0; b < a; b++)
            set->slots[set->count++] = (MatrixEdge){b, a};
    set->capacity = set->count;
    return set->slots;
}

/* Ends its use as a set. */
static const MatrixEdge *list_edges(EdgeSet *set)
{
    for (size_t i = 0, kept = 0; i < set->capacity; i++)
        if (set->slots[i].a != set->slots[i].b)
            set->slots[kept++] = set->slots[i];
    return set->slots;
}

/* Tries to factor the coefficients whose place is not NOT_FACTORED. */
static bool try_plan(Hessian *hessian, double work, bool *affordable, Error *error)
{
    uint32_t count = 0;
    for (size_t j = 0; j < hessian->count; j++)
        if (hessian->place[j] != NOT_FACTORED)
            hessian->place[j] = count++;
    EdgeSet set = {0};
    *affordable = false;
    sparse_cholesky_free(&hessian->matrix);
    bool dense = count <= DENSE_MAX && hessian->design->row_count >= DENSE_ROWS_MIN;
    bool ok = dense ? connect_all(count, &set, error)
                    : collect_edges(hessian, hessian->design, &set, error) &&
                          collect_edges(hessian, hessian->links, &set, error);
    if (ok && set.count <= EDGES_MAX)
        ok = sparse_cholesky_plan(&hessian->matrix, count, list_edges(&set), set.count, work, affordable, error);
    free(set.slots);
    for (size_t j = 0; ok && *affordable && j < hessian->count; j++)
        if (hessian->place[j] != NOT_FACTORED)
            hessian->place[j] = hessian->matrix.place[hessian->place[j]];
    return ok;
}

/* How much a term weighs on the factor. One whose coefficients never share a row is a diagonal block, and cheap. */
static double term_burden(const LogisticDesign *design, const LogisticTerm *term)
{
    for (size_t i = 0, start = 0; i < design->row_count; start = design->rows[i++].end)
        for (size_t at = start + 1; at < design->rows[i].end; at++)
            if (design->entries[at - 1].index >= term->first && design->entries[at].index < term->first + term->count)
                return (double)term->count;
    return sqrt((double)term->count);
}

static void drop_heaviest_term(Hessian *hessian, const LogisticModel *model)
{
    const LogisticTerm *heaviest = NULL;
    double most = 0;
    for (const LogisticTerm *term = model->terms; term < model->terms + model->term_count; term++) {
        bool factored = false;
        for (size_t j = 0; j < term->count; j++)
            factored |= hessian->place[term->first + j] != NOT_FACTORED;
        if (!factored || (double)term->count <= most)
            continue;
        double burden = term_burden(hessian->design, term);
        if (burden > most) {
            most = burden;
            heaviest = term;
        }
    }
    /* What its coefficients are linked to goes with them: given them, that is known too well to be worth a factor. */
    for (size_t j = 0, count = 0; heaviest && j < heaviest->count; j++) {
        LogisticEntry own;
        const LogisticEntry *entries = prior_entries(model, heaviest->first + j, &own, &count);
        for (size_t i = 0; i < count; i++)
            hessian->place[entries[i].index] = NOT_FACTORED;
    }
}

bool hessian_plan(Hessian *hessian, const LogisticModel *model, double work, Error *error)
{
    size_t count = model->count;
    /* A coefficient's own prior is a row of one entry, even where every row of the design is empty. */
    size_t widest = model->design->widest + model->links->widest + 1;
    *hessian = (Hessian){.design = model->design, .links = model->links, .count = count, .drift = 1};
    if (!(hessian->precision = NEW(double, count, error)) || !(hessian->diagonal = NEW(double, count, error)) ||
        !(hessian->ridge = NEW(double, count, error)) || !(hessian->place = NEW(uint32_t, count, error)) ||
        !(hessian->row = NEW(LogisticEntry, widest, error)) ||
        !(hessian->curvatures = NEW(RowCurvature, model->design->row_count + model->links->row_count, error)))
        return false;
    for (bool affordable = false;; drop_heaviest_term(hessian, model)) {
        if (!try_plan(hessian, work, &affordable, error))
            return false;
        if (affordable)
            return hessian_is_exact(hessian) || ((hessian->vectors = NEW(double, 3 * count * LOGISTIC_LANES, error)) &&
                                                 (hessian->kept = NEW(double, hessian->matrix.stored + count, error)));
    }
}

void hessian_free(Hessian *hessian)
{
    sparse_cholesky_free(&hessian->matrix);
    free(hessian->precision);
    free(hessian->ridge);
    free(hessian->curvatures);
    free(hessian->place);
    free(hessian->diagonal);
    free(hessian->row);
    free(hessian->kept);
    free(hessian->vectors);
    *hessian = (Hessian){0};
}

void hessian_set_prior(Hessian *hessian, const LogisticModel *model)
{
    for (const LogisticTerm *term = model->terms; term < model->terms + model->term_count; term++)
        for (size_t j = term->first; j < term->first + term->count; j++) {
            double sd = model->own_sd[j] > 0 ? model->own_sd[j] : term->sd * model->prior_scale[j];
            hessian->precision[j] = 1 / (sd * sd);
            hessian->ridge[j] = model->link_of[j] ? 0 : hessian->precision[j];
            if (model->link_of[j])
                hessian->curvatures[hessian->design->row_count + model->link_of[j] - 1].second =
                    (float)hessian->precision[j];
        }
}

static void add_outer_products(Hessian *hessian, const LogisticDesign *design, const RowCurvature *curvatures)
{
    const LogisticEntry *row = hessian->row;
    SparseCholesky *matrix = &hessian->matrix;
    bool exact = hessian_is_exact(hessian);
    for (size_t i = 0, start = 0; i < design->row_count; start = design->rows[i++].end) {
        const LogisticEntry *entry = design->entries + start, *end = design->entries + design->rows[i].end;
        double second = curvatures[i].second;
        for (size_t a = 0, count = factored_entries(hessian, entry, end); a < count; a++)
            for (size_t b = a; b < count; b++)
                matrix->factor[sparse_cholesky_find(matrix, row[b].index, row[a].index)] +=
                    second * row[a].value * row[b].value;
        for (; !exact && entry < end; entry++)
            hessian->diagonal[entry->index] += second * entry->value * entry->value;
    }
}

static bool add_rows(Hessian *hessian)
{
    size_t stored = hessian->matrix.stored;
    if (hessian->kept && hessian->drift < DRIFT_MAX) {
        memcpy(hessian->matrix.factor, hessian->kept, stored * sizeof(double));
        memcpy(hessian->diagonal, hessian->kept + stored, hessian->count * sizeof(double));
        return false;
    }
    memset(hessian->matrix.factor, 0, stored * sizeof(double));
    memset(hessian->diagonal, 0, hessian->count * sizeof(double));
    add_outer_products(hessian, hessian->design, hessian->curvatures);
    if (hessian->kept) {
        memcpy(hessian->kept, hessian->matrix.factor, stored * sizeof(double));
        memcpy(hessian->kept + stored, hessian->diagonal, hessian->count * sizeof(double));
    }
    hessian->drift = 0;
    return true;
}

bool hessian_factor(Hessian *hessian)
{
    SparseCholesky *matrix = &hessian->matrix;
    bool afresh = add_rows(hessian);
    add_outer_products(hessian, hessian->links, hessian->curvatures + hessian->design->row_count);
    hessian->log_determinant = 0;
    for (size_t j = 0; j < hessian->count; j++)
        if (hessian->place[j] == NOT_FACTORED)
            hessian->log_determinant += portable_log(hessian->diagonal[j] += hessian->ridge[j]);
        else
            matrix->factor[matrix->start[hessian->place[j]]] += hessian->ridge[j];
    hessian->log_determinant += sparse_cholesky_factor(matrix);
    return afresh;
}

void hessian_precondition(const Hessian *hessian, const double *right, double *solution, size_t stride)
{
    double *placed = hessian->matrix.scratch;
    for (size_t j = 0; j < hessian->count; j++)
        if (hessian->place[j] != NOT_FACTORED)
            placed[hessian->place[j]] = right[j * stride];
    sparse_cholesky_forward(&hessian->matrix, placed);
    sparse_cholesky_backward(&hessian->matrix, placed);
    for (size_t j = 0; j < hessian->count; j++)
        solution[j * stride] =
            hessian->place[j] == NOT_FACTORED ? right[j * stride] / hessian->diagonal[j] : placed[hessian->place[j]];
}

static double lane_dot(const double *a, const double *b, size_t size, size_t lanes)
{
    double sum = 0;
    for (size_t at = 0; at < size; at += lanes)
        sum += a[at] * b[at];
    return sum;
}

/* Preconditioned conjugate gradients, with the lanes in step so that they share each pass over the rows. */
static void solve_iteratively(const Hessian *hessian, size_t lanes, const double *right, double *solution,
                              double tolerance)
{
    size_t size = hessian->count * lanes;
    double *residual = hessian->vectors, *direction = residual + size, *work = direction + size;
    double energy[LOGISTIC_LANES] = {0}, goal[LOGISTIC_LANES] = {0};
    memcpy(residual, right, size * sizeof(double));
    memset(solution, 0, size * sizeof(double));
    memset(direction, 0, size * sizeof(double));
    for (size_t step = 0; step < GRADIENT_STEPS_MAX; step++) {
        bool done = true;
        for (size_t lane = 0; lane < lanes; lane++) {
            hessian_precondition(hessian, residual + lane, work + lane, lanes);
            double now = lane_dot(residual + lane, work + lane, size, lanes);
            double keep = energy[lane] > 0 ? now / energy[lane] : 0;
            for (size_t at = lane; at < size; at += lanes)
                direction[at] = work[at] + keep * direction[at];
            goal[lane] = step ? goal[lane] : now * tolerance * tolerance;
            energy[lane] = now;
            done = done && !(now > goal[lane]);
        }
        if (done)
            return;
        for (size_t j = 0; j < hessian->count; j++)
            for (size_t at = j * lanes; at < (j + 1) * lanes; at++)
                work[at] = hessian->ridge[j] * direction[at];
        design_multiply(hessian->design, hessian->curvatures, lanes, direction, work);
        design_multiply(hessian->links, hessian->curvatures + hessian->design->row_count, lanes, direction, work);
        for (size_t lane = 0; lane < lanes; lane++) {
            double curve = lane_dot(direction + lane, work + lane, size, lanes);
            double length = curve > 0 ? energy[lane] / curve : 0;
            for (size_t at = lane; at < size; at += lanes) {
                solution[at] += length * direction[at];
                residual[at] -= length * work[at];
            }
        }
    }
}

void hessian_solve(const Hessian *hessian, size_t lanes, const double *right, double *solution, double tolerance)
{
    if (!hessian_is_exact(hessian))
        solve_iteratively(hessian, lanes, right, solution, tolerance);
    else
        for (size_t lane = 0; lane < lanes; lane++)
            hessian_precondition(hessian, right + lane, solution + lane, lanes);
}

double hessian_variance(const Hessian *hessian, size_t index)
{
    uint32_t place = hessian->place[index];
    return place == NOT_FACTORED ? 1 / hessian->diagonal[index] : hessian->matrix.inverse[hessian->matrix.start[place]];
}

double hessian_row_variance(const Hessian *hessian, const LogisticEntry *entry, const LogisticEntry *end)
{
    const LogisticEntry *row = hessian->row;
    const SparseCholesky *matrix = &hessian->matrix;
    double variance = 0;
    for (size_t a = 0, count = factored_entries(hessian, entry, end); a < count; a++) {
        double sum = 0;
        for (size_t b = a + 1; b < count; b++)
            sum += row[b].value * matrix->inverse[sparse_cholesky_find(matrix, row[b].index, row[a].index)];
        variance += row[a].value * (2 * sum + row[a].value * matrix->inverse[matrix->start[row[a].index]]);
    }
    for (bool exact = hessian_is_exact(hessian); !exact && entry < end; entry++)
        if (hessian->place[entry->index] == NOT_FACTORED)
            variance += (double)entry->value * entry->value / hessian->diagonal[entry->index];
    return variance;
}

/* sum_i W'_i (x_i' inverse(M) x_i) x_i */
void hessian_determinant_gradient(const Hessian *hessian, double *gradient)
{
    const LogisticDesign *design = hessian->design;
    const LogisticEntry *entry = design->entries;
    memset(gradient, 0, hessian->count * sizeof(double));
    for (size_t i = 0; i < design->row_count; i++) {
        const LogisticEntry *end = design->entries + design->rows[i].end;
        for (double by = hessian->curvatures[i].third * hessian_row_variance(hessian, entry, end); entry < end; entry++)
            gradient[entry->index] += by * entry->value;
    }
}
