#pragma once

#include "support/error.hpp"

#include <filesystem>
#include <string>

namespace edgewise {

/// Nothing is wrong with the project, but it cannot be written where it is. A copy elsewhere can.
class Unwritable : public InputError {
public:
    Unwritable(const std::filesystem::path& path, const std::string& cause)
        : InputError(path.string() + ": cannot write: " + cause), causeLength_(cause.size()) {}

    /// Without the path: "the disk is full".
    [[nodiscard]] std::string cause() const {
        const std::string message = what();
        return message.substr(message.size() - causeLength_);
    }

private:
    std::size_t causeLength_;
};

} // namespace edgewise
