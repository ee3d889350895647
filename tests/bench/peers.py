"""The Python peers of PeerBench. Each imports only what it needs, as a user's script would."""

import sys
import time
from pathlib import Path

import numpy as np


def open_kernel():
    import pyopencl as cl

    context = cl.create_some_context(interactive=False)
    program = cl.Program(context, Path("a.cl").read_text()).build()
    return cl, context, cl.CommandQueue(context), program.k


def picture():
    cl, context, queue, kernel = open_kernel()
    rgba = cl.ImageFormat(cl.channel_order.RGBA, cl.channel_type.UNORM_INT8)
    image = cl.Image(context, cl.mem_flags.WRITE_ONLY, rgba, shape=(512, 512))
    kernel(queue, (512, 512), None, image)
    pixels = np.empty((512, 512, 4), np.uint8)
    cl.enqueue_copy(queue, pixels, image, origin=(0, 0), region=(512, 512))


def square():
    cl, context, queue, kernel = open_kernel()
    x = np.load("x.npy")
    source = cl.Buffer(context, cl.mem_flags.READ_ONLY | cl.mem_flags.COPY_HOST_PTR, hostbuf=x)
    target = cl.Buffer(context, cl.mem_flags.WRITE_ONLY, x.nbytes)
    kernel(queue, x.shape, None, source, target)
    y = np.empty_like(x)
    cl.enqueue_copy(queue, y, target)
    np.save("peer.npy", y)


def print_median_ms(work):
    times = []
    for _ in range(5):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    print(1000 * np.median(times))


def floats():
    return np.random.default_rng(1).random(1 << 26, np.float32)


def statistics():
    x = floats()
    print_median_ms(lambda: (x.min(), x.max(), x.mean(), x.std(), np.isnan(x).any()))


def allclose():
    x = floats()
    y = np.nextafter(x, np.float32(2))
    print_median_ms(lambda: np.allclose(x, y))


def tune():
    """Prints the winner as options of `kernelpad bench`."""
    from kernel_tuner import tune_kernel

    x = np.load("x.npy")
    space = {"block_size_x": [8, 16, 32, 64, 128], "WORK": [1, 2, 4, 8, 16], "UNROLL": [1, 2, 4, 8]}
    want = sum(np.roll(x, -tap) for tap in range(16))
    _, facts = tune_kernel(
        "k", Path("a.cl").read_text(), x.size, [x, np.zeros_like(x)], space,
        grid_div_x=["block_size_x", "WORK"], answer=[None, want], atol=1e-4, lang="OpenCL", quiet=True,
    )  # fmt: skip
    best = facts["best_config"]
    print(f"--set group={best['block_size_x']} --set work={best['WORK']} --set unroll={best['UNROLL']}")


globals()[sys.argv[1]]()
