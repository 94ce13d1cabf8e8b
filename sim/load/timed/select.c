/* Instruction selection: which machine instruction, or sequence, does a PTX instruction's work. */
#include "sim/load/timed/machine.h"

static bool is_wide(enum ptx_type type)
{
    return type_infos[type].bits == 64;
}

static enum machine_opcode by_precision(enum ptx_type type, enum machine_opcode single,
                                        enum machine_opcode wide)
{
    return type == TYPE_F32 ? single : type == TYPE_F64 ? wide : M_HFMA;
}

static enum machine_opcode select_float_division(const struct instruction *instruction)
{
    if (instruction->types[0] == TYPE_F64)
        return M_DDIV;
    if (instruction->flags & FLAG_APPROX)
        return instruction->flags & FLAG_FTZ ? M_FDIV_FLUSHED : M_FDIV_APPROX;
    return instruction->flags & FLAG_FULL ? M_FDIV_FULL : M_FDIV;
}

/* The special function unit flushes subnormals, so without .ftz they are scaled around it. */
static enum machine_opcode select_function(const struct instruction *instruction)
{
    enum opcode opcode = instruction->opcode;
    bool is_double = instruction->types[0] == TYPE_F64, is_approximate = instruction->flags & FLAG_APPROX;
    if (is_approximate && (instruction->flags & FLAG_FTZ))
        return M_MUFU;
    if (is_double)
        return opcode == OP_RCP ? M_DRCP : opcode == OP_SQRT ? M_DSQRT : M_DRSQRT;
    if (instruction->types[0] != TYPE_F32)
        return M_MUFU;
    if (opcode == OP_RCP)
        return is_approximate ? M_FRCP_APPROX : M_FRCP;
    return is_approximate ? M_MUFU_SCALED : M_FSQRT;
}

static enum machine_opcode select_float(const struct instruction *instruction)
{
    enum ptx_type type = instruction->types[0];
    switch (instruction->opcode) {
    case OP_ADD:
    case OP_SUB:
        return by_precision(type, M_FADD, M_DADD);
    case OP_MUL:
        return by_precision(type, M_FMUL, M_DMUL);
    case OP_ABS:
    case OP_NEG:
        return by_precision(type, M_FSIGN, M_DSIGN);
    case OP_MIN:
    case OP_MAX:
        return by_precision(type, M_FMNMX, M_DMNMX);
    case OP_SETP:
    case OP_TESTP:
        return by_precision(type, M_FSETP, M_DSETP);
    case OP_SELP:
        return by_precision(type, M_FSEL, M_SEL_64);
    case OP_DIV:
        return select_float_division(instruction);
    case OP_RCP:
    case OP_SQRT:
    case OP_RSQRT:
    case OP_LG2:
    case OP_EX2:
        return select_function(instruction);
    case OP_SIN:
    case OP_COS:
        return M_MUFU_ANGLE;
    case OP_TANH:
        return M_MUFU;
    case OP_COPYSIGN:
        return M_LOP;
    default:
        return by_precision(type, M_FFMA, M_DFMA);
    }
}

static enum machine_opcode select_multiply(const struct instruction *instruction)
{
    bool adds = instruction->opcode != OP_MUL;
    if (is_wide(instruction->types[0]))
        return instruction->mode == MODE_HI ? M_IMUL_HI_64 : M_IMUL_64;
    if (instruction->mode == MODE_HI)
        return M_IMAD_HI;
    if (instruction->mode == MODE_WIDE && type_bytes(instruction->types[0]) == 4)
        return adds ? M_IMAD_WIDE : M_IMUL_WIDE;
    return adds ? M_IMAD : M_IMUL;
}

static enum machine_opcode select_integer_division(const struct instruction *instruction)
{
    bool is_signed = type_is_signed(instruction->types[0]);
    if (is_wide(instruction->types[0]))
        return is_signed ? M_DIV_S64 : M_DIV_U64;
    if (instruction->opcode == OP_REM)
        return is_signed ? M_REM_S32 : M_REM_U32;
    return is_signed ? M_DIV_S32 : M_DIV_U32;
}

static enum machine_opcode select_integer(const struct instruction *instruction)
{
    bool wide = is_wide(instruction->types[0]);
    switch (instruction->opcode) {
    case OP_ADD:
    case OP_SUB:
    case OP_NEG:
        return wide ? M_ADD_64 : instruction->flags & (FLAG_CC | FLAG_SAT) ? M_IADD_CARRY : M_IADD;
    case OP_ADDC:
    case OP_SUBC:
        return M_IADD_X;
    case OP_MUL:
    case OP_MAD:
    case OP_MADC:
        return select_multiply(instruction);
    case OP_MUL24:
    case OP_MAD24:
        return M_IMUL_24;
    case OP_DIV:
    case OP_REM:
        return select_integer_division(instruction);
    case OP_ABS:
    case OP_SAD:
        return wide ? M_IABS_64 : M_IABS;
    case OP_MIN:
    case OP_MAX:
        return wide ? M_IMNMX_64 : M_IMNMX;
    case OP_DP4A:
    case OP_DP2A:
        return M_IDP;
    case OP_POPC:
        return wide ? M_BITS_64 : M_POPC;
    case OP_CLZ:
        return wide ? M_BITS_64 : M_CLZ;
    case OP_BFIND:
        return wide ? M_BITS_64 : M_FLO;
    case OP_BREV:
        return wide ? M_BITS_64 : M_BREV;
    case OP_BFE:
        return M_BFE;
    case OP_BFI:
        return M_BFI;
    case OP_AND:
    case OP_OR:
    case OP_XOR:
    case OP_NOT:
    case OP_LOP3:
        return instruction->types[0] == TYPE_PRED ? M_PLOP : wide ? M_LOP_64 : M_LOP;
    case OP_SHL:
        return wide ? M_SHL_64 : M_SHL;
    case OP_SHR:
        return wide ? M_SHR_64 : M_SHR;
    case OP_SETP:
        return wide ? M_ISETP_64 : M_ISETP;
    case OP_SELP:
        return wide ? M_SEL_64 : M_SEL;
    case OP_CNOT:
        return M_ISET;
    case OP_SHF:
    case OP_PRMT:
    case OP_SZEXT:
    case OP_BMSK:
    case OP_CVT_PACK:
        return M_PRMT;
    default:
        return M_VIDEO;
    }
}

