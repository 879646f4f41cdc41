/* Usage: replay TARGET FILE...
 * Runs a target on files, without libFuzzer, and says how many it accepted. */
#include "fuzz/promise.h"
#include "fuzz/target.h"

int main(int argc, char **argv)
{
    const FuzzTarget *target = target_find(argv[1]);
    int accepted = 0;
    for (int i = 2; i < argc; i++) {
        Arena arena = {0};
        FileContents contents = {0};
        Error error;
        promise(file_read(&arena, argv[i], &contents, &error), error.message);
        accepted += target_run(target, contents.bytes, contents.size);
        arena_release(&arena);
    }
    printf("%s: accepted %d, refused %d\n", target->name, accepted, argc - 2 - accepted);
    return 0;
}
