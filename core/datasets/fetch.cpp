#include "datasets/fetch.hpp"

#include "formats/source.hpp"
#include "formats/typed_file.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "support/version.hpp"

#include <curl/curl.h>
#include <fmt/format.h>
#include <openssl/sha.h>
#include <unistd.h>

#include <array>

namespace edgewise {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostBytes = 500'000'000;

/// A hidden folder beside the network's own, which it becomes in one step.
class Draft {
public:
    explicit Draft(const PublicNetwork& network)
        : target_(cacheFolder(network)),
          path_(target_.parent_path() / fmt::format(".{}.{}.part", network.id, gettid())) {
        std::error_code error;
        fs::remove_all(path_, error);
        if (fs::create_directories(path_, error); error) {
            throw InputError(fmt::format("{}: cannot write: {}", target_.parent_path().string(), error.message()));
        }
    }
    ~Draft() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;

    [[nodiscard]] const fs::path& path() const { return path_; }

    void commit() const {
        fs::remove_all(target_);
        fs::rename(path_, target_);
    }

private:
    fs::path target_;
    fs::path path_;
};

struct Receiver {
    const RunContext& context;
    const std::function<void(Transfer)>& onTransfer;
    std::string body;
    /// Exceptions must not cross libcurl.
    std::exception_ptr failure;

    template <typename Action>
    bool attempt(const Action& action) {
        try {
            action();
        } catch (...) {
            failure = std::current_exception();
        }
        return !failure;
    }
};

std::size_t receive(const char* bytes, std::size_t /*one*/, std::size_t size, Receiver* receiver) {
    const auto keep = [&] {
        if (receiver->body.append(bytes, size).size() > mostBytes) {
            throw InputError(fmt::format("it is over the limit of {} bytes for a download", grouped(mostBytes)));
        }
    };
    return receiver->attempt(keep) ? size : 0;
}

int report(Receiver* receiver, curl_off_t total, curl_off_t done, curl_off_t /*toSend*/, curl_off_t /*sent*/) {
    const auto tell = [&] {
        receiver->context.progress(0);
        if (receiver->onTransfer) {
            receiver->onTransfer({static_cast<std::size_t>(done), static_cast<std::size_t>(total)});
        }
    };
    return receiver->attempt(tell) ? 0 : 1;
}

std::string causeOf(CURLcode code, long status, std::string_view detail) {
    switch (code) {
    case CURLE_HTTP_RETURNED_ERROR:
        return status == 404 || status == 410 ? fmt::format("the server no longer has it (HTTP {})", status)
                                              : fmt::format("the server refused (HTTP {})", status);
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_COULDNT_CONNECT:
        return fmt::format("the server cannot be reached, so check your connection ({})", detail);
    case CURLE_PARTIAL_FILE:
    case CURLE_RECV_ERROR:
    case CURLE_GOT_NOTHING:
        return "the connection was cut before the end";
    default:
        return std::string(detail.empty() ? curl_easy_strerror(code) : detail);
    }
}

std::string bodyAt(const std::string& address, const RunContext& context,
                   const std::function<void(Transfer)>& onTransfer) {
    static const CURLcode initialised = curl_global_init(CURL_GLOBAL_DEFAULT);
    std::array<char, CURL_ERROR_SIZE> detail{};
    Receiver receiver{.context = context, .onTransfer = onTransfer};
    const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle(curl_easy_init(), curl_easy_cleanup);
    CURL* curl = handle.get();
    if (initialised != CURLE_OK || curl == nullptr) {
        throw InputError("libcurl could not be started");
    }
    curl_easy_setopt(curl, CURLOPT_URL, address.c_str());
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, 10L);
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, 30L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, 60L);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, fmt::format("edgewise/{}", version()).c_str());
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, detail.data());
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &receiver);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, report);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &receiver);
    const CURLcode code = curl_easy_perform(curl);
    if (receiver.failure) {
        std::rethrow_exception(receiver.failure);
    }
    if (code != CURLE_OK) {
        long status = 0;
        curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
        throw InputError(causeOf(code, status, detail.data()));
    }
    const std::string start = lowerCased(std::string_view(receiver.body).substr(0, 500));
    if (start.find("<!doctype html") != std::string::npos || start.find("<html") != std::string::npos) {
        throw InputError("the server sent a web page in place of the data");
    }
    return std::move(receiver.body);
}

