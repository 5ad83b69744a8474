/* The statistics of groups.h. All but a histogram of unknown range run in constant memory. */
#include <gsl/gsl_cdf.h>
#include <math.h>

#include "base/maths.h"
#include "base/memory.h"
#include "base/summary.h"
#include "record/groups.h"

enum { DIGITS = 7 };

static bool declare_each(Header *out, const char *prefix, const char *const *names, Error *error)
{
    for (; *names; names++)
        if (!header_add_joined(out, prefix, *names, NULL, error))
            return false;
    return true;
}

/* Means: a Summary for each column. */

static size_t means_size(const Question *question)
{
    return question->columns.count * sizeof(Summary);
}

static bool declare_means(const Question *question, const Header *in, Header *out, Error *error)
{
    static const char *const suffixes[] = {"_mean", "_sd", "_ci", NULL};
    bool ok = header_add(out, "n", NULL, error);
    for (size_t i = 0; ok && i < question->columns.count; i++)
        ok = declare_each(out, header_name(in, question->columns.columns[i]), suffixes, error);
    return ok;
}

static bool add_to_means(Question *question, void *state, const double *values, Error *error)
{
    (void)error;
    for (size_t i = 0; i < question->columns.count; i++)
        if (!isnan(values[i]))
            summary_add((Summary *)state + i, values[i]);
    return true;
}

static size_t one_row(const Question *question)
{
    (void)question;
    return 1;
}

static void answer_means(const Question *question, const Answer *answer)
{
    Column at = answer->at;
    record_set_integer(answer->out, at++, (long)answer->records);
    for (size_t i = 0; i < question->columns.count; i++) {
        const Summary *summary = (const Summary *)answer->state + i;
        record_set_digits(answer->out, at++, summary->count ? summary->mean : NAN, DIGITS);
        record_set_digits(answer->out, at++, summary_sd(summary), DIGITS);
        record_set_digits(answer->out, at++, summary_ci(summary), DIGITS);
    }
}

const Statistic mean_statistic = {means_size, declare_means, add_to_means, one_row, answer_means, NULL};

/* Correlations and errors: the first column against each other one, where both have a value. */

typedef struct {
    Summary first, other;
    double products; /* of the deviations from the two means */
    double absolute_errors, squared_errors;
} Pairing;

static size_t pair_rows(const Question *question)
{
    return question->columns.count - 1;
}

static size_t pairings_size(const Question *question)
{
    return pair_rows(question) * sizeof(Pairing);
}

static bool add_to_pairings(Question *question, void *state, const double *values, Error *error)
{
    (void)error;
    for (size_t i = 1; i < question->columns.count; i++) {
        Pairing *pairing = (Pairing *)state + i - 1;
        double difference = values[i] - values[0], step = values[0] - pairing->first.mean;
        if (isnan(difference))
            continue;
        summary_add(&pairing->first, values[0]);
        summary_add(&pairing->other, values[i]);
        pairing->products += step * (values[i] - pairing->other.mean);
        pairing->absolute_errors += fabs(difference);
        pairing->squared_errors += difference * difference;
    }
    return true;
}

static void answer_pair(const Question *question, const Answer *answer, double first, double second)
{
    Column at = answer->at;
    if (question->name_rows)
        record_set(answer->out, at++, header_name(answer->in, question->columns.columns[answer->row + 1]));
    record_set_integer(answer->out, at++, (long)((const Pairing *)answer->state)[answer->row].first.count);
    record_set_digits(answer->out, at++, first, DIGITS);
    record_set_digits(answer->out, at, second, DIGITS);
}

static bool declare_correlation(const Question *question, const Header *in, Header *out, Error *error)
{
    static const char *const names[] = {"column", "n", "r", "p", NULL};
    (void)in;
    return declare_each(out, "", names + !question->name_rows, error);
}

