/* The groups that simulated raters come from, and how a rater of each answers. */
#ifndef RANK_CROWD_H
#define RANK_CROWD_H

#include "rank/forms.h"
#include "rank/utility.h"

/* What the options set, and a row of the groups' table may override. */
typedef struct {
    const char *utility;
    double noise;     /* the difference in utility that makes one choice e times as likely as the other */
    double side_bias; /* added to the log odds of choosing a */
    double ties;      /* the share of answers that are both or neither */
    double taste;     /* the spread of each weight between raters */
} Temper;

typedef struct {
    const char *name;
    const Record *row; /* or NULL */
    double share;
    Temper temper;
    Utility utility;
    double mean_utility, tie_weight;
} Group;

/* Owns everything. It must not move, and needs crowd_free whether or not it was made. */
typedef struct {
    Table table;
    Group *groups;
    size_t count;
    Column *traits; /* the table's other columns */
    size_t trait_count;
} Crowd;

/* With a NULL path there is one group, "all". */
bool crowd_make(Crowd *crowd, const char *path, Temper usual, const Objects *objects, const Notes *notes, Error *error);
/* The group of a rater whose place in line is from 0 to 1. */
const Group *crowd_group_at(const Crowd *crowd, double place);
void crowd_free(Crowd *crowd);

Choice group_answer(const Group *group, double utility_a, double utility_b, Random *random);
/* Draws a rater's trait from a cell such as "18..70", "yes|no" or "female:197|male:168". */
bool group_draw_trait(const Group *group, Column trait, Random *random, Record *to, Column column, Error *error);

#endif
