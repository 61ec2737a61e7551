// The calls of an exported scenario.
#pragma once

#include "api/exports/lua/things.h"

// commands.c
// The first time through, in place of writing it. The command must have been checked.
tc_status tc_lua_survey_command(tc_lua_things *things, const tc_command *command, tc_error *error);
// It stops short once the text is past TC_MAX_SCENARIO_BYTES.
void tc_lua_put_command(tc_lua_text *text, tc_lua_things *things, const tc_command *command);

// task.c
// From the text of its event.
tc_status tc_lua_put_task(tc_lua_text *text, const char *event, tc_error *error);
