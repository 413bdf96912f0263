// The instruction set (JVMS 6), listed once.
#pragma once

#include <stdint.h>

// How an instruction's operands are encoded.
typedef enum {
    OPERANDS_NONE,
    OPERANDS_BYTE,
    OPERANDS_SHORT,
    OPERANDS_LOCAL,
    OPERANDS_IINC,
    OPERANDS_NARROW_CONSTANT,
    OPERANDS_CONSTANT,
    OPERANDS_INTERFACE_CALL,
    OPERANDS_DYNAMIC_CALL,
    OPERANDS_ARRAY_TYPE,
    OPERANDS_MULTI_ARRAY,
    OPERANDS_BRANCH,
    OPERANDS_WIDE_BRANCH,
    OPERANDS_SWITCH,
    OPERANDS_WIDE,
} OperandFormat;

// Name, value, operand format, types popped, types pushed. The types are I, J, F, D, A (a reference) and * (one slot
// of any type), with the top of the stack last. They leave out whatever depends on a constant pool entry.
#define OPCODE_LIST(X)                               \
    X(nop, 0, NONE, "", "")                          \
    X(aconst_null, 1, NONE, "", "A")                 \
    X(iconst_m1, 2, NONE, "", "I")                   \
    X(iconst_0, 3, NONE, "", "I")                    \
    X(iconst_1, 4, NONE, "", "I")                    \
    X(iconst_2, 5, NONE, "", "I")                    \
    X(iconst_3, 6, NONE, "", "I")                    \
    X(iconst_4, 7, NONE, "", "I")                    \
    X(iconst_5, 8, NONE, "", "I")                    \
    X(lconst_0, 9, NONE, "", "J")                    \
    X(lconst_1, 10, NONE, "", "J")                   \
    X(fconst_0, 11, NONE, "", "F")                   \
    X(fconst_1, 12, NONE, "", "F")                   \
    X(fconst_2, 13, NONE, "", "F")                   \
    X(dconst_0, 14, NONE, "", "D")                   \
    X(dconst_1, 15, NONE, "", "D")                   \
    X(bipush, 16, BYTE, "", "I")                     \
    X(sipush, 17, SHORT, "", "I")                    \
    X(ldc, 18, NARROW_CONSTANT, "", "")              \
    X(ldc_w, 19, CONSTANT, "", "")                   \
    X(ldc2_w, 20, CONSTANT, "", "")                  \
    X(iload, 21, LOCAL, "", "I")                     \
    X(lload, 22, LOCAL, "", "J")                     \
    X(fload, 23, LOCAL, "", "F")                     \
    X(dload, 24, LOCAL, "", "D")                     \
    X(aload, 25, LOCAL, "", "A")                     \
    X(iload_0, 26, NONE, "", "I")                    \
    X(iload_1, 27, NONE, "", "I")                    \
    X(iload_2, 28, NONE, "", "I")                    \
    X(iload_3, 29, NONE, "", "I")                    \
    X(lload_0, 30, NONE, "", "J")                    \
    X(lload_1, 31, NONE, "", "J")                    \
    X(lload_2, 32, NONE, "", "J")                    \
    X(lload_3, 33, NONE, "", "J")                    \
    X(fload_0, 34, NONE, "", "F")                    \
    X(fload_1, 35, NONE, "", "F")                    \
    X(fload_2, 36, NONE, "", "F")                    \
    X(fload_3, 37, NONE, "", "F")                    \
    X(dload_0, 38, NONE, "", "D")                    \
    X(dload_1, 39, NONE, "", "D")                    \
    X(dload_2, 40, NONE, "", "D")                    \
    X(dload_3, 41, NONE, "", "D")                    \
    X(aload_0, 42, NONE, "", "A")                    \
    X(aload_1, 43, NONE, "", "A")                    \
    X(aload_2, 44, NONE, "", "A")                    \
    X(aload_3, 45, NONE, "", "A")                    \
    X(iaload, 46, NONE, "AI", "I")                   \
    X(laload, 47, NONE, "AI", "J")                   \
    X(faload, 48, NONE, "AI", "F")                   \
    X(daload, 49, NONE, "AI", "D")                   \
    X(aaload, 50, NONE, "AI", "A")                   \
    X(baload, 51, NONE, "AI", "I")                   \
    X(caload, 52, NONE, "AI", "I")                   \
    X(saload, 53, NONE, "AI", "I")                   \
    X(istore, 54, LOCAL, "I", "")                    \
    X(lstore, 55, LOCAL, "J", "")                    \
    X(fstore, 56, LOCAL, "F", "")                    \
    X(dstore, 57, LOCAL, "D", "")                    \
    X(astore, 58, LOCAL, "A", "")                    \
    X(istore_0, 59, NONE, "I", "")                   \
    X(istore_1, 60, NONE, "I", "")                   \
    X(istore_2, 61, NONE, "I", "")                   \
    X(istore_3, 62, NONE, "I", "")                   \
    X(lstore_0, 63, NONE, "J", "")                   \
    X(lstore_1, 64, NONE, "J", "")                   \
    X(lstore_2, 65, NONE, "J", "")                   \
    X(lstore_3, 66, NONE, "J", "")                   \
    X(fstore_0, 67, NONE, "F", "")                   \
    X(fstore_1, 68, NONE, "F", "")                   \
    X(fstore_2, 69, NONE, "F", "")                   \
    X(fstore_3, 70, NONE, "F", "")                   \
    X(dstore_0, 71, NONE, "D", "")                   \
    X(dstore_1, 72, NONE, "D", "")                   \
    X(dstore_2, 73, NONE, "D", "")                   \
    X(dstore_3, 74, NONE, "D", "")                   \
    X(astore_0, 75, NONE, "A", "")                   \
    X(astore_1, 76, NONE, "A", "")                   \
    X(astore_2, 77, NONE, "A", "")                   \
    X(astore_3, 78, NONE, "A", "")                   \
    X(iastore, 79, NONE, "AII", "")                  \
    X(lastore, 80, NONE, "AIJ", "")                  \
    X(fastore, 81, NONE, "AIF", "")                  \
    X(dastore, 82, NONE, "AID", "")                  \
    X(aastore, 83, NONE, "AIA", "")                  \
    X(bastore, 84, NONE, "AII", "")                  \
    X(castore, 85, NONE, "AII", "")                  \
    X(sastore, 86, NONE, "AII", "")                  \
    X(pop, 87, NONE, "*", "")                        \
    X(pop2, 88, NONE, "**", "")                      \
    X(dup, 89, NONE, "*", "**")                      \
    X(dup_x1, 90, NONE, "**", "***")                 \
    X(dup_x2, 91, NONE, "***", "****")               \
    X(dup2, 92, NONE, "**", "****")                  \
    X(dup2_x1, 93, NONE, "***", "*****")             \
    X(dup2_x2, 94, NONE, "****", "******")           \
    X(swap, 95, NONE, "**", "**")                    \
    X(iadd, 96, NONE, "II", "I")                     \
    X(ladd, 97, NONE, "JJ", "J")                     \
    X(fadd, 98, NONE, "FF", "F")                     \
    X(dadd, 99, NONE, "DD", "D")                     \
    X(isub, 100, NONE, "II", "I")                    \
    X(lsub, 101, NONE, "JJ", "J")                    \
    X(fsub, 102, NONE, "FF", "F")                    \
    X(dsub, 103, NONE, "DD", "D")                    \
    X(imul, 104, NONE, "II", "I")                    \
    X(lmul, 105, NONE, "JJ", "J")                    \
    X(fmul, 106, NONE, "FF", "F")                    \
    X(dmul, 107, NONE, "DD", "D")                    \
    X(idiv, 108, NONE, "II", "I")                    \
    X(ldiv, 109, NONE, "JJ", "J")                    \
    X(fdiv, 110, NONE, "FF", "F")                    \
    X(ddiv, 111, NONE, "DD", "D")                    \
    X(irem, 112, NONE, "II", "I")                    \
    X(lrem, 113, NONE, "JJ", "J")                    \
    X(frem, 114, NONE, "FF", "F")                    \
    X(drem, 115, NONE, "DD", "D")                    \
    X(ineg, 116, NONE, "I", "I")                     \
    X(lneg, 117, NONE, "J", "J")                     \
    X(fneg, 118, NONE, "F", "F")                     \
    X(dneg, 119, NONE, "D", "D")                     \
    X(ishl, 120, NONE, "II", "I")                    \
    X(lshl, 121, NONE, "JI", "J")                    \
    X(ishr, 122, NONE, "II", "I")                    \
    X(lshr, 123, NONE, "JI", "J")                    \
    X(iushr, 124, NONE, "II", "I")                   \
    X(lushr, 125, NONE, "JI", "J")                   \
    X(iand, 126, NONE, "II", "I")                    \
    X(land, 127, NONE, "JJ", "J")                    \
    X(ior, 128, NONE, "II", "I")                     \
    X(lor, 129, NONE, "JJ", "J")                     \
    X(ixor, 130, NONE, "II", "I")                    \
    X(lxor, 131, NONE, "JJ", "J")                    \
    X(iinc, 132, IINC, "", "")                       \
    X(i2l, 133, NONE, "I", "J")                      \
    X(i2f, 134, NONE, "I", "F")                      \
    X(i2d, 135, NONE, "I", "D")                      \
    X(l2i, 136, NONE, "J", "I")                      \
    X(l2f, 137, NONE, "J", "F")                      \
    X(l2d, 138, NONE, "J", "D")                      \
    X(f2i, 139, NONE, "F", "I")                      \
    X(f2l, 140, NONE, "F", "J")                      \
    X(f2d, 141, NONE, "F", "D")                      \
    X(d2i, 142, NONE, "D", "I")                      \
    X(d2l, 143, NONE, "D", "J")                      \
    X(d2f, 144, NONE, "D", "F")                      \
    X(i2b, 145, NONE, "I", "I")                      \
    X(i2c, 146, NONE, "I", "I")                      \
    X(i2s, 147, NONE, "I", "I")                      \
    X(lcmp, 148, NONE, "JJ", "I")                    \
    X(fcmpl, 149, NONE, "FF", "I")                   \
    X(fcmpg, 150, NONE, "FF", "I")                   \
    X(dcmpl, 151, NONE, "DD", "I")                   \
    X(dcmpg, 152, NONE, "DD", "I")                   \
    X(ifeq, 153, BRANCH, "I", "")                    \
    X(ifne, 154, BRANCH, "I", "")                    \
    X(iflt, 155, BRANCH, "I", "")                    \
    X(ifge, 156, BRANCH, "I", "")                    \
    X(ifgt, 157, BRANCH, "I", "")                    \
    X(ifle, 158, BRANCH, "I", "")                    \
    X(if_icmpeq, 159, BRANCH, "II", "")              \
    X(if_icmpne, 160, BRANCH, "II", "")              \
    X(if_icmplt, 161, BRANCH, "II", "")              \
    X(if_icmpge, 162, BRANCH, "II", "")              \
    X(if_icmpgt, 163, BRANCH, "II", "")              \
    X(if_icmple, 164, BRANCH, "II", "")              \
    X(if_acmpeq, 165, BRANCH, "AA", "")              \
    X(if_acmpne, 166, BRANCH, "AA", "")              \
    X(goto, 167, BRANCH, "", "")                     \
    X(jsr, 168, BRANCH, "", "A")                     \
    X(ret, 169, LOCAL, "", "")                       \
    X(tableswitch, 170, SWITCH, "I", "")             \
    X(lookupswitch, 171, SWITCH, "I", "")            \
    X(ireturn, 172, NONE, "I", "")                   \
    X(lreturn, 173, NONE, "J", "")                   \
    X(freturn, 174, NONE, "F", "")                   \
    X(dreturn, 175, NONE, "D", "")                   \
    X(areturn, 176, NONE, "A", "")                   \
    X(return, 177, NONE, "", "")                     \
    X(getstatic, 178, CONSTANT, "", "")              \
    X(putstatic, 179, CONSTANT, "", "")              \
    X(getfield, 180, CONSTANT, "A", "")              \
    X(putfield, 181, CONSTANT, "A", "")              \
    X(invokevirtual, 182, CONSTANT, "A", "")         \
    X(invokespecial, 183, CONSTANT, "A", "")         \
    X(invokestatic, 184, CONSTANT, "", "")           \
    X(invokeinterface, 185, INTERFACE_CALL, "A", "") \
    X(invokedynamic, 186, DYNAMIC_CALL, "", "")      \
    X(new, 187, CONSTANT, "", "A")                   \
    X(newarray, 188, ARRAY_TYPE, "I", "A")           \
    X(anewarray, 189, CONSTANT, "I", "A")            \
    X(arraylength, 190, NONE, "A", "I")              \
    X(athrow, 191, NONE, "A", "")                    \
    X(checkcast, 192, CONSTANT, "A", "A")            \
    X(instanceof, 193, CONSTANT, "A", "I")           \
    X(monitorenter, 194, NONE, "A", "")              \
    X(monitorexit, 195, NONE, "A", "")               \
    X(wide, 196, WIDE, "", "")                       \
    X(multianewarray, 197, MULTI_ARRAY, "", "A")     \
    X(ifnull, 198, BRANCH, "A", "")                  \
    X(ifnonnull, 199, BRANCH, "A", "")               \
    X(goto_w, 200, WIDE_BRANCH, "", "")              \
    X(jsr_w, 201, WIDE_BRANCH, "", "A")

