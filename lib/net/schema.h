/* What a surrogate reads and predicts, and the conditions of its corpus. {0} is empty; a Schema owns
 * everything in it. */
#ifndef NET_SCHEMA_H
#define NET_SCHEMA_H

#include "model/model.h"
#include "net/planes.h"
#include "record/record.h"

enum { INPUTS_MAX = 4096, TARGETS_MAX = 16 };

/* The network sees (value - low) / (high - low). */
typedef struct {
    double low, high;
} Range;

typedef struct {
    PlaneShape planes; /* no channels: the model reads no planes */
    Names inputs;      /* whole column names, such as x_p1_hp, in the order of an input vector */
    Names targets;     /* such as duration, in the order of an output vector */
    Range ranges[TARGETS_MAX];
    char *feature_set;    /* "" where the corpus had none */
    Names rules;          /* the corpus's rule columns, such as rule_time_limit */
    TextList rule_values; /* of each; "" where it varied */
} Schema;

static inline size_t schema_input_count(const Schema *schema)
{
    return schema->inputs.list.count;
}

static inline size_t schema_target_count(const Schema *schema)
{
    return schema->targets.list.count;
}

/* Refuses features other than the model's. */
bool schema_check_features(const Schema *schema, const char *feature_set, Error *error);
/* Warns where the record's rule_* columns differ from those of the corpus; returns whether it did. */
bool schema_warn_of_rules(const Schema *schema, const Record *record, const Notes *warnings);

bool schema_store(const Schema *schema, Model *model, Error *error);
bool schema_restore(Schema *schema, const Model *model, Error *error);
void schema_free(Schema *schema);

#endif
