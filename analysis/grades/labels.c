#include "analysis/grades/roster.h"
tc_status tc_apply_labels(const char *path, tc_cohort *cohort, tc_error *error) {
    (void)cohort;
    return TC_REFUSE(error, "%s: tables of labels cannot be read yet", path);
}
