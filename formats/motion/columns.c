#include "formats/motion/columns.h"

#include <stdio.h>
#include <string.h>

tc_status tc_find_group(tc_column_roles *roles, tc_slice name, tc_column_group **group, tc_error *error) {
    if (name.size >= TC_NAME_SIZE)
        return TC_REFUSE(error, "a tool's name may have %d bytes, unlike '%.*s'", TC_NAME_SIZE - 1, TC_SHOWN(name));
    TC_EACH(tc_column_group, known, roles->groups) {
        *group = known;
        if (tc_slice_is(name, known->name)) return TC_OK;
    }
    TC_APPEND(roles->groups, error, (tc_column_group){0});
    *group = &roles->groups.items[roles->groups.count - 1];
    memcpy((*group)->name, name.at, name.size);
    return TC_OK;
}

// A plain "time" is preferred to the likes of "system_time".
static void note_row_role(const tc_table_survey *survey, int column, tc_column_roles *roles) {
    const tc_heading *heading = &survey->headings.items[column - 1];
    int *known = &roles->of[heading->role];
    if (*known == 0 || (!heading->tool[0] && survey->headings.items[*known - 1].tool[0])) *known = column;
}

tc_status tc_recognise_columns(const tc_table_survey *survey, tc_column_roles *roles, tc_error *error) {
    for (int column = 1; column <= survey->headings.count; column++) {
        const tc_heading *heading = &survey->headings.items[column - 1];
        if (heading->role >= TC_TOOL_ROLES) note_row_role(survey, column, roles);
        if (heading->role >= TC_TOOL_ROLES || heading->role == TC_ROLE_NONE) continue;
        tc_column_group *group;
        TC_TRY(tc_find_group(roles, tc_slice_of(heading->tool), &group, error));
        if (group->of[heading->role] == 0)
            group->of[heading->role] = column;
        else if (heading->role <= TC_ROLE_Z && !roles->def.columns)
            return TC_REFUSE(error, "columns %d and %d are both '%s': say which tool each belongs to with --columns",
                             group->of[heading->role], column, heading->text);
    }
    // Only its place tells that "m" or "mm" is minutes.
    if (roles->of[TC_ROLE_HOUR] > 0 && roles->of[TC_ROLE_SECOND] == roles->of[TC_ROLE_HOUR] + 2 &&
        roles->of[TC_ROLE_MINUTE] == 0)
        roles->of[TC_ROLE_MINUTE] = roles->of[TC_ROLE_HOUR] + 1;
    if (roles->of[TC_ROLE_TIME] > 0)
        memset(&roles->of[TC_ROLE_HOUR], 0, (TC_ROLE_COUNTER - TC_ROLE_HOUR) * sizeof *roles->of);
    return TC_OK;
}
