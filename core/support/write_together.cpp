#include "support/write_together.hpp"

#include "support/error.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <set>

namespace edgewise {

void writeTogether(const std::filesystem::path& folder,
                   const std::function<void(const std::filesystem::path&)>& write) {
    namespace fs = std::filesystem;
    const std::string draftName = fmt::format("edgewise.{}.part/", gettid());
    const fs::path draft = folder / draftName;
    std::error_code error;
    fs::remove_all(draft, error);
    fs::create_directories(draft, error);
    if (error) {
        throw InputError(fmt::format("{}: cannot write to this folder: {}", folder.string(), error.message()));
    }
    try {
        write(draft);
        for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(draft), {})) {
            fs::rename(file, folder / file.filename(), error);
            if (error) {
                throw InputError(fmt::format("{}: cannot write: {}", file.string(), error.message()));
            }
        }
    } catch (const InputError& failure) {
        fs::remove_all(draft, error);
        std::string message = failure.what();
        const std::size_t place = message.find(draftName);
        throw InputError(place == std::string::npos ? message : message.erase(place, draftName.size()));
    } catch (...) {
        fs::remove_all(draft, error);
        throw;
    }
    fs::remove(draft, error);
}

} // namespace edgewise
