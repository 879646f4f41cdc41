// The copies that are vectorized for the model's features are thrown away, and get no remarks.

// RUN: %{fresh} && %{training} %s && ./trainer
// RUN: %{final} %s -Rpass=vectorize > unstudied && grep 'vectorized loop' unstudied
// RUN: %{final} %s -Rpass=vectorize -ftailor-choices | diff unstudied -
// RUN: grep '"callee": "scaled_sum"' report.json

static volatile int usual_factor = 7;
int numbers[1000];

__attribute__((noinline)) static int scaled_sum(int factor)
{
    int sum = 0;
    for (int i = 0; i < 1000; i++)
        sum += numbers[i]++ / factor;
    return sum;
}

int main(void)
{
    int sum = 0;
    for (int i = 0; i < 1000; i++)
        sum += scaled_sum(usual_factor);
    return sum == 0;
}
