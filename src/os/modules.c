#include "os/modules.h"

#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* Comes with the address in `start`. */
static int match_module(struct dl_phdr_info *loaded, size_t size, void *argument)
{
    (void)size;
    tn_module *wanted = argument;
    for (size_t i = 0; i < loaded->dlpi_phnum; i++) {
        const Elf64_Phdr *segment = &loaded->dlpi_phdr[i];
        uintptr_t start = loaded->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_LOAD && wanted->start - start < segment->p_memsz) {
            *wanted = (tn_module){loaded->dlpi_name, loaded->dlpi_addr, start,
                                  start + segment->p_memsz, segment->p_offset};
            return 1;
        }
    }
    return 0;
}

bool tn_os_find_module(uintptr_t address, tn_module *module)
{
    *module = (tn_module){.start = address};
    return dl_iterate_phdr(match_module, module);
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

static void visit_table(image file, const Elf64_Shdr *table, const Elf64_Shdr *strings,
                        uintptr_t base, tn_function_visitor *visit, void *context)
{
    const Elf64_Sym *symbols = part_of(file, table->sh_offset, table->sh_size);
    const char *names = part_of(file, strings->sh_offset, strings->sh_size);
    if (!symbols || !names || !strings->sh_size || names[strings->sh_size - 1])
        return;
    for (size_t i = 0; i < table->sh_size / sizeof *symbols; i++)
        if (ELF64_ST_TYPE(symbols[i].st_info) == STT_FUNC && symbols[i].st_name < strings->sh_size)
            visit(context, names + symbols[i].st_name, base + symbols[i].st_value,
                  symbols[i].st_size);
}

/* dladdr knows only exported functions, and a program exports none. */
void tn_os_visit_functions(const tn_module *module, tn_function_visitor *visit, void *context)
{
    image file = map_file(*module->path ? module->path : "/proc/self/exe");
    const Elf64_Ehdr *header = part_of(file, 0, sizeof *header);
    const Elf64_Shdr *sections =
        header ? part_of(file, header->e_shoff, header->e_shnum * sizeof *sections) : NULL;
    for (size_t i = 0; sections && i < header->e_shnum; i++)
        if ((sections[i].sh_type == SHT_SYMTAB || sections[i].sh_type == SHT_DYNSYM) &&
            sections[i].sh_link < header->e_shnum)
            visit_table(file, &sections[i], &sections[sections[i].sh_link], module->base, visit,
                        context);
    if (file.bytes)
        munmap(file.bytes, file.size);
}
