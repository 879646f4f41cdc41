static volatile unsigned cell = 1;

__attribute__((noinline)) unsigned checksum(unsigned rounds)
{
    unsigned sum = 0;
#pragma nounroll
    for (unsigned i = 0; i < rounds; i++)
        sum = sum * 31 + cell;
    return sum;
}

__attribute__((noinline)) unsigned rarely(unsigned rounds)
{
    for (unsigned i = 0; i < rounds; i++)
        for (unsigned j = 0; j < rounds; j++)
            for (unsigned k = 0; k < rounds; k++)
                cell = cell * k + j;
    return cell;
}
