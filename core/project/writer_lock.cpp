#include "project/writer_lock.hpp"

#include "project/unwritable.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace edgewise {
namespace {

bool isDenied() {
    return errno == EACCES || errno == EROFS || errno == EPERM;
}

int openToWrite(const std::filesystem::path& path) {
    // Each change needs a journal beside the file, so the file's own permission is not enough.
    std::error_code ignored;
    const auto folder = std::filesystem::weakly_canonical(std::filesystem::absolute(path), ignored).parent_path();
    if (faccessat(AT_FDCWD, folder.c_str(), W_OK, AT_EACCESS) != 0 && isDenied()) {
        throw Unwritable(path, "its folder is read-only");
    }
    const int file = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0) {
        throw Unwritable(path, isDenied() ? "the file is read-only" : std::generic_category().message(errno));
    }
    return file;
}

} // namespace

WriterLock::WriterLock(const std::filesystem::path& path) : file_(openToWrite(path)) {
    // The first byte, which SQLite never locks: its own locks lie at 1 GiB. A file system without locks is let be.
    flock firstByte{.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = 0, .l_len = 1};
    if (fcntl(file_, F_OFD_SETLK, &firstByte) != 0 && (errno == EAGAIN || errno == EACCES)) {
        close(file_);
        throw Unwritable(path, "another Edgewise has it open for writing");
    }
}

WriterLock::~WriterLock() {
    close(file_);
}

} // namespace edgewise
