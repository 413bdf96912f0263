#include "vm/debugger/broker/broker.h"

#include "support/containers.h"
#include "vm/debugger/broker/snapshots.h"
#include "vm/debugger/broker/sources.h"
#include "vm/debugger/broker/transcript.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { COMPLAINT_LIMIT = 1 << 20, GRACE_MILLIS = 500, NOT_OVER = -1 };

// The session's own process has a scout, or a copy; a scout may have a copy too.
enum { MOST_SPEAKERS = 3 };
typedef struct {
    Process process;
    Process copy; // that has answered, and awaits another question
    bool is_copy;
} Speaker;

typedef struct {
    User *user;
    Processes processes;
    Snapshots snapshots;
    Transcript transcript;
    Sources sources;
    Speaker speakers[MOST_SPEAKERS]; // each waits for the next
    int32_t top;
    char *complaints; // growable array: Tenure's own messages, not yet shown
    int status;
} Broker;

static Speaker *speaker(Broker *b) { return &b->speakers[b->top]; }

// A failure shows when the process is next listened to.
static void reply(Broker *b, MessageKind kind, Message message) {
    message.kind = kind;
    message_send(speaker(b)->process.channel, &message);
}

static void gather_complaints(Broker *b) {
    char text[1 << 12];
    for (ssize_t count; (count = read(b->processes.complaints, text, sizeof text)) > 0;)
        if (arrlen(b->complaints) < COMPLAINT_LIMIT) memcpy(arraddnptr(b->complaints, count), text, (size_t)count);
}

static void show_complaints(Broker *b) {
    if (arrlen(b->complaints) == 0) return;
    arrput(b->complaints, '\0');
    console_print(true, b->complaints);
    arrclear(b->complaints);
}

// A copy never asks whether the user is waiting, so Ctrl-C ends it here, unless it is about to answer.
static bool receive(Broker *b, Message *message) {
    struct pollfd waits[] = {{.fd = speaker(b)->process.channel, .events = POLLIN},
                             {.fd = b->processes.complaints, .events = POLLIN}};
    for (int patience = -1; !waits[0].revents;) {
        const int ready = poll(waits, 2, patience);
        if (ready == 0 || (ready < 0 && patience > 0)) return false;
        if (ready < 0 && speaker(b)->is_copy) patience = GRACE_MILLIS;
        if (waits[1].revents) gather_complaints(b);
    }
    return message_receive(waits[0].fd, message);
}

static void drop_copy(Broker *b) {
    if (speaker(b)->copy.id) process_end(&b->processes, speaker(b)->copy);
    speaker(b)->copy.id = 0;
}

static void lose_speaker(Broker *b) {
    drop_copy(b);
    const int status = process_lose(speaker(b)->process);
    gather_complaints(b);
    if (b->top == 0 && arrlen(b->complaints) == 0) fputs("tenure: the replay has been killed\n", stderr);
    show_complaints(b);
    if (b->top == 0) {
        b->status = status;
        return;
    }
    b->top--;
    reply(b, MESSAGE_NO, (Message){0});
}

static void give_floor(Broker *b, Process helper, bool is_copy) {
    if (helper.id && b->top + 1 < MOST_SPEAKERS) {
        b->speakers[++b->top] = (Speaker){.process = helper, .is_copy = is_copy};
        return;
    }
    if (helper.id) process_end(&b->processes, helper);
    reply(b, MESSAGE_NO, (Message){0});
}

static void ask_copy(Broker *b, const Message *question) {
    const Process copy = speaker(b)->copy;
    speaker(b)->copy.id = 0;
    if (copy.id) message_send(copy.channel, &(Message){MESSAGE_YES, {0}, question->bytes, question->size});
    give_floor(b, copy, true);
}

// What a helper had to say, such as that it met a deadlock, is not news of where the user is.
static void pass_answer(Broker *b, const Message *answer) {
    if (b->top == 0) return;
    drop_copy(b);
    const Speaker helper = b->speakers[b->top--];
    if (helper.is_copy) {
        speaker(b)->copy = helper.process;
    } else {
        process_end(&b->processes, helper.process);
    }
    arrclear(b->complaints);
    reply(b, MESSAGE_YES, *answer);
}

static Process send_on_errand(Broker *b, const Message *errand) {
    if (errand->numbers[0] >= PROGRESS_MEASURES) return (Process){0};
    const Process fork =
        snapshots_revive(&b->snapshots, &b->processes, (Progress)errand->numbers[0], errand->numbers[1]);
    if (fork.id) message_send(fork.channel, &(Message){MESSAGE_YES, {0}, errand->bytes, errand->size});
    return fork;
}

