// A typed network as its files list it, with the checks that all layouts share.
#pragma once

#include "formats/names.hpp"
#include "formats/options.hpp"
#include "formats/source.hpp"
#include "formats/typed_file.hpp"

#include <functional>
#include <map>

namespace edgewise::formats {

/// Where a value was read, for messages.
struct Place {
    const Source& source;
    std::size_t line = 0;

    [[noreturn]] void refuse(std::string_view cause) const { source.refuse(cause, line); }
};

class TypedDraft {
public:
    /// Types are numbered in the order in which their names first come.
    TypeId nodeType(std::string_view name, const Place& place);
    TypeId linkType(std::string_view name, const Place& place);

    /// All nodes of a type must have equally many attributes.
    Node addNode(std::string_view name, TypeId type, std::span<const float> attributes, const Place& place);
    /// Of the node last added. One that merely repeats the id is not kept.
    void addTitle(std::string_view title, std::string_view id);
    [[nodiscard]] bool hasNode(std::string_view name) const { return nodes_.contains(name); }
    /// One that has been added. `list` is what the message calls the file of nodes.
    Node node(std::string_view name, std::string_view list, const Place& place);

    /// An empty weight is 1. The first link of a type fixes the types of its ends.
    void addLink(Pair ends, TypeId type, std::string_view weight, const Place& place);
    /// The same, but a link whose ends are the reverse of its type's is turned round.
    void addLinkEitherWay(Pair ends, TypeId type, std::string_view weight, const Place& place);
    void addLabel(Node node, std::string_view className);
    /// Those of the file that the option `labels` names. Call it once all nodes are there.
    void addLabelFile(const std::filesystem::path& networkPath, const Options& options);

    /// Orders the links and the classes. Repeated links become one, with the sum of their weights.
    void settle(const Source& links);

    TypedNetwork network;
    ImportReport report;

private:
    NameTable nodes_;
    NameTable nodeTypes_;
    NameTable linkTypes_;
    NameTable classes_;
    /// By node type; 0 until it has a node.
    std::vector<std::size_t> firstLines_;
    /// By link type.
    std::map<TypeId, std::vector<Link>> turned_;
};

/// Each fills in the draft and settles it, targets included.
void readTypedFolder(const std::filesystem::path& folder, const Settings& options, TypedDraft& draft,
                     const RunContext& context);
void readTypedTable(const std::filesystem::path& path, const Settings& options, TypedDraft& draft,
                    const RunContext& context);

/// Whether the file is the node.dat or link.dat of a folder that has both.
bool isPartOfTypedFolder(const std::filesystem::path& file);

/// Notes attributes whose values are far above 1, which swamp a neural model. `called` gives a type's column a name.
void noteLargeAttributes(const TypedGraph& graph, const std::function<std::string(TypeId, std::size_t)>& called,
                         ImportReport& report);

/// chooseTargets(), with the path in its messages.
void chooseTargetsOf(const std::filesystem::path& path, TypedNetwork& network, const Parameters& options);

/// An attribute's value.
float finiteNumber(std::string_view field, const Place& place);

} // namespace edgewise::formats
