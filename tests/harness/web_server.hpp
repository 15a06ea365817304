// A web server on the loopback interface that gives canned replies, and a catalogue that points to it.
#pragma once

#include "harness/harness.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <map>
#include <thread>

namespace edgewise::test {

/// A port of our own. Until it listens, it refuses every connection.
class LoopbackPort {
public:
    LoopbackPort() {
        sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        socklen_t size = sizeof address;
        auto* general = reinterpret_cast<sockaddr*>(&address);
        if (bind(socket, general, size) != 0 || getsockname(socket, general, &size) != 0) {
            throw std::runtime_error("no loopback port is free");
        }
        origin = "http://127.0.0.1:" + std::to_string(ntohs(address.sin_port));
        qputenv("no_proxy", "127.0.0.1");
    }
    ~LoopbackPort() { close(socket); }
    LoopbackPort(const LoopbackPort&) = delete;
    LoopbackPort& operator=(const LoopbackPort&) = delete;

    int socket = ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    std::string origin;
};

struct Reply {
    std::string body;
    std::string status = "200 OK";
    std::string headers;
    /// How much more than the body is promised.
    std::size_t missing = 0;
    /// Keeps the connection open until the client closes it.
    bool stalls = false;
};

class WebServer : public LoopbackPort {
public:
    /// By path. Any other is not found.
    explicit WebServer(std::map<std::string, Reply> replies) : replies_(std::move(replies)) {
        listen(socket, 8);
        thread_ = std::jthread([this] {
            for (int client = 0; (client = accept4(socket, nullptr, nullptr, SOCK_CLOEXEC)) >= 0; close(client)) {
                serve(client);
            }
        });
    }
    ~WebServer() { shutdown(socket, SHUT_RDWR); }
    WebServer(const WebServer&) = delete;
    WebServer& operator=(const WebServer&) = delete;

    std::atomic<int> requests = 0;

private:
    void serve(int client) {
        std::array<char, 4096> block{};
        const std::string request(block.data(), std::max<ssize_t>(0, recv(client, block.data(), block.size(), 0)));
        ++requests;
        const std::size_t start = request.find(' ') + 1;
        const auto found = replies_.find(request.substr(start, request.find(' ', start) - start));
        const Reply reply = found != replies_.end() ? found->second : Reply{.status = "404 Not Found"};
        const std::string text = "HTTP/1.1 " + reply.status + "\r\nConnection: close\r\n" + reply.headers +
                                 "Content-Length: " + std::to_string(reply.body.size() + reply.missing) + "\r\n\r\n" +
                                 reply.body;
        send(client, text.data(), text.size(), MSG_NOSIGNAL);
        if (reply.stalls) {
            recv(client, block.data(), block.size(), 0);
        }
    }

    std::map<std::string, Reply> replies_;
    std::jthread thread_;
};

/// While it lives, this process and its children have this catalogue and an empty cache.
class OwnCatalogue {
public:
    explicit OwnCatalogue(const std::string& toml) {
        qputenv("EDGEWISE_CATALOGUE", folder.write("catalogue.toml", toml).c_str());
        qputenv("XDG_CACHE_HOME", folder.path("cache").c_str());
    }
    ~OwnCatalogue() { qunsetenv("EDGEWISE_CATALOGUE"); }
    OwnCatalogue(const OwnCatalogue&) = delete;
    OwnCatalogue& operator=(const OwnCatalogue&) = delete;

    /// Hidden ones included.
    [[nodiscard]] std::ptrdiff_t entriesInCache() const {
        std::error_code absent;
        return std::distance(std::filesystem::directory_iterator(folder.path("cache/edgewise/datasets"), absent), {});
    }

    Folder folder;
};

} // namespace edgewise::test
