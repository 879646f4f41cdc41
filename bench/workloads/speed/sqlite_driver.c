/* Loads the words of a text into words(line, position, word) in memory, then runs a script. */
#include "driver.h"

#include <ctype.h>
#include <sqlite3.h>

static int print_row(void *context, int count, char **values, char **names)
{
    for (int i = 0; i < count; i++)
        printf("%s%c", values[i] ? values[i] : "NULL", i + 1 < count ? '|' : '\n');
    return 0;
}

static void execute(sqlite3 *database, const char *script)
{
    int status = sqlite3_exec(database, script, print_row, NULL, NULL);
    require(status == SQLITE_OK, sqlite3_errmsg(database));
}

static void insert_words(sqlite3 *database, const char *text)
{
    sqlite3_stmt *insert;
    require(sqlite3_prepare_v2(database, "INSERT INTO words VALUES (?, ?, ?)", -1, &insert, NULL) ==
                SQLITE_OK,
            "cannot prepare the insertion");
    int line = 1, position = 0;
    while (*text) {
        int length = 0;
        while (isalpha((unsigned char)text[length]))
            length++;
        if (length > 0) {
            sqlite3_bind_int(insert, 1, line);
            sqlite3_bind_int(insert, 2, ++position);
            sqlite3_bind_text(insert, 3, text, length, SQLITE_STATIC);
            require(sqlite3_step(insert) == SQLITE_DONE, "cannot insert a word");
            sqlite3_reset(insert);
            text += length;
        } else if (*text++ == '\n') {
            line++;
            position = 0;
        }
    }
    sqlite3_finalize(insert);
}

int main(int argc, char **argv)
{
    require(argc == 3, "usage: sqlite3 SCRIPT TEXT");
    size_t size_bytes;
    sqlite3 *database;
    require(sqlite3_open(":memory:", &database) == SQLITE_OK, "cannot open a database");
    execute(database, "CREATE TABLE words(line INTEGER, position INTEGER, word TEXT); BEGIN");
    insert_words(database, read_file(argv[2], &size_bytes));
    execute(database, "COMMIT");
    execute(database, read_file(argv[1], &size_bytes));
    return sqlite3_close(database);
}
