// Java's operators and conversions.
#include "vm/debugger/terminal/evaluation.h"
#include "vm/debugger/terminal/values.h"
#include "vm/interpreter/arithmetic.h"
#include "vm/model/string.h"

#include <math.h>

static bool is_number(Term term) {
    return term.kind == TERM_VALUE && term.type > TYPE_BOOLEAN && term.type <= TYPE_LONG;
}
static bool is_floating(BasicType type) { return type == TYPE_FLOAT || type == TYPE_DOUBLE; }

static int64_t long_of(Term term) { return term.type == TYPE_LONG ? term.value.j : term.value.i; }

static double double_of(Term term) {
    return term.type == TYPE_DOUBLE ? term.value.d : term.type == TYPE_FLOAT ? term.value.f : (double)long_of(term);
}

static Term truth(bool is_true) { return (Term){.type = TYPE_BOOLEAN, .value = value_bool(is_true)}; }

static Term integer(BasicType type, uint64_t bits) {
    const int32_t narrow = type == TYPE_BYTE    ? (int8_t)bits
                           : type == TYPE_SHORT ? (int16_t)bits
                           : type == TYPE_CHAR  ? (uint16_t)bits
                                                : (int32_t)bits;
    return (Term){.type = type, .value = type == TYPE_LONG ? value_long((int64_t)bits) : value_int(narrow)};
}

static Term floating(BasicType type, double value) {
    return (Term){.type = type, .value = type == TYPE_FLOAT ? value_float((float)value) : value_double(value)};
}

bool term_truth(Evaluation *e, Term term) {
    term = term_unboxed(e, term);
    if (is_live(e) && term.type != TYPE_BOOLEAN) evaluation_fail(e, "that is neither true nor false");
    return is_live(e) && term.value.i & 1;
}

Term term_convert(Evaluation *e, Term term, BasicType type) {
    term = term_unboxed(e, term);
    if (!is_live(e) || term.type == type) return term;
    if (!is_number(term) || type == TYPE_BOOLEAN) return evaluation_fail(e, "that is no %s", basic_type_name(type));
    if (is_floating(type)) return floating(type, double_of(term));
    if (!is_floating(term.type)) return integer(type, (uint64_t)long_of(term));
    return integer(type,
                   (uint64_t)(type == TYPE_LONG ? saturated_long(double_of(term)) : saturated_int(double_of(term))));
}

static BasicType promoted(BasicType left, BasicType right) {
    if (left == TYPE_DOUBLE || right == TYPE_DOUBLE) return TYPE_DOUBLE;
    if (left == TYPE_FLOAT || right == TYPE_FLOAT) return TYPE_FLOAT;
    return left == TYPE_LONG || right == TYPE_LONG ? TYPE_LONG : TYPE_INT;
}

Term term_unary(Evaluation *e, char sign, Term term) {
    if (sign == '!') return truth(!term_truth(e, term));
    term = term_unboxed(e, term);
    if (!is_live(e)) return term;
    const BasicType type = promoted(term.type, TYPE_INT);
    if (!is_number(term) || (sign == '~' && is_floating(type)))
        return evaluation_fail(e, "%c does not apply to that", sign);
    if (is_floating(type)) return floating(type, -double_of(term));
    return integer(type, sign == '~' ? ~(uint64_t)long_of(term) : 0 - (uint64_t)long_of(term));
}

static bool is(const char *sign, const char *spelling) { return strcmp(sign, spelling) == 0; }

static bool is_comparison(const char *sign) { return sign[1] == '=' || (!sign[1] && (*sign == '<' || *sign == '>')); }

static Term compare(const char *sign, bool is_less, bool is_equal, bool is_greater) {
    if (*sign == '!') return truth(!is_equal);
    return truth((is_less && *sign == '<') || (is_greater && *sign == '>') || (is_equal && sign[1] == '='));
}

static Term on_floating(Evaluation *e, const char *sign, BasicType type, double a, double b) {
    if (is_comparison(sign)) return compare(sign, a<b, a == b, a> b);
    switch (*sign) {
    case '+': return floating(type, a + b);
    case '-': return floating(type, a - b);
    case '*': return floating(type, a * b);
    case '/': return floating(type, a / b);
    case '%': return floating(type, fmod(a, b));
    default: return evaluation_fail(e, "%s takes whole numbers", sign);
    }
}

