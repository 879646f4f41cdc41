/* Slurm's daemons listen either everywhere or on the address of the machine's name, which need not
 * be loopback. Preloaded, this gives them 127.0.0.1 without the dots at which Slurm would cut it.
 * `localhost` would need /etc/hosts, which a fresh root lacks. */
#include <stdio.h>
#include <unistd.h>

int gethostname(char *name, size_t size)
{
    snprintf(name, size, "0x7f000001");
    return 0;
}
