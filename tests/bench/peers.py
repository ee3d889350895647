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


def fill_and_check(launch):
    i = np.arange(1 << 24)
    x, y = (i % 1000 * 0.5).astype(np.float32), np.sqrt(i).astype(np.float32)
    assert np.allclose(launch(x, y), 2 * x + y, rtol=1e-6, atol=0)


def formulas_alone():
    fill_and_check(lambda x, y: y + 2 * x)


def formulas():
    cl, context, queue, kernel = open_kernel()

    def launch(x, y):
        buffers = [cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=each) for each in (x, y)]
        kernel(queue, x.shape, None, *buffers)
        result = np.empty_like(y)
        cl.enqueue_copy(queue, result, buffers[1])
        return result

    fill_and_check(launch)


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


def strategies():
    """Replays Kernel Tuner's strategies on the times of all variants of a pad."""
    import itertools
    import json
    import random

    import tomllib
    from kernel_tuner import tune_kernel

    params = tomllib.loads(Path(sys.argv[2]).read_text())["params"]
    space = {name: param["tune"] for name, param in params.items() if isinstance(param, dict)}
    times = [float(word) for word in Path(sys.argv[3]).read_text().split()]
    costs = dict.fromkeys(["compile_time", "verification_time", "benchmark_time"], 0)
    cache = {
        ",".join(map(str, values)): dict(zip(space, values), time=min(time, 1e9), **costs)
        for values, time in zip(itertools.product(*space.values()), times)
    }
    head = {"device_name": "replay", "kernel_name": "k", "problem_size": [1], "objective": "time"}
    Path("times.json").write_text(json.dumps(dict(head, tune_params_keys=list(space), tune_params=space, cache=cache)))
    for strategy in "random_sample", "genetic_algorithm", "simulated_annealing", "pso", "greedy_ils", "bayes_opt":
        ratios = []
        for seed in range(10):
            random.seed(seed)
            np.random.seed(seed)
            results, _ = tune_kernel(
                "k", "kernel void k() {}", (1,), [], space, lang="OpenCL", quiet=True, cache="times.json",
                simulation_mode=True, strategy=strategy, strategy_options={"max_fevals": 200},
            )  # fmt: skip
            ratios.append(min(result["time"] for result in results) / min(times))
        print(f"{strategy}: median {np.median(ratios):.3f}, within 5% in {sum(r <= 1.05 for r in ratios)} of 10")


globals()[sys.argv[1]]()
