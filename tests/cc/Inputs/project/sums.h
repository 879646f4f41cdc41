#ifdef __cplusplus
extern "C" {
#endif

unsigned sum_up(const unsigned *values, unsigned count);
unsigned sum_down(const unsigned *values, unsigned count);

#ifdef __cplusplus
}
#endif
