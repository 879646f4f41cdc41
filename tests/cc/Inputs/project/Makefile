# Knows nothing of Tailor, and links without CFLAGS.
program: main.o libsums.a
	$(CC) $(LDFLAGS) -o $@ main.o -L. -lsums

libsums.a: sums.o
	$(AR) rcs $@ sums.o
