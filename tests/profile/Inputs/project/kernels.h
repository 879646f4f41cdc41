typedef unsigned Step(unsigned value);

unsigned digit_sum(unsigned value, unsigned base);
unsigned repeat(Step *apply, unsigned value, unsigned times);
unsigned never_run(unsigned value, unsigned divisor);
Step *other_step(void);