// Instructions that no class file has, which vm/escape adds to a Body. They leave the operand stack alone.
#define PSEUDO_OPCODE_LIST(X)                                                                                        \
    X(warm)             /* has the method optimised at a warmth of `operand`; `second` is the index it had before */ \
    X(tick)             /* the entry of an inlined method */                                                         \
    X(forget)           /* `second` locals from `operand` on are no longer references */                             \
    X(count_eliminated) /* an allocation of the class with the id `operand` was saved here, or for 0 a locking */

#define AS_PSEUDO_OPCODE(name) OP_##name,
#define AS_OPCODE(name, value, format, pops, pushes) OP_##name = (value),
typedef enum { OPCODE_LIST(AS_OPCODE) OPCODE_COUNT, PSEUDO_OPCODE_LIST(AS_PSEUDO_OPCODE) OPCODE_LIMIT } Opcode;
#undef AS_PSEUDO_OPCODE
#undef AS_OPCODE

typedef struct {
    const char *name;
    uint8_t format; // OperandFormat
    char pops[5], pushes[7];
} OpcodeInfo;

extern const OpcodeInfo opcode_info[OPCODE_LIMIT];

// For dup, swap and their relatives: the popped slot that each pushed slot copies, as digits counted from the deepest
// ("101" for dup_x1). NULL for any other opcode.
const char *opcode_shuffle(Opcode opcode);
