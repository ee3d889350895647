#pragma once

#include "tests/support/Suite.h"

namespace kp::test {

/// Writes a program for PyOpenCL that has a `context`, a `queue`, `build(source)` and `buffer(array)`, and gives its
/// command.
inline QStringList pythonClient(const QByteArray& body, const QString& name = "app.py")
{
    return {"/usr/bin/python3", put(name, R"(import os, sys, time, warnings, numpy as np, pyopencl as cl
warnings.simplefilter("ignore")
context = cl.create_some_context(False); queue = cl.CommandQueue(context); flags = cl.mem_flags
def build(source, options=[]): return cl.Program(context, source).build(options)
def buffer(array, more=0): return cl.Buffer(context, flags.COPY_HOST_PTR | more, hostbuf=array)
def read(memory, kind):
    array = np.empty(memory.size // np.dtype(kind).itemsize, kind); cl.enqueue_copy(queue, array, memory); return array
)" + body)};
}

/// Has `add`, which adds `by` to four ints, and `twice`.
inline const QByteArray countingClient = R"(
program = build("""kernel void add(global int *x, int by) { x[get_global_id(0)] += by; }
kernel void twice(global int *x) { x[get_global_id(0)] *= 2; }""")
add, twice, x = program.add, program.twice, buffer(np.arange(4, dtype="i4"))
)";

/// A folder as Intel's Intercept Layer writes it today, for a launch that scales four floats by 2.5.
inline QString interceptFolder(const QString& name)
{
    const auto bytes = [](const auto& value) {
        return QByteArray(reinterpret_cast<const char*>(&value), sizeof value);
    };
    put(name + "/kernel.cl", "kernel void scale(global float *x, global float *same, local int *t, float by) {\n"
                             "  int i = get_global_id(0) - 1; t[0] = 0; x[i] = same[i] * by + PLUS; }");
    put(name + "/buildOptions.txt", "-D PLUS=1\r\n");
    put(name + "/kernelName.txt", "scale");
    put(name + "/enqueueNumber.txt", "7\n");
    put(name + "/worksizes.txt", "4 \r\n0 \r\n1 \r\n");
    put(name + "/Argument0.bin", "a handle");
    put(name + "/Argument1.bin", "a handle");
    put(name + "/Local2.txt", "8\n");
    put(name + "/Argument3.bin", bytes(2.5F));
    for (const int argument : {0, 1}) {
        const QString dump = phrase("Enqueue_0007_Kernel_scale_Arg_%1_Buffer_0002.bin", argument);
        put(name + "/Pre/" + dump, bytes(std::array{0.F, 2.F, 4.F, 6.F}));
        put(name + "/Post/" + dump, bytes(std::array{1.F, 6.F, 11.F, 16.F}));
    }
    return absolutePath(name);
}

} // namespace kp::test
