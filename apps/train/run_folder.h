/* The files of a training run. */
#pragma once

#include "base/json/values.h"
#include "engine/formats/output.h"
#include "train/trainer.h"

#define CHECKPOINT_FILE "checkpoint.bin"
#define NET_FILE "latest.net"
#define METRICS_FILE "metrics.jsonl"
#define REPORT_FILE "report.html"
#define OPTIONS_FILE "options.txt"

typedef struct {
    const char *path;
    Lock lock;       /* held while we run, so that two trainers never share a folder */
    json_t *metrics; /* one object for each checkpoint so far */
    json_t *runs; /* for the report: this run, which holds those, and any that are laid over it */
} RunFolder;

bool holds_run(const char *folder);

/* Makes the folder if need be. Close it even on failure. */
bool run_folder_open(RunFolder *folder, const char *path, Error *error);
void run_folder_close(RunFolder *folder);

/* Reads the metrics back, without any that are ahead of the checkpoint. */
bool run_folder_recall(RunFolder *folder, const Trainer *trainer, Error *error);

/* Adds other runs' curves to the report. */
bool run_folder_overlay(RunFolder *folder, const TextList *others, Error *error);

/* The checkpoint and the net: what must not be lost. */
bool run_folder_save(const RunFolder *folder, const Trainer *trainer, Error *error);

/* Takes over one checkpoint's metrics, and rewrites the files that describe the run. */
bool run_folder_describe(RunFolder *folder, const Trainer *trainer, json_t *metrics, Error *error);
