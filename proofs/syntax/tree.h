// The kernels' source, as clang parses it. Macros are expanded and every conversion is spelt out.
#pragma once

#include "proofs/syntax/types.h"

// X(our name, clang's). Any other kind is NODE_OTHER, which the prover refuses if it meets one.
#define NODE_KINDS(X)                 \
    X(FUNCTION, FunctionDecl)         \
    X(PARAMETER, ParmVarDecl)         \
    X(VARIABLE, VarDecl)              \
    X(ENUMERATION, EnumDecl)          \
    X(ENUMERATOR, EnumConstantDecl)   \
    X(RECORD, RecordDecl)             \
    X(FIELD, FieldDecl)               \
    X(TYPEDEF, TypedefDecl)           \
    X(ANNOTATION, AnnotateAttr)       \
    X(BLOCK, CompoundStmt)            \
    X(DECLARATIONS, DeclStmt)         \
    X(HINTED, AttributedStmt)         \
    X(IF, IfStmt)                     \
    X(FOR, ForStmt)                   \
    X(WHILE, WhileStmt)               \
    X(DO, DoStmt)                     \
    X(SWITCH, SwitchStmt)             \
    X(CASE, CaseStmt)                 \
    X(DEFAULT, DefaultStmt)           \
    X(NOTHING, NullStmt)              \
    X(RETURN, ReturnStmt)             \
    X(BREAK, BreakStmt)               \
    X(CONTINUE, ContinueStmt)         \
    X(NUMBER, IntegerLiteral)         \
    X(CHARACTER, CharacterLiteral)    \
    X(SIZE, UnaryExprOrTypeTraitExpr) \
    X(CONSTANT, ConstantExpr)         \
    X(NAME, DeclRefExpr)              \
    X(BRACKETS, ParenExpr)            \
    X(CONVERSION, ImplicitCastExpr)   \
    X(CAST, CStyleCastExpr)           \
    X(UNARY, UnaryOperator)           \
    X(BINARY, BinaryOperator)         \
    X(UPDATE, CompoundAssignOperator) \
    X(CHOICE, ConditionalOperator)    \
    X(MEMBER, MemberExpr)             \
    X(ELEMENT, ArraySubscriptExpr)    \
    X(CALL, CallExpr)                 \
    X(LIST, InitListExpr)             \
    X(ZEROS, ImplicitValueInitExpr)   \
    X(LITERAL, CompoundLiteralExpr)

#define NODE_ID(name, spelling) NODE_##name,
typedef enum node_kind { NODE_OTHER, NODE_KINDS(NODE_ID) } node_kind;

// What the prover has learnt of a node, over all the passes.
typedef struct node_marks {
    bool is_reached;
    bool is_checked;              // An operation whose result was compared with its type.
    bool is_needed;               // A store that is read, or a premise that narrows something.
    bool is_used;                 // A variable that goes into something besides itself.
    struct node_marks *joined[2]; // If it stands for two sets of stores, and not for a node.
} node_marks;

typedef struct node node;
struct node {
    node_kind kind;
    const char *spelling; // Of its kind.
    const char *file;
    int line;
    const type *type;
    const type *working_type; // Of an update, such as +=, or what `sizeof` is given.
    const char *name;         // Or an operator, or the kind of a conversion.
    tc_i128 number;
    bool is_postfix, is_arrow, is_object, is_const, is_static, is_bit_field;
    node *declaration; // Of a name.
    int slot;          // Of a variable in its function; or of a function, how many it has.
    int address;       // Of a constant at file scope, or else zero.
    node_marks marks;
    int count;
    node **children; // Those that a `for` leaves out are NULL.
};

typedef struct program {
    arena arena;
    type_table types;
    node *root;
} program;

// From the output of `clang -Xclang -ast-dump=json`. Returns false if that cannot be read.
bool read_program(const char *path, program *result);
const node *function_named(const program *self, const char *name);
// NULL if it is only declared.
node *body_of(const node *function);
// Without brackets and the compiler's own conversions.
node *bare(node *expression);
bool is_kernel(const node *at);
// Whether it is in a file of arithmetic that passes share, as against a pass's own.
bool is_shared_maths(const node *at);