static Term shift(const char *sign, BasicType type, int64_t a, int64_t b) {
    const int64_t distance = b & (type == TYPE_LONG ? 63 : 31);
    if (is(sign, ">>>")) return integer(type, (type == TYPE_LONG ? (uint64_t)a : (uint32_t)a) >> distance);
    return integer(type, *sign == '<' ? (uint64_t)a << distance : (uint64_t)(a >> distance));
}

static Term on_integers(Evaluation *e, const char *sign, BasicType type, int64_t a, int64_t b) {
    if (is_comparison(sign)) return compare(sign, a<b, a == b, a> b);
    if (b == 0 && (*sign == '/' || *sign == '%')) return evaluation_fail(e, "division by zero");
    switch (*sign) {
    case '+': return integer(type, (uint64_t)a + (uint64_t)b);
    case '-': return integer(type, (uint64_t)a - (uint64_t)b);
    case '*': return integer(type, (uint64_t)a * (uint64_t)b);
    case '/': return integer(type, (uint64_t)long_quotient(a, b));
    case '%': return integer(type, (uint64_t)long_remainder(a, b));
    case '&': return integer(type, (uint64_t)(a & b));
    case '|': return integer(type, (uint64_t)(a | b));
    default: return integer(type, (uint64_t)(a ^ b));
    }
}

static const char *spelled(Evaluation *e, Term term) {
    const char *string = term_string(e, term);
    if (string) return string;
    if (term_object(e, term)) return term_string(e, term_call(e, &term, "toString", NULL));
    if (term.type == TYPE_CHAR) return evaluation_keep(e, char_to_utf8((uint16_t)term.value.i));
    return evaluation_keep(e, value_shown(e->d->vm, term.type, term.value, SHOW_BRIEFLY));
}

static Term concatenate(Evaluation *e, Term left, Term right) {
    const char *first = spelled(e, term_unboxed(e, left)), *second = spelled(e, term_unboxed(e, right));
    char *text = text_format("%s%s", first ? first : "null", second ? second : "null");
    return (Term){.kind = TERM_TEXT, .type = TYPE_REFERENCE, .text = evaluation_keep(e, text)};
}

// A literal is in no heap, so it is compared by its characters.
static bool are_same(Evaluation *e, Term left, Term right) {
    if (left.kind != TERM_TEXT && right.kind != TERM_TEXT) return left.value.bits == right.value.bits;
    const char *first = term_string(e, left), *second = term_string(e, right);
    return first && second && strcmp(first, second) == 0;
}

Term term_binary(Evaluation *e, const char *sign, Term left, Term right) {
    left = term_value(e, left);
    right = term_value(e, right);
    if (!is_live(e)) return left;
    const bool is_equality = is(sign, "==") || is(sign, "!=");
    if (is_equality && left.type == TYPE_REFERENCE && right.type == TYPE_REFERENCE)
        return compare(sign, false, are_same(e, left, right), false);
    if (is(sign, "+") && (term_string(e, left) || term_string(e, right))) return concatenate(e, left, right);
    left = term_unboxed(e, left);
    right = term_unboxed(e, right);
    if (left.type == TYPE_BOOLEAN && right.type == TYPE_BOOLEAN && (is_equality || strchr("&|^", *sign)))
        return truth(on_integers(e, sign, TYPE_INT, left.value.i & 1, right.value.i & 1).value.i);
    if (!is_number(left) || !is_number(right)) return evaluation_fail(e, "%s does not apply to those values", sign);
    const BasicType type = promoted(left.type, right.type);
    if (is_floating(type))
        return on_floating(e, sign, type, double_of(term_convert(e, left, type)),
                           double_of(term_convert(e, right, type)));
    if (sign[0] == sign[1] && !is_equality)
        return shift(sign, promoted(left.type, TYPE_INT), long_of(left), long_of(right));
    return on_integers(e, sign, type, long_of(left), long_of(right));
}
