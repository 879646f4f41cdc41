#include "support/file.h"

#include "scratch.h"
#include "unit.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

static void put(const char *path, const char *text)
{
    Error error;
    if (!file_write(path, text, strlen(text), &error))
        fail_msg("%s", error.message);
}

static void assert_holds(const char *path, const char *text)
{
    Arena arena = {0};
    Error error;
    FileContents contents;
    assert_true(file_read(&arena, path, &contents, &error));
    assert_int_equal(contents.size, strlen(text));
    assert_string_equal(contents.bytes, text);
    arena_release(&arena);
}

static mode_t mode_of(const char *path)
{
    struct stat status;
    assert_int_equal(lstat(path, &status), 0);
    return status.st_mode;
}

static void assert_unwritable(const char *path, const char *message)
{
    Error error;
    assert_false(file_check_writable(path, &error));
    assert_contains(error.message, message);
    assert_false(file_write(path, "x", 1, &error));
    assert_contains(error.message, message);
}

TEST(writes_and_replaces_without_leftovers)
{
    put("out", "a long first version");
    put("out", "short");
    assert_holds("out", "short");
    put("out", "");
    assert_holds("out", "");
    assert_int_equal(scratch_count_files("."), 1);
}

TEST(checking_creates_nothing)
{
    Error error;
    assert_true(file_check_writable("out", &error));
    assert_int_equal(scratch_count_files("."), 0);
}

TEST(permissions_come_from_the_umask_or_the_old_file)
{
    mode_t old_mask = umask(027);
    put("out", "1");
    umask(old_mask);
    assert_int_equal(mode_of("out"), S_IFREG | 0640);
    assert_int_equal(chmod("out", 0700), 0);
    put("out", "2");
    assert_int_equal(mode_of("out"), S_IFREG | 0700);
}

TEST(links_are_followed_even_when_dangling)
{
    assert_int_equal(mkdir("folder", 0700), 0);
    assert_int_equal(symlink("target", "folder/inner"), 0);
    assert_int_equal(symlink("folder/inner", "outer"), 0);
    put("outer", "1");
    put("outer", "2");
    assert_holds("folder/target", "2");
    assert_true(S_ISLNK(mode_of("outer")));
    assert_true(S_ISLNK(mode_of("folder/inner")));
}

TEST(a_pipe_is_written_to_and_not_replaced)
{
    assert_int_equal(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    put("pipe", "abc");
    char received[8] = {0};
    assert_int_equal(read(reader, received, sizeof received), 3);
    close(reader);
    assert_string_equal(received, "abc");
    assert_true(S_ISFIFO(mode_of("pipe")));
}

TEST(a_pipe_is_read_to_its_end)
{
    Arena arena = {0};
    int ends[2];
    assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
    const char *text = arena_format(&arena, "%8192d", 1);
    assert_int_equal(write(ends[1], text, strlen(text)), strlen(text));
    close(ends[1]);
    assert_holds(arena_format(&arena, "/dev/fd/%d", ends[0]), text);
    close(ends[0]);
    arena_release(&arena);
}

TEST(running_out_of_room_keeps_the_old_file)
{
    put("out", "old");
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    struct rlimit small = {.rlim_cur = 4, .rlim_max = usual.rlim_max};
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &small), 0);
    Error error;
    bool written = file_write("out", "too long", 8, &error);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);

    assert_false(written);
    assert_contains(error.message, "make room");
    assert_holds("out", "old");
    assert_int_equal(scratch_count_files("."), 1);
}

TEST(unusable_destinations)
{
    put("file", "");
    assert_int_equal(symlink("loop", "loop"), 0);
    assert_unwritable("missing/out", "the folder 'missing' does not exist");
    assert_unwritable(".", "name a file");
    assert_unwritable("new/", "name a file");
    assert_unwritable("file/out", "Not a directory");
    assert_unwritable("loop", "symbolic links");
    assert_unwritable("", "cannot write ''");
}

TEST(unusable_sources)
{
    Arena arena = {0};
    Error error;
    FileContents contents;
    assert_false(file_read(&arena, "missing", &contents, &error));
    assert_contains(error.message, "cannot read 'missing': No such file");
    assert_false(file_read(&arena, ".", &contents, &error));
    assert_contains(error.message, "name a file");
    arena_release(&arena);
}

TEST(folders_are_created_with_their_parents)
{
    Error error;
    assert_true(file_create_folder("a/b/c/", &error));
    assert_true(file_create_folder("a/b/c", &error));
    assert_true(file_names_folder("a/b/c"));
    put("file", "");
    assert_false(file_names_folder("file"));
    assert_false(file_create_folder("file", &error));
    assert_false(file_create_folder("file/inner", &error));
}

TEST(paths_split_at_the_last_slash)
{
    Arena arena = {0};
    assert_string_equal(file_folder(&arena, "a/b/c"), "a/b");
    assert_string_equal(file_folder(&arena, "/c"), "/");
    assert_string_equal(file_folder(&arena, "c"), ".");
    assert_string_equal(file_base_name("a/b/c"), "c");
    assert_string_equal(file_base_name("c"), "c");
    arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(writes_and_replaces_without_leftovers),
        SCRATCH_TEST(checking_creates_nothing),
        SCRATCH_TEST(permissions_come_from_the_umask_or_the_old_file),
        SCRATCH_TEST(links_are_followed_even_when_dangling),
        SCRATCH_TEST(a_pipe_is_written_to_and_not_replaced),
        SCRATCH_TEST(a_pipe_is_read_to_its_end),
        SCRATCH_TEST(running_out_of_room_keeps_the_old_file),
        SCRATCH_TEST(unusable_destinations),
        SCRATCH_TEST(unusable_sources),
        SCRATCH_TEST(folders_are_created_with_their_parents),
        SCRATCH_TEST(paths_split_at_the_last_slash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
