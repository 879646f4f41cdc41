/* WASI's files have no owner or mode, so there is nothing to copy to a compressed file. */
#define chmod(path, mode) 0
#define chown(path, user, group) 0
#define fchmod(file, mode) 0
#define fchown(file, user, group) 0
