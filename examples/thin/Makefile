# make digest        ThinLTO on this machine, with a cache
# make distributed   the same in three steps; RUN=srun spreads the jobs over a Slurm cluster
CC = tailor-cc
CFLAGS = -Oz
RUN =
VPATH = $(dir $(firstword $(MAKEFILE_LIST)))
objects = main.o sums.o mixes.o

digest: $(objects)
	$(CC) $(CFLAGS) -flto=thin -Wl,--thinlto-cache-dir=cache $^ -o $@

%.o: %.c digest.h
	$(CC) $(CFLAGS) -flto=thin -c $< -o $@

distributed: $(objects:.o=.native)
	$(CC) $(CFLAGS) -fno-lto $^ -o $@

$(objects:=.thinlto.bc) &: $(objects)
	$(CC) $(CFLAGS) -flto=thin -Wl,--thinlto-index-only $^ -o distributed

%.native: %.o %.o.thinlto.bc
	$(RUN) $(CC) $(CFLAGS) -c -x ir $< -fthinlto-index=$<.thinlto.bc -o $@

.SECONDARY:
