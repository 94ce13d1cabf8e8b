/* Inline PTX, in GNU syntax. */
#include "asm/cc/parse/parser.h"

enum section { SECTION_TEXT, SECTION_OUTPUTS, SECTION_INPUTS, SECTION_CLOBBERS };

/* constraint '(' expression ')' */
static struct asm_operand parse_operand(struct front *f, bool is_output)
{
    struct source_loc loc = here(f);
    struct asm_operand operand = {.constraint = parse_string(f, NULL)};
    if (is_output != (operand.constraint[0] == '=' || operand.constraint[0] == '+'))
        fail_at(f, loc,
                is_output ? "an output's constraint must start with '=' or '+'"
                          : "an input's constraint cannot start with '=' or '+'");
    expect_token(f, TOKEN_LEFT_PAREN);
    operand.expr = settle_expr(f, parse_expression(f));
    expect_token(f, TOKEN_RIGHT_PAREN);
    if (is_output)
        check_assignable(f, operand.expr, loc);
    else
        operand.expr = to_rvalue(f, operand.expr);
    if (!type_is_scalar(operand.expr->type))
        fail_at(f, operand.expr->loc, "an operand of asm cannot have type '%s'",
                type_name(f, operand.expr->type));
    if (operand.constraint[0] == 'n' && operand.expr->kind != EXPR_CONSTANT &&
        is_constant_expression(f, operand.expr))
        operand.expr = expr_constant(f, operand.expr->type, evaluate_constant(f, operand.expr), loc);
    return operand;
}

/* asm volatile? '(' text (':' outputs (':' inputs (':' clobbers)?)?)? ')' ';' */
struct stmt *parse_asm(struct front *f)
{
    struct stmt *stmt = stmt_new(f, STMT_ASM, advance(f)->loc);
    struct assembly *assembly = stmt->assembly = NEW(f, struct assembly);
    assembly->is_volatile = accept_token(f, TOKEN_VOLATILE);
    expect_token(f, TOKEN_LEFT_PAREN);
    assembly->text = parse_string(f, NULL);
    assembly->is_basic = peek(f) == TOKEN_RIGHT_PAREN;
    for (unsigned section = SECTION_TEXT;
         section < SECTION_CLOBBERS && (peek(f) == TOKEN_COLON || peek(f) == TOKEN_SCOPE);) {
        section += advance(f)->kind == TOKEN_SCOPE ? 2 : 1;
        for (; peek(f) == TOKEN_STRING; accept_token(f, TOKEN_COMMA)) {
            if (section >= SECTION_CLOBBERS)
                assembly->clobbers_memory |= strcmp(parse_string(f, NULL), "memory") == 0;
            else
                PUSH(f, &assembly->operands, parse_operand(f, section == SECTION_OUTPUTS));
        }
    }
    expect_token(f, TOKEN_RIGHT_PAREN);
    expect_semicolon(f);
    return stmt;
}
