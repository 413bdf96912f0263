// The grammar of expressions, by recursive descent.
#include "support/fatal.h"
#include "support/text_stream.h"
#include "vm/debugger/terminal/evaluation.h"
#include "vm/model/string.h"
#include "vm/tracking/tracking.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>

enum { MOST_NESTING = 32, MOST_ARGUMENTS = 32, RELATIONAL = 7 };

// A longer one stands before any that it begins with.
static const struct {
    const char *sign;
    int32_t precedence;
} binaries[] = {{"||", 1},  {"&&", 2}, {"|", 3},  {"^", 4},  {"&", 5},  {"==", 6}, {"!=", 6},
                {">>>", 8}, {"<<", 8}, {">>", 8}, {"<=", 7}, {">=", 7}, {"<", 7},  {">", 7},
                {"+", 9},   {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};

static bool is_name_part(char letter) {
    return isalnum((unsigned char)letter) || letter == '_' || letter == '$' || letter & 0x80;
}

static char peek(Evaluation *e) {
    while (isspace((unsigned char)*e->at)) e->at++;
    return e->has_failed ? '\0' : *e->at;
}

static bool accept(Evaluation *e, const char *token) {
    const char *rest = peek(e) ? text_after(e->at, token) : NULL;
    if (!rest || (is_name_part(*token) && is_name_part(*rest))) return false;
    e->at = rest;
    return true;
}

static Term unexpected(Evaluation *e, const char *wanted) {
    if (*e->at == '=') return evaluation_fail(e, "the past cannot be changed; to compare, write ==");
    return *e->at ? evaluation_fail(e, "expected %s at `%s`", wanted, e->at)
                  : evaluation_fail(e, "expected %s at the end", wanted);
}

static void expect(Evaluation *e, const char *token) {
    if (!accept(e, token)) unexpected(e, token);
}

static const char *parse_name(Evaluation *e) {
    if (!is_name_part(peek(e))) unexpected(e, "a name");
    const char *start = e->at;
    while (is_name_part(*e->at)) e->at++;
    return evaluation_keep(e, text_format("%.*s", (int)(e->at - start), start));
}

// ---- Literals

static Term parse_floating(Evaluation *e, const char *digits, char **end) {
    const double value = strtod(digits, end);
    const bool is_float = tolower((unsigned char)**end) == 'f';
    *end += is_float || tolower((unsigned char)**end) == 'd';
    return is_float ? term_of(e, TYPE_FLOAT, value_float(strtof(digits, NULL)))
                    : term_of(e, TYPE_DOUBLE, value_double(value));
}

// One that is too large for an int is a long, with or without its L.
static Term parse_number(Evaluation *e) {
    const char *start = e->at;
    const bool is_hexadecimal = tolower((unsigned char)start[1]) == 'x';
    for (; is_name_part(*e->at) || *e->at == '.'; e->at++)
        e->at += !is_hexadecimal && tolower((unsigned char)*e->at) == 'e' && (e->at[1] == '-' || e->at[1] == '+');
    OWNED_TEXT literal = text_format("%.*s", (int)(e->at - start), start);
    OWNED_TEXT digits = text_substitute(literal, "_", "");
    char *end;
    errno = 0;
    const uint64_t whole = strtoull(digits, &end, 0);
    const bool is_long = tolower((unsigned char)*end) == 'l', is_decimal = *digits != '0', has_overflowed = errno != 0;
    Term term = is_long || whole > (is_decimal ? INT32_MAX : UINT32_MAX)
                    ? term_of(e, TYPE_LONG, value_long((int64_t)whole))
                    : term_of(e, TYPE_INT, value_int((int32_t)whole));
    end += is_long;
    if (*end && !is_long) {
        term = parse_floating(e, digits, &end);
    } else if (has_overflowed) {
        return evaluation_fail(e, "%s is too large", literal);
    }
    return *end ? evaluation_fail(e, "%s is no number", literal) : term;
}

// A UTF-16 unit, after the backslash.
static uint16_t parse_escape(Evaluation *e) {
    static const char letters[] = "nrtbf0\\'\"", units[] = "\n\r\t\b\f\0\\'\"";
    const char *letter = *e->at ? strchr(letters, *e->at) : NULL;
    if (letter) return e->at++, (uint16_t)units[letter - letters];
    if (*e->at != 'u' || strspn(e->at + 1, "0123456789abcdefABCDEF") < 4) return unexpected(e, "an escape"), 0;
    OWNED_TEXT digits = text_format("%.4s", e->at + 1);
    e->at += 5;
    return (uint16_t)strtoul(digits, NULL, 16);
}

static Term parse_string(Evaluation *e) {
    TextStream text;
    FILE *out = text_stream_open(&text);
    while (*e->at && *e->at != '"' && !e->has_failed) {
        const char letter = *e->at++;
        OWNED_TEXT part = letter == '\\' ? char_to_utf8(parse_escape(e)) : text_format("%c", letter);
        fputs(part, out);
    }
    const Term term = {.kind = TERM_TEXT, .type = TYPE_REFERENCE, .text = evaluation_keep(e, text_stream_close(&text))};
    expect(e, "\"");
    return term;
}

static Term parse_char(Evaluation *e) {
    if (!*e->at) return unexpected(e, "a character");
    uint32_t unit = (uint8_t)*e->at++;
    if (unit == '\\') {
        unit = parse_escape(e);
    } else if (unit >= 0xc0) {
        for (unit &= unit >= 0xe0 ? 0x0f : 0x1f; (*e->at & 0xc0) == 0x80; e->at++) unit = unit << 6 | (*e->at & 0x3f);
    }
    expect(e, "'");
    return term_of(e, TYPE_CHAR, value_int((uint16_t)unit));
}

static Term parse_object_id(Evaluation *e) {
    if (!isdigit((unsigned char)*e->at)) return unexpected(e, "an object's id");
    char *end;
    const uint64_t id = strtoull(e->at, &end, 10);
    e->at = end;
    if (!is_live(e)) return (Term){0};
    Object *object = tracker_find_object(e->d->vm, id);
    if (object) return term_of(e, TYPE_REFERENCE, value_ref(object));
    return evaluation_fail(e, "object %" PRIu64 " %s; `goto object:%" PRIu64 "` goes to its allocation", id,
                           id > tracker_object_count(e->d->vm) ? "does not exist yet" : "has been collected", id);
}

// ---- Expressions

static Term parse_expression(Evaluation *e);
static Term parse_unary(Evaluation *e);

static Term parse_call(Evaluation *e, const Term *receiver, const char *name) {
    Term *arguments = NULL;
    if (!accept(e, ")")) {
        do {
            const Term argument = term_value(e, parse_expression(e));
            arrput(arguments, argument);
        } while (arrlen(arguments) < MOST_ARGUMENTS && accept(e, ","));
        expect(e, ")");
    }
    const Term result = term_call(e, receiver, name, arguments);
    arrfree(arguments);
    return result;
}

// A cast to a class changes nothing, since members are looked up in the object's own.
static Term parse_parenthesized(Evaluation *e) {
    for (BasicType type = TYPE_BOOLEAN; type <= TYPE_LONG; type++) {
        if (!accept(e, basic_type_name(type))) continue;
        expect(e, ")");
        return term_convert(e, parse_unary(e), type);
    }
    const Term inner = parse_expression(e);
    expect(e, ")");
    const char next = peek(e);
    const bool is_cast = (is_name_part(next) && !text_after(e->at, "instanceof")) || next == '(' || next == '#';
    if (!is_cast) return inner;
    return !is_live(e) || inner.kind >= TERM_CLASS ? parse_unary(e) : unexpected(e, "an operator");
}

static Term parse_primary(Evaluation *e) {
    if (accept(e, "(")) return parse_parenthesized(e);
    if (accept(e, "\"")) return parse_string(e);
    if (accept(e, "'")) return parse_char(e);
    if (accept(e, "#")) return parse_object_id(e);
    if (accept(e, "null")) return (Term){.type = TYPE_REFERENCE};
    if (accept(e, "true")) return term_of(e, TYPE_BOOLEAN, value_bool(true));
    if (accept(e, "false")) return term_of(e, TYPE_BOOLEAN, value_bool(false));
    if (isdigit((unsigned char)peek(e))) return parse_number(e);
    if (!is_name_part(peek(e))) return unexpected(e, "a value");
    const char *name = parse_name(e);
    return accept(e, "(") ? parse_call(e, NULL, name) : term_of_name(e, name);
}

static Term parse_postfix(Evaluation *e) {
    for (Term term = parse_primary(e);;) {
        if (accept(e, "[")) {
            term = term_element(e, term, parse_expression(e));
            expect(e, "]");
        } else if (accept(e, ".")) {
            const char *name = parse_name(e);
            term = accept(e, "(") ? parse_call(e, &term, name) : term_member(e, term, name);
        } else {
            return term;
        }
    }
}

static Term parse_unary(Evaluation *e) {
    if (++e->nesting > MOST_NESTING) return evaluation_fail(e, "it is nested more than %d deep", MOST_NESTING);
    const char sign = peek(e);
    const bool has_sign = sign && strchr("!-~", sign);
    e->at += has_sign;
    const Term term = has_sign ? term_unary(e, sign, parse_unary(e)) : parse_postfix(e);
    e->nesting--;
    return term;
}

// No object is an instance of a class that is not loaded.
static Term parse_instanceof(Evaluation *e, Term left) {
    const Term type = parse_postfix(e);
    left = term_value(e, left);
    if (!is_live(e)) return left;
    if (type.kind < TERM_CLASS) return evaluation_fail(e, "instanceof takes a class");
    return term_of(e, TYPE_BOOLEAN, value_bool(object_is_instance(e->d->vm, term_object(e, left), type.cls)));
}

static Term parse_binary(Evaluation *e, int32_t least);

static Term parse_logical(Evaluation *e, Term left, bool is_or, int32_t precedence) {
    const bool was_skipping = e->is_skipping, is_decided = term_truth(e, left) == is_or;
    e->is_skipping |= is_decided;
    const bool right = term_truth(e, parse_binary(e, precedence + 1));
    e->is_skipping = was_skipping;
    return term_of(e, TYPE_BOOLEAN, value_bool(is_decided ? is_or : right));
}

static Term parse_binary(Evaluation *e, int32_t least) {
    for (Term left = parse_unary(e);;) {
        if (least <= RELATIONAL && accept(e, "instanceof")) {
            left = parse_instanceof(e, left);
            continue;
        }
        size_t i = 0;
        while (i < COUNT_OF(binaries) && !(peek(e) && text_after(e->at, binaries[i].sign))) i++;
        if (i == COUNT_OF(binaries) || binaries[i].precedence < least) return left;
        const char *sign = binaries[i].sign;
        const int32_t precedence = binaries[i].precedence;
        e->at += strlen(sign);
        left = precedence <= 2 ? parse_logical(e, left, *sign == '|', precedence)
                               : term_binary(e, sign, left, parse_binary(e, precedence + 1));
    }
}

static Term parse_branch(Evaluation *e, bool is_taken) {
    const bool was_skipping = e->is_skipping;
    e->is_skipping |= !is_taken;
    e->nesting++;
    const Term term = parse_expression(e);
    e->nesting--;
    e->is_skipping = was_skipping;
    return term;
}

static Term parse_expression(Evaluation *e) {
    const Term condition = parse_binary(e, 1);
    if (!accept(e, "?")) return condition;
    const bool is_true = term_truth(e, condition);
    const Term first = parse_branch(e, is_true);
    expect(e, ":");
    const Term second = parse_branch(e, !is_true);
    return is_true ? first : second;
}

Term evaluation_parse(Evaluation *e) {
    const Term term = parse_expression(e);
    return peek(e) ? unexpected(e, "an operator") : term;
}
