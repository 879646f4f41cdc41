# Stands in for a Debian package. Its one test runs the program, and then $ALSO.
libbz2.a bzip2recover:

bzip2: main.c sums.c
	$(CC) $(CFLAGS) $^ -o $@

test:
	./bzip2 | diff - expected.txt
	eval "$$ALSO"
