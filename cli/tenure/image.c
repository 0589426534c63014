#include "image.h"

#include <elf.h>
#include <fcntl.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

extern const Elf64_Ehdr __ehdr_start; /* this command's own header, placed by the linker */

static bool read_at(int fd, void *into, size_t size, uint64_t offset)
{
    return pread(fd, into, size, (off_t)offset) == (ssize_t)size;
}

static image_kind read_elf(int fd, const char *head, image *result)
{
    Elf64_Ehdr header;
    memcpy(&header, head, sizeof header);
    if (header.e_ident[EI_CLASS] != __ehdr_start.e_ident[EI_CLASS] ||
        header.e_ident[EI_DATA] != __ehdr_start.e_ident[EI_DATA] ||
        header.e_machine != __ehdr_start.e_machine)
        return IMAGE_FOREIGN;
    if ((header.e_type != ET_EXEC && header.e_type != ET_DYN) || !header.e_phnum)
        return IMAGE_OTHER;

    for (size_t i = 0; i < header.e_phnum; i++) {
        Elf64_Phdr segment;
        if (!read_at(fd, &segment, sizeof segment, header.e_phoff + i * sizeof segment))
            return IMAGE_OTHER;
        if (segment.p_type == PT_INTERP) {
            bool is_whole = segment.p_filesz < sizeof result->interpreter &&
                            read_at(fd, result->interpreter, segment.p_filesz, segment.p_offset);
            return is_whole ? IMAGE_DYNAMIC : IMAGE_OTHER;
        }
    }
    return IMAGE_STATIC;
}

static image_kind read_script(char *line, image *result)
{
    line[strcspn(line, "\n")] = '\0';
    const char *word = strtok_r(line, " \t", &line);
    if (!word)
        return IMAGE_TEXT;
    memcpy(result->interpreter, word, strlen(word));
    do
        word = strtok_r(NULL, " \t", &line);
    while (word && word[0] == '-');
    if (word)
        memcpy(result->argument, word, strlen(word));
    return IMAGE_SCRIPT;
}

static image_kind read_head(int fd, image *result)
{
    char head[IMAGE_HEAD_BYTES + 1] = {0};
    ssize_t length = read(fd, head, IMAGE_HEAD_BYTES);
    if (length < 0)
        return IMAGE_UNREADABLE;
    if (!memcmp(head, ELFMAG, SELFMAG))
        return (size_t)length < sizeof(Elf64_Ehdr) ? IMAGE_OTHER : read_elf(fd, head, result);
    if (!memcmp(head, "#!", 2))
        return read_script(head + 2, result);
    size_t line_length = strcspn(head, "\n");
    return head[line_length] || line_length == (size_t)length ? IMAGE_TEXT : IMAGE_OTHER;
}

image image_read(const char *path)
{
    image result = {.kind = IMAGE_UNREADABLE};
    struct stat file; /* opening a pipe or a device could block, or have effects */
    int fd = stat(path, &file) == 0 && S_ISREG(file.st_mode) ? open(path, O_RDONLY) : -1;
    if (fd >= 0) {
        result.kind = read_head(fd, &result);
        close(fd);
    }
    return result;
}
