/* `tenure run` warns exactly when the program will not be on Tenure, and runs it all the same. */
#include <elf.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "shell.h"
#include "support/test.h"

#define AS_NOBODY "setpriv --reuid 65534 --regid 65534 --clear-groups "

static void static_programs(void **state)
{
    (void)state;
    assert_shell("tenure run static-probe", 0, "libc\n",
                 "cannot preload 'static-probe': it is statically linked; running it as it is");
    assert_shell("tenure run static-pie-probe", 0, "libc\n", "it is statically linked");
}

#define RUN_SCRIPT(line) "echo \"" line "\" >script && chmod +x script && tenure run ./script"

static void scripts_depend_on_their_interpreter(void **state)
{
    (void)state;
    assert_shell(RUN_SCRIPT("#!bin/dynamic-probe"), 0, "tenure\n", NULL);
    assert_shell(RUN_SCRIPT("#!/usr/bin/env dynamic-probe"), 0, "tenure\n", NULL);
    assert_shell(RUN_SCRIPT("#! bin/static-probe -x"), 0, "libc\n",
                 "'./script': its interpreter 'bin/static-probe' is statically linked");
    assert_shell("mv script inner && " RUN_SCRIPT("#!./inner"), 0, "libc\n", "'bin/static-probe'");
    assert_shell(RUN_SCRIPT("#!/usr/bin/env static-probe"), 0, "libc\n", "statically linked");
    assert_shell(RUN_SCRIPT("#!/usr/bin/env -S static-probe -x"), 0, "libc\n", "statically linked");
}

/* This program's loader, which is the probe's too. */
static const char *loader_path(void)
{
    const Elf64_Phdr *segments = (const Elf64_Phdr *)getauxval(AT_PHDR);
    assert_int_equal(segments[0].p_type, PT_PHDR);
    assert_int_equal(segments[1].p_type, PT_INTERP);
    return (const char *)segments - segments[0].p_vaddr + segments[1].p_vaddr;
}

static void the_loader_itself_is_not_static(void **state)
{
    (void)state;
    assert_int_equal(setenv("loader", loader_path(), 1), 0);
    assert_shell("tenure run $loader bin/dynamic-probe", 0, "tenure\n", NULL);
}

/* Copies the dynamic probe to `patched`, and overwrites the first match of `old` there. */
static void patch_probe(const void *old, size_t old_size, const void *new, size_t new_size)
{
    assert_shell("cp bin/dynamic-probe patched", 0, "", NULL);
    char head[4096];
    int fd = open("patched", O_RDWR);
    assert_int_equal(read(fd, head, sizeof head), sizeof head);
    const char *place = memmem(head, sizeof head, old, old_size);
    assert_non_null(place);
    assert_int_equal(pwrite(fd, new, new_size, place - head), new_size);
    close(fd);
}

static void another_loader(void **state)
{
    (void)state;
    const char *loader = loader_path();
    assert_int_equal(setenv("loader", loader, 1), 0);
    patch_probe(loader, strlen(loader), "./ld-other", sizeof "./ld-other");
    assert_shell("cp $loader ld-other && tenure run ./patched", 0, "libc\n",
                 "it uses another C library's loader");
    assert_shell("ln -sf $loader ld-other && tenure run ./patched", 0, "tenure\n", NULL);
}

static void other_machines_and_word_sizes(void **state)
{
    (void)state;
    extern const Elf64_Ehdr __ehdr_start;
    Elf64_Ehdr headers[] = {__ehdr_start, __ehdr_start};
    headers[0].e_machine = EM_NONE;
    headers[1].e_ident[EI_CLASS] = ELFCLASS32;
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        headers[i].e_phentsize = 0; /* so that no kernel starts it */
        patch_probe(ELFMAG, SELFMAG, &headers[i], sizeof headers[i]);
        shell_result result = shell_run("tenure run ./patched");
        assert_non_null(strstr(result.errors, "it is built for another machine or word size"));
        assert_non_null(strstr(result.errors, "cannot run './patched': Exec format error"));
        assert_int_equal(result.status, 126);
    }
}

static void set_id_bits_that_change_nothing(void **state)
{
    (void)state;
    assert_shell("install -m 6755 -g $(id -g) bin/dynamic-probe own && tenure run ./own", 0,
                 "tenure\n", NULL);
}

/* Whether privileges change also depends on the mount and on the process, so the probe decides. */
static void assert_warns_if_not_preloaded(const char *command, const char *reason)
{
    if (!strcmp(shell_run(command).output, "tenure\n"))
        assert_shell(command, 0, "tenure\n", NULL);
    else
        assert_shell(command, 0, "libc\n", reason);
}

static void set_id_bits_of_another_user(void **state)
{
    (void)state;
    if (shell_run("install -m 4755 -o 65534 bin/dynamic-probe setuid &&"
                  "install -m 2755 -g 65534 bin/dynamic-probe setgid && [ $(id -u) = 0 ]")
            .status)
        skip();
    assert_warns_if_not_preloaded("tenure run ./setuid", "it is setuid");
    assert_warns_if_not_preloaded("tenure run ./setgid", "it is setgid");
    assert_warns_if_not_preloaded(RUN_SCRIPT("#!./setuid"), "'./setuid' is setuid");
    assert_shell("setpriv --no-new-privs tenure run ./setuid", 0, "tenure\n", NULL);
    assert_shell("echo '#!bin/dynamic-probe' >text && install -m 4755 -o 65534 text ignored &&"
                 "tenure run ./ignored",
                 0, "tenure\n", NULL);
}

static void file_capabilities(void **state)
{
    (void)state;
    assert_shell("rm -f own setuid setgid && cp bin/dynamic-probe capable", 0, "", NULL);
    struct vfs_cap_data data = {.magic_etc = VFS_CAP_REVISION_2 | VFS_CAP_FLAGS_EFFECTIVE};
    if (setxattr("capable", "security.capability", &data, sizeof data, 0) != 0 ||
        shell_run("chmod 755 . && " AS_NOBODY "true").status)
        skip();
    assert_warns_if_not_preloaded(AS_NOBODY "tenure run ./capable", "it has file capabilities");
    assert_shell("tenure run ./capable", 0, "tenure\n", NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(static_programs),
        cmocka_unit_test(scripts_depend_on_their_interpreter),
        cmocka_unit_test(the_loader_itself_is_not_static),
        cmocka_unit_test(another_loader),
        cmocka_unit_test(other_machines_and_word_sizes),
        cmocka_unit_test(set_id_bits_that_change_nothing),
        cmocka_unit_test(set_id_bits_of_another_user),
        cmocka_unit_test(file_capabilities),
    };
    return cmocka_run_group_tests(tests, shell_set_up, shell_tear_down);
}
