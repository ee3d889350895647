#pragma once

#include "core/protocol/Status.h"

#include <functional>
#include <new>
#include <optional>

namespace kp {

/// Does the work, and gives whatever it throws as a Failure.
inline std::optional<Failure> attempt(const std::function<void()>& work)
{
    try {
        work();
        return std::nullopt;
    } catch (const Failure& failure) {
        return failure;
    } catch (const InputError& error) {
        return Failure{Status::BadInput, error.message(), error.place()};
    } catch (const std::bad_alloc&) {
        return Failure{Status::RunFailed, "there is not enough memory"};
    } catch (const std::exception& error) {
        return Failure{Status::RunFailed, phrase("an internal error occurred: %1", error.what())};
    }
}

} // namespace kp
