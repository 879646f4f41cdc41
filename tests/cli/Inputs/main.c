void report_speed(const int *samples, int count);
void report_height(const int *samples, int count);
void report_load(const int *samples, int count);

int main(void)
{
    const int samples[] = {1, 20, 50};
    report_speed(samples, 3);
    report_height(samples, 3);
    report_load(samples, 3);
    return 0;
}
