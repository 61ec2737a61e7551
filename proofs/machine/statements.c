#include "kernels/error.h"
#include "proofs/machine/machine.h"

static void declare(machine *self, node *variable, const value *first) {
    TC_ASSERT(variable->slot < MOST_SLOTS);
    variable->marks.is_reached = true;
    const int address = self->frame->addresses[variable->slot] = push_cells(self, variable->type);
    const target cells = cells_at(address, variable->type);
    if (first) store(self, &(value){.target = &cells}, variable->type, first, variable);
}

static void declare_all(machine *self, const node *statement) {
    for (int i = 0; i < statement->count; i++) {
        node *variable = statement->children[i];
        if (variable->kind != NODE_VARIABLE) continue;
        const value *first = variable->count > 0 ? evaluate(self, variable->children[0]) : NULL;
        if (self->now) declare(self, variable, first);
    }
}

static void execute_if(machine *self, const node *statement) {
    const int top = self->now->top;
    const value *condition;
    path *other = branch(self, statement->children[0], &condition);
    execute(self, statement->children[1]);
    path *first = self->now;
    self->now = other;
    if (statement->count > 2) execute(self, statement->children[2]);
    self->now = join_paths(self, first, self->now, top);
}

static void leave(machine *self, path **gathered, int top) {
    *gathered = join_paths(self, *gathered, self->now, top);
    self->now = NULL;
}

static void execute_return(machine *self, const node *statement) {
    const value *result = statement->count > 0 ? evaluate(self, statement->children[0]) : NULL;
    self->frame->result = join_values(self, self->frame->result, narrowed(self, self->now, result));
    leave(self, &self->frame->returned, self->frame->base);
}

static void dispatch(machine *self, node *statement) {
    node **parts = statement->children;
    switch (statement->kind) {
    case NODE_BLOCK:
        for (int i = 0; i < statement->count; i++) execute(self, parts[i]);
        break;
    case NODE_DECLARATIONS:
        declare_all(self, statement);
        break;
    case NODE_HINTED:
        execute(self, parts[statement->count - 1]);
        break;
    case NODE_IF:
        execute_if(self, statement);
        break;
    case NODE_FOR:
        execute(self, parts[0]);
        run_loop(self, parts[2], parts[3], parts[4]);
        break;
    case NODE_WHILE:
        run_loop(self, parts[0], NULL, parts[1]);
        break;
    case NODE_RETURN:
        execute_return(self, statement);
        break;
    case NODE_BREAK:
    case NODE_CONTINUE:
        leave(self, statement->kind == NODE_BREAK ? &self->loop->broken : &self->loop->continued, self->loop->top);
        break;
    default:
        evaluate(self, statement);
    }
}

void execute(machine *self, node *statement) {
    if (!self->now || !statement) return;
    statement->marks.is_reached = true;
    const int top = self->now->top;
    dispatch(self, statement);
    if (self->now && statement->kind != NODE_DECLARATIONS) self->now->top = top;
}

// A premise covers the shared maths that its expression calls, but not a pass's own functions.
const value *call_function(machine *self, const node *function, const value **arguments, const node *call) {
    frame own = {.caller = self->frame, .call = call, .function = function, .base = self->now->top};
    node *premise = self->premise;
    self->frame = &own;
    if (!is_shared_maths(function)) self->premise = NULL;
    for (int i = 0; i < function->count; i++)
        if (function->children[i]->kind == NODE_PARAMETER) declare(self, function->children[i], arguments[i]);
    execute(self, body_of(function));
    self->now = join_paths(self, own.returned, self->now, own.base);
    self->frame = own.caller;
    self->premise = premise;
    if (!self->now) return NULL;
    return own.result ? own.result : constant(&self->maker, 0);
}
