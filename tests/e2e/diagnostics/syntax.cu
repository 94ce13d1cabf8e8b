struct Pair { int a, b; }
__global__ void first(int *a) {}

__global__ void second(int *a)
{
    for (int i = 0, i < 4, i++)
        a[i] = unknown;
    a[0] = (1 + 2;
    a[1] = a[0] – 1;
    if (a[0]);
        a[0] = 1f;
    else
        a[0] = 09;
}

__global__ third(int *a) {}