static void move(Broker *b, const Message *errand) {
    const Process successor = send_on_errand(b, errand);
    if (!successor.id) {
        reply(b, MESSAGE_NO, (Message){0});
        return;
    }
    drop_copy(b);
    process_end(&b->processes, speaker(b)->process);
    speaker(b)->process = successor;
}

static void take_snapshot(Broker *b, const Message *offer) {
    if (snapshots_lie_between(&b->snapshots, offer->numbers[PROGRESS_MEASURES],
                              offer->numbers[PROGRESS_MEASURES + 1])) {
        reply(b, MESSAGE_NO, (Message){0});
        return;
    }
    const Process fork = process_fork(&b->processes, speaker(b)->process);
    if (fork.id) snapshots_add(&b->snapshots, &b->processes, fork, offer->numbers);
}

static StringList complete(void *context, const char *line) {
    Broker *b = context;
    reply(b, MESSAGE_COMPLETE, (Message){.bytes = (const uint8_t *)line, .size = strlen(line)});
    Message words;
    if (!receive(b, &words)) return NULL;
    StringList list = words.size ? string_list_split((const char *)words.bytes, '\n') : NULL;
    message_free(&words);
    return list;
}

static void pass_input(Broker *b) {
    Message input = {0};
    if (b->user->listen(b->user, (Completer){complete, b}, &input)) {
        reply(b, MESSAGE_YES, input);
    } else {
        b->status = 0;
    }
    message_free(&input);
}

static void seek(Broker *b, const char *text) {
    const Write *write = transcript_seek(&b->transcript, text);
    reply(b, write ? MESSAGE_YES : MESSAGE_NO,
          write ? (Message){.numbers = {write->tick, write->printed}} : (Message){0});
}

static void serve(Broker *b, const Message *message) {
    if (b->top == 0) show_complaints(b);
    switch (message->kind) {
    case MESSAGE_SAY: b->user->tell(b->user, message->bytes, message->size); break;
    case MESSAGE_PRINT:
        transcript_add(&b->transcript, message);
        if (b->top == 0) transcript_show(&b->transcript, message->numbers[1] + message->size);
        break;
    case MESSAGE_SOURCES: sources_add_root(&b->sources, (const char *)message->bytes); break;
    case MESSAGE_LIST: sources_list(&b->sources, message); break;
    case MESSAGE_LISTEN: pass_input(b); break;
    case MESSAGE_POLL: reply(b, b->user->wants_attention(b->user) ? MESSAGE_YES : MESSAGE_NO, (Message){0}); break;
    case MESSAGE_SEEK: seek(b, (const char *)message->bytes); break;
    case MESSAGE_SNAPSHOT: take_snapshot(b, message); break;
    case MESSAGE_COPY:
        drop_copy(b);
        give_floor(b, process_fork(&b->processes, speaker(b)->process), true);
        break;
    case MESSAGE_ASK: ask_copy(b, message); break;
    case MESSAGE_DROP: drop_copy(b); break;
    case MESSAGE_SCOUT: give_floor(b, send_on_errand(b, message), false); break;
    case MESSAGE_MOVE: move(b, message); break;
    case MESSAGE_ANSWER: pass_answer(b, message); break;
    case MESSAGE_QUIT: b->status = 0; break;
    default: lose_speaker(b); break;
    }
}

static void serve_all(Broker *b) {
    signal(SIGPIPE, SIG_IGN);
    while (b->status == NOT_OVER) {
        Message message = {0};
        if (receive(b, &message)) {
            serve(b, &message);
        } else {
            lose_speaker(b);
        }
        message_free(&message);
    }
}

int broker_run(const BrokerSetup *setup) {
    Broker b = {.user = setup->user, .snapshots.budget = setup->snapshot_budget, .status = NOT_OVER};
    Error err;
    if (processes_start(&b.processes, setup->replay, setup->context, &b.speakers[0].process, &err)) {
        string_list_add_all(&b.sources.roots, setup->source_path, arrlen(setup->source_path));
        serve_all(&b);
        processes_end(&b.processes);
    } else {
        fprintf(stderr, "tenure: %s\n", err.message);
        b.status = EXIT_TENURE_FAILURE;
    }
    b.user->close(b.user);
    arrfree(b.snapshots.all);
    arrfree(b.complaints);
    transcript_free(&b.transcript);
    sources_free(&b.sources);
    return b.status;
}
