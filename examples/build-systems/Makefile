# make, then make TAILOR=-ftailor-generate && ./app && make TAILOR=-ftailor-use=tailor-profile
CC = tailor-cc
AR = tailor-llvm-ar
CFLAGS = -O2

app: main.o libchecksum.a app.stamp
	$(CC) $(CFLAGS) $(TAILOR) $^ -o $@

app.stamp: FORCE
	@$(CC) --tailor-stamp=$@ $(TAILOR)

libchecksum.a: checksum.o
	$(AR) rcs $@ $^

main.o checksum.o: checksum.h

.PHONY: FORCE
