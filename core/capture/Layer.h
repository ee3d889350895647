#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>

#include <cstring>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

namespace kp::capture {

// The rules for all of the layer:
// - Each call of the program's reaches the driver, and no exception leaves a hook.
// - No call of the driver's is made with `stateMutex` held: the driver may call the program back, and that the layer.
// - Nothing has a destructor that runs at exit, since other threads may still be calling.

using Dispatch = cl_icd_dispatch;

/// The next layer, or the loader.
inline Dispatch driver{};
inline std::mutex stateMutex;

void hookKernels(Dispatch& table);
void hookLaunches(Dispatch& table);
void hookMemories(Dispatch& table);
void hookPrograms(Dispatch& table);
void hookQueues(Dispatch& table);

/// For bookkeeping, which may run out of memory. What it then lacks only keeps launches from being saved.
void quietly(auto work) noexcept
{
    try {
        work();
    } catch (const std::exception&) {
        return;
    }
}

/// The answer to a clGet...Info call; zero if that fails.
template <class T>
T query(auto function, auto... question)
{
    T value{};
    function(question..., sizeof(T), &value, nullptr); // NOLINT(bugprone-sizeof-expression): handles are pointers
    return value;
}

template <class T>
std::vector<T> queryList(auto function, auto... question)
{
    std::size_t bytes = 0;
    if (function(question..., 0, nullptr, &bytes) != CL_SUCCESS)
        return {};
    std::vector<T> list(bytes / sizeof(T)); // NOLINT(bugprone-sizeof-expression)
    if (!list.empty() && function(question..., bytes, list.data(), nullptr) != CL_SUCCESS)
        list.clear();
    return list;
}

std::string queryText(auto function, auto... question)
{
    const std::vector<char> text = queryList<char>(function, question...);
    return text.empty() ? std::string() : std::string(text.data(), strnlen(text.data(), text.size()));
}

/// Answers a clGet...Info call in the driver's place.
inline cl_int answerWith(const void* answer, std::size_t bytes, std::size_t room, void* value, std::size_t* needed)
{
    if (value && room < bytes)
        return CL_INVALID_VALUE;
    if (value && bytes > 0)
        std::memcpy(value, answer, bytes);
    if (needed)
        *needed = bytes;
    return CL_SUCCESS;
}

/// The objects of one kind that the program holds, with what the layer knows of each.
template <class State>
class Registry {
public:
    using Pointer = std::shared_ptr<State>;

    static void add(const void* handle, Pointer state)
    {
        Entry replaced{std::move(state)};
        const std::scoped_lock lock(stateMutex);
        std::swap(entries()[handle], replaced);
    }

    /// Null for an unknown handle.
    static Pointer find(const void* handle)
    {
        const std::scoped_lock lock(stateMutex);
        const auto found = entries().find(handle);
        return found == entries().end() ? nullptr : found->second.state;
    }

    static void retain(const void* handle)
    {
        const std::scoped_lock lock(stateMutex);
        if (const auto found = entries().find(handle); found != entries().end())
            ++found->second.references;
    }

    /// Before the driver's release, after which another thread may get the same handle. Gives the state if that was
    /// the last reference.
    static Pointer release(const void* handle)
    {
        const std::scoped_lock lock(stateMutex);
        const auto found = entries().find(handle);
        if (found == entries().end() || --found->second.references > 0)
            return nullptr;
        return std::move(entries().extract(found).mapped().state);
    }

    /// The hooks for clRetain... and clRelease...
    template <auto Function, class Handle>
    static cl_int retaining(Handle handle)
    {
        retain(handle);
        return (driver.*Function)(handle);
    }
    template <auto Function, class Handle>
    static cl_int releasing(Handle handle)
    {
        release(handle);
        return (driver.*Function)(handle);
    }

private:
    struct Entry {
        Pointer state;
        int references = 1;
    };

    static std::unordered_map<const void*, Entry>& entries()
    {
        static auto* const all = new std::unordered_map<const void*, Entry>;
        return *all;
    }
};

} // namespace kp::capture
