// A tool's force model as a table.
#include "scripting/calls/calls.h"

// model:at{ position, rotation }. The model is its upvalue, so a table that is kept goes on describing its own step.
static int method_at(lua_State *lua) {
    const tc_force_model *model = lua_touserdata(lua, lua_upvalueindex(1));
    if (lua_gettop(lua) < 2) tc_raise(lua, "at is a method that takes a pose: call it as model:at{ position = ... }");
    const tc_options options = tc_open_options(lua, 2, "at", (const char *const[]){"position", "rotation", NULL});
    tc_vec position = model->position;
    tc_rotation rotation = model->rotation;
    tc_vec_option(options, "position", &position);
    tc_rotation_option(options, "rotation", &rotation);
    return tc_push_wrench(lua, tc_force_model_at(model, position, rotation));
}

int tc_method_force_model(lua_State *lua) {
    static const char *const kinds[] = {
        [TC_FORCE_FREE] = "free", [TC_FORCE_CONTACT] = "contact", [TC_FORCE_HELD] = "held"};
    const tc_tool tool = {tc_self(lua, TC_HANDLE_TOOL, "force_model")};
    tc_force_model model;
    tc_error error;
    tc_leave(lua, "force_model", tc_tool_get_force_model(tc_enter(lua), tool, &model, &error), &error);
    lua_newtable(lua);
    lua_pushstring(lua, kinds[model.kind]);
    lua_setfield(lua, -2, "kind");
    tc_set_integer_field(lua, "step", model.step);
    tc_set_vec_field(lua, "position", model.position);
    tc_set_vec_field(lua, "centre", model.centre);
    tc_set_vec_field(lua, "force", model.force);
    tc_set_vec_field(lua, "couple", model.couple);
    tc_set_vec_field(lua, "normal", model.normal);
    tc_set_number_field(lua, "friction", model.friction);
    lua_newtable(lua);
    for (int row = 0; row < 3; row++) {
        tc_push_vec(lua, model.stiffness[row]);
        lua_rawseti(lua, -2, row + 1);
    }
    lua_setfield(lua, -2, "stiffness");
    *(tc_force_model *)lua_newuserdatauv(lua, sizeof model, 0) = model;
    lua_pushcclosure(lua, method_at, 1);
    lua_setfield(lua, -2, "at");
    return 1;
}
