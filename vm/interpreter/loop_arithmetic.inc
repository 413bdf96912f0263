// Part of loop.inc: moves, constants and arithmetic.

#define RESULT(name, value) \
    do_##name : A = (value); \
    NEXT(1)

// Unsigned operands wrap as Java's do.
#define INTEGER(name, Type, member, make, expression)  \
    do_##name : {                                      \
        const Type x = (Type)B.member, y = (Type)C.member; \
        A = make(expression);                          \
        NEXT(1);                                       \
    }                                                  \
    do_##name##_constant : {                           \
        const Type x = (Type)B.member, y = (Type)pc->wide; \
        A = make(expression);                          \
        NEXT(1);                                       \
    }
#define INT(name, expression) INTEGER(name, uint32_t, i, value_int, (int32_t)(expression))
#define LONG(name, expression) INTEGER(name, uint64_t, j, value_long, (int64_t)(expression))

// A constant divisor is neither 0 nor -1.
#define DIVISION(name, member, make, function, operator)  \
    do_##name : FAIL_IF(C.member == 0, division_by_zero); \
    A = make(function(B.member, C.member));               \
    NEXT(1);                                              \
    RESULT(name##_constant, make(B.member operator pc->wide));

RESULT(move, B);
RESULT(constant, value_int(pc->wide));

do_move2: {
    Value *const to = &A;
    const Value b = B, c = C;
    to[0] = b;
    to[1] = c;
    NEXT(1);
}

do_move3: {
    Value *const to = &A;
    const Value b = B, c = C, d = D;
    to[0] = b;
    to[1] = c;
    to[2] = d;
    NEXT(1);
}

do_long_constant:
    A.bits = pc[1].constant;
    NEXT(2);

INT(iadd, x + y)
INT(isub, x - y)
INT(imul, x * y)
INT(iand, x & y)
INT(ior, x | y)
INT(ixor, x ^ y)
INT(ishl, x << (y & 31))
INT(ishr, (int32_t)x >> (y & 31))
INT(iushr, x >> (y & 31))
LONG(ladd, x + y)
LONG(lsub, x - y)
LONG(lmul, x * y)
LONG(land, x & y)
LONG(lor, x | y)
LONG(lxor, x ^ y)
LONG(lshl, x << (y & 63))
LONG(lshr, (int64_t)x >> (y & 63))
LONG(lushr, x >> (y & 63))
DIVISION(idiv, i, value_int, int_quotient, /)
DIVISION(irem, i, value_int, int_remainder, %)
DIVISION(ldiv, j, value_long, long_quotient, /)
DIVISION(lrem, j, value_long, long_remainder, %)

division_by_zero:
    THROW(throw_new(t, CLASS_ArithmeticException, "/ by zero"));

RESULT(fadd, value_float(IN_ORDER(B.f, +, C.f)));
RESULT(fsub, value_float(B.f - C.f));
RESULT(fmul, value_float(IN_ORDER(B.f, *, C.f)));
RESULT(fdiv, value_float(B.f / C.f));
RESULT(frem, value_float(fmodf(B.f, C.f)));
RESULT(dadd, value_double(IN_ORDER(B.d, +, C.d)));
RESULT(dsub, value_double(B.d - C.d));
RESULT(dmul, value_double(IN_ORDER(B.d, *, C.d)));
RESULT(ddiv, value_double(B.d / C.d));
RESULT(drem, value_double(fmod(B.d, C.d)));
RESULT(ineg, value_int((int32_t)(0U - (uint32_t)B.i)));
RESULT(lneg, value_long((int64_t)(0U - B.bits)));
RESULT(fneg, value_float(-B.f));
RESULT(dneg, value_double(-B.d));
RESULT(i2l, value_long(B.i));
RESULT(i2f, value_float((float)B.i));
RESULT(i2d, value_double(B.i));
RESULT(l2i, value_int((int32_t)B.j));
RESULT(l2f, value_float((float)B.j));
RESULT(l2d, value_double((double)B.j));
RESULT(f2i, value_int(saturated_int(B.f)));
RESULT(f2l, value_long(saturated_long(B.f)));
RESULT(f2d, value_double(B.f));
RESULT(d2i, value_int(saturated_int(B.d)));
RESULT(d2l, value_long(saturated_long(B.d)));
RESULT(d2f, value_float((float)B.d));
RESULT(i2b, value_int((int8_t)B.i));
RESULT(i2c, value_int((uint16_t)B.i));
RESULT(i2s, value_int((int16_t)B.i));
RESULT(lcmp, value_int(compare_longs(B.j, C.j)));
RESULT(fcmpl, value_int(compare_floating(B.f, C.f, -1)));
RESULT(fcmpg, value_int(compare_floating(B.f, C.f, 1)));
RESULT(dcmpl, value_int(compare_floating(B.d, C.d, -1)));
RESULT(dcmpg, value_int(compare_floating(B.d, C.d, 1)));
