// A sweep as a Slurm job array. Its tasks read a plan and leave results in the sweep's folder, as local runs do.
#pragma once

#include "cli/sweep/sweep.h"
#include "formats/file.h"

#define SWEEP_PLAN "slurm/plan.json"
#define SWEEP_JOB_SCRIPT "slurm/job.sh"

typedef struct sweep_array {
    char name[TC_NAME_SIZE]; // Of the job. It is in the plan before it is submitted, so no job is ever unaccounted for.
    int64_t tasks;           // Task t does the queue's runs t, t + tasks, and so on.
    int64_t job;
} sweep_array;

// slurm_plan.c
tc_status sweep_write_plan(const sweep *self, const cli_options *options, const sweep_array *array, tc_error *error);
// Sets up a sweep whose queue is that task's share. The sweep points into the plan.
tc_status sweep_read_plan(const cJSON *plan, int64_t task, sweep *self, tc_error *error);

// slurm_commands.c
// Runs one of Slurm's programs. Free `output`, which is what it printed, even after a failure.
tc_status sweep_ask_slurm(const char *const *arguments, tc_file *output, tc_error *error);
// Submits the queue, in `array->tasks` tasks at most.
tc_status sweep_submit(const sweep *self, const cli_options *options, sweep_array *array, tc_error *error);

// slurm_wait.c
// Makes sure that no job of an earlier sweep is still at work in the folder.
tc_status sweep_outlast_earlier_job(const sweep *self, bool may_wait, tc_error *error);
// Announces results until the job has ended. An interrupt cancels it.
tc_status sweep_follow(sweep *self, const sweep_array *array, tc_error *error);
