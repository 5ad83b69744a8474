/* A study's database as records. Each report is of one moment, and can be made while the server runs. */
#ifndef SURVEY_REPORT_H
#define SURVEY_REPORT_H

#include "record/writer.h"

typedef enum {
    REPORT_ANSWERS,
    REPORT_CHECKS,
    REPORT_RATERS,
    REPORT_PLAYERS,
    REPORT_PLAYS,
    REPORT_ALL_PLAYS
} ReportKind;

/* A NULL output is standard output. */
bool report_write(const char *database, ReportKind kind, const char *output, RecordFormat format, Error *error);
/* The study file in force, with every default spelled out. With no database, the defaults. */
bool report_study(const char *database, const char *output, Error *error);

#endif
