/* The kinds of token. Their order matters: the parser tests for ranges. */
#ifndef JS_SYNTAX_TOKEN_H
#define JS_SYNTAX_TOKEN_H

#include "syntax/ast.h"

/* clang-format off */
/* X(NAME, text). Those up to COLON end an expression, and the next four begin a suffix. */
#define JS_PUNCTUATORS(X)                                                                          \
    X(CLOSE_PAREN, ")") X(CLOSE_BRACKET, "]") X(CLOSE_BRACE, "}") X(COMMA, ",") X(SEMICOLON, ";")  \
    X(COLON, ":")                                                                                  \
    X(OPEN_PAREN, "(") X(OPEN_BRACKET, "[") X(DOT, ".") X(OPTIONAL, "?.")                          \
    X(OPEN_BRACE, "{") X(ELLIPSIS, "...") X(QUESTION, "?") X(ARROW, "=>") X(BIT_NOT, "~")          \
    X(NOT, "!")                                                                                    \
    X(INCREMENT, "++") X(DECREMENT, "--") X(ASSIGN, "=")

/* These two are in the order of js_operator, which goes on to the first two keywords. */
#define JS_ASSIGNING_OPERATORS(X)                                                                  \
    X(ADD, "+") X(SUBTRACT, "-") X(MULTIPLY, "*") X(DIVIDE, "/") X(REMAINDER, "%")                 \
    X(POWER, "**") X(BIT_AND, "&") X(BIT_OR, "|") X(BIT_XOR, "^") X(SHIFT_LEFT, "<<")              \
    X(SHIFT_RIGHT, ">>") X(SHIFT_UNSIGNED, ">>>") X(AND, "&&") X(OR, "||") X(COALESCE, "??")
#define JS_COMPARING_OPERATORS(X)                                                                  \
    X(EQUAL, "==") X(NOT_EQUAL, "!=") X(SAME, "===") X(NOT_SAME, "!==")                            \
    X(LESS, "<") X(LESS_EQUAL, "<=") X(GREATER, ">") X(GREATER_EQUAL, ">=")

#define JS_KEYWORDS(X)                                                                             \
    X(INSTANCEOF, "instanceof") X(IN, "in") X(BREAK, "break") X(CASE, "case") X(CATCH, "catch")    \
    X(CLASS, "class") X(CONST, "const") X(CONTINUE, "continue") X(DEBUGGER, "debugger")            \
    X(DEFAULT, "default") X(DELETE, "delete") X(DO, "do") X(ELSE, "else") X(ENUM, "enum")          \
    X(EXPORT, "export") X(EXTENDS, "extends") X(FALSE, "false") X(FINALLY, "finally")              \
    X(FOR, "for") X(FUNCTION, "function") X(IF, "if") X(IMPORT, "import") X(NEW, "new")            \
    X(NULL, "null") X(RETURN, "return") X(SUPER, "super") X(SWITCH, "switch") X(THIS, "this")      \
    X(THROW, "throw") X(TRUE, "true") X(TRY, "try") X(TYPEOF, "typeof") X(VAR, "var")              \
    X(VOID, "void") X(WHILE, "while") X(WITH, "with")

/* Identifiers that mean something in some places. Those from EVAL on are restricted in some, and
 * those from YIELD on are reserved in strict code. */
#define JS_CONTEXTUAL_WORDS(X)                                                                     \
    X(APPLY, "apply") X(AS, "as") X(ASYNC, "async") X(CONSTRUCTOR, "constructor") X(FROM, "from")  \
    X(GET, "get") X(META, "meta") X(OF, "of") X(PROTO, "__proto__") X(PROTOTYPE, "prototype")      \
    X(SET, "set") X(TARGET, "target")                                                              \
    X(EVAL, "eval") X(ARGUMENTS, "arguments") X(AWAIT, "await")                                    \
    X(YIELD, "yield") X(LET, "let") X(STATIC, "static") X(IMPLEMENTS, "implements")                \
    X(INTERFACE, "interface") X(PACKAGE, "package") X(PRIVATE, "private")                          \
    X(PROTECTED, "protected") X(PUBLIC, "public")

#define JS_TOKEN_NAME(name, text) JS_TOKEN_##name,
#define JS_ASSIGNING_TOKEN_NAME(name, text) JS_TOKEN_##name##_ASSIGN,
typedef enum js_token_kind {
    JS_TOKEN_END,
    JS_PUNCTUATORS(JS_TOKEN_NAME)
    JS_ASSIGNING_OPERATORS(JS_ASSIGNING_TOKEN_NAME)
    JS_ASSIGNING_OPERATORS(JS_TOKEN_NAME)
    JS_COMPARING_OPERATORS(JS_TOKEN_NAME)
    JS_KEYWORDS(JS_TOKEN_NAME)
    JS_TOKEN_ESCAPED_KEYWORD, /* which can only name a property */
    JS_TOKEN_IDENTIFIER,      /* also a contextual word that has an escape */
    JS_CONTEXTUAL_WORDS(JS_TOKEN_NAME)
    JS_TOKEN_PRIVATE_NAME,
    JS_TOKEN_NUMBER,
    JS_TOKEN_BIGINT,
    JS_TOKEN_STRING,
    JS_TOKEN_TEMPLATE, /* from its backtick or brace to the next backtick or `${` */
    JS_TOKEN_REGEXP,
    JS_TOKEN_COUNT
} js_token_kind;
#undef JS_TOKEN_NAME
#undef JS_ASSIGNING_TOKEN_NAME
/* clang-format on */

_Static_assert(JS_TOKEN_IN - JS_TOKEN_ADD == JS_OPERATOR_IN, "an operator's token gives its code");

typedef struct js_token {
    js_token_kind kind;
    uint32_t start, end;
    bool follows_newline;
    /* A string or a template whose text is not its value, or a number with a leading zero. */
    bool is_irregular;
    union {
        js_name *name; /* of any word, and of a private name */
        double number;
    };
} js_token;

/* An IdentifierName. */
JS_INLINE bool js_token_is_word(js_token_kind kind)
{
    return kind >= JS_TOKEN_INSTANCEOF && kind < JS_TOKEN_PRIVATE_NAME;
}

JS_INLINE bool js_token_is_identifier(js_token_kind kind)
{
    return kind >= JS_TOKEN_IDENTIFIER && kind < JS_TOKEN_PRIVATE_NAME;
}

/* One that begins nothing else where an operand may stand. */
JS_INLINE bool js_token_is_plain_identifier(js_token_kind kind)
{
    return kind == JS_TOKEN_IDENTIFIER;
}

JS_INLINE bool js_token_starts_suffix(js_token_kind kind)
{
    return (kind >= JS_TOKEN_OPEN_PAREN && kind <= JS_TOKEN_OPTIONAL) || kind == JS_TOKEN_TEMPLATE;
}

JS_INLINE bool js_token_ends_expression(js_token_kind kind)
{
    return kind <= JS_TOKEN_COLON;
}

#endif
