// The words that people put in tables. Case, spaces and punctuation are ignored.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace edgewise::formats {

enum class Role {
    Unknown,
    Source,
    Target,
    /// Nodes, with no hint of which end: "protein", "user_id".
    Nodes,
    Time,
    Weight,
    /// A row's number or id.
    Index,
    /// Some other fact about an edge.
    Attribute,
};

Role roleOfHeading(std::string_view heading);

enum class Pairing {
    None,
    /// "bank1" and "bank2", "team_a" and "team_b".
    Numbered,
    /// "start_station" and "end_station", "homeTeam" and "awayTeam".
    Named,
};

/// How two headings differ, if only in a word that tells one end from the other.
Pairing pairing(std::string_view source, std::string_view target);
/// "from" and "to", "sender_id" and "recipient_id", "row" and "col"; but not "subject" and "to".
bool areOpposites(std::string_view source, std::string_view target);

/// Whether two headings could be those of a span of time.
enum class Interval {
    None,
    /// "from" and "to".
    Possible,
    /// "start" and "end".
    Likely,
};

Interval intervalOf(std::string_view first, std::string_view second);
/// A word for one end that heads other things too: the "source" of a fact, the "subject" of a letter.
bool hasOtherMeaning(std::string_view heading);
/// "id", "row": a word for an index that may also head nodes.
bool mayHeadNodes(std::string_view heading);
/// "friend_id", "parent", "Choice 2": a node that is named for what it is to the row's own.
bool headsPeer(std::string_view heading);
/// "name", which beside "id" describes the same node.
bool headsOwnName(std::string_view heading);
/// Whether they differ only in a number that goes up or down by one, as "Friend 2" and "Friend 3" do.
bool continuesSeries(std::string_view heading, std::string_view next);
/// Whether one of its words says that the column measures or describes something: "start_time", "lat1", "source type".
bool headsProperty(std::string_view heading);
/// Whether they name different things, as "student" and "course" do, but not "user" and "friend", or "V1" and "V2".
bool headTwoKinds(std::string_view first, std::string_view second);
/// "label", "is_edge": a column that may say whether its row is an edge.
bool headsMark(std::string_view heading);

/// What the attribute or column with a node's class is usually called, in lower case and the likeliest first.
const std::vector<std::string>& classWords();

/// "NA", "null", "#N/A".
bool meansMissing(std::string_view value);
/// "0", "0.0", "false", "no".
bool meansZero(std::string_view value);
/// "Total", "Sum:".
bool meansTotal(std::string_view value);

} // namespace edgewise::formats
