/* The unwinder is the compiler's, linked in privately. libc's backtrace would load the shared one
 * from inside malloc, and that one calls malloc under its own lock. */
#include "os/trace.h"

#include "base/check.h"

#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <unwind.h>

typedef struct capture {
    uintptr_t *frames;
    size_t count, capacity;
    uintptr_t caller; /* 0 once it has been passed */
} capture;

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *argument)
{
    capture *trace = argument;
    uintptr_t address = _Unwind_GetIP(context);
    if (address && address == trace->caller) /* the outermost frame's is 0 */
        trace->count = trace->caller = 0;
    if (!address || trace->count == trace->capacity)
        return _URC_END_OF_STACK;
    trace->frames[trace->count++] = address;
    return _URC_NO_REASON;
}

size_t tn_os_trace_capture(uintptr_t *frames, size_t capacity, const void *caller)
{
    capture trace = {.frames = frames, .capacity = capacity, .caller = (uintptr_t)caller};
    _Unwind_Backtrace(add_frame, &trace);
    return trace.count;
}

typedef struct place {
    uintptr_t address; /* in the process; once `path` is set, in the module */
    const char *path;  /* empty for the program itself */
} place;

static int find_module(struct dl_phdr_info *module, size_t size, void *argument)
{
    (void)size;
    place *wanted = argument;
    for (size_t i = 0; i < module->dlpi_phnum; i++) {
        const Elf64_Phdr *segment = &module->dlpi_phdr[i];
        uintptr_t address = wanted->address - module->dlpi_addr;
        if (segment->p_type == PT_LOAD && address - segment->p_vaddr < segment->p_memsz) {
            *wanted = (place){address, module->dlpi_name};
            return 1;
        }
    }
    return 0;
}

typedef struct image {
    char *bytes;
    size_t size;
} image;

/* Returns NULL unless the file holds the whole range. */
static const void *part_of(image file, size_t offset, size_t size)
{
    return offset <= file.size && size <= file.size - offset ? file.bytes + offset : NULL;
}

static const char *find_in_table(image file, const Elf64_Shdr *table, const Elf64_Shdr *strings,
                                 uintptr_t address)
{
    const Elf64_Sym *symbols = part_of(file, table->sh_offset, table->sh_size);
    const char *names = part_of(file, strings->sh_offset, strings->sh_size);
    if (!symbols || !names || !strings->sh_size || names[strings->sh_size - 1])
        return NULL;
    for (size_t i = 0; i < table->sh_size / sizeof *symbols; i++)
        if (ELF64_ST_TYPE(symbols[i].st_info) == STT_FUNC &&
            address - symbols[i].st_value < symbols[i].st_size &&
            symbols[i].st_name < strings->sh_size)
            return names + symbols[i].st_name;
    return NULL;
}

/* dladdr knows only exported functions, and a program exports none. */
static const char *find_function(image file, uintptr_t address)
{
    const Elf64_Ehdr *header = part_of(file, 0, sizeof *header);
    const Elf64_Shdr *sections =
        header ? part_of(file, header->e_shoff, header->e_shnum * sizeof *sections) : NULL;
    const char *name = NULL;
    for (size_t i = 0; sections && !name && i < header->e_shnum; i++)
        if ((sections[i].sh_type == SHT_SYMTAB || sections[i].sh_type == SHT_DYNSYM) &&
            sections[i].sh_link < header->e_shnum)
            name = find_in_table(file, &sections[i], &sections[sections[i].sh_link], address);
    return name;
}

static image map_file(const char *path)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return (image){0};
    struct stat status;
    size_t size = fstat(fd, &status) == 0 ? (size_t)status.st_size : 0;
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);
    close(fd);
    return bytes == MAP_FAILED ? (image){0} : (image){bytes, size};
}

void tn_os_trace_print(int fd, const uintptr_t *frames, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        place call = {frames[i] - 1, NULL}; /* the return address may be the next line's */
        if (!dl_iterate_phdr(find_module, &call)) {
            tn_print(fd, "    #%zu %#zx", i, (size_t)call.address);
            continue;
        }
        image file = map_file(*call.path ? call.path : "/proc/self/exe");
        const char *function = find_function(file, call.address);
        tn_print(fd, "    #%zu %.200s (%.200s+%#zx)", i, function ? function : "?",
                 *call.path ? call.path : program_invocation_name, (size_t)call.address);
        if (file.bytes)
            munmap(file.bytes, file.size);
    }
}