static enum machine_opcode select_integer_conversion(const struct instruction *instruction)
{
    enum ptx_type to = instruction->types[0], from = instruction->types[1];
    if (instruction->flags & FLAG_SAT)
        return M_IMNMX;
    if (type_bytes(to) <= type_bytes(from))
        return is_wide(from) && !is_wide(to) ? M_TRUNCATE : M_MOV;
    if (type_bytes(from) < 4)
        return M_PRMT;
    return type_is_signed(from) ? M_SIGN_EXTEND : M_MOV;
}

static enum machine_opcode select_conversion(const struct instruction *instruction,
                                             const struct target *target)
{
    enum ptx_type to = instruction->types[0], from = instruction->types[1];
    bool is_directed = instruction->rounding == ROUND_RM || instruction->rounding == ROUND_RP;
    if (!type_is_float(to) && !type_is_float(from))
        return select_integer_conversion(instruction);
    if (is_wide(to) || is_wide(from))
        return M_F2F_64;
    if (!type_is_float(to))
        return M_F2I;
    if (!type_is_float(from))
        return target->has_fast_conversions && to == TYPE_F32 && !is_directed ? M_I2FP : M_I2F;
    if (instruction->flags & FLAG_INTEGER_ROUNDING)
        return M_FRND;
    if (from != TYPE_F32)
        return M_HFMA;
    return to == TYPE_F32 ? M_FSIGN : target->has_fast_conversions ? M_F2FP : M_FRND;
}

static enum machine_opcode select_move(const struct instruction *instruction)
{
    const struct operand *source = &instruction->operands[instruction->dest_count];
    if (instruction->operand_count > instruction->dest_count + 1)
        return M_PACK;
    if (source->kind == OPERAND_SPECIAL && source->special >= SPECIAL_CLOCK &&
        source->special <= SPECIAL_GLOBALTIMER_HI)
        return M_CS2R;
    return M_MOV;
}

enum machine_opcode timed_select_opcode(const struct op *op, const struct target *target)
{
    const struct instruction *instruction = op->instruction;
    bool accesses = op->flags & OP_ACCESSES;
    switch (instruction->opcode) {
    case OP_MOV:
        return select_move(instruction);
    case OP_CVTA:
        return M_MOV;
    case OP_CVT:
        return select_conversion(instruction, target);
    case OP_SET:
    case OP_ISSPACEP:
        return M_ISET;
    case OP_SLCT:
        return M_SLCT;
    case OP_LD:
    case OP_LDU:
        return accesses ? M_LOAD : op->flags & OP_READS_LAUNCH ? M_LDC : M_ARGUMENT;
    case OP_ST:
    case OP_SUST:
        return accesses ? M_STORE : M_ARGUMENT;
    case OP_ATOM:
    case OP_RED:
        return op->retries ? M_ATOM_BY_RETRY : M_ATOM;
    case OP_PREFETCH:
    case OP_PREFETCHU:
        return accesses ? M_PREFETCH : M_ARGUMENT;
    case OP_CP_ASYNC:
        return M_LDGSTS;
    case OP_CP_ASYNC_COMMIT_GROUP:
    case OP_CP_ASYNC_WAIT_GROUP:
    case OP_CP_ASYNC_WAIT_ALL:
        return M_DEPBAR;
    case OP_TEX:
    case OP_TLD4:
    case OP_SULD:
        return M_TEX;
    case OP_TXQ:
    case OP_SUQ:
        return M_LDC;
    case OP_SHFL:
        return M_SHFL;
    case OP_VOTE:
    case OP_ACTIVEMASK:
    case OP_ELECT:
        return M_VOTE;
    case OP_MATCH:
    case OP_REDUX:
        return M_REDUX;
    case OP_BAR_WARP_SYNC:
    case OP_PMEVENT:
        return M_WARPSYNC;
    case OP_BAR:
        return M_BAR;
    case OP_MEMBAR:
        return M_MEMBAR;
    case OP_NANOSLEEP:
        return M_NANOSLEEP;
    case OP_BRA:
    case OP_BRX_IDX:
        return M_BRA;
    case OP_CALL:
    case OP_TRAP:
    case OP_BRKPT:
    case OP_UNSUPPORTED:
        return M_CALL;
    case OP_RET:
        return op->routine->function->is_kernel ? M_EXIT : M_BRA;
    case OP_EXIT:
        return M_EXIT;
    default:
        return type_is_float(instruction->types[0]) ? select_float(instruction) : select_integer(instruction);
    }
}
