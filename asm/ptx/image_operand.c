/* The operands of texture and surface instructions. Each source is marked with its role. */
#include "asm/ptx/operand.h"

static unsigned dimensions_of(enum geometry geometry)
{
    if (geometry == GEOMETRY_1D || geometry == GEOMETRY_A1D)
        return 1;
    return geometry == GEOMETRY_2D || geometry == GEOMETRY_A2D ? 2 : 3;
}

static bool has_layers(enum geometry geometry)
{
    return geometry == GEOMETRY_A1D || geometry == GEOMETRY_A2D || geometry == GEOMETRY_ACUBE;
}

static bool parse_in_role(struct parser *parser, const struct instruction *instruction, struct slot slot,
                          enum image_role role)
{
    if (!ptx_parse_scalar(parser, instruction, slot))
        return false;
    LIST_LAST(&parser->operands).role = role;
    return true;
}

static bool parse_handle(struct parser *parser, const struct instruction *instruction, enum image_role role)
{
    struct token name = parser->token;
    if (!parse_in_role(parser, instruction, (struct slot){.flags = SLOT_SYMBOL}, role))
        return false;
    const struct operand *handle = &LIST_LAST(&parser->operands);
    return handle->kind == OPERAND_REGISTER ||
           (handle->kind == OPERAND_VARIABLE && type_infos[handle->variable->type].class == CLASS_OPAQUE) ||
           ptx_error_at(parser, &name, "'%.*s' is not a texture, sampler or surface", TOKEN_TEXT(name));
}

/* A vector with a value for each dimension, perhaps after a layer and before padding. */
static bool parse_point(struct parser *parser, const struct instruction *instruction, enum ptx_type type,
                        enum image_role role)
{
    struct token first = parser->token;
    unsigned layers = role == IMAGE_ROLE_COORDINATE && has_layers(instruction->geometry), count = 0;
    unsigned needed = layers + dimensions_of(instruction->geometry);
    /* A layer is an integer even among floats, so the elements are read as bits. */
    if (!ptx_parse_vector(parser, instruction, (struct slot){.type = layers ? TYPE_B32 : type}, 4, &count))
        return false;
    if (count < needed)
        return ptx_error_at(parser, &first, "'%s' needs %u values here, found %u", instruction->mnemonic,
                            needed, count);
    struct operand *elements = &parser->operands.items[parser->operands.count - count];
    for (unsigned i = 0; i < count; i++) {
        elements[i].role = i < layers ? IMAGE_ROLE_LAYER : i < needed ? role : IMAGE_ROLE_PADDING;
        elements[i].type = i < layers ? TYPE_U32 : type;
    }
    return true;
}

static bool is_sampling(const struct instruction *instruction)
{
    return instruction->opcode == OP_TEX || instruction->opcode == OP_TLD4;
}

static enum ptx_type coordinate_type(const struct instruction *instruction)
{
    return is_sampling(instruction) ? instruction->types[1] : TYPE_S32;
}

/* image: '[' handle (',' sampler)? (',' coordinates)? ']' */
bool ptx_parse_image(struct parser *parser, const struct instruction *instruction, bool has_coordinates)
{
    if (!ptx_expect(parser, '[') || !parse_handle(parser, instruction, IMAGE_ROLE_HANDLE))
        return false;
    LIST_LAST(&parser->operands).punctuation |= OPENS_BRACKET;
    if (has_coordinates) {
        if (!ptx_expect(parser, ','))
            return false;
        if (is_sampling(instruction) && ptx_count_items_ahead(parser) > 1 &&
            !(parse_handle(parser, instruction, IMAGE_ROLE_SAMPLER) && ptx_expect(parser, ',')))
            return false;
        if (!parse_point(parser, instruction, coordinate_type(instruction), IMAGE_ROLE_COORDINATE))
            return false;
    }
    LIST_LAST(&parser->operands).punctuation |= CLOSES_BRACKET;
    return ptx_expect(parser, ']');
}

static bool parse_level_or_gradients(struct parser *parser, const struct instruction *instruction)
{
    if (instruction->mode == MODE_LEVEL)
        return ptx_expect(parser, ',') &&
               parse_in_role(parser, instruction, (struct slot){.type = coordinate_type(instruction)},
                             IMAGE_ROLE_LEVEL);
    if (instruction->mode == MODE_GRAD)
        return ptx_expect(parser, ',') && parse_point(parser, instruction, TYPE_F32, IMAGE_ROLE_GRADIENT_X) &&
               ptx_expect(parser, ',') && parse_point(parser, instruction, TYPE_F32, IMAGE_ROLE_GRADIENT_Y);
    return true;
}

/* sampling: (',' level | ',' gradient ',' gradient)? (',' offsets)? (',' depth)? */
bool ptx_parse_sampling(struct parser *parser, const struct instruction *instruction)
{
    if (!parse_level_or_gradients(parser, instruction))
        return false;
    if (!is_sampling(instruction) || !accept(parser, ','))
        return true;
    if (parser->token.kind == '{') {
        if (!parse_point(parser, instruction, TYPE_S32, IMAGE_ROLE_OFFSET))
            return false;
        if (!accept(parser, ','))
            return true;
    }
    return parse_in_role(parser, instruction, (struct slot){.type = TYPE_F32}, IMAGE_ROLE_DEPTH_COMPARE);
}
