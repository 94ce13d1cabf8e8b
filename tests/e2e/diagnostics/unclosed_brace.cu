__global__ void kernel(int *a)
{
    if (a) {
        *a = 1;
}

int main() {}
