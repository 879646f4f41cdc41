/* Slurm's daemons listen either everywhere or on the address of the machine's name, which need not
 * be loopback. Preloaded, this gives them a name that is. */
#include <stdio.h>
#include <unistd.h>

int gethostname(char *name, size_t size)
{
    snprintf(name, size, "localhost");
    return 0;
}
