#include "vm/debugger/jdwp/parsing.h"

#include "support/fatal.h"

enum { MOST_MODIFIERS = 1024 };

typedef enum {
    MODIFIER_COUNT = 1,
    MODIFIER_THREAD = 3,
    MODIFIER_CLASS,
    MODIFIER_CLASS_MATCH,
    MODIFIER_CLASS_EXCLUDE,
    MODIFIER_LOCATION,
    MODIFIER_EXCEPTION,
    MODIFIER_FIELD,
    MODIFIER_STEP,
    MODIFIER_INSTANCE,
    MODIFIER_SOURCE_MATCH,
    MODIFIER_PLATFORM_THREADS,
} Modifier;

JdwpError command_identify(const Packet *packet, size_t *index) {
    static const struct {
        uint8_t set, number;
        const char *shape;
    } commands[] = {
#define COMMAND(set, number, shape, handler) {set, number, shape},
#include "vm/debugger/jdwp/commands.def"
    };
    if (!packet->has_right_length) return JDWP_INVALID_LENGTH;
    for (*index = 0; *index < COUNT_OF(commands); ++*index) {
        if (commands[*index].set == packet->set && commands[*index].number == packet->command)
            return packet_check(packet->data, commands[*index].shape);
    }
    return JDWP_NOT_IMPLEMENTED;
}

static bool trigger_of(uint8_t kind, Trigger *trigger) {
    static const struct {
        JdwpEventKind kind;
        Trigger trigger;
    } kinds[] = {{KIND_STEP, ON_STEP},
                 {KIND_BREAKPOINT, ON_LOCATION},
                 {KIND_EXCEPTION, ON_THROW},
                 {KIND_THREAD_START, ON_THREAD_START},
                 {KIND_THREAD_DEATH, ON_THREAD_END},
                 {KIND_CLASS_PREPARE, ON_LINKED},
                 {KIND_CLASS_UNLOAD, ON_NOTHING},
                 {KIND_FIELD_ACCESS, ON_READ},
                 {KIND_FIELD_MODIFICATION, ON_WRITE},
                 {KIND_METHOD_ENTRY, ON_ENTRY},
                 {KIND_METHOD_EXIT, ON_EXIT},
                 {KIND_METHOD_EXIT_WITH_VALUE, ON_EXIT},
                 {KIND_VM_START, ON_NOTHING},
                 {KIND_VM_DEATH, ON_END}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        *trigger = kinds[i].trigger;
        if (kinds[i].kind == kind) return true;
    }
    return false;
}

static bool is_watchpoint(const Request *request) {
    return request->trigger == ON_READ || request->trigger == ON_WRITE;
}

static void parse_pattern(ByteReader *in, Request *request, FilterKind kind) {
    OWNED_TEXT pattern = read_string(in);
    request_filter(request, kind, 0, pattern);
}

static void parse_location(ByteReader *in, Request *request) {
    read_bytes(in, 1 + sizeof(uint64_t)); // the method's id says as much as its class's tag and id
    request_filter(request, FILTER_METHOD, read_u8(in), NULL);
    request_filter(request, FILTER_BCI, read_u8(in), NULL);
}

static void parse_exception(ByteReader *in, Request *request) {
    const uint64_t cls = read_u8(in);
    const bool wants_caught = read_u1(in), wants_uncaught = read_u1(in);
    if (cls) request_filter(request, FILTER_EXCEPTION, cls, NULL);
    if (!wants_caught || !wants_uncaught)
        request_filter(request, wants_caught || wants_uncaught ? FILTER_CAUGHT : FILTER_NEVER, wants_caught, NULL);
}

static JdwpError parse_step(ByteReader *in, Request *request) {
    const Filter thread = {FILTER_THREAD_OBJECT, read_u8(in), NULL};
    const uint32_t size = read_u4(in), reach = read_u4(in);
    if (size > 1 || reach > STEP_OUT || request->trigger != ON_STEP) return JDWP_ILLEGAL_ARGUMENT;
    arrins(request->filters, 0, thread);
    request->step = (Step){.reach = (StepReach)reach, .is_by_line = size == 1};
    return JDWP_OK;
}

static JdwpError parse_modifier(ByteReader *in, Modifier modifier, Request *request) {
    switch (modifier) {
    case MODIFIER_COUNT:
        request_filter(request, FILTER_COUNT, read_u4(in), NULL);
        return arrlast(request->filters).id - 1 < INT32_MAX ? JDWP_OK : JDWP_INVALID_COUNT;
    case MODIFIER_THREAD: request_filter(request, FILTER_THREAD_OBJECT, read_u8(in), NULL); break;
    case MODIFIER_CLASS: request_filter(request, FILTER_SUBTYPE, read_u8(in), NULL); break;
    case MODIFIER_CLASS_MATCH: parse_pattern(in, request, FILTER_CLASS_MATCH); break;
    case MODIFIER_CLASS_EXCLUDE: parse_pattern(in, request, FILTER_CLASS_EXCLUDE); break;
    case MODIFIER_SOURCE_MATCH: parse_pattern(in, request, FILTER_SOURCE_MATCH); break;
    case MODIFIER_LOCATION: parse_location(in, request); break;
    case MODIFIER_EXCEPTION: parse_exception(in, request); break;
    case MODIFIER_FIELD:
        read_u8(in); // its class
        request_filter(request, FILTER_FIELD, read_u8(in), NULL);
        return is_watchpoint(request) ? JDWP_OK : JDWP_ILLEGAL_ARGUMENT;
    case MODIFIER_STEP: return parse_step(in, request);
    case MODIFIER_INSTANCE:
        request_filter(request, is_watchpoint(request) ? FILTER_OBJECT : FILTER_RECEIVER, read_u8(in), NULL);
        break;
    case MODIFIER_PLATFORM_THREADS: request_filter(request, FILTER_PLATFORM, 0, NULL); break;
    default: return JDWP_ILLEGAL_ARGUMENT;
    }
    return JDWP_OK;
}

// The modifier without which it would mean nothing, as a bit; or 0.
static uint32_t needed_by(const Request *request) {
    if (request->trigger == ON_STEP) return 1u << MODIFIER_STEP;
    if (request->trigger == ON_LOCATION) return 1u << MODIFIER_LOCATION;
    return is_watchpoint(request) ? 1u << MODIFIER_FIELD : 0;
}

JdwpError request_parse(ByteReader data, Request *request) {
    *request = (Request){.kind = read_u1(&data)};
    request->policy = read_u1(&data);
    const uint32_t count = read_u4(&data);
    if (!trigger_of(request->kind, &request->trigger)) return JDWP_INVALID_EVENT_TYPE;
    if (request->policy > SUSPEND_ALL || count > MOST_MODIFIERS) return JDWP_ILLEGAL_ARGUMENT;
    uint32_t seen = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Modifier modifier = read_u1(&data);
        const JdwpError error = parse_modifier(&data, modifier, request);
        if (error || data.overrun) return data.overrun ? JDWP_INVALID_LENGTH : error;
        seen |= 1u << modifier;
    }
    if (reader_remaining(&data) > 0) return JDWP_INVALID_LENGTH;
    return needed_by(request) & ~seen ? JDWP_ILLEGAL_ARGUMENT : JDWP_OK;
}