static void answer_correlation(const Question *question, const Answer *answer)
{
    const Pairing *pairing = (const Pairing *)answer->state + answer->row;
    double r = clamp(pairing->products / sqrt(pairing->first.squares * pairing->other.squares), -1, 1);
    double freedom = (double)pairing->first.count - 2, p = NAN;
    if (freedom > 0 && !isnan(r))
        p = fabs(r) == 1 ? 0 : 2 * gsl_cdf_tdist_Q(fabs(r) * sqrt(freedom / (1 - r * r)), freedom);
    answer_pair(question, answer, r, p < 1e-300 ? 0 : p); /* awk cannot read numbers much smaller */
}

static bool declare_error(const Question *question, const Header *in, Header *out, Error *error)
{
    static const char *const names[] = {"column", "n", "mae", "r2", NULL};
    (void)in;
    return declare_each(out, "", names + !question->name_rows, error);
}

static void answer_error(const Question *question, const Answer *answer)
{
    const Pairing *pairing = (const Pairing *)answer->state + answer->row;
    answer_pair(question, answer, pairing->absolute_errors / (double)pairing->first.count,
                1 - pairing->squared_errors / pairing->first.squares);
}

const Statistic correlation_statistic = {pairings_size, declare_correlation, add_to_pairings,
                                         pair_rows,     answer_correlation,  NULL};
const Statistic error_statistic = {pairings_size, declare_error, add_to_pairings, pair_rows, answer_error, NULL};

/* Histograms: values wait until the range is known. All groups share the same bins. */

typedef struct {
    double *waiting;
    size_t waiting_count, capacity, total;
    size_t counts[];
} Histogram;

static size_t histogram_size(const Question *question)
{
    return sizeof(Histogram) + question->bins * sizeof(size_t);
}

static bool declare_histogram(const Question *question, const Header *in, Header *out, Error *error)
{
    static const char *const names[] = {"low", "high", "n", "share", NULL};
    (void)question;
    (void)in;
    return declare_each(out, "", names, error);
}

static size_t histogram_rows(const Question *question)
{
    return question->low < question->high ? question->bins : question->low == question->high;
}

/* A bin holds its lower edge, and the last its upper edge too. The nudge keeps a value such as 0.35
 * out of the bin that ends at 0.35000000000000003. */
static void count_value(const Question *question, Histogram *histogram, double value)
{
    double share =
        question->low < question->high ? (value / 2 - question->low / 2) / (question->high / 2 - question->low / 2) : 0;
    if (value >= question->low && value <= question->high)
        histogram->counts[MIN((size_t)(share * (double)question->bins + 1e-9), question->bins - 1)]++;
}

static bool add_to_histogram(Question *question, void *state, const double *values, Error *error)
{
    Histogram *histogram = state;
    if (isnan(*values))
        return true;
    histogram->total++;
    if (question->fixed) {
        count_value(question, histogram, *values);
        return true;
    }
    question->low = fmin(question->low, *values);
    question->high = fmax(question->high, *values);
    if (!GROW(histogram->waiting, histogram->capacity, histogram->waiting_count + 1, error))
        return false;
    histogram->waiting[histogram->waiting_count++] = *values;
    return true;
}

static void answer_histogram(const Question *question, const Answer *answer)
{
    Histogram *histogram = answer->state;
    while (histogram->waiting_count > 0)
        count_value(question, histogram, histogram->waiting[--histogram->waiting_count]);
    for (size_t edge = 0; edge < 2; edge++) {
        double share = (double)(answer->row + edge) / (double)question->bins;
        record_set_digits(answer->out, answer->at + edge, question->low * (1 - share) + question->high * share, 10);
    }
    size_t count = histogram->counts[answer->row];
    record_set_integer(answer->out, answer->at + 2, (long)count);
    record_set_digits(answer->out, answer->at + 3, (double)count / (double)histogram->total, DIGITS);
}

static void release_histogram(void *state)
{
    free(((Histogram *)state)->waiting);
}

const Statistic histogram_statistic = {histogram_size, declare_histogram, add_to_histogram,
                                       histogram_rows, answer_histogram,  release_histogram};
