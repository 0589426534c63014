#include "calls.h"

#include <errno.h>

#include "zone/model.h"

enum { MAX_DEPTH = 8 };

/* A zone with its marks, or one side of a scratch area with its scopes. */
typedef struct subject {
    zone_model model;
    tn_scratch *area;
    struct {
        tn_mark mark;
        tn_scope scope;
        size_t count;
    } marks[MAX_DEPTH];
    size_t depth;
    char buffer[20 * KIB];
} subject;

static subject subjects[2];

static void push(subject *self)
{
    if (self->area) {
        self->marks[self->depth].scope = tn_scratch_open("fuzz", NULL);
        self->model.zone = self->marks[self->depth].scope.zone;
    } else {
        self->marks[self->depth].mark = tn_zone_mark(self->model.zone);
    }
    self->marks[self->depth++].count = self->model.count;
}

/* Frees what has come since mark or scope `depth`, which is then the innermost. */
static void go_back(subject *self, size_t depth)
{
    model_prepare(&self->model);
    while (self->area && self->depth > depth)
        tn_scratch_close(self->marks[--self->depth].scope);
    if (!self->area)
        tn_zone_rewind(self->model.zone, self->marks[depth].mark);
    model_truncate(&self->model, self->marks[depth].count);
    self->depth = depth + !self->area;
    if (self->area)
        push(self);
}

static void reset(subject *self)
{
    model_prepare(&self->model);
    tn_zone_reset(self->model.zone);
    model_truncate(&self->model, 0);
    self->depth = 0;
}

static void create(subject *self, tape *input)
{
    static const size_t keeps[] = {0, TN_ZERO, 20 * KIB, 4 * MIB};
    tn_zone_options options = {.keep_bytes = TAPE_PICK(input, keeps)};
    options.budget = calls_budget(input);
    options.pool = calls_pool(input);
    size_t kind = tape_byte(input);
    if (kind % 3 == 1) {
        options.buffer = self->buffer + kind / 16;
        options.buffer_bytes = 512 + tape_size(input, 14);
    }
    self->model.may_fail = true;
    errno = 0;
    if (kind % 3 == 2)
        self->area = tn_scratch_create(&options);
    else
        self->model.zone = tn_zone_create(&options);
    REQUIRE(self->area || self->model.zone || errno == ENOMEM);
    tn_scratch_switch(self->area);
    if (self->area)
        push(self);
}

static void destroy(subject *self)
{
    tn_scratch_switch(NULL);
    model_prepare(&self->model);
    if (self->area)
        tn_scratch_destroy(self->area);
    else
        tn_zone_destroy(self->model.zone);
    model_truncate(&self->model, 0);
    self->area = NULL;
    self->model.zone = NULL;
    self->depth = 0;
}

void zones_call(tape *input)
{
    size_t choice = tape_byte(input), action = choice / 2 % 16;
    subject *self = &subjects[choice % 2];
    tn_scratch_switch(self->area);
    if (!self->model.zone) {
        create(self, input);
    } else if (action == 0) {
        destroy(self);
    } else if (action == 1 && !self->area) {
        reset(self);
    } else if (action < 5 && self->depth < MAX_DEPTH) {
        push(self);
    } else if (action < 8 && self->depth) {
        go_back(self, choice / 32 % self->depth);
    } else {
        rng random = calls_random(input);
        for (size_t count = calls_steps(input, 64, 2); count; count--)
            zone_model_step(&self->model, &random);
    }
    tn_scratch_switch(NULL);
}

void zones_end(void)
{
    for (size_t i = 0; i < COUNT_OF(subjects); i++)
        destroy(&subjects[i]);
}
