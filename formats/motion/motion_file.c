#include "formats/motion/motion_file.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "formats/motion/plus.h"
#include "formats/motion/review.h"
#include "formats/motion/table.h"
#include "formats/motion/units.h"

#define FORMATS "plus, jigsaws, ndi, ros, tum or csv"

static const double usual_max_gap = 0.5;

static bool has_extension(const char *path, const char *extensions) {
    const char *dot = strrchr(path, '.');
    return dot && tc_slice_among(tc_slice_of(dot + 1), extensions);
}

static bool is_plus_path(const char *path) { return has_extension(path, "mha mhd nrrd nhdr"); }

bool tc_is_motion_path(const char *path) { return is_plus_path(path) || has_extension(path, "csv tsv txt tum"); }

static tc_status take_def(const tc_motion_file_def *def, tc_tracking *tracking, tc_error *error) {
    const tc_named_unit *unit;
    if (def->format && !tc_slice_among(tc_slice_of(def->format), "plus jigsaws ndi ros tum csv"))
        return TC_REFUSE(error, "give --format " FORMATS ", not '%.40s'", def->format);
    TC_TRY(tc_choose_unit(def->units, TC_OF_LENGTH, &unit, error));
    TC_TRY(tc_choose_unit(def->time_unit, TC_OF_TIME, &unit, error));
    TC_TRY(tc_choose_unit(def->angles, TC_OF_ANGLE, &unit, error));
    if (def->quaternion && !tc_slice_among(tc_slice_of(def->quaternion), "wxyz xyzw"))
        return TC_REFUSE(error, "give --quaternion wxyz or xyzw, not '%.40s'", def->quaternion);
    if (def->rate != 0 && !(def->rate >= 1e-3 && def->rate <= 1e6))
        return TC_REFUSE(error, "give --rate from 0.001 to 1000000 rows a second, not %g", def->rate);
    if (!(def->max_gap >= 0 && def->max_gap <= 1e6))
        return TC_REFUSE(error, "give --max-gap up to 1000000 seconds, not %g", def->max_gap);
    const double *axis = def->axis, length = sqrt(axis[0] * axis[0] + axis[1] * axis[1] + axis[2] * axis[2]);
    if (!isfinite(length)) return TC_REFUSE(error, "give --axis as three finite numbers");
    for (int i = 0; i < 3; i++) tracking->axis[i] = length > 0 ? axis[i] / length : i == 2;
    for (int i = 0; def->format && def->format[i]; i++)
        tracking->format[i] = (char)tolower((unsigned char)def->format[i]);
    tracking->max_gap = def->max_gap > 0 ? def->max_gap : usual_max_gap;
    return TC_OK;
}

tc_status tc_read_motion_text(tc_slice text, const tc_motion_file_def *def, tc_tracking *tracking, tc_error *error) {
    TC_TRY(take_def(def, tracking, error));
    if (tc_slice_starts(text, "\xEF\xBB\xBF")) text = tc_slice_from(text, 3);
    TC_TRY((strcmp(tracking->format, "plus") == 0 ? tc_read_plus : tc_read_motion_table)(text, def, tracking, error));
    return tc_review_tracking(tracking, def, error);
}

// It is mapped, so the gigabytes of pixels that may follow a header are never read.
static tc_status read_mapped(int file, const tc_motion_file_def *def, tc_tracking *tracking, tc_error *error) {
    struct stat facts;
    if (fstat(file, &facts) != 0 || !S_ISREG(facts.st_mode))
        return TC_REFUSE(error, "it is a folder, a pipe or a device, not a file");
    const size_t size = (size_t)facts.st_size;
    if (size == 0) return tc_read_motion_text(tc_slice_of(""), def, tracking, error);
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    if (bytes == MAP_FAILED) return TC_REFUSE(error, "it cannot be read: %s", strerror(errno));
    const tc_status status = tc_read_motion_text((tc_slice){bytes, size}, def, tracking, error);
    munmap(bytes, size);
    return status;
}

tc_status tc_read_motion_file(const char *path, const tc_motion_file_def *def, tc_tracking *tracking, tc_error *error) {
    tc_motion_file_def chosen = *def;
    if (!def->format && !def->columns && !tc_is_motion_path(path))
        return TC_REFUSE(error, "%s: its extension does not say what it holds: give --format " FORMATS, path);
    if (!def->format) chosen.format = is_plus_path(path) ? "plus" : has_extension(path, "tum") ? "tum" : NULL;
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return TC_REFUSE(error, "%s: %s", path, strerror(errno));
    const tc_status status = read_mapped(file, &chosen, tracking, error);
    close(file);
    if (status != TC_OK) tc_locate(error, path);
    return status;
}
