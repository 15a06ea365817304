// The catalogue of public networks, and where the user's copies of them lie.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace edgewise {

struct PublicNetwork {
    std::string id;
    std::string name;
    std::string description;
    std::string citation;
    /// Of the main component. Of a typed network: all nodes, and the published count of links, which is not checked
    /// because its folder holds only the training part.
    std::size_t nodes = 0;
    std::size_t edges = 0;
    bool typed = false;
    bool times = false;
    /// Of the file itself. If there is none, the user gets the file from `page`.
    std::string address;
    std::string page;
    /// What the publisher calls it.
    std::string file;
    /// Of the content after unpacking; may be empty.
    std::string sha256;

    /// "4,039 nodes, 88,234 edges".
    [[nodiscard]] std::string sizeText() const;
    [[nodiscard]] const std::string& source() const { return address.empty() ? page : address; }
    /// What to get by hand: "facebook_combined.txt.gz".
    [[nodiscard]] std::string wanted() const;
};

/// The built-in list, or the one in the file that the variable EDGEWISE_CATALOGUE names.
std::vector<PublicNetwork> publicNetworks();

/// An unknown id is an InputError that suggests a known one.
PublicNetwork publicNetwork(std::string_view id);

/// The folder in the user's cache that holds the network. It exists only once its content has been verified.
std::filesystem::path cacheFolder(const PublicNetwork& network);

/// The file, or the typed folder, to read; nothing if it has not been fetched.
std::optional<std::filesystem::path> fetchedPath(const PublicNetwork& network);

} // namespace edgewise
