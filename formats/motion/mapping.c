// Reads "time=1, left.position=2..4, left.quaternion=qa+qb+qc+qd".
#include <string.h>

#include "formats/motion/columns.h"

enum { MOST_LISTED = 16 };

typedef struct column_list {
    int items[MOST_LISTED], count;
} column_list;

// By its heading or its number, or 0.
static int find_column(const tc_table_survey *survey, tc_slice name) {
    for (int i = 0; i < survey->headings.count; i++)
        if (name.size > 0 && tc_slice_is(name, survey->headings.items[i].text)) return i + 1;
    tc_decimal number;
    const bool is_whole = tc_scan_decimal(name, &number) && number.exponent == 0 && !number.is_negative;
    return is_whole && number.digits <= (uint64_t)tc_max(survey->width, survey->headings.count) ? (int)number.digits
                                                                                                : 0;
}

static tc_status add_range(const tc_table_survey *survey, tc_slice text, column_list *list, tc_error *error) {
    int first = find_column(survey, text), last = first;
    for (const char *mark = ".."; first == 0 && mark; mark = mark[0] == '.' ? "-" : NULL) {
        const char *middle = memmem(text.at, text.size, mark, strlen(mark));
        if (!middle) continue;
        const size_t size = (size_t)(middle - text.at);
        first = find_column(survey, tc_trim((tc_slice){text.at, size}));
        last = find_column(survey, tc_trim(tc_slice_from(text, size + strlen(mark))));
    }
    if (first == 0 || last < first)
        return TC_REFUSE(error, "--columns names '%.*s', and it has no such column", TC_SHOWN(text));
    if (last - first >= MOST_LISTED - list->count)
        return TC_REFUSE(error, "--columns gives more than %d columns for one thing", MOST_LISTED);
    while (first <= last) list->items[list->count++] = first++;
    return TC_OK;
}

static const struct {
    const char *names, *counts;
    tc_column_role first;
    uint32_t allowed; // A bit for each count.
} sets[] = {
    {"position", "3", TC_ROLE_X, 1 << 3},         {"quaternion", "4", TC_ROLE_Q0, 1 << 4},
    {"euler angles", "3", TC_ROLE_ANGLE, 1 << 3}, {"matrix", "9, 12 or 16", TC_ROLE_MATRIX, 1 << 9 | 1 << 12 | 1 << 16},
    {"clock", "1 to 5", TC_ROLE_HOUR, 0x3E},      {"tool", "1", TC_ROLE_TOOL, 1 << 1}};

static tc_status find_role(tc_slice key, int count, tc_column_role *role, tc_error *error) {
    *role = tc_role_named(key);
    const char *counts = "1";
    uint32_t allowed = 1 << 1;
    for (size_t i = 0; i < TC_COUNT_OF(sets); i++)
        if (tc_slice_among(key, sets[i].names))
            *role = sets[i].first, counts = sets[i].counts, allowed = sets[i].allowed;
    if (*role == TC_ROLE_HOUR && count == 1 && tc_slice_is(key, "clock")) *role = TC_ROLE_TIME;
    if (*role == TC_ROLE_NONE)
        return TC_REFUSE(error,
                         "--columns knows no '%.*s': choose from time, clock, tool, position, x, y, z, quaternion, qw, "
                         "qx, qy, qz, matrix, euler, status, valid and gripper",
                         TC_SHOWN(key));
    if (allowed >> count & 1) return TC_OK;
    return TC_REFUSE(error, "in --columns, %.*s takes %s of them, not %d", TC_SHOWN(key), counts, count);
}

static tc_status read_entry(const tc_table_survey *survey, tc_slice entry, tc_column_roles *mapped, tc_error *error) {
    tc_slice key = tc_take_until(&entry, '='), tool = {key.at, 0};
    if (tc_trim(entry).size == 0)
        return TC_REFUSE(error, "--columns is like 'time=1,position=2..4', and '%.*s' has no column", TC_SHOWN(key));
    const char *dot = memrchr(key.at, '.', key.size);
    if (dot) tool.size = (size_t)(dot - key.at), key = tc_slice_from(key, tool.size + 1);
    column_list list = {0};
    while (entry.size > 0) TC_TRY(add_range(survey, tc_take_until(&entry, '+'), &list, error));
    tc_column_role role;
    TC_TRY(find_role(key, list.count, &role, error));
    tc_column_group *group = NULL;
    if (role < TC_TOOL_ROLES) TC_TRY(tc_find_group(mapped, tool, &group, error));
    int *columns = (group ? group->of : mapped->of) + role;
    const int side = list.count == 9 ? 3 : 4;
    for (int i = 0; i < list.count; i++)
        columns[role == TC_ROLE_MATRIX ? i / side * TC_MATRIX_SIDE + i % side : i] = list.items[i];
    return TC_OK;
}

// Roles go in families: a rotation that is mapped replaces one that was recognised, whatever their forms.
static bool overrule(int *known, const int *mapped, tc_column_role first, tc_column_role end) {
    bool is_mapped = false;
    for (tc_column_role role = first; role < end; role++) is_mapped |= mapped[role] > 0;
    if (is_mapped) memcpy(known + first, mapped + first, (end - first) * sizeof *known);
    return is_mapped;
}

static tc_status merge(const tc_column_roles *mapped, tc_column_roles *roles, tc_error *error) {
    overrule(roles->of, mapped->of, TC_ROLE_TIME, TC_ROLE_TOOL);
    overrule(roles->of, mapped->of, TC_ROLE_TOOL, TC_ROLES);
    TC_EACH(const tc_column_group, given, mapped->groups) {
        tc_column_group *group;
        TC_TRY(tc_find_group(roles, tc_slice_of(given->name), &group, error));
        memcpy(group->name, given->name, sizeof group->name);
        group->is_mapped = given->of[TC_ROLE_MATRIX + 3] > 0;
        for (tc_column_role role = TC_ROLE_X; role <= TC_ROLE_Z; role++)
            group->is_mapped |= overrule(group->of, given->of, role, role + 1);
        overrule(group->of, given->of, TC_ROLE_QW, TC_ROLE_STATUS);
        overrule(group->of, given->of, TC_ROLE_STATUS, TC_ROLE_GRIPPER);
        overrule(group->of, given->of, TC_ROLE_GRIPPER, TC_TOOL_ROLES);
    }
    return TC_OK;
}

tc_status tc_map_columns(const tc_table_survey *survey, tc_column_roles *roles, tc_error *error) {
    if (!roles->def.columns) return TC_OK;
    tc_column_roles mapped = {0};
    tc_status status = TC_OK;
    for (tc_slice rest = tc_slice_of(roles->def.columns); status == TC_OK && rest.size > 0;)
        status = read_entry(survey, tc_take_until(&rest, ','), &mapped, error);
    if (status == TC_OK) status = merge(&mapped, roles, error);
    free(mapped.groups.items);
    return status;
}
