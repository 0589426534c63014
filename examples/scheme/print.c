#include "value.h"

#include <inttypes.h>

static void print_list(scheme *vm, value list)
{
    for (char before = '('; kind_of(list) == KIND_PAIR; before = ' ') {
        const pair *cell = object_of(list);
        fputc(before, vm->output);
        print(vm, cell->car);
        list = cell->cdr;
    }
    if (list != NIL) {
        fputs(" . ", vm->output);
        print(vm, list);
    }
    fputc(')', vm->output);
}

static void print_vector(scheme *vm, const value *vector)
{
    fputs("#(", vm->output);
    for (size_t i = 0; i < vector_length(vector); i++) {
        fputs(i ? " " : "", vm->output);
        print(vm, vector[i]);
    }
    fputc(')', vm->output);
}

void print(scheme *vm, value v)
{
    check_stack(&vm->failure, "nesting");
    switch (kind_of(v)) {
    case KIND_NUMBER:
        fprintf(vm->output, "%" PRId64, number_of(v));
        break;
    case KIND_BOOLEAN:
        fputs(v == TRUE ? "#t" : "#f", vm->output);
        break;
    case KIND_NIL:
        fputs("()", vm->output);
        break;
    case KIND_STRING:
        fputs(object_of(v), vm->output);
        break;
    case KIND_SYMBOL:
        fputs(((symbol *)object_of(v))->name, vm->output);
        break;
    case KIND_PAIR:
        print_list(vm, v);
        break;
    case KIND_VECTOR:
        print_vector(vm, object_of(v));
        break;
    default:
        fprintf(vm->output, "#<%s>", kind_name(kind_of(v)));
    }
}
