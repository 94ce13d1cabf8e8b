#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>
#include <iostream>

int main()
{
    cl::Context context(CL_DEVICE_TYPE_DEFAULT);
    cl::CommandQueue queue(context);
    cl::Program program(context, "kernel void add(global int *x) { x[get_global_id(0)] += 2 * get_global_id(0); }", true);
    std::vector<int> values(4, 1);
    cl::Buffer buffer(context, values.begin(), values.end(), false);
    cl::KernelFunctor<cl::Buffer>(program, "add")(cl::EnqueueArgs(queue, cl::NDRange(4)), buffer);
    cl::copy(queue, buffer, values.begin(), values.end());
    for (int value : values)
        std::cout << value << ' ';
    std::cout << '\n';
}