bool hasChecksum(const PublicNetwork& network, const fs::path& file) {
    if (network.sha256.empty()) {
        return true;
    }
    const formats::Source source = formats::openSource(file);
    const std::string_view content = source.content;
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256(reinterpret_cast<const unsigned char*>(content.data()), content.size(), digest.data());
    return fmt::format("{:02x}", fmt::join(digest, "")) == network.sha256;
}

void checkCounts(const PublicNetwork& network, const fs::path& path, const RunContext& context) {
    if (network.typed) {
        const std::size_t nodes = readTypedNetwork(path, {}, context).typed.graph.nodeCount();
        if (nodes != network.nodes) {
            throw InputError(
                fmt::format("it has {}, but {} has {}", counted(nodes, "node"), network.name, grouped(network.nodes)));
        }
        return;
    }
    const Network read = readNetwork(path, {}, context).network;
    if (read.graph.nodeCount() != network.nodes || read.graph.edgeCount() != network.edges) {
        throw InputError(fmt::format("its main component has {}, {}, but that of {} has {}",
                                     counted(read.graph.nodeCount(), "node"), counted(read.graph.edgeCount(), "edge"),
                                     network.name, network.sizeText()));
    }
    if (network.times && read.times.empty()) {
        throw InputError(fmt::format("its edges have no times, but those of {} do", network.name));
    }
}

} // namespace

std::string Transfer::text() const {
    const auto megabytes = [](std::size_t count) { return fmt::format("{:.1f}", static_cast<double>(count) / 1e6); };
    return megabytes(bytes) + (total > 0 ? " of " + megabytes(total) : "") + " MB";
}

double Transfer::fraction() const {
    return total > 0 ? std::min(1.0, static_cast<double>(bytes) / static_cast<double>(total)) : 0;
}

void download(const PublicNetwork& network, const RunContext& context,
              const std::function<void(Transfer)>& onTransfer) {
    if (network.address.empty()) {
        throw InputError(fmt::format("{} has no address to download it from", network.name));
    }
    const Draft draft(network);
    const fs::path file = draft.path() / network.file;
    try {
        writeFile(file, bodyAt(network.address, context, onTransfer));
        checkCounts(network, file, context);
        if (!hasChecksum(network, file)) {
            throw InputError("its counts are right, but its checksum is not the known one");
        }
    } catch (const InputError& error) {
        std::string_view cause = error.what();
        if (cause.starts_with(file.string())) { // which is about to be removed
            cause.remove_prefix(file.string().size() + 2);
        }
        throw InputError(fmt::format("{}: {}", network.address, cause));
    }
    context.progress(1);
    draft.commit();
}

void adoptCopy(const PublicNetwork& network, const fs::path& path, const RunContext& context) {
    std::error_code error;
    const fs::path original = fs::canonical(path, error);
    if (error || (network.typed ? !isTypedFolder(original) : !fs::is_regular_file(original))) {
        throw InputError(
            fmt::format("{}: {}", path.string(), error ? error.message() : "expected " + network.wanted()));
    }
    try {
        checkCounts(network, original, context);
    } catch (const InputError& refusal) {
        const std::string cause = refusal.what();
        throw InputError(cause.starts_with(original.string()) ? cause : path.string() + ": " + cause);
    }
    const Draft draft(network);
    const std::string name = original.filename();
    const fs::path kept = draft.path() / (name.starts_with('.') ? network.id + name : name);
    if (network.typed) {
        fs::create_directory_symlink(original, kept);
    } else {
        fs::copy_file(original, kept);
        if (!hasChecksum(network, kept)) {
            context.note(fmt::format("The counts are those of {}, but the checksum is not that of {}.", network.name,
                                     network.file));
        }
    }
    context.progress(1);
    draft.commit();
}

} // namespace edgewise
